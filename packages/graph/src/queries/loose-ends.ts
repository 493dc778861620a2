/** The requests, jobs and events that match nothing, which is where a known flow may go on unseen. */
import type { CodeGraph, CodeNode, LooseEnd } from '@codemap/core'
import { COLUMNS, columnsOf, NAMED_METHODS } from '@codemap/core/internal'
import { isTemplate } from '../keys/text-layer.js'
import { coreOf } from '../layers/layered-graph.js'
import { RecordGraph } from '../store/record-graph.js'

/** The name of the open call that a template's form makes when it matches no route. */
const FORM = /^[A-Z]+ \S/

/** Those that some nodes send, in the order of the nodes. */
export function looseEndsFrom(graph: CodeGraph, nodes: CodeNode[]): { looseEnds?: LooseEnd[] } {
  const order = new Map(nodes.map(({ id }, index) => [id, index]))
  const sent = allLooseEnds(graph, [...order.keys()])
  const forms = nodes
    .filter(({ file }) => isTemplate(graph, file))
    .flatMap(({ id }) => [...graph.openCalls({ from: id })].filter(({ name }) => FORM.test(name)))
    .map(({ from, file, line, name }): LooseEnd => ({ from, file, line, via: 'request', name }))
  return listed([...sent, ...forms].sort((a, b) => (order.get(a.from) ?? 0) - (order.get(b.from) ?? 0)))
}

/** Those that may be meant for one of some nodes: a request that ends in a word of its route, or any job if it waits for one. */
export function looseEndsTo(graph: CodeGraph, nodes: Iterable<CodeNode>): { looseEnds?: LooseEnd[] } {
  const entries = new Set([...nodes].filter(({ entry }) => entry === 'route' || entry === 'handler'))
  if (entries.size === 0) return {}
  const routes = columnsOf(graph)
    .routes()
    .filter(({ handler, inherited }) => [handler, inherited].some((node) => node && entries.has(node)))
  const waits = [...entries].some(({ entry }) => entry === 'handler')
  return listed(
    allLooseEnds(graph).filter(({ via, name = '' }) => {
      if (via === 'job' || via === 'signal') return waits
      const [, method, target = ''] = /^(?:([A-Z]+) )?(.*)$/s.exec(name) ?? []
      const word = wordsOf(target).at(-1)
      return routes.some((route) => {
        const isNamed = NAMED_METHODS.includes(route.method)
        const fits = method === route.method || (!isNamed && via === 'request' && (!method || route.method === 'ANY'))
        return fits && (word === undefined ? isNamed : wordsOf(route.path).includes(word))
      })
    }),
  )
}

function allLooseEnds(graph: CodeGraph, ids?: string[]): LooseEnd[] {
  const core = coreOf(graph)
  return core instanceof RecordGraph ? core[COLUMNS].dispatches.looseEnds(ids) : []
}

function wordsOf(path: string): string[] {
  return path.toLowerCase().match(/[a-z]{2,}/g) ?? []
}

function listed(looseEnds: LooseEnd[]): { looseEnds?: LooseEnd[] } {
  return looseEnds.length > 0 ? { looseEnds } : {}
}
