/**
 * Notes where functions are passed, stored and called as values, for the graph's `dispatches` edges. It is one walk
 * for every language, over the shapes that they share.
 *
 * @module
 */
import type { ReferenceFact } from '@codemap/core'
import { Slot, slotOf, Term, Wire } from '@codemap/core/lowered'
import type { ListenerDraft, SymbolDraft } from '../lowering/draft.js'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import { ComputedNames } from './computed-names.js'
import { Contexts } from './contexts.js'
import { emittedBy, noteListeners } from './emitted-events.js'
import { type Frame, NO_ORIGINS, type Origin, Origins, OWN_CLASS } from './origins.js'
import { noteWrite } from './record-writes.js'
import { Rows } from './rows.js'
import {
  argumentsOf,
  blockOf,
  isSubscript,
  isVariadic,
  labelOf,
  namesIn,
  type Parts,
  parametersOf,
  partsOf,
  shapeOf,
  sidesOf,
  valueIn,
} from './shapes.js'
import { Stores } from './stores.js'
import {
  ADDS,
  EMITS,
  LISTENS,
  MAY_BE_FUNCTION,
  RECEIVES,
  RUNS,
  RUNS_FIRST,
  RUNS_ITSELF,
  RUNS_RECEIVER,
  SENDS,
  VISITS,
} from './verbs.js'

/** One file, with its symbols and references in their final order. */
export interface Wired {
  root: SyntaxNode
  symbols: SymbolDraft[]
  references: ReferenceFact[]
  /** The offset of each reference. */
  starts: number[]
  language: string
  /** An object with one method may be a function. */
  functionalInterfaces: boolean
  /** The functions with no name that a route has made symbols of, each with the start of its symbol. */
  handlers: ReadonlyMap<SyntaxNode, { start: number }>
  listeners: readonly ListenerDraft[]
}

/** Long chains of operators and calls go deeper, and lose their wiring. */
const DEEPEST = 400
const LAST_POSITION = Slot.block - 1
const LABELS_ARGUMENTS = /^(python|notebook|kotlin|swift|csharp|php|ruby)$/
const HAS_PROPS = /^(javascript|typescript|tsx|vue|svelte|astro)$/
const LOOP = /^(enhanced_)?for|^range_clause$/

export function findWiring(file: Wired): number[] {
  const walker = new Walker(file)
  walker.visit(file.root, { variables: new Map() }, 0, 0)
  noteListeners(file.listeners, file.starts, walker.rows)
  return walker.rows.numbers
}

class Walker {
  readonly rows: Rows
  private readonly origins: Origins
  private readonly stores: Stores
  private readonly computed: ComputedNames
  private readonly contexts?: Contexts
  /** The symbols whose function has been met. */
  private readonly defined = new Set<number>()
  /** What a lambda's first parameter holds, as in `listeners.forEach((listener) => ...)`. */
  private readonly items = new Map<SyntaxNode | undefined, readonly Origin[]>()
  /** Lambdas that only help to work out a value, and so are not that value. */
  private readonly consumed = new Set<SyntaxNode | undefined>()
  /** In Java only a lambda or a method reference makes a function, and a name never stands for one. */
  private readonly namesFunctions: boolean
  private readonly labelsArguments: boolean

  constructor(private readonly file: Wired) {
    const { language, symbols, references, starts } = file
    const named = new Map(symbols.map(({ nameStart }, index) => [nameStart, index + 1]))
    this.namesFunctions = language !== 'java'
    this.labelsArguments = LABELS_ARGUMENTS.test(language)
    this.rows = new Rows(symbols)
    this.origins = new Origins(references, starts, named, this.namesFunctions, HAS_PROPS.test(language))
    this.stores = new Stores(this.rows, this.origins)
    this.computed = new ComputedNames(this.rows)
    if (HAS_PROPS.test(language)) this.contexts = new Contexts(this.rows, this.origins)
    for (const [body, { start }] of file.handlers) {
      this.origins.definitions.set(body, named.get(start) as number)
      this.defined.add(named.get(start) as number)
    }
  }

  /** `returner` is the node of the function that a `return` here leaves, or 0 in a lambda. */
  visit(node: SyntaxNode, outer: Frame, returner: number, depth: number): void {
    if (depth > DEEPEST) return
    const { rows, origins } = this
    let frame = outer
    let inner = returner
    switch (shapeOf(node)) {
      case 'function':
        frame = { outer, variables: new Map() }
        inner = this.enter(node, frame)
        break
      case 'call':
        if (!isSubscript(node)) this.call(node, frame)
        break
      case 'assignment':
        this.assign(node, frame)
        break
      case 'return':
        if (returner > 0) rows.flow(node, origins.of(node.first, frame), [[Term.own, returner, Slot.result]])
        break
      case 'export':
        rows.flow(node, origins.ofDeclared(node.field('value'), frame), [[Term.node, rows.ownerAt(node.end - 2), 0]])
        break
      case 'send':
        if (node.type === 'binary' && !node.has('<<')) break
        this.store(node.first, origins.of(node.last, frame), frame, Wire.joins)
        this.use(Wire.sends, node.first, frame)
        break
      case 'yield':
        if (this.file.language === 'ruby')
          for (const block of origins.inVariable('&', frame))
            rows.add(Wire.calls, rows.ownerAt(node.start), origins.firstReferenceIn(node), block)
        break
      case 'element':
        this.element(node, frame)
        break
      case 'case':
        this.stores.handleCase(node)
        break
      default:
        if (node.type === 'unary_expression' && node.has('<-')) this.use(Wire.receives, node.first, frame)
        else if (node.type === 'declaration' && this.file.language === 'cpp') this.construct(node, frame)
        else if (node.fieldName === 'superclasses' && /\bProtocol\b/.test(node.text))
          rows.add(Wire.isProtocol, rows.ownerAt(node.start), -1, [Term.none, 0, 0])
    }
    const { children } = node
    if (node.type === 'switch_statement') this.stores.switches.push(node)
    else if (node.type === 'pair') this.stores.noteEntry(node)
    else if (node.type === 'subscript_expression') this.computed.noteMember(node.first, node.last)
    else if (node.type === 'member_call_expression') this.computed.noteMember(node.first, node.field('name'))
    for (let index = 0; index < children.length; index++) {
      const child = children[index]
      if (child.children.length > 0 || child.type === 'yield') this.visit(child, frame, inner, depth + 1)
    }
    if (node.type === 'switch_statement') this.stores.switches.pop()
  }

  /** Binds a function's parameters, and gives its node if it is a symbol's. */
  private enter(node: SyntaxNode, { variables }: Frame): number {
    const own = node.type === 'primary_constructor' ? this.rows.ownerAt(node.start) : this.define(node)
    const parameters = parametersOf(node)
    const item = this.items.get(node) ?? NO_ORIGINS
    if (parameters.length === 0 && item.length > 0) variables.set('it', item).set('$0', item)
    if (own > 0 && this.file.language === 'ruby') variables.set('&', [[Term.own, own, Slot.block]])
    let position = 0
    for (const parameter of parameters) {
      const isSpread = (parameter.field('pattern') ?? parameter).type === 'object_pattern'
      for (const name of namesIn(parameter)) {
        if (position === 0 && (name.text === 'self' || name.text === 'cls')) continue
        const label = (parameter.field('external_name') ?? name.first ?? name).text
        const slots = isSpread ? [] : [Math.min(position++, LAST_POSITION)]
        if (isSpread || this.labelsArguments) slots.push(slotOf(label))
        if (parameter === parameters.at(-1) && this.takesBlock(parameter)) slots.push(Slot.block)
        const origins =
          own > 0 && this.mayBeFunction(parameter)
            ? slots.map((slot): Origin => [Term.own, own, slot])
            : position === 1
              ? item
              : NO_ORIGINS
        variables.set(name.text, origins)
        if (own > 0 && origins.length > 0 && isVariadic(parameter)) this.rows.add(Wire.gathers, own, -1, origins[0])
        // A parameter that declares a field.
        const field = this.origins.named.get((name.first ?? name).start)
        if (field !== undefined) this.rows.flow(name, origins, [[Term.node, field, 0]])
      }
      if (isSpread) position++
    }
    const { parent, name = '' } = this.file.symbols[own - 1] ?? {}
    if (parent === undefined) return own
    if (/^(class|module)$/.test(this.file.symbols[parent].kind)) variables.set(OWN_CLASS, [[Term.own, parent + 1, 0]])
    this.stores.handleMethod(node, own, name)
    return own
  }

  private takesBlock({ type }: SyntaxNode): boolean {
    return type === 'block_parameter' || this.file.language === 'kotlin' || this.file.language === 'swift'
  }

  private mayBeFunction(parameter: SyntaxNode): boolean {
    const type = parameter.field('type')
    if (!this.namesFunctions) return MAY_BE_FUNCTION.test(type?.text ?? '')
    return (
      type?.type !== 'predefined_type' &&
      !(
        type?.type === 'primitive_type' &&
        /^(const )?(int|char|bool|string|size_t|u?int\d+_t)\b[^(]*$/.test(parameter.text)
      )
    )
  }

  /** The first function in a symbol is its definition, or its initial value. */
  private define(node: SyntaxNode): number {
    const known = this.origins.definitions.get(node)
    if (known !== undefined || this.consumed.has(node)) return known ?? 0
    const owner = this.rows.ownerAt(node.field('name')?.start ?? node.start)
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
      this.rows.add(Wire.flows, owner, -1, [Term.lambda, -1, -1], [Term.node, owner, 0])
    return owner
  }

  private call(node: SyntaxNode, frame: Frame): void {
    const { origins, rows } = this
    const parts = partsOf(node)
    const { receiver, name } = parts
    const reference = origins.referenceAt(name)
    const word = name?.text ?? ''
    const block = blockOf(node)
    const given = block ? [...argumentsOf(node), block] : argumentsOf(node)
    const owner = rows.ownerAt(node.start)
    const emitted = this.file.language === 'vue' ? emittedBy(word, receiver, given[0]) : NO_ORIGINS
    for (const origin of emitted.length > 0 ? emitted : this.calledBy(word, parts, given, frame))
      rows.add(Wire.calls, owner, reference < 0 ? origins.firstReferenceIn(node) : reference, origin)
    if (RUNS.has(word) || word === 'defaultdict' || word === 'field')
      for (const argument of given) this.consumed.add(valueIn(argument))
    this.computed.noteCall(word, receiver, given, reference)
    this.contexts?.noteCall(word, given, frame)
    if (reference < 0) return
    noteWrite(this.file.references[reference], reference, given, this.file.language, rows)
    if (VISITS.has(word) && given[0]) this.items.set(valueIn(given[0]), origins.of(receiver, frame, true))
    if (given.length === 1 && SENDS.has(word)) this.use(Wire.sends, receiver, frame, reference)
    if (RECEIVES.has(word) && (word !== 'get' || given.every(labelOf)))
      this.use(Wire.receives, receiver, frame, reference)
    const key = LISTENS.has(word) || EMITS.has(word) ? this.stores.keyOf(valueIn(given[0])) : undefined
    if (key && EMITS.has(word)) rows.add(Wire.calls, owner, reference, key)
    this.stores.noteCall(word, receiver, given, owner, reference, frame)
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
      if (ADDS.has(word)) this.store(receiver, held, frame, Wire.joins, reference)
      if (RUNS.has(word) && shapeOf(value) !== 'any')
        for (const origin of held) if (origin[0] !== Term.lambda) rows.add(Wire.hands, owner, reference, origin)
    }
  }

  /** C++'s `Pump pump(ring)`, which parses as a function's declaration if its arguments are all names. */
  private construct(node: SyntaxNode, frame: Frame): void {
    const [type, declarator] = [node.field('type'), node.field('declarator')]
    // The type's name is a reference to the type, and another to its constructor.
    const first = this.origins.referenceAt(type?.field('name') ?? type)
    const reference = [first, first + 1].find((index) => this.file.references[index]?.kind === 'construct')
    if (first < 0 || reference === undefined) return
    const given = (declarator?.field('parameters') ?? declarator?.field('value'))?.children ?? []
    for (const [position, item] of given.slice(0, LAST_POSITION).entries()) {
      const isName = item.type === 'parameter_declaration'
      const held = isName ? this.origins.ofToken(item.first, false) : this.origins.of(item, frame)
      this.rows.flow(node, held, [[Term.passed, reference, position]], reference)
    }
  }

  /** What a call runs, apart from the declaration that it names. */
  private calledBy(word: string, { receiver, callee }: Parts, given: SyntaxNode[], frame: Frame): readonly Origin[] {
    const { origins } = this
    if (receiver && (RUNS_RECEIVER.has(word) || (this.file.functionalInterfaces && RUNS_ITSELF.test(word))))
      return receiver.text === 'std' ? origins.of(given[0], frame) : origins.of(receiver, frame, true)
    if (!this.namesFunctions) return NO_ORIGINS
    if (receiver) return origins.asProp(receiver, word, frame)
    if (RUNS_FIRST.has(word)) return origins.of(valueIn(given[0]), frame)
    return shapeOf(callee) === 'function' ? NO_ORIGINS : origins.of(callee, frame)
  }

  /** Notes that something is sent on a channel, or waited for. The graph drops it if no channel arrives there. */
  private use(wire: number, channel: SyntaxNode | undefined, frame: Frame, site = -1): void {
    if (!channel) return
    const { origins, rows } = this
    const place = site < 0 ? origins.firstReferenceIn(channel) : site
    for (const origin of origins.of(channel, frame, true)) rows.add(wire, rows.ownerAt(channel.start), place, origin)
  }

  private assign(node: SyntaxNode, frame: Frame): void {
    const { origins } = this
    const [target, value] = sidesOf(node)
    if (!target || !value) return
    this.computed.noteAssignment(target, value)
    if (node.type === 'variable_declarator') this.contexts?.noteDeclaration(target, value, frame)
    const shape = shapeOf(value)
    const declared = origins.named.get(target.start)
    if (shape === 'function' && declared !== undefined) this.define(value)
    if (target.type === 'array_pattern' && shape === 'call') this.stores.noteState(target, value, frame)
    if (target.type === 'object_pattern') {
      for (const entry of target.children) this.takeApart(entry, value, frame)
      return
    }
    const isLoop = LOOP.test(node.type)
    if (isLoop && /^(go|rust|kotlin)$/.test(this.file.language)) this.use(Wire.receives, value, frame)
    if (value.type === 'initializer_list') this.fill(node, value, frame)
    // The first function of a table is not the table's value.
    if (value.type === 'hash') for (const entry of value.children) this.consumed.add(entry.last)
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

  /** In `const { save: keep } = editor`, `keep` is that member of the object, or the prop of that name. */
  private takeApart(entry: SyntaxNode, whole: SyntaxNode, frame: Frame): void {
    const key = entry.field('key') ?? entry.field('left') ?? entry
    const held = [...this.origins.ofToken(key, false), ...this.origins.asProp(whole, key.text, frame)]
    for (const name of namesIn(entry)) frame.variables.set(name.text, held)
  }

  /** In a table of objects, each key is a slot of the table. */
  private tabulate(table: number, { children }: SyntaxNode, frame: Frame): void {
    for (const row of children.map(valueIn))
      for (const entry of row?.type === 'object' ? row.children : []) {
        const held = this.origins.ofEntry(entry, frame)
        const key = held.length > 0 ? (entry.field('name') ?? entry.first ?? entry) : undefined
        if (key) this.rows.flow(entry, held, [[Term.own, table, slotOf(key.text)]], -1, Wire.lists)
      }
  }

  /** C fills the fields of a struct in their order, also in each row of an array. The type is named just before. */
  private fill(declarator: SyntaxNode, list: SyntaxNode, frame: Frame): void {
    const type = this.origins.typeBefore(declarator)
    for (const row of type < 0 ? [] : list.first?.type === 'initializer_list' ? list.children : [list])
      for (const [position, item] of row.children.slice(0, LAST_POSITION).entries())
        this.rows.flow(item, this.origins.of(item, frame), [[Term.passed, type, position]], -1, Wire.lists)
  }

  /** Puts functions into a field, a variable or a collection. */
  private store(target: SyntaxNode | undefined, held: readonly Origin[], frame: Frame, wire: number, site = -1): void {
    if (!target) return
    const { origins } = this
    const isName = shapeOf(target) === 'name' && !target.type.endsWith('_variable')
    if (isName && origins.ofToken(target, true).length === 0) {
      const before = frame.variables.get(target.text) ?? NO_ORIGINS
      if (site >= 0 && before[0]?.[0] === Term.own) this.rows.flow(target, held, [before[0]], site, Wire.fills)
      frame.variables.set(target.text, held.length === 0 ? before : reassigned(before, held))
    } else if (held.length > 0) {
      const places = origins
        .of(target, frame, true)
        .filter(([term]) => term === Term.reference || term === Term.node || target.text[0] === '@')
      this.rows.flow(target, held, places, site, wire)
    }
  }

  private element(node: SyntaxNode, frame: Frame): void {
    const { origins, rows } = this
    const tag = node.field('name')
    const reference = origins.referenceAt(tag?.last ?? tag)
    for (const { first: key, children } of node.fields('attribute')) {
      const held = key && children.length > 1 ? origins.of(children[1], frame) : NO_ORIGINS
      if (key?.text === 'value') this.contexts?.noteValueProp(tag, children[1], frame)
      if (reference >= 0) rows.flow(node, held, [[Term.passed, reference, slotOf(key?.text ?? '')]], reference)
      else if (/^on[A-Z]/.test(key?.text ?? ''))
        for (const origin of held)
          if (origin[0] !== Term.lambda) rows.add(Wire.hands, rows.ownerAt(node.start), -1, origin)
    }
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
        entry.type === 'method_definition' ? this.origins.ofEntry(entry, frame) : this.origins.of(entry, frame)
      if (key) this.rows.flow(entry, held, [[Term.passed, call, slotOf(key.text)]], call)
    }
  }
}

/** What a variable may hold once it is given `held`. In `x = x.next()` that has all it held before, which must not pile up. */
function reassigned(before: readonly Origin[], held: readonly Origin[]): Origin[] {
  const had = new Set(before)
  const fresh = held.filter((origin) => !had.has(origin))
  return [...before.slice(fresh.length < held.length ? -64 : -7), ...fresh]
}
