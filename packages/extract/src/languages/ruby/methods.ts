import type { Visibility } from '@codemap/core'
import { type Parameter, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { anonymousFunction, type Declared, declare, enterBody, type SymbolSpec } from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerAssociation } from './associations.js'
import { type Body, bodyAt, enterClass, lowerAncestor, lowerConstant } from './constants.js'
import { bindTarget, heldBy, hold } from './variables.js'

/** Before the name of a class's own method. */
export const STATIC = 'self.'

/** By a method's body: the arguments of its first `yield`. */
const yields = new WeakMap<object, Ref[]>()

export const methodHandlers: Handlers = {
  method: lowerMethod,
  singleton_method: lowerMethod,

  alias(node, at) {
    if (node.first && node.last) lowerAlias(node, node.first, node.last, at)
    return UNKNOWN
  },

  yield(node, at) {
    const values = at.lowerEach(node.first?.children)
    const enclosing = at.context.function
    if (enclosing && !yields.has(enclosing)) yields.set(enclosing, values)
    return UNKNOWN
  },
}

/** `:name` or `"name"`, as a name. */
export function wordOf(node: SyntaxNode | undefined): string | undefined {
  return node &&
    /^(simple_symbol|string|identifier|constant|setter|operator)$/.test(node.type) &&
    !node.text.includes('#{')
    ? node.text.replace(/^[:"']|["']$/g, '')
    : undefined
}

function lowerMethod(node: SyntaxNode, outer: Place): Ref {
  const { draft } = outer
  const [name, list, object] = ['name', 'parameters', 'object'].map((field) => node.field(field))
  if (!name) return outer.lowerChildren(node)
  const isTop = !bodyAt(outer)
  const home = isTop ? enterObject(outer) : outer
  const body = bodyAt(home) as Body
  const isStatic = object !== undefined || body.isSingleton === true
  const { declaration, ref, inside } = declareMethod(home, isStatic, {
    node,
    name,
    kind: isTop ? 'function' : name.text === 'initialize' ? 'constructor' : 'method',
    visibility: object ? 'public' : body.visibility,
    signature: draft.source.signature(node.start, (list ?? name).end),
  })
  const at = inside.with({ scope: draft.addScope(-1), self: isStatic ? draft.classOf(body.instance) : body.instance })
  const parameters = lowerParameters(list, at, (index) => draft.given(ref, index))
  const { body: code, enclosing } = enterBody(at)
  declaration.type = draft.either([code.lower(node.field('body')), ...enclosing.returned])
  const yielded = yields.get(enclosing)?.map((type) => ({ name: '', type }))
  const block: Parameter[] = yielded
    ? [{ name: '&', type: anonymousFunction(at, { parameters: yielded }), optional: true }]
    : []
  declaration.parameters = [...parameters, ...block]
  return UNKNOWN
}

/** A method at the top of a file is one of every object. */
function enterObject(at: Place): Place {
  const holder = declare(at, 'attachment')
  holder.declaration.type = at.draft.builtin('Object')
  return enterClass(holder, at, [])
}

export function declareMethod(at: Place, isStatic: boolean, spec: SymbolSpec): Declared {
  const declared = declare(at, 'function', isStatic ? { ...spec, overloadKey: 'self' } : spec)
  const { declaration, ref } = declared
  if (isStatic) declaration.static = true
  bodyAt(at)?.members.bind((isStatic ? STATIC : '') + declaration.name, ref, { space: Space.callable })
  return declared
}

/** Keywords count as one optional parameter, since they are passed as one argument. */
export function lowerParameters(
  list: SyntaxNode | undefined,
  at: Place,
  typeAt: (index: number) => Ref = () => UNKNOWN,
): Parameter[] {
  return (list?.children ?? []).flatMap((node, index): Parameter[] => {
    const name = node.field('name') ?? node
    const type = at.lower(node.field('value'))
    const held = /splat|forward|block/.test(node.type) ? UNKNOWN : at.draft.first([type, typeAt(index)])
    if (name.type === 'identifier') at.bindFromHere(name.text, held)
    else bindTarget(name, held, at)
    if (node.type === 'block_parameter') return []
    if (/splat|forward/.test(node.type)) return [{ name: name.text, type: UNKNOWN, rest: true }]
    return [name === node ? { name: name.text, type } : { name: name.text, type, optional: true }]
  })
}

function lowerAlias(node: SyntaxNode, name: SyntaxNode, original: SyntaxNode, at: Place): void {
  const [body, nameText, meant] = [bodyAt(at), wordOf(name), wordOf(original)]
  if (!body || !nameText || !meant) return
  const spec = {
    node,
    name,
    nameText,
    kind: 'method',
    visibility: body.visibility,
    signature: at.draft.source.signature(node.start, node.end),
  } as const
  const { declaration, inside } = declareMethod(at, body.isSingleton === true, spec)
  const callee = inside.use(
    'value',
    original,
    at.draft.member(body.instance, (body.isSingleton ? STATIC : '') + meant, Space.callable),
    meant,
  )
  declaration.type = inside.call(callee, [{ node: undefined, spread: true }])
}

/** Lowers a call in a class's body that declares something, such as `include` or `attr_reader`, and says if it is one. */
export function lowerDeclaringCall(node: SyntaxNode, word: string, args: SyntaxNode[], at: Place): boolean {
  const { draft } = at
  const body = bodyAt(at)
  if (!body || at.context.function) return false
  if (word === 'private' || word === 'protected' || word === 'public') setVisibility(word, args, body, at)
  else if (word === 'module_function') {
    extend(body.instance, at)
    at.lowerEach(args)
  } else if (word === 'extend' || (word === 'include' && body.isSingleton))
    for (const each of args)
      extend(each.type === 'self' ? body.instance : draft.instance(lowerConstant(each, at, true)), at)
  else if (word === 'include' || word === 'prepend') {
    for (const each of args) {
      const mixin = lowerAncestor(each, at)
      body.declaration.supertypes?.unshift(mixin)
      // By convention, a module's `ClassMethods` are given to the class that includes it.
      extend(draft.instance(draft.member(mixin, '=ClassMethods', Space.type)), at)
    }
  } else if (word === 'alias_method' && args.length === 2) lowerAlias(node, args[0], args[1], at)
  else if (/^attr(_reader|_writer|_accessor)?$/.test(word))
    for (const each of args) lowerAttribute(node, word, each, body, at)
  else return lowerAssociation(node, word, args, body, at)
  return true
}

function setVisibility(visibility: Visibility, args: SyntaxNode[], body: Body, at: Place): void {
  const { symbols, lowered } = at.draft
  const before = body.visibility
  body.visibility = visibility
  for (const each of args) {
    at.lower(each)
    const bound = lowered.expressions[at.draft.bindingIn(body.members.scope, wordOf(each) ?? '')?.value ?? UNKNOWN]
    const symbol = bound.form === 'declaration' ? lowered.declarations[bound.declaration].symbol : undefined
    if (symbol !== undefined) symbols[symbol].visibility = visibility
  }
  if (args.length > 0) body.visibility = before
}

function extend(mixin: Ref, at: Place): void {
  const { draft } = at
  const extended = heldBy('$extended', at)
  if (extended) extended.type = draft.either([mixin, extended.type ?? draft.member(at.inherited(), '$extended')])
}

function lowerAttribute(node: SyntaxNode, word: string, name: SyntaxNode, body: Body, at: Place): void {
  const nameText = name.type === 'identifier' ? undefined : wordOf(name)
  if (!nameText) return
  const prefix = body.isSingleton ? STATIC : ''
  const spec = {
    node,
    name,
    nameText,
    kind: 'property',
    visibility: body.visibility,
    signature: `${word} :${nameText}`,
  } as const
  const reader = declareMethod(at, prefix !== '', spec)
  reader.declaration.type = at.draft.member(body.instance, `=${prefix}@${nameText}`)
  if (!/_(writer|accessor)$/.test(word)) return
  const writer = declare(at, 'function')
  const parameters = [{ name: nameText, type: UNKNOWN }]
  Object.assign(writer.declaration, { ...reader.declaration, name: `${nameText}=`, parameters })
  body.members.bind(`${prefix}${nameText}=`, writer.ref, { space: Space.callable })
  if (prefix === '') hold(`=@${nameText}`, at.draft.given(writer.ref, 0), at)
}
