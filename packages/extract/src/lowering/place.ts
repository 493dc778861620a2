import type { ImportFact, ReferenceFact } from '@codemap/core'
import {
  type Binding,
  type CallExpression,
  type Condition,
  type Opening,
  type Ref,
  Space,
  UNKNOWN,
} from '@codemap/core/lowered'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import type { Draft } from './draft.js'

/** The function whose body is being lowered. */
export interface Enclosing {
  scope: number
  /** Its declared result, which is what its `return` statements are expected to give. */
  expected: Ref
  returned: Ref[]
}

interface Context {
  scope: number
  /** The symbol that owns the code here. */
  owner?: number
  function?: Enclosing
  /** The declaration of the type or attachment that `this` belongs to. */
  type?: number
  /** What `this` or `self` is. */
  self?: Ref
  test?: boolean
  condition?: Condition
}

/** One argument of a call. */
export interface Argument {
  node: SyntaxNode | undefined
  label?: string
  spread?: boolean
}

/** With every key, so that all contexts have one shape, which is much faster to copy and read. */
const AT_ROOT: Context = {
  scope: 0,
  owner: undefined,
  function: undefined,
  type: undefined,
  self: undefined,
  test: undefined,
  condition: undefined,
}

/** Far below the depth that overflows the stack, and above any that people write. */
const DEEPEST = 300

/** A place in the code being lowered: its scope and its owner. Immutable; `with` and `block` lead further in. */
export class Place {
  constructor(
    readonly draft: Draft,
    readonly context: Readonly<Context> = AT_ROOT,
  ) {}

  get scope(): number {
    return this.context.scope
  }

  with(changes: Partial<Context>): Place {
    return new Place(this.draft, { ...this.context, ...changes })
  }

  /** The same place in a new, nested scope. */
  block(): Place {
    return this.with({ scope: this.draft.addScope(this.scope) })
  }

  /** The place where each of these variables is known to have a narrower value. */
  narrow(narrowings: [name: string, value: Ref][]): Place {
    if (narrowings.length === 0) return this
    const inner = this.block()
    for (const [name, value] of narrowings) inner.bindFromHere(name, value)
    return inner
  }

  lower(node: SyntaxNode | undefined, expected: Ref = UNKNOWN): Ref {
    if (!node) return UNKNOWN
    const { draft } = this
    // A callee stays with its call, whose site it is.
    if (draft.depth >= DEEPEST && node.first && node.fieldName !== 'function') {
      draft.postponed.push(() => this.lower(node, expected))
      return UNKNOWN
    }
    draft.depth++
    const handler = draft.language.handlers[node.type]
    const value = handler ? handler(node, this, expected) : this.lowerChildren(node)
    draft.depth--
    return value
  }

  lowerEach(nodes: SyntaxNode[] = []): Ref[] {
    return nodes.map((node) => this.lower(node))
  }

  /** Lowers statements, of which the last gives the value. */
  lowerSequence(nodes: SyntaxNode[] = [], expected: Ref = UNKNOWN): Ref {
    let value = UNKNOWN
    for (const [index, node] of nodes.entries())
      value = this.lower(node, index === nodes.length - 1 ? expected : UNKNOWN)
    return value
  }

  lowerChildren(node: SyntaxNode | undefined): Ref {
    if (node) for (let index = 0; index < node.children.length; index++) this.lower(node.children[index])
    return UNKNOWN
  }

  name(name: string, space: number = Space.value): Ref {
    return this.draft.add({ form: 'name', name, scope: this.scope, space })
  }

  /** What `super` is. */
  inherited(): Ref {
    const { type } = this.context
    return type === undefined ? UNKNOWN : this.draft.add({ form: 'super', declaration: type })
  }

  module(specifier: string): Ref {
    return this.draft.add({ form: 'module', specifier, scope: this.scope })
  }

  /** Records that the token `node` uses `value`, and returns `value`. */
  use(kind: ReferenceFact['kind'], node: SyntaxNode | undefined, value: Ref, name = node?.text): Ref {
    if (node && name) this.draft.references.push({ kind, name, start: node.start, owner: this.context.owner, value })
    return value
  }

  useName(node: SyntaxNode, space: number = Space.value): Ref {
    return this.use(space === Space.type ? 'type' : 'value', node, this.name(node.text, space))
  }

  useMember(of: Ref, node: SyntaxNode | undefined, space: number = Space.value): Ref {
    return node ? this.use(space === Space.type ? 'type' : 'value', node, this.member(of, node.text, space)) : UNKNOWN
  }

  /** A member as the code here sees it, which may be an extension. */
  member(of: Ref, name: string, space: number = Space.value): Ref {
    const { draft, scope } = this
    return draft.language.traits.searchesByFit && space !== Space.type
      ? draft.add({ form: 'member', of, name, space, scope })
      : draft.member(of, name, space)
  }

  /** Lowers a supertype, and turns the use of its name into inheritance: by `heir`, if that is not the owner. */
  inherit(node: SyntaxNode, lower: (node: SyntaxNode) => Ref = (supertype) => this.lower(supertype), heir?: Ref): Ref {
    const { references, lowered } = this.draft
    const before = references.length
    const value = lower(node)
    let named = value
    for (let form = lowered.expressions[named]; form.form === 'instance' || form.form === 'generic'; ) {
      named = form.of
      form = lowered.expressions[named]
    }
    const reference = references.slice(before).find((candidate) => candidate.value === named)
    // In `extends Mixin(Base)` the name is that of a function, which is called.
    if (reference && reference.kind !== 'call') Object.assign(reference, { kind: 'inherit', heir })
    return value
  }

  /**
   * Lowers a call. If `callee` is the name or member that was used last, as it is after lowering `a.b` in `a.b()`,
   * that use becomes the call's site.
   */
  call(callee: Ref, args: Argument[], kind: 'call' | 'construct' = 'call', typeArguments?: SyntaxNode | Ref[]): Ref {
    const { draft } = this
    const site = draft.references.at(-1)
    const of = typeArguments
      ? draft.generic(callee, Array.isArray(typeArguments) ? typeArguments : this.lowerEach(typeArguments.children))
      : callee
    const expression: CallExpression = { form: 'call', of, args: [] }
    const call = draft.add(expression)
    if (site?.value === callee && site.kind !== 'call' && site.kind !== 'construct') {
      site.kind = kind
      site.value = call
    }
    const named = draft.lowered.expressions[callee]
    const isSought = named.form === 'name' || named.form === 'member'
    if (isSought && named.space & Space.callable && draft.language.traits.searchesByFit) named.call = call
    if (kind === 'construct') expression.construct = true
    if (args.some((argument) => argument.label)) expression.labels = args.map((argument) => argument.label ?? '')
    if (args.some((argument) => argument.spread)) expression.spread = true
    expression.args = args.map(({ node }, index) => {
      const wantsType = node && draft.language.contextual.has(node.type)
      return this.lower(node, wantsType ? draft.add({ form: 'argument', of: call, index }) : UNKNOWN)
    })
    return call
  }

  /** Binds a name throughout the scope. */
  bind(name: string, value: Ref, details: Partial<Binding> = {}): Binding {
    const binding: Binding = { name, space: Space.value, value, ...details }
    if (this.context.condition) binding.condition = this.context.condition
    this.draft.addBinding(this.scope, binding)
    return binding
  }

  /** Binds a name for the code that follows. */
  bindFromHere(name: string, value: Ref): void {
    this.bind(name, value, { from: this.draft.lowered.expressions.length })
  }

  bindAlias(name: string, value: Ref, details: Partial<Binding> = {}): void {
    this.bind(name, value, { space: Space.any, alias: true, ...details })
  }

  open(of: Ref, details: Partial<Opening> = {}): void {
    const scope = this.draft.lowered.scopes[this.scope]
    const { condition } = this.context
    scope.opens ??= []
    scope.opens.push(condition ? { of, condition, ...details } : { of, ...details })
  }

  /** Records an import. `values` are the module and then whatever is taken from it. */
  recordImport(node: SyntaxNode, specifier: string, names: ImportFact['names'], values: Ref[]): void {
    this.draft.imports.push({ specifier, ...this.draft.source.positionAt(node.start), names })
    this.draft.lowered.imports.push(values)
  }

  recordExport(node: SyntaxNode, name: string, from?: string): void {
    const line = this.draft.source.lineAt(node.start)
    this.draft.exports.push(from === undefined ? { name, line } : { name, line, from })
  }
}

/** An imported name as facts list it. */
export function importedName(name: string, alias: string | undefined): ImportFact['names'][number] {
  return alias === undefined || alias === name ? { name } : { name, alias }
}
