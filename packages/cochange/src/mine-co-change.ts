import type { CoChangeEdge, Commit } from '@codemap/core'
import { checkCall, compareText, requirePositiveInteger } from '@codemap/core/internal'
import { MOST_FILES, massesOf, PRIOR, sumOf, timelineOf } from './timeline.js'

/** Options of `mineCoChange`. */
export interface MineOptions {
  /** Commits with more files than this are sweeps, which say nothing about coupling. Default 30. */
  maxFiles?: number
  /** The fewest shared commits that make an edge. Default 1. */
  minSupport?: number
  /** The age, in commits, at which one counts half. Default 1,000. */
  halfLife?: number
}

/**
 * Finds the files that change together, with an edge in each direction. Files go by their latest names, and deleted
 * ones are left out. An edge's `weight` is its confidence, from 0 to 1, with small and recent commits counting most.
 */
export function mineCoChange(commits: Iterable<Commit>, options: MineOptions = {}): CoChangeEdge[] {
  options = checkCall('mineCoChange', { commits }, options, ['halfLife', 'maxFiles', 'minSupport'])
  const maxFiles = requirePositiveInteger('maxFiles', options.maxFiles ?? MOST_FILES, 30)
  const minSupport = requirePositiveInteger('minSupport', options.minSupport ?? 1, 2)
  const halfLife = requirePositiveInteger('halfLife', options.halfLife ?? 1000, 1000)
  const timeline = timelineOf(commits)
  const { ids, ages } = timeline
  const masses = massesOf(timeline, halfLife, maxFiles)
  const edges = ids.flatMap((from, file) => {
    const pairs = new Map<number, { support: number; mass: number }>()
    const own = ages[file].filter((age) => timeline.commits[age].size <= maxFiles)
    for (const age of own) {
      for (const other of timeline.commits[age].files) {
        const { support = 0, mass = 0 } = pairs.get(other) ?? {}
        pairs.set(other, { support: support + 1, mass: mass + masses[age] })
      }
    }
    const total = sumOf(own, masses) + PRIOR
    return [...pairs]
      .filter(([other, { support }]) => other !== file && support >= minSupport)
      .map(
        ([other, { support, mass }]): CoChangeEdge => ({
          from,
          to: ids[other],
          kind: 'cochanges',
          weight: mass / total,
          support,
          confidence: support / own.length,
        }),
      )
  })
  return edges.sort((a, b) => compareText(a.from, b.from) || compareText(a.to, b.to))
}
