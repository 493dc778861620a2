/** Modules named by dotted paths under a source root, as Python's are. The roots are not declared, so they are inferred. */
import { roleOf } from '../file-role.js'
import { baseNameOf, folderOf, foldersAbove, joinPath } from '../folders.js'
import type { Unit } from '../resolve/unit.js'
import { cached, exportsOf, type Module, type ModuleSystem, type ModuleSystemInput } from './module-system.js'

const ROOTS = '/roots'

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

  const absolute = (from: Unit, segments: string[]): Module | 'external' | 'missing' => {
    const tops = [
      ...rootsFor(folderOf(from.path)).map((root) => joinPath(root, segments[0])),
      ...libraries.filter((path) => baseNameOf(path) === segments[0]),
    ]
    if (segments[0] === rootName) tops.push('')
    for (const question of [ROOTS, ...foldersAbove(from.path), ...tops]) note(question)
    const isRegular = (top: string): boolean => packages.has(top) || files.has(top)
    // A folder with no __init__ is a package only if nothing else is, and only where the whole path exists in it.
    const ordered = [...tops.filter(isRegular), ...tops.filter((top) => !isRegular(top))]
    const found = ordered.map((top) => moduleAt(joinPath(top, ...segments.slice(1)))).find(Boolean)
    if (found) return found.parts.length > 0 ? found : { ...found, open: true }
    return tops.some((top) => packages.has(top)) ? 'missing' : 'external'
  }

  return {
    resolve(from, specifier) {
      const dots = specifier.search(/[^.]|$/)
      const segments = specifier.slice(dots).split('.')
      if (dots === 0) return absolute(from, segments)
      return moduleAt(joinPath(folderOf(from.path), '../'.repeat(dots - 1), ...segments)) ?? 'missing'
    },
    *describe() {
      yield [ROOTS, JSON.stringify([[...projectRoots], libraries, rootName])]
      for (const folder of folders) yield [folder, 'folder']
      for (const [path, unit] of [...packages, ...files]) yield [path, unit.path]
    },
    publicModules: () => libraries.flatMap((path) => moduleAt(path) ?? []),
    programs: () => units.filter((unit) => baseNameOf(unit.path) === '__main__.py'),
  }
}
