/**
 * What each symbol gets from the others. Every figure is a sum over files, in whole units, so the order of adding makes
 * no difference. After an edit, what the files that differ gave is taken out and what they give now is put in. The
 * change then follows the walk only until it rounds to nothing, and the sums equal fresh ones exactly.
 *
 * @module
 */
import { BY_STRUCTURE, EDGE_KINDS, type GraphColumns, NODE_KINDS, ROLES, stored } from '@codemap/core/internal'
import { mended } from '../mend/baseline.js'
import { type Drift, moverFor } from '../mend/drift.js'
import { type Structure, shapeOf } from '../mend/structure.js'
import { factors } from './factors.js'
import { DAMPING, findShown, LONGEST_WALK, shownOf, UseWeights } from './usage.js'

/** By position. */
export interface Demand {
  /** What a symbol receives from others in a short PageRank. A type adds what its members get from outside it. */
  received: Float32Array
  /** From how many files. */
  breadth: Float32Array
  /** What a symbol and its members do, and how many others build on it. */
  effort: Float32Array
}

/** By position, in units. */
interface Sums {
  /** What is at each node after each step of the walk. The first are the votes that start it. */
  steps: Int32Array[]
  /** Those added up. */
  ranks: Int32Array
  received: Int32Array
  breadth: Int32Array
  /** Wider, since an edge of a user's own may have any weight. */
  work: Float64Array
  /** A count of those that inherit from it or override it. */
  heirs: Int32Array
}

/** How many units make one. A sum then holds up to two million, and the largest in the JDK is 6,300. */
const UNIT = 1024

export const IS_TYPE = NODE_KINDS.map((kind) =>
  ['class', 'interface', 'struct', 'trait', 'enum', 'type'].includes(kind),
)

/** Tests and examples are not shown, but what they use is what the repository is for. */
const VOTES = factors(ROLES, { example: 0.6, test: 0.3, generated: 0.05, vendored: 0.05 })

const [INHERITS, OVERRIDES] = [EDGE_KINDS.indexOf('inherits'), EDGE_KINDS.indexOf('overrides')]

export function demandOf(columns: GraphColumns): Demand {
  const measure = (): Demand => scaled(mended(columns, 'sums', sumAfresh, mendSums))
  return stored(columns, 'importance', measure, () => shapeOf(columns))
}

function sumAfresh(graph: Structure): Sums {
  const empty = (): Int32Array => new Int32Array(graph.nodes.parent.length)
  const [ranks, received, breadth, heirs] = Array.from({ length: 4 }, empty)
  const work = new Float64Array(ranks.length)
  const sums = { steps: Array.from({ length: LONGEST_WALK + 1 }, empty), ranks, received, breadth, work, heirs }
  const none = empty()
  const ledger = new Ledger(graph, findShown(graph).shownAs, sums)
  ledger.settle([...graph.paths.keys()], { steps: sums.steps.map(() => none), ranks: none })
  return sums
}

function mendSums(earlier: Sums, baseline: Structure, columns: GraphColumns, drift: Drift): Sums {
  const left = structuredClone(earlier)
  new Ledger(baseline, findShown(baseline).shownAs, left).withdraw(drift.gone, earlier)
  const move = moverFor(drift)
  const [received, breadth, heirs] = [left.received, left.breadth, left.heirs].map(move)
  const ranks = new Int32Array(received.length)
  const sums = { steps: left.steps.map(move), ranks, received, breadth, work: move(left.work), heirs }
  const sent = { steps: earlier.steps.map(move), ranks: move(earlier.ranks) }
  for (const values of [...sent.steps, sent.ranks])
    for (const file of drift.come) values.fill(0, columns.fileStarts[file], columns.fileStarts[file + 1])
  new Ledger(columns, shownOf(columns).shownAs, sums).settle(drift.come, sent)
  return sums
}

function scaled({ steps: [votes], ranks, received, breadth, work, heirs }: Sums): Demand {
  const [got, files, effort] = Array.from({ length: 3 }, () => new Float32Array(votes.length))
  let [voted, ranked] = [0, 0]
  for (let node = 0; node < votes.length; node++) {
    voted += votes[node]
    ranked += ranks[node]
  }
  const scale = voted / (ranked || 1) / UNIT
  for (let node = 0; node < votes.length; node++) {
    got[node] = received[node] * scale
    files[node] = breadth[node] / UNIT
    effort[node] = work[node] / UNIT + Math.min(6, heirs[node] / 2)
  }
  return { received: got, breadth: files, effort }
}

/** What the nodes had when they passed on the shares that are in the sums. */
type Sent = Pick<Sums, 'steps' | 'ranks'>

/** Enters what the files of one graph give into its sums. */
class Ledger {
  private readonly weights: UseWeights
  /** By node: one more than the last file that was counted as its user. */
  private readonly lastUser: Int32Array

  constructor(
    private readonly graph: Structure,
    private readonly shownAs: Int32Array,
    private readonly sums: Sums,
  ) {
    this.weights = new UseWeights(graph, shownAs)
    this.lastUser = new Int32Array(shownAs.length)
  }

  /** Takes out all that some files gave. */
  withdraw(files: number[], sent: Sent): void {
    const { steps, received } = this.sums
    const none = new Int32Array(received.length)
    for (const file of files) {
      this.count(file, -1)
      for (let step = 0; step < LONGEST_WALK; step++) this.pass(file, sent.steps[step], none, steps[step + 1])
      this.pass(file, sent.ranks, none, received)
    }
  }

  /** Puts in the files that are missing, and has each node pass on what it has more or less than was `sent`. */
  settle(missing: number[], sent: Sent): void {
    const { steps, ranks, received } = this.sums
    const fileCount = this.graph.paths.length
    for (const file of missing) this.count(file, 1)
    for (let step = 0; step < LONGEST_WALK; step++)
      for (let file = 0; file < fileCount; file++) this.pass(file, sent.steps[step], steps[step], steps[step + 1])
    for (const values of steps) for (let node = 0; node < ranks.length; node++) ranks[node] += values[node]
    for (let file = 0; file < fileCount; file++) this.pass(file, sent.ranks, ranks, received)
  }

  /** What a file gives whatever the walk brings it. */
  private count(file: number, sign: 1 | -1): void {
    const { graph, shownAs, sums, lastUser } = this
    const { parent, role, complexity } = graph.nodes
    const { starts, to, kind } = graph.edges
    const { weight, fanOut } = this.weights.of(file)
    const [first, end] = [graph.fileStarts[file], graph.fileStarts[file + 1]]
    const credit = (used: number, user: number): void => {
      if (used < 0 || (used >= first && used < end) || lastUser[used] === file + 1) return
      lastUser[used] = file + 1
      sums.breadth[used] += sign * Math.round(VOTES[role[user]] * UNIT)
    }
    for (let node = first; node < end; node++) {
      const user = shownAs[node]
      sums.steps[0][node] += sign * Math.round(Math.sqrt(fanOut[node]) * VOTES[role[node]] * UNIT)
      if (user === node && parent[node] >= 0) {
        const work = Math.round((fanOut[node] + Math.max(0, complexity[node] - 1) / 2) * UNIT)
        sums.work[node] += sign * work
        sums.work[parent[node]] += sign * (work + UNIT / 4)
      }
      for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
        const own = kind[edge] % BY_STRUCTURE
        if (own === INHERITS || own === OVERRIDES) sums.heirs[to[edge]] += sign
        if (weight[edge] === 0) continue
        credit(shownAs[to[edge]], user)
        credit(this.ownerOf(shownAs[to[edge]], user), user)
      }
    }
  }

  /** A file's nodes had `then` and have `now`. What they pass along their edges `into` a sum changes to match. */
  private pass(file: number, then: Int32Array, now: Int32Array, into: Int32Array): void {
    const { graph, shownAs, weights } = this
    const { starts, to } = graph.edges
    const isLast = into === this.sums.received
    for (let node = graph.fileStarts[file], end = graph.fileStarts[file + 1]; node < end; node++) {
      const user = shownAs[node]
      if (now[user] === then[user] || starts[node] === starts[node + 1]) continue
      const { weight, fanOut } = weights.of(file)
      const share = isLast ? 1 / Math.max(1, fanOut[user]) : DAMPING / fanOut[user]
      for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
        if (weight[edge] === 0) continue
        const [used, part] = [shownAs[to[edge]], weight[edge] * share]
        const change = Math.round(now[user] * part) - Math.round(then[user] * part)
        into[used] += change
        const owner = isLast ? this.ownerOf(used, user) : -1
        if (owner >= 0) into[owner] += change
      }
    }
  }

  /** The type that shares in a use of its member from outside it, or -1. */
  private ownerOf(used: number, user: number): number {
    const { parent, kind } = this.graph.nodes
    return IS_TYPE[kind[parent[used]]] && parent[user] !== parent[used] ? parent[used] : -1
  }
}
