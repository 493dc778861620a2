import type { CodeGraph, RankEdge } from '@codemap/core'
import { extendGraph } from '@codemap/graph/records'

export function withEdges(graph: CodeGraph, edges: Iterable<RankEdge> | undefined): CodeGraph {
  return edges === undefined ? graph : extendGraph(graph, { edges })
}
