/**
 * Fits a forest by gradient boosting on the logistic loss, with a fixed seed. Inputs are sorted into bins once. Each tree
 * sees some of the inputs, the rows that the forest so far gets most wrong, and a sample of the rest. More evidence can
 * only raise a file.
 *
 * @module
 */
import { lowerBound } from '@codemap/core/internal'
import type { Forest } from './forest.js'
import { randomFrom } from './train.js'

/** One question. The rows that are right come first. */
export interface Rows {
  inputs: string[]
  rows: Float32Array
  right: number
  /** For each row, how many candidates it stands for. */
  counts: Float32Array
}

export const GROWTH = { trees: 300, depth: 5, rate: 0.07, inputs: 0.2, ridge: 20, leastCurvature: 4, easy: 0.04 }
const BINS = 32
/** In log-odds, before the rate. */
const LONGEST_STEP = 4

export function growForest(lessons: readonly Rows[], options: Partial<typeof GROWTH> = {}): Forest {
  const settings = { ...GROWTH, ...options }
  const inputs = [...new Set(lessons.flatMap((lesson) => lesson.inputs))].sort()
  const weights = new Float32Array(lessons.flatMap(({ counts }) => [...counts]))
  const truth = Uint8Array.from(lessons.flatMap(({ counts, right }) => Array.from(counts, (_, row) => +(row < right))))
  const columns = inputs.map((name) => ({
    ...binned(valuesOf(lessons, name, truth.length)),
    rises: inputs.includes(`${name.replace('%', '')}%`),
  }))
  const base = Math.log(truth.reduce((a, b) => a + b, 1) / weights.reduce((a, b) => a + b, 1))
  const odds = new Float32Array(truth.length).fill(base)
  const [slopes, curvatures] = [odds.slice(), odds.slice()]
  const random = randomFrom(3)
  const trees = Array.from({ length: settings.trees }, () => {
    const sample: number[] = []
    for (let row = 0; row < odds.length; row++) {
      const chance = 1 / (1 + Math.exp(-odds[row]))
      const share = Math.min(1, (weights[row] * Math.abs(chance - truth[row])) / settings.easy)
      if (random() >= share) continue
      sample.push(row)
      slopes[row] = (weights[row] * (chance - truth[row])) / share
      curvatures[row] = (weights[row] * chance * (1 - chance)) / share
    }
    const tried = [...columns.keys()].filter(() => random() < settings.inputs)
    const { splits, leaves } = growTree(columns, tried, sample, slopes, curvatures, settings)
    for (let row = 0; row < odds.length; row++) {
      let node = 0
      while (node < splits.length) node = 2 * node + (columns[splits[node].input].bins[row] <= splits[node].bin ? 1 : 2)
      odds[row] += leaves[node - splits.length]
    }
    return [...splits.flatMap(({ input, bin }) => [input, columns[input].bounds[bin] ?? 1e9]), ...leaves].join(' ')
  })
  return { inputs, base: Number(base.toFixed(3)), depth: settings.depth, trees }
}

interface Column {
  bins: Uint8Array
  /** The most that each bin but the last holds. */
  bounds: number[]
  /** It is evidence, which is what has a share of the strongest. */
  rises: boolean
}

function valuesOf(lessons: readonly Rows[], name: string, count: number): Float32Array {
  const values = new Float32Array(count)
  let at = 0
  for (const { inputs, rows, counts } of lessons) {
    const input = inputs.indexOf(name)
    for (let row = 0; input >= 0 && row < counts.length; row++) values[at + row] = rows[row * inputs.length + input]
    at += counts.length
  }
  return values
}

/** Most values are 0, and the largest say most, so bins are narrower toward the top. */
function binned(values: Float32Array): Omit<Column, 'rises'> {
  const stride = Math.ceil(values.length / 50_000)
  const sample = Float32Array.from({ length: values.length / stride }, (_, row) => values[row * stride])
  const sorted = sample.filter((value) => value > 0).sort()
  const cuts = Array.from({ length: BINS - 2 }, (_, bin) => {
    const value = sorted[Math.floor(sorted.length * (1 - (1 - (bin + 1) / (BINS - 1)) ** 1.8))]
    return Number((0.999 * (value ?? 0)).toPrecision(3))
  })
  const bounds = [...new Set([0, ...cuts])]
  const exact = Float32Array.from(bounds)
  const bins = new Uint8Array(values.length)
  for (let row = 0; row < bins.length; row++) if (values[row] > 0) bins[row] = lowerBound(exact, values[row])
  return { bins, bounds }
}

function growTree(
  columns: Column[],
  tried: number[],
  sample: number[],
  slopes: Float32Array,
  curvatures: Float32Array,
  { depth, ridge, rate, leastCurvature }: typeof GROWTH,
): { splits: { input: number; bin: number }[]; leaves: number[] } {
  const sumOver = (rows: number[], values: Float32Array): number => rows.reduce((sum, row) => sum + values[row], 0)
  const splits: { input: number; bin: number }[] = []
  const groups = [sample]
  /** By node: the least and the most that its leaves may be. */
  const ranges = [[-LONGEST_STEP, LONGEST_STEP]]
  const stepOf = (slope: number, curvature: number, [least, most]: number[]): number =>
    Math.max(least, Math.min(most, -slope / (curvature + ridge)))
  const gainOf = (slope: number, curvature: number, step: number): number =>
    -step * (2 * slope + (curvature + ridge) * step)
  const sums = new Float64Array(2 * BINS)
  for (let node = 0; node < 2 ** depth - 1; node++) {
    const rows = groups[node]
    const [slope, curvature] = [sumOver(rows, slopes), sumOver(rows, curvatures)]
    const range = ranges[node]
    let best = { input: 0, bin: BINS, worth: gainOf(slope, curvature, stepOf(slope, curvature, range)), middle: NaN }
    for (const input of tried) {
      const { bins, rises } = columns[input]
      sums.fill(0)
      for (let at = 0; at < rows.length; at++) {
        const row = rows[at]
        sums[2 * bins[row]] += slopes[row]
        sums[2 * bins[row] + 1] += curvatures[row]
      }
      for (let bin = 0, left = 0, bend = 0; bin < BINS - 1; bin++) {
        left += sums[2 * bin]
        bend += sums[2 * bin + 1]
        if (Math.min(bend, curvature - bend) < leastCurvature) continue
        const [low, high] = [stepOf(left, bend, range), stepOf(slope - left, curvature - bend, range)]
        const worth = gainOf(left, bend, low) + gainOf(slope - left, curvature - bend, high)
        if (worth > best.worth && (!rises || low < high))
          best = { input, bin, worth, middle: rises ? (low + high) / 2 : NaN }
      }
    }
    splits.push(best)
    ranges.push(
      ...(Number.isNaN(best.middle)
        ? [range, range]
        : [
            [range[0], best.middle],
            [best.middle, range[1]],
          ]),
    )
    const { bins } = columns[best.input]
    groups.push(
      rows.filter((row) => bins[row] <= best.bin),
      rows.filter((row) => bins[row] > best.bin),
    )
  }
  const leaves = groups.slice(splits.length).map((rows, leaf) => {
    const step = stepOf(sumOver(rows, slopes), sumOver(rows, curvatures), ranges[splits.length + leaf])
    return Number((rate * step).toFixed(3))
  })
  return { splits, leaves }
}
