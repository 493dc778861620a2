/** Turns the wiring that extraction noted in one file into rows of the table. */
import { EDGE_KINDS, type NodeColumns, ROLES } from '@codemap/core/internal'
import { Slot, Term, Wire, WiringRow } from '@codemap/core/lowered'
import { readNumbers } from '../records/pack-links.js'
import { FactsSection } from '../records/records.js'
import { Code, Row, siteOf } from '../records/rows.js'
import { unpackNumbers } from '../records/sections.js'
import type { RecordFiles } from '../store/record-files.js'
import { Detail, IS_FUNCTION, IS_HOLDER, Says, Special, Via } from './wiring.js'

const [INVOKES, REFERENCES] = [EDGE_KINDS.indexOf('invokes'), EDGE_KINDS.indexOf('references')]
const UNSURE = Code.synthesized | Code.atOrigin | Code.guessed | Code.contradicted
const SOURCE = ROLES.indexOf('source')
/** A lambda is no node. It stands for the functions that it calls, or with more than these for the symbol around it. */
const MOST_CALLEES = 3
const { first: FIRST, second: SECOND } = WiringRow

/** The rows of the file at a rank. */
export function resolveWiring(files: RecordFiles, nodes: NodeColumns, rank: number): number[] {
  const { sections } = files.sources[rank].facts
  if (sections.isEmpty(FactsSection.wiring)) return []
  return new Resolver(files, nodes, rank, unpackNumbers(sections.read(FactsSection.wiring))).resolve()
}

/** A row or a term is given by where it starts in `noted`. There are many, so no object is made for one. */
class Resolver {
  private readonly rows: number[] = []
  private readonly first: number
  /** The references that are calls. */
  private readonly calls: number[] = []
  /** By reference, each one more than a position so that 0 is none: where it leads, and what calls through it. */
  private readonly targets: Int32Array
  private readonly callers: Int32Array

  constructor(
    files: RecordFiles,
    private readonly nodes: NodeColumns,
    rank: number,
    private readonly noted: Int32Array,
  ) {
    this.first = files.starts[rank]
    const rows = readNumbers(files.sources[rank].links, 'edges')
    let count = 0
    for (let at = Row.code; at < rows.length; at += Row.width) count = Math.max(count, siteOf(rows[at]) + 1)
    const both = new Int32Array(2 * count)
    this.targets = both.subarray(0, count)
    this.callers = both.subarray(count)
    for (let row = 0; row < rows.length; row += Row.width) {
      const code = rows[row + Row.code]
      const kind = code & Code.kind
      if ((kind !== INVOKES && kind !== REFERENCES) || code & UNSURE) continue
      const reference = siteOf(code)
      this.targets[reference] = 1 + files.starts[files.ranks[rows[row + Row.toFile]]] + rows[row + Row.toNode]
      if (kind !== INVOKES) continue
      if (this.callers[reference] === 0) this.calls.push(reference)
      this.callers[reference] = 1 + this.first + rows[row + Row.fromNode]
    }
  }

  resolve(): number[] {
    for (let row = 0; row < this.noted.length; row += WiringRow.width) this.resolveRow(row)
    for (const site of this.calls) {
      const holder = this.targetOf(site)
      if (IS_HOLDER[this.nodes.kind[holder]])
        this.rows.push(Says.callsHolder, this.callerOf(site), site, holder, Special.holder, -1, Special.none, -1, -1, 0)
    }
    return this.rows
  }

  private resolveRow(row: number): void {
    const { noted } = this
    const [wire, site] = [noted[row + WiringRow.wire], noted[row + WiringRow.site]]
    switch (wire) {
      case Wire.calls:
      case Wire.hands:
        if (wire === Wire.calls || this.targetOf(site) < 0) this.resolveCall(row, wire === Wire.hands)
        break
      case Wire.sends:
      case Wire.receives: {
        const offset = noted[row + FIRST] === Term.channel ? noted[row + FIRST + 1] : -1
        if (offset >= 0 || this.isCell(row + FIRST))
          this.add(wire === Wire.sends ? Says.sends : Says.receives, row, site, -1, offset, 0)
        break
      }
      case Wire.sendsAction:
      case Wire.handlesAction:
        if (this.isCell(row + FIRST))
          this.add(wire === Wire.sendsAction ? Says.sendsAction : Says.handlesAction, row, site, -1, -1, 0)
        break
      case Wire.fills:
        if (this.isCell(row + FIRST) && this.isCell(row + SECOND)) this.add(Says.fills, row, site, -1, -1, 0)
        break
      case Wire.setsState:
        if (this.targetOf(site) < 0) this.addPlain(Says.setsState, row, this.first + noted[row + FIRST + 1], 0)
        break
      case Wire.gathers:
        this.addPlain(Says.gathers, row, -1, noted[row + FIRST + 2])
        break
      case Wire.isProtocol:
        this.addPlain(Says.isProtocol, row, -1, 0)
        break
      case Wire.callsByStart:
        this.addPlain(Says.callsByStart, row, -1, noted[row + SECOND + 1])
        break
      case Wire.writes:
        this.addPlain(Says.writes, row, this.targetOf(site), noted[row + SECOND + 2] === 1 ? Detail.isSure : 0)
        break
      default:
        this.resolveFlow(row, wire)
    }
  }

  private resolveFlow(row: number, wire: number): void {
    const { noted } = this
    const { kind, role } = this.nodes
    const first = row + FIRST
    const second = row + SECOND
    if (wire === Wire.flows && noted[second] === Term.node) {
      const inner = this.nodeOf(first)
      if (inner >= 0 && IS_FUNCTION[kind[inner]])
        this.rows.push(Says.wraps, this.nodeOf(second), -1, -1, Special.none, -1, Special.none, inner, -1, 0)
    }
    if (wire === Wire.provides && noted[second + 2] >= Slot.named)
      this.addPlain(Says.provides, row, -1, noted[second + 2])
    if (!this.isCell(second)) return
    // What a test hands to the source is not what the source runs, and would crowd out what is.
    const place = noted[second] === Term.passed ? this.targetOf(noted[second + 1]) : this.nodeOf(second)
    if (place >= 0 && role[place] === SOURCE && role[this.ownerOf(row)] !== SOURCE) return
    const via = this.viaOf(wire, second)
    if (this.isCell(first)) {
      const isReturned = this.isResult(first) && this.isResult(second)
      const detail = via | (noted[first] === Term.reference ? Detail.isNamed : 0) | (isReturned ? Detail.isReturned : 0)
      this.add(Says.flows, row, -1, -1, -1, detail)
    } else if (noted[first] === Term.channel) this.add(Says.gives, row, -1, -1, noted[first + 1], via)
    else this.addValues(Says.gives, row, -1, via, wire === Wire.lists ? Detail.isListed : 0)
  }

  private resolveCall(row: number, isHanded: boolean): void {
    const { noted } = this
    const site = noted[row + WiringRow.site]
    const name = noted[row + FIRST] === Term.reference ? noted[row + FIRST + 1] : undefined
    const call = site < 0 && name !== undefined ? name : site
    // A local variable is called that is another name for a function.
    const isAlias = name !== undefined && this.callerOf(name) < 0 && this.callerOf(site) < 0
    if (this.isCell(row + FIRST)) this.add(Says.calls, row, call, -1, -1, 0)
    else if (isHanded || isAlias) this.addValues(Says.calls, row, call, Via.argument, 0)
  }

  /** Adds a row for each function that the first term stands for. */
  private addValues(says: number, row: number, site: number, via: number, bits: number): void {
    const { noted } = this
    const [term, start, end] = [noted[row + FIRST], noted[row + FIRST + 1], noted[row + FIRST + 2]]
    if (term !== Term.lambda) {
      const node = this.nodeOf(row + FIRST)
      if (node >= 0 && IS_FUNCTION[this.nodes.kind[node]])
        this.add(says, row, site, node, term === Term.reference ? start : -1, via | bits)
      return
    }
    const callees = new Map<number, number>()
    for (let reference = start; reference < end && callees.size <= MOST_CALLEES; reference++)
      if (this.callerOf(reference) >= 0 && !callees.has(this.targetOf(reference)))
        callees.set(this.targetOf(reference), reference)
    const detail = Math.max(via, start < 0 ? Via.argument : Via.closure) | bits
    if (start >= 0 && callees.size <= MOST_CALLEES)
      for (const [callee, reference] of callees) this.add(says, row, site, callee, reference, detail)
    else if (this.ownerOf(row) !== this.first) this.add(says, row, site, this.ownerOf(row), start, detail)
  }

  /** Adds a row whose cells are the two terms. */
  private add(says: number, row: number, site: number, value: number, valueAt: number, detail: number): void {
    const [from, to] = [row + FIRST, row + SECOND]
    const cells = [this.cellNode(from), this.cellSlot(from), this.cellNode(to), this.cellSlot(to)]
    this.rows.push(says, this.ownerOf(row), site, cells[0], cells[1], cells[2], cells[3], value, valueAt, detail)
  }

  /** Adds a row whose terms are only numbers. */
  private addPlain(says: number, row: number, value: number, detail: number): void {
    const { noted } = this
    const [fromSlot, toSlot] = [noted[row + FIRST + 2], noted[row + SECOND + 1]]
    this.rows.push(says, this.ownerOf(row), noted[row + WiringRow.site], -1, fromSlot, -1, toSlot, value, -1, detail)
  }

  private isCell(term: number): boolean {
    return this.cellNode(term) >= 0 || (this.noted[term] === Term.key && this.noted[term + 1] < 0)
  }

  private cellNode(term: number): number {
    const { noted } = this
    if (noted[term] === Term.own) return this.first + noted[term + 1]
    if (noted[term] === Term.passed || noted[term] === Term.key) return this.targetOf(noted[term + 1])
    const holder = this.nodeOf(term)
    return holder >= 0 && IS_HOLDER[this.nodes.kind[holder]] ? holder : -1
  }

  private cellSlot(term: number): number {
    const { noted } = this
    if (!this.isCell(term)) return Special.none
    if (noted[term] === Term.key && noted[term + 1] >= 0) return Special.constant
    return noted[term] === Term.reference || noted[term] === Term.node ? Special.holder : noted[term + 2]
  }

  private isResult(term: number): boolean {
    const { noted } = this
    return noted[term + 2] === Slot.result && (noted[term] === Term.own || noted[term] === Term.passed)
  }

  private viaOf(wire: number, second: number): number {
    const [term, slot] = [this.noted[second], this.noted[second + 2]]
    if (wire === Wire.provides) return Via.context
    if (term === Term.key || wire === Wire.listens) return Via.event
    if (term === Term.passed || (term === Term.own && slot < Slot.named))
      return slot >= Slot.named ? Via.named : Via.argument
    return wire === Wire.flows ? Via.callback : Via.list
  }

  private ownerOf(row: number): number {
    return this.first + this.noted[row + WiringRow.owner]
  }

  /** The position that a `reference` or `node` term means. */
  private nodeOf(term: number): number {
    const { noted } = this
    if (noted[term] === Term.node) return this.first + noted[term + 1]
    return noted[term] === Term.reference ? this.targetOf(noted[term + 1]) : -1
  }

  private targetOf(reference: number): number {
    return reference >= 0 && reference < this.targets.length ? this.targets[reference] - 1 : -1
  }

  private callerOf(reference: number): number {
    return reference >= 0 && reference < this.callers.length ? this.callers[reference] - 1 : -1
  }
}
