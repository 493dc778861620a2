/** The wiring rows of all files, with their references followed to the nodes that they mean. */
import { EDGE_KINDS, type GraphColumns, NODE_KINDS, ROLES } from '@codemap/core/internal'
import { Term, WiringRow } from '@codemap/core/lowered'
import { readNumbers } from '../records/pack-links.js'
import { FactsSection } from '../records/records.js'
import { Code, Row, siteOf } from '../records/rows.js'
import { unpackNumbers } from '../records/sections.js'
import type { RecordFiles } from '../store/record-files.js'

/** A synthesized edge, by position. */
export interface Dispatch {
  from: number
  to: number
  via: string
  /** Where it is wired. */
  site: Place
  /** Where `from` sets it off. */
  call?: Place
}

/** What is sent and matches nothing. */
export interface Unmatched extends Pick<Dispatch, 'from' | 'via' | 'site'> {
  name?: string
}

/** A reference of the file at a rank, or else the name of the symbol at a position. */
export type Place = { file: number; reference: number } | { node: number }

/** One side of a row. It is read by position, which is several times faster than destructuring in cold code. */
export type WiredTerm = readonly [term: number, first: number, second: number]

/** A row, with its file's references. */
export interface Wired {
  file: WiredFile
  wire: number
  /** A position. */
  owner: number
  site: number
  first: WiredTerm
  second: WiredTerm
}

/** One call site dispatches to at most this many functions. With more, the edges would say nothing. */
export const MOST_TARGETS = 12

const [INVOKES, REFERENCES] = [EDGE_KINDS.indexOf('invokes'), EDGE_KINDS.indexOf('references')]
const UNSURE = Code.synthesized | Code.atOrigin | Code.guessed | Code.contradicted
const KINDS = (names: string): boolean[] => NODE_KINDS.map((kind) => names.split(' ').includes(kind))
export const IS_FUNCTION = KINDS('function method')
export const IS_HOLDER = KINDS('field variable constant property')
const SOURCE = ROLES.indexOf('source')

export class WiredFile {
  /** The references that are calls. */
  readonly calls: number[] = []
  /** By reference, each one more than a position so that 0 is none: where it leads, and what calls through it. */
  private readonly targets: Int32Array
  private readonly callers: Int32Array

  constructor(
    readonly rank: number,
    readonly first: number,
    files: RecordFiles,
  ) {
    const rows = readNumbers(files.sources[rank].links, 'edges')
    let count = 0
    for (let at = Row.code; at < rows.length; at += Row.width) count = Math.max(count, siteOf(rows[at]) + 1)
    const both = new Int32Array(2 * count)
    this.targets = both.subarray(0, count)
    this.callers = both.subarray(count)
    for (let row = 0; row < rows.length; row += Row.width) {
      const code = rows[row + Row.code]
      const kind = code & Code.kind
      if ((kind !== INVOKES && kind !== REFERENCES) || code & UNSURE) continue
      const reference = siteOf(code)
      this.targets[reference] = 1 + files.starts[files.ranks[rows[row + Row.toFile]]] + rows[row + Row.toNode]
      if (kind !== INVOKES) continue
      if (this.callers[reference] === 0) this.calls.push(reference)
      this.callers[reference] = 1 + first + rows[row + Row.fromNode]
    }
  }

  /** The position that a reference leads to. */
  targetOf(reference: number): number | undefined {
    return this.targets[reference] ? this.targets[reference] - 1 : undefined
  }

  /** The position of the caller, if the reference is a call. */
  callerOf(reference: number): number | undefined {
    return this.callers[reference] ? this.callers[reference] - 1 : undefined
  }

  /** The position that a `reference` or `node` term means. */
  nodeOf(term: WiredTerm): number | undefined {
    if (term[0] === Term.node) return this.first + term[1]
    return term[0] === Term.reference ? this.targetOf(term[1]) : undefined
  }

  /** A number for a `key` term, which no other name of an event or an action has. */
  keyOf([, reference, hash]: WiredTerm): number | undefined {
    const constant = this.targetOf(reference)
    return reference < 0 ? -1 - hash : constant === undefined ? undefined : -(2 ** 31) - constant
  }

  placeOf(reference: number, otherwise: number): Place {
    return reference < 0 ? { node: otherwise } : { file: this.rank, reference }
  }
}

export function readWiring(files: RecordFiles): Wired[] {
  const all: Wired[] = []
  for (const [rank, { facts }] of files.sources.entries()) {
    if (facts.sections.isEmpty(FactsSection.wiring)) continue
    const rows = unpackNumbers(facts.sections.read(FactsSection.wiring))
    const termAt = (at: number): WiredTerm => [rows[at], rows[at + 1], rows[at + 2]]
    const file = new WiredFile(rank, files.starts[rank], files)
    for (let row = 0; row < rows.length; row += WiringRow.width) {
      all.push({
        file,
        wire: rows[row + WiringRow.wire],
        owner: file.first + rows[row + WiringRow.owner],
        site: rows[row + WiringRow.site],
        first: termAt(row + WiringRow.first),
        second: termAt(row + WiringRow.second),
      })
    }
  }
  return all
}

/** Source is not said to run what only tests, examples or generated code hand it. */
export function mayRun({ nodes: { role } }: GraphColumns, from: number, to: number): boolean {
  return from !== to && (role[to] === SOURCE || role[to] === role[from])
}
