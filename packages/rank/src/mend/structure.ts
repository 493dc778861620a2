import {
  type EdgeColumns,
  type GraphColumns,
  hashBytes,
  hashNumbers,
  type NodeColumns,
  stored,
} from '@codemap/core/internal'

/** The columns that the stored tables of ranking are made from, as plain data. */
export interface Structure {
  readonly paths: readonly string[]
  readonly fileStarts: Int32Array
  readonly nodes: Pick<NodeColumns, 'parent' | 'kind' | 'role' | 'visibility' | 'complexity' | 'signatureLength'>
  readonly edges: EdgeColumns
}

export function structureOf({ paths, fileStarts, nodes, edges }: GraphColumns): Structure {
  const { parent, kind, role, visibility, complexity, signatureLength } = nodes
  return { paths, fileStarts, nodes: { parent, kind, role, visibility, complexity, signatureLength }, edges }
}

/** Stands for all that those tables depend on. An edit of comments, strings or numbers leaves it the same. */
export function shapeOf(columns: GraphColumns): string {
  return stored(columns, 'shape', ({ fileStarts, nodes, edges }) => {
    const weights = new Int32Array(edges.weight.buffer, edges.weight.byteOffset, edges.weight.length)
    const lists = [fileStarts, nodes.parent, nodes.complexity, edges.starts, edges.to, weights]
    return [...lists.map(hashNumbers), hashBytes(nodes.kind, nodes.role, nodes.visibility, edges.kind)].join()
  })
}
