/** The few shapes of syntax in which routes are declared, under the names that the grammars give them. */
import type { SyntaxNode } from '../syntax/syntax-node.js'

/** A call, a construction or an annotation. */
export interface Call {
  node: SyntaxNode
  name: string
  token: SyntaxNode
  receiver?: SyntaxNode
  /** A trailing block comes last. */
  args: SyntaxNode[]
  /** Its named arguments. */
  named: Map<string, SyntaxNode>
}

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/))

export const CALLS = setOf(`call_expression call new_expression method_invocation object_creation_expression
  invocation_expression member_call_expression scoped_call_expression function_call_expression`)
export const FUNCTIONS = setOf(`function_declaration function_expression arrow_function method_definition
  function_definition lambda method_declaration constructor_declaration lambda_expression func_literal function_item
  closure_expression anonymous_function lambda_literal do_block local_function_statement`)
export const ASSIGNMENTS = setOf(`assignment_expression assignment assignment_statement short_var_declaration
  augmented_assignment variable_declarator let_declaration var_spec const_spec const_item static_item
  public_field_definition field_definition property_declaration const_element keyed_element`)
export const NAMES =
  setOf(`identifier simple_identifier type_identifier property_identifier field_identifier constant name
  shorthand_property_identifier variable_name interpolated_identifier`)
const MEMBERS = setOf(`member_expression attribute selector_expression field_expression field_access
  scoped_identifier method_reference member_access_expression navigation_expression callable_reference scope_resolution
  qualified_name qualified_type scoped_type_identifier user_type class_constant_access_expression`)
const LISTS = setOf(`array list tuple set element_value_array_initializer collection_literal array_creation_expression
  symbol_array string_array initializer_expression collection_expression implicit_array_creation_expression`)
const MAPS = setOf('object dictionary hash array_creation_expression')
/** What stands for its last child, and what for its first. */
const ENDS_IN = setOf(`parenthesized_expression await_expression await spread_element list_splat unary_expression
  reference_expression literal_element argument value_argument attribute_argument annotated_lambda expression_element
  array_element_initializer navigation_suffix`)
const STARTS_WITH = setOf(`as_expression satisfies_expression non_null_expression try_expression generic_function
  generic_name generic_type expression_list`)
const ARGUMENTS = setOf(
  'arguments argument_list annotation_argument_list attribute_argument_list value_arguments token_tree',
)
const PAIRS = setOf('keyword_argument element_value_pair pair')

/** An expression without its parentheses, casts and the like. */
export function bare(node: SyntaxNode): SyntaxNode {
  let inner = node
  for (;;) {
    const next = ENDS_IN.has(inner.type) ? inner.last : STARTS_WITH.has(inner.type) ? inner.first : undefined
    if (!next) return inner
    inner = next
  }
}

/** The name that an expression ends in. For `Till::class`, that of the class. */
export function tokenOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const inner = node && bare(node)
  if (!inner || NAMES.has(inner.type)) return inner
  if (!MEMBERS.has(inner.type)) return undefined
  return tokenOf(inner.last?.text === 'class' || inner.last?.type === 'type_arguments' ? inner.first : inner.last)
}

export function callOf(expression: SyntaxNode | undefined): Call | undefined {
  const node = expression && bare(expression)
  if (!node || !CALLS.has(node.type)) return undefined
  const own = node.field('name') ?? node.field('method')
  if (own) return partsOf(node, own, node.field('object') ?? node.field('scope') ?? node.field('receiver'))
  const callee = node.field('function') ?? node.field('constructor') ?? node.field('type') ?? node.first
  const call = callee && partsOf(node, callee)
  if (call || !node.child('call_suffix')) return call
  // In Kotlin, a block after the arguments is a call of its own.
  const inner = callOf(callee)
  return inner && { ...inner, node, args: [...inner.args, ...argumentsOf(node).args] }
}

/** A decorator, an annotation or an attribute, with or without arguments. */
export function annotationOf(node: SyntaxNode): Call | undefined {
  const inner = node.type === 'decorator' ? node.first : (node.child('constructor_invocation') ?? node)
  if (!inner) return undefined
  return callOf(inner) ?? partsOf(inner, node.type === 'decorator' ? inner : (inner.child('user_type') ?? inner.first))
}

/** The items of a list, or else the expression alone. */
export function itemsOf(expression: SyntaxNode | undefined): SyntaxNode[] {
  if (!expression) return []
  const node = bare(expression)
  const call = callOf(node)
  if (call?.name === 'arrayOf') return call.args
  if (node.type === 'composite_literal' && node.first?.type === 'slice_type') return node.last?.children.map(bare) ?? []
  if (!LISTS.has(node.type)) return [node]
  return (node.child('initializer_expression') ?? node).children.map(bare)
}

export function isList(node: SyntaxNode): boolean {
  return LISTS.has(bare(node).type)
}

/** The entries of an object, a dictionary or a hash. */
export function entriesOf(expression: SyntaxNode | undefined): Map<string, SyntaxNode> {
  const node = expression && bare(expression)
  return node && MAPS.has(node.type) ? splitNamed(node.children).named : new Map()
}

/** A word however it is written: `'get'`, `:get`, `RequestMethod.GET`. */
export function wordOf(node: SyntaxNode | undefined): string {
  return (tokenOf(node) ?? (node && bare(node)))?.text.slice(0, 200).replace(/^[:'"`]+|[:'"`]+$/g, '') ?? ''
}

/** What an assignment or a declaration names, and its value. */
export function sidesOf(node: SyntaxNode): [target?: SyntaxNode, value?: SyntaxNode] {
  const named = node.field('left') ?? node.field('name') ?? node.field('pattern') ?? node.field('property')
  const target = named ?? node.child('variable_declaration')?.first ?? node.first
  const unlabelled = node.last?.fieldName === null && node.last.start >= (target?.end ?? 0) ? node.last : undefined
  return [
    target && bare(target),
    node.field('right') ?? node.field('value') ?? node.field('default_value') ?? unlabelled,
  ]
}

/** Each parameter of a function, with the token of its name. */
export function parametersOf(node: SyntaxNode): { name: SyntaxNode; declaration: SyntaxNode }[] {
  const list = node.field('parameters') ?? node.field('parameter') ?? node.child('function_value_parameters')
  const declarations = !list ? [] : list.children.length === 0 ? [list] : list.children
  return declarations.flatMap((declaration) => {
    const names = declaration.fields('name')
    const others = declaration.type.endsWith('modifiers')
      ? []
      : [declaration.field('pattern') ?? declaration.first ?? declaration]
    return (names.length > 0 ? names : others).flatMap((name) =>
      /^(self|cls)$/.test(name.text) ? [] : { name, declaration },
    )
  })
}

function partsOf(node: SyntaxNode, callee: SyntaxNode | undefined, given?: SyntaxNode): Call | undefined {
  const token = tokenOf(callee)
  if (!callee || !token) return undefined
  const member = bare(callee)
  const receiver = given ?? (MEMBERS.has(member.type) && member.children.length > 1 ? member.first : undefined)
  const { args, named } = argumentsOf(node)
  return { node, name: token.text, token, receiver, args, named }
}

function argumentsOf(node: SyntaxNode): Pick<Call, 'args' | 'named'> {
  const holder = node.child('call_suffix') ?? node
  const list = holder.children.find(({ type }) => ARGUMENTS.has(type))
  const block = node.field('block') ?? holder.child('annotated_lambda')
  const { args, named } = splitNamed(list?.children ?? [])
  return { args: block ? [...args, bare(block)] : args, named }
}

function splitNamed(nodes: SyntaxNode[]): Pick<Call, 'args' | 'named'> {
  const parts: Pick<Call, 'args' | 'named'> = { args: [], named: new Map() }
  for (const node of nodes) {
    const isNamed =
      PAIRS.has(node.type) || (node.children.length === 2 && /argument$|^array_element_initializer$/.test(node.type))
    if (isNamed && node.last) parts.named.set(wordOf(node.first), bare(node.last))
    else if (node.type === 'shorthand_property_identifier') parts.named.set(node.text, node)
    else parts.args.push(bare(node))
  }
  return parts
}
