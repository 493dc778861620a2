import { type Declaration, EXTERNAL, NOTHING, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { declare, declareAndBind, declareTypeParameter } from '../../lowering/declare.js'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerMembers } from './classes.js'
import { awaited } from './functions.js'
import { plainStatement, type Statement, stringValue } from './syntax.js'

const inner: Handler = (node, at) => at.lower(node.first)

export const typeHandlers: Handlers = {
  type_alias_declaration: (node, at) => lowerTypeAlias(node, at, plainStatement(node)),
  type_annotation: inner,
  type_predicate_annotation: inner,
  type_predicate(node, at) {
    const proved = at.lower(node.field('type'))
    // An inline type only adds to what a value is known to be, so it must not take that type's place.
    return node.field('type')?.type === 'object_type' ? EXTERNAL : at.draft.builtin('Guard', proved)
  },
  opting_type_annotation: inner,
  omitting_type_annotation: inner,
  adding_type_annotation: inner,
  parenthesized_type: inner,
  readonly_type: inner,
  optional_type: inner,
  literal_type: inner,
  constraint: inner,
  default_type: inner,
  type_query: (node, at) =>
    node.first?.type === 'call_expression' ? awaited(at, at.lower(node.first)) : at.lower(node.first),
  // A named member of a tuple.
  required_parameter: (node, at) => at.lower(node.field('type')),
  optional_parameter: (node, at) => at.lower(node.field('type')),
  this_type: (_, at) => at.context.self ?? UNKNOWN,
  type_identifier: (node, at) => at.draft.instance(lowerTypeName(node, at)),
  nested_type_identifier: (node, at) => at.draft.instance(lowerTypeName(node, at)),
  array_type: (node, at) => at.draft.builtin('Array', at.lower(node.first)),
  tuple_type: (node, at) => at.draft.tuple(at.lowerEach(node.children)),
  union_type: (node, at) => at.draft.either(at.lowerEach(operandsOf(node))),
  intersection_type: (node, at) => intersect(at, at.lowerEach(operandsOf(node))),
  object_type: (node, at) => lowerObjectType(node, at, false),
  generic_type: lowerGeneric,

  predefined_type(node, at) {
    if (node.text === 'string') return at.draft.builtin('String')
    if (node.text === 'void' || node.text === 'never') return NOTHING
    return /^(any|unknown|object)$/.test(node.text) ? UNKNOWN : EXTERNAL
  },

  conditional_type(node, outer) {
    const at = outer.block()
    return at.draft.either(at.lowerEach(node.children).slice(2))
  },

  infer_type(node, at) {
    if (node.first) at.bind(node.first.text, UNKNOWN, { space: Space.type })
    return UNKNOWN
  },

  lookup_type(node, at) {
    const [object] = at.lowerEach(node.children)
    const key = stringValue(node.last?.first)
    return key === undefined
      ? at.draft.member(object, '$index')
      : at.use('type', node.last, at.draft.member(object, key), key)
  },
}

export function lowerTypeParameters(node: SyntaxNode, at: Place, owner: Declaration): void {
  for (const parameter of node.field('type_parameters')?.children ?? []) {
    const declaration = declareTypeParameter(at, owner, parameter.field('name')?.text ?? '')
    const [bound, fallback] = [parameter.field('constraint'), parameter.field('value')]
    if (bound) declaration.supertypes = [at.lower(bound)]
    if (fallback) declaration.type = at.lower(fallback)
  }
}

/** The members of `type Till = Base & { open(): void }` are symbols, as an interface's are, and not part of its signature. */
export function lowerTypeAlias(node: SyntaxNode, outer: Place, statement: Statement): Ref {
  const name = node.field('name')
  const value = node.field('value')
  if (!name || !value) return UNKNOWN
  const { source } = outer.draft
  const parts = partsOf(value)
  const bodies = parts.filter(isBody)
  const starts = [statement.node.start, ...bodies.map((body) => body.end - 1)]
  const signature = starts
    .map((start, index) => source.signature(start, index < bodies.length ? bodies[index].start + 1 : value.end))
    .join('…')
  const { declaration, inside } = declareAndBind(
    outer,
    'alias',
    { ...statement, name, kind: 'type', signature: signature.replace(/ = \{…\}$/, '') },
    Space.type,
  )
  statement.onName?.(name)
  const at = inside.block()
  lowerTypeParameters(node, at, declaration)
  declaration.type = intersect(
    at,
    parts.map((part) => (isBody(part) ? lowerObjectType(part, at, true) : at.lower(part))),
  )
  return UNKNOWN
}

function partsOf(type: SyntaxNode): SyntaxNode[] {
  if (type.type === 'intersection_type') return operandsOf(type).flatMap(partsOf)
  const wrapped = type.field('name')?.text === 'Readonly' ? type.field('type_arguments')?.first : undefined
  return wrapped ? partsOf(wrapped) : [type]
}

function isBody(type: SyntaxNode): boolean {
  return (
    type.type === 'object_type' &&
    type.children.length > 0 &&
    type.children.every((member) => /^(property|method)_/.test(member.type))
  )
}

function lowerObjectType(node: SyntaxNode, at: Place, named: boolean): Ref {
  const declared = declare(at, 'type')
  declared.declaration.structural = true
  lowerMembers(node, declared, at, named)
  return at.draft.instance(declared.ref)
}

function intersect(at: Place, parts: Ref[]): Ref {
  if (parts.length === 1) return parts[0]
  const { declaration, ref } = declare(at, 'type')
  declaration.structural = true
  declaration.supertypes = parts
  return at.draft.instance(ref)
}

/** The operands of `A | B | C`, which the grammar nests to the left. */
function operandsOf(node: SyntaxNode): SyntaxNode[] {
  const operands: SyntaxNode[] = []
  let rest: SyntaxNode | undefined = node
  for (; rest?.type === node.type; rest = rest.first) operands.push(...rest.children.slice(1))
  return (rest ? [...operands, rest] : operands).reverse()
}

function lowerTypeName(node: SyntaxNode | undefined, at: Place): Ref {
  if (node?.type !== 'nested_type_identifier') return node ? at.useName(node, Space.type) : UNKNOWN
  return at.useMember(at.lower(node.field('module')), node.field('name'), Space.type)
}

function lowerGeneric(node: SyntaxNode, at: Place): Ref {
  const name = node.field('name')
  const base = lowerTypeName(name, at)
  const args = at.lowerEach(node.field('type_arguments')?.children)
  const [subject = UNKNOWN] = args
  // These are conditional types, which a prelude cannot spell.
  if (name?.text === 'ReturnType') return at.draft.add({ form: 'call', of: subject, args: [], spread: true })
  if (name?.text === 'InstanceType') return at.draft.instance(subject)
  if (name?.text === 'Awaited') return awaited(at, subject)
  return at.draft.instance(base, args)
}
