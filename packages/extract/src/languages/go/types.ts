import { type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { type Declared, declare, openMembers, signatureOf } from '../../lowering/declare.js'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerFunction, specOf } from './declarations.js'

const inner: Handler = (node, at) => at.lower(node.first)
const slice: Handler = (node, at) => at.draft.builtin('Slice_', at.lowerEach(node.children).at(-1) ?? UNKNOWN)
const union: Handler = (node, at) => at.draft.either(at.lowerEach(node.children))

const inline: Handler = (node, at) => {
  if (node.type === 'interface_type' && node.children.length === 0) return UNKNOWN
  const declared = declare(at, 'type')
  lowerTypeBody(node, declared, at)
  return at.draft.instance(declared.ref)
}

export const typeHandlers: Handlers = {
  type_identifier: (node, at) => (node.text === 'any' ? UNKNOWN : at.draft.instance(lowerTypeName(node, at))),
  qualified_type: (node, at) => at.draft.instance(lowerTypeName(node, at)),
  generic_type: (node, at) =>
    at.draft.instance(lowerTypeName(node.field('type'), at), at.lowerEach(node.field('type_arguments')?.children)),
  pointer_type: inner,
  parenthesized_type: inner,
  negated_type: inner,
  type_elem: union,
  type_constraint: union,
  slice_type: slice,
  array_type: slice,
  implicit_length_array_type: slice,
  map_type: (node, at) => at.draft.builtin('Map_', ...at.lowerEach(node.children)),
  channel_type: (node, at) => at.draft.builtin('Channel_', at.lower(node.first)),
  struct_type: inline,
  interface_type: inline,
}

export function lowerTypeName(node: SyntaxNode | undefined, at: Place): Ref {
  if (node?.type !== 'qualified_type') return node ? at.useName(node, Space.type) : UNKNOWN
  return at.useMember(at.name(node.first?.text ?? '', Space.type), node.field('name'), Space.type)
}

/** The fields of a struct or the methods of an interface. What either embeds is a supertype. */
export function lowerTypeBody(node: SyntaxNode, owner: Declared, outer: Place): void {
  const { declaration } = owner
  const members = openMembers(owner, outer)
  const isNamed = declaration.symbol !== undefined
  declaration.supertypes = []
  if (node.type === 'interface_type') declaration.structural = true
  for (const member of (node.child('field_declaration_list') ?? node).children) {
    const names = member.fields('name')
    const type = member.field('type') ?? member.first
    if (!type) continue
    if (member.type === 'method_elem') {
      const spec = specOf(member, names[0] ?? type, 'method', signatureOf(outer, member, undefined))
      const method = declare(outer, 'function', isNamed ? spec : { ...spec, visibility: 'local' })
      members.bind(method.declaration.name, lowerFunction(member, method))
    } else if (names.length === 0) {
      const embedded = isNamed ? outer.inherit(type) : outer.lower(type)
      declaration.supertypes.push(embedded)
      const name = type.field('type') ?? type
      members.bind((name.field('name') ?? name).text, embedded)
    } else {
      const written = type.type === 'struct_type' && type.first?.first ? 'struct' : signatureOf(outer, type, undefined)
      let value: Ref | undefined
      for (const name of names) {
        const field: Declared | undefined = isNamed
          ? declare(outer, 'value', specOf(member, name, 'field', `${name.text} ${written}`))
          : undefined
        value ??= (field?.inside ?? outer).lower(type)
        if (field) field.declaration.type = value
        members.bind(name.text, field?.ref ?? value)
      }
    }
  }
}
