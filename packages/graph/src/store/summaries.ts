/** Figures about a whole graph, taken from its rows without making an object for any edge. */
import type { CallOutcome } from '@codemap/core'
import { asBytes, EDGE_KINDS } from '@codemap/core/internal'
import { readNumbers } from '../records/pack-links.js'
import { FactsSection, type GraphRecords, TextSection } from '../records/records.js'
import { Code, NO_FILE, OPEN_CALLS, Row, ranksOf, siteOf } from '../records/rows.js'
import { encodeJson, type Sections } from '../records/sections.js'

const INVOKES = EDGE_KINDS.indexOf('invokes')

/** Adds the call sites of one file to `counts`. */
export function countOutcomes(links: Sections, counts: Record<CallOutcome, number>): void {
  const edges = readNumbers(links, 'edges')
  const seen = new Set<number>()
  for (let start = 0; start < edges.length; start += Row.width) {
    const code = edges[start + Row.code]
    if ((code & Code.kind) !== INVOKES || code & (Code.synthesized | Code.contradicted) || seen.has(siteOf(code)))
      continue
    seen.add(siteOf(code))
    counts[code & Code.guessed ? 'guessed' : 'resolved']++
  }
  const calls = readNumbers(links, 'calls')
  for (let start = 0; start < calls.length; start += Row.width)
    if (calls[start + Row.toFile] === NO_FILE) counts[OPEN_CALLS[calls[start + Row.code] & Code.kind].outcome]++
}

/**
 * All that a graph is made from, as bytes to hash. They are the same for any two sets of records of the same files,
 * however each came about, and differ wherever the graphs do.
 */
export function* canonicalBytes({ files, texts, shared }: GraphRecords): Iterable<Uint8Array> {
  const sources = files.filter(({ facts }) => facts.header.language !== 'manifest')
  const ranks = ranksOf(sources)
  const rowsOf = (links: Sections): Uint8Array[] =>
    (['edges', 'calls', 'marks', 'foreign'] as const).map((name) => {
      const rows = readNumbers(links, name).slice()
      for (let start = 0; start < rows.length; start += Row.width) {
        rows[start + Row.fromFile] = ranks[rows[start + Row.fromFile]]
        rows[start + Row.toFile] = ranks[rows[start + Row.toFile]] ?? NO_FILE
      }
      return asBytes(rows)
    })
  for (const { path, role, facts, links } of sources) {
    const { code, display, docs, wiring, strings } = FactsSection
    const parts = [
      ...[code, display, docs, wiring, strings].map((section) => facts.sections.read(section)),
      ...rowsOf(links),
    ]
    yield encodeJson([path, role, facts.header.language, facts.header.lineCount, parts.map(({ length }) => length)])
    yield* parts
  }
  yield* rowsOf(shared)
  for (const { path, text } of texts) {
    const { symbols, keys, strings } = TextSection
    const parts = [symbols, keys, strings].map((section) => text.sections.read(section))
    yield encodeJson([path, text.header, parts.map(({ length }) => length)])
    yield* parts
  }
}
