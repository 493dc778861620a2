/**
 * Counts tokens from tiktoken's own tables without starting tiktoken, which takes longer than the rest of a query.
 * It is used only for characters that JavaScript's regular expressions class as tiktoken's do in every version of
 * Unicode, so that the count is the same.
 *
 * @module
 */

/** An encoding, as tiktoken ships it. */
export interface Ranks {
  /** `! 0` and then each token in base64, in order of rank, with spaces between. */
  bpe_ranks: string
  special_tokens: Record<string, number>
  pat_str: string
}

/** Anything but Latin, Greek, Cyrillic, kana, common Han, Hangul, punctuation, symbols and emoji. */
const UNSETTLED =
  /(?!\ufe0f)[^\0-\x84\x86-\u017e\u0180-\u024f\u0391-\u03a1\u03a3-\u052f\u2000-\u2064\u20a0-\u20bf\u2190-\u27bf\u3000-\u303f\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fa5\uac00-\ud7a3\uff01-\uff5e\ufffd\u{1f300}-\u{1faff}]/u

/** Merging takes quadratic time, which tiktoken spends faster. */
const LONGEST_PIECE = 400
const MOST_REMEMBERED = 100_000
const MOST_LINES = 5000
/** No piece goes on past a line's end, unless a blank line or a slash comes next. */
const LINES = /[^\n]*\n(?:(?=\/|[^\S\r\n]*[\r\n])[^\n]*\n?)*|[^\n]+/g
const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'
const SLOTS = 1 << 19
const NO_RANK = 2 ** 30

export class BytePairCounter {
  private readonly pieces: RegExp
  private readonly encoder = new TextEncoder()
  /** The table's text. Token `n` is from `starts[n]` up to the space before `starts[n + 1]`. */
  private readonly table: Uint8Array
  private readonly words: DataView
  private readonly starts = new Int32Array(SLOTS)
  /** An open hash table of ranks, which count from 1 here so that 0 is a free slot. */
  private readonly slots = new Int32Array(SLOTS)
  private readonly key = new Int32Array(LONGEST_PIECE + 1)
  private readonly known = new Map<string, number>()
  /** Fitting a budget counts many texts that have the same lines. */
  private readonly lines = new Map<string, number>()

  constructor({ bpe_ranks: tokens, pat_str: pattern }: Ranks) {
    const eitherCase = (choices: string): string =>
      `(?:${choices.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)})`
    this.pieces = new RegExp(
      pattern.replace(/\(\?i:([^)]*)\)/g, (_, choices) => eitherCase(choices)),
      'gu',
    )
    this.table = this.encoder.encode(`${tokens.slice('! 0 '.length).trimEnd()} `)
    this.words = new DataView(this.table.buffer)
    const { table, words, starts, slots } = this
    for (let index = 0, rank = 0; index < table.length; index++) {
      let hash = 0
      // Base64 comes in fours.
      for (; table[index] !== 32; index += 4) hash = Math.imul(hash ^ words.getInt32(index), 0x9e3779b1)
      let slot = hash >>> 13
      while (slots[slot] !== 0) slot = (slot + 1) & (SLOTS - 1)
      slots[slot] = ++rank
      starts[rank] = index + 1
    }
  }

  /** The count of tokens, or `undefined` for a text that tiktoken itself must count. */
  count(text: string): number | undefined {
    if (UNSETTLED.test(text)) return undefined
    if (this.known.size > MOST_REMEMBERED) this.known.clear()
    if (this.lines.size > MOST_LINES) this.lines.clear()
    let total = 0
    for (const line of text.match(LINES) ?? []) {
      const tokens = this.lines.get(line) ?? this.countPieces(line)
      if (tokens === undefined) return undefined
      this.lines.set(line, tokens)
      total += tokens
    }
    return total
  }

  private countPieces(text: string): number | undefined {
    let total = 0
    for (const piece of text.match(this.pieces) ?? []) {
      if (piece.length > LONGEST_PIECE) return undefined
      let tokens = this.known.get(piece)
      if (tokens === undefined) {
        tokens = this.merge(this.encoder.encode(piece))
        this.known.set(piece, tokens)
      }
      total += tokens
    }
    return total
  }

  /** Joins the neighbours of lowest rank until no two make a token, and counts what is left. */
  private merge(bytes: Uint8Array): number {
    if (this.rankOf(bytes, 0, bytes.length) !== NO_RANK) return 1
    const cuts = Array.from({ length: bytes.length + 1 }, (_, index) => index)
    const pairAt = (index: number): number =>
      index + 2 < cuts.length ? this.rankOf(bytes, cuts[index], cuts[index + 2]) : NO_RANK
    const ranks = cuts.map(pairAt)
    for (let lowest = Math.min(...ranks); lowest !== NO_RANK; lowest = Math.min(...ranks)) {
      const index = ranks.indexOf(lowest)
      cuts.splice(index + 1, 1)
      ranks.splice(index + 1, 1)
      ranks[index] = pairAt(index)
      if (index > 0) ranks[index - 1] = pairAt(index - 1)
    }
    return cuts.length - 1
  }

  /** Encoding the few bytes that are asked for is far less work than decoding the table. */
  private rankOf(bytes: Uint8Array, start: number, end: number): number {
    const { key, words, starts, slots } = this
    let length = 0
    let hash = 0
    for (let index = start; index < end; index += 3) {
      const taken = Math.min(3, end - index)
      const bits = (bytes[index] << 16) | (taken > 1 ? bytes[index + 1] << 8 : 0) | (taken > 2 ? bytes[index + 2] : 0)
      let word = 0
      for (let digit = 0; digit < 4; digit++)
        word = (word << 8) | (digit > taken ? 61 : BASE64.charCodeAt((bits >> (18 - 6 * digit)) & 63))
      key[length++] = word
      hash = Math.imul(hash ^ word, 0x9e3779b1)
    }
    for (let slot = hash >>> 13; slots[slot] !== 0; slot = (slot + 1) & (SLOTS - 1)) {
      const first = starts[slots[slot] - 1]
      if (starts[slots[slot]] - first !== 4 * length + 1) continue
      let same = 0
      while (same < length && words.getInt32(first + 4 * same) === key[same]) same++
      if (same === length) return slots[slot]
    }
    return NO_RANK
  }
}
