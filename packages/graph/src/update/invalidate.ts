/** Works out what a change makes stale, by comparing the program before it with the program after. */
import { appendTo, mixHashes } from '@codemap/core/internal'
import { visitNameHashes } from '../records/pack-facts.js'
import type { PackedFacts } from '../records/records.js'
import { About, Across, keyOf } from '../resolve/keys.js'
import type { Program, ProgramFile } from '../resolve/program.js'
import { allKeysOf, changedKeys, differingKeys } from './surface.js'

export interface Invalidation {
  /** A task that noted one of these must run again. */
  keys: Set<number>
  /** The files that were added, removed or moved to another place in their package. */
  displaced: Set<string>
  /** Whether a module system knows anything new. */
  layoutChanged: boolean
}

export interface Version {
  program: Program
  files: readonly ProgramFile[]
}

/** `changed` has the path of each file that was added or removed, or whose code differs. */
export function invalidate(before: Version, after: Version, changed: ReadonlySet<string>): Invalidation {
  const keys = new Set(differingKeys(layoutOf(before.program), layoutOf(after.program)))
  const layoutChanged = keys.size > 0
  const displaced = new Set<string>()
  for (const path of new Set([...before.program.units, ...after.program.units].map((unit) => unit.path))) {
    const [old, current] = [before.program.unitAt(path), after.program.unitAt(path)]
    if (old && current && before.program.describePlace(old) === after.program.describePlace(current)) {
      if (changed.has(path)) for (const key of changedKeys(old, current)) keys.add(key)
      continue
    }
    displaced.add(path)
    for (const unit of [old, current]) if (unit) for (const key of allKeysOf(unit)) keys.add(key)
  }
  const reopened = after.program.units.some(
    ({ path, hash }) => changed.has(path) && keys.has(keyOf(hash, About.openings)),
  )
  if (layoutChanged || displaced.size > 0 || reopened) keys.add(keyOf(Across.barrels, ''))
  const isTouched = (path: string): boolean => changed.has(path) || displaced.has(path)
  for (const hash of namesGainedOrLost(before, after, isTouched)) keys.add(mixHashes(Across.declared, hash))
  return { keys, displaced, layoutChanged: layoutChanged || displaced.size > 0 }
}

export function readsAny(reads: Int32Array, keys: ReadonlySet<number>): boolean {
  for (let index = 0; index < reads.length; index++) if (keys.has(reads[index])) return true
  return false
}

function layoutOf(program: Program): Map<number, string[]> {
  const answers = new Map<number, string[]>()
  for (const [key, answer] of program.describeLayout()) appendTo(answers, key, answer)
  return answers
}

/** The hashes of the names that a dialect's files declare in only one of two versions. */
function* namesGainedOrLost(before: Version, after: Version, isTouched: (path: string) => boolean): Iterable<number> {
  const factsIn = ({ program, files }: Version, dialect: string, touched: boolean): PackedFacts[] =>
    files
      .filter(({ path }) => isTouched(path) === touched && program.unitAt(path)?.dialect.prelude.path === dialect)
      .map(({ facts }) => facts)
  for (const dialect of new Set([...before.program.preludes, ...after.program.preludes].map(({ path }) => path))) {
    const [old, current] = [before, after].map((version) => {
      const hashes = new Set<number>()
      for (const facts of factsIn(version, dialect, true)) visitNameHashes(facts, (hash) => hashes.add(hash))
      return hashes
    })
    const differing = new Set([...old, ...current].filter((hash) => old.has(hash) !== current.has(hash)))
    if (differing.size === 0) continue
    const drop = (hash: number): boolean => differing.delete(hash)
    for (const facts of factsIn(after, dialect, false)) visitNameHashes(facts, drop)
    yield* differing
  }
}
