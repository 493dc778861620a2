/**
 * What each parameter, field and event may hold. Each is one cell, whatever the caller or the instance, and functions and
 * channels spread from cell to cell until nothing changes. Few cells ever hold one, so the ways out of a cell are worked
 * out only when something arrives in it.
 *
 * @module
 */
import { appendTo, EDGE_KINDS, type GraphColumns, NODE_KINDS, originsOf } from '@codemap/core/internal'
import { Slot, slotOf } from '@codemap/core/lowered'
import {
  Column,
  Detail,
  IS_FUNCTION,
  IS_HOLDER,
  keyOf,
  MOST_TARGETS,
  type Place,
  placeOf,
  Says,
  Special,
  Via,
  type Wired,
  type Wiring,
} from './wiring.js'

/** A function on its way, or a channel. */
export interface Value {
  /** A position, or for a channel a number below 0. */
  node: number
  site: Place
  /** The most telling thing that it has passed through, as a position in `VIAS`. */
  via: number
  /** It is written in a table. */
  isListed: boolean
}

/** A way into `cell`. Those out of one cell are taken in the order of their rows. */
interface Way {
  cell: number
  via: number
  row: number
}

/** A cell with this many functions passes on no more. */
export const FULL = 4 * MOST_TARGETS
const [CONSTRUCTOR, STRUCT, CLASS] = (['constructor', 'struct', 'class'] as const).map((kind) =>
  NODE_KINDS.indexOf(kind),
)
const OVERRIDES = EDGE_KINDS.indexOf('overrides')

export class Cells {
  private readonly values = new Map<number, Map<number, Value>>()
  private readonly onward = new Map<number, Way[]>()
  /** By position, the function that gets a node's arguments: the one that it wraps, as `memo(Button)` does, or itself. */
  private readonly inner: Int32Array
  /** For a function that takes any number of arguments: the position of the parameter that gathers them. */
  private readonly gathering: Map<number, number>
  /** The slots of the members of contexts, and for a context or a hook, the functions that return what it gives. */
  private readonly members: Set<number>
  private readonly returners = new Map<number, number[]>()
  private readonly slots = new Map<number, number>()
  private readonly slotsInOrder: number[] = []
  /** The flows that are not in `onward` yet, chained: the first out of each node, and the next after each. 0 is the end. */
  private readonly firstFlows: Int32Array
  private readonly nextFlows: Int32Array
  /** By position: one of its cells holds something. */
  private readonly isLive: Uint8Array
  readonly hasChannels: boolean

  constructor(
    private readonly columns: GraphColumns,
    private readonly wiring: Wiring,
  ) {
    const { length } = columns.nodes.kind
    this.inner = new Int32Array(length)
    for (let node = 0; node < length; node++) this.inner[node] = node
    for (const { owner, value } of wiring.saying(Says.wraps)) this.inner[owner] = value
    this.gathering = new Map(wiring.saying(Says.gathers).map(({ owner, detail }) => [owner, detail]))
    this.members = new Set(wiring.saying(Says.provides).map(({ detail }) => detail))
    this.isLive = new Uint8Array(length)
    this.firstFlows = new Int32Array(length)
    this.nextFlows = new Int32Array(wiring.where(Says.flows).length + 1)
    this.chainFlows()
    this.addFills()
    const given = wiring.saying(Says.gives)
    this.hasChannels = given.some(({ value }) => value < 0)
    this.spread(given.map((row) => [this.cellOf(row.to, row.toSlot), valueIn(row)]))
  }

  /** Lets the functions that one row's `from` holds go on to that of another. */
  connect(from: Wired, to: Wired): void {
    if (to.fromSlot === Special.none) return
    const cell = this.cellOf(to.from, to.fromSlot)
    this.spread(this.held(from.from, from.fromSlot).flatMap((value) => (value.node < 0 ? [] : [[cell, value]])))
  }

  held(node: number, slot: number): Value[] {
    if (slot === Special.none || (isOfNode(node, slot) && !this.isLive[this.homeOf(node, slot)])) return []
    return [...(this.values.get(this.cellOf(node, slot))?.values() ?? [])]
  }

  private chainFlows(): void {
    const [flows, { rows }] = [this.wiring.where(Says.flows), this.wiring.table]
    for (let index = flows.length; index > 0; index--) {
      const row = flows[index - 1]
      const node = rows[row + Column.from]
      const slot = rows[row + Column.fromSlot]
      if (!isOfNode(node, slot)) {
        this.addFlow(row)
        continue
      }
      const home = this.homeOf(node, slot)
      this.nextFlows[index] = this.firstFlows[home]
      this.firstFlows[home] = index
    }
  }

  private addFlow(row: number): void {
    const { from, fromSlot, to, toSlot, detail } = this.wiring.at(row)
    appendTo(this.onward, this.cellOf(from, fromSlot), { cell: this.cellOf(to, toSlot), via: detail & Detail.via, row })
    if (detail & Detail.isReturned) appendTo(this.returners, this.homeOf(from, fromSlot), this.homeOf(to, toSlot))
  }

  /** What a function adds to a collection that it is passed goes into the field or variable that the caller passed. */
  private addFills(): void {
    const filled = new Map<number, number[]>()
    for (const { from, fromSlot, to, toSlot } of this.wiring.saying(Says.fills))
      appendTo(filled, this.cellOf(to, toSlot), this.cellOf(from, fromSlot))
    const { rows } = this.wiring.table
    for (const row of filled.size > 0 ? this.wiring.where(Says.flows) : []) {
      if (!(rows[row + Column.detail] & Detail.isNamed)) continue
      const fillers = filled.get(this.cellOf(rows[row + Column.to], rows[row + Column.toSlot]))
      if (!fillers) continue
      const cell = this.cellOf(rows[row + Column.from], rows[row + Column.fromSlot])
      for (const filler of fillers) appendTo(this.onward, filler, { cell, via: Via.list, row: row + 1 })
    }
  }

  private spread(pending: [cell: number, value: Value][]): void {
    for (let at = 0; at < pending.length; at++) {
      const [cell, value] = [pending[at][0], pending[at][1]]
      const held = this.values.get(cell) ?? this.open(cell)
      if (held.has(value.node) || held.size >= FULL) continue
      held.set(value.node, value)
      for (const next of this.onward.get(cell) ?? [])
        pending.push([next.cell, next.via > value.via ? { ...value, via: next.via } : value])
    }
  }

  /** Makes a cell ready for its first value. */
  private open(cell: number): Map<number, Value> {
    const node = cell % this.isLive.length
    if (cell >= 0 && !this.isLive[node]) {
      this.isLive[node] = 1
      const flows = this.wiring.where(Says.flows)
      for (let index = this.firstFlows[node]; index > 0; index = this.nextFlows[index]) this.addFlow(flows[index - 1])
    }
    this.onward.get(cell)?.sort((a, b) => a.row - b.row)
    if (cell >= 0) this.widen(cell)
    const held = new Map<number, Value>()
    this.values.set(cell, held)
    return held
  }

  /**
   * A method's argument also reaches its overrides, and that of a type with no constructor reaches a field. A context's
   * member reaches the hooks that return the context.
   */
  private widen(cell: number): void {
    const { kind, parent } = this.columns.nodes
    const [node, slot] = [cell % kind.length, this.slotsInOrder[Math.floor(cell / kind.length)]]
    const add = (to: number, via: number): void => appendTo(this.onward, cell, { cell: to, via, row: Infinity })
    if (slot === Slot.result || slot === Slot.value) return
    if (this.members.has(slot)) {
      for (const hook of this.returners.get(node) ?? []) add(this.cellAt(hook, slot), Via.context)
    } else if (kind[node] === STRUCT || kind[node] === CLASS) {
      const fields: number[] = []
      for (let inner = node + 1; parent[inner] >= node; inner++)
        if (parent[inner] === node && IS_HOLDER[kind[inner]]) fields.push(inner)
      const field =
        slot < Slot.named
          ? fields[kind[node] === STRUCT ? slot : -1]
          : fields.find((each) => slotOf(this.columns.nameAt(each)) === slot)
      if (field !== undefined) add(this.cellAt(field, Slot.value), Via.callback)
    } else if (IS_FUNCTION[kind[node]]) {
      const overriders = originsOf(this.columns, OVERRIDES).get(node) ?? []
      for (const each of overriders.length > MOST_TARGETS ? [] : overriders) add(this.cellAt(each, slot), Via.argument)
    }
  }

  /** The node that has a cell. A class reads the props that its constructor is given. */
  private homeOf(named: number, slot: number): number {
    if (slot === Special.holder) return named
    const { kind, parent } = this.columns.nodes
    const node = this.inner[named]
    return slot >= Slot.named && kind[node] === CONSTRUCTOR ? parent[node] : node
  }

  private cellOf(node: number, slot: number): number {
    if (!isOfNode(node, slot)) return keyOf(node, slot)
    const home = this.homeOf(node, slot)
    if (slot === Special.holder) return this.cellAt(home, Slot.value)
    return this.cellAt(home, slot < Slot.block ? Math.min(slot, this.gathering.get(home) ?? slot) : slot)
  }

  private cellAt(node: number, slot: number): number {
    if (!this.slots.has(slot)) this.slots.set(slot, this.slotsInOrder.push(slot) - 1)
    return (this.slots.get(slot) as number) * this.isLive.length + node
  }
}

/** The function or the channel that a row names outright. */
export function valueIn({ file, value, valueAt, detail }: Wired): Value {
  const node = value < 0 ? -1 - valueAt - file * 2 ** 31 : value
  return {
    node,
    site: placeOf(file, valueAt, node),
    via: detail & Detail.via,
    isListed: (detail & Detail.isListed) > 0,
  }
}

/** Any other cell is the name of an event. */
function isOfNode(node: number, slot: number): boolean {
  return node >= 0 && slot !== Special.constant
}
