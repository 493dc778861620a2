/**
 * One file's inverted index: for each term, the nodes that have it and where. A term is the hash of a word's stem, or
 * of a whole name of several words. Tables are kept by file, so that an edit rewrites one, and searched in turn.
 *
 * Layout: the count of terms; the terms in order; where each one's postings end; the postings.
 *
 * @module
 */
import { asBytes, asNumbers, ByteReader, ByteWriter, hashText } from './bytes.js'
import { TermCounter } from './term-counter.js'
import { STOP_WORDS, splitWords, stemOf, tokensOf } from './words.js'

/** Where a node has a term, as bits. The bits above these count its uses in the node's own text, up to `MOST_USES`. */
export const Field = { name: 1, owner: 2, signature: 4, doc: 8, body: 16 } as const

/** What a node says of itself. */
export interface Description {
  name: string
  qualifiedName?: string
  signature?: string
  doc?: string
}

const DOC_CHARACTERS = 300
const MOST_NODES = 2 ** 19
const MOST_USES = 12
/** Longer ones are data. */
const LONGEST_TOKEN = 64
const MOST_REMEMBERED = 200_000
/** V8 copies a shorter part of a string. */
const SHORTEST_SLICE = 13

/** How names split, since files share most of them. */
const known = new Map<string, readonly number[]>()
const knownWords = new Map<string, number | null>()

/** The term of a word's stem, which is even, or `null` for a word that says nothing. */
function termOfWord(word: string): number | null {
  let term = knownWords.get(word)
  if (term === undefined) {
    const stem = stemOf(word)
    term = STOP_WORDS.has(stem) || /^(\d+|[a-z])$/.test(stem) ? null : hashText(stem) & ~1
    if (knownWords.size >= MOST_REMEMBERED) knownWords.clear()
    knownWords.set(copyOf(word), term)
  }
  return term
}

/** The term of a whole name, however it is cased or joined. It is odd. */
export function termOfName(name: string): number {
  return hashText(name.replace(/[_$]/g, '').toLowerCase(), 1) | 1
}

/** The terms of one identifier: its words and, if it has several, the whole. */
export function termsOfToken(token: string): readonly number[] {
  let terms = known.get(token)
  if (terms) return terms
  if (known.size >= MOST_REMEMBERED) known.clear()
  terms = splitToken(token)
  if (token.length <= LONGEST_TOKEN) known.set(copyOf(token), terms)
  return terms
}

function splitToken(token: string): number[] {
  const terms: number[] = []
  const words = token.length > LONGEST_TOKEN ? [] : splitWords(token)
  for (const word of words) {
    const term = termOfWord(word)
    if (term !== null) terms.push(term)
  }
  if (words.length > 1) terms.push(termOfName(token))
  return terms
}

/** A slice of a file's text would keep the whole text alive. */
function copyOf(text: string): string {
  return text.length < SHORTEST_SLICE ? text : JSON.parse(JSON.stringify(text))
}

const counter = new TermCounter(splitToken)

/** Adds `node`, a term and a count to `triples`, for each term in a part of a text. A term may come more than once. */
export function countTerms(text: string, start: number, end: number, node: number, triples: number[]): void {
  counter.count(text, start, end, node, triples)
}

/** The terms of a text, each once. */
export function termsOfText(text: string): number[] {
  return [...new Set(tokensOf(text).flatMap(termsOfToken))]
}

/** Makes one table after another. */
export class TermTableWriter {
  /** Term, node and slot in one number each, so that a plain sort groups them. Slots above 3 are counts of uses. */
  private entries = new Float64Array(4096)
  private length = 0
  private readonly postings = new ByteWriter()

  describe(node: number, { name, qualifiedName = '', signature = '', doc = '' }: Description): void {
    this.addText(node, name, 0)
    const path = qualifiedName.includes('(') ? qualifiedName.replace(/\([^()]*\)/g, '') : qualifiedName
    this.addText(node, path.slice(0, Math.max(0, path.lastIndexOf('.'))), 1)
    this.addText(node, signature, 2)
    this.addText(node, doc.slice(0, DOC_CHARACTERS), 3)
  }

  /** Records how often a node's own text has a term. */
  use(node: number, term: number, count: number): void {
    this.add(node, term, 3 + Math.min(count, MOST_USES))
  }

  /** The table of all that was added since the last one, and how many terms each node's own text has. */
  finish(nodeCount: number): { table: Uint8Array; lengths: Int32Array } {
    const entries = this.entries.subarray(0, this.length).sort()
    this.length = 0
    const lengths = new Int32Array(nodeCount)
    const terms: number[] = []
    const ends: number[] = []
    const { postings } = this
    postings.length = 0
    for (let index = 0; index < entries.length; ) {
      const term = Math.floor(entries[index] / 2 ** 23)
      const base = term * 2 ** 23
      for (let previous = 0; index < entries.length && entries[index] - base < 2 ** 23; ) {
        const node = (entries[index] - base) >> 4
        let [fields, uses] = [0, 0]
        for (; index < entries.length && entries[index] - base < (node + 1) * 16; index++) {
          const slot = (entries[index] - base) & 15
          if (slot < 4) fields |= 1 << slot
          else uses = Math.min(uses + slot - 3, MOST_USES)
        }
        lengths[node] += uses
        postings.write(node - previous)
        postings.write(fields + uses * Field.body)
        previous = node
      }
      terms.push(term)
      ends.push(postings.length)
    }
    const head = new Int32Array(1 + 2 * terms.length)
    head[0] = terms.length
    head.set(terms, 1)
    head.set(ends, 1 + terms.length)
    const table = new Uint8Array(head.byteLength + postings.length)
    table.set(asBytes(head))
    table.set(postings.finish(), head.byteLength)
    return { table, lengths }
  }

  private addText(node: number, text: string, slot: number): void {
    const triples: number[] = []
    countTerms(text, 0, text.length, node, triples)
    for (let at = 1; at < triples.length; at += 3) this.add(node, triples[at], slot)
  }

  private add(node: number, term: number, slot: number): void {
    if (node >= MOST_NODES) return
    if (this.length === this.entries.length) {
      const larger = new Float64Array(this.length * 2)
      larger.set(this.entries)
      this.entries = larger
    }
    this.entries[this.length++] = term * 2 ** 23 + node * 16 + slot
  }
}

export class TermTable {
  /** In order. */
  readonly terms: Int32Array
  private readonly numbers: Int32Array

  constructor(private readonly bytes: Uint8Array) {
    this.numbers = asNumbers(bytes)
    this.terms = this.numbers.subarray(1, 1 + this.numbers[0])
  }

  /** Calls `visit` for each node that has `term`. The file itself is node 0. */
  find(term: number, visit: (node: number, fields: number) => void): void {
    const index = this.indexOf(term)
    if (index >= 0) this.read(index, visit)
  }

  /** For each of `wanted`, adds to the list at its index the nodes that have it, counted from `first`, each followed by its fields. */
  collect(wanted: Int32Array, first: number, found: number[][]): void {
    for (let at = 0; at < wanted.length; at++) {
      const index = this.indexOf(wanted[at])
      if (index < 0) continue
      const list = found[at]
      this.read(index, (node, fields) => list.push(first + node, fields))
    }
  }

  /** `find` for the term at a position of `terms`. */
  read(index: number, visit: (node: number, fields: number) => void): void {
    const { terms, numbers } = this
    const start = 4 + 8 * terms.length
    const reader = new ByteReader(this.bytes, start + (index === 0 ? 0 : numbers[terms.length + index]))
    const end = start + numbers[terms.length + index + 1]
    for (let node = 0; reader.position < end; ) {
      node += reader.read()
      visit(node, reader.read())
    }
  }

  /** Terms are hashes, so their size says about where they are. Halving would touch many more lines of the cache. */
  private indexOf(term: number): number {
    const { terms } = this
    let index = Math.min(terms.length, Math.floor((term / 2 ** 30) * terms.length))
    while (index < terms.length && terms[index] < term) index++
    while (index > 0 && terms[index - 1] >= term) index--
    return index < terms.length && terms[index] === term ? index : -1
  }
}
