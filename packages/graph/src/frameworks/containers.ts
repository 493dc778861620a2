/** The calls that a framework makes for the code: before a route's handler, into an injected bean, and to the handler of a message. */
import { appendTo, type BeanNote, type InjectionNote } from '@codemap/core/internal'
import { type Dispatch, MOST_TARGETS, placeOf } from '../dispatch/wiring.js'
import type { FoundRoute } from './find-routes.js'
import type { NotedFile } from './noted-file.js'
import type { NotedFiles } from './noted-files.js'

interface Bean extends Pick<BeanNote, 'primary'> {
  type: number
  keys: (number | string)[]
}

/** Serving a route runs the methods that its controller, or a base of it, puts before its actions. */
export function hookDispatches(all: NotedFiles, routes: FoundRoute[]): Dispatch[] {
  if (all.having('hooks').length === 0) return []
  const handlers = new Set(
    routes.flatMap(({ handler, inherited, inline }) => (inline ? [] : (inherited ?? handler ?? []))),
  )
  return [...handlers].flatMap((from) => {
    const [action, type] = [all.symbolAt(from), all.parentOf(from)]
    return (action?.kind === 'method' ? all.lineOf(type) : []).flatMap((base) => {
      const rank = all.files.rankOf(base)
      return (all.notesOn(base)?.hooks ?? []).flatMap(({ method, site, only, except }): Dispatch[] => {
        const isRun = (only?.includes(action?.name ?? '') ?? true) && !except?.includes(action?.name ?? '')
        const to = isRun ? all.memberOf(type, method) : undefined
        return to === undefined ? [] : [{ from, to, via: 'before', site: placeOf(rank, site, to) }]
      })
    })
  })
}

/** A call on an injected field runs the method of the bean that fills it. */
export function injectionDispatches(all: NotedFiles): Dispatch[] {
  /** By a key, and by the position of each type that they have. */
  const [byKey, byType] = [new Map<number | string, Bean[]>(), new Map<number | undefined, Bean[]>()]
  for (const file of all.having('beans')) {
    for (const { cell, keys, primary, byKey: isNamed } of file.notes.beans ?? []) {
      const node = file.nodeOf(cell)
      if (node === undefined) continue
      const bean = { type: all.typeOf(node), keys: keys.map((key) => keyIn(file, key)), primary }
      if (isNamed) for (const key of bean.keys) appendTo(byKey, key, bean)
      else for (const type of all.lineOf(bean.type)) appendTo(byType, type, bean)
    }
  }
  const beansFor = (file: NotedFile, { type, key, name }: InjectionNote): Bean[] => {
    const asked = keyIn(file, key ?? `r${type}`)
    const fitting = byKey.get(asked) ?? byType.get(file.nodeOf(`r${type}`)) ?? []
    const choices = [
      fitting.filter(({ keys }) => keys.includes(asked)),
      fitting.filter(({ primary }) => primary),
      fitting.filter(({ keys }) => keys.includes(name)),
    ]
    return choices.find(({ length }) => length > 0) ?? (fitting.length > MOST_TARGETS ? [] : fitting)
  }
  return all.having('injections').flatMap((file) =>
    (file.notes.injections ?? []).flatMap((injection) =>
      beansFor(file, injection).flatMap(({ type }) =>
        injection.calls.flatMap(([reference, owner, name]): Dispatch[] => {
          const named = file.nodeOf(`r${reference}`)
          const to = overrideIn(type, named, all) ?? all.memberOf(type, name)
          const call = { file: file.rank, reference }
          return to === undefined || to === named
            ? []
            : [{ from: file.first + owner, to, via: 'injection', site: call, call }]
        }),
      ),
    ),
  )
}

/** Sending a message runs the handlers of its type, and of the types that it inherits from. */
export function messageDispatches(all: NotedFiles): Dispatch[] {
  const handlers = new Map<number, number[]>()
  for (const file of all.having('receives')) {
    for (const [place, cell] of file.notes.receives ?? []) {
      const type = file.nodeOf(cell)
      if (type !== undefined) appendTo(handlers, type, file.first + place)
    }
  }
  return all.having('sends').flatMap((file) =>
    (file.notes.sends ?? []).flatMap(([reference, owner, cell]) => {
      const node = file.nodeOf(cell)
      const found = node === undefined ? [] : all.lineOf(all.typeOf(node)).flatMap((type) => handlers.get(type) ?? [])
      const call = { file: file.rank, reference }
      return found.map((to) => ({ from: file.first + owner, to, via: 'message', site: call, call }))
    }),
  )
}

function keyIn(file: NotedFile, key: number | string): number | string {
  return typeof key === 'number' ? key : file.keyOf(key)
}

/** The member of a type that is a method, or overrides it. Unlike a name, that tells overloads apart. */
function overrideIn(type: number, method: number | undefined, all: NotedFiles): number | undefined {
  if (method === undefined) return undefined
  for (const owner of all.lineOf(type)) {
    const members = [method, ...all.files.notedAt(all.files.rankOf(owner)).bases.keys()].filter(
      (node) => all.parentOf(node) === owner,
    )
    const found = members.find((node) => all.lineOf(node).includes(method))
    if (found !== undefined) return found
  }
  return undefined
}
