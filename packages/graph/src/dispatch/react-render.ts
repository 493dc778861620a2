import { type GraphColumns, NODE_KINDS } from '@codemap/core/internal'
import { type Dispatch, mayRun, placeOf, Says, type Wiring } from './wiring.js'

const CLASS = NODE_KINDS.indexOf('class')

/** `this.setState()` runs its class's `render`, and the setter of a `useState` runs its function component again. */
export function renderDispatches(columns: GraphColumns, wiring: Wiring): Dispatch[] {
  const { kind, parent } = columns.nodes
  let renders: Map<number, number> | undefined
  return wiring.saying(Says.setsState).flatMap(({ file, owner, site, value: component }) => {
    renders ??= new Map(columns.positionsNamed('render').map((node) => [parent[node], node]))
    // A hook's state renders whichever component uses the hook.
    const to =
      kind[component] === CLASS
        ? renders.get(component)
        : parent[component] >= 0 && /^[A-Z]/.test(columns.nameAt(component))
          ? component
          : undefined
    const place = placeOf(file, site, owner)
    return to !== undefined && mayRun(columns, owner, to)
      ? { from: owner, to, via: 'react-render', site: place, call: place }
      : []
  })
}
