/** What history says of the files that change along with some others. */
import type { Commit } from '@codemap/core'

/** How a file is tied to the changed ones. */
export interface Habit {
  /** The changed file that it follows most surely, how many commits changed that, and how many of those changed both. */
  partner: string
  commits: number
  together: number
  /** That share, discounted when the commits are few. */
  confidence: number
  /** The same from its own side: the share of its commits that changed one of the files. */
  loyalty: number
  /** Its share of the commits that are like this change, where one that has more of the files counts for more. */
  likeness: number
  /** From 0 to 1: how lately it changed with one of them. */
  recency: number
}

/** Larger commits are sweeps, which tie nothing. */
const LARGEST_COMMIT = 30
const DISCOUNT = 2
/** In commits. */
const HALF_AGE = 20

export function findHabits(changed: ReadonlySet<string>, commits: readonly Commit[]): Map<string, Habit> {
  const totals = new Map<string, number>()
  const shared = new Map<string, { with: Map<string, number>; any: number; weight: number; age: number }>()
  let allWeight = 0
  for (const [age, { files }] of commits.entries()) {
    if (files.length > LARGEST_COMMIT) continue
    const common = files.filter(({ path }) => changed.has(path))
    const weight = common.length ** 3 / Math.sqrt(files.length)
    allWeight += weight
    for (const { path } of files) {
      totals.set(path, (totals.get(path) ?? 0) + 1)
      if (common.length === 0 || changed.has(path)) continue
      const tally = shared.get(path) ?? { with: new Map(), any: 0, weight: 0, age }
      shared.set(path, tally)
      tally.any++
      tally.weight += weight
      for (const other of common) tally.with.set(other.path, (tally.with.get(other.path) ?? 0) + 1)
    }
  }
  const habits = new Map<string, Habit>()
  for (const [path, tally] of shared) {
    const [best] = [...tally.with]
      .map(([partner, together]) => {
        const count = totals.get(partner) ?? together
        return { partner, together, commits: count, confidence: together / (count + DISCOUNT) }
      })
      .sort((a, b) => b.confidence - a.confidence)
    const loyalty = tally.any / ((totals.get(path) ?? 0) + DISCOUNT)
    habits.set(path, {
      ...best,
      loyalty,
      likeness: tally.weight / (allWeight + DISCOUNT),
      recency: HALF_AGE / (HALF_AGE + tally.age),
    })
  }
  return habits
}
