import { type CodeGraph, compareText, formatId, type RankEdge } from '@codemap/core'

/**
 * One edge from each file to each other file that it uses, between file ids. Every pair of symbols adds the square
 * root of its uses, so that many ties between two files count for more than one that is repeated.
 */
export function fileEdges(graph: CodeGraph): RankEdge<'uses'>[] {
  const edges = new Map<string, RankEdge<'uses'>>()
  for (const edge of graph.edges(['imports', 'invokes', 'inherits', 'overrides', 'references', 'dispatches'])) {
    const [from, to] = [edge.from, edge.to].map((id) => formatId(graph.node(id)?.file ?? id))
    if (from === to) continue
    const key = `${from}#${to}`
    const known = edges.get(key)
    if (known) known.weight += Math.sqrt(edge.weight)
    else edges.set(key, { from, to, weight: Math.sqrt(edge.weight), kind: 'uses' })
  }
  return [...edges.values()].sort((a, b) => compareText(a.from, b.from) || compareText(a.to, b.to))
}
