import { ALL_EXPORTS, EXTERNAL, NOTHING, type Ref, UNKNOWN } from '@codemap/core/lowered'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Argument, Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { awaited } from './functions.js'
import { OWN_GLOBAL } from './globals.js'
import { lowerImportCall, ownExports } from './modules.js'
import { narrowed } from './statements.js'
import { stringValue } from './syntax.js'
import { lowerTagArguments } from './tag-arguments.js'

const primitive: Handler = (node, at) => {
  at.lowerChildren(node)
  return EXTERNAL
}

export const expressionHandlers: Handlers = {
  identifier: (node, at) => at.useName(node),
  this: (_, at) => at.context.self ?? UNKNOWN,
  super: (_, { draft, context }) =>
    context.type === undefined ? UNKNOWN : draft.add({ form: 'super', declaration: context.type }),
  null: () => NOTHING,
  undefined: () => NOTHING,
  true: () => EXTERNAL,
  false: () => EXTERNAL,
  number: () => EXTERNAL,
  regex: () => EXTERNAL,
  meta_property: () => EXTERNAL,
  string: (_, at) => at.draft.builtin('String'),
  unary_expression: primitive,
  update_expression: primitive,
  template_string(node, at) {
    at.lowerChildren(node)
    return at.draft.builtin('String')
  },

  member_expression: lowerMember,
  nested_identifier: lowerMember,
  call_expression: lowerCall,
  new_expression(node, at) {
    const type = node.field('constructor')
    const callee = type?.type === 'this' ? at.use('value', type, at.lower(type)) : at.lower(type)
    return at.call(callee, argumentsOf(node), 'construct', node.field('type_arguments'))
  },
  decorator: (node, at) =>
    node.first?.type === 'call_expression'
      ? at.lower(node.first)
      : at.call(at.lower(node.first), [{ node: undefined }]),
  jsx_opening_element: lowerElement,
  jsx_self_closing_element: lowerElement,
  jsx_closing_element: () => UNKNOWN,

  parenthesized_expression: (node, at, expected) => at.lower(node.first, expected),
  jsx_expression: (node, at, expected) => at.lower(node.first, expected),
  non_null_expression: (node, at) => at.lower(node.first),
  await_expression: (node, at) => awaited(at, at.lower(node.first)),
  sequence_expression: (node, at) => at.lowerEach(node.children).at(-1) ?? UNKNOWN,
  as_expression: (node, at, expected) =>
    node.children.length < 2 ? at.lower(node.first, expected) : lowerCast(node.first, node.last, at),
  type_assertion: (node, at) => lowerCast(node.last, node.first?.first, at),
  satisfies_expression: (node, at) => at.lower(node.first, at.lower(node.last)),
  augmented_assignment_expression: (node, at) => at.draft.first(at.lowerEach(node.children)),

  subscript_expression(node, at) {
    const object = at.lower(node.field('object'))
    const index = node.field('index')
    at.lower(index)
    const key = index?.type === 'number' ? index.text : stringValue(index)
    const indexed = at.draft.member(object, '$index')
    return key === undefined ? indexed : at.draft.first([at.draft.member(object, key), indexed])
  },

  array(node, at, expected) {
    const { draft } = at
    const wanted = expected === UNKNOWN ? UNKNOWN : draft.member(expected, '$element')
    const items = node.children.map((item) =>
      item.type === 'spread_element' ? draft.member(at.lower(item.first), '$element') : at.lower(item, wanted),
    )
    return node.child('spread_element') || items.length === 0
      ? draft.builtin('Array', draft.either(items))
      : draft.tuple(items)
  },

  ternary_expression(node, at, expected) {
    const condition = node.field('condition')
    at.lower(condition)
    const consequence = narrowed(condition, true, at).lower(node.field('consequence'), expected)
    return at.draft.either([consequence, narrowed(condition, false, at).lower(node.field('alternative'), expected)])
  },

  binary_expression(node, at, expected) {
    const [left, right] = node.children
    const first = at.lower(left)
    if (node.has('&&')) return narrowed(left, true, at).lower(right, expected)
    if (node.has('||') || node.has('??'))
      return at.draft.either([first, narrowed(left, false, at).lower(right, expected)])
    at.lower(right)
    return EXTERNAL
  },
}

function lowerMember(node: SyntaxNode, at: Place): Ref {
  const object = node.field('object')
  const property = node.field('property')
  const holder = object?.type === 'identifier' ? object.text : undefined
  if (holder === 'module' && property?.text === 'exports') return ownExports(at)
  if (holder === 'window' && property && OWN_GLOBAL.test(property.text))
    return at.use('value', property, at.name(`window.${property.text}`))
  const receiver = at.lower(object)
  return at.useMember(holder === 'exports' && at.draft.exports.length > 0 ? ownExports(at) : receiver, property)
}

function lowerCall(node: SyntaxNode, at: Place): Ref {
  const imported = lowerImportCall(node, at)
  if (imported !== undefined) return imported
  const callee = node.field('function')
  if (callee?.type === 'super')
    return at.call(at.use('value', callee, at.draft.classOf(at.lower(callee))), argumentsOf(node), 'construct')
  // The grammar reads `await load<T>()` as a call of `await load`.
  const isAwaited = callee?.type === 'await_expression'
  const target = at.lower(isAwaited ? callee.first : callee)
  if (callee?.type === 'call_expression' && callee.first?.type === 'identifier' && callee.first.text === 'require')
    at.use('value', callee.first, target)
  const result = at.call(target, argumentsOf(node), 'call', node.field('type_arguments'))
  lowerTagArguments(node, at)
  // `this[name]()` may call any method.
  const chooser =
    callee?.type === 'subscript_expression' && stringValue(callee.last) === undefined ? callee.first : undefined
  if (chooser?.type === 'this') at.use('value', chooser, at.lower(chooser), ALL_EXPORTS)
  // A prelude cannot say that `Promise.all` keeps each item of a tuple in its place.
  const [first] = callee?.last?.text === 'all' && callee.first?.text === 'Promise' ? at.draft.argumentsOf(result) : []
  const items = at.draft.lowered.expressions[first ?? UNKNOWN]
  if (items.form === 'tuple')
    return at.draft.builtin('Promise', at.draft.tuple(items.items.map((item) => awaited(at, item))))
  const given = at.draft.first([result, calledThrough(target, at)])
  return isAwaited ? awaited(at, given) : given
}

/** `open.call(till)` and `open.apply(till)` give what `open` does. */
function calledThrough(callee: Ref, { draft }: Place): Ref {
  const member = draft.lowered.expressions[callee]
  const isCalling = member.form === 'member' && draft.language.traits.callingNames?.includes(member.name)
  return isCalling ? draft.add({ form: 'call', of: member.of, args: [], spread: true }) : UNKNOWN
}

function argumentsOf(call: SyntaxNode): Argument[] {
  const list = call.field('arguments')
  if (list?.type === 'template_string') return [{ node: list, spread: true }]
  return (list?.children ?? []).map((node) => ({ node, spread: node.type === 'spread_element' }))
}

/** A cast to `any` says nothing, so the value still counts. */
function lowerCast(value: SyntaxNode | undefined, type: SyntaxNode | undefined, at: Place): Ref {
  const cast = at.lower(type)
  return at.draft.first([cast, at.lower(value, cast)])
}

/** `<Till onOpen={...}>` is a call of `Till` whose one argument has the attributes as its members. */
function lowerElement(node: SyntaxNode, at: Place): Ref {
  const { draft } = at
  const name = node.field('name')
  const isComponent = name && (name.type === 'member_expression' || /^[A-Z_$]/.test(name.text))
  const call = isComponent
    ? at.call(at.lower(name), [{ node: undefined }], 'call', node.field('type_arguments'))
    : undefined
  for (const attribute of node.fields('attribute')) {
    const [key, value] = attribute.children
    if (attribute.type !== 'jsx_attribute') at.lower(attribute)
    else if (!value?.first || !draft.language.contextual.has(value.first.type)) at.lower(value)
    else
      at.lower(
        value,
        call === undefined ? EXTERNAL : draft.member(draft.add({ form: 'argument', of: call, index: 0 }), key.text),
      )
  }
  return EXTERNAL
}
