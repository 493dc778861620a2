/** A row names a symbol by its place in its file, so when a file's symbols move, the rows that name them follow. */
import { FileCode } from '../records/code.js'
import { type LinkRows, packRows, readNumbers, withSections } from '../records/pack-links.js'
import { FactsSection, type PackedFacts } from '../records/records.js'
import { Row } from '../records/rows.js'
import type { Sections } from '../records/sections.js'

/** By a file's id: the new place of each of its nodes, or -1 for one that is gone. */
export type Moves = Map<number, Int32Array>

/** Gives nothing if every node kept its place. `after` is missing for a file that was removed. */
export function movesBetween(before: PackedFacts, after: PackedFacts | undefined): Int32Array | undefined {
  const places = new Map(after && namesOf(after).map((name, node) => [name, node]))
  const moves = Int32Array.from(namesOf(before), (name) => places.get(name) ?? -1)
  return moves.every((place, node) => place === node) ? undefined : moves
}

/** The links of the file `own` with their nodes moved, or nothing if they name one that is gone. */
export function renumber(links: Sections, own: number, moves: Moves, ranks: Int32Array): Sections | undefined {
  if (moves.size === 0 || !readNumbers(links, 'targets').some((id) => moves.has(id))) return links
  let isMoved = false
  let isLost = false
  const move = (name: keyof LinkRows): Int32Array => {
    const rows = readNumbers(links, name).slice()
    for (let start = 0; start < rows.length; start += Row.width) {
      for (const [file, node] of ENDS) {
        const place = moves.get(rows[start + file])?.[rows[start + node]]
        if (place === undefined || place === rows[start + node]) continue
        rows[start + node] = place
        isMoved = true
        isLost ||= place < 0
      }
    }
    return rows
  }
  const rows = { edges: move('edges'), calls: move('calls'), marks: move('marks'), foreign: move('foreign') }
  if (isLost) return undefined
  return isMoved ? withSections(links, packRows(rows, own, ranks)) : links
}

const ENDS = [
  [Row.fromFile, Row.fromNode],
  [Row.toFile, Row.toNode],
]

/** The file's own node has no name. */
function namesOf({ header, sections }: PackedFacts): (string | undefined)[] {
  const symbols = header.symbolCount === 0 ? [] : new FileCode(sections.read(FactsSection.code)).symbols
  return [undefined, ...Array.from(symbols, ({ qualifiedName }) => qualifiedName)]
}
