/**
 * Functions that travel as values: passed as arguments or props, stored in fields and lists, returned, or registered
 * under an event's name, and called somewhere else. Also the channels through which one function hands work to another.
 *
 * @module
 */
import { appendTo, type GraphColumns } from '@codemap/core/internal'
import { Term, Wire } from '@codemap/core/lowered'
import { Cells, FULL, type Value, VIAS } from './cells.js'
import { type Dispatch, IS_HOLDER, MOST_TARGETS, mayRun, type Place, type Wired } from './wiring.js'

export function callbackDispatches(columns: GraphColumns, wiring: Wired[]): Dispatch[] {
  const cells = new Cells(columns, wiring)
  const dispatches = channelDispatches(columns, wiring, cells)
  const run = (from: number, call: Place, values: Value[]): void => {
    const reached = values.filter(({ node }) => node >= 0 && mayRun(columns, from, node))
    // All that a table lists may run, however many they are.
    if (reached.length > (reached.every(({ isListed }) => isListed) ? FULL - 1 : MOST_TARGETS)) return
    for (const { node, site, via } of reached) dispatches.push({ from, to: node, via: VIAS[via], site, call })
  }
  for (const row of wiring) {
    const { file, wire, owner, site, first } = row
    const isOutside = wire === Wire.hands && file.targetOf(site) === undefined
    if (wire !== Wire.calls && !isOutside) continue
    const isNamed = first[0] === Term.reference
    // A local variable is called that is another name for a function.
    const isAlias = isNamed && file.callerOf(first[1]) === undefined && file.callerOf(site) === undefined
    const values = cells.held(row, isOutside || isAlias)
    run(owner, file.placeOf(site < 0 && isNamed ? first[1] : site, owner), values)
  }
  // A call of a field or a variable already has an edge to it, and goes on to what it holds.
  for (const file of new Set(wiring.map((row) => row.file)))
    for (const reference of file.calls) {
      const holder = file.targetOf(reference) as number
      if (!IS_HOLDER[columns.nodes.kind[holder]]) continue
      const values = cells.in(holder).filter(({ node }) => node !== holder)
      run(file.callerOf(reference) as number, { file: file.rank, reference }, values)
    }
  return dispatches
}

/** From each function that sends on a channel to those that wait on it. What goes in at one end comes out at the other. */
function channelDispatches(columns: GraphColumns, wiring: Wired[], cells: Cells): Dispatch[] {
  const channelsOf = (row: Wired): number[] => cells.held(row, true).flatMap(({ node }) => (node < 0 ? node : []))
  if (!cells.hasChannels) return []
  const receivers = new Map<number, Wired[]>()
  for (const row of wiring)
    if (row.wire === Wire.receives) for (const channel of channelsOf(row)) appendTo(receivers, channel, row)
  return wiring.flatMap((row) => {
    if (row.wire !== Wire.sends) return []
    const ends = channelsOf(row).flatMap((channel) => receivers.get(channel) ?? [])
    const reached = ends.filter(({ owner }) => mayRun(columns, row.owner, owner))
    if (reached.length > MOST_TARGETS) return []
    for (const end of reached) cells.connect(row, end)
    const call = row.file.placeOf(row.site, row.owner)
    return reached.map(({ file, owner, site }) => ({
      from: row.owner,
      to: owner,
      via: 'channel',
      site: file.placeOf(site, owner),
      call,
    }))
  })
}
