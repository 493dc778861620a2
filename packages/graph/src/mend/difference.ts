import type { Prints } from './prints.js'

/** How two states of the code differ, and where the nodes of the earlier are in the later. */
export class Difference {
  /** By an earlier position: the present one, or -1 for a node that is gone or has changed its order among its file's nodes. */
  readonly moved: Int32Array
  /** By a present rank: the earlier one, or -1 for a new file. */
  readonly earlierRanks: Int32Array
  /** The present ranks of the files that are new, were edited, or have a use that leads elsewhere. */
  readonly changed = new Set<number>()
  readonly hasSameFiles: boolean

  constructor(
    readonly before: Prints,
    readonly now: Prints,
  ) {
    const ranks = new Map(before.paths.map((path, rank) => [path, rank]))
    this.earlierRanks = Int32Array.from(now.paths, (path) => ranks.get(path) ?? -1)
    this.hasSameFiles = ranks.size === now.paths.length && !this.earlierRanks.includes(-1)
    this.moved = new Int32Array(before.nodes.length).fill(-1)
    for (let rank = 0; rank < now.paths.length; rank++) {
      const old = this.earlierRanks[rank]
      if (old >= 0 && before.files[old] === now.files[rank]) this.shift(old, rank)
      else {
        this.changed.add(rank)
        if (old >= 0) this.match(old, rank)
      }
    }
  }

  private shift(old: number, rank: number): void {
    const { moved, before, now } = this
    const step = now.starts[rank] - before.starts[old]
    for (let node = before.starts[old], end = before.starts[old + 1]; node < end; node++) moved[node] = node + step
  }

  /** Order is kept, since joins break ties by it. Two nodes with one print cannot be told apart, and count as gone. */
  private match(old: number, rank: number): void {
    const [earlier, present] = [positionsIn(this.before, old), positionsIn(this.now, rank)]
    let last = -1
    for (const [print, node] of earlier) {
      const position = present.get(print) ?? -1
      if (node < 0 || position <= last) continue
      this.moved[node] = position
      last = position
    }
  }
}

function positionsIn({ nodes, starts }: Prints, rank: number): Map<number, number> {
  const positions = new Map<number, number>()
  for (let node = starts[rank]; node < starts[rank + 1]; node++)
    positions.set(nodes[node], positions.has(nodes[node]) ? -1 : node)
  return positions
}
