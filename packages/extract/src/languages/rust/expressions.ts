import { EXTERNAL, NOTHING, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { declare, enterBody, lowerReturn } from '../../lowering/declare.js'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { associatedType, bindPattern, elementOf } from './patterns.js'
import { lowerPath } from './types.js'

const COMPARISONS = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||'])

const OPERATORS: Record<string, string> = { '+': 'add', '-': 'sub', '*': 'mul', '/': 'div', '%': 'rem' }

const external: Handler = () => EXTERNAL
const inner: Handler = (node, at, expected) => at.lower(node.last, expected)
const exit: Handler = (node, at) => {
  at.lowerChildren(node)
  return NOTHING
}

const path: Handler = (node, at) => lowerPath(node, Space.value, at)

export const expressionHandlers: Handlers = {
  identifier: path,
  scoped_identifier: path,
  self: (_, at) => at.name('self'),
  label: () => UNKNOWN,
  integer_literal: external,
  float_literal: external,
  boolean_literal: external,
  char_literal: external,
  string_literal: (_, at) => at.draft.instance(at.name('str', Space.type)),
  raw_string_literal: (_, at) => at.draft.instance(at.name('str', Space.type)),
  unit_expression: () => NOTHING,
  parenthesized_expression: inner,
  reference_expression: inner,
  unsafe_block: inner,
  const_block: inner,
  else_clause: inner,
  break_expression: exit,
  continue_expression: exit,
  call_expression: lowerCall,
  struct_expression: lowerStructLiteral,
  closure_expression: lowerClosure,
  field_expression: (node, at) => at.useMember(at.lower(node.field('value')), node.field('field')),
  generic_function: (node, at) => at.lowerEach(node.children)[0] ?? UNKNOWN,
  type_cast_expression: (node, at) => at.lowerEach(node.children)[1] ?? UNKNOWN,
  try_expression: (node, at) => at.draft.member(at.lower(node.first), '__value', Space.callable),
  await_expression: (node, at) => associatedType(at.lower(node.first), 'Output', at),
  async_block: (node, at) => at.draft.builtin('Future', enterBody(at).body.lower(node.first)),
  tuple_expression: (node, at) => at.draft.tuple(at.lowerEach(node.children)),
  array_expression: (node, at) => at.draft.builtin('Slice_', at.lowerEach(node.children)[0] ?? UNKNOWN),
  range_expression: (node, at) => at.draft.builtin('Iterator', at.lowerEach(node.children)[0] ?? UNKNOWN),
  while_expression: (node, at) => at.block().lowerChildren(node),

  return_expression(node, at) {
    lowerReturn(node, at)
    return NOTHING
  },

  // An `if` or `match` that ends a block is a statement to the grammar, even with no semicolon.
  expression_statement(node, at, expected) {
    const value = at.lower(node.first, expected)
    return node.end === node.first?.end ? value : NOTHING
  },

  unary_expression(node, at) {
    const operand = at.lower(node.first)
    return node.has('*') ? at.draft.add({ form: 'unwrap', of: operand, name: '__pointee' }) : operand
  },

  binary_expression(node, at) {
    const [left = UNKNOWN, right = UNKNOWN] = at.lowerEach(node.children)
    const operator = node.tokens?.[0] ?? ''
    if (COMPARISONS.has(operator)) return EXTERNAL
    return operator in OPERATORS
      ? at.draft.first([at.draft.call(at.draft.member(left, OPERATORS[operator], Space.callable), [right]), left])
      : left
  },

  index_expression(node, at) {
    const [subject = UNKNOWN] = at.lowerEach(node.children)
    return node.last?.type === 'range_expression' ? subject : associatedType(subject, 'Output', at)
  },

  let_declaration(node, at) {
    const type = at.lower(node.field('type'))
    const value = at.lower(node.field('value'), type)
    at.lower(node.field('alternative'))
    bindPattern(node.field('pattern'), at.draft.first([type, value]), at)
    return NOTHING
  },

  let_condition(node, at) {
    bindPattern(node.field('pattern'), at.lower(node.field('value')), at)
    return EXTERNAL
  },

  if_expression(node, at, expected) {
    const then = at.block()
    then.lower(node.field('condition'))
    return at.draft.first([
      then.lower(node.field('consequence'), expected),
      at.lower(node.field('alternative'), expected),
    ])
  },

  match_expression(node, at, expected) {
    const subject = at.lower(node.field('value'))
    const arms = (node.field('body')?.children ?? []).map((arm) => {
      const inside = at.block()
      bindPattern(arm.field('pattern'), subject, inside)
      return inside.lower(arm.field('value'), expected)
    })
    return at.draft.first(arms)
  },

  for_expression(node, at) {
    const body = at.block()
    bindPattern(node.field('pattern'), elementOf(at.lower(node.field('value')), at), body)
    body.lower(node.field('body'))
    return NOTHING
  },
}

function lowerCall(node: SyntaxNode, at: Place, expected: Ref): Ref {
  const written = node.field('function')
  const callee = written?.type === 'generic_function' ? written.field('function') : written
  if (callee?.type === 'scoped_identifier' && callee.text === 'Default::default' && expected !== UNKNOWN) {
    return at.call(at.useMember(at.draft.classOf(expected), callee.last, Space.callable), [])
  }
  const isMethod = callee?.type === 'field_expression'
  const target = isMethod
    ? at.useMember(at.lower(callee.field('value')), callee.field('field'), Space.callable)
    : at.lower(callee)
  const args = (node.field('arguments')?.children ?? []).filter((argument) => argument.type !== 'attribute_item')
  return at.call(
    target,
    args.map((argument) => ({ node: argument })),
    'call',
    written?.field('type_arguments'),
  )
}

function lowerStructLiteral(node: SyntaxNode, at: Place): Ref {
  const type = lowerPath(node.field('name'), Space.type, at)
  const fields = node.field('body')?.children ?? []
  const labelOf = (field: SyntaxNode): SyntaxNode | undefined =>
    field.type === 'base_field_initializer' ? undefined : (field.field('field') ?? field.last)
  const value = at.call(
    type,
    fields.map((field) => ({ node: field.field('value') ?? field.last, label: labelOf(field)?.text ?? '..' })),
    'construct',
  )
  for (const field of fields) at.useMember(type, labelOf(field))
  return value
}

function lowerClosure(node: SyntaxNode, outer: Place, expected: Ref): Ref {
  const { draft } = outer
  const { declaration, ref } = declare(outer, 'function')
  const at = outer.block()
  declaration.parameters = (node.field('parameters')?.children ?? []).map((parameter, index) => {
    const isTyped = parameter.type === 'parameter'
    const type = draft.first([isTyped ? at.lower(parameter.field('type')) : UNKNOWN, draft.parameter(expected, index)])
    bindPattern(isTyped ? parameter.field('pattern') : parameter, type, at)
    return { name: '', type }
  })
  const declared = at.lower(node.field('return_type'))
  declaration.type = draft.first([declared, enterBody(at).body.lower(node.field('body'))])
  return ref
}
