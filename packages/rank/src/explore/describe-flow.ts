import { type CodeEdge, type CodeGraph, type CodeNode, type FlowStep, formatId, parseId } from '@codemap/core'

const KINDS = ['invokes', 'dispatches', 'references'] as const

/** A chain of nodes, with how each leads to the next. */
export function stepsOf(graph: CodeGraph, nodes: CodeNode[]): FlowStep[] {
  return nodes.map((node, index): FlowStep => {
    if (index === 0) return { node, how: 'starts' }
    const previous = nodes[index - 1]
    const edgeOf = (kind: CodeEdge['kind']): CodeEdge | undefined =>
      edgesOf(graph, previous, [kind]).find(({ to, confidence }) => stepIdOf(graph, to) === node.id && confidence > 0)
    const call = edgeOf('invokes')
    if (call) return { node, how: 'calls', site: call.sites[0] }
    const override = graph.edgesFrom(node.id, ['overrides']).find(({ to }) => to === previous.id)
    if (override) return { node, how: 'dispatches', via: 'override', site: override.sites[0] }
    const wired = edgeOf('dispatches')
    if (wired) return { node, how: 'dispatches', via: wired.via, site: wired.sites[0] }
    const use = edgeOf('references')
    if (use && node.kind === 'file') return { node, how: 'dispatches', via: 'render', site: use.sites[0] }
    if (use) return { node, how: node.kind === 'property' ? 'calls' : 'mentions', site: use.sites[0] }
    return { node, how: node.id.startsWith(`${previous.id}.`) ? 'mentions' : 'follows' }
  })
}

/** The lines of a node that lead to others, those to the ones that matter most first. */
export function leadingLines(graph: CodeGraph, node: CodeNode, worthOf: (id: string) => number): number[] {
  // To tell which step an edge leads to takes the node, and most lead to nothing that matters.
  const matters = (id: string): boolean => worthOf(id) > 0 || worthOf(formatId(parseId(id).file)) > 0
  const lines = edgesOf(graph, node, KINDS).flatMap(({ to, kind, line, sites }) => {
    const own =
      kind === 'dispatches'
        ? [line ?? (sites[0]?.file === node.file ? sites[0].line : 0)]
        : sites.slice(0, 4).map((site) => site.line)
    const worth = (matters(to) ? worthOf(stepIdOf(graph, to)) : 0) * (kind === 'references' ? 0.7 : 1)
    return worth > 0 ? own.map((each, index) => ({ line: each, worth: worth / (1 + index) })) : []
  })
  const inside = lines.filter(({ line }) => node.startLine <= line && line <= node.endLine)
  return [...new Set(inside.sort((a, b) => b.worth - a.worth).map(({ line }) => line))]
}

/** A template's edges may start in its blocks. */
function edgesOf(graph: CodeGraph, node: CodeNode, kinds: readonly CodeEdge['kind'][]): CodeEdge[] {
  const parts = node.kind === 'file' ? [node, ...graph.symbolsIn(node.file)] : [node]
  return parts.flatMap(({ id }) => graph.edgesFrom(id, kinds))
}

function stepIdOf(graph: CodeGraph, id: string): string {
  const node = graph.node(id)
  return node?.format ? formatId(node.file) : id
}
