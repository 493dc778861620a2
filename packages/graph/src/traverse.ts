import type { CodeEdge, CodeEdgeKind, CodeGraph, CodeNode } from '@codemap/core'
import { checkCall, requireChoice, requirePositiveInteger } from '@codemap/core/internal'
import { findNode } from './find-node.js'

/** Options of `traverse`. */
export interface TraverseOptions {
  /** `out` follows edges forward, to what a seed uses; `in` follows them back. Default `out`. */
  direction?: 'out' | 'in' | 'both'
  /** The most edges to follow in a row, or `Infinity`. Default 1. */
  depth?: number
  /** The kinds of edge to follow. Default: all. */
  edgeKinds?: readonly CodeEdgeKind[]
  /** The kinds of node to report. Others are still passed through. Default: all. */
  nodeKinds?: readonly CodeNode['kind'][]
}

/** A node that a traversal reached, and the last edge of a shortest way there. */
export interface Visit {
  node: CodeNode
  depth: number
  edge: CodeEdge
}

/** The nodes near `seeds`, nearest first, each once and without the seeds. A seed is named as for `findNode`. */
export function traverse(graph: CodeGraph, seeds: string | readonly string[], options: TraverseOptions = {}): Visit[] {
  options = checkCall('traverse', { graph, seeds }, options, ['depth', 'direction', 'edgeKinds', 'nodeKinds'])
  const { direction = 'out', depth = 1, edgeKinds, nodeKinds } = options
  requireChoice('direction', direction, ['out', 'in', 'both'])
  if (depth !== Infinity) requirePositiveInteger('depth', depth, 2)
  let frontier = [seeds].flat().map((name) => findNode(graph, name).id)
  const seen = new Set(frontier)
  const visits: Visit[] = []
  for (let distance = 1; distance <= depth && frontier.length > 0; distance++) {
    const next: string[] = []
    for (const id of frontier) {
      const edges = [
        ...(direction === 'in' ? [] : graph.edgesFrom(id, edgeKinds)),
        ...(direction === 'out' ? [] : graph.edgesTo(id, edgeKinds)),
      ]
      for (const edge of edges) {
        const node = graph.node(edge.from === id ? edge.to : edge.from)
        if (!node || seen.has(node.id)) continue
        seen.add(node.id)
        next.push(node.id)
        if (!nodeKinds || nodeKinds.includes(node.kind)) visits.push({ node, depth: distance, edge })
      }
    }
    frontier = next
  }
  return visits
}
