/** What variables, fields, tables and channels are given to hold. */
import { slotOf, Term, Wire } from '@codemap/core/lowered'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import { type FileNotes, LAST_POSITION } from './file-notes.js'
import type { Functions } from './functions.js'
import { type Frame, NO_ORIGINS, type Origin } from './origins.js'
import { namesIn, shapeOf, sidesOf, valueIn } from './shapes.js'

const LOOP = /^(enhanced_)?for|^range_clause$/

export class Holdings {
  constructor(
    private readonly at: FileNotes,
    private readonly functions: Functions,
  ) {}

  assign(node: SyntaxNode, frame: Frame): void {
    const { origins } = this.at
    const [target, value] = sidesOf(node)
    if (!target || !value) return
    this.at.computed.noteAssignment(target, value)
    if (node.type === 'variable_declarator') this.at.contexts?.noteDeclaration(target, value, frame)
    const shape = shapeOf(value)
    const declared = origins.named.get(target.start)
    if (shape === 'function' && declared !== undefined) this.functions.define(value)
    if (target.type === 'array_pattern' && shape === 'call') this.at.stores.noteState(target, value, frame)
    if (target.type === 'object_pattern') {
      for (const entry of target.children) this.takeApart(entry, value, frame)
      return
    }
    const isLoop = LOOP.test(node.type)
    if (isLoop && /^(go|rust|kotlin)$/.test(this.at.file.language)) this.use(Wire.receives, value, frame)
    if (value.type === 'initializer_list') this.fill(node, value, frame)
    // The first function of a table is not the table's value.
    if (value.type === 'hash') for (const entry of value.children) this.functions.consumed.add(entry.last)
    if (declared !== undefined && /^(array|object)$/.test(value.type)) this.tabulate(declared, value, frame)
    const isTable = value.type === 'object' && (declared !== undefined || target.type === 'identifier')
    const held = isTable
      ? value.children.flatMap((entry) => origins.ofEntry(entry, frame))
      : value === target
        ? origins.inVariable(value.text, frame)
        : declared === undefined
          ? origins.of(value, frame, isLoop)
          : origins.ofDeclared(value, frame)
    const targets =
      target.type === 'expression_list'
        ? target.children
        : /pattern|tuple/.test(target.type)
          ? namesIn(target)
          : [target]
    const isList = isTable || (shape === 'any' && (value.type !== 'expression_list' || /^append\(/.test(value.text)))
    for (const each of targets) {
      const isWhole = held.length > 1 && origins.named.has(each.start)
      const joins = isList || shapeOf(each) === 'first' || node.has('+=')
      this.store(each, held, frame, isWhole && shape !== 'call' ? Wire.lists : joins ? Wire.joins : Wire.flows)
    }
  }

  /** Puts functions into a field, a variable or a collection. */
  store(target: SyntaxNode | undefined, held: readonly Origin[], frame: Frame, wire: number, site = -1): void {
    if (!target) return
    const { origins } = this.at
    const isName = shapeOf(target) === 'name' && !target.type.endsWith('_variable')
    if (isName && origins.ofToken(target, true).length === 0) {
      const before = frame.variables.get(target.text) ?? NO_ORIGINS
      if (site >= 0 && before[0]?.[0] === Term.own) this.at.rows.flow(target, held, [before[0]], site, Wire.fills)
      frame.variables.set(target.text, held.length === 0 ? before : reassigned(before, held))
    } else if (held.length > 0) {
      const places = origins
        .of(target, frame, true)
        .filter(([term]) => term === Term.reference || term === Term.node || target.text[0] === '@')
      this.at.rows.flow(target, held, places, site, wire)
    }
  }

  /** Notes that something is sent on a channel, or waited for. The graph drops it if no channel arrives there. */
  use(wire: number, channel: SyntaxNode | undefined, frame: Frame, site = -1): void {
    if (!channel) return
    const { origins, rows } = this.at
    const place = site < 0 ? origins.firstReferenceIn(channel) : site
    for (const origin of origins.of(channel, frame, true)) rows.add(wire, rows.ownerAt(channel.start), place, origin)
  }

  /** In `const { save: keep } = editor`, `keep` is that member of the object, or the prop of that name. */
  private takeApart(entry: SyntaxNode, whole: SyntaxNode, frame: Frame): void {
    const key = entry.field('key') ?? entry.field('left') ?? entry
    const held = [...this.at.origins.ofToken(key, false), ...this.at.origins.asProp(whole, key.text, frame)]
    for (const name of namesIn(entry)) frame.variables.set(name.text, held)
  }

  /** In a table of objects, each key is a slot of the table. */
  private tabulate(table: number, { children }: SyntaxNode, frame: Frame): void {
    for (const row of children.map(valueIn))
      for (const entry of row?.type === 'object' ? row.children : []) {
        const held = this.at.origins.ofEntry(entry, frame)
        const key = held.length > 0 ? (entry.field('name') ?? entry.first ?? entry) : undefined
        if (key) this.at.rows.flow(entry, held, [[Term.own, table, slotOf(key.text)]], -1, Wire.lists)
      }
  }

  /** C fills the fields of a struct in their order, also in each row of an array. The type is named just before. */
  private fill(declarator: SyntaxNode, list: SyntaxNode, frame: Frame): void {
    const type = this.at.origins.typeBefore(declarator)
    for (const row of type < 0 ? [] : list.first?.type === 'initializer_list' ? list.children : [list])
      for (const [position, item] of row.children.slice(0, LAST_POSITION).entries())
        this.at.rows.flow(item, this.at.origins.of(item, frame), [[Term.passed, type, position]], -1, Wire.lists)
  }
}

/** What a variable may hold once it is given `held`. In `x = x.next()` that has all it held before, which must not pile up. */
function reassigned(before: readonly Origin[], held: readonly Origin[]): Origin[] {
  const had = new Set(before)
  const fresh = held.filter((origin) => !had.has(origin))
  return [...before.slice(fresh.length < held.length ? -64 : -7), ...fresh]
}
