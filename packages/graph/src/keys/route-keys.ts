/** The edges from the forms and links of templates, and to the procedures of schemas, by the routes of the code. */
import type { CodeEdge, CodeNode, OpenCall, Site } from '@codemap/core'
import { columnsOf, type TextFacts } from '@codemap/core/internal'
import { MOST_TARGETS } from '../dispatch/wiring.js'
import { edgeOf } from '../store/edges.js'
import type { RecordGraph } from '../store/record-graph.js'
import type { DefinedKeys } from './defined-keys.js'

/** As for other dispatches: the edge is real for some uses of its source. */
const CONFIDENCE = 0.8

type Use = TextFacts['uses'][number]

/** The edges to the routes that a template's key means. */
export function requestEdges(from: CodeNode, use: Use, code: RecordGraph): CodeEdge[] {
  const handlers = code.views.frameworks
    .routesMeantBy(use.key)
    .flatMap(({ handler, inherited }) => [handler ?? [], isLink(use) ? [] : (inherited ?? [])].flat())
  return edgesToHandlers(from, use, handlers, code)
}

export function edgesToHandlers(from: CodeNode, use: Use, handlers: number[], code: RecordGraph): CodeEdge[] {
  const { key, line, column } = use
  const targets = new Set(handlers)
  const site: Site = { file: from.file, line, column, name: key, provenance: 'synthesized', confidence: CONFIDENCE }
  return [...(targets.size > MOST_TARGETS ? [] : targets)].map((to) => ({
    ...edgeOf(from.id, columnsOf(code).idAt(to), 'dispatches', [site]),
    via: isLink(use) ? 'link' : 'request',
    line,
  }))
}

/** A request that matches no route is a call that leads nowhere. */
export function unmatchedForm({ id, file }: CodeNode, use: Use, code: RecordGraph): OpenCall[] {
  const { key: name, line, column } = use
  if (isLink(use) || !code.views.frameworks.hasRoutes) return []
  return [{ from: id, file, line, column, name, outcome: 'unresolved', cause: 'unknown-name' }]
}

/** What only names a route, or asks for it with `GET`, is a link. */
function isLink({ key }: Use): boolean {
  return !/^(?!GET )[A-Z]+ /.test(key)
}

/** The method that implements a procedure depends on its declaration. */
export function procedureEdges(code: RecordGraph, defined: DefinedKeys): CodeEdge[] {
  return columnsOf(code)
    .routes()
    .flatMap(({ method, path, handler }) => {
      if (method !== 'RPC' || !handler) return []
      const { id, file, name, line = handler.startLine } = handler
      const site: Site = { file, line, column: 0, name, provenance: 'resolved', confidence: 1 }
      const declared = defined.match('rpc', path.replace('/', '.'), file)?.nodes ?? []
      return declared.map((node) => ({ ...edgeOf(id, node.id, 'references', [site]), via: 'rpc' }))
    })
}
