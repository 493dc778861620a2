/** What the answers to all queries have in common. */
import { type CodeEdge, type CodeGraph, type CodeNode, type OpenCall, parseId, type Site } from '@codemap/core'
import { requirePositiveInteger } from '@codemap/core/internal'
import { definitionOf } from './prototypes.js'

/** Options of any query that lists. */
export interface ListOptions {
  /** The most entries to give. Default: all. */
  limit?: number
}

export function cut<Item>(items: Item[], { limit }: ListOptions): { items: Item[]; omitted: number } {
  const kept = limit === undefined ? items : items.slice(0, requirePositiveInteger('limit', limit, 20))
  return { items: kept, omitted: items.length - kept.length }
}

/** The calls with no edge that may be calls of one of `nodes`, going by their names. */
export function possibleCallsOf(graph: CodeGraph, nodes: Iterable<CodeNode>): OpenCall[] {
  const ids = new Set<string>()
  const names = new Set<string>()
  for (const node of nodes) {
    ids.add(node.id)
    names.add(node.kind === 'constructor' ? (graph.node(node.parent ?? '')?.name ?? node.name) : node.name)
  }
  const mayReach = ({ outcome, candidates }: OpenCall): boolean =>
    outcome === 'unresolved' || (candidates?.some((id) => ids.has(id)) ?? false)
  return [...names].flatMap((name) => [...graph.openCalls({ name })].filter(mayReach))
}

/** Where an edge is in the file that it starts in. Those of a dispatch are where it is wired, which may be anywhere. */
export function sitesAtStart({ kind, from, line, sites }: CodeEdge): Site[] {
  if (kind !== 'dispatches') return sites
  const { file } = parseId(from)
  const own = sites.filter((site) => site.file === file)
  const isElsewhere = line !== undefined && !own.some((site) => site.line === line)
  return isElsewhere ? [{ ...sites[0], file, line, column: 0 }] : own
}

/** The node with an id that an edge gave. */
export function nodeAt(graph: CodeGraph, id: string): CodeNode {
  return graph.node(id) as CodeNode
}

export function childrenOf(graph: CodeGraph, node: CodeNode): CodeNode[] {
  return graph.edgesFrom(node.id, ['contains']).map(({ to }) => nodeAt(graph, to))
}

/** `node` and its constructors: a call of any of them makes one. */
export function withConstructors(graph: CodeGraph, node: CodeNode): CodeNode[] {
  const constructors = childrenOf(graph, node).filter(({ kind }) => kind === 'constructor')
  return [node, ...constructors.map((each) => definitionOf(graph, each))]
}

/** `node` and all that it contains, at any depth, with the definitions of what it only declares. */
export function withDescendants(graph: CodeGraph, node: CodeNode): CodeNode[] {
  const all = new Set([node])
  for (const next of all) for (const part of [...childrenOf(graph, next), definitionOf(graph, next)]) all.add(part)
  return [...all]
}

/** The methods that `node` overrides, or with `in`, that override it; at any distance, but only by way of those that `enters` accepts. */
export function overridesOf(
  graph: CodeGraph,
  node: CodeNode,
  direction: 'out' | 'in',
  enters: (id: string) => boolean = () => true,
): CodeNode[] {
  const found = new Set([node])
  for (const { id } of found) {
    const ids =
      direction === 'out'
        ? graph.edgesFrom(id, ['overrides']).map(({ to }) => to)
        : graph.edgesTo(id, ['overrides']).map(({ from }) => from)
    for (const other of ids) if (enters(other)) found.add(nodeAt(graph, other))
  }
  return [...found].slice(1)
}

/** Makes a test that accepts each id once. */
export function firstTimeOnly(): (id: string) => boolean {
  const met = new Set<string>()
  return (id) => !met.has(id) && met.add(id).has(id)
}

/** Hand-written source first; the order is otherwise kept. */
export function sourceFirst<Item extends { node: CodeNode }>(items: Item[]): Item[] {
  return items.toSorted((a, b) => Number(a.node.role !== 'source') - Number(b.node.role !== 'source'))
}
