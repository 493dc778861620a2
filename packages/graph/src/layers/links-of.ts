import type { CodeGraph } from '@codemap/core'
import { COLUMNS, type Link } from '@codemap/core/internal'
import { RecordGraph } from '../store/record-graph.js'
import { LayeredGraph } from './layered-graph.js'

/** The edges of a node's layers, and its dispatches. No stored edge is read, and no site. */
export function linksOf(graph: CodeGraph, id: string): Link[] {
  if (graph instanceof RecordGraph) return graph[COLUMNS].dispatches.linksOf(id)
  if (!(graph instanceof LayeredGraph)) return []
  const links = graph.layer.links()
  return [
    ...linksOf(graph.base, id),
    ...links.at(id, 'leaving').map(({ to, kind, via = kind }) => ({ other: to, via, isLeaving: true })),
    ...links.at(id, 'arriving').map(({ from, kind, via = kind }) => ({ other: from, via, isLeaving: false })),
  ]
}
