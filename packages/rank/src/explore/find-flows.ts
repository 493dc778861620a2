/** Finds the chain of functions that a query is about. The constants were chosen on the `flows` benchmark. */
import type { ControlFlow } from './control-flow.js'
import { reachFrom, wayTo } from './reach.js'

/** Some chains of functions, and how much each function on or beside them matters, from 0 to 1. */
export interface Found {
  flows: number[][]
  scores: Map<number, number>
  /** Words chose the flows, and no two names. */
  isGuess?: true
}

/** Nodes, each with what it costs to pick it over its namesakes. */
export type Group = Map<number, number>

type Way = Found & { cost: number }

const FAR = { cost: 22, nodes: 20_000 }
const NEAR = { cost: 5, nodes: 400 }
/** How much dearer than the best another way may be, and how many functions past the end are searched for one. */
const DETOUR = { cost: 5, nodes: 1500 }

/** Other ways are told from this score on, and only so many of them, in so many steps in all. */
const OTHER = { score: 0.3, ways: 2, steps: 10 }

/** The way between two groups. It goes from the first to the second, unless the other direction is far cheaper. */
export function wayBetween(flow: ControlFlow, first: Group, second: Group): Found | undefined {
  const forward = connect(flow, first, second, Infinity)
  return connect(flow, second, first, ((forward?.cost ?? Infinity) - 4) / 3) ?? forward
}

/** The cheapest way from one group to the other, and the functions on ways that are nearly as cheap. */
function connect(flow: ControlFlow, from: Group, to: Group, farthest: number): Way | undefined {
  let [least, beyond] = [Infinity, 0]
  const ahead = reachFrom(flow, from, 'forward', FAR.cost, FAR.nodes, (node, cost) => {
    const own = to.has(node) && !from.has(node) ? cost + (to.get(node) ?? 0) : Infinity
    if (own <= farthest) least = Math.min(least, own)
    if (least === Infinity) return cost <= farthest
    return cost <= least || (cost < least + DETOUR.cost && ++beyond <= DETOUR.nodes)
  })
  const costOf = (node: number): number => (ahead.get(node)?.cost ?? Infinity) + (to.get(node) ?? 0)
  const [end] = [...to.keys()]
    .filter((node) => ahead.has(node) && !from.has(node))
    .sort((a, b) => costOf(a) - costOf(b))
  if (end === undefined || costOf(end) > farthest) return undefined
  const cost = costOf(end)
  const scores = new Map<number, number>()
  const detourOf = (node: number, behind: number): number => (ahead.get(node)?.cost ?? Infinity) + behind - cost
  const back = reachFrom(
    flow,
    to,
    'backward',
    cost + 4,
    FAR.nodes,
    (node, behind) => detourOf(node, behind) < DETOUR.cost,
  )
  for (const [node, behind] of back) {
    const detour = detourOf(node, behind.cost)
    const way = detour < DETOUR.cost ? [...wayTo(ahead, node).slice(0, -1), ...wayTo(back, node)] : []
    // A loop back to the way is no other way.
    if (way.length > 0 && new Set(way).size === way.length) scores.set(node, 0.8 * Math.exp(-Math.max(0, detour) / 2))
  }
  return { flows: [wayTo(ahead, end)], scores, cost }
}

/**
 * Where a name has several meanings, or a second way is nearly as cheap, nothing says which was meant. So the parts of
 * such ways that the first lacks are told too, each from the step where it branches off to the one where it joins.
 */
export function otherWays(
  flow: ControlFlow,
  first: number[],
  from: Group,
  to: Group,
  scores: Map<number, number>,
): number[][] {
  const [start, goal] = from.has(first[0]) ? [from, to] : [to, from]
  const ahead = reachFrom(flow, start, 'forward', FAR.cost, FAR.nodes, (node) => scores.has(node))
  const back = reachFrom(flow, goal, 'backward', FAR.cost, FAR.nodes, (node) => scores.has(node))
  const told = new Set(first)
  const parts: number[][] = []
  const likely = [...scores].filter(([node, score]) => score >= OTHER.score && ahead.has(node) && back.has(node))
  for (const [node] of likely.sort((a, b) => b[1] - a[1] || a[0] - b[0])) {
    if (told.has(node) || flow.isAbstract(node)) continue
    const way = [...wayTo(ahead, node), ...wayTo(back, node).reverse().slice(1)]
    const at = way.indexOf(node)
    const joins = way.findIndex((step, index) => index > at && told.has(step))
    const part = way.slice(
      Math.max(
        0,
        way.slice(0, at).findLastIndex((step) => told.has(step)),
      ),
      joins < 0 ? undefined : joins + 1,
    )
    if (new Set([...told, ...part]).size > OTHER.steps || part.length < 2) continue
    for (const step of part) told.add(step)
    if (parts.push(part) === OTHER.ways) break
  }
  return parts
}

/** Where neither leads to the other: the ways to both from the nearest function that runs both. */
export function connectFromAbove(flow: ControlFlow, first: Group, second: Group): number[][] {
  const reaches = [first, second].map((group) => reachFrom(flow, group, 'backward', NEAR.cost + 2, FAR.nodes))
  const costOf = (node: number): number => reaches.reduce((sum, reach) => sum + (reach.get(node)?.cost ?? Infinity), 0)
  const [top] = [...reaches[0].keys()].filter((node) => reaches[1].has(node)).sort((a, b) => costOf(a) - costOf(b))
  return top === undefined ? [] : reaches.map((reach) => wayTo(reach, top).reverse()).filter(({ length }) => length > 1)
}

/** Up to three ways that lead to a group, each through another of its callers, from as far up as they go. */
export function waysInto(flow: ControlFlow, group: Group, worthOf: (node: number) => number): number[][] {
  const reach = reachFrom(flow, group, 'backward', NEAR.cost + 2, FAR.nodes)
  // A way that starts where nothing calls is complete, and one of plain calls is surer than one through a mention.
  const promise = (node: number): number => {
    const isTop = flow.steps(node, 'backward').every(({ cost }) => cost > NEAR.cost - 1)
    return (
      Math.sqrt(1 + worthOf(node)) *
      (isTop ? 4 : 1) *
      Math.exp(wayTo(reach, node).length - (reach.get(node)?.cost ?? 0))
    )
  }
  const promises = [...reach.keys()].flatMap((node) => (group.has(node) ? [] : [[node, promise(node)]]))
  const tops = promises.sort(([a, x], [b, y]) => y - x || a - b).map(([node]) => node)
  const ways = new Map<number, number[]>()
  for (const top of tops) {
    const way = wayTo(reach, top)
    const caller = way.find((node) => !group.has(node) && !flow.isAbstract(node)) ?? top
    if (ways.size < 3 && !ways.has(caller)) ways.set(caller, way.reverse())
  }
  return [...ways.values()]
}

export function raise(scores: Map<number, number>, node: number, score: number): void {
  if (score > (scores.get(node) ?? 0)) scores.set(node, score)
}
