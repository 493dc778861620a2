/** The flows of the task `understand`: the ways between what a query names, or else those that best fit its words. */
import { derived, ENTRY_KINDS } from '@codemap/core/internal'
import { importanceLookup } from '../map/importance.js'
import { bridge } from './bridge.js'
import { candidateFlows } from './candidate-flows.js'
import { chooseFlows } from './choose-flows.js'
import { connectFromAbove, type Found, type Group, otherWays, raise, wayBetween, waysInto } from './find-flows.js'
import { FEATURES, FlowFeatures } from './flow-features.js'
import weights from './flow-weights.json'
import { groupOf, type Inquiry, pick } from './inquiry.js'
import { mainLine } from './main-line.js'
import { weigh } from './match-question.js'
import type { ServingLine } from './serving-line.js'

/** Where names or a route have settled the flow, other matches of the words count for this much. */
const ASIDE = 0.4
/** What is run from outside. A package's public functions and its tests may only be. */
const IS_DOOR = ENTRY_KINDS.map((kind) => ['main', 'route', 'handler', 'implicit'].includes(kind ?? ''))
/** How much less of the question a flow may cover for starting at an entry point. */
const SLACK = 0.08

export function explain(inquiry: Inquiry, blindSpots: string[], served?: ServingLine): Found {
  const { flow, match, named, isBare } = inquiry
  const groups = named.map(({ nodes }) => groupOf(inquiry, nodes))
  const found = join(inquiry, groups, blindSpots)
  if (served?.nodes.length) found.flows = [served.nodes]
  if (match.answers.size > 0) {
    const chosen = chooseFlows(flow, candidateFlows(flow, match, groups, weights))
    const isSettled = found.flows.length > 0 || served !== undefined
    if (!isSettled && chosen.flows.length > 0) {
      const [first, ...others] = chosen.flows
      const start = first.length > 1 ? [byFrontDoor(inquiry, first, groups)] : mainLine(flow, first[0])
      found.flows = [...(start.length > 0 ? start : [first]), ...others]
      found.isGuess = true
      blindSpots.push('The flow is the best match for the words; name its two ends to be sure.')
    }
    for (const [node, score] of chosen.scores) raise(found.scores, node, isSettled ? ASIDE * score : score)
  } else if (isBare && named.length === 1 && !served) found.flows = mainLine(flow, pick(inquiry, named[0]))
  if (!served) found.flows = found.flows.map((chain) => pastDeclaration(inquiry, chain, found))
  return found
}

/** A flow that ends at a declaration goes on into an implementation: the only one, or the one that the words pick. */
function pastDeclaration({ flow, match }: Inquiry, chain: number[], { flows, scores }: Found): number[] {
  const end = chain[chain.length - 1]
  const steps = flow.steps(end, 'forward')
  const isDeclaration = flow.isAbstract(end) || flow.columns.nodes.lineCount[end] <= 2
  const bodies = steps.flatMap(({ node, kind, cost }) =>
    cost < 3 && (kind === 'override' || kind === 'jump') ? node : [],
  )
  if (!isDeclaration || bodies.length === 0 || bodies.length < steps.length / 2) return chain
  if (flows.flat().some((node) => bodies.includes(node))) return chain
  const worthOf = (node: number): number => {
    const answer = match.answers.get(node)
    return (scores.get(node) ?? 0) + (answer ? answer.score + 4 * weigh(answer.places, match.worths.whole) : 0)
  }
  const [best, second] = bodies.sort((a, b) => worthOf(b) - worthOf(a))
  return second === undefined || worthOf(best) > worthOf(second) ? [...chain, best] : chain
}

/** A start that nothing calls is a side door, if an entry point leads the same way and covers the question as well. */
function byFrontDoor({ flow, match }: Inquiry, chain: number[], named: Group[]): number[] {
  const isDoor = (node: number): boolean => IS_DOOR[flow.columns.nodes.entry[node]] && match.answers.has(node)
  const callersOf = (callee: number): number[] =>
    flow.steps(callee, 'backward').flatMap(({ node, cost }) => (cost < 2 && !chain.includes(node) ? node : []))
  if (isDoor(chain[0]) || named.some((group) => group.has(chain[0])) || callersOf(chain[0]).length > 0) return chain
  const features = new FlowFeatures(flow, match)
  const coverOf = (nodes: number[]): number => features.of(nodes)[FEATURES.indexOf('words')]
  const others = callersOf(chain[1]).flatMap((node) => (isDoor(node) ? [[node, ...chain.slice(1)]] : []))
  return others.find((other) => coverOf(other) > coverOf(chain) - SLACK) ?? chain
}

function join(inquiry: Inquiry, groups: Group[], blindSpots: string[]): Found {
  const { flow, named } = inquiry
  const found: Found = { flows: [], scores: new Map() }
  for (let index = 1; index < groups.length; index++) {
    const last = found.flows.at(-1)
    const end = last?.at(-1) ?? -1
    const [from, to] = [groups[index - 1].has(end) ? new Map([[end, 0]]) : groups[index - 1], groups[index]]
    const way = wayBetween(flow, from, to)
    for (const [node, score] of way?.scores ?? []) raise(found.scores, node, score)
    if (!way) blindSpots.push(`No static path joins ${named[index - 1].spelling} and ${named[index].spelling}.`)
    if (way?.flows[0][0] === end) last?.push(...way.flows[0].slice(1))
    else found.flows.push(...(way?.flows ?? nearMiss(inquiry, from, to, blindSpots)))
    if (way && groups.length === 2) found.flows.push(...otherWays(flow, way.flows[0], from, to, way.scores))
  }
  return found
}

/** With no way between two ends: one across an unresolved call, the ways to both from what runs both, or each end's own. */
function nearMiss({ graph, flow }: Inquiry, from: Group, to: Group, blindSpots: string[]): number[][] {
  const { flows, call } = bridge(graph, flow, from, to) ?? {}
  if (!flows || !call) {
    const above = connectFromAbove(flow, from, to)
    const [[start] = []] = [...from].sort((a, b) => a[1] - b[1])
    const into = waysInto(flow, to, derived(flow.columns, importanceLookup)).slice(0, 1)
    return above.length > 0 || start === undefined ? above : [...mainLine(flow, start), ...into]
  }
  blindSpots.push(`The parts may meet at ${call.file}:${call.line}, where ${call.name}() is called.`)
  return flows
}
