/**
 * Where control can go from a function, and come from, with a cost for each step. A plain call of something that few
 * others call costs about 1. The costs were chosen on the `flows` benchmark.
 *
 * @module
 */
import { type CodeEdgeKind, type CodeGraph, formatId } from '@codemap/core'
import {
  allColumnsOf,
  appendTo,
  BY_STRUCTURE,
  columnsOf,
  EDGE_KINDS,
  type GraphColumns,
  NODE_KINDS,
  ROLES,
  VISIBILITIES,
} from '@codemap/core/internal'
import { cPartOf, definesPrototype } from '../conventions/c-headers.js'
import { CallingContext } from './calling-context.js'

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

/** Formats whose files hold data or prose. Any other file that is not source is taken for a template. */
const INERT = new Set(
  `dockerfile env graphql ini json markdown gettext openapi prisma properties protobuf sql text toml xml yaml css scss less`.split(
    ' ',
  ),
)

/** It is worked out once for a graph, over the columns of all its files. */
export function controlFlowOf(graph: CodeGraph): ControlFlow {
  const columns = allColumnsOf(graph)
  if (!columns.results.has(ControlFlow)) columns.results.set(ControlFlow, new ControlFlow(columns, graph))
  return columns.results.get(ControlFlow) as ControlFlow
}

export class ControlFlow {
  readonly context: CallingContext = new CallingContext(this)
  /** The edges that end at node `n` are `arriving[starts[n]]` up to `arriving[starts[n + 1]]`, from `origins`. */
  private readonly starts: Int32Array
  private readonly arriving: Int32Array
  private readonly origins: Int32Array
  /** For each node, how many in the source call it, and how many override it. */
  private readonly callers: Int32Array
  private readonly overriders: Int32Array
  /** It is a field or a variable that calls something, or takes part in overriding. */
  private readonly active: Uint8Array
  /** In the source or outside it. */
  private readonly isOverridden: Uint8Array
  private readonly jumps = { forward: new Map<number, number[]>(), backward: new Map<number, number[]>() }
  /** The steps that a trace saw, each as `from` times the count of nodes plus `to`. */
  private readonly observed = new Set<number>()
  /** How each jump is made, by the same number. */
  private readonly vias = new Map<number, string | undefined>()
  private readonly seen = new Set<number>()
  private readonly known = { forward: new Map<number, Step[]>(), backward: new Map<number, Step[]>() }

  /** By file. A template is one step, whichever of its blocks an edge has. */
  private readonly kinds: ('source' | 'template' | 'data')[]
  /** By file: the position from which its nodes are those that a reader gave. */
  private readonly codeEnds: Int32Array
  /** By the path of a template: the ids of the handlers that it sends requests to. */
  private readonly requested = new Map<string, Set<string>>()
  private readonly between = new Map<number, Map<number, Step>>()

  constructor(
    readonly columns: GraphColumns,
    private readonly graph: CodeGraph,
  ) {
    const source = columnsOf(graph)
    const sizes = new Map(
      source.paths.map((path, file) => [path, source.fileStarts[file + 1] - source.fileStarts[file]]),
    )
    this.codeEnds = Int32Array.from(columns.paths, (path, file) => columns.fileStarts[file] + (sizes.get(path) ?? 1))
    this.kinds = columns.paths.map((path, file) => {
      if (sizes.has(path)) return path.endsWith('.blade.php') ? 'template' : 'source'
      return INERT.has(columns.nodeAt(columns.fileStarts[file]).format ?? '') ? 'data' : 'template'
    })
    const { to, kind, starts: leaving } = columns.edges
    const { role } = columns.nodes
    const starts = new Int32Array(role.length + 1)
    for (let edge = 0; edge < to.length; edge++) starts[to[edge] + 1]++
    for (let node = 0; node < role.length; node++) starts[node + 1] += starts[node]
    const next = starts.slice()
    const [arriving, origins, callers, overriders] = [to, to, role, role].map(({ length }) => new Int32Array(length))
    const [active, isOverridden] = [role, role].map(({ length }) => new Uint8Array(length))
    for (let node = 0; node < role.length; node++) {
      for (let edge = leaving[node]; edge < leaving[node + 1]; edge++) {
        const own = kind[edge] % BY_STRUCTURE
        arriving[next[to[edge]]] = edge
        origins[next[to[edge]]++] = node
        if (own === INVOKES || own === OVERRIDES) active[node] = 1
        if (own === OVERRIDES) isOverridden[to[edge]] = 1
        if (role[node] !== SOURCE) continue
        if (own === INVOKES) callers[to[edge]]++
        else if (own === OVERRIDES) overriders[to[edge]]++
      }
    }
    for (const { from, to: target, via } of columns.jumps()) {
      const pair = from * role.length + target
      if (!this.vias.has(pair) || via !== 'link') this.vias.set(pair, via)
      appendTo(this.jumps.forward, from, target)
      appendTo(this.jumps.backward, target, from)
      active[target] = 1
    }
    for (const { from, to: target } of columns.observed()) {
      this.observed.add(from * role.length + target)
      this.seen.add(from).add(target)
    }
    this.starts = starts
    this.arriving = arriving
    this.origins = origins
    this.callers = callers
    this.overriders = overriders
    this.active = active
    this.isOverridden = isOverridden
  }

  /** Whether control can be in a node. */
  runs(node: number): boolean {
    const { kind, lineCount, file, parent } = this.columns.nodes
    if (this.kinds[file[node]] !== 'source') return this.kinds[file[node]] === 'template' && parent[node] < 0
    if (!IS_HOLDER[kind[node]]) return IS_CODE[kind[node]] && this.definitionOf(node) === node
    return (
      (this.active[node] > 0 && lineCount[node] > 1) ||
      (this.callers[node] > 0 && this.active[node] + this.overriders[node] > 0) ||
      this.jumps.backward.has(node) ||
      this.seen.has(node)
    )
  }

  /** The template that a node is in, or else the node. */
  hostOf(node: number): number {
    const file = this.columns.nodes.file[node]
    return this.kinds[file] === 'template' ? this.columns.fileStarts[file] : node
  }

  /** The functions and templates that use a key that a reader found, such as a message or a setting. */
  usersOfKey(node: number): number[] {
    const { file, parent } = this.columns.nodes
    const isKey = node >= this.codeEnds[file[node]]
    const users = isKey ? [...this.origins.subarray(this.starts[node], this.starts[node + 1])] : []
    // The markup of a component belongs to its file, and stands for the handlers that it names.
    return users.flatMap((user) =>
      this.kinds[file[user]] === 'source' && parent[user] < 0
        ? this.steps(user, 'forward').flatMap((step) => (file[step.node] === file[user] ? step.node : []))
        : this.hostOf(user),
    )
  }

  /** Its words can lead to code: it is code, or it has a key that something uses. */
  isWorthReading(file: number): boolean {
    const { fileStarts } = this.columns
    return this.kinds[file] !== 'data' || this.starts[fileStarts[file] + 1] < this.starts[fileStarts[file + 1]]
  }

  callerCount(node: number): number {
    return this.callers[node]
  }

  /** Whether control may leave a node by an override or a jump. */
  branches(node: number): boolean {
    return this.isOverridden[node] === 1 || this.jumps.forward.has(node)
  }

  viaOf(from: number, to: number): string | undefined {
    return this.vias.get(from * this.callers.length + to)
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
    if (this.overriders[node] !== 1 || this.callers[node] > 0 || !cPartOf(paths[nodes.file[node]])) return node
    for (let at = this.starts[node]; at < this.starts[node + 1]; at++) {
      const other = this.origins[at]
      if (edges.kind[this.arriving[at]] === OVERRIDES && definesPrototype(this.columns, other, node)) return other
    }
    return node
  }

  /** It only stands for its implementations. */
  isAbstract(node: number): boolean {
    const { edges, nodes } = this.columns
    return (
      this.overriders[node] > 0 &&
      this.active[node] === 0 &&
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
    const crowd = (to: number): number => CROWD * Math.log2(Math.max(1, this.callers[to]))
    const along = (edge: number, other: number, isAgainst: boolean): void => {
      const kind = edges.kind[edge] % BY_STRUCTURE
      const target = edges.to[edge]
      // A compiler has contradicted it.
      if (edges.weight[edge] === 0) return
      if (kind === OVERRIDES) {
        if (isAgainst)
          add(other, 'override', (from) => COST.override + 0.25 * Math.log2(Math.max(1, this.overriders[from])))
      } else if (isAgainst) return
      else if (kind === DISPATCHES && this.isLink(direction === 'forward' ? node : this.hostOf(other), target))
        add(other, 'link', () => COST.link)
      else if (kind === INVOKES || kind === DISPATCHES)
        add(other, kind === INVOKES ? 'call' : 'jump', (_, to) => COST.call + crowd(to))
      else if (kind !== REFERENCES) return
      else if (this.kinds[nodes.file[target]] === 'template')
        add(other, 'call', () => COST.render + 2 * CROWD * Math.log2(this.starts[target + 1] - this.starts[target]))
      else if (nodes.kind[target] === PROPERTY) add(other, 'call', (_, to) => COST.call + crowd(to))
      else add(other, 'mention', (_, to) => COST.mention + crowd(to))
    }
    const isTemplate = this.kinds[nodes.file[node]] === 'template'
    for (let own = node; own < (isTemplate ? fileStarts[nodes.file[node] + 1] : node + 1); own++) {
      for (let edge = edges.starts[own]; edge < edges.starts[own + 1]; edge++)
        along(edge, edges.to[edge], direction === 'backward')
      // Control goes against an edge only into an override, so the callers of a hub need no look.
      if (direction === 'backward' || this.isOverridden[own])
        for (let at = this.starts[own]; at < this.starts[own + 1]; at++)
          along(this.arriving[at], this.origins[at], direction === 'forward')
      for (const other of this.jumps[direction].get(own) ?? []) {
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

  /** Whether a template only links to a handler, and sends it no request. */
  private isLink(template: number, handler: number): boolean {
    const { columns, graph } = this
    if (this.kinds[columns.nodes.file[template]] !== 'template') return false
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
    const ways = (this.jumps.forward.get(from)?.length ?? 1) * (this.jumps.backward.get(to)?.length ?? 1)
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
