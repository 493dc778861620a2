/** Where the functions that an expression may hold come from. It follows local variables, and needs no types. */
import type { ReferenceFact } from '@codemap/core'
import { lowerBound } from '@codemap/core/internal'
import { Slot, slotOf, Term } from '@codemap/core/lowered'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import { contextNamed, memberOf, TAKES_CONTEXT } from './contexts.js'
import { argumentsOf, blockOf, isSubscript, partsOf, shapeOf, valueIn } from './shapes.js'
import { MAKES_CHANNEL, MAKES_FUNCTION, PASSES_ON } from './verbs.js'

export type Origin = readonly [term: number, first: number, second: number]

/** The variables of one function. */
export interface Frame {
  outer?: Frame
  variables: Map<string, readonly Origin[]>
}

export const NO_ORIGINS: readonly Origin[] = []
const MOST_ORIGINS = 48
/** The variable that stands for the class around a method. */
export const OWN_CLASS = 'this.props'
const DEEPEST = 8
const MAY_GIVE_MEMBERS = /^(call|non_null|as)_expression$/
/** The ends of a channel in .NET. */
const ENDS = /^(Reader|Writer)$/

export class Origins {
  /** The functions that are the definition or the initial value of a symbol, with its node. */
  readonly definitions = new Map<SyntaxNode, number>()

  constructor(
    private readonly references: readonly ReferenceFact[],
    /** The offset of each reference. */
    private readonly starts: readonly number[],
    /** By the offset of a symbol's name: its node. */
    readonly named: ReadonlyMap<number, number>,
    /** Whether a name can stand for a function. If not, only a lambda or a method reference makes one. */
    private readonly namesFunctions: boolean,
    /** Whether objects without a class serve as options and as the rows of tables. */
    private readonly hasProps: boolean,
  ) {}

  /** The index of the reference at a token, or -1. */
  referenceAt(token: SyntaxNode | undefined): number {
    const index = token ? lowerBound(this.starts, token.start) : -1
    return token && this.starts[index] === token.start ? index : -1
  }

  firstReferenceIn({ start, end }: SyntaxNode): number {
    const index = lowerBound(this.starts, start)
    return this.starts[index] < end ? index : -1
  }

  /** The reference of the type that a C declarator follows, or -1. */
  typeBefore({ start }: SyntaxNode): number {
    const index = lowerBound(this.starts, start) - 1
    const { kind, name } = this.references[index] ?? {}
    return kind === 'type' && start - this.starts[index] - (name?.length ?? 0) < 8 ? index : -1
  }

  private variable(name: string, frame: Frame | undefined): Frame | undefined {
    let holder = frame
    while (holder && !holder.variables.has(name)) holder = holder.outer
    return holder
  }

  /** With `isPlace`, a field counts even in a language where its name is never a function. */
  of(node: SyntaxNode | undefined, frame: Frame, isPlace = false, depth = 0): readonly Origin[] {
    if (!node || depth > DEEPEST) return NO_ORIGINS
    switch (shapeOf(node)) {
      case 'name': {
        const found = this.ofToken(node, isPlace)
        if (found.length > 0) return found
        return node.type.endsWith('_variable') ? this.ofUndeclared(node, frame) : this.inVariable(node.text, frame)
      }
      case 'member':
        return this.ofMember(node, frame, isPlace, depth)
      case 'function': {
        const defined = this.definitions.get(node)
        if (defined !== undefined) return [[Term.node, defined, 0]]
        const [first, end] = [lowerBound(this.starts, node.start), lowerBound(this.starts, node.end)]
        return first < end ? [[Term.lambda, first, end]] : NO_ORIGINS
      }
      case 'call':
        return this.ofCall(node, frame, isPlace, depth)
      case 'first':
        return this.of(node.first, frame, isPlace, depth + 1)
      case 'last':
        return this.of(node.last, frame, isPlace, depth + 1)
      case 'any':
        // PHP's `[$this, 'open']`.
        return node.children.length === 2 && node.last?.last?.type === 'string' && node.last.children.length === 1
          ? this.namedIn(node.last)
          : this.among(node.children, frame, isPlace, depth)
      case 'assignment':
        return isKeyedByValue(node) ? this.of(node.last, frame, isPlace, depth + 1) : NO_ORIGINS
      default:
        if (node.type === 'ternary_expression') return this.among(node.children.slice(1), frame, isPlace, depth)
        if (node.type === 'conditional_expression' || node.type === 'conditional')
          return this.among(
            node.field('condition') ? node.children.slice(1) : [node.first, node.last],
            frame,
            isPlace,
            depth,
          )
        if (node.tokens === undefined) return NO_ORIGINS
        return node.has('||') || node.has('??') || node.has('<-')
          ? this.among(node.children, frame, isPlace, depth)
          : NO_ORIGINS
    }
  }

  /** What an entry of a JavaScript object holds. A function that is written there is a symbol. */
  ofEntry(entry: SyntaxNode, frame: Frame): readonly Origin[] {
    const isWritten = entry.type === 'method_definition' || shapeOf(entry.last) === 'function'
    const own = isWritten ? this.ofToken(entry.field('name') ?? entry.first, false) : NO_ORIGINS
    return own.length > 0 ? own : this.of(entry, frame)
  }

  /** What a symbol's initial value holds. If `traced(save)` gives a function, it is taken to run `save`. */
  ofDeclared(value: SyntaxNode | undefined, frame: Frame): readonly Origin[] {
    const held = this.of(value, frame)
    const given = value && shapeOf(value) === 'call' && !value.type.startsWith('new') ? argumentsOf(value) : []
    return given.length === 1 && shapeOf(given[0]) === 'name' ? [...held, ...this.of(given[0], frame)] : held
  }

  inVariable(name: string, frame: Frame): readonly Origin[] {
    return this.variable(name, frame)?.variables.get(name) ?? NO_ORIGINS
  }

  private ofCall(node: SyntaxNode, frame: Frame, isPlace: boolean, depth: number): readonly Origin[] {
    if (isSubscript(node)) return this.of(node.first, frame, isPlace, depth + 1)
    const { receiver, name } = partsOf(node)
    const word = name?.text ?? ''
    const given = argumentsOf(node)
    const context = this.hasProps && TAKES_CONTEXT.test(word) ? contextNamed(given[0], this) : undefined
    if (context) return [context]
    const made = word === 'new' ? (receiver?.text ?? '') : word
    if (MAKES_CHANNEL.has(made) || given[0]?.type === 'channel_type') return [[Term.channel, node.start, 0]]
    if (made === 'Proc' || (MAKES_FUNCTION.has(word) && node.field('method')))
      return given[0] ? this.namedIn(given[0]) : this.of(blockOf(node), frame, isPlace, depth + 1)
    // PHP's `open(...)`.
    if (given[0]?.type === 'variadic_placeholder') return name ? this.namedIn(name) : NO_ORIGINS
    if (node.last?.type === 'initializer_expression') return this.of(node.last, frame, isPlace, depth + 1)
    const passed = word === 'new' && node.field('method') ? undefined : PASSES_ON.get(word)
    if (passed !== undefined)
      return this.among([receiver, ...given.slice(0, passed).map(valueIn)], frame, isPlace, depth)
    const reference = this.namesFunctions ? this.referenceAt(name) : -1
    if (reference < 0) return NO_ORIGINS
    // Ruby reads and sets an attribute with a call.
    return [
      isPlace && node.fieldName === 'left' ? [Term.reference, reference, 0] : [Term.passed, reference, Slot.result],
    ]
  }

  private namedIn(node: SyntaxNode): readonly Origin[] {
    const reference = this.firstReferenceIn(node)
    return reference < 0 ? NO_ORIGINS : [[Term.reference, reference, 0]]
  }

  /** Ruby's `@done` is no symbol, so it is a slot of its class. */
  private ofUndeclared(name: SyntaxNode, frame: Frame): readonly Origin[] {
    return this.inVariable(OWN_CLASS, frame).map(([, type]) => [Term.own, type, slotOf(name.text.replace(/^@/, ''))])
  }

  private among(nodes: (SyntaxNode | undefined)[], frame: Frame, isPlace: boolean, depth: number): readonly Origin[] {
    let found = NO_ORIGINS
    for (let index = 0; index < nodes.length && index < MOST_ORIGINS; index++) {
      const own = this.of(nodes[index], frame, isPlace, depth + 1)
      if (own.length > 0) found = found.length === 0 ? own : [...found, ...own].slice(0, MOST_ORIGINS)
    }
    return found
  }

  /** What a token names: a reference, or the symbol that is declared there. */
  ofToken(token: SyntaxNode | undefined, isPlace: boolean): readonly Origin[] {
    if (!token || (!isPlace && !this.namesFunctions)) return NO_ORIGINS
    const reference = this.referenceAt(token)
    if (reference >= 0 && (this.references[reference].kind === 'value' || token.type === 'constant'))
      return [[Term.reference, reference, 0]]
    // PHP names a field without its dollar sign.
    if (token.type === 'variable_name') return this.ofToken(token.first, isPlace)
    const node = this.named.get(token.start)
    return node === undefined ? NO_ORIGINS : [[Term.node, node, 0]]
  }

  /** A member of a function's parameter may also be one of the props or options that its callers pass by name. */
  private ofMember(node: SyntaxNode, frame: Frame, isPlace: boolean, depth: number): readonly Origin[] {
    const { receiver: holder, name } = partsOf(node)
    if (name?.type === 'indexing_suffix' || (node.type === 'member_access_expression' && ENDS.test(name?.text ?? '')))
      return this.of(holder, frame, isPlace, depth + 1)
    const found = this.ofToken(name, isPlace || node.type === 'method_reference')
    const props = holder && name ? this.asProp(holder, name.text, frame) : NO_ORIGINS
    return props.length > 0 ? [...found, ...props] : found
  }

  /** A member of a parameter, of a row of a table, or of a context. */
  asProp(holder: SyntaxNode, name: string, frame: Frame): readonly Origin[] {
    if (!this.hasProps) return NO_ORIGINS
    const isVariable = holder.type === 'identifier' || holder.first?.type === 'this'
    const origins =
      holder.type === 'subscript_expression' || MAY_GIVE_MEMBERS.test(holder.type)
        ? this.of(holder, frame)
        : isVariable
          ? this.inVariable(holder.text, frame)
          : NO_ORIGINS
    if (origins.length === 0) return origins
    return origins.flatMap((origin): Origin[] => {
      const [term, first, second] = origin
      if (this.mayBeContext(origin)) return [memberOf(origin, name)]
      if (term === Term.reference) return [[Term.passed, first, slotOf(name)]]
      return term === Term.own && second < Slot.result ? [[Term.own, first, slotOf(name)]] : []
    })
  }

  /** It is a context, or the result of a hook, which may hand one on. */
  private mayBeContext([term, reference, slot]: Origin): boolean {
    if (term !== Term.passed || slot !== Slot.result) return term === Term.key
    const { kind, name } = this.references[reference]
    return kind !== 'call' || /^(use[A-Z]|get\w*Context$)/.test(name)
  }
}

/** An entry of a literal that is filed under a value, and not under the name of a field. */
function isKeyedByValue({ type, first }: SyntaxNode): boolean {
  if (type === 'keyed_element') return first?.first?.type !== 'identifier'
  return first?.type === 'subscript_designator' || first?.type === 'element_binding_expression'
}
