import type { ChannelEdge } from './history.js'

/** Weaker edges of one channel and source are dropped, so that a question costs the same in a repository of any size. */
const MOST_EDGES = 500

/** Turns values by file into channels of edges. */
export class ChannelWriter {
  readonly channels: Record<string, ChannelEdge[]> = {}

  constructor(
    private readonly side: 'graph' | 'history',
    private readonly ids: readonly string[],
  ) {}

  /** Edges from `from` to the other files. Those of weight `telling` or more get a reason, which alone lists a file. */
  add(name: string, from: string, weights: ArrayLike<number>, reason?: (file: number) => string, telling = 0): void {
    let files: number[] = []
    for (let file = 0; file < weights.length; file++) if (weights[file] > 0 && this.ids[file] !== from) files.push(file)
    if (files.length > MOST_EDGES) files = files.sort((a, b) => weights[b] - weights[a] || a - b).slice(0, MOST_EDGES)
    const [kind, edges] = this.channel(name)
    for (const file of files) {
      const weight = weights[file]
      edges.push({
        from,
        to: this.ids[file],
        kind,
        weight,
        reason: reason && weight >= telling ? () => reason(file) : undefined,
      })
    }
  }

  /** An edge from each file to itself, which describes that file whatever is asked. */
  describe(name: string, weigh: (file: number) => number): void {
    const [kind, edges] = this.channel(name)
    for (const [file, id] of this.ids.entries()) {
      const weight = weigh(file)
      if (weight > 0) edges.push({ from: id, to: id, kind, weight })
    }
  }

  private channel(name: string): [string, ChannelEdge[]] {
    const kind = `${this.side}.${name}`
    this.channels[kind] ??= []
    return [kind, this.channels[kind]]
  }
}
