/**
 * One file's inverted index: for each term, the nodes that have it and where. A term is the hash of a word's stem, or
 * of a whole name of several words. Tables are kept by file, so that an edit rewrites one, and searched in turn.
 *
 * Layout: the count of terms; the terms in order; where each one's postings end; the postings.
 *
 * @module
 */
import { asBytes, asNumbers, ByteReader, ByteWriter, hashText, lowerBound } from './bytes.js'
import { STOP_WORDS, tokensOf, wordsOf } from './words.js'

/** Where a node has a term, as bits. The bits above these count its uses in the body, up to seven. */
export const Field = { name: 1, owner: 2, signature: 4, doc: 8, body: 16 } as const

/** What a node says of itself. */
export interface Description {
  name: string
  qualifiedName?: string
  signature?: string
  doc?: string
}

const DOC_CHARACTERS = 300
const MOST_NODES = 2 ** 20
const MOST_REMEMBERED = 200_000

/** The term of a word's stem. */
export function termOfWord(stem: string): number {
  return hashText(stem)
}

/** The term of a whole name, however it is cased or joined. */
export function termOfName(name: string): number {
  return hashText(name.replace(/[_$]/g, '').toLowerCase(), 1)
}

/** The terms of one identifier: its words and, if it has several, the whole. */
export function termsOfToken(token: string): number[] {
  const words = wordsOf(token)
  const terms = words.filter((word) => !STOP_WORDS.has(word)).map(termOfWord)
  if (words.length > 1) terms.push(termOfName(token))
  return terms
}

/** Makes one table after another. It remembers how names split, since files share most of them. */
export class TermTableWriter {
  /** Term, node and field in one number each, so that a plain sort groups them. */
  private entries = new Float64Array(4096)
  private length = 0
  private readonly known = new Map<string, number[]>()

  describe(node: number, { name, qualifiedName = '', signature = '', doc = '' }: Description): void {
    this.addText(node, name, 0)
    const path = qualifiedName.includes('(') ? qualifiedName.replace(/\([^()]*\)/g, '') : qualifiedName
    this.addText(node, path.slice(0, Math.max(0, path.lastIndexOf('.'))), 1)
    this.addText(node, signature, 2)
    this.addText(node, doc.slice(0, DOC_CHARACTERS), 3)
  }

  /** Records an identifier in a node's body. */
  use(node: number, token: string): void {
    this.add(node, token, 4)
  }

  /** The table of all that was added since the last one, and how many terms each of its nodes has. */
  finish(nodeCount: number): { table: Uint8Array; lengths: Int32Array } {
    const entries = this.entries.subarray(0, this.length).sort()
    this.length = 0
    const lengths = new Int32Array(nodeCount)
    const terms: number[] = []
    const ends: number[] = []
    const postings = new ByteWriter()
    for (let index = 0; index < entries.length; ) {
      const term = Math.floor(entries[index] / 2 ** 23)
      const base = term * 2 ** 23
      for (let previous = 0; index < entries.length && entries[index] - base < 2 ** 23; ) {
        const node = (entries[index] - base) >> 3
        let fields = 0
        for (; index < entries.length && entries[index] - base < (node + 1) * 8; index++) {
          const field = 1 << ((entries[index] - base) & 7)
          if (field < Field.body) fields |= field
          else if (fields < 7 * Field.body) fields += Field.body
          lengths[node]++
        }
        postings.write(node - previous)
        postings.write(fields)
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

  private addText(node: number, text: string, field: number): void {
    if (text !== '') for (const token of tokensOf(text)) this.add(node, token, field)
  }

  private add(node: number, token: string, field: number): void {
    if (node >= MOST_NODES) return
    let terms = this.known.get(token)
    if (!terms) {
      if (this.known.size >= MOST_REMEMBERED) this.known.clear()
      terms = termsOfToken(token)
      // A slice of a file's text would keep the whole text alive.
      this.known.set(JSON.parse(JSON.stringify(token)), terms)
    }
    if (this.length + terms.length > this.entries.length) {
      const larger = new Float64Array((this.length + terms.length) * 2)
      larger.set(this.entries)
      this.entries = larger
    }
    for (const term of terms) this.entries[this.length++] = term * 2 ** 23 + node * 8 + field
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
    const { terms, numbers } = this
    const index = lowerBound(terms, term)
    if (terms[index] !== term) return
    const start = 4 + 8 * terms.length
    const reader = new ByteReader(this.bytes, start + (index === 0 ? 0 : numbers[terms.length + index]))
    const end = start + numbers[terms.length + index + 1]
    for (let node = 0; reader.position < end; ) {
      node += reader.read()
      visit(node, reader.read())
    }
  }
}
