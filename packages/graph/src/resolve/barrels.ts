/**
 * A barrel passes on the names of many files by wildcard imports. Asking each of those files for each name takes
 * quadratic time, and gives every user of the barrel a key for each file. So a large barrel gets a table of its names,
 * and its users note two keys: the name, and `Across.barrels`. The price is that they are all resolved again when any
 * file comes or goes, which is why small barrels get no table.
 *
 * @module
 */
import { appendTo } from '@codemap/core/internal'
import type { Module, Part } from '../modules/module-system.js'
import { moduleValue } from './evaluate.js'
import { Across } from './keys.js'
import { openingsOf } from './names.js'
import type { Program } from './program.js'

/** The fewest files, at any distance, that a barrel must pass on to get a table. */
const FEWEST_FILES = 100

interface Source {
  module: Module
  /** Whether its private names are out of sight. */
  hidden: boolean
}

interface Barrel {
  /** The modules that bind a name, nearest first. */
  sourcesOf(name: string): Source[]
  opensExternal: boolean
}

/** By the barrel's scope, without and with `hidden`. Each program unpacks scopes of its own. */
const TABLES = [0, 1].map(() => new WeakMap<object, Barrel | undefined>())

/** The table of what `part` passes on, if that is many plain files and nothing else. */
export function barrelOf(program: Program, part: Part, hidden: boolean): Barrel | undefined {
  const scope = part.unit.lowered.scopes.at(part.scope)
  if (!scope.opens) return undefined
  const tables = TABLES[Number(hidden)]
  if (!tables.has(scope))
    tables.set(
      scope,
      program.memo.unnoted(() => tabulate(program, part, hidden)),
    )
  const barrel = tables.get(scope)
  if (barrel) program.note(Across.barrels, '')
  return barrel
}

function tabulate(program: Program, root: Part, hidden: boolean): Barrel | undefined {
  const sources: Source[] = [{ module: { parts: [root] }, hidden }]
  const seen = new Set<string>()
  let opensExternal = false
  for (const source of sources) {
    const [part] = source.module.parts
    for (const opening of openingsOf(program, part)) {
      if (source.hidden && opening.private) continue
      const opened = part.unit.lowered.expressions.at(opening.of)
      if (opened.form !== 'module') return undefined
      const value = moduleValue(program, part.unit, opened.specifier, opened.scope)
      opensExternal ||= value.kind === 'external'
      if (value.kind !== 'module') continue
      const { parts, distance } = value.module
      if (distance || parts.length !== 1) return undefined
      const key = `${parts[0].scope} ${parts[0].unit.path}`
      if (!seen.has(key)) sources.push({ module: value.module, hidden: !opening.trusted })
      seen.add(key)
    }
  }
  if (sources.length <= FEWEST_FILES) return undefined
  const byName = new Map<string, Source[]>()
  for (const source of sources.slice(1)) {
    const [{ unit, scope }] = source.module.parts
    for (const { name } of unit.lowered.scopes.at(scope).bindings)
      if (byName.get(name)?.at(-1) !== source) appendTo(byName, name, source)
  }
  return {
    opensExternal,
    sourcesOf(name) {
      program.note(Across.offered, name)
      return byName.get(name) ?? []
    },
  }
}
