/** The way that a request takes from its handler: to the storing or loading that its method asks for, if there is any. */

import type { CodeGraph, CodeNode, Route, Site, Span } from '@codemap/core'
import { NODE_KINDS, wordsOf } from '@codemap/core/internal'
import { READS, STORES, VERBS, WRITES } from '../conventions/storage-verbs.js'
import type { ControlFlow } from './control-flow.js'
import { reachFrom, wayTo } from './reach.js'

export interface ServingLine {
  /** For a handler with no name, they start after it. */
  nodes: number[]
  /** The call, in the last of them, that hands the work to a database's library. */
  storage?: Site
}

const INTERFACE = NODE_KINDS.indexOf('interface')
const FAR = { cost: 8, nodes: 300 }
/** Chosen by reading the flows of the applications in docs/frameworks.md. A step costs about 1. */
const WORTH = { storage: 8, verb: 3.5, write: 2, name: 0.7, word: 1.5, size: 2.5, hook: 4 }

/** `starts` is the handler, or for one with no name, what it calls. */
export function servingLine(graph: CodeGraph, flow: ControlFlow, route: Route, starts: number[]): ServingLine {
  const { columns } = flow
  const { method, path, handler, inline } = route
  const first = starts.flatMap((node): [number, number][] => (flow.runs(node) ? [[node, inline ? 1 : 0]] : []))
  const reach = reachFrom(flow, first, 'forward', FAR.cost, FAR.nodes)
  const fitOf = (spelling: string): number => {
    const name = spelling.replace(/.*\./, '')
    return VERBS[method]?.test(name) ? WORTH.verb : method !== 'GET' && WRITES.test(name) ? WORTH.write : 0
  }
  /** The last of the calls that fit best. One that a framework passes on to the repository's code is no end. */
  const storageIn = ({ id }: CodeNode, { startLine, endLine }: Span): Site | undefined =>
    columns
      .storageCallsOf(columns.positionOf(id) as number)
      .filter(({ line }) => startLine <= line && line <= endLine)
      .filter(
        ({ line }) =>
          !graph.edgesFrom(id, ['dispatches']).some((edge) => edge.via === 'injection' && edge.line === line),
      )
      .sort((a, b) => fitOf(a.name) - fitOf(b.name))
      .at(-1)
  // The last word of the path counts twice if the handler's name has it too.
  const lastWord = path.split('/').findLast((segment) => /^[a-z][\w-]*$/i.test(segment)) ?? ''
  const words = wordsOf(`${inline ? '' : handler?.name} ${lastWord}`)

  // What runs before an action loads its subject or its user, and is seldom the point of the request.
  const hooks = new Set(
    graph.edgesFrom(handler?.id ?? '', ['dispatches']).flatMap(({ to, via }) => (via === 'before' ? to : [])),
  )

  const lines = [...reach].map(([node, { cost }]) => {
    const own = columns.nodeAt(node)
    const nodes = wayTo(reach, node)
    const after = nodes.slice(inline ? 0 : 1).map((step) => columns.nodeAt(step))
    const storage = storageIn(own, own)
    // An interface that nothing here implements is filled in by a library, as a repository or a mapper is.
    const isGenerated =
      columns.nodes.kind[columns.nodes.parent[node]] === INTERFACE &&
      flow.steps(node, 'forward').length === 0 &&
      (STORES.test(own.id) || READS.test(own.name) || WRITES.test(own.name))
    const called = wordsOf(after[0]?.name ?? '')
    const shared = after.length === 0 ? 1.5 : Math.min(2, words.filter((word) => called.includes(word)).length)
    const worth =
      storage || isGenerated
        ? WORTH.storage +
          Math.max(
            fitOf(storage?.name ?? ''),
            (after.length === 0 ? 0 : isGenerated ? 1 : WORTH.name) * fitOf(own.name),
          )
        : after.length === 0 || flow.isAbstract(node)
          ? -WORTH.word * shared
          : (WORTH.size * sizeOf(own) + fitOf(own.name) / 2) / after.length
    return { nodes, storage, worth: worth + WORTH.word * shared - cost - (hooks.has(after[0]?.id) ? WORTH.hook : 0) }
  })
  const storage = inline && handler && storageIn(handler, inline)
  if (storage) lines.unshift({ nodes: [], storage, worth: WORTH.storage + WORTH.word + fitOf(storage.name) })
  const [best] = lines.sort((a, b) => b.worth - a.worth)
  return { nodes: best?.nodes ?? [], storage: best?.storage }
}

/** From 0 to 1. */
function sizeOf({ kind, startLine, endLine }: CodeNode): number {
  return kind === 'constructor' ? 0 : Math.min(endLine - startLine + 1, 20) / 20
}
