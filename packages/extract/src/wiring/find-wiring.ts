/**
 * Notes where functions are passed, stored and called as values, for the graph's `dispatches` edges. It is one walk
 * for every language, over the shapes that they share.
 *
 * @module
 */
import type { ReferenceFact } from '@codemap/core'
import { hashText } from '@codemap/core/internal'
import { Slot, Term, Wire } from '@codemap/core/lowered'
import type { SymbolDraft } from '../lowering/draft.js'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import { type Frame, NO_ORIGINS, type Origin, Origins, slotOf } from './origins.js'
import {
  ADDS,
  EMITS,
  LISTENS,
  MAY_BE_FUNCTION,
  namesIn,
  partsOf,
  RUNS,
  RUNS_ITSELF,
  SHAPES,
  sidesOf,
  VISITS,
} from './shapes.js'

/** One file, with its symbols and references in their final order. */
export interface Wired {
  root: SyntaxNode
  symbols: SymbolDraft[]
  references: ReferenceFact[]
  /** The offset of each reference. */
  starts: number[]
  /** Functions are objects with one method, so a name is never a function. */
  functionalInterfaces: boolean
  /** The functions with no name that a route has made symbols of, each with the start of its symbol. */
  handlers: ReadonlyMap<SyntaxNode, { start: number }>
}

const NONE: Origin = [Term.none, 0, 0]
/** Long chains of operators and calls go deeper, and lose their wiring. */
const DEEPEST = 400

export function findWiring(file: Wired): number[] {
  const walker = new Walker(file)
  walker.visit(file.root, { variables: new Map() }, 0, 0)
  return walker.rows
}

class Walker {
  readonly rows: number[] = []
  private readonly origins: Origins
  /** The symbols whose function has been met. */
  private readonly defined = new Set<number>()
  /** What a lambda's first parameter holds, as in `listeners.forEach((listener) => ...)`. */
  private readonly items = new Map<SyntaxNode, readonly Origin[]>()
  private readonly switches: SyntaxNode[] = []
  /** The entries of a store's options that hold its handlers. */
  private readonly stores: SyntaxNode[] = []
  /** Lambdas that only help to work out a value, and so are not that value. */
  private readonly consumed = new Set<SyntaxNode>()
  /** The symbol that was entered last. */
  private latest = 0

  constructor(private readonly file: Wired) {
    const named = new Map(file.symbols.map(({ nameStart }, index) => [nameStart, index + 1]))
    this.origins = new Origins(file.references, file.starts, named, !file.functionalInterfaces)
    for (const [body, { start }] of file.handlers) {
      this.origins.definitions.set(body, named.get(start) as number)
      this.defined.add(named.get(start) as number)
    }
  }

  /** `returner` is the node of the function that a `return` here leaves, or 0 in a lambda. */
  visit(node: SyntaxNode, outer: Frame, returner: number, depth: number): void {
    if (depth > DEEPEST) return
    let frame = outer
    let inner = returner
    switch (SHAPES.get(node.type)) {
      case 'function':
        frame = { outer, variables: new Map() }
        inner = this.enter(node, frame)
        break
      case 'call':
        this.call(node, frame)
        break
      case 'assignment':
        this.assign(node, frame)
        break
      case 'return':
        if (returner > 0) this.flow(node, this.origins.of(node.first, frame), [[Term.own, returner, Slot.result]])
        break
      case 'export':
        this.flow(node, this.origins.of(node.field('value'), frame), [[Term.node, this.ownerAt(node.end - 2), 0]])
        break
      case 'element':
        this.element(node, frame)
        break
      case 'case':
        this.handle(node)
    }
    const { children } = node
    if (node.type === 'switch_statement') this.switches.push(node)
    if (node.type === 'pair' && /^(reducers|mutations|actions)$/.test(node.first?.text ?? '')) this.stores.push(node)
    for (let index = 0; index < children.length; index++)
      if (children[index].children.length > 0) this.visit(children[index], frame, inner, depth + 1)
    if (node.type === 'switch_statement') this.switches.pop()
  }

  /** Binds a function's parameters, and gives its node if it is a symbol's. */
  private enter(node: SyntaxNode, { variables }: Frame): number {
    const own = this.define(node)
    const list = node.field('parameters') ?? node.field('parameter')
    const parameters = list?.type === 'identifier' ? [list] : (list?.children ?? [])
    const isOpaque = (parameter: SyntaxNode): boolean =>
      own === 0 || (this.file.functionalInterfaces && !MAY_BE_FUNCTION.test(parameter.field('type')?.text ?? ''))
    let position = 0
    for (const parameter of parameters) {
      const isSpread = (parameter.field('pattern') ?? parameter).type === 'object_pattern'
      for (const name of namesIn(parameter)) {
        if (position === 0 && (name.text === 'self' || name.text === 'cls')) continue
        const byName: Origin = [Term.own, own, slotOf(name.text)]
        const received: Origin[] = isSpread ? [byName] : [[Term.own, own, Math.min(position++, Slot.result - 1)]]
        if (node.type === 'function_definition') received.push(byName)
        const origins = isOpaque(parameter) ? (position === 1 && this.items.get(node)) || NO_ORIGINS : received
        variables.set(name.text, origins)
        // A parameter that declares a field.
        const field = this.origins.named.get(name.start)
        if (field !== undefined) this.flow(name, origins, [[Term.node, field, 0]])
      }
      if (isSpread) position++
    }
    const { parent, name = '' } = this.file.symbols[own - 1] ?? {}
    if (parent === undefined) return own
    if (this.file.symbols[parent].kind === 'class') variables.set('this.props', [[Term.own, parent + 1, 0]])
    if (this.stores.some(({ start, end }) => start < node.start && node.end < end))
      this.add(Wire.handlesAction, own, -1, [Term.key, -1, hashText(name)])
    return own
  }

  /** The first function in a symbol is its definition, or its initial value. */
  private define(node: SyntaxNode): number {
    const known = this.origins.definitions.get(node)
    if (known !== undefined || this.consumed.has(node)) return known ?? 0
    const owner = this.ownerAt(node.field('name')?.start ?? node.start)
    const kind = this.file.symbols[owner - 1]?.kind
    if (
      !kind ||
      this.defined.has(owner) ||
      !/^(function|method|constructor|constant|variable|field|property)$/.test(kind)
    )
      return 0
    this.defined.add(owner)
    this.origins.definitions.set(node, owner)
    if (/^(constant|variable|field)$/.test(kind))
      this.add(Wire.flows, owner, -1, [Term.lambda, -1, -1], [Term.node, owner, 0])
    return owner
  }

  private call(node: SyntaxNode, frame: Frame): void {
    const { origins } = this
    const { receiver, name, callee } = partsOf(node)
    const reference = origins.referenceAt(name)
    const word = name?.text ?? ''
    const given = node.field('arguments')?.children ?? []
    const owner = this.ownerAt(node.start)
    for (const origin of this.calledBy(word, receiver, callee, frame))
      this.add(Wire.calls, owner, reference < 0 ? origins.firstReferenceIn(node) : reference, origin)
    if (RUNS.has(word) || word === 'defaultdict' || word === 'field')
      for (const argument of given)
        this.consumed.add(argument.type === 'keyword_argument' ? (argument.last ?? argument) : argument)
    if (reference < 0) return
    if (VISITS.has(word) && given[0]) this.items.set(given[0], origins.of(receiver, frame, true))
    const key = LISTENS.has(word) || EMITS.has(word) ? this.keyOf(given[0]) : undefined
    if (key && EMITS.has(word)) this.add(Wire.calls, owner, reference, key)
    this.react(word, receiver, given, owner, reference, frame)
    for (let position = 0; position < given.length; position++) {
      const argument = given[position]
      const isNamed = argument.type === 'keyword_argument'
      if (argument.type === 'object') this.options(argument, reference, frame)
      const value = isNamed ? argument.last : argument
      const held = origins.of(value, frame)
      if (held.length === 0) continue
      if (key && position > 0 && LISTENS.has(word)) {
        this.flow(node, held, [key], reference)
        continue
      }
      const slot = isNamed ? slotOf(argument.first?.text ?? '') : Math.min(position, Slot.result - 1)
      this.flow(node, held, [[Term.passed, reference, slot]], reference)
      if (ADDS.has(word)) this.store(receiver, held, frame, Wire.joins, reference)
      if (RUNS.has(word) && SHAPES.get(value?.type ?? '') !== 'any')
        for (const origin of held) if (origin[0] !== Term.lambda) this.add(Wire.hands, owner, reference, origin)
    }
  }

  /** What a call runs, apart from the declaration that it names. */
  private calledBy(
    word: string,
    receiver: SyntaxNode | undefined,
    callee: SyntaxNode | undefined,
    frame: Frame,
  ): readonly Origin[] {
    const { origins } = this
    if (this.file.functionalInterfaces) return RUNS_ITSELF.test(word) ? origins.of(receiver, frame, true) : NO_ORIGINS
    if (receiver && (word === 'call' || word === 'apply')) return origins.of(receiver, frame)
    if (receiver) return origins.asProp(receiver, word, frame)
    return SHAPES.get(callee?.type ?? '') === 'function' ? NO_ORIGINS : origins.of(callee, frame)
  }

  /** State that is set in a component, and actions that are sent to a store. */
  private react(
    word: string,
    receiver: SyntaxNode | undefined,
    given: SyntaxNode[],
    owner: number,
    site: number,
    frame: Frame,
  ): void {
    const setsOwnState = receiver?.type === 'this' && (word === 'setState' || word === 'forceUpdate')
    const setter = setsOwnState ? 'this.props' : receiver ? undefined : `set ${word}`
    const component = setter && this.origins.variable(setter, frame)?.variables.get(setter)?.[0]
    if (component) this.add(Wire.setsState, owner, site, [Term.node, component[1], 0])
    if ((word !== 'dispatch' && word !== 'commit') || !given[0]) return
    const [action] = given
    const creator = SHAPES.get(action.type) === 'call' ? partsOf(action).name : undefined
    const type = action.children.find((entry) => entry.type === 'pair' && entry.first?.text === 'type')?.last
    const key: Origin | undefined = creator
      ? [Term.key, -1, hashText(creator.text)]
      : this.keyOf(type ?? action, type === undefined)
    if (key) this.add(Wire.sendsAction, owner, site, key)
  }

  private assign(node: SyntaxNode, frame: Frame): void {
    const [target, value] = sidesOf(node)
    if (!target || !value) return
    const isCall = SHAPES.get(value.type) === 'call'
    const declared = this.origins.named.get(target.start)
    if (declared !== undefined && SHAPES.get(value.type) === 'function') this.define(value)
    if (isCall && target.type === 'array_pattern' && /^(useState|useReducer)$/.test(partsOf(value).name?.text ?? ''))
      frame.variables.set(`set ${target.children[1]?.text}`, [[Term.node, this.ownerAt(node.start), 0]])
    if (target.type === 'object_pattern') {
      for (const name of namesIn(target)) frame.variables.set(name.text, this.origins.asProp(value, name.text, frame))
      return
    }
    const isLoop = node.type.includes('for_') || node.type === 'range_clause'
    const held = this.origins.of(value, frame, isLoop)
    const targets =
      target.type === 'expression_list'
        ? target.children
        : /pattern|tuple/.test(target.type)
          ? namesIn(target)
          : [target]
    const isList =
      SHAPES.get(value.type) === 'any' ? value.type !== 'expression_list' || /^append\(/.test(value.text) : false
    for (const each of targets)
      this.store(each, held, frame, isList || SHAPES.get(each.type) === 'first' ? Wire.joins : Wire.flows)
  }

  /** Puts functions into a field, a variable or a collection. */
  private store(target: SyntaxNode | undefined, held: readonly Origin[], frame: Frame, wire: number, site = -1): void {
    if (!target) return
    const { origins } = this
    const isLocal = target.type === 'identifier' && origins.ofToken(target, true).length === 0
    if (isLocal) frame.variables.set(target.text, [...(frame.variables.get(target.text) ?? []), ...held].slice(-8))
    else if (held.length > 0) {
      const places = origins.of(target, frame, true).filter(([term]) => term === Term.reference || term === Term.node)
      this.flow(target, held, places, site, wire)
    }
  }

  private element(node: SyntaxNode, frame: Frame): void {
    const tag = node.field('name')
    const reference = this.origins.referenceAt(tag?.last ?? tag)
    for (const { first: key, children } of node.fields('attribute')) {
      const held = key && children.length > 1 ? this.origins.of(children[1], frame) : NO_ORIGINS
      if (reference >= 0) this.flow(node, held, [[Term.passed, reference, slotOf(key?.text ?? '')]], reference)
      else if (/^on[A-Z]/.test(key?.text ?? ''))
        for (const origin of held)
          if (origin[0] !== Term.lambda) this.add(Wire.hands, this.ownerAt(node.start), -1, origin)
    }
  }

  /** The entries of an object that is an argument count as arguments by name. */
  private options(object: SyntaxNode, call: number, frame: Frame): void {
    for (const entry of object.children) {
      const key =
        entry.type === 'shorthand_property_identifier' ? entry : entry.type === 'pair' ? entry.first : undefined
      if (key)
        this.flow(entry, this.origins.of(entry.last ?? entry, frame), [[Term.passed, call, slotOf(key.text)]], call)
    }
  }

  /** A case of `switch (action.type)`. */
  private handle(node: SyntaxNode): void {
    const subject = this.switches.at(-1)?.field('value')?.text
    const key = subject === '(action.type)' ? this.keyOf(node.field('value')) : undefined
    if (key) this.add(Wire.handlesAction, this.ownerAt(node.start), key[1], key)
  }

  /** The name of an event or an action. With `isPath`, a string's last segment is the name. */
  private keyOf(node: SyntaxNode | undefined, isPath = false): Origin | undefined {
    if (!node) return undefined
    if (node.type.includes('string')) {
      const text = node.text.slice(1, -1)
      return [Term.key, -1, hashText(isPath ? text.slice(text.lastIndexOf('/') + 1) : text)]
    }
    const reference = SHAPES.get(node.type) === 'call' ? -1 : this.origins.referenceAt(node.last ?? node)
    return reference < 0 ? undefined : [Term.key, reference, 0]
  }

  private flow(
    at: SyntaxNode,
    held: readonly Origin[],
    places: readonly Origin[],
    site = -1,
    wire: number = Wire.flows,
  ): void {
    if (held.length === 0) return
    for (const place of places) for (const origin of held) this.add(wire, this.ownerAt(at.start), site, origin, place)
  }

  private add(wire: number, owner: number, site: number, first: Origin, second = NONE): void {
    this.rows.push(wire, owner, site, first[0], first[1], first[2], second[0], second[1], second[2])
  }

  /** The node of the innermost symbol around an offset. Offsets come nearly in order. */
  private ownerAt(offset: number): number {
    const { symbols } = this.file
    while (this.latest < symbols.length && symbols[this.latest].start <= offset) this.latest++
    while (this.latest > 0 && symbols[this.latest - 1].start > offset) this.latest--
    let owner = this.latest
    while (owner > 0 && symbols[owner - 1].end <= offset) owner = (symbols[owner - 1].parent ?? -1) + 1
    return owner
  }
}
