import type { SymbolKind, Visibility } from '@codemap/core'
import { NOTHING, type Parameter, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import {
  type Declared,
  declare,
  declareAndBind,
  enterBody,
  enterType,
  type SymbolSpec,
  twinOf,
} from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { addLombokMembers } from './lombok.js'
import { erasedName, lowerTypeParameters, withDimensions } from './types.js'

const TYPE_KINDS: Record<string, SymbolKind> = {
  class_declaration: 'class',
  record_declaration: 'class',
  interface_declaration: 'interface',
  annotation_type_declaration: 'interface',
  enum_declaration: 'enum',
}

export const declarationHandlers: Handlers = {
  ...Object.fromEntries(
    Object.keys(TYPE_KINDS).map((type) => [type, (node: SyntaxNode, at: Place) => lowerType(node, at, at)]),
  ),
  // A source file that is run directly may have methods and no class.
  method_declaration: (node, at) => lowerMethod(node, at, at),
}

/** `home` is where its name is bound; `outer` is where its code looks names up. */
function lowerType(node: SyntaxNode, home: Place, outer: Place): Ref {
  const name = node.field('name')
  if (!name) return outer.lowerChildren(node)
  const kind = TYPE_KINDS[node.type]
  const declared = declareAndBind(home, 'type', specOf(node, name, kind, home, node.field('body')), Space.type)
  const { declaration } = declared
  const at = declared.inside.with({ scope: outer.draft.addScope(outer.scope), function: undefined })
  at.lower(node.child('modifiers'))
  lowerTypeParameters(node, at, declaration)
  const interfaces = (node.field('interfaces') ?? node.child('extends_interfaces'))?.first?.children ?? []
  const bases = (node.field('superclass')?.children ?? []).map((type) => at.inherit(type))
  if (kind === 'enum') bases.push(at.draft.builtin('Enum', at.draft.instance(declared.ref)))
  declaration.supertypes = [...bases, ...interfaces.map((type) => at.inherit(type))]
  if (kind === 'interface') declaration.isAbstract = true
  if (node.child('modifiers')?.has('final')) declaration.sealed = true
  at.lower(node.field('permits'))
  lowerBody(node.field('body'), declared, at, node.field('parameters'))
  addLombokMembers(node, declared, at)
  return UNKNOWN
}

/** The class of `new Till() { ... }`, or of an enum constant with a body, which passes no `node`. */
export function lowerAnonymousClass(body: SyntaxNode, supertype: Ref, at: Place, node?: SyntaxNode): Ref {
  const name = node?.field('type')
  const spec: SymbolSpec | undefined = node &&
    name && {
      node,
      name,
      nameText: `${erasedName(name)}@anonymous`,
      kind: 'class',
      visibility: 'local',
      signature: `new ${at.draft.source.signature(name.start, name.end)}()`,
    }
  const declared = declare(at, 'type', spec)
  declared.declaration.supertypes = [supertype]
  lowerBody(body, declared, declared.inside)
  return at.draft.instance(declared.ref)
}

function lowerBody(body: SyntaxNode | undefined, owner: Declared, outer: Place, components?: SyntaxNode): void {
  const { members, at } = enterType(owner, outer)
  const nodes =
    body?.children.flatMap((node) => (node.type === 'enum_body_declarations' ? node.children : [node])) ?? []
  for (const node of nodes) {
    if (node.type in TYPE_KINDS) lowerType(node, members, at)
    else if (/^(method|constructor|annotation_type_element)_declaration$/.test(node.type))
      lowerMethod(node, members, at)
    else if (node.type === 'compact_constructor_declaration') lowerMethod(node, members, at, components)
    else if (node.type === 'field_declaration' || node.type === 'constant_declaration') lowerFields(node, members, at)
    else if (node.type === 'enum_constant') lowerEnumConstant(node, members, at)
    else at.lower(node)
  }
  if (components) lowerComponents(components, nodes, members, at)
}

function lowerMethod(node: SyntaxNode, members: Place, outer: Place, implied?: SyntaxNode): Ref {
  const name = node.field('name')
  if (!name) return outer.lowerChildren(node)
  const isConstructor = node.type.includes('constructor')
  const bodyNode = node.field('body')
  const list = node.field('parameters') ?? implied
  const spec = specOf(node, name, isConstructor ? 'constructor' : 'method', members, bodyNode)
  if (implied) spec.signature += outer.draft.source.signature(implied.start, implied.end)
  const { declaration, ref, inside } = declare(outer, 'function', { ...spec, overloadKey: overloadKeyOf(list) })
  members.bind(isConstructor ? '$constructor' : name.text, ref, { space: Space.callable })
  const at = inside.block()
  at.lower(node.child('modifiers'))
  lowerTypeParameters(node, at, declaration)
  declaration.parameters = lowerParameters(list, at)
  declaration.type = isConstructor ? NOTHING : withDimensions(at.lower(node.field('type')), node, at)
  at.lower(node.child('throws'))
  if (bodyNode) enterBody(at, declaration.type).body.lowerChildren(bodyNode)
  else declaration.isAbstract = true
  return UNKNOWN
}

export function lowerParameters(list: SyntaxNode | undefined, at: Place): Parameter[] {
  return parametersIn(list).map(({ node, name, type }) => {
    at.lower(node.child('modifiers'))
    const value = withDimensions(at.lower(type), node, at)
    const isRest = node.type === 'spread_parameter'
    at.bind(name, isRest ? at.draft.builtin('$Array', value) : value)
    return isRest ? { name, type: value, rest: true } : { name, type: value }
  })
}

function parametersIn(
  list: SyntaxNode | undefined,
): { node: SyntaxNode; name: string; type: SyntaxNode | undefined }[] {
  return (list?.children ?? [])
    .filter((node) => node.type === 'formal_parameter' || node.type === 'spread_parameter')
    .map((node) => ({
      node,
      name: (node.child('variable_declarator') ?? node).field('name')?.text ?? '',
      type: node.field('type') ?? node.children.find((child) => child.type !== 'modifiers'),
    }))
}

function overloadKeyOf(list: SyntaxNode | undefined): string {
  const keyOf = ({ node, type }: { node: SyntaxNode; type?: SyntaxNode }): string =>
    erasedName(type) + (node.type === 'spread_parameter' ? '...' : (node.field('dimensions')?.text ?? ''))
  return parametersIn(list).map(keyOf).join(',')
}

function lowerFields(node: SyntaxNode, members: Place, outer: Place): void {
  const declarators = node.fields('declarator')
  const modifiers = node.child('modifiers')
  const isConstant = node.type === 'constant_declaration' || (modifiers?.has('static') && modifiers.has('final'))
  let type: Ref | undefined
  for (const declarator of declarators) {
    const name = declarator.field('name')
    if (!name) continue
    const spec = specOf(node, name, isConstant ? 'constant' : 'field', members, declarators[0])
    const { declaration, ref, inside } = declare(outer, 'value', {
      ...spec,
      signature: `${spec.signature} ${name.text}`,
    })
    members.bind(name.text, ref)
    if (type === undefined) inside.lower(modifiers)
    type ??= inside.lower(node.field('type'))
    declaration.type = withDimensions(type, declarator, inside)
    inside.lower(declarator.field('value'), declaration.type)
  }
}

function lowerEnumConstant(node: SyntaxNode, members: Place, outer: Place): void {
  const name = node.field('name')
  if (!name) return
  const spec: SymbolSpec = {
    ...specOf(node, name, 'variant', members, name),
    signature: name.text,
    visibility: 'public',
  }
  const { declaration, ref, inside } = declare(outer, 'value', spec)
  members.bind(name.text, ref)
  const type = outer.draft.add({ form: 'declaration', declaration: outer.context.type ?? 0 })
  declaration.type = outer.draft.instance(type)
  const args = node.field('arguments')?.children.map((argument) => ({ node: argument }))
  if (args) inside.call(inside.use('value', name, type), args, 'construct')
  const body = node.field('body')
  if (body) lowerAnonymousClass(body, declaration.type, inside)
}

/** Each component of a record is a field and an accessor, which share one symbol. */
function lowerComponents(list: SyntaxNode, nodes: SyntaxNode[], members: Place, outer: Place): void {
  const isWritten = nodes.some(
    (node) =>
      node.type.includes('constructor') && overloadKeyOf(node.field('parameters') ?? list) === overloadKeyOf(list),
  )
  const canonical = declare(outer, 'function')
  canonical.declaration.parameters = lowerParameters(list, outer.block())
  if (!isWritten) members.bind('$constructor', canonical.ref, { space: Space.callable })
  for (const [index, { node }] of parametersIn(list).entries()) {
    const name = node.field('name')
    if (!name) continue
    const field = declareAndBind(
      members,
      'value',
      { ...specOf(node, name, 'field', members), visibility: 'public' },
      Space.value,
    )
    field.declaration.type = canonical.declaration.parameters[index].type
    const accessor = twinOf(outer, field, { role: 'function', parameters: [], type: field.declaration.type })
    members.bind(name.text, accessor, { space: Space.callable })
  }
}

function specOf(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, home: Place, body?: SyntaxNode): SymbolSpec {
  const { source, lowered } = home.draft
  const modifiers = node.child('modifiers')
  const keywords = modifiers?.tokens ?? []
  const inInterface = home.context.type !== undefined && lowered.declarations[home.context.type].isAbstract
  const stated = keywords.find((keyword): keyword is Visibility => /^(public|protected|private)$/.test(keyword))
  const annotations = modifiers?.children.flatMap((annotation) => annotation.field('name')?.text ?? []) ?? []
  return {
    node,
    name,
    kind,
    visibility: stated ?? (inInterface ? 'public' : 'internal'),
    signature: [...keywords, source.signature(modifiers?.end ?? node.start, body?.start ?? node.end)].join(' '),
    annotations,
    test: annotations.some((annotation) => /^(Parameterized)?Test$/.test(annotation)),
  }
}
