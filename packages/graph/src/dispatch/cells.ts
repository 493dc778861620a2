/**
 * What each parameter, field and event may hold. Each is one cell, whatever the caller or the instance, and functions and
 * channels spread from cell to cell until nothing changes.
 *
 * @module
 */
import { appendTo, BY_STRUCTURE, EDGE_KINDS, type GraphColumns, NODE_KINDS, ROLES } from '@codemap/core/internal'
import { Slot, slotOf, Term, Wire } from '@codemap/core/lowered'
import {
  IS_FUNCTION,
  IS_HOLDER,
  MOST_TARGETS,
  type Place,
  type Wired,
  type WiredFile,
  type WiredTerm,
} from './wiring.js'

/** A function on its way, or a channel. */
export interface Value {
  /** A position, or for a channel a number below 0. */
  node: number
  site: Place
  /** The most telling thing that it has passed through, as a position in `VIAS`. */
  via: number
  /** It is written in a table. */
  isListed?: boolean
}

export const VIAS = ['argument', 'closure', 'named-argument', 'callback', 'callback-list', 'event', 'context']
const [ARGUMENT, CLOSURE, NAMED, CALLBACK, LIST, EVENT, CONTEXT] = VIAS.keys()
/** A lambda is no node. It stands for the functions that it calls, or with more than these for the symbol around it. */
const MOST_CALLEES = 3
/** A cell with this many functions passes on no more. */
export const FULL = 4 * MOST_TARGETS
const [CONSTRUCTOR, STRUCT, CLASS] = (['constructor', 'struct', 'class'] as const).map((kind) =>
  NODE_KINDS.indexOf(kind),
)
const FLOWS: number[] = [Wire.flows, Wire.joins, Wire.lists, Wire.provides, Wire.listens]
const OVERRIDES = EDGE_KINDS.indexOf('overrides')
const SOURCE = ROLES.indexOf('source')

export class Cells {
  private readonly values = new Map<number, Map<number, Value>>()
  private readonly onward = new Map<number, { cell: number; via: number }[]>()
  /** For a variable that wraps a function, as `memo(Button)` does: that function, which gets its arguments. */
  private readonly wrapped = new Map<number, number>()
  /** For a function that takes any number of arguments: the position of the parameter that gathers them. */
  private readonly gathering = new Map<number, number>()
  /** The slots of the members of contexts, and for a context or a hook, the functions that return what it gives. */
  private readonly members = new Set<number>()
  private readonly returners = new Map<number, number[]>()
  private readonly slots = new Map<number, number>()
  private readonly slotsInOrder: number[] = []
  private overriders?: Map<number, number[]>
  hasChannels = false

  constructor(
    private readonly columns: GraphColumns,
    wiring: Wired[],
  ) {
    const { kind, role } = columns.nodes
    const flows = wiring.filter(({ wire }) => FLOWS.includes(wire))
    for (const { file, wire, first, second } of flows) {
      const inner = wire === Wire.flows && second[0] === Term.node ? file.nodeOf(first) : undefined
      if (inner !== undefined && IS_FUNCTION[kind[inner]]) this.wrapped.set(file.first + second[1], inner)
    }
    const filled = new Map<number | undefined, Wired[]>()
    for (const row of wiring) {
      if (row.wire === Wire.gathers) this.gathering.set(row.owner, row.first[2])
      else if (row.wire === Wire.provides && row.second[2] >= Slot.named) this.members.add(row.second[2])
      else if (row.wire === Wire.fills) appendTo(filled, this.cellOf(row.file, row.second), row)
    }
    const pending: [cell: number, value: Value][] = []
    for (const row of flows) {
      const cell = this.cellOf(row.file, row.second)
      if (cell === undefined) continue
      const source = this.cellOf(row.file, row.first)
      // What a test hands to the source is not what the source runs, and would crowd out what is.
      const place = row.second[0] === Term.passed ? row.file.targetOf(row.second[1]) : row.file.nodeOf(row.second)
      if (role[row.owner] !== SOURCE && place !== undefined && role[place] === SOURCE) continue
      const via = viaOf(row)
      if (source !== undefined && isResult(row.first) && isResult(row.second))
        appendTo(this.returners, source % kind.length, cell % kind.length)
      if (source !== undefined) appendTo(this.onward, source, { cell, via })
      for (const { file, first } of (row.first[0] === Term.reference && source !== undefined && filled.get(cell)) || [])
        appendTo(this.onward, this.cellOf(file, first) as number, { cell: source as number, via: LIST })
      const isListed = row.wire === Wire.lists
      this.hasChannels ||= row.first[0] === Term.channel
      for (const value of this.valuesOf(row))
        pending.push([cell, { ...value, via: Math.max(value.via, via), isListed }])
    }
    this.spread(pending)
  }

  /** Lets the functions that one row's first term holds go on to that of another. */
  connect(from: Wired, to: Wired): void {
    const cell = this.cellOf(to.file, to.first)
    if (cell !== undefined)
      this.spread(this.held(from, false).flatMap((value) => (value.node < 0 ? [] : [[cell, value]])))
  }

  private spread(pending: [cell: number, value: Value][]): void {
    for (const [cell, value] of pending) {
      if (!this.values.has(cell)) this.widen(cell)
      const held = this.values.get(cell) ?? new Map<number, Value>()
      if (held.has(value.node) || held.size >= FULL) continue
      this.values.set(cell, held.set(value.node, value))
      for (const next of this.onward.get(cell) ?? [])
        pending.push([next.cell, { ...value, via: Math.max(value.via, next.via) }])
    }
  }

  /** What a row's first term holds. With `orIs`, a function that it names outright counts too. */
  held(row: Wired, orIs: boolean): Value[] {
    const cell = this.cellOf(row.file, row.first)
    return [...(orIs ? this.valuesOf(row) : []), ...(this.values.get(cell as number)?.values() ?? [])]
  }

  in(holder: number): Value[] {
    return [...(this.values.get(this.cellAt(holder, Slot.value))?.values() ?? [])]
  }

  /**
   * A method's argument also reaches its overrides, and that of a type with no constructor reaches a field. A context's
   * member reaches the hooks that return the context.
   */
  private widen(cell: number): void {
    const { kind, parent } = this.columns.nodes
    const [node, slot] = [cell % kind.length, this.slotsInOrder[Math.floor(cell / kind.length)]]
    if (cell < 0 || slot === Slot.result || slot === Slot.value) return
    if (this.members.has(slot)) {
      for (const hook of this.returners.get(node) ?? [])
        appendTo(this.onward, cell, { cell: this.cellAt(hook, slot), via: CONTEXT })
    } else if (kind[node] === STRUCT || kind[node] === CLASS) {
      const fields: number[] = []
      for (let inner = node + 1; parent[inner] >= node; inner++)
        if (parent[inner] === node && IS_HOLDER[kind[inner]]) fields.push(inner)
      const field =
        slot < Slot.named
          ? fields[kind[node] === STRUCT ? slot : -1]
          : fields.find((each) => slotOf(this.columns.nodeAt(each).name) === slot)
      if (field !== undefined) appendTo(this.onward, cell, { cell: this.cellAt(field, Slot.value), via: CALLBACK })
    } else if (IS_FUNCTION[kind[node]]) {
      const overriders = this.overridersOf(node)
      for (const each of overriders.length > MOST_TARGETS ? [] : overriders)
        appendTo(this.onward, cell, { cell: this.cellAt(each, slot), via: ARGUMENT })
    }
  }

  private overridersOf(method: number): number[] {
    if (!this.overriders) {
      this.overriders = new Map()
      const { starts, kind, to } = this.columns.edges
      for (let edge = 0, node = 0; edge < kind.length; edge++) {
        if (kind[edge] % BY_STRUCTURE !== OVERRIDES) continue
        while (starts[node + 1] <= edge) node++
        appendTo(this.overriders, to[edge], node)
      }
    }
    return this.overriders.get(method) ?? []
  }

  private valuesOf({ file, owner, first }: Wired): Value[] {
    const { kind, parent } = this.columns.nodes
    if (first[0] === Term.channel)
      return [{ node: -1 - first[1] - file.rank * 2 ** 31, site: { node: owner }, via: ARGUMENT }]
    if (first[0] !== Term.lambda) {
      const node = file.nodeOf(first)
      if (node === undefined || !IS_FUNCTION[kind[node]]) return []
      return [{ node, site: file.placeOf(first[0] === Term.reference ? first[1] : -1, node), via: ARGUMENT }]
    }
    const [, start, end] = first
    const callees = new Map<number, Value>()
    for (let reference = start; reference < end && callees.size <= MOST_CALLEES; reference++) {
      const node = file.callerOf(reference) === undefined ? undefined : file.targetOf(reference)
      if (node !== undefined && !callees.has(node))
        callees.set(node, { node, site: { file: file.rank, reference }, via: CLOSURE })
    }
    if (start >= 0 && callees.size <= MOST_CALLEES) return [...callees.values()]
    return parent[owner] < 0
      ? []
      : [{ node: owner, site: file.placeOf(start, owner), via: start < 0 ? ARGUMENT : CLOSURE }]
  }

  private cellOf(file: WiredFile, term: WiredTerm): number | undefined {
    const { kind, parent } = this.columns.nodes
    if (term[0] === Term.key) return file.keyOf(term)
    if (term[0] === Term.own || term[0] === Term.passed) {
      const named = term[0] === Term.own ? file.first + term[1] : file.targetOf(term[1])
      if (named === undefined) return undefined
      const node = this.wrapped.get(named) ?? named
      // A class reads the props that its constructor is given.
      if (term[2] >= Slot.named) return this.cellAt(kind[node] === CONSTRUCTOR ? parent[node] : node, term[2])
      return this.cellAt(node, term[2] < Slot.block ? Math.min(term[2], this.gathering.get(node) ?? term[2]) : term[2])
    }
    const holder = file.nodeOf(term)
    return holder !== undefined && IS_HOLDER[kind[holder]] ? this.cellAt(holder, Slot.value) : undefined
  }

  private cellAt(node: number, slot: number): number {
    if (!this.slots.has(slot)) this.slots.set(slot, this.slotsInOrder.push(slot) - 1)
    return (this.slots.get(slot) as number) * this.columns.nodes.kind.length + node
  }
}

function isResult([term, , slot]: WiredTerm): boolean {
  return slot === Slot.result && (term === Term.own || term === Term.passed)
}

function viaOf({ wire, second }: Wired): number {
  if (wire === Wire.provides) return CONTEXT
  const term = second[0]
  if (term === Term.key || wire === Wire.listens) return EVENT
  if (term === Term.passed || (term === Term.own && second[2] < Slot.named))
    return second[2] >= Slot.named ? NAMED : ARGUMENT
  return wire === Wire.flows ? CALLBACK : LIST
}
