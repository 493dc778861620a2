import { type Parameter, type Ref, Space } from '@codemap/core/lowered'
import { type Declared, declare, declareAndBind, openMembers, signatureOf, twinOf } from '../../lowering/declare.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { readAttributes, under, useNamesIn } from './attributes.js'
import { declareItem, type Item, lowerItems, visibilityOf } from './items.js'
import { lowerGenerics, simpleName } from './types.js'

/** The derivable traits that the prelude declares. */
const DERIVABLE = new Set(['Clone', 'Default', 'Ord', 'PartialEq'])

export function lowerStruct(item: Item): void {
  const body = item.node.field('body')
  const hasNamedFields = body?.type === 'field_declaration_list'
  const declared = declareItem(
    item,
    'type',
    'struct',
    body && !hasNamedFields ? Space.type | Space.callable : Space.type,
    hasNamedFields ? body : undefined,
  )
  const { members, at } = enterType(item, declared)
  // The name of a struct with no fields is also its one value.
  if (!body)
    item.home.bind(
      declared.declaration.name,
      twinOf(at, declared, { role: 'value', type: at.draft.instance(declared.ref) }),
      { space: Space.callable },
    )
  const maker = declare(at, 'function')
  maker.declaration.parameters = lowerFields(body, members, at)
  members.bind('$constructor', maker.ref, { space: Space.callable })
}

/** A variant with fields is a function that makes the enum, and whose members are those fields. */
export function lowerEnum(item: Item): void {
  const body = item.node.field('body')
  const { members, at } = enterType(item, declareItem(item, 'type', 'enum', Space.type, body))
  for (const { node, attributes } of withAttributes(body)) {
    const name = node.field('name')
    if (!name) continue
    const fields = node.field('body')
    const signature = signatureOf(at, node, fields?.type === 'field_declaration_list' ? fields : node.field('value'))
    const spec = { node, name, kind: 'variant', visibility: 'public', signature, start: attributes.start } as const
    const { declaration, inside } = declareAndBind(
      members,
      fields ? 'function' : 'value',
      spec,
      Space.callable | Space.type,
    )
    declaration.type = at.context.self
    const inner = inside.with({ scope: at.scope })
    inner.lower(node.field('value'))
    if (!fields) continue
    declaration.members = at.draft.addScope(-1)
    declaration.parameters = lowerFields(fields, inner.with({ scope: declaration.members }), inner, 'public')
  }
}

export function lowerTrait(item: Item): void {
  const body = item.node.field('body')
  const declared = declareItem(item, 'type', 'trait', Space.type, body)
  const { members, at } = enterType(item, declared)
  declared.declaration.isAbstract = true
  declared.declaration.supertypes = (item.node.field('bounds')?.children ?? []).map((bound) => at.inherit(bound))
  lowerItems(body?.children ?? [], { home: members, at, member: { visibility: 'public' } })
}

export function lowerImpl(item: Item): void {
  const { node } = item
  const [type, trait, body] = ['type', 'trait', 'body'].map((field) => node.field(field))
  const attachment = declare(item.at, 'attachment')
  const { members, at } = enterType(item, attachment)
  attachment.declaration.type = at.lower(type)
  if (trait && !node.has('!')) {
    // The use of the trait is marked with the type that inherits it, since an `impl` is no symbol.
    const before = at.draft.references.length
    attachment.declaration.supertypes = [at.inherit(trait)]
    const use = at.draft.references.slice(before).find((reference) => reference.kind === 'inherit')
    if (use) use.heir = attachment.declaration.type
  }
  const heading = signatureOf(at, node, node.child('where_clause') ?? body)
  const overloadKey = trait ? signatureOf(at, trait, undefined).replace(/\b\w+::|\s/g, '') : undefined
  const member = {
    attachedTo: simpleName(type),
    heading,
    overloadKey,
    visibility: trait ? ('public' as const) : undefined,
  }
  lowerItems(body?.children ?? [], { home: members, at, member })
}

/** An alias, or in a trait an associated type, which is one more type parameter of that trait. */
export function lowerTypeItem(item: Item): void {
  const { node } = item
  const isAssociated = node.type === 'associated_type'
  const { declaration, ref, inside } = declareItem(item, isAssociated ? 'typeParameter' : 'alias', 'type', Space.type)
  const at = inside.block()
  lowerGenerics(node, at, declaration)
  const { type } = at.context
  if (!isAssociated || type === undefined) {
    declaration.type = at.lower(node.field('type'))
    return
  }
  const trait = at.draft.lowered.declarations[type]
  trait.typeParameters = [...(trait.typeParameters ?? []), ref]
  declaration.associated = true
  declaration.supertypes = at.lowerEach(node.field('bounds')?.children)
}

function enterType({ node, attributes }: Item, declared: Declared): { members: Place; at: Place } {
  const generic = declared.inside.block()
  const members = openMembers(declared, generic).with({ function: undefined })
  const at = members.with({ scope: generic.scope })
  at.bind('Self', at.draft.classOf(at.context.self ?? 0), { space: Space.type | Space.callable })
  lowerGenerics(node, at, declared.declaration)
  const derived = attributes.derives.filter((name) => DERIVABLE.has(name))
  if (derived.length > 0) declared.declaration.supertypes = derived.map((name) => at.draft.builtin(name))
  return { members, at }
}

function lowerFields(list: SyntaxNode | undefined, members: Place, at: Place, visibility?: 'public'): Parameter[] {
  if (list?.type === 'ordered_field_declaration_list') {
    return list
      .fields('type')
      .map((type, index) => ({ name: '', type: members.bind(String(index), at.lower(type)).value }))
  }
  return withAttributes(list).flatMap(({ node, attributes }) => {
    const name = node.field('name')
    if (!name) return []
    const signature = signatureOf(at, node, undefined)
    const { declaration, ref, inside } = declare(at, 'value', {
      node,
      name,
      kind: 'field',
      visibility: visibility ?? visibilityOf(node),
      signature,
      start: attributes.start,
    })
    under(attributes, members).bind(name.text, ref)
    for (const attribute of attributes.nodes) useNamesIn(attribute, /(?<=(default|_with|_if) = ")\w+(?=")/g, inside)
    const type: Ref = inside.lower(node.field('type'))
    declaration.type = type
    return [{ name: name.text, type, optional: true as const }]
  })
}

function withAttributes(list: SyntaxNode | undefined): Pick<Item, 'node' | 'attributes'>[] {
  const pending: SyntaxNode[] = []
  return (list?.children ?? []).flatMap((node) => {
    if (node.type !== 'attribute_item') return [{ node, attributes: readAttributes(pending.splice(0)) }]
    pending.push(node)
    return []
  })
}
