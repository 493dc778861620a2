import { lowerBound, TermTable, termsOfText } from '@codemap/core/internal'
import { FactsSection, type GraphRecords, TextSection } from './records.js'
import type { Sections } from './sections.js'

/** By a record, which outlives the updates that leave its file alone. */
const knownTerms = new WeakMap<Sections, Int32Array>()

/** Makes a function that gives the files, of any kind, whose search terms include all those of a text. */
export function fileFinder({ files, texts }: GraphRecords): (text: string) => string[] {
  let tables: [path: string, terms: Int32Array][] | undefined
  return (text) => {
    tables ??= [
      ...files.map(({ path, facts }) => [path, termsIn(facts.sections, FactsSection.terms)] as [string, Int32Array]),
      ...texts.map(({ path, text }) => [path, termsIn(text.sections, TextSection.terms)] as [string, Int32Array]),
    ]
    // The terms of whole names are odd, and rarer than those of words.
    const wanted = termsOfText(text).sort((a, b) => (b & 1) - (a & 1))
    if (wanted.length === 0) return []
    const holders = tables.filter(([, terms]) => wanted.every((term) => terms[lowerBound(terms, term)] === term))
    return [...new Set(holders.map(([path]) => path))]
  }
}

function termsIn(sections: Sections, section: number): Int32Array {
  const terms =
    knownTerms.get(sections) ??
    (sections.isEmpty(section) ? new Int32Array() : new TermTable(sections.read(section)).terms)
  knownTerms.set(sections, terms)
  return terms
}
