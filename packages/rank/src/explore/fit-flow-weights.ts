/** Fits `flow-weights.json`, so that among a question's candidate flows, those with most of its key steps are likeliest. */
import type { CodeGraph } from '@codemap/core'
import { candidateFlows, type FlowWeights } from './candidate-flows.js'
import { controlFlowOf } from './control-flow.js'
import { FEATURES } from './flow-features.js'
import shipped from './flow-weights.json'
import { matchQuestion, weigh } from './match-question.js'

/** A question's candidates, and how good each is: its share of the key steps, less a little for each other step. */
export type FlowExample = { features: Float32Array; reward: number; standsFor: number }[]

/** A function that answers a question, by its file and a line inside it. */
export interface KeyStep {
  file: string
  step: number
}

const STRAY = 0.04
/** Of a question's candidates, the likeliest and the best are kept, and every so many of the others. */
const KEPT = { likeliest: 400, best: 60, every: 15 }
const FIT = { rounds: 60, rate: 0.15, sharpness: 14, decay: 0.03 }

/** The candidates are those that the shipped weights find, so a second fit may differ a little from the first. */
export function flowExample(graph: CodeGraph, question: string, key: KeyStep[]): FlowExample {
  const flow = controlFlowOf(graph)
  const { columns } = flow
  const keyNodes = key.map(({ file, step }) => {
    const around = graph.symbolsIn(file).filter(({ startLine, endLine }) => startLine <= step && step <= endLine)
    const positions = [file, ...around.map(({ id }) => id)].map((id) => columns.positionOf(id) ?? -1)
    return positions.findLast((node) => node >= 0 && flow.runs(node))
  })
  const candidates = candidateFlows(flow, matchQuestion(flow, question), [], shipped)
  const all = candidates.map(({ nodes, features }) => {
    const found = keyNodes.filter((node) => node !== undefined && nodes.includes(node)).length
    const strays = nodes.filter((node) => !keyNodes.includes(node) && !flow.isAbstract(node)).length
    return { features, reward: found / key.length - STRAY * strays }
  })
  const best = new Set(all.toSorted((a, b) => b.reward - a.reward).slice(0, KEPT.best))
  return all.flatMap((each, rank) => {
    if (rank < KEPT.likeliest || best.has(each)) return { ...each, standsFor: 1 }
    return rank % KEPT.every === 0 ? { ...each, standsFor: KEPT.every } : []
  })
}

/**
 * A softmax over each question's candidates, fitted by Adam to put its weight on those with a high reward. It starts from
 * the shipped weights and is drawn back to them, since candidates are found by their words, and so do not show how much
 * worse a flow without those is.
 */
export function fitFlowWeights(examples: FlowExample[], options: Partial<typeof FIT> = {}): FlowWeights {
  const { rounds, rate, sharpness, decay } = { ...FIT, ...options }
  const prior = Float32Array.from(FEATURES, (name) => shipped[name])
  const [weights, mean, variance] = [prior.slice(), prior.map(() => 0), prior.map(() => 0)]
  for (let round = 1; round <= rounds; round++) {
    const slope = weights.map((weight, at) => decay * (weight - prior[at]))
    for (const example of examples) {
      const worths = example.map(({ features, standsFor }) => weigh(features, weights) + Math.log(standsFor))
      const chances = softmax(worths)
      const targets = softmax(worths.map((worth, index) => worth + sharpness * example[index].reward))
      for (let index = 0; index < example.length; index++) {
        const error = (chances[index] - targets[index]) / examples.length
        if (Math.abs(error) < 1e-7) continue
        const { features } = example[index]
        for (let at = 0; at < slope.length; at++) slope[at] += error * features[at]
      }
    }
    for (let at = 0; at < slope.length; at++) {
      mean[at] = 0.9 * mean[at] + 0.1 * slope[at]
      variance[at] = 0.99 * variance[at] + 0.01 * slope[at] ** 2
      weights[at] -= (rate * mean[at]) / (1 - 0.9 ** round) / (Math.sqrt(variance[at] / (1 - 0.99 ** round)) + 1e-8)
    }
  }
  return Object.fromEntries(FEATURES.map((name, at) => [name, Number(weights[at].toFixed(2))])) as FlowWeights
}

/** The reward of the candidate that some weights put first. */
export function rewardOfBest(example: FlowExample, weights: FlowWeights): number {
  const vector = Float32Array.from(FEATURES, (name) => weights[name])
  return example.toSorted((a, b) => weigh(b.features, vector) - weigh(a.features, vector))[0]?.reward ?? 0
}

function softmax(values: number[]): number[] {
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity)
  const odds = values.map((value) => Math.exp(value - most))
  const total = odds.reduce((a, b) => a + b, 0)
  return odds.map((each) => each / total)
}
