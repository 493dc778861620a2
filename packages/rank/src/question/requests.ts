/** Requests in a query, such as `POST /owners/new`, which stand for the code that serves them. */
import {
  type CodeGraph,
  type CodeNode,
  type FlowStep,
  formatId,
  type Highlight,
  type Route,
  type Site,
} from '@codemap/core'
import { type GraphColumns, matchRoutes } from '@codemap/core/internal'
import { leadingLines } from '../explore/describe-flow.js'
import type { Named } from './named-symbols.js'

export interface Request {
  /** The query without it. */
  rest: string
  /** Absent if none matches. */
  route?: Route
  /** Its handler, or for a function with no name, what that calls. */
  named?: Named
  /** A function with no name, as a node that has the id of what is around it. */
  inline?: CodeNode
  blindSpots: string[]
}

const REQUEST =
  /(?<![^\s`'"(])(?:(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ANY)\s+)?(?:https?:\/\/[^\s/]+)?(\/[^\s`'"]*)/i
const MOST_NAMED = 4

/** The first request in a text. A path with no method counts only if it is a route's. */
export function requestIn(graph: CodeGraph, columns: GraphColumns, text: string): Request | undefined {
  const [whole, method, written] = REQUEST.exec(text.slice(0, 2000)) ?? []
  const routes = whole === undefined ? [] : columns.routes()
  if (whole === undefined || routes.length === 0) return undefined
  const path = written.replace(/[.,;:?!)]+$/, '')
  const found = method || !/\.\w+(:\d+)*$/.test(path) ? matchRoutes(routes, method, path) : []
  if (found.length === 0) {
    const others = method ? matchRoutes(routes, undefined, path) : []
    const hint = others.length > 0 ? ` There is ${listOf(others)}.` : ''
    return method === method?.toUpperCase() && method
      ? { rest: text, blindSpots: [`No route matches ${method} ${path}.${hint}`] }
      : undefined
  }
  const [route, ...others] = found.toSorted(
    (a, b) => Number(b.handler?.role === 'source') - Number(a.handler?.role === 'source'),
  )
  const spelling = `${route.method} ${route.path}`
  const request: Request = {
    route,
    rest: text
      .replace(whole, ' ')
      .replace(/[`'"]\s+[`'"]/, ' ')
      .trim(),
    blindSpots: others.length > 0 ? [`It also matches ${listOf(others)}.`] : [],
  }
  const { file, line } = route
  const handler = route.inherited ?? route.handler
  const declared = `${spelling} is declared at ${file}:${line}`
  if (!handler) request.blindSpots.push(`${declared}, and served by code that is not in the repository.`)
  else if (handler.kind === 'class')
    request.blindSpots.push(`${declared}; ${handler.name} has no method of its own for it.`)
  if (handler && !route.inline)
    return { ...request, named: { spelling, nodes: [columns.positionOf(handler.id) as number] } }
  // With no handler, there is still the line that declares it.
  const span = route.inline ?? { file, startLine: line, endLine: line }
  const { id, role } = handler ?? (graph.node(formatId(file)) as CodeNode)
  const inline: CodeNode = {
    id,
    role,
    ...span,
    kind: 'function',
    name: spelling,
    line: span.startLine,
    signature: spelling,
  }
  const nodes = handler ? callsIn(graph, inline).map(({ to }) => columns.positionOf(to) as number) : []
  return { ...request, inline, ...(nodes.length > 0 && { named: { spelling, nodes } }) }
}

/** Ends the first flow with a call of a database's library, whose line is then the last to be cut. */
export function endWith(storage: Site, [steps]: FlowStep[][], highlights: Highlight[]): void {
  const last = steps[steps.length - 1]
  last.storage = storage
  const highlight = highlights.find(({ node }) => node === last.node)
  if (highlight) highlight.lines = [...new Set([storage.line, ...highlight.lines])]
}

/** Puts a function with no name at the head of an answer. */
export function startWith(graph: CodeGraph, node: CodeNode, flows: FlowStep[][], highlights: Highlight[]): void {
  const calls = callsIn(graph, node)
  const first = flows[0]?.[0]
  const site = calls.find(({ to }) => to === first?.node.id)?.site
  if (site) flows[0] = [{ node, how: 'starts' }, { node: first.node, how: 'calls', site }, ...flows[0].slice(1)]
  else flows.unshift([{ node, how: 'starts' }])
  for (const highlight of highlights)
    if (highlight.role === 'named' && calls.some(({ to }) => to === highlight.node.id)) highlight.role = 'flow'
  const lines = leadingLines(graph, node, (id) => (id === first?.node.id ? 4 : 1))
  highlights.unshift({ node, score: 1, role: 'named', lines })
}

function callsIn(graph: CodeGraph, { id, startLine, endLine }: CodeNode): { to: string; site: FlowStep['site'] }[] {
  return graph.edgesFrom(id, ['invokes']).flatMap(({ to, sites }) => {
    const site = sites.find(({ line, confidence }) => startLine <= line && line <= endLine && confidence > 0)
    return site ? { to, site } : []
  })
}

function listOf(routes: Route[]): string {
  const named = routes.slice(0, MOST_NAMED).map(({ method, path, file, line }) => `${method} ${path} (${file}:${line})`)
  return [...named, ...(routes.length > MOST_NAMED ? [`${routes.length - MOST_NAMED} more`] : [])].join(', ')
}
