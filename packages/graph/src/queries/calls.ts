import type { CallEntry, Callees, Callers } from '@codemap/core'
import { type CallOutcome, type CodeEdge, type CodeGraph, type CodeNode, formatId } from '@codemap/core'
import { checkCall, compareText, ownKindsOf } from '@codemap/core/internal'
import { findNode } from '../find-node.js'
import { coreOf } from '../layers/layered-graph.js'
import { RecordGraph } from '../store/record-graph.js'
import { countOutcomes } from '../store/summaries.js'
import {
  cut,
  type ListOptions,
  nodeAt,
  overridesOf,
  possibleCallsOf,
  sitesAtStart,
  sourceFirst,
  withConstructors,
  withDescendants,
} from './listing.js'
import { looseEndsFrom, looseEndsTo } from './loose-ends.js'
import { definitionOf } from './prototypes.js'

/** Who calls a symbol: directly, through a method that it overrides, or for a type, by constructing it. */
export function findCallers(graph: CodeGraph, symbol: string, options: ListOptions = {}): Callers {
  options = checkCall('findCallers', { graph }, options, ['limit'])
  const node = definitionOf(graph, findNode(graph, symbol))
  const targets = node.kind === 'file' ? withDescendants(graph, node) : withConstructors(graph, node)
  const into = (ends: CodeNode[], ...kinds: string[]): CallEntry[] =>
    sourceFirst(
      gather(
        graph,
        ends.flatMap(({ id }) => graph.edgesTo(id, kinds)),
        'from',
      ).filter((entry) => node.kind !== 'file' || entry.node.file !== node.file),
    )
  const indirect = overridesOf(graph, node, 'out').flatMap((base) => {
    // `super.open()` names the base and can reach nothing else.
    const isSuperCall = (entry: CallEntry): boolean => entry.sites.every((site) => site.exact)
    return into([base], 'invokes')
      .filter((entry) => !isSuperCall(entry))
      .map((entry) => ({ ...entry, through: base.id }))
  })
  const callers = cut([...into(targets, 'invokes'), ...indirect], options)
  const references = cut(into([node], 'references', ...ownKindsOf(graph)), options)
  const dispatchers = cut(sourceFirst(targets.flatMap((target) => dispatchersOf(graph, target))), options)
  return {
    symbol: node,
    callers: callers.items,
    references: references.items,
    ...(dispatchers.items.length > 0 && { dispatchers: dispatchers.items }),
    omitted: callers.omitted + references.omitted + dispatchers.omitted,
    unresolved: possibleCallsOf(graph, targets),
    ...looseEndsTo(graph, targets),
  }
}

/** An interface's callers are listed as calls. */
function dispatchersOf(graph: CodeGraph, { id }: CodeNode): CallEntry[] {
  return graph
    .edgesTo(id, ['dispatches'])
    .filter(({ via }) => via !== 'interface' && via !== 'route')
    .map((edge) => ({ node: nodeAt(graph, edge.from), via: edge.via, sites: sitesAtStart(edge) }))
}

/** What a symbol calls, in order of first call. The calls of all that it contains count as its own. */
export function findCallees(graph: CodeGraph, symbol: string, options: ListOptions = {}): Callees {
  options = checkCall('findCallees', { graph }, options, ['limit'])
  const node = definitionOf(graph, findNode(graph, symbol))
  const owners = withDescendants(graph, node)
  const entries = gather(
    graph,
    owners.flatMap(({ id }) => graph.edgesFrom(id, ['invokes'])),
    'to',
  )
  entries.sort((a, b) => a.sites[0]?.line - b.sites[0]?.line || a.sites[0]?.column - b.sites[0]?.column || 0)
  const { items, omitted } = cut(entries, options)
  const open = owners.flatMap(({ id }) => [...graph.openCalls({ from: id })])
  const unresolved = open.filter(({ outcome }) => outcome !== 'external')
  const callees = items.map((entry) => ({
    ...entry,
    overrides: overridesOf(graph, entry.node, 'in').map(({ id }) => id),
  }))
  return {
    symbol: node,
    callees,
    omitted,
    unresolved,
    external: open.length - unresolved.length,
    ...looseEndsFrom(graph, owners),
  }
}

/** How the call sites of each language were resolved, as counts. */
export function countCallOutcomes(graph: CodeGraph): Record<string, Record<CallOutcome, number>> {
  checkCall('countCallOutcomes', { graph })
  const languages = [...new Set(graph.files().map(({ language = '' }) => language))].sort(compareText)
  const counts = Object.fromEntries(
    languages.map((name) => [name, { resolved: 0, guessed: 0, ambiguous: 0, external: 0, unresolved: 0 }]),
  )
  const count = (file: string, outcome: CallOutcome): void => {
    const node = graph.node(formatId(file))
    if (node?.format === undefined && counts[node?.language ?? '']) counts[node?.language ?? ''][outcome]++
  }
  const core = coreOf(graph)
  if (core instanceof RecordGraph) {
    for (const { facts, links } of core.sources) countOutcomes(links, counts[facts.header.language])
    return counts
  }
  // A call on a receiver of several possible types has an edge to each, and is still one site.
  const seen = new Set<string>()
  for (const { sites } of graph.edges(['invokes'])) {
    for (const { file, line, column, provenance, contradicted } of sites) {
      if (provenance === 'synthesized' || contradicted) continue
      const key = `${line}:${column}:${file}`
      if (!seen.has(key)) count(file, provenance === 'guessed' ? 'guessed' : 'resolved')
      seen.add(key)
    }
  }
  for (const { file, outcome } of graph.openCalls()) count(file, outcome)
  return counts
}

function gather(graph: CodeGraph, edges: CodeEdge[], end: 'from' | 'to'): CallEntry[] {
  const entries = new Map<string, CallEntry>()
  for (const edge of edges) {
    const sites = [...(entries.get(edge[end])?.sites ?? []), ...edge.sites].sort(
      (a, b) => a.line - b.line || a.column - b.column,
    )
    entries.set(edge[end], { node: nodeAt(graph, edge[end]), sites })
  }
  return [...entries.values()]
}
