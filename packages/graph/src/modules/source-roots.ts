/** Modules named by dotted paths under a source root, as Python's are. The roots are not declared, so they are inferred. */
import { isWithin } from '@codemap/core/internal'
import { roleOf } from '../file-role.js'
import { baseNameOf, folderOf, foldersAbove, joinPath } from '../folders.js'
import type { Unit } from '../resolve/unit.js'
import { cached, exportsOf, type Module, type ModuleSystem, type ModuleSystemInput } from './module-system.js'
import { STANDARD_MODULES } from './standard-modules.js'

const ROOTS = '/roots'

/** The files that Alembic, Django, Celery and servers load by their path, and the names that they read there. */
const CALLED_BY_NAME: [files: RegExp, names: RegExp][] = [
  [/(alembic|migrations?)[^/]*\/versions\//, /^((up|down)grade(_\w+)?|(down_)?revision|branch_labels|depends_on)$/],
  [/(^|\/)migrations\/[^/]+$/, /^Migration$/],
  [/(^|\/)management\/commands\/[^/]+$/, /^Command$/],
  [/(^|\/)settings(\/[^/]+|_\w+\.py|\.py)$/, /^[A-Z][A-Z\d_]*$/],
  [/(^|\/)urls(\/[^/]+|\.py)$/, /^(urlpatterns|app_name|handler\d{3})$/],
  [/(^|\/)apps\.py$/, /Config$/],
  [/(^|\/)templatetags\/[^/]+$/, /^register$/],
  [/(^|\/)[aw]sgi\.py$/, /^(app|application)$/],
  [/(^|\/)(gunicorn([._]conf(ig)?)?|celeryconfig)\.py$/, /^[a-z]/],
  [/(^|\/)(lambda_function|handler|app|index)\.py$/, /^(lambda_)?handler$/],
]

export function sourceRootModules({ units, manifests, note }: ModuleSystemInput): ModuleSystem {
  const files = new Map<string, Unit>()
  const packages = new Map<string, Unit>()
  const folders = new Set<string>()
  const projectRoots = new Set<string>()
  for (const unit of units) {
    const stem = unit.path.replace(/\.\w+$/, '')
    const [table, key] = baseNameOf(stem) === '__init__' ? [packages, folderOf(stem)] : [files, stem]
    // Paths are sorted, so a module comes before its stub.
    if (!table.has(key)) table.set(key, unit)
    for (const folder of foldersAbove(unit.path)) folders.add(folder)
  }
  for (const [path, manifest] of manifests) {
    if (manifest.kind !== 'python-project' || roleOf(path) === 'test') continue
    for (const root of [...manifest.roots, 'src', '']) projectRoots.add(joinPath(folderOf(path), root))
  }
  const topPackages = [...packages.keys()].filter(
    (path) => path !== '' && !foldersAbove(path).some((above) => packages.has(above)),
  )
  const libraries = topPackages.filter((path) => roleOf(`${path}/`) === 'source')

  const moduleAt = (path: string): Module | undefined => {
    note(path)
    return findModule(path)
  }
  const findModule: (path: string) => Module | undefined = cached((path: string) => {
    const unit = packages.get(path) ?? files.get(path)
    if (!unit && !folders.has(path)) return undefined
    return { parts: unit ? [exportsOf(unit)] : [], child: (name: string) => moduleAt(joinPath(path, name)) }
  })

  /** A script's own folder and those above it come first, then the roots of the repository's projects. */
  const rootsFor = cached((folder: string): string[] => {
    const above = foldersAbove(`${folder}/file`).filter((candidate) => !packages.has(candidate) || candidate === '')
    return [
      ...new Set([...above.flatMap((root) => [root, joinPath(root, 'src'), joinPath(root, 'lib')]), ...projectRoots]),
    ]
  })

  // When the root is itself a package, only its own imports tell its name: most of those under that name lead into it.
  const votes = new Map<string, number>()
  for (const { specifier } of packages.has('') ? units.flatMap((unit) => unit.code.imports) : []) {
    const [top, ...rest] = specifier.split('.')
    if (top !== '' && rest.length > 0) votes.set(top, (votes.get(top) ?? 0) + (moduleAt(rest.join('/')) ? 1 : -1))
  }
  const [rootName] = [...votes].filter(([, count]) => count > 0).sort(([, a], [, b]) => b - a)[0] ?? []

  /** A folder inside a package is not searched, though it may hold scripts, so the standard library wins over it. */
  const isInPackage = (folder: string): boolean =>
    !projectRoots.has(folder) &&
    foldersAbove(`${folder}/file`).some(
      (above) => packages.has(above) || (above !== folder && baseNameOf(above) === 'src'),
    )

  /** Whether a folder may be one of several portions of a package: it has no `__init__`, or one that joins them. */
  const isPortion = (path: string): boolean =>
    !files.has(path) &&
    (packages.get(path)?.imports.some(({ specifier }) => /^(pkgutil|pkg_resources)$/.test(specifier)) ?? true)

  /** The module at the first of `paths` that has one. Its submodules may be in any of its portions. */
  const joined = (paths: string[]): Module | undefined => {
    const [first, ...others] = [...new Set(paths)].filter(moduleAt)
    const found = first === undefined ? undefined : moduleAt(first)
    if (!found || others.length === 0 || !isPortion(first)) return found
    return { ...found, child: (name) => joined([first, ...others].map((path) => joinPath(path, name))) }
  }

  /** By a folder and a top-level name: where an import of it may lead, and the questions that this rests on. */
  const homesFor = cached((folder: string) =>
    cached((name: string): { all: string[]; questions: Set<string> } => {
      const isStandard = STANDARD_MODULES.has(name)
      const roots = rootsFor(folder)
      const all = [
        ...(isStandard ? roots.filter((root) => !isInPackage(root)) : roots).map((root) => joinPath(root, name)),
        ...libraries.filter((path) => !isStandard && baseNameOf(path) === name),
      ]
      if (name === rootName) all.push('')
      return {
        all,
        questions: new Set([ROOTS, ...foldersAbove(`${folder}/file`), ...all, ...(isStandard ? roots : [])]),
      }
    }),
  )

  const absolute = (from: Unit, [name, ...rest]: string[]): Module | 'external' | 'missing' => {
    const isStandard = STANDARD_MODULES.has(name)
    const { all, questions } = homesFor(folderOf(from.path))(name)
    for (const question of questions) note(question)
    // A module that wraps a library is often named after it.
    const tops = all.filter((top) => files.get(top) !== from || !isInPackage(folderOf(top)))
    const isRegular = (top: string): boolean => packages.has(top) || files.has(top)
    // A folder with no __init__ is a package only if nothing else is, and only where the whole path exists in it.
    const ordered = [...tops.filter(isRegular), ...tops.filter((top) => !isRegular(top) && !isStandard)]
    const found = joined(ordered.map((top) => joinPath(top, ...rest)))
    if (found) return found.parts.length > 0 ? found : { ...found, open: true }
    return tops.some((top) => packages.has(top)) ? 'missing' : 'external'
  }

  /** The same place under each project's root, if it is in a namespace package. */
  const portionsOf = (base: string): string[] => {
    note(base)
    if (packages.has(base)) return [base]
    note(ROOTS)
    const [home] = [...projectRoots]
      .filter((root) => root !== base && isWithin(base, root))
      .sort((a, b) => b.length - a.length)
    return [
      base,
      ...(home === undefined ? [] : [...projectRoots].map((root) => joinPath(root, base.slice(home.length)))),
    ]
  }

  return {
    resolve(from, specifier) {
      const dots = specifier.search(/[^.]|$/)
      const segments = specifier.slice(dots).split('.')
      if (dots === 0) return absolute(from, segments)
      const base = joinPath(folderOf(from.path), '../'.repeat(dots - 1))
      return joined(portionsOf(base).map((portion) => joinPath(portion, ...segments))) ?? 'missing'
    },
    *describe() {
      yield [ROOTS, JSON.stringify([[...projectRoots], libraries, rootName])]
      for (const folder of folders) yield [folder, 'folder']
      for (const [path, unit] of [...packages, ...files]) yield [path, unit.path]
    },
    publicModules: () => libraries.flatMap((path) => moduleAt(path) ?? []),
    calledExports: () =>
      CALLED_BY_NAME.flatMap(([files, names]) =>
        units.filter(({ path }) => files.test(path)).map((unit) => ({ unit, names })),
      ),
    programs: () => units.filter((unit) => baseNameOf(unit.path) === '__main__.py'),
  }
}
