/**
 * What a join looked at. Its result stands for as long as no edit touches any of that, so an edit of a method's body in
 * a base class leaves the routes of its subclasses alone.
 *
 * @module
 */
import { EDGE_KINDS } from '@codemap/core/internal'
import type { NotedFile, NoteKind } from '../frameworks/noted-file.js'
import { Outline } from '../records/records.js'
import { Code, Row } from '../records/rows.js'
import type { RecordFiles } from '../store/record-files.js'
import type { Difference } from './difference.js'

/** What was read of a node, as bits. Inheritance is not among them: any change of it ends a result. */
export const Read = {
  /** Its name, kind, annotations and parent. */
  symbol: 1,
  /** The notes on it. */
  notes: 2,
  /** Which members it has. */
  members: 4,
  /** What calls it. */
  callers: 8,
  /** On a file's own node: anything in the file. */
  whole: 16,
} as const

export interface Reads {
  /** By position. */
  marks: Uint8Array
  /** By position: the print of the notes that were read, if there were any. */
  notes: Map<number, number>
  /** The hashes of the names that were looked for: among the members of nodes that were read, and everywhere. */
  memberNames: Set<number>
  names: Set<number>
  /** The kinds of note that were looked for in every file. */
  lists: Set<NoteKind>
}

const INVOKES = EDGE_KINDS.indexOf('invokes')

export function noReads({ starts }: RecordFiles): Reads {
  const marks = new Uint8Array(starts[starts.length - 1])
  return { marks, notes: new Map(), memberNames: new Set(), names: new Set(), lists: new Set() }
}

/** The same reads by present positions, or `undefined` if one of them may now give something else. */
export function stillTrue(earlier: Reads, difference: Difference, files: RecordFiles): Reads | undefined {
  const { before, now, moved, changed } = difference
  if (!difference.hasSameFiles || before.inheritance !== now.inheritance) return undefined
  const marks = new Uint8Array(now.nodes.length)
  const isOld = new Uint8Array(now.nodes.length)
  for (let node = 0; node < moved.length; node++) {
    if (moved[node] < 0 && earlier.marks[node] !== 0) return undefined
    marks[moved[node]] = earlier.marks[node]
    isOld[moved[node]] = 1
  }
  const reads: Reads = {
    marks,
    notes: new Map(Array.from(earlier.notes, ([node, print]) => [moved[node], print])),
    memberNames: new Set(earlier.memberNames),
    names: new Set(earlier.names),
    lists: new Set(earlier.lists),
  }
  for (const rank of changed) {
    const file = files.notedAt(rank)
    if (marks[file.first] & Read.whole || hasNewNotes(file, reads, files)) return undefined
    if (gainedWanted(file, reads, isOld) || callsWanted(rank, reads, files)) return undefined
  }
  return reads
}

/** A file that had a list which was looked for was read whole, so any that it has now is new. */
function hasNewNotes(file: NotedFile, { marks, notes, lists }: Reads, { starts }: RecordFiles): boolean {
  if (file.has([...lists])) return true
  for (let node = file.first; node < starts[file.rank + 1]; node++)
    if (marks[node] & Read.notes && notes.get(node) !== file.printOfNotesOn(node)) return true
  return false
}

function gainedWanted({ first, outline }: NotedFile, reads: Reads, isOld: Uint8Array): boolean {
  for (let row = Outline.width, node = first + 1; row < outline.length; row += Outline.width, node++) {
    if (isOld[node]) continue
    const [name, around] = [outline[row + Outline.nameHash], reads.marks[first + outline[row + Outline.parent]]]
    if (reads.names.has(name) || around & Read.members || (around !== 0 && reads.memberNames.has(name))) return true
  }
  return false
}

function callsWanted(rank: number, { marks }: Reads, files: RecordFiles): boolean {
  const rows = files.at(rank).readRows()
  for (let row = 0; row < rows.length; row += Row.width) {
    const target = files.starts[files.ranks[rows[row + Row.toFile]]] + rows[row + Row.toNode]
    if ((rows[row + Row.code] & Code.kind) === INVOKES && marks[target] & Read.callers) return true
  }
  return false
}
