/**
 * Fits a model by stochastic gradient descent (Adam), with a fixed seed. The loss is the softmax of each list: mostly
 * of finding any changed file first, and partly of finding them all.
 *
 * @module
 */
import { calibrationTerms, type Inputs, logSumExp, type Model, standingsOf, widthOf } from './network.js'

/** One question: a row of inputs for each of some candidates, the changed ones first. */
export interface Example {
  rows: Float32Array
  changed: number
  /** For each row, how many candidates it stands for. */
  counts: Float32Array
  /** It was not picked for having an answer, so it shows how often files change. */
  typical: boolean
}

/** Chosen on the `history` benchmark. */
const SETTINGS = { units: 24, epochs: 30, batch: 32, rate: 0.01, decay: 0.007, anyFirst: 0.85 }

export function train(inputs: Inputs, examples: Example[]): Model {
  const width = widthOf(inputs)
  const answered = examples.filter(({ changed }) => changed > 0)
  const { means, scales } = spreadOf(answered, width)
  const standard = answered.map((example) => ({
    ...example,
    rows: example.rows.map((value, at) => (value - means[at % width]) / scales[at % width]),
  }))
  const { units, outputs } = descend(standard, width, 2 * inputs.evidence.length)
  const round = (value: number): number => Number(value.toFixed(4))
  const plain = units.map((unit) => {
    const weights = Array.from(means, (_, input) => unit[input] / scales[input])
    return [...weights, weights.reduce((bias, weight, input) => bias - weight * means[input], unit[width])].map(round)
  })
  const network = { ...inputs, units: plain, outputs: outputs.map(round) }
  return {
    ...network,
    calibration: calibrate(
      network,
      examples.filter(({ typical }) => typical),
    ).map(round),
  }
}

/** A generator of numbers from 0 to 1. */
export function randomFrom(seed: number): () => number {
  let state = seed
  return () => {
    state = (state * 48271) % 2147483647
    return state / 2147483647
  }
}

function spreadOf(examples: Example[], width: number): { means: Float64Array; scales: Float64Array } {
  const [sums, squares] = [new Float64Array(width), new Float64Array(width)]
  let count = 0
  for (const { rows } of examples) {
    count += rows.length / width
    for (let at = 0; at < rows.length; at++) {
      sums[at % width] += rows[at]
      squares[at % width] += rows[at] ** 2
    }
  }
  const means = sums.map((sum) => sum / count)
  return { means, scales: squares.map((sum, input) => Math.sqrt(Math.max(0, sum / count - means[input] ** 2)) + 0.05) }
}

/** The first `rising` inputs may only raise a standing: in each unit they keep the sign of its output. */
function descend(examples: Example[], width: number, rising: number): Pick<Model, 'units' | 'outputs'> {
  const { units: count, epochs, batch, rate, decay } = SETTINGS
  const random = randomFrom(1)
  const signs = Array.from({ length: count + 1 }, (_, unit) => (unit % 2 === 0 ? 1 : -1))
  const units = signs.map((_, unit) => Array.from({ length: width + 1 }, () => (unit === 0 ? 0 : (random() - 0.5) / 3)))
  const outputs = signs.map((sign, unit) => (unit === 0 ? 1 : (sign * random()) / 6))
  const parameters = [...units, outputs]
  const [gradients, moments, squares] = [0, 1, 2].map(() => parameters.map(({ length }) => new Float64Array(length)))
  const steps = Math.ceil((epochs * examples.length) / batch)
  for (let step = 1; step <= steps; step++) {
    for (const gradient of gradients) gradient.fill(0)
    for (let taken = 0; taken < batch; taken++)
      addGradient(units, outputs, examples[Math.floor(random() * examples.length)], gradients)
    for (const [index, values] of parameters.entries()) {
      for (let at = 0; at < values.length; at++) {
        const isBias = values !== outputs && at === width
        const gradient = gradients[index][at] / batch + (isBias ? 0 : (index === 0 ? decay / 5 : decay) * values[at])
        moments[index][at] = 0.9 * moments[index][at] + 0.1 * gradient
        squares[index][at] = 0.999 * squares[index][at] + 0.001 * gradient ** 2
        const size = Math.sqrt(squares[index][at] / (1 - 0.999 ** step)) + 1e-8
        values[at] -= (rate * (1 - step / steps) * moments[index][at]) / (1 - 0.9 ** step) / size
        const sign = values === outputs ? signs[at] : at < rising ? signs[index] : 0
        if (values[at] * sign < 0) values[at] = 0
      }
    }
    outputs[0] = 1
  }
  return { units, outputs }
}

function addGradient(
  units: number[][],
  outputs: number[],
  { rows, changed, counts }: Example,
  gradients: Float64Array[],
): void {
  const width = units[0].length - 1
  const levels = units.map((unit, index) => {
    const sums = standingsOf({ units: [unit], outputs: [1] }, rows)
    return index === 0 ? sums : sums.map((sum) => Math.max(0, sum))
  })
  const standings = Float64Array.from(counts, (count, row) =>
    levels.reduce((sum, level, index) => sum + outputs[index] * level[row], Math.log(count)),
  )
  const [all, right] = [logSumExp(standings), logSumExp(standings.subarray(0, changed))]
  for (const [row, standing] of standings.entries()) {
    const wanted =
      row < changed ? SETTINGS.anyFirst * Math.exp(standing - right) + (1 - SETTINGS.anyFirst) / changed : 0
    const error = Math.exp(standing - all) - wanted
    for (let index = 0; index < units.length; index++) {
      if (index > 0 && levels[index][row] === 0) continue
      const [gradient, slope] = [gradients[index], error * outputs[index]]
      for (let input = 0; input < width; input++) gradient[input] += slope * rows[row * width + input]
      gradient[width] += slope
      gradients[units.length][index] += error * levels[index][row]
    }
  }
}

/** Logistic regression, one weight at a time. The first two may not be negative, so the order of a list holds. */
function calibrate(network: Omit<Model, 'calibration'>, examples: Example[]): number[] {
  const points = examples.flatMap(({ rows, changed, counts }) => {
    const standings = standingsOf(network, rows)
    const total = logSumExp(standings.map((standing, row) => standing + Math.log(counts[row])))
    return Array.from(standings, (standing, row) => ({
      terms: calibrationTerms(network, rows, standing, total),
      count: counts[row],
      truth: Number(row < changed),
      odds: standing - total,
    }))
  })
  const weights: number[] = points[0].terms.map((_, at) => Number(at === 0))
  const hits = points.filter(({ truth }) => truth > 0)
  // Terms are centred, or each would fight the constant.
  const centres = weights.map((_, at) =>
    at === 2 ? 0 : hits.reduce((sum, { terms }) => sum + terms[at], 0) / (hits.length || 1),
  )
  for (let step = 0; step < 40 * weights.length; step++) {
    const at = step % weights.length
    let [slope, curvature] = [weights[at], 1]
    for (const { terms, count, truth, odds } of points) {
      const [chance, term] = [1 / (1 + Math.exp(-odds)), terms[at] - centres[at]]
      slope += count * (chance - truth) * term
      curvature += count * chance * (1 - chance) * term ** 2
    }
    const least = [0.01, 0][at] ?? -Infinity
    const change = Math.max(least - weights[at], -0.5, Math.min(0.5, -slope / curvature))
    weights[at] += change
    weights[2] -= change * centres[at]
    for (const point of points) point.odds += change * (point.terms[at] - centres[at])
  }
  return weights
}
