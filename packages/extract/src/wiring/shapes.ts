/** The few shapes of syntax through which a function can travel, under the names that the grammars give them. */
import type { SyntaxNode } from '../syntax/syntax-node.js'

export type Shape =
  'name' | 'member' | 'call' | 'function' | 'assignment' | 'return' | 'first' | 'any' | 'element' | 'case' | 'export'

const TYPES: Record<Shape, string> = {
  name: 'identifier shorthand_property_identifier field_identifier',
  member:
    'member_expression attribute selector_expression field_expression field_access scoped_identifier method_reference',
  call: 'call_expression call new_expression method_invocation object_creation_expression',
  function: `function_declaration generator_function_declaration function_expression generator_function arrow_function
    method_definition function_definition lambda method_declaration constructor_declaration lambda_expression
    func_literal function_item closure_expression`,
  assignment: `assignment_expression assignment assignment_statement short_var_declaration augmented_assignment
    variable_declarator let_declaration let_condition var_spec public_field_definition field_definition keyed_element
    field_initializer for_in_statement for_statement for_in_clause range_clause enhanced_for_statement for_expression
    named_expression`,
  return: 'return_statement return_expression',
  /** What its first child holds. */
  first: `parenthesized_expression non_null_expression as_expression satisfies_expression await_expression await
    spread_element list_splat variadic_argument subscript_expression subscript index_expression array_access try_expression
    jsx_expression literal_element generic_function reference_expression`,
  /** What any of its children holds. */
  any: 'array list tuple set expression_list boolean_operator composite_literal literal_value dictionary array_expression',
  element: 'jsx_opening_element jsx_self_closing_element',
  case: 'switch_case',
  export: 'export_statement',
}

export const SHAPES: ReadonlyMap<string, Shape> = new Map(
  Object.entries(TYPES).flatMap(([shape, types]) => types.split(/\s+/).map((type) => [type, shape as Shape])),
)

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/))

/** Calls whose result holds what their receiver does, each with how many of its arguments it holds too. */
export const PASSES_ON: ReadonlyMap<string, number> = new Map(
  Object.entries({
    0: `get values items copy iter iter_mut into_iter next pop shift slice filter find at reverse bind clone unwrap expect
      take as_ref as_mut lock setdefault`,
    1: `from list tuple reversed sorted enumerate Some new partial useCallback memo forwardRef debounce throttle
      requireNonNull`,
    9: 'append chain concat cast',
  }).flatMap(([count, words]) => [...wordSet(words)].map((word) => [word, Number(count)])),
)
/** Methods that put their arguments into their receiver. */
export const ADDS = wordSet(
  'push add append set insert put unshift extend push_back push_front appendleft addLast offer',
)
/** Methods that pass each item of their receiver to a function. */
export const VISITS = wordSet('forEach map flatMap some every for_each')
/** Functions that run a function which they are given, sooner or later. */
export const RUNS = wordSet(`setTimeout setInterval setImmediate queueMicrotask nextTick requestAnimationFrame
  requestIdleCallback addEventListener then catch finally forEach map flatMap filter find findIndex some every reduce sort
  sorted toSorted for_each filter_map flat_map and_then or_else map_err unwrap_or_else spawn submit execute Thread
  call_soon call_later run_in_executor add_done_callback AfterFunc HandleFunc Do ifPresent computeIfAbsent`)
/** Where functions are objects with one method, the usual names of that method. */
export const RUNS_ITSELF = /^(run|call|apply|accept|test|invoke|handle|on[A-Z]\w*)$/
/** There, the names of the types that may be functions. */
export const MAY_BE_FUNCTION =
  /Runnable|Callable|Function|Consumer|Supplier|Predicate|Operator|Callback|Handler|Listener/
export const LISTENS = wordSet('on once addListener prependListener subscribe $on')
export const EMITS = wordSet('emit trigger fire publish $emit')

/** The name that a member or a call ends in, and what it is taken from. */
export function partsOf(node: SyntaxNode): { receiver?: SyntaxNode; name?: SyntaxNode; callee?: SyntaxNode } {
  if (node.type === 'method_invocation') return { receiver: node.field('object'), name: node.field('name') }
  const isCall = SHAPES.get(node.type) === 'call'
  const written = isCall ? (node.field('function') ?? node.field('constructor') ?? node.field('type')) : node
  const callee = written?.type === 'generic_function' || written?.type === 'generic_type' ? written.first : written
  if (!callee) return {}
  if (SHAPES.get(callee.type) === 'member') return { receiver: callee.first, name: callee.last, callee }
  return callee.first ? { callee } : { name: callee, callee }
}

/** The two sides of an assignment, a loop or an entry of a literal. */
export function sidesOf(node: SyntaxNode): [target: SyntaxNode | undefined, value: SyntaxNode | undefined] {
  if (node.type === 'keyed_element') return [node.first?.first ?? node.first, node.last]
  const target =
    node.field('left') ?? node.field('name') ?? node.field('pattern') ?? node.field('field') ?? node.field('property')
  return [target, node.field('right') ?? node.field('value')]
}

/** The names that a pattern or a parameter binds. */
export function namesIn(pattern: SyntaxNode, names: SyntaxNode[] = [], depth = 0): SyntaxNode[] {
  if (pattern.type === 'identifier' || pattern.type === 'shorthand_property_identifier_pattern') names.push(pattern)
  else if (depth < 6)
    for (const child of pattern.children)
      if (!NOT_BOUND.has(child.fieldName ?? '') || (pattern.type === 'pair_pattern' && child.fieldName === 'value'))
        namesIn(child, names, depth + 1)
  return names
}

const NOT_BOUND = wordSet('type value right key decorator')
