import { type CodeEdge, type CodeEdgeKind, type CodeGraph, CodemapError, type CodeNode, formatId } from '@codemap/core'
import {
  checkCall,
  EDGE_KINDS,
  isWithin,
  normalizePath,
  ownKindsOf,
  requireChoice,
  requirePositiveInteger,
} from '@codemap/core/internal'
import { findNode } from '../find-node.js'
import { nodeAt, withDescendants } from '../queries/listing.js'
import { graphOf } from '../store/memory-graph.js'

/** Options of `subgraph`. */
export interface SubgraphOptions {
  /** Symbols, files or folders, each with all that it contains. Default: the whole graph. */
  around?: string | readonly string[]
  /** With `around`: the most edges to follow in a row, or `Infinity`. Default 1. */
  depth?: number
  /** With `around`: `out` follows edges to what is used, and `in` to the users. Default `both`. */
  direction?: 'out' | 'in' | 'both'
  /** The kinds of edge to follow and to keep, beside `contains`. Default: all. */
  edgeKinds?: readonly CodeEdgeKind[]
  /**
   * `file` keeps only files. All edges from one to another become one, with their total weight, the kind of the
   * heaviest, the highest confidence and no sites. Contradicted edges are left out. Default `symbol`.
   */
  level?: 'symbol' | 'file'
}

/**
 * A part of a graph, as a graph: the nodes near some starts, the edges among them, and the types and files that hold
 * them. With `both` directions it has the users of the starts and what they use, but not the other users of that.
 */
export function subgraph(graph: CodeGraph, options: SubgraphOptions = {}): CodeGraph {
  options = checkCall('subgraph', { graph }, options, ['around', 'depth', 'direction', 'edgeKinds', 'level'])
  const { around, depth = 1, direction = 'both', edgeKinds, level = 'symbol' } = options
  requireChoice('direction', direction, ['both', 'out', 'in'])
  requireChoice('level', level, ['symbol', 'file'])
  if (Array.isArray(around) && around.length === 0)
    throw new CodemapError('invalid-argument', 'around is empty; pass a symbol or a path, or leave it out for all')
  if (depth !== Infinity) requirePositiveInteger('depth', depth, 2)
  if (edgeKinds !== undefined && !Array.isArray(edgeKinds))
    throw new CodemapError('invalid-argument', 'edgeKinds must be a list; pass ["invokes"]')
  for (const kind of edgeKinds ?? []) requireChoice('each edge kind', kind, [...EDGE_KINDS, ...ownKindsOf(graph)])
  const isKept = ({ kind }: CodeEdge): boolean => kind !== 'contains' && (edgeKinds?.includes(kind) ?? true)
  if (around === undefined) {
    if (level === 'file') return graphOf(graph.files({ all: true }), betweenFiles(graph, graph.edges(), isKept))
    if (edgeKinds === undefined) return graph
    return graphOf([...graph.nodes()], [...graph.edges(['contains', ...edgeKinds])], [...graph.openCalls()])
  }

  const starts = [around].flat().flatMap((name) => startsOf(graph, name).map(({ id }) => id))
  const ways = direction === 'both' ? (['out', 'in'] as const) : [direction]
  const near = new Set(ways.flatMap((way) => reach(graph, starts, way, depth, isKept)))
  const nodes = withContainers(graph, near)
  const ids = new Set(nodes.map(({ id }) => id))
  const edges = nodes
    .flatMap(({ id }) => graph.edgesFrom(id))
    .filter((edge) =>
      isKept(edge) ? near.has(edge.from) && near.has(edge.to) : edge.kind === 'contains' && ids.has(edge.to),
    )
  if (level === 'file') {
    const files = nodes.filter(({ kind }) => kind === 'file')
    return graphOf(files, betweenFiles(graph, edges, isKept))
  }
  const calls = nodes.flatMap(({ id }) => (near.has(id) ? [...graph.openCalls({ from: id })] : []))
  return graphOf(nodes, edges, calls)
}

/** A path wins over a symbol of the same name, which can still be named by its id. */
function startsOf(graph: CodeGraph, name: string): CodeNode[] {
  const path = typeof name === 'string' && name.trim() !== '' ? normalizePath(name) : undefined
  const files = graph.files({ all: true }).filter(({ file }) => path !== undefined && isWithin(file, path))
  return (files.length > 0 ? files : [findNode(graph, name)]).flatMap((node) => [
    ...withDescendants(graph, node),
    ...(node.kind === 'file' ? graph.symbolsIn(node.file) : []),
  ])
}

function reach(
  graph: CodeGraph,
  starts: string[],
  way: 'out' | 'in',
  depth: number,
  isKept: (edge: CodeEdge) => boolean,
): string[] {
  const distances = new Map(starts.map((id) => [id, 0]))
  for (const [id, distance] of distances) {
    if (distance === depth) break
    for (const edge of way === 'out' ? graph.edgesFrom(id) : graph.edgesTo(id)) {
      const next = way === 'out' ? edge.to : edge.from
      if (isKept(edge) && !distances.has(next)) distances.set(next, distance + 1)
    }
  }
  return [...distances.keys()]
}

/** The nodes with these ids and all that hold them, in the graph's own order. */
function withContainers(graph: CodeGraph, ids: Set<string>): CodeNode[] {
  const all = new Set(ids)
  for (const id of all) {
    const { file, parent = id } = nodeAt(graph, id)
    all.add(formatId(file)).add(parent)
  }
  return graph
    .files({ all: true })
    .filter(({ id }) => all.has(id))
    .flatMap((file) => [file, ...graph.symbolsIn(file.file).filter(({ id }) => all.has(id))])
}

function betweenFiles(graph: CodeGraph, edges: Iterable<CodeEdge>, isKept: (edge: CodeEdge) => boolean): CodeEdge[] {
  const pairs = new Map<string, { joined: CodeEdge; heaviest: number }>()
  for (const edge of edges) {
    // With its sites gone, nothing would say that an edge is contradicted.
    if (!isKept(edge) || edge.confidence === 0) continue
    const [from, to] = [edge.from, edge.to].map((id) => formatId(nodeAt(graph, id).file))
    if (from === to) continue
    const { kind, weight, provenance, confidence } = edge
    const key = `${from}#${to}`
    const pair = pairs.get(key)
    if (!pair) {
      pairs.set(key, { joined: { from, to, kind, weight, provenance, confidence, sites: [] }, heaviest: weight })
      continue
    }
    const { joined } = pair
    joined.weight = Math.round((joined.weight + weight) * 1000) / 1000
    if (confidence > joined.confidence) Object.assign(joined, { provenance, confidence })
    if (weight > pair.heaviest) [joined.kind, pair.heaviest] = [kind, weight]
  }
  return Array.from(pairs.values(), ({ joined }) => joined)
}
