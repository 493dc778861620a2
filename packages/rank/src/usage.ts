import type { CodeGraph, CodeNode, RankEdge } from '@codemap/core'

/** Who uses whom, among the symbols that a map can show. */
export interface Usage {
  /** Every symbol that is not local to a function. */
  symbols: CodeNode[]
  /** A local symbol's uses count as those of the symbol around it. Files stand for their top-level code. */
  edges: RankEdge[]
}

const KIND_WEIGHTS: Record<string, number> = { invokes: 1, dispatches: 1, inherits: 2, references: 0.6, overrides: 0.6 }

/** Neighbours in one file use each other whatever their importance. */
const SAME_FILE = 0.3

export function usageOf(graph: CodeGraph): Usage {
  const shownAs = new Map<string, CodeNode>()
  const symbols: CodeNode[] = []
  for (const node of graph.nodes()) {
    let shown = node
    while (shown.visibility === 'local') shown = graph.node(shown.parent ?? '') ?? { ...shown, visibility: undefined }
    shownAs.set(node.id, shown)
    if (shown === node && node.kind !== 'file') symbols.push(node)
  }
  const edges: RankEdge[] = []
  for (const { kind, weight, via, ...ends } of graph.edges([
    'invokes',
    'dispatches',
    'inherits',
    'references',
    'overrides',
  ])) {
    const [from, to] = [shownAs.get(ends.from), shownAs.get(ends.to)]
    if (!from || !to || from === to || to.kind === 'file' || via === 'structure') continue
    edges.push({
      from: from.id,
      to: to.id,
      kind,
      weight: Math.sqrt(weight) * KIND_WEIGHTS[kind] * (from.file === to.file ? SAME_FILE : 1),
    })
  }
  return { symbols, edges }
}
