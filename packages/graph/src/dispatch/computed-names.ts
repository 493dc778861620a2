import { type GraphColumns, hashText } from '@codemap/core/internal'
import { Wire } from '@codemap/core/lowered'
import type { NotedFiles } from '../frameworks/noted-files.js'
import type { Lineage } from '../frameworks/requests/inherited-requests.js'
import { type Dispatch, IS_FUNCTION, mayRun, type Wired } from './wiring.js'

/** A visitor has a method for each kind of node, so it needs more than other calls are allowed. */
const MOST_METHODS = 150

/** A method that an object looks up by a name's start may be any with that start in its class, its bases or its subclasses. */
export function computedNameDispatches(
  columns: GraphColumns,
  wiring: Wired[],
  all: NotedFiles,
  lineage: Lineage,
): Dispatch[] {
  const { parent, kind } = columns.nodes
  return wiring.flatMap(({ wire, file, owner, site, first: [, , hash], second: [, length] }) => {
    const type = wire === Wire.callsByStart ? lineage.classAround(owner) : undefined
    if (type === undefined) return []
    const methods: number[] = []
    for (const each of [...all.lineOf(type), ...lineage.subclassesOf(type)]) {
      for (let member = each + 1; parent[member] >= each; member++) {
        if (parent[member] !== each || !IS_FUNCTION[kind[member]] || !mayRun(columns, owner, member)) continue
        const name = all.symbolAt(member)?.name ?? ''
        if (name.length > length && hashText(name.slice(0, length)) === hash) methods.push(member)
      }
    }
    const call = file.placeOf(site, owner)
    return methods.length > MOST_METHODS
      ? []
      : methods.map((to) => ({ from: owner, to, via: 'reflection', site: call, call }))
  })
}
