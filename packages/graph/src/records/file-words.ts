import type { CodeGraph } from '@codemap/core'
import { asNumbers, type FileWords, StringRow, TermTable } from '@codemap/core/internal'
import { coreOf } from '../layers/layered-graph.js'
import type { RecordGraph } from '../store/record-graph.js'
import { FactsSection, TextSection } from './records.js'
import type { Sections } from './sections.js'

/** By a record, which outlives the updates that leave its file alone. */
const known = new WeakMap<Sections, FileWords>()
const tables = new WeakMap<object, Map<string, FileWords>>()

/** By path, for files of every kind. The graph must have been made from files. */
export function wordsByFile(graph: CodeGraph): Map<string, FileWords> {
  const { records } = coreOf(graph) as RecordGraph
  const { files, texts } = records
  if (tables.has(records)) return tables.get(records) as Map<string, FileWords>
  const words = new Map(texts.map(({ path, text }) => [path, wordsIn(text.sections, TextSection)]))
  for (const { path, facts } of files)
    if (facts.header.layout || !words.has(path)) words.set(path, wordsIn(facts.sections, FactsSection))
  tables.set(records, words)
  return words
}

function wordsIn(sections: Sections, at: { terms: number; strings: number }): FileWords {
  let words = known.get(sections)
  if (!words) {
    const table = new TermTable(sections.isEmpty(at.terms) ? new Uint8Array(4) : sections.read(at.terms))
    const rows = sections.isEmpty(at.strings) ? new Int32Array() : asNumbers(sections.read(at.strings))
    const strings = new Int32Array(rows.length / StringRow.width)
    for (let at = 0; at < strings.length; at++) strings[at] = rows[at * StringRow.width + StringRow.hash]
    words = { table, strings: strings.sort() }
    known.set(sections, words)
  }
  return words
}
