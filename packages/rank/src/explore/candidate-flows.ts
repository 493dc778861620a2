/** Grows flows from the functions that match a question, at both ends, and keeps the most promising: a beam search. */
import { remembered } from '@codemap/core/internal'
import type { ControlFlow } from './control-flow.js'
import type { Group } from './find-flows.js'
import { FEATURES, type Feature, FlowFeatures } from './flow-features.js'
import { type Answer, type Match, weigh } from './match-question.js'
import { reachFrom, wayTo } from './reach.js'

export type FlowWeights = Record<Feature, number>

export interface Candidate {
  nodes: number[]
  features: Float32Array
  /** The logarithm of its odds. */
  worth: number
}

/** How many of the best matches flows are grown from: of the whole question, of each clause, and of each word. */
const SEEDS = { whole: 60, clause: 25, word: 3, name: 8 }
const NEAR = { cost: 4.5, nodes: 250 }
/** A step into the best match of all costs this much less, so that ways lead through what was asked about. */
const DISCOUNT = 0.6
const BEAM = { width: 70, rounds: 6, sameEnd: 6, neighbours: 6 }
/** How many flows are tried as each side of a gap. */
const JOINED = 24
const LONGEST = 11
/** What a flow gains for passing through something that the query names. It outweighs any words. */
const NAMED = 12

/** Best first. */
export function candidateFlows(flow: ControlFlow, match: Match, named: Group[], weights: FlowWeights): Candidate[] {
  const describe = new FlowFeatures(flow, match)
  const vector = Float32Array.from(FEATURES, (name) => weights[name])
  const meanings = named.map((group) => [...group].sort((a, b) => a[1] - b[1]).slice(0, SEEDS.name))
  const seeds = new Set([...meanings.flat().map(([node]) => node), ...bestMatches(match)])
  const scoreOf = (node: number): number => match.answers.get(node)?.score ?? 0
  const all = new Map<string, Candidate>()
  const consider = (nodes: number[]): Candidate[] => {
    const key = nodes.join()
    if (nodes.length > LONGEST || all.has(key) || new Set(nodes).size < nodes.length) return []
    const features = describe.of(nodes)
    let worth = weigh(features, vector)
    for (const group of meanings) worth += NAMED - (group.find(([node]) => nodes.includes(node))?.[1] ?? NAMED)
    const candidate = { nodes, features, worth }
    all.set(key, candidate)
    return [candidate]
  }
  const neighbours = (node: number, direction: 'forward' | 'backward'): number[][] =>
    flow
      .steps(node, direction)
      .filter(({ cost }) => cost < NEAR.cost)
      .sort((a, b) => a.cost - 3 * scoreOf(a.node) - (b.cost - 3 * scoreOf(b.node)) || a.node - b.node)
      .slice(0, BEAM.neighbours)
      .map((step) => [step.node])
  const waysFrom = remembered((start: number) => {
    const discountOf = (node: number): number => 1 - DISCOUNT * scoreOf(node)
    const reach = reachFrom(flow, [[start, 0]], 'forward', NEAR.cost, NEAR.nodes, undefined, discountOf)
    const reached = [...reach.keys()].filter((node) => node !== start && seeds.has(node))
    return [...reached.map((node) => wayTo(reach, node).slice(1)), ...neighbours(start, 'forward')]
  })
  const waysTo = remembered((end: number) => neighbours(end, 'backward'))

  let beam = [...seeds].flatMap((node) => consider([node]))
  for (let round = 0; round < BEAM.rounds; round++) {
    const longer = beam.flatMap(({ nodes }) => [
      ...waysFrom(nodes[nodes.length - 1]).flatMap((way) => consider([...nodes, ...way])),
      ...waysTo(nodes[0]).flatMap((way) => consider([...way, ...nodes])),
    ])
    beam = varied(longer, BEAM.width, BEAM.sameEnd)
  }
  // The graph lacks some links, so a flow may have one gap.
  const parts = varied(
    [...all.values()].filter(({ nodes }) => nodes.length <= LONGEST / 2),
    JOINED,
    2,
  )
  for (const first of parts) for (const second of parts) consider([...first.nodes, ...second.nodes])
  return [...all.values()].sort((a, b) => b.worth - a.worth)
}

function bestMatches({ answers, worths }: Match): number[] {
  const [nodes, all] = [[...answers.keys()], [...answers.values()]]
  const top = (count: number, worthOf: (answer: Answer) => number): number[] => {
    const values = Float64Array.from(all.map(worthOf))
    const least = Math.max(Number.MIN_VALUE, values.toSorted()[values.length - count] ?? 0)
    const best = [...values.keys()].filter((at) => values[at] >= least)
    return best
      .sort((a, b) => values[b] - values[a])
      .slice(0, count)
      .map((at) => nodes[at])
  }
  return [
    ...top(SEEDS.whole, ({ score }) => score),
    ...[worths.trigger, worths.outcome].flatMap((clause) =>
      top(SEEDS.clause, ({ words, names, score }) => (weigh(words, clause) + weigh(names, clause)) * score ** 0.3),
    ),
    ...[...worths.whole.keys()].flatMap((word) => top(SEEDS.word, ({ names, score }) => names[word] * score)),
  ]
}

/** The best, with no more than `alike` that have one start, or one end. */
function varied(candidates: Candidate[], most: number, alike: number): Candidate[] {
  const [starts, ends] = [new Map<number, number>(), new Map<number, number>()]
  const kept: Candidate[] = []
  for (const candidate of candidates.sort((a, b) => b.worth - a.worth)) {
    const [start, end] = [candidate.nodes[0], candidate.nodes[candidate.nodes.length - 1]]
    const [started, ended] = [starts.get(start) ?? 0, ends.get(end) ?? 0]
    if (started >= alike || ended >= alike) continue
    starts.set(start, started + 1)
    ends.set(end, ended + 1)
    if (kept.push(candidate) === most) break
  }
  return kept
}
