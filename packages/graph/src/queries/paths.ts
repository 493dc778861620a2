import type { Paths } from '@codemap/core'
import { type CodeEdge, type CodeGraph, CodemapError, type CodeNode, type FlowStep, formatId } from '@codemap/core'
import { appendTo, checkCall, requirePositiveInteger } from '@codemap/core/internal'
import { findNode } from '../find-node.js'
import { isTemplate } from '../keys/text-layer.js'
import { type ListOptions, nodeAt, possibleCallsOf, withDescendants } from './listing.js'
import { looseEndsFrom } from './loose-ends.js'
import { definitionOf } from './prototypes.js'

/** A path of plain calls is preferred to a slightly shorter one that needs a function to be called by someone else. */
const COST = { starts: 0, calls: 2, dispatches: 1, mentions: 7, follows: Infinity }
const WIRED_COST = 3
const GUESS_COST = 2
const GUESS_CONFIDENCE = 0.3
const RUNNABLE = new Set(['function', 'method', 'constructor', 'property', 'constant', 'variable', 'field'])

/** The shortest ways in which running `from` leads to `to`; three unless `limit` says otherwise. A name with several definitions stands for all of them. */
export function findPaths(graph: CodeGraph, from: string, to: string, options: ListOptions = {}): Paths {
  const { limit = 3 } = checkCall('findPaths', { graph }, options, ['limit'])
  requirePositiveInteger('limit', limit, 3)
  const [starts, ends] = [meaningsOf(graph, from), meaningsOf(graph, to)]
  const targets = ends.flatMap((end) => withDescendants(graph, end))
  const sources = starts.flatMap((start) => (RUNNABLE.has(start.kind) ? start : withTemplate(graph, start)))
  const roles = new Set(['source', starts[0].role, ends[0].role])
  const goals = new Set(ends.flatMap((end) => withTemplate(graph, end)))
  const known = walk(sources, goals, roles, (node, isExact) => hopsFrom(graph, node, isExact))
  const { arrivals, reached } =
    known.reached.length > 0
      ? known
      : walk(sources, goals, roles, (node, isExact) => [
          ...hopsFrom(graph, node, isExact),
          ...guessesFrom(graph, node, ends),
        ])

  const paths: FlowStep[][] = []
  const unfinished = reached
    .reverse()
    .map((node): { node: CodeNode | undefined; rest: FlowStep[] } => ({ node, rest: [] }))
  for (let next = unfinished.pop(); next && paths.length < limit; next = unfinished.pop()) {
    if (!next.node) paths.push(next.rest)
    else
      for (const { previous, hop } of arrivals.get(next.node)?.ways.toReversed() ?? [])
        unfinished.push({ node: previous, rest: [hop, ...next.rest] })
  }
  // With no path to pick by, an ambiguous name is refused as anywhere else.
  const meant = (name: string, meanings: CodeNode[], hop: FlowStep | undefined): CodeNode =>
    meanings.find((node) => hop && withTemplate(graph, node).includes(hop.node)) ?? findNode(graph, name)
  return {
    from: meant(from, starts, paths[0]?.[0]),
    to: meant(to, ends, paths[0]?.at(-1)),
    paths,
    unresolved: possibleCallsOf(
      graph,
      targets.filter((node) => node.visibility !== 'local' || ends.includes(node)),
    ),
    ...(paths.length === 0 && whereItEnds(graph, [...known.arrivals.keys()])),
  }
}

function whereItEnds(graph: CodeGraph, reached: CodeNode[]): Pick<Paths, 'looseEnds' | 'stops'> {
  const stops = reached.flatMap(({ id, format }) => {
    const open = format ? [] : [...graph.openCalls({ from: id })].filter(({ outcome }) => outcome !== 'external')
    const followed = open.length > 0 ? graph.edgesFrom(id, ['dispatches']).map(({ line }) => line) : []
    return open.filter(({ line }) => !followed.includes(line))
  })
  return { ...looseEndsFrom(graph, reached), ...(stops.length > 0 && { stops }) }
}

interface Arrival {
  cost: number
  ways: { previous?: CodeNode; hop: FlowStep }[]
}

/** Goes out from the starts, cheapest first, until it has reached a goal. */
function walk(
  starts: CodeNode[],
  goals: Set<CodeNode>,
  roles: Set<string>,
  hops: (node: CodeNode, isExact: boolean) => FlowStep[],
): { arrivals: Map<CodeNode, Arrival>; reached: CodeNode[] } {
  const arrivals = new Map<CodeNode, Arrival>()
  const byCost = new Map<number, CodeNode[]>()
  const arrive = (hop: FlowStep, cost: number, previous?: CodeNode): void => {
    const known = arrivals.get(hop.node)
    if (known?.cost === cost) known.ways.push({ previous, hop })
    if (known && known.cost <= cost) return
    arrivals.set(hop.node, { cost, ways: [{ previous, hop }] })
    appendTo(byCost, cost, hop.node)
  }
  for (const node of starts) arrive({ node, how: 'starts' }, 0)

  let reached: CodeNode[] = []
  for (let cost = 0; byCost.size > 0 && reached.length === 0; cost++) {
    const nodes = (byCost.get(cost) ?? []).filter((node) => arrivals.get(node)?.cost === cost)
    byCost.delete(cost)
    reached = nodes.filter((node) => goals.has(node))
    for (const node of nodes) {
      for (const hop of hops(node, arrivals.get(node)?.ways.every((way) => way.hop.site?.exact) ?? false)) {
        if (roles.has(hop.node.role))
          arrive(
            hop,
            cost +
              (hop.via === 'link' ? COST.mentions : hop.via ? WIRED_COST : COST[hop.how]) +
              (hop.site?.provenance === 'guessed' ? GUESS_COST : 0),
            node,
          )
      }
    }
  }
  return { arrivals, reached }
}

/** A template runs as a whole, so its file stands for each of its parts. */
function withTemplate(graph: CodeGraph, node: CodeNode): CodeNode[] {
  const isPart = node.kind !== 'file' && node.format !== undefined && isTemplate(graph, node.file)
  return [...(isPart ? [nodeAt(graph, formatId(node.file))] : []), ...withDescendants(graph, node)]
}

/** Where no path is known: the overloads that a node's calls cannot choose among, and any of `ends` that they may mean. */
function guessesFrom(graph: CodeGraph, node: CodeNode, ends: CodeNode[]): FlowStep[] {
  return [...graph.openCalls({ from: node.id })].flatMap(({ file, line, column, name, cause, candidates }) => {
    const named = cause === 'unknown-receiver' ? ends.filter((end) => end.kind === 'method' && end.name === name) : []
    const site = { file, line, column, name, provenance: 'guessed' as const, confidence: GUESS_CONFIDENCE }
    const possible = candidates?.map((id) => nodeAt(graph, id)) ?? named
    const areOverloads = possible.every(({ parent }) => parent === possible[0].parent)
    return possible.flatMap((next) =>
      areOverloads || ends.includes(next) ? { node: next, how: 'calls' as const, site } : [],
    )
  })
}

/** All definitions of a name, or those in the source if it has any. */
function meaningsOf(graph: CodeGraph, name: string): CodeNode[] {
  try {
    return [definitionOf(graph, findNode(graph, name))]
  } catch (error) {
    if (!(error instanceof CodemapError) || error.code !== 'ambiguous-symbol') throw error
    const all = error.candidates.map((id) => nodeAt(graph, id))
    return all.some(({ role }) => role === 'source') ? all.filter(({ role }) => role === 'source') : all
  }
}

function hopsFrom(graph: CodeGraph, node: CodeNode, isExact: boolean): FlowStep[] {
  const hop = (id: string, how: FlowStep['how'], { sites }: CodeEdge): FlowStep => ({
    node: nodeAt(graph, id),
    how,
    ...(sites[0] && { site: sites[0] }),
  })
  const used = graph.edgesFrom(node.id, ['references'])
  const rendered = used.filter(({ via, to }) => via === 'path' && isTemplate(graph, nodeAt(graph, to).file))
  const mentioned = RUNNABLE.has(node.kind) ? [...used, ...graph.edgesFrom(node.id, ['contains'])] : []
  return [
    ...rendered.map((edge) => ({ ...hop(edge.to, 'dispatches', edge), via: 'template' })),
    ...graph
      .edgesFrom(node.id, ['invokes'])
      .flatMap((edge) => (edge.confidence > 0 ? hop(edge.to, 'calls', edge) : [])),
    ...graph
      .edgesFrom(node.id, ['dispatches'])
      .flatMap((edge) =>
        edge.via === 'interface' ? [] : { ...hop(edge.to, 'dispatches', edge), via: edge.via ?? 'dispatch' },
      ),
    ...(isExact ? [] : graph.edgesTo(node.id, ['overrides'])).map((edge) => hop(edge.from, 'dispatches', edge)),
    ...mentioned.map((edge) => hop(edge.to, 'mentions', edge)).filter((next) => RUNNABLE.has(next.node.kind)),
  ]
}
