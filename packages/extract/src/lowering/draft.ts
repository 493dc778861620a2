import type { ExportFact, ImportFact, ReferenceFact, SymbolKind, Visibility } from '@codemap/core'
import { type Binding, type Expression, type LoweredFile, type Ref, Space, Store, UNKNOWN } from '@codemap/core/lowered'
import type { Fragment, SyntaxTree } from '../syntax/parse.js'
import type { SourceText } from '../syntax/source-text.js'
import type { Language, Unwrapped } from './language.js'

/** A symbol while its file is being lowered. Positions are still offsets. */
export interface SymbolDraft {
  name: string
  kind: SymbolKind
  parent?: number
  start: number
  end: number
  nameStart: number
  signature: string
  heading?: string
  doc?: string
  visibility: Visibility
  annotations?: string[]
  test?: true
  /** The name of the type that it is a member of, when it is declared outside that type. */
  attachedTo?: string
  /** Tells it from a namesake with the same parent: its parameter types, or the trait that it implements. */
  overloadKey?: string
  others?: { start: number; end: number; signature: string }[]
}

/** A template's `@event="code"`, with the offsets of its tag's name and of that code. */
export interface ListenerDraft {
  tag: number
  event: string
  start: number
  code: string
}

export interface ReferenceDraft {
  kind: ReferenceFact['kind']
  name: string
  start: number
  owner?: number
  value: Ref
  /** The type that inherits, when that is not the owner. */
  heir?: Ref
}

/** The tables of one file while it is being lowered, and the constructors of its expressions. */
export class Draft {
  readonly symbols: SymbolDraft[] = []
  readonly references: ReferenceDraft[] = []
  readonly listeners: ListenerDraft[] = []
  readonly imports: ImportFact[] = []
  readonly exports: ExportFact[] = []
  readonly lowered: LoweredFile = {
    expressions: [{ form: 'unknown' }, { form: 'external' }, { form: 'nothing' }],
    declarations: [],
    scopes: [{ parent: -1, bindings: [] }],
    exported: 0,
    submodules: [],
    references: [],
    heirs: [],
    imports: [],
  }
  /** Subtrees nested too deeply for the call stack. They are lowered afterwards, each from an empty stack. */
  readonly postponed: (() => void)[] = []
  depth = 0
  /** By scope and then by name: the binding made last. */
  private readonly latest: Map<string, Binding>[] = []
  private readonly builtins = new Map<string, Ref>()

  constructor(
    readonly language: Language,
    readonly source: SourceText,
    readonly unwrapped: Unwrapped,
    /** Parses a part of the file again, for code that the grammar leaves as tokens or as a string. */
    readonly parseFragment: (fragment: Fragment) => SyntaxTree,
  ) {}

  add(expression: Expression): Ref {
    return this.lowered.expressions.push(expression) - 1
  }

  addScope(parent: number): number {
    return this.lowered.scopes.push({ parent, bindings: [] }) - 1
  }

  addBinding(scope: number, binding: Binding): void {
    this.lowered.scopes[scope].bindings.push(binding)
    this.latest[scope]?.set(binding.name, binding)
  }

  /** The last binding of `name` so far in the scope itself. A scope is indexed when it is first asked about. */
  bindingIn(scope: number, name: string): Binding | undefined {
    this.latest[scope] ??= new Map(this.lowered.scopes[scope].bindings.map((binding) => [binding.name, binding]))
    return this.latest[scope].get(name)
  }

  member(of: Ref, name: string, space: number = Space.value): Ref {
    return this.add({ form: 'member', of, name, space })
  }

  call(of: Ref, args: Ref[] = []): Ref {
    return this.add({ form: 'call', of, args })
  }

  argumentsOf(call: Ref): Ref[] {
    const expression = this.lowered.expressions[call]
    return expression.form === 'call' ? expression.args : []
  }

  /** The result of calling methods in turn, with no arguments: how iteration and the like are spelled out. */
  send(receiver: Ref, ...names: string[]): Ref {
    if (receiver === UNKNOWN) return UNKNOWN
    return names.reduce((of, name) => this.call(this.member(of, name, Space.callable | Space.value)), receiver)
  }

  instance(of: Ref, args: Ref[] = [], labels?: string[]): Ref {
    return this.add({ form: 'instance', of: args.length > 0 ? this.generic(of, args, labels) : of })
  }

  generic(of: Ref, args: Ref[], labels?: string[]): Ref {
    return this.add(labels ? { form: 'generic', of, args, labels } : { form: 'generic', of, args })
  }

  /** An instance of a type from the prelude. */
  builtin(name: string, ...args: Ref[]): Ref {
    if (args.length > 0) return this.instance(this.add({ form: 'builtin', name }), args)
    let plain = this.builtins.get(name)
    if (plain === undefined) {
      plain = this.instance(this.add({ form: 'builtin', name }))
      this.builtins.set(name, plain)
    }
    return plain
  }

  classOf(of: Ref): Ref {
    return this.add({ form: 'class', of })
  }

  tuple(items: Ref[]): Ref {
    return this.add({ form: 'tuple', items: items.slice(0, MOST_ITEMS) })
  }

  either(items: Ref[]): Ref {
    return this.choice('either', items)
  }

  first(items: Ref[]): Ref {
    return this.choice(
      'first',
      items.filter((item) => item !== UNKNOWN),
    )
  }

  /** The type of a lambda's parameter, from the function that its context expects. */
  parameter(expected: Ref, index: number): Ref {
    return expected === UNKNOWN ? UNKNOWN : this.add({ form: 'parameter', of: expected, index })
  }

  /** What callers pass for the unannotated parameter at `index` of the function `of`. */
  given(of: Ref, index: number): Ref {
    return this.add({ form: 'given', of, index })
  }

  /** Notes for inference that `value` is assigned to the member `target`, or put into the container `target`. */
  store(how: 'assign' | 'put', target: Ref, value: Ref): void {
    if (target !== UNKNOWN) this.call(this.member(target, Store[how]), [value])
  }

  private choice(form: 'either' | 'first', items: Ref[]): Ref {
    const distinct = [...new Set(items)].slice(0, MOST_ITEMS)
    return distinct.length > 1 ? this.add({ form, items: distinct }) : (distinct[0] ?? UNKNOWN)
  }
}

/** A table of data says nothing about its type that its first rows do not. */
const MOST_ITEMS = 24
