import {
  BY_STRUCTURE,
  EDGE_KINDS,
  type GraphColumns,
  hashBytes,
  hashNumbers,
  stored,
  VISIBILITIES,
} from '@codemap/core/internal'
import { stepsAlong, walk } from '../walk/walk.js'

/** The symbols that a map can show, by position. */
export interface Shown {
  /** For each node, itself or the nearest one around it that is not local to a function. */
  shownAs: Int32Array
  /** Every symbol that is not local to a function. */
  symbols: Int32Array
}

/**
 * Who uses whom among those. A local symbol's uses count as those of the symbol around it, and files stand for their
 * top-level code.
 */
export interface Usage {
  from: Int32Array
  to: Int32Array
  weight: Float32Array
  /** For each node, the sum of the weights that leave it. */
  fanOut: Float64Array
}

const WEIGHTS: Record<string, number> = { invokes: 1, dispatches: 1, inherits: 2, references: 0.6, overrides: 0.6 }
const KIND_WEIGHTS = Float64Array.from({ length: 2 * BY_STRUCTURE }, (_, kind) => WEIGHTS[EDGE_KINDS[kind]] ?? 0)
const LOCAL = VISIBILITIES.indexOf('local')

/** Neighbours in one file use each other whatever their importance. */
const SAME_FILE = 0.3

export function shownOf(columns: GraphColumns): Shown {
  return stored(columns, 'shown', findShown, () => shapeOf(columns))
}

/** Stands for all that the stored tables of ranking are made from. An edit of comments, strings or numbers leaves it the same. */
export function shapeOf(columns: GraphColumns): string {
  return stored(columns, 'shape', ({ nodes, edges }) => {
    const weights = new Int32Array(edges.weight.buffer, edges.weight.byteOffset, edges.weight.length)
    const lists = [nodes.file, nodes.parent, nodes.complexity, edges.starts, edges.to, weights]
    return [...lists.map(hashNumbers), hashBytes(nodes.kind, nodes.role, nodes.visibility, edges.kind)].join()
  })
}

function findShown({ nodes: { file, parent, visibility } }: GraphColumns): Shown {
  const shownAs = new Int32Array(file.length)
  const symbols = new Int32Array(file.length)
  let symbolCount = 0
  for (let node = 0; node < file.length; node++) {
    let shown = node
    while (visibility[shown] === LOCAL && parent[shown] >= 0) shown = parent[shown]
    shownAs[node] = shown
    if (shown === node && parent[node] >= 0) symbols[symbolCount++] = node
  }
  return { shownAs, symbols: symbols.subarray(0, symbolCount) }
}

export function usageOf(columns: GraphColumns): Usage {
  const { shownAs } = shownOf(columns)
  const { file, parent } = columns.nodes
  const { starts, to: targets, kind, weight: uses } = columns.edges
  const [from, to] = [new Int32Array(targets.length), new Int32Array(targets.length)]
  const weight = new Float32Array(targets.length)
  const fanOut = new Float64Array(file.length)
  let count = 0
  for (let node = 0; node < file.length; node++) {
    const user = shownAs[node]
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
      const used = shownAs[targets[edge]]
      const worth = Math.sqrt(uses[edge]) * KIND_WEIGHTS[kind[edge]]
      if (worth === 0 || used === user || parent[used] < 0) continue
      from[count] = user
      to[count] = used
      weight[count] = file[user] === file[used] ? worth * SAME_FILE : worth
      fanOut[user] += weight[count++]
    }
  }
  return {
    from: from.subarray(0, count),
    to: to.subarray(0, count),
    weight: weight.subarray(0, count),
    fanOut,
  }
}

/** Short walks: worth passes to what a symbol uses, but does not pool at the end of every chain. */
const DAMPING = 0.5
/** Longer walks hold under 2% of the mass, thinly spread. */
const LONGEST_WALK = 5

/** PageRank along uses, not scaled. An edge may also be walked against its direction, at `backward` times its weight. */
export function walkUses(usage: Usage, start: Float64Array, backward = 0): Float64Array {
  return walk(stepsAlong(usage, start.length, backward), start, { damping: DAMPING, length: LONGEST_WALK })
}

/** The same from nearly every node, for which a sweep of all edges at each step is several times as fast as a walk. */
export function sweepUses(usage: Usage, start: Float64Array): Float64Array {
  const visits = start.slice()
  let arrived = start
  for (let taken = 0; taken < LONGEST_WALK; taken++) {
    arrived = stepOnce(usage, arrived)
    for (let node = 0; node < visits.length; node++) visits[node] += arrived[node]
  }
  return visits
}

function stepOnce({ from, to, weight, fanOut }: Usage, leaving: Float64Array): Float64Array {
  const arrived = new Float64Array(leaving.length)
  for (let edge = 0; edge < from.length; edge++)
    arrived[to[edge]] += leaving[from[edge]] * DAMPING * (weight[edge] / fanOut[from[edge]])
  return arrived
}
