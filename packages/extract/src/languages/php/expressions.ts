import { EXTERNAL, NOTHING, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { anonymousFunction, declare, lowerLambdaBody } from '../../lowering/declare.js'
import { lastChild } from '../../lowering/handlers.js'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Argument, Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerClassBody, lowerParameters } from './declarations.js'
import { lowerInclude, useNamed } from './names.js'
import { assuming, elementOf } from './statements.js'
import { lowerType } from './types.js'

const constant: Handler = (node, at) => useNamed(node, at, Space.value)
const property: Handler = (node, at) => lowerMember(node, at, Space.value)
const method: Handler = (node, at) => at.call(lowerMember(node, at, Space.callable), argumentsOf(node))

export const expressionHandlers: Handlers = {
  name: constant,
  qualified_name: constant,
  variable_name: ({ text }, at) => (text === '$this' ? (at.context.self ?? UNKNOWN) : at.name(text)),
  null: () => NOTHING,
  string: () => EXTERNAL,
  integer: () => EXTERNAL,
  argument: lastChild,
  parenthesized_expression: lastChild,
  clone_expression: lastChild,
  array_element_initializer: (node, at) => at.lowerSequence(node.children),
  match_conditional_expression: (node, at) => at.lowerSequence(node.children),
  match_default_expression: lastChild,
  match_expression: (node, at) => at.lowerSequence(node.children),
  match_block: (node, at) => at.draft.first(at.lowerEach(node.children)),
  member_access_expression: property,
  nullsafe_member_access_expression: property,
  scoped_property_access_expression: property,
  class_constant_access_expression: property,
  member_call_expression: method,
  nullsafe_member_call_expression: method,
  scoped_call_expression: method,
  anonymous_function: lowerLambda,
  arrow_function: lowerLambda,
  require_expression: lowerInclude,
  require_once_expression: lowerInclude,
  include_expression: lowerInclude,
  include_once_expression: lowerInclude,
  subscript_expression: (node, at) => elementOf(at.lowerEach(node.children)[0] ?? UNKNOWN, at),

  array_creation_expression(node, at) {
    const items = at.lowerEach(node.children)
    // `[$till, 'total']` names a method.
    const [holder, name] = node.children.map(({ last }) => last)
    if (items.length === 2 && name?.type === 'string' && /^\$this$|::class$/.test(holder?.text ?? ''))
      at.useMember(items[0], name.first, Space.callable)
    return at.draft.builtin('__Array', at.draft.first(items))
  },

  function_call_expression(node, at) {
    const callee = node.field('function')
    const value = callee && isName(callee) ? useNamed(callee, at, Space.callable) : at.lower(callee)
    return at.call(callee?.type === 'variable_name' ? at.use('value', callee, value) : value, argumentsOf(node))
  },

  object_creation_expression(node, at) {
    if (node.first?.type !== 'anonymous_class')
      return at.call(lowerClass(node.first, at), argumentsOf(node), 'construct')
    const declared = declare(at, 'type')
    lowerClassBody(node.first, declared)
    at.lower(node.first.child('arguments'))
    return at.draft.instance(declared.ref)
  },

  conditional_expression({ children: [condition, ...branches] }, at) {
    const tested = at.lower(condition)
    const values = branches.map((branch) => assuming(condition, branch.fieldName === 'body', at).lower(branch))
    return at.draft.first(branches.length === 1 ? [tested, ...values] : values)
  },

  binary_expression(node, at) {
    const left = at.lower(node.first)
    if (node.has('??')) return at.draft.first([left, at.lower(node.last)])
    if (node.has('instanceof')) lowerClass(node.last, at)
    else (node.has('&&') || node.has('||') ? assuming(node.first, node.has('&&'), at) : at).lower(node.last)
    return EXTERNAL
  },
}

function isName({ type }: SyntaxNode): boolean {
  return /^((qualified_|relative_)?name|relative_scope)$/.test(type)
}

function lowerClass(node: SyntaxNode | undefined, at: Place): Ref {
  return node && isName(node) ? useNamed(node, at, Space.type) : at.lower(node)
}

function lowerMember(node: SyntaxNode, at: Place, space: number): Ref {
  const of = lowerClass(node.first, at)
  const written = node.field('name') ?? node.last
  const name = node.type === 'scoped_property_access_expression' ? written?.first : written
  if (name?.type === 'name') return name.text === 'class' && node.has('::') ? of : at.useMember(of, name, space)
  at.lower(written)
  return UNKNOWN
}

function argumentsOf(call: SyntaxNode): Argument[] {
  return (call.child('arguments')?.children ?? []).map((node) => ({
    node: node.last,
    label: node.field('name')?.text,
    spread: node.type === 'variadic_placeholder' || node.last?.type === 'variadic_unpacking',
  }))
}

function lowerLambda(node: SyntaxNode, outer: Place, expected: Ref): Ref {
  const at = outer.block()
  const parameters = lowerParameters(node.field('parameters'), at, '', expected)
  const stated = lowerType(node.field('return_type'), at)
  const returned = lowerLambdaBody(at, expected, (body, wanted) => body.lower(node.field('body'), wanted))
  return anonymousFunction(outer, { parameters, type: stated === UNKNOWN ? returned : stated })
}
