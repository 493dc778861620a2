import { CodemapError, type RankEdge } from '@codemap/core'
import { compareText, isWeight, requireEdge, requireFraction } from '@codemap/core/internal'
import { type Steps, stepsAlong } from './walk.js'

/** Where a random walk restarts: a weight for each id. Ids that are left out get none. */
export type Personalization = Readonly<Record<string, number>> | ReadonlyMap<string, number>

/** The steps of a random walk between ids. */
export interface Transitions extends Steps {
  ids: string[]
  positions: Map<string, number>
}

/** Sorted throughout, so that rounding, and so the result, does not depend on the order of the edges. */
export function transitionsOf(edges: Iterable<RankEdge>, moreIds: Iterable<string> = []): Transitions {
  const list = [...edges]
  const known = new Set(moreIds)
  for (const edge of list) known.add(requireEdge(edge).from).add(edge.to)
  const ids = [...known].sort(compareText)
  const positions = new Map(ids.map((id, index) => [id, index]))
  const steps = list
    .filter(({ weight }) => weight > 0)
    .map(({ from, to, weight }) => ({ from: positions.get(from) as number, to: positions.get(to) as number, weight }))
    .sort((a, b) => a.from - b.from || a.to - b.to || a.weight - b.weight)
  const [from, to, weight] = (['from', 'to', 'weight'] as const).map((field) => steps.map((step) => step[field]))
  return { ids, positions, ...stepsAlong({ from, to, weight }, ids.length) }
}

export function requireDamping(damping = 0.85): number {
  if (requireFraction('damping', damping, 0.85) < 1) return damping
  throw new CodemapError('invalid-argument', 'damping must be below 1, or the walk never restarts; pass 0.85')
}

/** The positive weights of a personalization, by id, scaled to add up to 1. */
export function restartShares(personalization: Personalization): [string, number][] {
  const entries: [string, number][] =
    personalization instanceof Map ? [...personalization] : Object.entries(personalization)
  const bad = entries.find(([, weight]) => !isWeight(weight))
  if (bad)
    throw new CodemapError(
      'invalid-argument',
      `personalization of "${bad[0]}" must be a finite number of 0 or more, got ${bad[1]}; pass 1`,
    )
  const positive = entries.filter(([, weight]) => weight > 0).sort(([a], [b]) => compareText(a, b))
  const total = positive.reduce((sum, [, weight]) => sum + weight, 0)
  return positive.map(([id, weight]) => [id, weight / total])
}

/** Scaled to add up to 1, the highest first. */
export function byShare(visits: [string, number][]): Map<string, number> {
  const total = visits.reduce((sum, [, count]) => sum + count, 0)
  const scores = visits.map(([id, count]): [string, number] => [id, count / total])
  return new Map(scores.sort(([a, x], [b, y]) => y - x || compareText(a, b)))
}
