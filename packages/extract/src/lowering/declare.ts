import type { SymbolKind, Visibility } from '@codemap/core'
import { type Declaration, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import type { SymbolDraft } from './draft.js'
import type { Enclosing, Place } from './place.js'

/** What a language says of a symbol. The rest is worked out from the place and the text. */
export interface SymbolSpec
  extends Pick<SymbolDraft, 'annotations' | 'attachedTo' | 'heading' | 'overloadKey' | 'doc'> {
  /** The whole definition. */
  node: SyntaxNode
  name: SyntaxNode
  /** Where the name token is not the name: a quoted key, a default export. */
  nameText?: string
  kind: SymbolKind
  visibility: Visibility
  signature: string
  /** Where it starts, if decorators or attributes precede `node`. */
  start?: number
  test?: boolean
  /** An earlier symbol of which this is another declaration. */
  merge?: { symbol: number; isDefinition: boolean }
}

export interface Declared {
  declaration: Declaration
  index: number
  /** An expression that denotes it. */
  ref: Ref
  /** A place that it owns, in the same scope. */
  inside: Place
}

/** Adds a declaration, and a symbol for it if `spec` is given. Binding its name is left to the caller. */
export function declare(at: Place, role: Declaration['role'], spec?: SymbolSpec): Declared {
  const { draft } = at
  const declaration: Declaration = { role, name: spec ? (spec.nameText ?? spec.name.text) : '' }
  const index = draft.lowered.declarations.push(declaration) - 1
  const ref = draft.add({ form: 'declaration', declaration: index })
  if (!spec || declaration.name === '') return { declaration, index, ref, inside: at }
  declaration.symbol = addSymbol(at, declaration.name, spec)
  return { declaration, index, ref, inside: at.with({ owner: declaration.symbol, test: at.context.test || spec.test }) }
}

/** Declares a symbol and binds its name throughout the scope of `at`. */
export function declareAndBind(at: Place, role: Declaration['role'], spec: SymbolSpec, space: number): Declared {
  const declared = declare(at, role, spec)
  at.bind(declared.declaration.name, declared.ref, { space })
  return declared
}

/** A second declaration of the same symbol, for a name that means two things. */
export function twinOf(
  at: Place,
  { declaration: { name, symbol } }: Pick<Declared, 'declaration'>,
  meaning: Omit<Declaration, 'name'>,
): Ref {
  const { declaration, ref } = declare(at, meaning.role)
  Object.assign(declaration, meaning, { name, symbol })
  return ref
}

/** Gives a type its member scope, and returns the place in which to bind members. */
export function openMembers({ declaration, index }: Declared, at: Place): Place {
  declaration.members = at.draft.addScope(at.scope)
  return at.with({ scope: declaration.members, type: index, self: at.draft.add({ form: 'self', declaration: index }) })
}

/** Like `openMembers`, and also gives the place for the members' code, which sees them by their bare names. */
export function enterType(owner: Declared, outer: Place): { members: Place; at: Place } {
  const members = openMembers(owner, outer)
  const at = members.with({ scope: outer.draft.addScope(outer.scope) })
  at.open(members.context.self ?? UNKNOWN)
  return { members, at }
}

/** A function with no name: a lambda, or the type of one. */
export function anonymousFunction(at: Place, parts: Pick<Declaration, 'parameters' | 'type' | 'self'>): Ref {
  const { declaration, ref } = declare(at, 'function')
  Object.assign(declaration, parts)
  return ref
}

/** Lowers the body of a lambda whose parameters are bound in `at`, and gives what it returns. */
export function lowerLambdaBody(at: Place, expected: Ref, lower: (body: Place, wanted: Ref) => Ref): Ref {
  const wanted = expected === UNKNOWN ? UNKNOWN : at.draft.call(expected)
  const { body, enclosing } = enterBody(at, wanted)
  return at.draft.either([lower(body, wanted), ...enclosing.returned])
}

/** Binds a type parameter in the scope of `at`, and adds it to those of `owner`. */
export function declareTypeParameter(at: Place, owner: Declaration, name: string): Declaration {
  const { declaration, ref } = declare(at, 'typeParameter')
  declaration.name = name
  at.bind(name, ref, { space: Space.type })
  owner.typeParameters = [...(owner.typeParameters ?? []), ref]
  return declaration
}

/** The place for the body of a function whose parameters are bound in `at`. */
export function enterBody(at: Place, expected: Ref = UNKNOWN): { body: Place; enclosing: Enclosing } {
  const enclosing: Enclosing = { scope: at.scope, expected, returned: [] }
  return { body: at.with({ function: enclosing }), enclosing }
}

/** Lowers what a `return` statement gives, and notes it as a result of the enclosing function. */
export function lowerReturn(node: SyntaxNode, at: Place): Ref {
  const enclosing = at.context.function
  const value = at.lower(node.first, enclosing?.expected)
  enclosing?.returned.push(value)
  return UNKNOWN
}

/** The text of a definition up to its body. */
export function signatureOf(at: Place, node: SyntaxNode, body: SyntaxNode | undefined, start = node.start): string {
  return at.draft.source.signature(start, body?.start ?? node.end)
}

/** The symbol of the latest declaration that the scope of `at` binds to `name`. */
export function boundSymbol(at: Place, name: string): { symbol: number; declaration: Declaration } | undefined {
  const { expressions, declarations } = at.draft.lowered
  const binding = at.draft.bindingIn(at.scope, name)
  const expression = binding && expressions[binding.value]
  if (expression?.form !== 'declaration') return undefined
  const declaration = declarations[expression.declaration]
  return declaration.symbol === undefined ? undefined : { symbol: declaration.symbol, declaration }
}

function addSymbol(at: Place, name: string, spec: SymbolSpec): number {
  const { symbols, source, language } = at.draft
  const { owner, test } = at.context
  const start = spec.start ?? spec.node.start
  const inFunction = at.context.function !== undefined || (owner !== undefined && symbols[owner].visibility === 'local')
  const symbol: SymbolDraft = {
    name,
    kind: spec.kind,
    parent: owner,
    start,
    end: spec.node.end,
    nameStart: spec.name.start,
    signature: spec.signature,
    heading: spec.heading,
    doc:
      spec.doc ?? source.docBefore(start, language.docOpener) ?? source.docBefore(spec.node.start, language.docOpener),
    visibility: inFunction ? 'local' : spec.visibility,
    annotations: spec.annotations?.length ? spec.annotations : undefined,
    test: test || spec.test ? true : undefined,
    attachedTo: spec.attachedTo,
    overloadKey: spec.overloadKey,
  }
  if (!spec.merge) return symbols.push(symbol) - 1
  const earlier = symbols[spec.merge.symbol]
  const [kept, other] = spec.merge.isDefinition ? [symbol, earlier] : [earlier, symbol]
  const others = [...(earlier.others ?? []), { start: other.start, end: other.end, signature: other.signature }]
  symbols[spec.merge.symbol] = { ...kept, doc: kept.doc ?? other.doc, others }
  return spec.merge.symbol
}
