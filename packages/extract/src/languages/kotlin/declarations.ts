import type { SymbolKind } from '@codemap/core'
import { type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { type Declared, declare, enterType, twinOf } from '../../lowering/declare.js'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { argumentsOf } from './expressions.js'
import { lowerConstructorProperty, lowerFunction, lowerParameters, lowerProperty } from './members.js'
import { keywordsOf, specOf } from './modifiers.js'
import { erasedName, lowerTypeParameters } from './types.js'

/** Where declarations stand. Their names are bound in `home`, or if private in `hidden`; their code looks from `at`. */
export interface Setting {
  home: Place
  hidden?: Place
  at: Place
  /** For initial values, which also see the primary constructor's parameters. */
  initial?: Place
}

const local: Handler = (node, at) => {
  lowerDeclarations([node], { home: at, at })
  return UNKNOWN
}

export const declarationHandlers: Handlers = {
  class_declaration: local,
  object_declaration: local,
  function_declaration: local,

  object_literal(node, at) {
    const base = node.child('delegation_specifier')?.first
    const name = erasedName(base?.type === 'user_type' ? base : base?.first).replace(/.*\./, '') || 'object'
    const body = node.child('class_body')
    const spec = specOf(node, node.first ?? node, 'class', at, body?.start)
    const declared = declare(at, 'type', { ...spec, nameText: `${name}@anonymous`, visibility: 'local' })
    // Its base is made by the code around it.
    declared.declaration.supertypes = lowerSupertypes(node, declared.inside, at)
    const { members, at: inner } = enterType(declared, declared.inside)
    lowerDeclarations(body?.children ?? [], { home: members, at: inner })
    return at.draft.instance(declared.ref)
  },
}

export function lowerDeclarations(nodes: SyntaxNode[], setting: Setting): void {
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index]
    const home = (keywordsOf(node).includes('private') && setting.hidden) || setting.home
    if (/^(class_declaration|object_declaration|companion_object)$/.test(node.type)) lowerClass(node, home, setting.at)
    else if (/^(function_declaration|secondary_constructor)$/.test(node.type)) lowerFunction(node, home, setting.at)
    else if (node.type === 'type_alias') lowerAlias(node, home, setting.at)
    else if (node.type === 'enum_entry') lowerEnumEntry(node, home, setting.at)
    else if (node.type === 'ERROR') lowerDeclarations(node.children, setting)
    else if (node.type === 'property_declaration' && node.child('variable_declaration')) {
      // An accessor on its own line is parsed as the property's neighbour.
      const accessors = node.children.filter(isAccessor)
      while (nodes[index + 1] && isAccessor(nodes[index + 1])) accessors.push(nodes[++index])
      lowerProperty(node, accessors, { ...setting, home })
    } else (setting.initial ?? setting.at).lower(node)
  }
}

function isAccessor({ type }: SyntaxNode): boolean {
  return type === 'getter' || type === 'setter'
}

function lowerClass(node: SyntaxNode, home: Place, outer: Place): void {
  const { draft } = outer
  const written = node.child('type_identifier')
  const name = written ?? node.child('object')
  if (!name) return void outer.lowerChildren(node)
  const body = node.child('class_body') ?? node.child('enum_class_body')
  const kind: SymbolKind = node.has('interface') ? 'interface' : node.has('enum') ? 'enum' : 'class'
  const spec = specOf(node, name, kind, outer, body?.start)
  const declared = declare(outer, 'type', written ? spec : { ...spec, nameText: 'Companion' })
  const { declaration } = declared
  const isObject = node.type !== 'class_declaration'
  home.bind(declaration.name, declared.ref, { space: Space.type | (isObject ? Space.value : Space.callable) })
  if (kind === 'interface') declaration.isAbstract = true

  const heading = declared.inside.with({ scope: draft.addScope(outer.scope), function: undefined })
  heading.lower(node.child('modifiers'))
  lowerTypeParameters(node, heading, declaration)
  const { members, at } = enterType(declared, heading)
  const initial = lowerPrimaryConstructor(node, declared, members, at)
  declaration.supertypes = lowerSupertypes(node, heading, initial)
  if (kind === 'enum') declaration.supertypes.push(draft.builtin('Enum', draft.instance(declared.ref)))
  lowerDeclarations(body?.children ?? [], { home: members, at, initial })
  if (isObject) constructByInvoking(members)
  if (node.type === 'companion_object') shareWithClass(members, home)
}

/** A call of an object's name, or of a companion's class, looks like a construction and runs the object's `invoke`. */
function constructByInvoking(members: Place): void {
  const operators = members.draft.lowered.scopes[members.scope].bindings.filter(({ name }) => name === 'invoke')
  for (const { value, space } of operators) members.bind('$constructor', value, { space })
}

/** The constructor is no symbol of its own: a call of it ends at the class. Gives the place that sees its parameters. */
function lowerPrimaryConstructor(node: SyntaxNode, type: Declared, members: Place, outer: Place): Place {
  const written = node.child('primary_constructor')?.childrenOf('class_parameter')
  if (!written) return outer
  const at = outer.block()
  const parameters = lowerParameters(written, at)
  members.bind('$constructor', twinOf(outer, type, { role: 'function', parameters }), { space: Space.callable })
  const isData = keywordsOf(node).includes('data')
  for (const [index, parameter] of written.entries()) {
    if (parameter.child('binding_pattern_kind')) lowerConstructorProperty(parameter, parameters[index].type, members)
    if (isData) members.bind(String(index), parameters[index].type)
  }
  if (isData) {
    const optional = parameters.map((parameter) => ({ ...parameter, optional: true as const }))
    const copy = twinOf(outer, type, { role: 'function', parameters: optional, type: members.context.self })
    members.bind('copy', copy, { space: Space.callable })
  }
  return at
}

/** `heading` must not see the class's members, since finding those needs its supertypes. */
function lowerSupertypes(node: SyntaxNode, heading: Place, initial: Place): Ref[] {
  return node.childrenOf('delegation_specifier').map(({ first }) => {
    if (!first || !/^(constructor_invocation|explicit_delegation)$/.test(first.type) || !first.first)
      return first ? heading.inherit(first) : UNKNOWN
    const supertype = heading.inherit(first.first)
    if (first.type === 'explicit_delegation') initial.lower(first.last)
    else {
      const name = first.first.childrenOf('type_identifier').at(-1)
      const base = initial.use('value', name, initial.draft.classOf(supertype))
      initial.call(base, argumentsOf(first), 'construct')
    }
    return supertype
  })
}

/** A companion's members are reached through its class too. */
function shareWithClass(companion: Place, members: Place): void {
  const { expressions, declarations, scopes } = companion.draft.lowered
  for (const { name, value, space } of scopes[companion.scope].bindings) {
    const expression = expressions[value]
    if (expression.form === 'declaration') declarations[expression.declaration].static = true
    members.bind(name, value, { space })
  }
}

function lowerAlias(node: SyntaxNode, home: Place, outer: Place): void {
  const name = node.child('type_identifier')
  if (!name) return
  const { declaration, ref, inside } = declare(outer, 'alias', specOf(node, name, 'type', outer))
  home.bind(declaration.name, ref, { space: Space.type | Space.callable })
  const at = inside.block()
  lowerTypeParameters(node, at, declaration)
  declaration.type = at.lower(node.last)
}

function lowerEnumEntry(node: SyntaxNode, members: Place, outer: Place): void {
  const name = node.child('simple_identifier')
  if (!name) return
  const { declaration, ref, inside } = declare(outer, 'value', specOf(node, name, 'variant', outer, name.end))
  members.bind(declaration.name, ref)
  const type = outer.draft.add({ form: 'declaration', declaration: outer.context.type ?? 0 })
  declaration.type = outer.draft.instance(type)
  if (node.child('value_arguments')) inside.call(type, argumentsOf(node), 'construct')
  const body = node.child('class_body')
  if (!body) return
  const own = declare(inside, 'type')
  own.declaration.supertypes = [declaration.type]
  const { members: home, at } = enterType(own, inside)
  lowerDeclarations(body.children, { home, at })
}
