import type { RankEdge } from '@codemap/core'
import { byScore, type Personalization, requireDamping, restartShares, transitionsOf } from './transitions.js'

/** Options of `pageRank`. */
export interface PageRankOptions {
  /** Where the walk restarts, and where it goes from a node with no edges. Default, or if empty: everywhere alike. */
  personalization?: Personalization
  /** The chance of following an edge rather than restarting. Default 0.85. */
  damping?: number
}

/** Summed over all nodes, so that it does not loosen as the graph grows. */
const TOLERANCE = 1e-10

/** Weighted, personalized PageRank by power iteration. Scores add up to 1, and the map lists the highest first. */
export function pageRank(edges: Iterable<RankEdge>, options: PageRankOptions = {}): Map<string, number> {
  const damping = requireDamping(options.damping)
  const anchors = restartShares(options.personalization ?? {})
  const { ids, positions, starts, targets, shares } = transitionsOf(
    edges,
    anchors.map(([id]) => id),
  )
  const restart = new Float64Array(ids.length).fill(anchors.length > 0 ? 0 : 1 / ids.length)
  for (const [id, share] of anchors) restart[positions.get(id) as number] = share

  let scores = restart.slice()
  let next = new Float64Array(ids.length)
  // Each round shrinks the error by the damping factor, which bounds the rounds whatever the graph.
  for (let bound = 2, change = 1; change > TOLERANCE && bound > TOLERANCE; bound *= damping) {
    next.fill(0)
    let restarting = 1
    for (let node = 0; node < ids.length; node++) {
      if (starts[node] === starts[node + 1]) continue
      const moving = scores[node] * damping
      restarting -= moving
      for (let step = starts[node]; step < starts[node + 1]; step++) next[targets[step]] += moving * shares[step]
    }
    change = 0
    for (let node = 0; node < ids.length; node++) {
      next[node] += restarting * restart[node]
      change += Math.abs(next[node] - scores[node])
    }
    ;[scores, next] = [next, scores]
  }
  return byScore(ids.map((id, node) => [id, scores[node]]))
}
