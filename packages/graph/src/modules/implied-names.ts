/** The names that a file may use without importing them: what its framework imports for it, and registered globals. */
import { isWithin } from '@codemap/core/internal'
import { type ComponentFolder, Registered } from '@codemap/core/lowered'
import { baseNameOf, climb, folderOf } from '../folders.js'
import type { Unit } from '../resolve/unit.js'
import { type Application, applicationsOf } from './applications.js'
import { globPattern } from './globs.js'
import { cached, exportsOf, type Module, type ModuleSystem, type ModuleSystemInput } from './module-system.js'

const IMPLIED = '/implied'
/** The files that set an application up, rather than mount a small one of their own. */
const SETS_UP = /^(main|index|app)\.|\.d\.ts$/

/** The files of some folders whose exports need no import. */
interface Imported {
  named: Module
  /** These pass on the exports of others. */
  indexes: Unit[]
  /** A default export goes by its file's name. */
  defaults: Map<string, Unit>
}

export function impliedNames(
  { units, note }: ModuleSystemInput,
  applications: Application[],
  packageFolderOf: (path: string) => string,
  moduleOf: (unit: Unit) => Module,
): Required<Pick<ModuleSystem, 'implied' | 'describe'>> {
  const givers = units.filter(({ layout }) => layout.hasGlobals)
  const globals: Module = {
    parts: givers.map(exportsOf),
    distance: (from, to) =>
      !isWithin(from.path, packageFolderOf(to.path)) || (to.isSupport && !from.isSupport)
        ? Infinity
        : climb(from.path, to.path) + (SETS_UP.test(baseNameOf(to.path)) ? 0 : 100),
  }
  const providers = applications.filter(({ components, imports }) => components.length + imports.length > 0)
  const providersFor = cached((from: Unit) => applicationsOf(from.path, providers))
  const componentsOf = cached(({ components }: Application) => componentTable(components, units))
  const importedBy = cached((patterns: string[]) => importedFiles(patterns, units))

  function* provided(from: Unit, name: string): Iterable<[Module, string]> {
    const own = providersFor(from)
    const isServer = own.some(({ server }) => server && isWithin(from.path, server.folder))
    const isComponent = name.startsWith(Registered.component)
    const key = isComponent ? name.toLowerCase() : name
    note(`${IMPLIED} ${withoutLazy(key)}`)
    for (const application of own) {
      let unit: Unit | undefined
      if (isComponent) {
        unit = componentsOf(application).get(key) ?? componentsOf(application).get(withoutLazy(key))
      } else {
        const { named, indexes, defaults } = importedBy(
          (isServer && application.server?.imports) || application.imports,
        )
        for (const module of [named, ...indexes.map(moduleOf)]) yield [module, name]
        unit = defaults.get(name)
      }
      if (unit) yield [moduleOf(unit), 'default']
    }
  }

  return {
    *implied(from, name) {
      note(IMPLIED)
      if (givers.length > 0) yield [globals, Registered.global + name]
      if (providers.length > 0) yield* provided(from, name)
      // A component may render itself, by its file's name.
      if (
        name.startsWith(Registered.component) &&
        name.slice(1).toLowerCase() === wordsOf(stemOf(from.path)).replaceAll(' ', '')
      )
        yield [moduleOf(from), 'default']
    },
    *describe() {
      yield [IMPLIED, JSON.stringify([providers, givers.map(({ path }) => [path, packageFolderOf(path)])])]
      for (const application of providers) {
        for (const [key, { path }] of componentsOf(application)) yield [`${IMPLIED} ${withoutLazy(key)}`, path]
        for (const patterns of [application.imports, application.server?.imports ?? []]) {
          const { indexes, defaults } = importedBy(patterns)
          for (const { path } of indexes) yield [IMPLIED, path]
          for (const [name, { path }] of defaults) yield [`${IMPLIED} ${name}`, path]
        }
      }
    },
  }
}

/** `<LazyTill>` renders `Till`. */
function withoutLazy(key: string): string {
  return key.replace(/^<(lazy)+/, '<')
}

function importedFiles(globs: string[], units: Unit[]): Imported {
  const patterns = globs.map(globPattern)
  const files = units.filter(
    ({ path }) => /(?<!\.(test|spec))\.[cm]?[jt]sx?$/.test(path) && patterns.some((pattern) => pattern.test(path)),
  )
  const camelCase = (path: string): string => stemOf(path).replace(/[-_.]+(\w)/g, (_, letter) => letter.toUpperCase())
  return {
    named: { parts: files.map(exportsOf), distance: () => 0 },
    indexes: files.filter(({ path }) => stemOf(path) === 'index'),
    defaults: new Map(
      files.map((unit) => [camelCase(stemOf(unit.path) === 'index' ? folderOf(unit.path) : unit.path), unit]),
    ),
  }
}

/** By the name of its tag, in lower case and without dashes. A file belongs to the deepest folder that is listed. */
function componentTable(folders: ComponentFolder[], units: Unit[]): Map<string, Unit> {
  const table = new Map<string, Unit>()
  const deepestFirst = folders.toSorted((a, b) => b.path.length - a.path.length)
  for (const unit of folders.length > 0 ? units : []) {
    const folder = deepestFirst.find(({ path }) => isWithin(unit.path, path))
    if (!folder || /\.(d|test|spec|stories)\.\w+$/.test(unit.path)) continue
    const key = Registered.component + componentName(unit.path.slice(folder.path.length + 1), folder)
    if (!table.has(key) || unit.path.endsWith('.vue')) table.set(key, unit)
  }
  return table
}

/** The folders lead the file's name, unless that repeats them: `shop/till/TillKey.vue` is `ShopTillKey`. */
function componentName(path: string, { prefix = '', isFlat }: ComponentFolder): string {
  const folders = folderOf(path)
    .split('/')
    .filter((name) => !name.startsWith('('))
  const stem = stemOf(path).replace(/(\.(client|server|global|island))+$/, '')
  const own = wordsOf(stem.toLowerCase() !== 'index' ? stem : isFlat ? (folders.at(-1) ?? '') : '')
  const leading = [prefix, ...(isFlat ? [] : folders)].map(wordsOf)
  const repeated = leading.findIndex((_, index) => own.startsWith(leading.slice(index).join('')))
  return (leading.slice(0, repeated < 0 ? undefined : repeated).join('') + own).replaceAll(' ', '')
}

/** In lower case, each with a space after it. */
function wordsOf(name: string): string {
  return (name.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z\d]+/g) ?? []).map((word) => `${word.toLowerCase()} `).join('')
}

function stemOf(path: string): string {
  return baseNameOf(path).replace(/\.\w+$/, '')
}
