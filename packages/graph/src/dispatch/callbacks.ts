/**
 * Functions that travel as values: passed as arguments or props, stored in fields and lists, returned, or registered
 * under an event's name, and called somewhere else. Also the channels through which one function hands work to another.
 *
 * @module
 */
import { appendTo, type GraphColumns } from '@codemap/core/internal'
import { Cells, FULL, type Value, valueIn } from './cells.js'
import { Column, type Dispatch, MOST_TARGETS, mayRun, placeOf, Says, VIAS, type Wired, type Wiring } from './wiring.js'

export function callbackDispatches(columns: GraphColumns, wiring: Wiring): Dispatch[] {
  const cells = new Cells(columns, wiring)
  const dispatches = channelDispatches(columns, wiring, cells)
  const run = ({ file, owner: from, site: reference }: Wired, values: Value[]): void => {
    const reached = values.filter(({ node }) => node >= 0 && mayRun(columns, from, node))
    // All that a table lists may run, however many they are.
    if (reached.length > (reached.every(({ isListed }) => isListed) ? FULL - 1 : MOST_TARGETS)) return
    const call = placeOf(file, reference, from)
    for (const { node, site, via } of reached) dispatches.push({ from, to: node, via: VIAS[via], site, call })
  }
  const { rows } = wiring.table
  for (const row of wiring.where(Says.calls)) {
    const isNamed = rows[row + Column.value] >= 0
    const values = isNamed
      ? [valueIn(wiring.at(row))]
      : cells.held(rows[row + Column.from], rows[row + Column.fromSlot])
    if (values.length > 0) run(wiring.at(row), values)
  }
  for (const row of wiring.where(Says.callsHolder)) {
    const holder = rows[row + Column.from]
    const values = cells.held(holder, rows[row + Column.fromSlot]).filter(({ node }) => node !== holder)
    if (values.length > 0) run(wiring.at(row), values)
  }
  return dispatches
}

/** From each function that sends on a channel to those that wait on it. What goes in at one end comes out at the other. */
function channelDispatches(columns: GraphColumns, wiring: Wiring, cells: Cells): Dispatch[] {
  const channelsOf = (row: Wired): number[] =>
    (row.valueAt < 0 ? cells.held(row.from, row.fromSlot) : [valueIn(row)]).flatMap(({ node }) =>
      node < 0 ? node : [],
    )
  if (!cells.hasChannels) return []
  const receivers = new Map<number, Wired[]>()
  for (const row of wiring.saying(Says.receives))
    for (const channel of channelsOf(row)) appendTo(receivers, channel, row)
  return wiring.saying(Says.sends).flatMap((row) => {
    const ends = channelsOf(row).flatMap((channel) => receivers.get(channel) ?? [])
    const reached = ends.filter(({ owner }) => mayRun(columns, row.owner, owner))
    if (reached.length > MOST_TARGETS) return []
    for (const end of reached) cells.connect(row, end)
    const call = placeOf(row.file, row.site, row.owner)
    return reached.map(({ file, owner, site }) => ({
      from: row.owner,
      to: owner,
      via: 'channel',
      site: placeOf(file, site, owner),
      call,
    }))
  })
}
