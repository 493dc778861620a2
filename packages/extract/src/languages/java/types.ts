import { type Declaration, NOTHING, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { declareTypeParameter } from '../../lowering/declare.js'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'

const primitive: Handler = (node, at) => at.draft.builtin(`$${node.text}`)

const annotation: Handler = (node, at) => {
  lowerTypeName(node.field('name'), at)
  return at.lower(node.field('arguments'))
}

export const typeHandlers: Handlers = {
  void_type: () => NOTHING,
  boolean_type: primitive,
  integral_type: primitive,
  floating_point_type: primitive,
  type_identifier: (node, at) =>
    node.text === 'var' || node.text === 'val' ? UNKNOWN : at.draft.instance(lowerTypeName(node, at)),
  scoped_type_identifier: (node, at) => at.draft.instance(lowerTypeName(node, at)),
  generic_type: (node, at) =>
    at.draft.instance(lowerTypeName(node.first, at), at.lowerEach(node.child('type_arguments')?.children)),
  array_type: (node, at) => withDimensions(at.lower(node.field('element')), node, at),
  annotated_type: (node, at) => at.lowerEach(node.children).at(-1) ?? UNKNOWN,
  wildcard: (node, at) => at.lower(node.last),
  catch_type: (node, at) => at.draft.either(at.lowerEach(node.children)),
  annotation,
  marker_annotation: annotation,
  element_value_pair: (node, at) => at.lower(node.field('value')),
}

export function lowerTypeName(node: SyntaxNode | undefined, at: Place): Ref {
  if (!node) return UNKNOWN
  if (node.type === 'generic_type') return lowerTypeName(node.first, at)
  return node.children.length > 1
    ? at.useMember(lowerTypeName(node.first, at), node.last, Space.type)
    : at.useName(node, Space.type)
}

export function lowerTypeParameters(node: SyntaxNode, at: Place, owner: Declaration): void {
  for (const parameter of node.field('type_parameters')?.children ?? []) {
    const declaration = declareTypeParameter(at, owner, parameter.child('type_identifier')?.text ?? '')
    const bounds = parameter.child('type_bound')
    if (bounds) declaration.supertypes = at.lowerEach(bounds.children)
  }
}

/** Wraps `type` in one array for each pair of brackets that `node` has. */
export function withDimensions(type: Ref, node: SyntaxNode, at: Place): Ref {
  let value = type
  for (const dimensions of node.fields('dimensions')) {
    const count = dimensions.type === 'dimensions' ? dimensions.text.split('[').length - 1 : 1
    for (let index = 0; index < count; index++) value = at.draft.builtin('$Array', value)
  }
  return value
}

/** A type's simple name without its arguments: `Entry[]` for `Map.Entry<K, V>[]`. */
export function erasedName(node: SyntaxNode | undefined): string {
  switch (node?.type) {
    case 'generic_type':
      return erasedName(node.first)
    case 'scoped_type_identifier':
    case 'annotated_type':
      return erasedName(node.last)
    case 'array_type':
      return erasedName(node.first) + (node.last?.text.replace(/[^[\]]/g, '') ?? '')
    default:
      return node?.text ?? ''
  }
}
