/** What a call, a construction or an element of markup runs, and which functions it is passed. */
import { Slot, slotOf, Term, Wire } from '@codemap/core/lowered'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import { emittedBy } from './emitted-events.js'
import { type FileNotes, LAST_POSITION } from './file-notes.js'
import type { Functions } from './functions.js'
import type { Holdings } from './holdings.js'
import { type Frame, NO_ORIGINS, type Origin } from './origins.js'
import { noteWrite } from './record-writes.js'
import { argumentsOf, blockOf, labelOf, type Parts, partsOf, shapeOf, valueIn } from './shapes.js'
import { ADDS, EMITS, LISTENS, RECEIVES, RUNS, RUNS_FIRST, RUNS_ITSELF, RUNS_RECEIVER, SENDS, VISITS } from './verbs.js'

export class Calls {
  constructor(
    private readonly at: FileNotes,
    private readonly functions: Functions,
    private readonly holdings: Holdings,
  ) {}

  call(node: SyntaxNode, frame: Frame): void {
    const { origins, rows } = this.at
    const parts = partsOf(node)
    const { receiver, name } = parts
    const reference = origins.referenceAt(name)
    const word = name?.text ?? ''
    const block = blockOf(node)
    const given = block ? [...argumentsOf(node), block] : argumentsOf(node)
    const owner = rows.ownerAt(node.start)
    const emitted = this.at.file.language === 'vue' ? emittedBy(word, receiver, given[0]) : NO_ORIGINS
    for (const origin of emitted.length > 0 ? emitted : this.calledBy(word, parts, given, frame))
      rows.add(Wire.calls, owner, reference < 0 ? origins.firstReferenceIn(node) : reference, origin)
    if (RUNS.has(word) || word === 'defaultdict' || word === 'field')
      for (const argument of given) this.functions.consumed.add(valueIn(argument))
    this.at.computed.noteCall(word, receiver, given, reference)
    this.at.contexts?.noteCall(word, given, frame)
    if (reference < 0) return
    noteWrite(this.at.file.references[reference], reference, given, this.at.file.language, rows)
    if (VISITS.has(word) && given[0]) this.functions.items.set(valueIn(given[0]), origins.of(receiver, frame, true))
    if (given.length === 1 && SENDS.has(word)) this.holdings.use(Wire.sends, receiver, frame, reference)
    if (RECEIVES.has(word) && (word !== 'get' || given.every(labelOf)))
      this.holdings.use(Wire.receives, receiver, frame, reference)
    const key = LISTENS.has(word) || EMITS.has(word) ? this.at.stores.keyOf(valueIn(given[0])) : undefined
    if (key && EMITS.has(word)) rows.add(Wire.calls, owner, reference, key)
    this.at.stores.noteCall(word, receiver, given, owner, reference, frame)
    for (let position = 0; position < given.length; position++) {
      const argument = given[position]
      if (argument.type === 'object') this.options(argument, reference, frame)
      const value = valueIn(argument)
      const held = origins.of(value, frame)
      if (held.length === 0) continue
      if (key && position > 0 && LISTENS.has(word)) {
        rows.flow(node, held, [key], reference)
        continue
      }
      const label = labelOf(argument)
      const isBlock = argument === block || argument.type === 'block_argument'
      const slot = label ? slotOf(label) : isBlock ? Slot.block : Math.min(position, LAST_POSITION)
      rows.flow(node, held, [[Term.passed, reference, slot]], reference)
      if (ADDS.has(word)) this.holdings.store(receiver, held, frame, Wire.joins, reference)
      if (RUNS.has(word) && shapeOf(value) !== 'any')
        for (const origin of held) if (origin[0] !== Term.lambda) rows.add(Wire.hands, owner, reference, origin)
    }
  }

  /** C++'s `Pump pump(ring)`, which parses as a function's declaration if its arguments are all names. */
  construct(node: SyntaxNode, frame: Frame): void {
    const [type, declarator] = [node.field('type'), node.field('declarator')]
    // The type's name is a reference to the type, and another to its constructor.
    const first = this.at.origins.referenceAt(type?.field('name') ?? type)
    const reference = [first, first + 1].find((index) => this.at.file.references[index]?.kind === 'construct')
    if (first < 0 || reference === undefined) return
    const given = (declarator?.field('parameters') ?? declarator?.field('value'))?.children ?? []
    for (const [position, item] of given.slice(0, LAST_POSITION).entries()) {
      const isName = item.type === 'parameter_declaration'
      const held = isName ? this.at.origins.ofToken(item.first, false) : this.at.origins.of(item, frame)
      this.at.rows.flow(node, held, [[Term.passed, reference, position]], reference)
    }
  }

  element(node: SyntaxNode, frame: Frame): void {
    const { origins, rows } = this.at
    const tag = node.field('name')
    const reference = origins.referenceAt(tag?.last ?? tag)
    for (const { first: key, children } of node.fields('attribute')) {
      const held = key && children.length > 1 ? origins.of(children[1], frame) : NO_ORIGINS
      if (key?.text === 'value') this.at.contexts?.noteValueProp(tag, children[1], frame)
      if (reference >= 0) rows.flow(node, held, [[Term.passed, reference, slotOf(key?.text ?? '')]], reference)
      else if (/^on[A-Z]/.test(key?.text ?? ''))
        for (const origin of held)
          if (origin[0] !== Term.lambda) rows.add(Wire.hands, rows.ownerAt(node.start), -1, origin)
    }
  }

  /** What a call runs, apart from the declaration that it names. */
  private calledBy(word: string, { receiver, callee }: Parts, given: SyntaxNode[], frame: Frame): readonly Origin[] {
    const { origins } = this.at
    if (receiver && (RUNS_RECEIVER.has(word) || (this.at.file.functionalInterfaces && RUNS_ITSELF.test(word))))
      return receiver.text === 'std' ? origins.of(given[0], frame) : origins.of(receiver, frame, true)
    if (!this.at.namesFunctions) return NO_ORIGINS
    if (receiver) return origins.asProp(receiver, word, frame)
    if (RUNS_FIRST.has(word)) return origins.of(valueIn(given[0]), frame)
    return shapeOf(callee) === 'function' ? NO_ORIGINS : origins.of(callee, frame)
  }

  /** The entries of an object that is an argument count as arguments by name. */
  private options(object: SyntaxNode, call: number, frame: Frame): void {
    for (const entry of object.children) {
      const key =
        entry.type === 'shorthand_property_identifier'
          ? entry
          : entry.type === 'pair'
            ? entry.first
            : entry.field('name')
      const held =
        entry.type === 'method_definition' ? this.at.origins.ofEntry(entry, frame) : this.at.origins.of(entry, frame)
      if (key) this.at.rows.flow(entry, held, [[Term.passed, call, slotOf(key.text)]], call)
    }
  }
}
