import { appendTo, type GraphColumns } from '@codemap/core/internal'
import { type Dispatch, keyOf, MOST_TARGETS, mayRun, placeOf, Says, type Wired, type Wiring } from './wiring.js'

/** `dispatch` and `commit` run the reducers that have a case for the action's type, or the store's method of its name. */
export function actionDispatches(columns: GraphColumns, wiring: Wiring): Dispatch[] {
  const handlers = new Map<number, Wired[]>()
  for (const row of wiring.saying(Says.handlesAction)) appendTo(handlers, keyOf(row.from, row.fromSlot), row)
  return wiring.saying(Says.sendsAction).flatMap(({ file, owner: from, site, ...action }) => {
    const found = handlers.get(keyOf(action.from, action.fromSlot)) ?? []
    const reached = found.filter(({ owner }) => columns.nodes.parent[owner] >= 0 && mayRun(columns, from, owner))
    const call = placeOf(file, site, from)
    return reached.length > MOST_TARGETS
      ? []
      : reached.map((row) => ({ from, to: row.owner, via: 'store-action', site: call, call }))
  })
}
