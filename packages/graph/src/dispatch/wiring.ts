/**
 * The wiring of all files as one table, with references followed to the nodes that they mean. Most of what extraction notes
 * leads out of the repository, and has no row here. A file's rows depend on its own code, and on the nodes that its uses lead to.
 *
 * @module
 */
import { type GraphColumns, lowerBound, NODE_KINDS, ROLES } from '@codemap/core/internal'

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

/** One call site dispatches to at most this many functions. With more, the edges would say nothing. */
export const MOST_TARGETS = 12

const KINDS = (names: string): boolean[] => NODE_KINDS.map((kind) => names.split(' ').includes(kind))
export const IS_FUNCTION = KINDS('function method')
export const IS_HOLDER = KINDS('field variable constant property')
const SOURCE = ROLES.indexOf('source')

/** The ways by which a function travels, from the least telling to the most. */
export const VIAS = ['argument', 'closure', 'named-argument', 'callback', 'callback-list', 'event', 'context']
export const Via = { argument: 0, closure: 1, named: 2, callback: 3, list: 4, event: 5, context: 6 } as const

/** What a row says. `from` and `to` are cells, and `value` is a node. */
export const Says = {
  /** What `from` holds goes into `to`. */
  flows: 0,
  /** `value` goes into `to`. With no value, it is the channel whose offset is `valueAt`. */
  gives: 1,
  /** `owner` calls what `from` holds, or else `value`. */
  calls: 2,
  /** `owner` calls the field or variable `from`, and already has an edge to it. */
  callsHolder: 3,
  /** The variable `owner` wraps the function `value`, as `memo(Button)` does. */
  wraps: 4,
  /** The parameter of `owner` at the position `detail` takes all further arguments too. */
  gathers: 5,
  /** The slot `detail` is a member of some context. */
  provides: 6,
  /** `from` is added to the collection that the callers pass as `to`. */
  fills: 7,
  /** `owner` sends, or waits, on the channel that `from` holds, or else on that at the offset `valueAt`. */
  sends: 8,
  receives: 9,
  /** `owner` sets the state of the component `value`. */
  setsState: 10,
  /** `owner` sends, or handles, the action whose name is `from`. */
  sendsAction: 11,
  handlesAction: 12,
  isProtocol: 13,
  /** `owner` calls a method whose name starts with the text that has the hash `fromSlot` and the length `detail`. */
  callsByStart: 14,
  /** `owner` may write a record by calling `value`. `fromSlot` is its `modelKey`, and `toSlot` the `Write`. */
  writes: 15,
} as const

/** The bits of `detail` above a `Via`. A row that `writes` has only `isSure`. */
export const Detail = { via: 7, isListed: 8, isNamed: 16, isReturned: 32, isSure: 64 } as const

/** A cell is a node and a `Slot`, or one of these in its place. With no node, the slot is the hash of an event's name. */
export const Special = { none: -1, holder: -2, constant: -3 } as const

/** Positions and references are -1 where there is none. */
export interface Wired {
  /** A rank. */
  file: number
  owner: number
  /** The reference of the call. */
  site: number
  from: number
  fromSlot: number
  to: number
  toSlot: number
  value: number
  /** The reference that names `value`. */
  valueAt: number
  detail: number
}

export const Column = {
  says: 0,
  owner: 1,
  site: 2,
  from: 3,
  fromSlot: 4,
  to: 5,
  toSlot: 6,
  value: 7,
  valueAt: 8,
  detail: 9,
  width: 10,
} as const

/** The rows of the file at rank `r` are the numbers from `starts[r]` up to `starts[r + 1]`. */
export interface WiringTable {
  rows: Int32Array
  starts: Int32Array
}

export class Wiring {
  /** By what they say, where rows start. */
  private readonly kinds: number[][] = Object.values(Says).map(() => [])

  constructor(readonly table: WiringTable) {
    const { rows } = table
    for (let row = 0; row < rows.length; row += Column.width) this.kinds[rows[row + Column.says]].push(row)
  }

  /** Where the rows of one kind start, in order. */
  where(says: number): readonly number[] {
    return this.kinds[says]
  }

  saying(says: number): Wired[] {
    return this.kinds[says].map((row) => this.at(row))
  }

  /** Those of one file. */
  sayingIn(rank: number, says: number): Wired[] {
    const [all, { starts }] = [this.kinds[says], this.table]
    return all.slice(lowerBound(all, starts[rank]), lowerBound(all, starts[rank + 1])).map((row) => this.at(row))
  }

  at(row: number): Wired {
    const { rows, starts } = this.table
    return {
      file: lowerBound(starts, row + 1) - 1,
      owner: rows[row + Column.owner],
      site: rows[row + Column.site],
      from: rows[row + Column.from],
      fromSlot: rows[row + Column.fromSlot],
      to: rows[row + Column.to],
      toSlot: rows[row + Column.toSlot],
      value: rows[row + Column.value],
      valueAt: rows[row + Column.valueAt],
      detail: rows[row + Column.detail],
    }
  }
}

/** A reference of a file, or if there is none, the name of a node. */
export function placeOf(file: number, reference: number, otherwise: number): Place {
  return reference < 0 ? { node: otherwise } : { file, reference }
}

/** A number below 0 for the name of an event or an action, which no other name has. */
export function keyOf(node: number, slot: number): number {
  return node < 0 ? -1 - slot : -(2 ** 31) - node
}

/** Source is not said to run what only tests, examples or generated code hand it. */
export function mayRun({ nodes: { role } }: GraphColumns, from: number, to: number): boolean {
  return from !== to && (role[to] === SOURCE || role[to] === role[from])
}
