/** The one PageRank kernel. `pageRank`, `anchoredPageRank` and a focused map differ only in when they stop it. */

/** The steps of a random walk. Node `n` steps to `targets[starts[n]]` up to `targets[starts[n + 1]]`. */
export interface Steps {
  starts: Int32Array
  targets: Int32Array
  /** Each node's shares add up to 1, unless it has no steps. */
  shares: Float64Array
}

/** Weighted edges between positions, in any order. */
export interface Arcs {
  from: ArrayLike<number>
  to: ArrayLike<number>
  weight: ArrayLike<number>
}

export interface WalkOptions {
  /** The chance of taking another step. */
  damping: number
  /** The most steps in a row. */
  length?: number
  /** A node keeps what it has received until that is more than this much for each of its steps. */
  tolerance?: number
}

/**
 * How often walks from `start` visit each node. Scaled to add up to 1, that is personalized PageRank: a walk that ends,
 * by chance or at a dead end, would only restart and spread as the others did. Only nodes that a walk reaches cost time.
 */
export function walk(
  { starts, targets, shares }: Steps,
  start: Float64Array,
  { damping, length = Infinity, tolerance = 0 }: WalkOptions,
): Float64Array {
  const visits = new Float64Array(start.length)
  const waiting = start.slice()
  const isDue = new Uint8Array(start.length)
  let due: number[] = []
  for (let node = 0; node < start.length; node++) if (start[node] > 0) due.push(node)
  for (let taken = 0; due.length > 0; taken++) {
    const leaving = new Float64Array(due.length)
    for (let index = 0; index < due.length; index++) {
      const node = due[index]
      visits[node] += waiting[node]
      leaving[index] = waiting[node] * damping
      waiting[node] = isDue[node] = 0
    }
    const next: number[] = []
    for (let index = 0; index < due.length && taken < length; index++) {
      for (let step = starts[due[index]]; step < starts[due[index] + 1]; step++) {
        const target = targets[step]
        waiting[target] += leaving[index] * shares[step]
        if (isDue[target] || waiting[target] <= tolerance * Math.max(1, starts[target + 1] - starts[target])) continue
        isDue[target] = 1
        next.push(target)
      }
    }
    due = next
  }
  return visits
}

/** The steps along some arcs, each also walked against its direction at `backward` times its weight. */
export function stepsAlong({ from, to, weight }: Arcs, nodeCount: number, backward = 0): Steps {
  const ways = [{ from, to, factor: 1 }, ...(backward > 0 ? [{ from: to, to: from, factor: backward }] : [])]
  const starts = new Int32Array(nodeCount + 1)
  const totals = new Float64Array(nodeCount)
  for (const way of ways) {
    for (let arc = 0; arc < from.length; arc++) {
      starts[way.from[arc] + 1]++
      totals[way.from[arc]] += weight[arc] * way.factor
    }
  }
  for (let node = 0; node < nodeCount; node++) starts[node + 1] += starts[node]
  const free = starts.slice()
  const [targets, shares] = [new Int32Array(starts[nodeCount]), new Float64Array(starts[nodeCount])]
  for (const way of ways) {
    for (let arc = 0; arc < from.length; arc++) {
      const step = free[way.from[arc]]++
      targets[step] = way.to[arc]
      shares[step] = (weight[arc] * way.factor) / totals[way.from[arc]]
    }
  }
  return { starts, targets, shares }
}
