import { EXTERNAL, NOTHING, type Ref, UNKNOWN } from '@codemap/core/lowered'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerTypeName } from './types.js'

const external: Handler = () => EXTERNAL
const firstOperand: Handler = (node, at) => at.lowerEach(node.children)[0] ?? UNKNOWN

export const expressionHandlers: Handlers = {
  identifier: (node, at) => at.useName(node),
  nil: () => NOTHING,
  true: external,
  false: external,
  iota: external,
  int_literal: external,
  float_literal: external,
  rune_literal: external,
  raw_string_literal: external,
  interpreted_string_literal: external,
  parenthesized_expression: firstOperand,
  slice_expression: firstOperand,
  binary_expression: firstOperand,
  selector_expression: (node, at) => at.useMember(at.lower(node.field('operand')), node.field('field')),
  type_assertion_expression: (node, at) => at.lowerEach(node.children)[1] ?? UNKNOWN,
  call_expression: lowerCall,
  literal_element: (node, at, expected) => at.lower(node.first, expected),
  literal_value: lowerElements,

  // The grammar cannot tell `parse[Config](text)` from a conversion to a generic type.
  type_conversion_expression(node, at) {
    const type = node.field('type')
    if (type?.type !== 'generic_type') return at.lowerEach(node.children)[0] ?? UNKNOWN
    return at.call(
      lowerCallee(type.field('type'), at),
      [{ node: node.field('operand') }],
      'call',
      type.field('type_arguments'),
    )
  },

  unary_expression(node, at) {
    const operand = at.lower(node.first)
    return node.has('<-') ? at.draft.member(operand, '__element') : operand
  },

  index_expression: (node, at) => at.draft.member(at.lowerEach(node.children)[0], '__element'),

  composite_literal(node, at) {
    const type = node.field('type')
    const name = type?.type === 'generic_type' ? type.field('type') : type
    const isNamed = name?.type === 'type_identifier' || name?.type === 'qualified_type'
    const value = isNamed
      ? at.call(lowerTypeName(name, at), [], 'construct', type?.field('type_arguments'))
      : at.lower(type)
    return at.lower(node.field('body'), value)
  },
}

function lowerCall(node: SyntaxNode, at: Place): Ref {
  const callee = node.field('function')
  const args = node.field('arguments')?.children ?? []
  if (callee?.type === 'identifier' && /^(make|new)$/.test(callee.text))
    return at.draft.instance(at.lowerEach(args)[0] ?? UNKNOWN)
  const items = args.map((argument) => ({ node: argument, spread: argument.type === 'variadic_argument' }))
  if (callee?.type !== 'index_expression') return at.call(at.lower(callee), items, 'call', node.field('type_arguments'))
  // Only the operand's type tells `parse[Config]()` from `handlers[next]()`, so both readings are kept.
  const typeArgument = at.draft.instance(at.lower(callee.field('index')))
  const operand = at.lower(callee.field('operand'))
  return at.draft.first([
    at.call(operand, items, 'call', [typeArgument]),
    at.draft.call(at.draft.member(operand, '__element')),
  ])
}

function lowerCallee(name: SyntaxNode | undefined, at: Place): Ref {
  if (name?.type !== 'qualified_type') return name ? at.useName(name) : UNKNOWN
  return at.useMember(at.name(name.first?.text ?? ''), name.field('name'))
}

/** The elements of a composite literal of the type `value`. A bare key is a field, or else a constant. */
function lowerElements(node: SyntaxNode, at: Place, value: Ref): Ref {
  const { draft } = at
  let element: Ref | undefined
  for (const item of node.children) {
    const key = item.field('key')?.first
    const content = item.field('value') ?? item
    if (key?.type === 'identifier')
      at.use('value', key, draft.first([draft.member(value, key.text), at.name(key.text)]))
    else at.lower(key)
    if (content.first?.type === 'literal_value') element ??= draft.member(value, '__element')
    at.lower(content, element)
  }
  return value
}
