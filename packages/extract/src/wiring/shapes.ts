/** The few shapes of syntax through which a function can travel, under the names that the grammars give them. */
import type { SyntaxNode } from '../syntax/syntax-node.js'

export type Shape =
  | 'name'
  | 'member'
  | 'call'
  | 'function'
  | 'assignment'
  | 'return'
  | 'first'
  | 'last'
  | 'any'
  | 'send'
  | 'yield'
  | 'element'
  | 'case'
  | 'export'

const TYPES: Record<Shape, string> = {
  name: `identifier shorthand_property_identifier field_identifier simple_identifier variable_name instance_variable
    class_variable constant`,
  member: `member_expression attribute selector_expression field_expression field_access scoped_identifier
    method_reference member_access_expression nullsafe_member_access_expression scoped_property_access_expression
    conditional_access_expression navigation_expression directly_assignable_expression callable_reference
    qualified_identifier scope_resolution`,
  call: `call_expression call new_expression method_invocation object_creation_expression invocation_expression
    implicit_object_creation_expression function_call_expression member_call_expression nullsafe_member_call_expression
    scoped_call_expression`,
  function: `function_declaration generator_function_declaration function_expression generator_function arrow_function
    method_definition function_definition lambda method_declaration constructor_declaration lambda_expression
    func_literal function_item closure_expression method singleton_method do_block lambda_literal anonymous_function
    anonymous_method_expression local_function_statement init_declaration primary_constructor secondary_constructor`,
  assignment: `assignment_expression assignment assignment_statement short_var_declaration augmented_assignment
    variable_declarator let_declaration let_condition var_spec public_field_definition field_definition keyed_element
    field_initializer shorthand_field_initializer for_in_statement for_statement for_in_clause range_clause
    enhanced_for_statement for_expression foreach_statement for_range_loop named_expression receive_statement
    init_declarator initializer_pair property_declaration property_element operator_assignment if_statement
    guard_statement`,
  return: 'return_statement return_expression return jump_expression control_transfer_statement',
  /** What its first child holds. */
  first: `parenthesized_expression non_null_expression as_expression satisfies_expression await_expression await
    spread_element list_splat variadic_argument subscript_expression subscript index_expression array_access try_expression
    jsx_expression literal_element generic_function element_access_expression element_reference indexing_expression
    postfix_expression block_argument`,
  last: `reference_expression pointer_expression cast_expression pair array_element_initializer infix_expression
    expression_element collection_element`,
  /** What any of its children holds. */
  any: `array list tuple set expression_list boolean_operator composite_literal literal_value dictionary array_expression
    initializer_list initializer_expression collection_expression array_creation_expression array_literal
    dictionary_literal hash elvis_expression nil_coalescing_expression tuple_expression`,
  /** Go's `jobs <- job`, and Ruby's `jobs << job`. */
  send: 'send_statement binary',
  yield: 'yield',
  element: 'jsx_opening_element jsx_self_closing_element',
  case: 'switch_case',
  export: 'export_statement',
}

const SHAPES: ReadonlyMap<string, Shape> = new Map(
  Object.entries(TYPES).flatMap(([shape, types]) => types.split(/\s+/).map((type) => [type, shape as Shape])),
)

export function shapeOf(node: SyntaxNode | undefined): Shape | undefined {
  // Only in Ruby is a block that follows a call a function.
  return node?.fieldName === 'block' ? 'function' : SHAPES.get(node?.type ?? '')
}

export interface Parts {
  receiver?: SyntaxNode
  name?: SyntaxNode
  callee?: SyntaxNode
}

/** The name that a member or a call ends in, and what it is taken from. */
export function partsOf(node: SyntaxNode): Parts {
  const isCall = SHAPES.get(node.type) === 'call'
  const written = isCall ? node.field('function') : node
  if (!written) {
    const name = node.field('name') ?? node.field('method')
    const receiver = node.field('object') ?? node.field('receiver') ?? node.field('scope')
    if (name) return { receiver, name }
    if (receiver) return { callee: receiver }
  }
  const whole = written ?? node.field('constructor') ?? node.field('type') ?? node.first
  const callee = whole && GENERIC.test(whole.type) ? whole.first : whole
  if (!callee) return {}
  // A closure after the parentheses may be parsed as a second call.
  if (callee.type === 'call_expression' && node.last?.type === 'call_suffix' && !node.last.child('value_arguments'))
    return partsOf(callee)
  if (SHAPES.get(callee.type) !== 'member') return callee.first ? { callee } : { name: callee, callee }
  const { children, last } = callee
  const name = last && SUFFIX.test(last.type) ? last.first : last
  return { receiver: children.length > 1 ? children[0] : undefined, name, callee }
}

const GENERIC = /^(generic_(function|type|name)|template_function)$/
const SUFFIX = /^(navigation_suffix|member_binding_expression|generic_name|template_(function|method))$/
const NONE: SyntaxNode[] = []

/** The arguments between a call's parentheses. */
export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  const list =
    call.field('arguments') ??
    call.child('call_suffix')?.child('value_arguments') ??
    call.child('arguments') ??
    call.child('argument_list')
  return list?.children ?? NONE
}

/** The closure or block that follows a call's parentheses. */
export function blockOf(call: SyntaxNode): SyntaxNode | undefined {
  const { last } = call
  if (last?.type !== 'call_suffix') return last?.fieldName === 'block' ? last : undefined
  return last.child('lambda_literal') ?? last.child('annotated_lambda')?.last
}

const WRAPS_AN_ARGUMENT = new Set(['keyword_argument', 'argument', 'value_argument', 'pair'])

export function valueIn(argument: SyntaxNode | undefined): SyntaxNode | undefined {
  return argument && WRAPS_AN_ARGUMENT.has(argument.type) ? argument.last : argument
}

export function labelOf(argument: SyntaxNode): string | undefined {
  return argument.children.length > 1 && WRAPS_AN_ARGUMENT.has(argument.type) ? argument.first?.text : undefined
}

/** Swift writes `table[key]` as a call. */
export function isSubscript({ last }: SyntaxNode): boolean {
  return last?.type === 'call_suffix' && last.text[0] === '['
}

/** The two sides of an assignment, a loop or an entry of a literal. */
export function sidesOf(node: SyntaxNode): [target?: SyntaxNode, value?: SyntaxNode] {
  const { first, last, children } = node
  switch (node.type) {
    case 'keyed_element':
      return [first?.first ?? first, last]
    case 'initializer_pair':
      return [children.at(-2)?.last, last]
    case 'shorthand_field_initializer':
      return [first, first]
    case 'init_declarator':
    case 'for_range_loop':
      return [declaredBy(node), node.field('value') ?? node.field('right')]
    case 'if_statement':
    case 'guard_statement': {
      const bound = node.field('bound_identifier')
      return bound ? [bound, children[children.indexOf(bound) + 1]] : []
    }
  }
  const target =
    node.field('left') ?? node.field('name') ?? node.field('pattern') ?? node.field('field') ?? node.field('property')
  if (target) {
    const unlabelled = node.type === 'variable_declarator' && last?.fieldName === null ? last : undefined
    return [sole(target), node.field('right') ?? node.field('value') ?? node.field('default_value') ?? unlabelled]
  }
  // The rest are of grammars that name few fields.
  if (first?.type === 'directly_assignable_expression') return [sole(first), last]
  if (node.type === 'foreach_statement') return [valueIn(children[1]), first]
  if (node.type === 'field_initializer') return [first, last?.first]
  const declared = node.child('variable_declaration') ?? node.field('item')
  return declared ? [declared.first, node.field('collection') ?? children[children.indexOf(declared) + 1]] : []
}

function sole(target: SyntaxNode): SyntaxNode {
  const isWrapper = target.type === 'directly_assignable_expression' || target.type === 'pattern'
  return isWrapper && target.children.length === 1 ? target.children[0] : target
}

/** The name inside a C declarator. */
function declaredBy(node: SyntaxNode): SyntaxNode | undefined {
  let inner = node.field('declarator')
  while (inner?.first) inner = inner.field('declarator') ?? inner.first
  return inner
}

export function parametersOf(node: SyntaxNode): SyntaxNode[] {
  const list = node.field('parameters') ?? node.field('parameter')
  if (list) return list.children.length === 0 && list.type.match(/identifier|^implicit/) ? [list] : list.children
  for (let inner = node.field('declarator'); inner; inner = inner.field('declarator') ?? inner.first)
    if (inner.field('parameters')) return parametersOf(inner)
  const holder =
    node.child('function_value_parameters') ??
    node.child('lambda_parameters') ??
    node.child('lambda_function_type')?.first ??
    node
  return holder.children.filter(({ type }) => /^((class_|lambda_)?parameter|variable_declaration)$/.test(type))
}

export function isVariadic({ type, first }: SyntaxNode): boolean {
  return VARIADIC.has(type) || first?.type === 'rest_pattern' || first?.type === 'list_splat_pattern'
}

const VARIADIC = new Set(
  'rest_pattern list_splat_pattern splat_parameter spread_parameter variadic_parameter variadic_parameter_declaration'.split(
    ' ',
  ),
)

/** The names that a pattern or a parameter binds. */
export function namesIn(pattern: SyntaxNode, names: SyntaxNode[] = [], depth = 0): SyntaxNode[] {
  if (BOUND.has(pattern.type)) names.push(pattern)
  else if (depth < 6)
    for (const child of pattern.children) {
      const isBound =
        !NOT_BOUND.has(child.fieldName ?? child.type) ||
        (pattern.type === 'pair_pattern' && child.fieldName === 'value')
      if (isBound && !child.type.endsWith('_type')) namesIn(child, names, depth + 1)
    }
  return names
}

const BOUND = new Set(
  'identifier shorthand_property_identifier_pattern simple_identifier variable_name implicit_parameter'.split(' '),
)
const NOT_BOUND = new Set(
  'type value right key decorator parameters default_value external_name size attribute_list attributes modifiers'.split(
    ' ',
  ),
)
