/**
 * Counts the terms of all the text of a repository. To cut each token out of the text, and then to hash that string for a
 * `Map`, took longer than lowering the code. So a token is known by two hashes that are made while its end is found.
 *
 * @module
 */
import { IS_IN_TOKEN } from './words.js'

/** The columns of the table. `terms` is an offset in `pool`, and 0 in a free slot. */
const Slot = { hash: 0, check: 1, terms: 2, count: 3, width: 4 } as const
/** It starts small, since most runs read one file. */
const SLOTS = { first: 1 << 12, most: 1 << 19 }

export class TermCounter {
  private table = new Int32Array(0)
  /** For each token, the count of its terms and then those. */
  private pool: number[] = []
  private room = 0
  /** The slots whose `count` is not 0. */
  private readonly met: number[] = []

  constructor(private readonly termsOf: (token: string) => readonly number[]) {}

  /** Adds `node`, a term and a count to `triples`, for each term in a part of a text. A term may come more than once. */
  count(text: string, start: number, end: number, node: number, triples: number[]): void {
    for (let at = start; at < end; at++) {
      if (!isInToken(text.charCodeAt(at))) continue
      const first = at
      let hash = 0x811c9dc5 | 0
      let check = 0
      for (let code = text.charCodeAt(at); at < end && isInToken(code); code = ++at < end ? text.charCodeAt(at) : 0) {
        hash = Math.imul(hash ^ code, 0x01000193)
        check = Math.imul((check << 5) + (check >>> 27) + code, 0x9e3779b1)
      }
      if (this.room === 0) this.beginAgain()
      const slot = this.slotOf(hash, check)
      if (this.table[slot + Slot.terms] === 0) this.learn(slot, hash, check, this.termsOf(text.slice(first, at)))
      if (this.table[slot + Slot.count]++ === 0) this.met.push(slot)
    }
    this.flush(node, triples)
  }

  private slotOf(hash: number, check: number): number {
    const { table } = this
    const mask = table.length - 1
    let slot = ((hash ^ (hash >>> 15)) * Slot.width) & mask
    while (table[slot + Slot.terms] !== 0 && (table[slot + Slot.hash] !== hash || table[slot + Slot.check] !== check))
      slot = (slot + Slot.width) & mask
    return slot
  }

  private learn(slot: number, hash: number, check: number, terms: readonly number[]): void {
    this.table[slot + Slot.hash] = hash
    this.table[slot + Slot.check] = check
    this.table[slot + Slot.terms] = this.pool.length
    this.pool.push(terms.length, ...terms)
    this.room--
  }

  private flush(node: number, triples: number[]): void {
    const { table, pool, met } = this
    for (let index = 0; index < met.length; index++) {
      const first = table[met[index] + Slot.terms]
      const count = table[met[index] + Slot.count]
      for (let at = first + 1; at <= first + pool[first]; at++) triples.push(node, pool[at], count)
      table[met[index] + Slot.count] = 0
    }
    met.length = 0
  }

  /** A table that is half full is dropped for a larger one, which starts with the tokens that are being counted. */
  private beginAgain(): void {
    const { table, pool, met } = this
    let slots = Math.min(SLOTS.most, Math.max(SLOTS.first, (8 * table.length) / Slot.width))
    while (slots < 4 * met.length) slots *= 2
    this.table = new Int32Array(slots * Slot.width)
    this.pool = [0]
    this.room = slots / 2
    for (const [index, old] of met.entries()) {
      const [hash, check, first, count] = table.subarray(old, old + Slot.width)
      met[index] = this.slotOf(hash, check)
      this.learn(met[index], hash, check, pool.slice(first + 1, first + 1 + pool[first]))
      this.table[met[index] + Slot.count] = count
    }
  }
}

const IN_ASCII = Uint8Array.from({ length: 128 }, (_, code) => Number(IS_IN_TOKEN.test(String.fromCharCode(code))))

function isInToken(code: number): boolean {
  return code < 128 ? IN_ASCII[code] === 1 : IS_IN_TOKEN.test(String.fromCharCode(code))
}
