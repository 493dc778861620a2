/**
 * Makes a symbol of each handler that is written in place, as in `app.get('/x', () => {})`. Without one, a request could
 * only lead to the file around it, and from there into every other route of that file.
 *
 * @module
 */
import type { RouteNote } from '@codemap/core/internal'
import type { Draft } from '../lowering/draft.js'

/** It runs from the name of the call that declares the route to that call's end, so it holds the middleware too. */
export interface Nameless {
  start: number
  end: number
  name: string
}

/** Adds the symbols to a draft, and gives them the symbols and references that lie inside them. */
export function nameHandlers({ symbols, references }: Draft, handlers: Nameless[]): void {
  for (const { start, end, name } of handlers.toSorted((a, b) => a.start - b.start)) {
    let parent: number | undefined
    for (let index = 0; index < symbols.length; index++) {
      const around = symbols[index]
      if (around.start <= start && end <= around.end && around.start >= (symbols[parent ?? -1]?.start ?? 0))
        parent = index
    }
    const own = symbols.length
    for (const inner of symbols)
      if (inner.parent === parent && start < inner.start && inner.end <= end) inner.parent = own
    for (const inner of references)
      if (inner.owner === parent && start < inner.start && inner.start < end) inner.owner = own
    symbols.push({ name, kind: 'function', parent, start, end, nameStart: start, signature: name, visibility: 'local' })
  }
}

/** As in `POST /beds`, without the prefixes that other files add. */
export function nameFor({ methods, path }: Pick<RouteNote, 'methods' | 'path'>): string {
  const text = path.map((part) => (typeof part === 'string' ? part : `\${${part.name}}`)).join('')
  return `${methods[0] ?? 'ANY'} ${text || '/'}`
}
