import { type GraphColumns, hashText, remembered } from '@codemap/core/internal'
import type { FileRule } from '../frameworks/kept-dispatches.js'
import type { NotedFiles } from '../frameworks/noted-files.js'
import type { Lineage } from '../frameworks/requests/inherited-requests.js'
import { Read } from '../mend/reads.js'
import { IS_FUNCTION, mayRun, placeOf, Says, type Wiring } from './wiring.js'

/** A visitor has a method for each kind of node, so it needs more than other calls are allowed. */
const MOST_METHODS = 150

/** A method that an object looks up by a name's start may be any with that start in its class, its bases or its subclasses. */
export function computedNameRule(columns: GraphColumns, wiring: Wiring, all: NotedFiles, lineage: Lineage): FileRule {
  const { parent, kind } = columns.nodes
  const methodsOf = remembered((type: number): { method: number; name: string }[] =>
    [...all.lineOf(type), ...lineage.subclassesOf(type)].flatMap((each) => {
      const methods: { method: number; name: string }[] = []
      all.reads.marks[each] |= Read.members
      for (let method = each + 1; parent[method] >= each; method++)
        if (parent[method] === each && IS_FUNCTION[kind[method]])
          methods.push({ method, name: all.symbolAt(method)?.name ?? '' })
      return methods
    }),
  )
  return ({ rank }) =>
    wiring.sayingIn(rank, Says.callsByStart).flatMap(({ owner, site, fromSlot: hash, detail: length }) => {
      const type = lineage.classAround(owner)
      const found = (type === undefined ? [] : methodsOf(type)).filter(
        ({ method, name }) =>
          name.length > length && mayRun(columns, owner, method) && hashText(name.slice(0, length)) === hash,
      )
      const call = placeOf(rank, site, owner)
      return found.length > MOST_METHODS
        ? []
        : found.map(({ method }) => ({ from: owner, to: method, via: 'reflection', site: call, call }))
    })
}
