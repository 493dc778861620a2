import { CodemapError, type RankEdge } from '@codemap/core'
import { checkCall, isWeight, requireEdge } from '@codemap/core/internal'

/**
 * Puts channels of edges on one scale. In each channel, the edges that leave a node are scaled to add up to the
 * channel's `weight`, so a walk picks a channel by weight and then an edge within it.
 */
export function blendEdges(channels: Iterable<{ edges: Iterable<RankEdge>; weight: number }>): RankEdge[] {
  checkCall('blendEdges', { blended: channels })
  return [...channels].flatMap(({ edges, weight: share }) => {
    if (!isWeight(share))
      throw new CodemapError(
        'invalid-argument',
        `a channel's weight must be a finite number of 0 or more, got ${share}; pass 0.5`,
      )
    const list = share > 0 ? [...edges].filter((edge) => requireEdge(edge).weight > 0) : []
    const totals = new Map<string, number>()
    for (const { from, weight } of list) totals.set(from, (totals.get(from) ?? 0) + weight)
    return list.map(({ from, to, kind, weight }) => ({
      from,
      to,
      kind,
      weight: (share * weight) / (totals.get(from) as number),
    }))
  })
}
