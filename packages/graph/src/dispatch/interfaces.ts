import { appendTo, BY_STRUCTURE, EDGE_KINDS, type GraphColumns, NODE_KINDS } from '@codemap/core/internal'
import { type Dispatch, MOST_TARGETS, mayRun } from './wiring.js'

const OVERRIDES = EDGE_KINDS.indexOf('overrides')
const IS_CONTRACT = NODE_KINDS.map((kind) => ['interface', 'trait', 'type'].includes(kind))

/** A member of an interface runs as one of its implementations. */
export function interfaceDispatches(columns: GraphColumns): Dispatch[] {
  const { edges, nodes } = columns
  const implementations = new Map<number, number[]>()
  for (let node = 0; node < nodes.kind.length; node++) {
    for (let edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++) {
      if (edges.kind[edge] % BY_STRUCTURE !== OVERRIDES) continue
      const base = edges.to[edge]
      const isImplementation =
        IS_CONTRACT[nodes.kind[nodes.parent[base]]] && !IS_CONTRACT[nodes.kind[nodes.parent[node]]]
      if (isImplementation && mayRun(columns, base, node)) appendTo(implementations, base, node)
    }
  }
  return [...implementations].flatMap(([from, found]) =>
    found.length > MOST_TARGETS ? [] : found.map((to) => ({ from, to, via: 'interface', site: { node: to } })),
  )
}
