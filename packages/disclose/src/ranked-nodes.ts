import { type CodeGraph, CodemapError, type CodeNode, formatId } from '@codemap/core'

/**
 * A node as any stage gives it: itself or its id, an entry of `rankSymbols` or of a query, an entry of the map from
 * `pageRank`, or a file or symbol of `locate`.
 */
export type Ranked =
  CodeNode | string | { node: CodeNode } | readonly [id: string, score: number] | { id: string } | { file: string }

export function nodesFor(graph: CodeGraph, ranked: Iterable<Ranked>): CodeNode[] {
  if (typeof ranked !== 'object' || ranked === null || !(Symbol.iterator in ranked))
    throw new CodemapError('invalid-argument', 'the ranking must be a list of nodes or ids; pass rankSymbols(graph)')
  return Array.from(ranked, (item) => {
    const { node, id, file, startLine } = (item ?? {}) as Partial<CodeNode> & { node?: CodeNode }
    if (node) return node
    if (id !== undefined && file !== undefined && startLine !== undefined) return item as CodeNode
    const wanted =
      typeof item === 'string'
        ? item
        : Array.isArray(item)
          ? item[0]
          : (id ?? (typeof file === 'string' && formatId(file)))
    const found = typeof wanted === 'string' ? graph.node(wanted) : undefined
    if (found) return found
    throw typeof wanted === 'string'
      ? new CodemapError(
          'unknown-symbol',
          `the graph has no node "${wanted}"; rank the same graph, or add the node with extendGraph`,
        )
      : new CodemapError('invalid-argument', 'each entry of a ranking must be a node or an id; pass rankSymbols(graph)')
  })
}
