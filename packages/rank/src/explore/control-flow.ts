/**
 * Where control can go from a function, and come from, with a cost for each step. A plain call of something that few
 * others call costs about 1. The costs were chosen on the `flows` benchmark.
 *
 * @module
 */
import { type CodeEdgeKind, type CodeGraph, formatId } from '@codemap/core'
import {
  allColumnsOf,
  BY_STRUCTURE,
  columnsOf,
  EDGE_KINDS,
  type GraphColumns,
  NODE_KINDS,
  ROLES,
  VISIBILITIES,
} from '@codemap/core/internal'
import { cPartOf, definesPrototype } from '../conventions/c-headers.js'
import { Arrivals } from './arrivals.js'
import { type CallerCounts, callerCountsOf } from './caller-counts.js'
import { CallingContext } from './calling-context.js'
import { type ControlTables, controlTablesOf } from './control-tables.js'
import { countAt, itemsOf } from './lists.js'

export interface Step {
  node: number
  cost: number
  kind: StepKind
}

/**
 * A `jump` is a call that the code does not spell out, a `link` takes another request, and a `mention` is of a function
 * that may never be called.
 */
export type StepKind = 'call' | 'jump' | 'link' | 'mention' | 'override'

export type Direction = 'forward' | 'backward'

const [INVOKES, DISPATCHES, OVERRIDES, REFERENCES] = (
  ['invokes', 'dispatches', 'overrides', 'references'] as const
).map((kind) => EDGE_KINDS.indexOf(kind))
const IS_CODE = NODE_KINDS.map((kind) => ['function', 'method', 'constructor', 'property', 'macro'].includes(kind))
const IS_HOLDER = NODE_KINDS.map((kind) => ['field', 'variable', 'constant'].includes(kind))
const SOURCE = ROLES.indexOf('source')
/** What each doubling of a function's callers adds to the cost of calling it. */
const CROWD = 0.2
const PROPERTY = NODE_KINDS.indexOf('property')
const LOCAL = VISIBILITIES.indexOf('local')
const COST = {
  call: 1,
  jump: 1.1,
  render: 1.3,
  link: 3,
  mention: 3,
  inside: 1.8,
  override: 0.2,
  aside: 4,
  observed: 0.6,
}

/** It is worked out once for a graph, over the columns of all its files. */
export function controlFlowOf(graph: CodeGraph): ControlFlow {
  const columns = allColumnsOf(graph)
  if (!columns.results.has(ControlFlow)) columns.results.set(ControlFlow, new ControlFlow(columns, graph))
  return columns.results.get(ControlFlow) as ControlFlow
}

export class ControlFlow {
  readonly context: CallingContext = new CallingContext(this)
  private readonly tables: ControlTables
  private readonly counts: CallerCounts
  private readonly arrivals: Arrivals
  /** The steps that a trace saw, each as `from` times the count of nodes plus `to`. */
  private readonly observed = new Set<number>()
  private readonly seen = new Set<number>()
  private readonly known = { forward: new Map<number, Step[]>(), backward: new Map<number, Step[]>() }
  /** By the path of a template: the ids of the handlers that it sends requests to. */
  private readonly requested = new Map<string, Set<string>>()
  private readonly between = new Map<number, Map<number, Step>>()

  constructor(
    readonly columns: GraphColumns,
    private readonly graph: CodeGraph,
  ) {
    this.tables = controlTablesOf(columns, columnsOf(graph))
    this.counts = callerCountsOf(columns)
    this.arrivals = new Arrivals(columns)
    for (const { from, to } of columns.observed()) {
      this.observed.add(from * columns.nodes.role.length + to)
      this.seen.add(from).add(to)
    }
  }

  /** Whether control can be in a node. */
  runs(node: number): boolean {
    const { kind, lineCount, file, parent } = this.columns.nodes
    if (this.tables.kinds[file[node]] !== 'source')
      return this.tables.kinds[file[node]] === 'template' && parent[node] < 0
    if (!IS_HOLDER[kind[node]]) return IS_CODE[kind[node]] && this.definitionOf(node) === node
    const [callers, overriders] = [this.counts.callers[node], this.counts.overriders[node]]
    return (
      (this.isActive(node) ? lineCount[node] > 1 || callers > 0 : callers > 0 && overriders > 0) ||
      countAt(this.tables.jumps.backward, node) > 0 ||
      this.seen.has(node)
    )
  }

  /** The template that a node is in, or else the node. */
  hostOf(node: number): number {
    const file = this.columns.nodes.file[node]
    return this.tables.kinds[file] === 'template' ? this.columns.fileStarts[file] : node
  }

  /** The functions and templates that use a key that a reader found, such as a message or a setting. */
  usersOfKey(node: number): number[] {
    const { file, parent } = this.columns.nodes
    const isKey = node >= this.tables.codeEnds[file[node]]
    if (!isKey) return []
    // The markup of a component belongs to its file, and stands for the handlers that it names.
    return this.arrivals
      .at(node)
      .origins.flatMap((user) =>
        this.tables.kinds[file[user]] === 'source' && parent[user] < 0
          ? this.steps(user, 'forward').flatMap((step) => (file[step.node] === file[user] ? step.node : []))
          : this.hostOf(user),
      )
  }

  /** Its words can lead to code: it is code, or it has a key that something uses. */
  isWorthReading(file: number): boolean {
    const { fileStarts } = this.columns
    if (this.tables.kinds[file] !== 'data') return true
    for (let node = fileStarts[file] + 1; node < fileStarts[file + 1]; node++)
      if (this.arrivals.at(node).edges.length > 0) return true
    return false
  }

  callerCount(node: number): number {
    return this.counts.callers[node]
  }

  /** Whether control may leave a node by an override or a jump. */
  branches(node: number): boolean {
    return this.counts.overrides[node] > 0 || countAt(this.tables.jumps.forward, node) > 0
  }

  viaOf(from: number, to: number): string | undefined {
    const { jumps, vias, viaNames } = this.tables
    const { starts, items } = jumps.forward
    let via: string | undefined
    let isFound = false
    for (let at = starts[from]; at < starts[from + 1]; at++) {
      if (items[at] !== to) continue
      // Of several ways, a link says least.
      if (!isFound || viaNames[vias[at]] !== 'link') via = viaNames[vias[at]]
      isFound = true
    }
    return via
  }

  /** The nodes that a node's edges of one kind lead to. */
  targetsOf(node: number, kind: CodeEdgeKind): number[] {
    const { starts, to, kind: kinds } = this.columns.edges
    const [code, found] = [EDGE_KINDS.indexOf(kind), [] as number[]]
    for (let edge = starts[node]; edge < starts[node + 1]; edge++)
      if (kinds[edge] % BY_STRUCTURE === code) found.push(to[edge])
    return found
  }

  stepBetween(from: number, to: number): Step | undefined {
    let steps = this.between.get(from)
    if (!steps) {
      steps = new Map(this.steps(from, 'forward').map((step) => [step.node, step]))
      this.between.set(from, steps)
    }
    return steps.get(to)
  }

  /** The definition of a C or C++ prototype, which overrides it from the top level of another file; or else `node`. */
  definitionOf(node: number): number {
    const { nodes, edges, paths } = this.columns
    if (this.counts.overriders[node] !== 1 || this.counts.callers[node] > 0 || !cPartOf(paths[nodes.file[node]]))
      return node
    const { edges: arriving, origins } = this.arrivals.at(node)
    const defines = (other: number, at: number): boolean =>
      edges.kind[arriving[at]] === OVERRIDES && definesPrototype(this.columns, other, node)
    return origins.find(defines) ?? node
  }

  /** It only stands for its implementations. */
  isAbstract(node: number): boolean {
    const { edges, nodes } = this.columns
    return (
      this.counts.overriders[node] > 0 &&
      !this.isActive(node) &&
      countAt(this.tables.jumps.backward, node) === 0 &&
      (nodes.complexity[node] <= 1 || edges.starts[node] === edges.starts[node + 1])
    )
  }

  steps(node: number, direction: Direction): Step[] {
    let steps = this.known[direction].get(node)
    if (!steps) {
      steps = this.find(node, direction)
      this.known[direction].set(node, steps)
    }
    return steps
  }

  private find(node: number, direction: Direction): Step[] {
    const { edges, nodes, fileStarts } = this.columns
    const steps = new Map<number, Step>()
    const add = (end: number, kind: StepKind, costOf: (from: number, to: number) => number): void => {
      const other = this.hostOf(end)
      if (other === node || !this.runs(other)) return
      const [from, to] = direction === 'forward' ? [node, other] : [other, node]
      const isObserved = this.observed.has(from * nodes.role.length + to)
      const cost =
        Math.min(costOf(from, to), isObserved ? COST.observed : Infinity) +
        (nodes.role[other] !== SOURCE && nodes.role[other] !== nodes.role[node] ? COST.aside : 0)
      if (cost < (steps.get(other)?.cost ?? Infinity)) steps.set(other, { node: other, cost, kind })
    }
    const crowd = (to: number): number => CROWD * Math.log2(Math.max(1, this.counts.callers[to]))
    const along = (edge: number, other: number, isAgainst: boolean): void => {
      const kind = edges.kind[edge] % BY_STRUCTURE
      const target = edges.to[edge]
      // A compiler has contradicted it.
      if (edges.weight[edge] === 0) return
      if (kind === OVERRIDES) {
        if (isAgainst)
          add(other, 'override', (from) => COST.override + 0.25 * Math.log2(Math.max(1, this.counts.overriders[from])))
      } else if (isAgainst) return
      else if (kind === DISPATCHES && this.isLink(direction === 'forward' ? node : this.hostOf(other), target))
        add(other, 'link', () => COST.link)
      else if (kind === INVOKES || kind === DISPATCHES)
        add(other, kind === INVOKES ? 'call' : 'jump', (_, to) => COST.call + crowd(to))
      else if (kind !== REFERENCES) return
      else if (this.tables.kinds[nodes.file[target]] === 'template')
        add(other, 'call', () => COST.render + 2 * CROWD * Math.log2(this.arrivals.at(target).edges.length))
      else if (nodes.kind[target] === PROPERTY) add(other, 'call', (_, to) => COST.call + crowd(to))
      else add(other, 'mention', (_, to) => COST.mention + crowd(to))
    }
    const isTemplate = this.tables.kinds[nodes.file[node]] === 'template'
    for (let own = node; own < (isTemplate ? fileStarts[nodes.file[node] + 1] : node + 1); own++) {
      for (let edge = edges.starts[own]; edge < edges.starts[own + 1]; edge++)
        along(edge, edges.to[edge], direction === 'backward')
      // Control goes against an edge only into an override, so the callers of a hub need no look.
      if (direction === 'backward' || this.counts.overrides[own] > 0) {
        const { edges: arriving, origins } = this.arrivals.at(own)
        for (let at = 0; at < arriving.length; at++) along(arriving[at], origins[at], direction === 'forward')
      }
      for (const other of itemsOf(this.tables.jumps[direction], own)) {
        const via = direction === 'forward' ? this.viaOf(own, other) : this.viaOf(other, own)
        if (via === 'link') add(other, 'link', () => COST.link)
        else add(other, 'jump', (from, to) => this.jumpCost(from, to))
      }
    }
    if (direction === 'backward') {
      if (nodes.visibility[node] === LOCAL) add(this.around(node), 'mention', () => COST.inside)
    } else
      for (let inner = node + 1; nodes.parent[inner] >= node; inner++)
        if (nodes.visibility[inner] === LOCAL && this.around(inner) === node) add(inner, 'mention', () => COST.inside)
    return [...steps.values()]
  }

  /** It calls or overrides something. */
  private isActive(node: number): boolean {
    const { starts, kind } = this.columns.edges
    for (let edge = starts[node]; edge < starts[node + 1]; edge++)
      if (kind[edge] % BY_STRUCTURE === INVOKES || kind[edge] % BY_STRUCTURE === OVERRIDES) return true
    return false
  }

  /** Whether a template only links to a handler, and sends it no request. */
  private isLink(template: number, handler: number): boolean {
    const { columns, graph } = this
    if (this.tables.kinds[columns.nodes.file[template]] !== 'template') return false
    const { file } = columns.nodeAt(template)
    if (!this.requested.has(file)) {
      const edges = [formatId(file), ...graph.symbolsIn(file).map(({ id }) => id)].flatMap((id) =>
        graph.edgesFrom(id, ['dispatches']),
      )
      this.requested.set(file, new Set(edges.flatMap(({ to, via }) => (via === 'link' ? [] : to))))
    }
    return !this.requested.get(file)?.has(columns.nodeAt(handler).id)
  }

  private jumpCost(from: number, to: number): number {
    const ways = (countAt(this.tables.jumps.forward, from) || 1) * (countAt(this.tables.jumps.backward, to) || 1)
    return COST.jump + 0.15 * Math.log2(ways)
  }

  /** The nearest function around a node, or its file. */
  private around(node: number): number {
    const { parent } = this.columns.nodes
    let outer = parent[node]
    while (parent[outer] >= 0 && !this.runs(outer)) outer = parent[outer]
    return outer
  }
}
