import { type CodeEdgeKind, type CodeGraph, CodemapError, type CodeNode, type Neighbour } from '@codemap/core'
import { renderNeighbours } from '@codemap/disclose/internal'
import { findHierarchy } from '@codemap/graph/internal-queries'
import { ownKindsOf } from '@codemap/graph/records'
import type { Seen } from './seen.js'
import type { ShowOptions } from './show.js'

/** Options of `repo.expand`. */
export interface ExpandOptions extends ShowOptions {
  /** `out` is what it uses, and `in` what uses it. Default `both`. */
  direction?: 'in' | 'out' | 'both'
  /** Default: all but `contains` and `imports` for a function, and all for anything else. */
  edgeKinds?: readonly CodeEdgeKind[]
  /** 1, the default, or 2. */
  depth?: number
  /** The most neighbours. Default 50. */
  limit?: number
}

/** The result of `repo.expand`. */
export interface Expansion {
  text: string
  tokens: number
  encoding: string
  symbol: CodeNode
  neighbours: Neighbour[]
  /** How many the limit and the budget left out. */
  omitted: number
  /** The handle to pass to the next call. */
  seen: string
}

/** In the order that they are listed. */
const KINDS: CodeEdgeKind[] = ['invokes', 'dispatches', 'overrides', 'inherits', 'contains', 'references', 'imports']

export function expand(graph: CodeGraph, symbol: CodeNode, seen: Seen, options: ExpandOptions): Expansion {
  const { limit = 50, budget = Number.MAX_SAFE_INTEGER, encoding, countTokens } = options
  if (!Number.isSafeInteger(limit) || limit < 1) throw invalid('limit must be a positive integer', limit, '50')
  const all = neighboursOf(graph, symbol, options)
  const keyOf = ({ node }: Neighbour): string => seen.keyFor(`${node.id} ${node.signature}`)
  const known = new Set(seen.keys)
  const { included: neighbours, ...fitted } = renderNeighbours(graph, symbol, all.slice(0, limit), {
    budget,
    encoding,
    countTokens,
    total: all.length,
    wasShown: (neighbour) => known.has(keyOf(neighbour)),
    footer: (shown) => `seen: ${seen.handleWith(shown.map(keyOf))}`,
  })
  return {
    ...fitted,
    symbol,
    neighbours,
    omitted: all.length - neighbours.length,
    seen: seen.save(neighbours.map(keyOf)),
  }
}

/** Nearest first, and source before tests. A second step keeps the direction of the first. */
function neighboursOf(
  graph: CodeGraph,
  symbol: CodeNode,
  { direction = 'both', edgeKinds, depth = 1 }: ExpandOptions,
): Neighbour[] {
  if (depth !== 1 && depth !== 2) throw invalid('depth must be 1 or 2', depth, '2')
  if (!['in', 'out', 'both'].includes(direction)) throw invalid('direction must be in, out or both', direction, 'both')
  const known = [...KINDS, ...ownKindsOf(graph)]
  if (edgeKinds && !(Array.isArray(edgeKinds) && edgeKinds.every((kind) => known.includes(kind))))
    throw invalid(`edge kinds must be a list of ${known.join(', ')}`, edgeKinds, 'invokes')
  const listed = new Set([symbol.id])
  const beside = (of: CodeNode, way: 'in' | 'out', level: number): Neighbour[] => {
    const isContainer = level === 1 && way === 'out' && of.complexity === undefined
    const kinds = edgeKinds ?? known.filter((kind) => kind !== 'contains' || isContainer)
    const edges = way === 'out' ? graph.edgesFrom(of.id, kinds) : graph.edgesTo(of.id, kinds)
    // An implementation is listed as an override already.
    const telling = edges.filter(({ via }) => via !== 'interface' || !kinds.includes('overrides'))
    return telling.flatMap((edge) => {
      const { from, to, kind } = edge
      const isPrototype = kind === 'overrides' && findHierarchy(graph, from).prototypes.some(({ id }) => id === to)
      const via = isPrototype ? 'prototype' : edge.via
      const node = graph.node(way === 'out' ? to : from)
      return node ? { node, of: of.id, direction: way, kind, ...(via && { via }), depth: level } : []
    })
  }
  const rankOf = ({ node, kind }: Neighbour): number =>
    known.indexOf(kind) + (node.role === symbol.role ? 0 : known.length)
  const distinct = (found: Neighbour[]): Neighbour[] =>
    found.sort((a, b) => rankOf(a) - rankOf(b)).filter(({ node }) => !listed.has(node.id) && listed.add(node.id))
  const first = distinct(
    (['out', 'in'] as const).flatMap((way) =>
      direction === way || direction === 'both' ? beside(symbol, way, 1) : [],
    ),
  )
  return depth === 1 ? first : [...first, ...distinct(first.flatMap((each) => beside(each.node, each.direction, 2)))]
}

function invalid(wanted: string, got: unknown, example: string): CodemapError {
  return new CodemapError('invalid-argument', `${wanted}, got ${JSON.stringify(got)}; pass ${example}`)
}
