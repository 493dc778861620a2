import type { CodeGraph } from '@codemap/core'
import { checkCall, requireChoice } from '@codemap/core/internal'
import { dotOf, mermaidOf } from './diagrams.js'
import { gexfOf } from './gexf.js'

/** `json` can be loaded again, `gexf` is for Gephi and graphology, and `mermaid` and `dot` are pictures. */
export type GraphFormat = 'json' | 'mermaid' | 'dot' | 'gexf'

const WRITERS: Record<GraphFormat, (graph: CodeGraph) => Iterable<string>> = {
  json: jsonOf,
  mermaid: mermaidOf,
  dot: dotOf,
  gexf: gexfOf,
}

/** In characters. */
const CHUNK = 1 << 16

/**
 * A graph as text, in chunks that are made as they are asked for, so that a slow reader holds the writing back. Pass
 * the result to `pipeline` from `node:stream/promises`, or join a small one with `[...chunks].join('')`.
 */
export function serializeGraph(graph: CodeGraph, format: GraphFormat = 'json'): Iterable<string> {
  checkCall('serializeGraph', { graph })
  return inChunks(WRITERS[requireChoice('format', format, Object.keys(WRITERS) as GraphFormat[])](graph))
}

function* inChunks(pieces: Iterable<string>): Iterable<string> {
  let chunk = ''
  for (const piece of pieces) {
    chunk += piece
    if (chunk.length < CHUNK) continue
    yield chunk
    chunk = ''
  }
  if (chunk !== '') yield chunk
}

/** What `exportGraph` gives, with a line for each entry. */
function* jsonOf(graph: CodeGraph): Iterable<string> {
  yield '{\n"version":1'
  for (const list of ['nodes', 'edges', 'openCalls'] as const) {
    yield `,\n"${list}":[`
    let separator = '\n'
    for (const entry of graph[list]()) {
      yield separator + JSON.stringify(entry)
      separator = ',\n'
    }
    yield ']'
  }
  yield '\n}\n'
}
