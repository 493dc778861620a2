/** Dispatches as rows of numbers, which are quick to store and to search from either end. */
import { lowerBound } from '@codemap/core/internal'
import type { Dispatch, Place } from './wiring.js'

/** By `from` and then by `to`. */
export interface DispatchTable {
  from: Int32Array
  to: Int32Array
  /** Positions in `vias`. */
  via: Uint8Array
  vias: string[]
  /** Two numbers for each site and two for each call: a file and a reference, -1 and a node, or -2 for none. */
  places: Int32Array
  /** The rows in the order of their `to`, and the `to` of each. */
  byTarget: Int32Array
  targets: Int32Array
}

export function packDispatches(dispatches: Dispatch[]): DispatchTable {
  const sorted = dispatches.sort((a, b) => a.from - b.from || a.to - b.to)
  const [from, to, byTarget] = [0, 1, 2].map(() => new Int32Array(sorted.length))
  const [via, places] = [new Uint8Array(sorted.length), new Int32Array(4 * sorted.length)]
  const vias = [...new Set(sorted.map((dispatch) => dispatch.via))]
  const write = (at: number, place: Place | undefined): void => {
    places[at] = !place ? -2 : 'node' in place ? -1 : place.file
    places[at + 1] = !place ? 0 : 'node' in place ? place.node : place.reference
  }
  for (let row = 0; row < sorted.length; row++) {
    from[row] = sorted[row].from
    to[row] = sorted[row].to
    via[row] = vias.indexOf(sorted[row].via)
    write(4 * row, sorted[row].site)
    write(4 * row + 2, sorted[row].call)
    byTarget[row] = row
  }
  byTarget.sort((a, b) => to[a] - to[b] || a - b)
  return { from, to, via, vias, places, byTarget, targets: byTarget.map((row) => to[row]) }
}

/** Those that start or end at a position. Each list has the dispatches between two nodes. */
export function dispatchesAt(table: DispatchTable, end: 'from' | 'to', position: number): Dispatch[][] {
  const { from, to, via, vias, places } = table
  const ends = end === 'from' ? from : table.targets
  const read = (at: number): Place =>
    places[at] < 0 ? { node: places[at + 1] } : { file: places[at], reference: places[at + 1] }
  const groups: Dispatch[][] = []
  for (let at = lowerBound(ends, position); ends[at] === position; at++) {
    const row = end === 'from' ? at : table.byTarget[at]
    const dispatch: Dispatch = { from: from[row], to: to[row], via: vias[via[row]], site: read(4 * row) }
    if (places[4 * row + 2] !== -2) dispatch.call = read(4 * row + 2)
    const last = groups.at(-1)
    if (last?.[0].from === dispatch.from && last[0].to === dispatch.to) last.push(dispatch)
    else groups.push([dispatch])
  }
  return groups
}
