import { appendTo, remembered } from '@codemap/core/internal'
import type { FileRecord } from '../records/records.js'

/** What the paths of the source files alone tell. Files are given by rank. */
export class FilePaths {
  private byName?: Map<string, number[]>
  private readonly foldersOf = remembered((rank: number) => this.sources[rank].path.split('/').slice(0, -1))

  constructor(private readonly sources: readonly FileRecord[]) {}

  /** The file whose path ends so, but for its extension. Of several, the nearest to the file `from`. */
  endingIn(end: string, from: number): number | undefined {
    const stemOf = (rank: number): string => this.sources[rank].path.replace(/(\/__init__)?\.\w+$/, '')
    if (!this.byName) {
      this.byName = new Map()
      for (const rank of this.sources.keys()) appendTo(this.byName, stemOf(rank).replace(/.*\//, ''), rank)
    }
    const found = (this.byName.get(end.replace(/.*\//, '')) ?? []).filter((rank) =>
      `/${stemOf(rank)}`.endsWith(`/${end}`),
    )
    return found.sort(
      (a, b) => this.nearness(b, from) - this.nearness(a, from) || stemOf(a).length - stemOf(b).length,
    )[0]
  }

  /** How many folders two files share. */
  nearness(first: number, second: number): number {
    const [own, other] = [this.foldersOf(first), this.foldersOf(second)]
    const differs = own.findIndex((folder, index) => folder !== other[index])
    return differs < 0 ? own.length : differs
  }
}
