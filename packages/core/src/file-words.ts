import { hashText, lowerBound } from './bytes.js'
import { remembered } from './remembered.js'
import { type TermTable, termsOfText } from './term-table.js'
import { spellingsOf } from './words.js'

/** One file's words, and the sorted hashes of its strings. A string in an initial value is among the latter only. */
export interface FileWords {
  table: TermTable
  strings: Int32Array
}

const finders = new WeakMap<object, (text: string) => string[]>()

/** The paths that have all the words of a name or a phrase, or have it as a string. They may be too many. */
export function filesHolding(words: ReadonlyMap<string, FileWords>, text: string): string[] {
  const finder = finders.get(words) ?? remembered((each: string) => findHolders(words, each))
  finders.set(words, finder)
  return finder(text)
}

function findHolders(words: ReadonlyMap<string, FileWords>, text: string): string[] {
  // The terms of whole names are odd, and rarer than those of words.
  const wanted = termsOfText(text).sort((a, b) => (b & 1) - (a & 1))
  const spellings = spellingsOf(text).map((spelling) => hashText(spelling))
  const holders: string[] = []
  if (wanted.length > 0)
    words.forEach(({ table, strings }, path) => {
      if (count(table.terms, wanted, false) === wanted.length || count(strings, spellings, true) < spellings.length)
        holders.push(path)
    })
  return holders
}

/** How many of `hashes` come before the first whose presence in `sorted` is `until`. */
function count(sorted: Int32Array, hashes: number[], until: boolean): number {
  let at = 0
  while (at < hashes.length && (sorted[lowerBound(sorted, hashes[at])] === hashes[at]) !== until) at++
  return at
}
