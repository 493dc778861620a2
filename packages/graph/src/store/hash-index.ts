/** Finds places in files by a hash. A `Map` of a million lists takes many times as long to fill. */
export class HashIndex {
  /** A hash, a file's rank and a place for each entry. */
  private readonly entries: number[] = []
  /** The first entry of each bucket, and the next after each entry. Both count from 1, and 0 is the end. */
  private readonly firsts: Int32Array
  private readonly nexts: Int32Array

  constructor(fileCount: number, list: (rank: number, add: (hash: number, place: number) => void) => void) {
    for (let rank = 0; rank < fileCount; rank++) list(rank, (hash, place) => this.entries.push(hash, rank, place))
    const count = this.entries.length / 3
    this.firsts = new Int32Array(count + 1)
    this.nexts = new Int32Array(count + 1)
    for (let entry = count; entry > 0; entry--) {
      const bucket = this.entries[3 * entry - 3] % this.firsts.length
      this.nexts[entry] = this.firsts[bucket]
      this.firsts[bucket] = entry
    }
  }

  /** In the order that they were added. */
  find(hash: number): [rank: number, place: number][] {
    const { entries } = this
    const found: [number, number][] = []
    for (let entry = this.firsts[hash % this.firsts.length]; entry > 0; entry = this.nexts[entry])
      if (entries[3 * entry - 3] === hash) found.push([entries[3 * entry - 2], entries[3 * entry - 1]])
    return found
  }
}
