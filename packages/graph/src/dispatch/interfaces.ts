import { EDGE_KINDS, type GraphColumns, NODE_KINDS, originsOf } from '@codemap/core/internal'
import { type Dispatch, IS_FUNCTION, MOST_TARGETS, mayRun, Says, type Wiring } from './wiring.js'

const OVERRIDES = EDGE_KINDS.indexOf('overrides')
const IS_CONTRACT = NODE_KINDS.map((kind) => ['interface', 'trait', 'type'].includes(kind))

/** A member of an interface runs as one of its implementations. */
export function interfaceDispatches(columns: GraphColumns): Dispatch[] {
  const { kind, parent } = columns.nodes
  return [...originsOf(columns, OVERRIDES)].flatMap(([from, overriders]) => {
    if (!IS_CONTRACT[kind[parent[from]]]) return []
    const found = overriders.filter((node) => !IS_CONTRACT[kind[parent[node]]] && mayRun(columns, from, node))
    return found.length > MOST_TARGETS ? [] : found.map((to) => ({ from, to, via: 'interface', site: { node: to } }))
  })
}

/** A method of a Python protocol runs as that of any class which has all its methods, with the same parameters. */
export function protocolDispatches(columns: GraphColumns, wiring: Wiring): Dispatch[] {
  const { parent, kind } = columns.nodes
  const protocols = new Set(wiring.saying(Says.isProtocol).map(({ owner }) => owner))
  // The numbers and strings of default values are no part of a file's code, so an edit of them must change nothing here.
  const parametersOf = (method: number): string | undefined =>
    columns
      .nodeAt(method)
      .signature?.replace(/"[^"]*"|'[^']*'/g, '')
      .match(/(?<=[(,] ?)\*{0,2}(?!\d)\w+(?= ?[:,=)])/g)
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
