import { CodemapError, type RankEdge } from '@codemap/core'
import { byScore, type Personalization, requireDamping, restartShares, transitionsOf } from './transitions.js'

/**
 * Prepares a graph once and returns a function that ranks the surroundings of some anchors. It approximates
 * `pageRank` with that personalization by pushing mass outward, so a query costs time for the nodes that it reaches
 * and not for the whole graph. It stops where less than `tolerance` (default 1e-6) is left for each edge of a node.
 */
export function anchoredPageRank(
  edges: Iterable<RankEdge>,
  { damping: given, tolerance = 1e-6 }: { damping?: number; tolerance?: number } = {},
): (anchors: Personalization) => Map<string, number> {
  const damping = requireDamping(given)
  if (!(tolerance > 0))
    throw new CodemapError('invalid-argument', `tolerance must be above 0, got ${tolerance}; pass 1e-6`)
  const { ids, positions, starts, targets, shares } = transitionsOf(edges)

  return (anchors) => {
    const settled = new Map<string, number>()
    const residue = new Map<number, number>()
    const pending = new Set<number>()
    for (const [id, share] of restartShares(anchors)) {
      const node = positions.get(id)
      if (node === undefined) settled.set(id, share * (1 - damping))
      else {
        residue.set(node, share)
        pending.add(node)
      }
    }
    for (const node of pending) {
      pending.delete(node)
      const mass = residue.get(node) ?? 0
      residue.set(node, 0)
      settled.set(ids[node], (settled.get(ids[node]) ?? 0) + mass * (1 - damping))
      for (let step = starts[node]; step < starts[node + 1]; step++) {
        const target = targets[step]
        const waiting = (residue.get(target) ?? 0) + mass * damping * shares[step]
        residue.set(target, waiting)
        if (waiting > tolerance * Math.max(1, starts[target + 1] - starts[target])) pending.add(target)
      }
    }
    // Mass lost at dead ends would restart at the anchors and spread as before, which is the same as scaling up.
    const total = [...settled.values()].reduce((sum, score) => sum + score, 0)
    return byScore([...settled].map(([id, score]) => [id, score / total]))
  }
}
