import { appendTo } from '@codemap/core/internal'
import type { Condition, Manifest } from '@codemap/core/lowered'
import { Across } from '../resolve/keys.js'
import type { Program } from '../resolve/program.js'
import type { Unit } from '../resolve/unit.js'

/** How one family of languages finds what an import names. */
export interface ModuleSystem {
  /** `external` is a dependency or the standard library; `missing` should be in the repository and is not. */
  resolve(from: Unit, specifier: string, scope: number): Module | 'external' | 'missing'
  /** The top-level package or crate that an unbound name means. */
  global?(from: Unit, name: string): Module | undefined
  /** Where to look, and under which name, for a name that `from` may use without binding it. Best first. */
  implied?(from: Unit, name: string): Iterable<[module: Module, name: string]>
  /** Whether `from` may use what `to` attaches to types. */
  sees?(from: Unit, to: Unit): boolean
  /** Where macros are found that no scope binds. */
  macros?(from: Unit): Module | undefined
  /** The modules through which others use the repository's packages. */
  publicModules?(): Module[]
  /** The files that are run or loaded from outside: commands, and the settings of tools. */
  programs?(): Unit[]
  /** The exports that a framework finds by their file and name. */
  calledExports?(): CalledExports[]
  /** Every question that it may `note`, with the answer as text. A question that is left out has no answer. */
  describe(): Iterable<[question: string, answer: string]>
  /** Where a file is, beyond what its path says. */
  placeOf?(unit: Unit): string
}

export interface CalledExports {
  unit: Unit
  names: RegExp
}

export interface ModuleSystemInput {
  units: Unit[]
  manifests: ReadonlyMap<string, Manifest>
  isExcluded(unit: Unit, condition: Condition | undefined): boolean
  /** Notes that the running task depends on the answer to one of the questions that `describe` lists. */
  note(question: string): void
  /** Remembers a result for each file. Unlike `cached`, it notes again what was noted the first time. */
  remember<Result>(compute: (unit: Unit) => Result): (unit: Unit) => Result | undefined
}

/** A scope of one file. */
export interface Part {
  unit: Unit
  scope: number
}

export interface Module {
  /** The scopes whose names are its members: one for a file, one for each file of a package. */
  parts: Part[]
  child?(name: string): Module | undefined
  /** Dependencies may add to it, so a name that it lacks is external. */
  open?: true
  /** For a package of many files: lower is nearer, and `Infinity` is out of sight. */
  distance?(from: Unit, to: Unit): number
  /** For a package: whether the private names of `to` are out of sight from `from`. */
  hides?(from: Unit, to: Unit): boolean
  /** For a package: notes that the running task depends on which files it has. */
  noteParts?(): void
  /** The parts that bind each name. Filled on first use. */
  index?: Map<string, Part[]>
}

/** The parts of a module in which to look for `name`, nearest to `from` first. */
export function partsBinding(program: Program, module: Module, name: string, from: Unit): Part[] {
  const { distance, parts } = module
  if (!distance) return parts
  program.note(Across.offered, name)
  if (!module.index) {
    module.index = new Map()
    for (const part of parts) {
      for (const { name } of part.unit.lowered.scopes.at(part.scope).bindings)
        if (module.index.get(name)?.at(-1) !== part) appendTo(module.index, name, part)
    }
  }
  const binding = module.index.get(name)
  if (!binding) return []
  return binding
    .filter(({ unit }) => distance(from, unit) < Infinity)
    .sort((a, b) => distance(from, a.unit) - distance(from, b.unit))
}

export function exportsOf(unit: Unit): Part {
  return { unit, scope: unit.layout.exported }
}

/** The manifests of some kinds, as the answer to a question. */
export function describeManifests(manifests: ModuleSystemInput['manifests'], ...kinds: Manifest['kind'][]): string {
  return JSON.stringify([...manifests].filter(([, { kind }]) => kinds.includes(kind)))
}

/** Remembers the result of `compute` for each key. */
export function cached<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, Result>()
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key))
    return results.get(key) as Result
  }
}

export function firstFound<Item, Found>(items: Item[], find: (item: Item) => Found | undefined): Found | undefined {
  for (const item of items) {
    const found = find(item)
    if (found !== undefined) return found
  }
  return undefined
}
