import type { GraphColumns } from '@codemap/core/internal'
import type { ControlFlow, Direction } from './control-flow.js'
import type { Match } from './match-question.js'

/** The share of a function's score that goes to what it calls, and to what calls it. Chosen on the `flows` benchmark. */
const PASSED: Record<Direction, number> = { forward: 0.4, backward: 0.35 }
const FAINT = 0.03
/** A hub passes so little to each of its thousands of callers that none is worth a look. */
const NEGLIGIBLE = 0.002

/** Scores what the given functions call and are called by, two steps out. Helpers that everything calls get little. */
export function withSurroundings(
  { nodes }: GraphColumns,
  flow: ControlFlow,
  given: Map<number, number>,
  { answers }: Match,
): Map<number, number> {
  const scores = new Map(given)
  let frontier = given
  for (let round = 0; round < 3; round++) {
    const gains = new Map<number, number>()
    for (const [source, score] of frontier) {
      for (const direction of score > FAINT ? (['forward', 'backward'] as const) : []) {
        const steps = flow.steps(source, direction)
        const passed = flow.isAbstract(source)
          ? 1
          : PASSED[direction] / (1 + steps.length / (direction === 'forward' ? 25 : 6))
        for (const { node, cost } of steps) {
          const share = score * passed * Math.exp(-Math.max(0, cost - 0.8)) * (1 + (answers.get(node)?.score ?? 0))
          if (share < NEGLIGIBLE) continue
          const substance = flow.isAbstract(node)
            ? 1
            : Math.min(1, 0.35 + nodes.complexity[node] / 10 + flow.steps(node, 'forward').length / 6)
          gains.set(node, Math.max(gains.get(node) ?? 0, Math.min(share * substance, 0.9 * score)))
        }
      }
    }
    frontier = new Map([...gains].filter(([node, gain]) => gain > (scores.get(node) ?? 0)))
    for (const [node, gain] of gains) {
      const score = scores.get(node) ?? 0
      scores.set(node, Math.min(1, Math.max(score, gain) + (round === 0 ? Math.min(score, gain) / 2 : 0)))
    }
  }
  return scores
}
