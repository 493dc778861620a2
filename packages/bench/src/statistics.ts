export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length
}

/** An estimate and its 95% interval. */
export interface Estimate {
  value: number
  low: number
  high: number
}

const RESAMPLINGS = 1000

/** The mean over groups of a statistic of each, with a seeded bootstrap that resamples within each group. */
export function estimate(groups: number[][], statistic: (values: number[]) => number = mean): Estimate {
  let state = 1
  const pick = (values: number[]): number => {
    state = (state * 48271) % 2147483647
    return values[state % values.length]
  }
  const draws = Array.from({ length: RESAMPLINGS }, () =>
    mean(groups.map((values) => statistic(values.map(() => pick(values))))),
  ).sort((a, b) => a - b)
  return {
    value: mean(groups.map((values) => statistic(values))),
    low: draws[Math.floor(RESAMPLINGS * 0.025)],
    high: draws[Math.floor(RESAMPLINGS * 0.975)],
  }
}
