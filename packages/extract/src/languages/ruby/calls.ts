import { type Ref, Space, Specifier, Store, UNKNOWN } from '@codemap/core/lowered'
import { anonymousFunction, declare } from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Argument, Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { bodyAt, enterClass } from './constants.js'
import { declareMethod, lowerDeclaringCall, lowerParameters, wordOf } from './methods.js'
import { elementOf, scopeOf } from './variables.js'

const VISITS =
  /^(each(_with_index|_with_object)?|reverse_each|(flat_|filter_)?map|collect|select|filter|reject|find|detect|any\?|all\?|sum|(sort|group|min|max)_by)$/
const KEEPS = /^(dup|clone|freeze|tap|select|filter|reject|reverse|compact|uniq|sort|sort_by)$/
const PICKS = /^(first|last|find|detect|pop|shift|sample|min_by|max_by)$/
/** Calls that call the method that their first argument names. */
const SENDS = /^(__send__|public_send|send|try!?)$/
/** Calls that define the method that their first argument names, with their block for its body. */
const DEFINES = /^(define_method|let!?|subject)$/

export const callHandlers: Handlers = {
  call: lowerCall,
  super: (node, at) => lowerSuper(node, [{ node: undefined, spread: true }], at),
  lambda: (node, at) => lowerBlock(node, at, () => UNKNOWN),

  identifier(node, at) {
    if (scopeOf(node.text, at) !== undefined) return at.name(node.text)
    return lowerDeclaringCall(node, node.text, [], at) ? UNKNOWN : lowerSend(at.context.self ?? UNKNOWN, node, [], at)
  },

  element_reference({ children }, at) {
    const [array] = at.lowerEach(children)
    return at.draft.member(array, children[1]?.type === 'integer' ? children[1].text : Store.take)
  },
}

function lowerCall(node: SyntaxNode, at: Place): Ref {
  const { draft } = at
  const [receiver, method, block] = ['receiver', 'method', 'block'].map((field) => node.field(field))
  const written = node.field('arguments')?.children ?? []
  const word = method?.text ?? ''
  if (!receiver && (lowerRequire(word, written, at) || lowerDeclaringCall(node, word, written, at))) return UNKNOWN
  if (!receiver && block && DEFINES.test(word) && lowerDefinition(node, written[0], block, at)) return UNKNOWN
  const of = receiver ? at.lower(receiver) : (at.context.self ?? UNKNOWN)
  const args = written.filter(({ type }) => type !== 'block_argument').map(argumentOf)
  const sent = SENDS.test(word) && written[0]?.type === 'simple_symbol' ? written[0] : undefined
  const named = word === 'method' && written[0]?.type === 'simple_symbol' ? written[0] : undefined
  if (named) return at.use('value', named, draft.member(of, wordOf(named) ?? '', Space.callable), wordOf(named))
  const result = sent
    ? lowerSend(of, sent, args.slice(1), at, wordOf(sent))
    : method?.type === 'super'
      ? lowerSuper(method, args, at)
      : lowerSend(of, method, args, at)
  const passed = written.find(({ type }) => type === 'block_argument')?.first
  if (passed?.type === 'simple_symbol') lowerSend(elementOf(of, at), passed, [], at, wordOf(passed))
  else at.lower(passed)
  if (block) {
    const yielded = (index: number): Ref => draft.parameter(lastParameterOf(result, at), index)
    const typeAt = (index: number): Ref =>
      index > 0
        ? yielded(index)
        : word === 'tap'
          ? of
          : draft.first([yielded(0), VISITS.test(word) ? elementOf(of, at) : UNKNOWN])
    lowerBlock(block, placeForBlock(block, word, at), typeAt)
  }
  if (word === 'class' && receiver) return draft.classOf(of)
  const plain = KEEPS.test(word) ? of : PICKS.test(word) ? elementOf(of, at) : UNKNOWN
  return receiver && plain !== UNKNOWN ? draft.first([result, plain]) : result
}

/** Keywords may be gathered into one argument, so they leave the count open. */
function argumentOf(node: SyntaxNode): Argument {
  const label = node.type === 'pair' ? node.field('key')?.text.replace(/^:/, '') : undefined
  return { node, label: label && /^\w+$/.test(label) ? label : undefined, spread: /splat|forward|pair/.test(node.type) }
}

/** The block that a call's method yields to, as a function. */
function lastParameterOf(call: Ref, { draft }: Place): Ref {
  const expression = draft.lowered.expressions[call]
  if (expression.form !== 'call') return UNKNOWN
  const labelled = draft.add({ form: 'call', of: expression.of, args: [UNKNOWN], labels: ['&'] })
  return draft.add({ form: 'argument', of: labelled, index: 0 })
}

/** A class's `new` runs its `initialize`. */
export function lowerSend(
  of: Ref,
  method: SyntaxNode | undefined,
  args: Argument[],
  at: Place,
  name = method?.text,
): Ref {
  const { draft } = at
  if (name !== 'new')
    return at.call(
      at.use('value', method, draft.member(of, name ?? 'call', Space.callable), name?.replace(/(?<=\w)=$/, '')),
      args,
    )
  const type = draft.classOf(draft.instance(of))
  return at.call(at.use('value', method, type), args, 'construct')
}

function lowerSuper(token: SyntaxNode, args: Argument[], at: Place): Ref {
  const { draft, context } = at
  const name = context.owner === undefined ? '' : draft.symbols[context.owner].name
  const isStatic = draft.lowered.expressions[context.self ?? UNKNOWN].form === 'class'
  const of = isStatic ? draft.classOf(at.inherited()) : at.inherited()
  return at.call(at.use('value', token, draft.member(of, name, Space.callable)), args)
}

function lowerRequire(word: string, args: SyntaxNode[], at: Place): boolean {
  const path = /^(require(_relative)?|autoload|load)$/.test(word) ? args.at(-1) : undefined
  const written = path?.type === 'string' ? wordOf(path) : undefined
  if (!path || !written) return false
  const file = written.replace(/^\.\//, '').replace(/(\.rb)?$/, '.rb')
  at.recordImport(
    path,
    written,
    [{ name: '*' }],
    [at.module((word === 'require_relative' ? Specifier.file : Specifier.library) + file)],
  )
  return true
}

function lowerDefinition(node: SyntaxNode, name: SyntaxNode | undefined, block: SyntaxNode, at: Place): boolean {
  const body = bodyAt(at)
  const nameText = name?.type === 'identifier' ? undefined : wordOf(name)
  if (!body || !name || !nameText || at.context.function) return false
  const signature = at.draft.source.signature(node.start, block.start)
  const { declaration, inside } = declareMethod(at, body.isSingleton === true, {
    node,
    name,
    nameText,
    kind: 'method',
    visibility: body.visibility,
    signature,
  })
  declaration.type = at.draft.call(lowerBlock(block, inside.with({ self: body.instance }), () => UNKNOWN))
  return true
}

/**
 * A block in a class's body is often run as a method of an instance. One that defines methods anywhere else, as a group
 * of tests does, is a class of its own.
 */
function placeForBlock(block: SyntaxNode, word: string, at: Place): Place {
  const { draft, context } = at
  const body = bodyAt(at)
  const defines = block
    .field('body')
    ?.children.some((node) => node.type === 'method' || DEFINES.test(node.field('method')?.text ?? ''))
  if (
    defines &&
    (context.function || body?.declaration.role !== 'attachment' || /^(describe|context|new)$/.test(word))
  ) {
    const holder = declare(at, 'type')
    holder.declaration.supertypes = [body?.instance ?? UNKNOWN]
    const inside = enterClass(holder, at, body?.nesting ?? [])
    return inside.with({ self: bodyAt(inside)?.instance })
  }
  const isClassLevel = body && !context.function && draft.lowered.expressions[context.self ?? UNKNOWN].form === 'class'
  return isClassLevel ? at.with({ self: draft.either([body.instance, context.self ?? UNKNOWN]) }) : at
}

/** A `return` in a block leaves the method, so the block is no function of its own. */
function lowerBlock(node: SyntaxNode, outer: Place, typeAt: (index: number) => Ref): Ref {
  const at = outer.block()
  const parameters = lowerParameters(node.field('parameters'), at, typeAt)
  const body = node.field('body')
  return anonymousFunction(outer, { parameters, type: at.lower(node.type === 'lambda' ? body?.field('body') : body) })
}
