import type { Routes } from '@codemap/core'
import { type CodeGraph, CodemapError, type CodeNode, type Route } from '@codemap/core'
import { appendTo, checkCall, columnsOf, matchRoutes, ownKindsOf } from '@codemap/core/internal'
import { isTemplate } from '../keys/text-layer.js'
import { cut, firstTimeOnly, type ListOptions, nodeAt, overridesOf } from './listing.js'

/** Options of `findRoutes`. */
export interface RouteOptions extends ListOptions {
  /** A request such as `GET /owners/7`, or else a text that the path, the name or the handler's id must hold. */
  query?: string
}

/** The dispatches that lead to a handler from outside it. What is on their near side does not run in that request. */
const ASKS = new Set<string | undefined>(['request', 'link', 'rpc', 'socket', 'command'])

/** The routes that the code serves. A graph that was loaded from an export has none. */
export function findRoutes(graph: CodeGraph, options: RouteOptions = {}): Routes {
  options = checkCall('findRoutes', { graph }, options, ['limit', 'query'])
  const { query = '' } = options
  if (typeof query !== 'string')
    throw new CodemapError('invalid-argument', 'query must be a string; pass "GET /owners"')
  const text = query.trim().toLowerCase()
  const all = columnsOf(graph).routes()
  const holding = all.filter(({ method, path, name = '', handler }) =>
    `${method} ${path} ${handler?.id ?? ''} ${name}`.toLowerCase().includes(text),
  )
  const { items, omitted } = cut(holding.length > 0 ? holding : routesMeantBy(graph, query), options)
  return { routes: items, omitted }
}

/** The routes that a text such as `POST /owners/new` means, if it is a request. */
export function routesMeantBy(graph: CodeGraph, text: string): Route[] {
  const [, method, path] = /^\s*(?:([a-z]+)\s+)?(\/\S*)\s*$/i.exec(text) ?? []
  return path === undefined ? [] : matchRoutes(columnsOf(graph).routes(), method, path)
}

/** The routes whose handlers may run one of some nodes, or use it, at any depth. */
export function routesReaching(graph: CodeGraph, seeds: CodeNode[]): Route[] {
  const routes = columnsOf(graph).routes()
  if (routes.length === 0) return []
  const reached = new Set(seeds)
  const changed = new Set(seeds)
  /** For each node, the lines at which it leads on to the seeds. */
  const lines = new Map<string, number[]>()
  const isNew = firstTimeOnly()
  for (const node of reached) {
    // Beyond the first step a mention is not a run, or a router would lead to all its routes.
    const kinds = changed.has(node)
      ? (['invokes', 'dispatches', 'references', 'inherits'] as const)
      : (['invokes', 'dispatches'] as const)
    for (const { id } of [node, ...overridesOf(graph, node, 'out', isNew)]) {
      const renders = isTemplate(graph, node.file)
        ? graph.edgesTo(id, ['references']).filter(({ via }) => via === 'path')
        : []
      for (const { from, via, sites, line, confidence } of [
        ...graph.edgesTo(id, [...kinds, ...ownKindsOf(graph)]),
        ...renders,
      ]) {
        if (via === 'route' || via === 'interface' || ASKS.has(via) || confidence === 0) continue
        reached.add(nodeAt(graph, from))
        for (const at of line ? [line] : sites.map((site) => site.line)) appendTo(lines, from, at)
      }
    }
    if (node.visibility === 'local' && node.parent) reached.add(nodeAt(graph, node.parent))
  }
  const owners = new Set([...reached].map(({ parent }) => parent))
  return routes.filter(({ handler, inherited, inline }) => {
    if (inherited && reached.has(inherited)) return true
    if (!handler || changed.has(handler)) return handler !== undefined
    if (inline && handler.entry !== 'route')
      return lines.get(handler.id)?.some((line) => inline.startLine <= line && line <= inline.endLine)
    return reached.has(handler) || (handler.kind === 'class' && owners.has(handler.id))
  })
}
