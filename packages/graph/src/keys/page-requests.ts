/**
 * The requests of templates whose route depends on the bodies of other files: a form that posts back to the view that
 * rendered it, a URL that this view hands to it, and one that a model's method builds. They are few, and are joined
 * afresh after any edit.
 *
 * @module
 */
import { type CodeEdge, type CodeNode, formatId, type OpenCall } from '@codemap/core'
import { appendTo, columnsOf, compareText } from '@codemap/core/internal'
import type { FoundRoute } from '../frameworks/find-routes.js'
import type { Keys } from './join-keys.js'
import type { FileLinks } from './packed-links.js'
import { PackedLinks } from './packed-links.js'
import { edgesToHandlers, unmatchedForm } from './route-keys.js'
import type { TextLayer } from './text-layer.js'

/** `POST .`, `POST {form_url}` and `GET bed.getUrl(/edit)`. */
const INDIRECT = /^(?:([A-Z]+) )?(?:\.|\{(\w+)\}|(\w*)\.(\w+)\((.*)\))$/s
/** How many includes away a form may be from the template that a view names. */
const DEEPEST_INCLUDE = 2

interface Found {
  edges: CodeEdge[]
  calls: OpenCall[]
}

interface Served {
  /** The paths that a node serves. */
  byHandler: Map<number | undefined, string[]>
  byPath: Map<string, FoundRoute[]>
}

export function isIndirect(key: string): boolean {
  return INDIRECT.test(key)
}

export function pageRequests(layer: TextLayer, keys: Map<string, Keys>, files: Map<string, FileLinks>): Found {
  const { code } = layer
  const [columns, links] = [columnsOf(code), new PackedLinks(files)]
  const { frameworks } = code.views
  let routes: Served | undefined
  const served = (): Served => {
    routes ??= indexRoutes(frameworks.found)
    return routes
  }
  const renderersOf = (path: string, depth: number): CodeNode[] => {
    const users = links.at(formatId(path), 'arriving').filter(({ via }) => via === 'path')
    const own = users.flatMap(({ from }) => code.node(from) ?? []).filter(({ kind }) => kind !== 'file')
    return own.length > 0 || depth === 0 ? own : users.flatMap(({ sites }) => renderersOf(sites[0].file, depth - 1))
  }
  const postedBack = (path: string, method: string): number[] => {
    const views = new Set(renderersOf(path, DEEPEST_INCLUDE).map(({ id }) => columns.positionOf(id)))
    views.delete(undefined)
    const shown = new Set([...views].flatMap((view) => served().byHandler.get(view) ?? []))
    return [...shown]
      .sort(compareText)
      .flatMap((each) => served().byPath.get(each) ?? [])
      .flatMap((route) => ([method, 'ANY'].includes(route.method) ? (route.inherited ?? route.handler ?? []) : []))
  }
  const handedTo = (path: string, name: string, method: string): number[] =>
    renderersOf(path, DEEPEST_INCLUDE).flatMap(({ id }) =>
      handlersOf(frameworks.routesHandedBy(columns.positionOf(id) as number, name, method)),
    )
  const found: Found = { edges: [], calls: [] }
  for (const [path, { uses }] of keys) {
    for (const use of uses) {
      const [key, method, handed, variable, maker, argument] = (use.space === 'route' && INDIRECT.exec(use.key)) || []
      if (!key) continue
      const from = layer.nodeAt(path, use.node)
      const handlers =
        maker !== undefined
          ? handlersOf(frameworks.routesBuiltBy(columns.positionsNamed(maker), { method, variable, argument }))
          : handed !== undefined
            ? handedTo(path, handed, method)
            : postedBack(path, method)
      const edges = edgesToHandlers(from, use, handlers, code)
      found.edges.push(...edges)
      if (edges.length === 0) found.calls.push(...unmatchedForm(from, use, code))
    }
  }
  return found
}

function indexRoutes(routes: readonly FoundRoute[]): Served {
  const served: Served = { byHandler: new Map(), byPath: new Map() }
  for (const route of routes) {
    appendTo(served.byHandler, route.handler, route.path)
    appendTo(served.byHandler, route.inherited, route.path)
    appendTo(served.byPath, route.path, route)
  }
  return served
}

function handlersOf(routes: FoundRoute[]): number[] {
  return routes.flatMap(({ handler }) => handler ?? [])
}
