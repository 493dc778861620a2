/**
 * The fitted function from a file's evidence to its chance of changing: a weighted sum, plus one small layer of
 * rectified sums by which evidence can saturate or depend on what kind of file the seed is. It is fitted so that more
 * evidence never lowers a file's standing.
 *
 * @module
 */

/** The channels that a model reads. */
export interface Inputs {
  /** Edges from the seed or the text. Each gives two inputs: its root, and its share of the strongest. */
  evidence: string[]
  /** Edges from a file to itself, with the same two inputs. */
  traits: string[]
  /** Traits that are read of the seed or the text too: its value, and how far the file's is from it. */
  context: string[]
}

export interface Model extends Inputs {
  /** Each is a weight for every input, and then a bias. The first is the plain sum, and the rest are rectified. */
  units: number[][]
  /** What each unit counts for. */
  outputs: number[]
  /** The log-odds of a change, as a multiple of each of `calibrationTerms`. */
  calibration: number[]
}

export function widthOf({ evidence, traits, context }: Inputs): number {
  return 2 * (evidence.length + traits.length + context.length)
}

/** A standing for each row of inputs. Only differences within one list mean anything. */
export function standingsOf({ units, outputs }: Pick<Model, 'units' | 'outputs'>, rows: Float32Array): Float64Array {
  const width = units[0].length - 1
  const standings = new Float64Array(rows.length / width)
  for (const [index, unit] of units.entries()) {
    for (let row = 0; row < standings.length; row++) {
      let sum = unit[width]
      for (let input = 0; input < width; input++) sum += unit[input] * rows[row * width + input]
      if (index === 0 || sum > 0) standings[row] += outputs[index] * sum
    }
  }
  return standings
}

export function probabilitiesOf(model: Model, rows: Float32Array): Float64Array {
  const standings = standingsOf(model, rows)
  const total = logSumExp(standings)
  return standings.map((standing) => {
    const terms = calibrationTerms(model, rows, standing, total)
    return 1 / (1 + Math.exp(-terms.reduce((sum, term, at) => sum + term * model.calibration[at], 0)))
  })
}

/** A file's share of its list, its own standing, and then what is the same for the whole list: 1, and the context. */
export function calibrationTerms(inputs: Inputs, rows: Float32Array, standing: number, total: number): number[] {
  const first = 2 * (inputs.evidence.length + inputs.traits.length)
  return [standing - total, standing, 1, ...inputs.context.map((_, index) => rows[first + 2 * index])]
}

export function logSumExp(values: Float64Array): number {
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity)
  return most + Math.log(values.reduce((sum, value) => sum + Math.exp(value - most), 0))
}
