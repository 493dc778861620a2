import { asBytes, asNumbers } from '@codemap/core/internal'
import { LinksSection } from './records.js'
import { NO_FILE, Row, sortRows } from './rows.js'
import { type JoinedSections, joinSections, type Sections } from './sections.js'

export type LinkRows = Record<'edges' | 'calls' | 'marks' | 'foreign', ArrayLike<number>>

type Name = keyof typeof LinksSection

const NAMES = Object.keys(LinksSection) as Name[]
const NO_BYTES = new Uint8Array(0)

export const NO_LINKS: Sections = joinSections(NAMES.map(() => NO_BYTES))

export function readNumbers(links: Sections, name: Name): Int32Array {
  return asNumbers(links.isEmpty(LinksSection[name]) ? NO_BYTES : links.read(LinksSection[name]))
}

/** A copy of `links` with some sections replaced. */
export function withSections(links: Sections, replaced: Partial<Record<Name, Uint8Array>>): JoinedSections {
  return joinSections(NAMES.map((name) => replaced[name] ?? links.read(LinksSection[name])))
}

/** The sections that hold the rows found for the file `own`. `ranks` gives each file's place, by id. */
export function packRows(rows: LinkRows, own: number, ranks: Int32Array): Partial<Record<Name, Uint8Array>> {
  const targets = new Set<number>()
  for (const list of [rows.edges, rows.calls, rows.foreign]) {
    for (let start = 0; start < list.length; start += Row.width) targets.add(list[start + Row.toFile])
  }
  for (let start = 0; start < rows.foreign.length; start += Row.width) targets.add(rows.foreign[start + Row.fromFile])
  targets.delete(own)
  targets.delete(NO_FILE)
  return {
    edges: asBytes(sortRows(rows.edges, ranks)),
    calls: asBytes(new Int32Array(rows.calls)),
    marks: asBytes(new Int32Array(rows.marks)),
    foreign: asBytes(new Int32Array(rows.foreign)),
    targets: asBytes(Int32Array.from(targets).sort()),
  }
}
