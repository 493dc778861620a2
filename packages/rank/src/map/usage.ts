import { BY_STRUCTURE, EDGE_KINDS, type GraphColumns, stored, VISIBILITIES } from '@codemap/core/internal'
import { type Structure, shapeOf } from '../mend/structure.js'
import { type Arcs, stepsAlong, walk } from '../walk/walk.js'

/** The symbols that a map can show, by position. */
export interface Shown {
  /** For each node, itself or the nearest one around it that is not local to a function. */
  shownAs: Int32Array
  /** Every symbol that is not local to a function. */
  symbols: Int32Array
}

const WEIGHTS: Record<string, number> = { invokes: 1, dispatches: 1, inherits: 2, references: 0.6, overrides: 0.6 }
const KIND_WEIGHTS = Float64Array.from({ length: 2 * BY_STRUCTURE }, (_, kind) => WEIGHTS[EDGE_KINDS[kind]] ?? 0)
const LOCAL = VISIBILITIES.indexOf('local')

/** Neighbours in one file use each other whatever their importance. */
const SAME_FILE = 0.3

export function shownOf(columns: GraphColumns): Shown {
  return stored(columns, 'shown', findShown, () => shapeOf(columns))
}

export function findShown({ nodes: { parent, visibility } }: Structure): Shown {
  const shownAs = new Int32Array(parent.length)
  const symbols = new Int32Array(parent.length)
  let symbolCount = 0
  for (let node = 0; node < parent.length; node++) {
    let shown = node
    while (visibility[shown] === LOCAL && parent[shown] >= 0) shown = parent[shown]
    shownAs[node] = shown
    if (shown === node && parent[node] >= 0) symbols[symbolCount++] = node
  }
  return { shownAs, symbols: symbols.subarray(0, symbolCount) }
}

/**
 * How much each edge counts as a use among those symbols. A local symbol's uses count as those of the symbol around it,
 * and files stand for their top-level code.
 */
export class UseWeights {
  /** By edge. */
  readonly weight: Float32Array
  /** By node: the sum of the weights that leave it. */
  readonly fanOut: Float64Array
  private readonly isWeighed: Uint8Array

  constructor(
    private readonly graph: Structure,
    private readonly shownAs: Int32Array,
  ) {
    this.weight = new Float32Array(graph.edges.to.length)
    this.fanOut = new Float64Array(shownAs.length)
    this.isWeighed = new Uint8Array(graph.paths.length)
  }

  /** The weights, with those of this file filled in. */
  of(file: number): this {
    if (this.isWeighed[file] === 0) this.weigh(file)
    return this
  }

  private weigh(file: number): void {
    const { graph, shownAs, weight, fanOut } = this
    const { starts, to, kind, weight: uses } = graph.edges
    const { parent } = graph.nodes
    const [first, end] = [graph.fileStarts[file], graph.fileStarts[file + 1]]
    this.isWeighed[file] = 1
    for (let node = first; node < end; node++) {
      const user = shownAs[node]
      for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
        const used = shownAs[to[edge]]
        if (used === user || parent[used] < 0) continue
        const worth = Math.sqrt(uses[edge]) * KIND_WEIGHTS[kind[edge]]
        weight[edge] = used >= first && used < end ? worth * SAME_FILE : worth
        fanOut[user] += weight[edge]
      }
    }
  }
}

/** Who uses whom. */
export function usageOf(columns: GraphColumns): Arcs {
  const { shownAs } = shownOf(columns)
  const { starts, to: targets } = columns.edges
  const weights = new UseWeights(columns, shownAs)
  const [from, to] = [new Int32Array(targets.length), new Int32Array(targets.length)]
  const weight = new Float32Array(targets.length)
  let count = 0
  for (let node = 0; node < shownAs.length; node++) {
    const own = weights.of(columns.nodes.file[node]).weight
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
      if (own[edge] === 0) continue
      from[count] = shownAs[node]
      to[count] = shownAs[targets[edge]]
      weight[count++] = own[edge]
    }
  }
  return { from: from.subarray(0, count), to: to.subarray(0, count), weight: weight.subarray(0, count) }
}

/** Short walks: worth passes to what a symbol uses, but does not pool at the end of every chain. */
export const DAMPING = 0.5
/** Longer walks hold under 2% of the mass, thinly spread. */
export const LONGEST_WALK = 5

/** PageRank along uses, not scaled. An edge may also be walked against its direction, at `backward` times its weight. */
export function walkUses(usage: Arcs, start: Float64Array, backward = 0): Float64Array {
  return walk(stepsAlong(usage, start.length, backward), start, { damping: DAMPING, length: LONGEST_WALK })
}
