import type { ControlFlow, Direction } from './control-flow.js'

/** The cheapest way to each node that a search reached. */
export type Reach = Map<number, { cost: number; previous?: number }>

/** Costs are rounded to this, so that a list of buckets serves as the queue. */
const GRAIN = 0.05
/** The rules that say a step cannot follow are rough, so it is taken if there is no other way. */
const RULED_OUT = 4

/**
 * Dijkstra's search from some nodes, each at its own cost. It ends past the cost `farthest`, or after `most` nodes, and
 * goes on only from those that `leadsOn`. The cost of a step into a node is multiplied by its `discountOf`.
 */
export function reachFrom(
  flow: ControlFlow,
  starts: Iterable<[node: number, cost: number]>,
  direction: Direction,
  farthest: number,
  most: number,
  leadsOn?: (node: number, cost: number) => boolean,
  discountOf?: (node: number) => number,
): Reach {
  const reach: Reach = new Map()
  const buckets: number[][] = []
  const arrive = (node: number, cost: number, previous?: number): void => {
    if (cost > farthest || cost >= (reach.get(node)?.cost ?? Infinity)) return
    reach.set(node, { cost, previous })
    const bucket = Math.floor(cost / GRAIN)
    buckets[bucket] ??= []
    buckets[bucket].push(node)
  }
  for (const [node, cost] of starts) arrive(node, cost)
  const done = new Set<number>()
  for (let bucket = 0; bucket < buckets.length && done.size < most; bucket++) {
    for (const node of buckets[bucket] ?? []) {
      if (done.has(node)) continue
      done.add(node)
      const cost = reach.get(node)?.cost ?? 0
      if (leadsOn && !leadsOn(node, cost)) continue
      const previous = reach.get(node)?.previous
      for (const step of flow.steps(node, direction)) {
        const [before, next] = direction === 'forward' ? [previous, step.node] : [step.node, previous]
        const isRuledOut = before !== undefined && next !== undefined && flow.context.rulesOut(before, node, next)
        arrive(step.node, cost + step.cost * (discountOf?.(step.node) ?? 1) + (isRuledOut ? RULED_OUT : 0), node)
      }
    }
  }
  return reach
}

/** The way from a start of the search to `node`. */
export function wayTo(reach: Reach, node: number): number[] {
  const way: number[] = []
  for (let at: number | undefined = node; at !== undefined; at = reach.get(at)?.previous) way.push(at)
  return way.reverse()
}
