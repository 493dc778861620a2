/** The edges from the forms and links of templates, and to the procedures of schemas, by the routes of the code. */
import type { CodeEdge, CodeNode, Site } from '@codemap/core'
import { columnsOf, type TextFacts } from '@codemap/core/internal'
import { MOST_TARGETS } from '../dispatch/wiring.js'
import { edgeOf } from '../store/edges.js'
import type { RecordGraph } from '../store/record-graph.js'
import type { DefinedKeys } from './defined-keys.js'

/** As for other dispatches: the edge is real for some uses of its source. */
const CONFIDENCE = 0.8

/** What only names a route, or asks for it with `GET`, is a link. */
export function requestEdges(
  from: CodeNode,
  { key, line, column }: TextFacts['uses'][number],
  code: RecordGraph,
): CodeEdge[] {
  const routes = code.views.frameworks.routesMeantBy(key)
  const via = /^(?!GET )[A-Z]+ /.test(key) ? 'request' : 'link'
  const targets = new Set(
    routes.flatMap(({ handler, inherited }) => [handler ?? [], via === 'link' ? [] : (inherited ?? [])].flat()),
  )
  const site: Site = { file: from.file, line, column, name: key, provenance: 'synthesized', confidence: CONFIDENCE }
  return [...(targets.size > MOST_TARGETS ? [] : targets)].map((to) => ({
    ...edgeOf(from.id, columnsOf(code).nodeAt(to).id, 'dispatches', [site]),
    via,
    line,
  }))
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
