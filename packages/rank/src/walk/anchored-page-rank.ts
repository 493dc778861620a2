import { CodemapError, type RankEdge } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'
import { byShare, type Personalization, requireDamping, restartShares, transitionsOf } from './transitions.js'
import { walk } from './walk.js'

/**
 * Prepares a graph once and returns a function that ranks the surroundings of some anchors. It approximates
 * `pageRank` with that personalization by pushing mass outward, so a query follows the edges that it reaches
 * and not those of the whole graph. It stops where less than `tolerance` (default 1e-6) is left for each edge of a node.
 */
export function anchoredPageRank(
  edges: Iterable<RankEdge>,
  options: { damping?: number; tolerance?: number } = {},
): (anchors: Personalization) => Map<string, number> {
  const { damping: given, tolerance = 1e-6 } = checkCall('anchoredPageRank', { edges }, options, [
    'damping',
    'tolerance',
  ])
  const damping = requireDamping(given)
  if (!(tolerance > 0))
    throw new CodemapError('invalid-argument', `tolerance must be above 0, got ${tolerance}; pass 1e-6`)
  const transitions = transitionsOf(edges)
  const { ids, positions } = transitions

  return (anchors) => {
    checkCall('anchoredPageRank', { anchors })
    const start = new Float64Array(ids.length)
    const reached: [string, number][] = []
    for (const [id, share] of restartShares(anchors)) {
      const node = positions.get(id)
      if (node === undefined) reached.push([id, share])
      else start[node] = share
    }
    const visits = walk(transitions, start, { damping, tolerance })
    for (let node = 0; node < ids.length; node++) if (visits[node] > 0) reached.push([ids[node], visits[node]])
    return byShare(reached)
  }
}
