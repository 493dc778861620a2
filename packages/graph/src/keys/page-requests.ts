/**
 * The requests of templates whose route depends on the bodies of other files: a form that posts back to the view that
 * rendered it, a URL that this view hands to it, and one that a model's method builds. They are few, and are joined
 * afresh after any edit.
 *
 * @module
 */
import { type CodeEdge, type CodeNode, formatId, type OpenCall, type Route } from '@codemap/core'
import { columnsOf } from '@codemap/core/internal'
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

export function isIndirect(key: string): boolean {
  return INDIRECT.test(key)
}

export function pageRequests(layer: TextLayer, keys: Map<string, Keys>, files: Map<string, FileLinks>): Found {
  const { code } = layer
  const [columns, links] = [columnsOf(code), new PackedLinks(files)]
  const { frameworks } = code.views
  let routes: Route[] | undefined
  const renderersOf = (path: string, depth: number): CodeNode[] => {
    const users = links.at(formatId(path), 'arriving').filter(({ via }) => via === 'path')
    const own = users.flatMap(({ from }) => code.node(from) ?? []).filter(({ kind }) => kind !== 'file')
    return own.length > 0 || depth === 0 ? own : users.flatMap(({ sites }) => renderersOf(sites[0].file, depth - 1))
  }
  const postedBack = (path: string, method: string): number[] => {
    routes ??= columns.routes()
    const views = new Set(renderersOf(path, DEEPEST_INCLUDE).map(({ id }) => id))
    const servingOf = ({ handler, inherited }: Route): CodeNode | undefined => inherited ?? handler
    const isView = (node: CodeNode | undefined): boolean => views.has(node?.id ?? '')
    const shown = new Set(
      routes.flatMap((route) => (isView(route.handler) || isView(route.inherited) ? route.path : [])),
    )
    const serving = routes
      .filter((route) => shown.has(route.path) && [method, 'ANY'].includes(route.method))
      .map(servingOf)
    return serving.flatMap((node) => columns.positionOf(node?.id ?? '') ?? [])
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

function handlersOf(routes: FoundRoute[]): number[] {
  return routes.flatMap(({ handler }) => handler ?? [])
}
