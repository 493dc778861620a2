import { appendTo, BY_STRUCTURE, EDGE_KINDS, type GraphColumns, NODE_KINDS } from '@codemap/core/internal'
import { Wire } from '@codemap/core/lowered'
import { type Dispatch, IS_FUNCTION, MOST_TARGETS, mayRun, type Wired } from './wiring.js'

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

/** A method of a Python protocol runs as that of any class which has all its methods, with the same parameters. */
export function protocolDispatches(columns: GraphColumns, wiring: Wired[]): Dispatch[] {
  const { parent, kind } = columns.nodes
  const protocols = new Set(wiring.flatMap(({ wire, owner }) => (wire === Wire.isProtocol ? owner : [])))
  const parametersOf = (method: number): string | undefined =>
    columns
      .nodeAt(method)
      .signature?.match(/(?<=[(,] ?)\*{0,2}\w+(?= ?[:,=)])/g)
      ?.join()
  return [...protocols].flatMap((protocol) => {
    const required: Map<number, number>[] = []
    const methods: number[] = []
    for (let method = protocol + 1; parent[method] >= protocol; method++) {
      if (parent[method] !== protocol || !IS_FUNCTION[kind[method]]) continue
      const wanted = parametersOf(method)
      const namesakes = columns
        .positionsNamed(columns.nodeAt(method).name)
        .filter(
          (each) => !protocols.has(parent[each]) && mayRun(columns, method, each) && parametersOf(each) === wanted,
        )
      methods.push(method)
      required.push(new Map(namesakes.map((each) => [parent[each], each])))
    }
    const types = [...(required[0]?.keys() ?? [])].filter((type) => required.every((found) => found.has(type)))
    return (types.length > MOST_TARGETS ? [] : types).flatMap((type) =>
      methods.map((from, index) => {
        const to = required[index].get(type) as number
        return { from, to, via: 'protocol', site: { node: to } }
      }),
    )
  })
}
