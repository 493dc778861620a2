/** Modules that are files, named by path: relative, through an alias, or through a workspace package. */
import { baseNameOf, folderOf, foldersAbove, joinPath } from '../folders.js'
import type { Unit } from '../resolve/unit.js'
import { aliasTargets, applicationsOf, findApplications } from './applications.js'
import { calledExports } from './called-exports.js'
import { globPattern, isGlob } from './globs.js'
import { impliedNames } from './implied-names.js'
import {
  cached,
  describeManifests,
  exportsOf,
  firstFound,
  type Module,
  type ModuleSystem,
  type ModuleSystemInput,
} from './module-system.js'
import { mappedPaths, mergedPaths, optionsFinder } from './tsconfig.js'
import { packageNameIn, Workspace } from './workspace.js'

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.d.ts', '.vue']
const SCRIPT_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/i
const ASSET = /\.(css|s[ac]ss|less|json5?|svg|png|jpe?g|gif|webp|avif|woff2?|ttf|wasm|node|mdx?|txt|html|ya?ml)$/
const RELATIVE = /^\.\.?(\/|$)/
/** No package has such a name. Those left out are modules that frameworks make up. */
const LOCAL = /^(\/|@@?\/|~~?\/|\$(?!app\/|env\/|service-worker))/
const TOOL_FILE = /\.conf(ig)?\.\w+$|(^|\/)(\.[\w-]+rc|(gulp|grunt|knex|plop)file)\.\w+$/i
const MANIFESTS = '/manifests'
const FILES = '/files'

export function pathModules(input: ModuleSystemInput): ModuleSystem {
  const { units, manifests, note } = input
  const byPath = new Map(
    units.map((unit) => [unit.path.replace(SCRIPT_EXTENSION, (extension) => extension.toLowerCase()), unit]),
  )
  const moduleOf = cached((unit: Unit): Module => ({ parts: [exportsOf(unit)] }))

  /** A specifier may leave out the extension, or give that of the compiled file. */
  const fileAt = (path: string): Unit | undefined => {
    note(stemOf(path))
    return findFile(path)
  }
  const findFile = cached((path: string): Unit | undefined => {
    const stem = stemOf(path)
    const preferred = stem === path ? [] : [path.replace(/\.([cm]?)js(x?)$/, '.$1ts$2'), path]
    const paths = [
      ...preferred,
      path,
      ...EXTENSIONS.map((extension) => stem + extension),
      ...EXTENSIONS.map((extension) => joinPath(path, `index${extension}`)),
    ]
    return firstFound(paths, (candidate) => byPath.get(candidate))
  })

  const workspace = new Workspace(manifests, fileAt)
  const packageFolderOf = (path: string): string => workspace.above(path)[0]?.folder ?? ''
  const optionsFor = optionsFinder(manifests, (specifier) => workspace.pathsOf(specifier))
  const applications = findApplications(units, workspace.byFolder)
  const applicationsFor = cached((from: Unit) => applicationsOf(from.path, applications))
  const { implied, describe: describeImplied } = impliedNames(input, applications, packageFolderOf, moduleOf)

  /** The paths that a specifier may mean, best first. */
  const pathsFor = (from: Unit, specifier: string): string[] => {
    const options = optionsFor(from.path)
    if (RELATIVE.test(specifier)) {
      const path = joinPath(folderOf(from.path), specifier, /(^|\/)\.{0,2}$/.test(specifier) ? 'index' : '')
      return [path, ...mergedPaths(options, path)]
    }
    const served = specifier.startsWith('/') ? ['', 'public', 'static'] : []
    return [
      ...mappedPaths(options, specifier),
      ...aliasTargets(applicationsFor(from), specifier).flatMap(({ paths }) => paths),
      ...(options.baseUrl === undefined ? [] : [joinPath(options.baseUrl, specifier)]),
      ...served.map((folder) => joinPath(packageFolderOf(from.path), folder, specifier)),
    ]
  }

  const inPackage = (from: Unit, specifier: string): Unit | 'missing' | undefined => {
    if (!RELATIVE.test(specifier)) {
      const renamed = aliasTargets(applicationsFor(from), specifier).map(({ target }) => target)
      return firstFound([...renamed, specifier], (name) => workspace.resolve(from, name))
    }
    const folderPackage = workspace.byFolder.get(joinPath(folderOf(from.path), specifier))
    return (folderPackage && workspace.entryOf(folderPackage, '.')) ?? 'missing'
  }

  /** Whether a specifier that finds nothing was meant for the repository's own code. */
  const looksLocal = (from: Unit, specifier: string): boolean => {
    if (LOCAL.test(specifier)) return true
    const name = packageNameIn(specifier)
    if (workspace.above(from.path).some(({ dependencies }) => dependencies.includes(name))) return false
    const options = optionsFor(from.path)
    const aliased = aliasTargets(applicationsFor(from), specifier).filter(({ target }) => /^[./]/.test(target))
    // A pattern of `*` alone matches every package too.
    const mapped = mappedPaths(options, specifier).filter(
      (path) => !mappedPaths(options, '\0').includes(path.replace(specifier, '\0')),
    )
    const targets = [...mapped, ...aliased.map(({ target }) => target)]
    if (targets.length > 0) return !targets.some((path) => /(^|\/)(node_modules|\.nuxt|\.svelte-kit)(\/|$)/.test(path))
    if (options.baseUrl === undefined || name === specifier) return false
    note(`${joinPath(options.baseUrl, name)}/`)
    return folders().has(joinPath(options.baseUrl, name))
  }
  let knownFolders: Set<string> | undefined
  const folders = (): Set<string> => {
    knownFolders ??= new Set(
      [...new Set(units.map(({ path }) => folderOf(path)))].flatMap((folder) => foldersAbove(`${folder}/file`)),
    )
    return knownFolders
  }

  /** Each line after the first is a pattern of files to leave out. */
  const matching = (from: Unit, specifier: string): Module => {
    note(FILES)
    const [wanted, ...unwanted] = specifier.split('\n').map((line) => {
      const glob = line.replace(/^!/, '')
      return (glob.startsWith('**') ? [glob] : pathsFor(from, glob)).map(globPattern)
    })
    const fits = ({ path }: Unit, patterns: RegExp[]): boolean =>
      patterns.some((pattern) => pattern.test(path) || pattern.test(path.replace(/(\/index)?\.\w+$/, '')))
    return {
      parts: units.filter((unit) => unit !== from && fits(unit, wanted) && !fits(unit, unwanted.flat())).map(exportsOf),
    }
  }

  return {
    resolve(from, written) {
      if (written === '') return moduleOf(from)
      note(MANIFESTS)
      if (isGlob(written)) return matching(from, written)
      const specifier = written.replace(/\?.*/, '')
      const found = firstFound(pathsFor(from, specifier), fileAt) ?? inPackage(from, specifier)
      if (typeof found === 'object') return moduleOf(found)
      // Nuxt makes these up from the names that need no import, which are looked for next.
      if (/^#(imports|components)$/.test(specifier)) return { parts: [] }
      if (ASSET.test(specifier) || specifier !== written) return 'external'
      return found === 'missing' || looksLocal(from, specifier) ? 'missing' : 'external'
    },
    implied,
    *describe() {
      yield [MANIFESTS, describeManifests(manifests, 'package', 'tsconfig')]
      yield [MANIFESTS, JSON.stringify(applications)]
      yield* describeImplied()
      for (const folder of folders()) yield [`${folder}/`, '']
      for (const { path } of units) {
        yield [FILES, path]
        for (const stem of new Set([stemOf(path), path.replace(/\.vue$/, '')])) {
          yield [stem, path]
          // `a.d.mts` also answers for `a.d`, and an index for its folder.
          if (/\.d\.\w+$/.test(path)) yield [`${stem}.d`, path]
          if (baseNameOf(stem) === 'index') yield [stemOf(folderOf(path)), path]
        }
      }
    },
    publicModules: () =>
      [...workspace.byFolder.values()].flatMap((owner) =>
        Object.keys(owner.entries).flatMap((subpath) => {
          const unit = subpath.startsWith('.') && !subpath.includes('*') ? workspace.entryOf(owner, subpath) : undefined
          return unit ? [moduleOf(unit)] : []
        }),
      ),
    programs: () => [
      ...[...workspace.byFolder.values()].flatMap((owner) =>
        owner.commands.flatMap((command) => workspace.sourceOf(owner, command) ?? []),
      ),
      ...units.filter(({ path }) => TOOL_FILE.test(path)),
    ],
    calledExports: () => calledExports(units, workspace.byFolder.values(), applications),
  }
}

function stemOf(path: string): string {
  return path.replace(SCRIPT_EXTENSION, '')
}
