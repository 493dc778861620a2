import type { RankEdge } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'
import { byShare, type Personalization, requireDamping, restartShares, transitionsOf } from './transitions.js'
import { walk } from './walk.js'

/** Options of `pageRank`. */
export interface PageRankOptions {
  /** Where the walk restarts, and where it goes from a node with no edges. Default, or if empty: everywhere alike. */
  personalization?: Personalization
  /** The chance of following an edge rather than restarting. Default 0.85. */
  damping?: number
}

/** The share of all walks that may be cut short. */
const TOLERANCE = 1e-10

/** Weighted, personalized PageRank. Scores add up to 1, and the map lists the highest first. */
export function pageRank(edges: Iterable<RankEdge>, options: PageRankOptions = {}): Map<string, number> {
  options = checkCall('pageRank', { edges }, options, ['damping', 'personalization'])
  const damping = requireDamping(options.damping)
  const anchors = restartShares(options.personalization ?? {})
  const transitions = transitionsOf(
    edges,
    anchors.map(([id]) => id),
  )
  const { ids, positions } = transitions
  const start = new Float64Array(ids.length).fill(anchors.length > 0 ? 0 : 1 / ids.length)
  for (const [id, share] of anchors) start[positions.get(id) as number] = share
  const visits = walk(transitions, start, { damping, length: Math.ceil(Math.log(TOLERANCE) / Math.log(damping)) })
  return byShare(ids.map((id, node) => [id, visits[node]]))
}
