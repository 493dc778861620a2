/** The graph as plain data, and as a graphology graph for that library's algorithms and renderers. */

import { type CodeEdge, type CodeGraph, CodemapError, type CodeNode, type OpenCall } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'
import { MultiDirectedGraph } from 'graphology'
import { compareNodes, type Link, MemoryGraph } from './store/memory-graph.js'

/** A whole graph as JSON-ready data, in canonical order. */
export interface GraphExport {
  /** The version of this format. */
  version: 1
  nodes: CodeNode[]
  edges: CodeEdge[]
  openCalls: OpenCall[]
}

/** A directed multigraph keyed by node id. Attributes are the other fields of each node and edge. */
export type GraphologyGraph = MultiDirectedGraph<
  Omit<CodeNode, 'id'>,
  Omit<CodeEdge, 'from' | 'to'>,
  { openCalls?: OpenCall[] }
>

/** The whole graph as plain data. */
export function exportGraph(graph: CodeGraph): GraphExport {
  checkCall('exportGraph', { graph })
  return { version: 1, nodes: [...graph.nodes()], edges: [...graph.edges()], openCalls: [...graph.openCalls()] }
}

/** Copies a graph into graphology. That takes about ten times the memory, so prefer it for small graphs. */
export function toGraphology(graph: CodeGraph): GraphologyGraph {
  checkCall('toGraphology', { graph })
  const copy: GraphologyGraph = new MultiDirectedGraph()
  copy.setAttribute('openCalls', [...graph.openCalls()])
  for (const { id, ...attributes } of graph.nodes()) copy.addNode(id, attributes)
  for (const { from, to, ...attributes } of graph.edges())
    copy.addEdgeWithKey(`${from} ${attributes.kind} ${to}`, from, to, attributes)
  return copy
}

/** The reverse of `toGraphology`, for a graph that may have had nodes and edges added or dropped. */
export function fromGraphology(graph: GraphologyGraph): CodeGraph {
  checkCall('fromGraphology', { graphology: graph })
  const nodes = graph.mapNodes((id, attributes): CodeNode => {
    if (
      typeof attributes.file !== 'string' ||
      typeof attributes.kind !== 'string' ||
      typeof attributes.name !== 'string'
    ) {
      throw new CodemapError(
        'invalid-argument',
        `node "${id}" needs the attributes kind, name and file, as toGraphology gives them`,
      )
    }
    return { id, ...attributes }
  })
  nodes.sort(compareNodes)
  const positions = new Map(nodes.map((node, index) => [node.id, index]))
  const links = graph.mapEdges(
    (key, { kind, sites = [], weight, provenance, confidence, via, line, observed }, source, target): Link[] => {
      if (typeof kind !== 'string' || kind === '')
        throw new CodemapError('invalid-argument', `edge "${key}" has no kind; give it one, such as "references"`)
      const stated = Object.fromEntries(
        Object.entries({ weight, provenance, confidence, via, line, observed }).filter(
          ([, value]) => value !== undefined,
        ),
      )
      const link = { from: positions.get(source) ?? 0, to: positions.get(target) ?? 0, kind, stated }
      return sites.length === 0 ? [link] : sites.map((site) => ({ ...link, site }))
    },
  )
  return new MemoryGraph(
    nodes,
    links.flat(),
    (graph.getAttribute('openCalls') ?? []).filter(({ from }) => positions.has(from)),
  )
}
