import { asNumbers, hashText, lowerBound, StringRow, splitWords, TermTable, termsOfText } from '@codemap/core/internal'
import { FactsSection, type GraphRecords, TextSection } from './records.js'
import type { Sections } from './sections.js'

/** The sorted hashes of one file's words, and of its strings. A string in an initial value is among the latter only. */
interface Hashes {
  terms: Int32Array
  strings: Int32Array
}

/** By a record, which outlives the updates that leave its file alone. */
const known = new WeakMap<Sections, Hashes>()

/** Makes a function that gives the files, of any kind, that have all the words of a text, or have it as a string. */
export function fileFinder({ files, texts }: GraphRecords): (text: string) => string[] {
  let tables: (Hashes & { path: string })[] | undefined
  return (text) => {
    tables ??= [
      ...files.map(({ path, facts }) => ({ path, ...hashesIn(facts.sections, FactsSection) })),
      ...texts.map(({ path, text }) => ({ path, ...hashesIn(text.sections, TextSection) })),
    ]
    // The terms of whole names are odd, and rarer than those of words.
    const wanted = termsOfText(text).sort((a, b) => (b & 1) - (a & 1))
    if (wanted.length === 0) return []
    const spellings = spellingsOf(text).map((spelling) => hashText(spelling))
    const holders = tables.filter(
      ({ terms, strings }) => wanted.every((term) => has(terms, term)) || spellings.some((hash) => has(strings, hash)),
    )
    return [...new Set(holders.map(({ path }) => path))]
  }
}

function has(sorted: Int32Array, hash: number): boolean {
  return sorted[lowerBound(sorted, hash)] === hash
}

function spellingsOf(text: string): string[] {
  const snake = /^\w+$/.test(text) ? splitWords(text).join('_').toLowerCase() : text
  return [...new Set([text, snake, snake.replace(/_(\w)/g, (_, letter) => letter.toUpperCase())])]
}

function hashesIn(sections: Sections, at: Record<keyof Hashes, number>): Hashes {
  let hashes = known.get(sections)
  if (!hashes) {
    const terms = sections.isEmpty(at.terms) ? new Int32Array() : new TermTable(sections.read(at.terms)).terms
    const rows = sections.isEmpty(at.strings) ? new Int32Array() : asNumbers(sections.read(at.strings))
    hashes = { terms, strings: rows.filter((_, index) => index % StringRow.width === StringRow.hash).sort() }
    known.set(sections, hashes)
  }
  return hashes
}
