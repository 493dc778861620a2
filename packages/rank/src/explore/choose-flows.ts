/** Picks what to tell from a question's candidate flows. The constants were chosen on the `flows` benchmark. */
import type { Candidate } from './candidate-flows.js'
import type { ControlFlow } from './control-flow.js'
import type { Found } from './find-flows.js'

/** How likely a function must be to earn its place in the first flow, and in another. */
const WORTH_TELLING = { first: 0.18, other: 0.06 }
/** What another flow must add, in functions that are expected to matter. */
const LEAST_GAIN = 0.2
/** The fitted odds are surer than the flows turn out to be. */
const TEMPERATURE = 1.6
/** Two candidates with the same functions differ only by this in their sums. The better candidate gives the order. */
const ROUNDING = 1e-9
const MOST = { flows: 3, steps: 12, weighed: 4000, told: 1500 }

/**
 * Each function's score is the chance that the right flow has it. The first flow is the one with the most of those
 * chances. A second reading, or a branch of the first, follows only if it is nearly as likely.
 */
export function chooseFlows(flow: ControlFlow, candidates: Candidate[]): Found {
  const weighed = candidates.slice(0, MOST.weighed)
  const odds = weighed.map(({ worth }) => Math.exp((worth - weighed[0].worth) / TEMPERATURE))
  const total = odds.reduce((sum, each) => sum + each, 0)
  const scores = new Map<number, number>()
  for (const [rank, { nodes }] of weighed.entries())
    for (const node of nodes) scores.set(node, (scores.get(node) ?? 0) + odds[rank] / total)

  const flows: number[][] = []
  const told = new Set<number>()
  while (flows.length < MOST.flows) {
    const price = flows.length === 0 ? WORTH_TELLING.first : WORTH_TELLING.other
    const room = MOST.steps - flows.flat().length
    let best = { parts: [] as number[][], gain: flows.length === 0 ? -Infinity : LEAST_GAIN }
    for (const { nodes } of weighed.slice(0, MOST.told)) {
      const parts = untoldParts(flow, nodes, told)
      const steps = parts.flat()
      const gain = steps.reduce((sum, node) => sum + (told.has(node) ? 0 : (scores.get(node) ?? 0) - price), 0)
      if (gain > best.gain + ROUNDING && steps.length <= room) best = { parts, gain }
    }
    if (best.parts.length === 0) break
    flows.push(...best.parts)
    for (const node of best.parts.flat()) told.add(node)
  }
  // A function by itself is no flow. Its score still has it shown.
  const linked = flows.filter(({ length }) => length > 1)
  return { flows: linked.length > 0 ? linked : flows.slice(0, 1), scores }
}

/** The runs of a flow that are new, each from the step where it branches off, and split where it has a gap. */
function untoldParts(flow: ControlFlow, nodes: number[], told: Set<number>): number[][] {
  const parts: number[][] = []
  for (const [index, node] of nodes.entries()) {
    const previous = nodes[index - 1]
    const isJoined = index > 0 && flow.stepBetween(previous, node) !== undefined
    const last = parts.at(-1)
    if (!told.has(node)) {
      if (isJoined && !told.has(previous)) last?.push(node)
      else parts.push(isJoined ? [previous, node] : [node])
    } else if (isJoined && !told.has(previous) && !told.has(last?.[0] ?? -1)) last?.push(node)
  }
  return parts
}
