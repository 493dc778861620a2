import { type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import {
  boundSymbol,
  type Declared,
  declare,
  declareAndBind,
  openMembers,
  type SymbolSpec,
  signatureOf,
} from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerFunction, overloadOf } from './functions.js'
import { afterDecorators, decoratorNames, keyText, memberVisibility, plainStatement, type Statement } from './syntax.js'
import { lowerTypeParameters } from './types.js'
import { declareValue } from './variables.js'

export const classHandlers: Handlers = {
  class_declaration: (node, at) => lowerClassDeclaration(node, at, plainStatement(node)),
  abstract_class_declaration: (node, at) => lowerClassDeclaration(node, at, plainStatement(node)),
  interface_declaration: (node, at) => lowerInterface(node, at, plainStatement(node)),
  enum_declaration: (node, at) => lowerEnum(node, at, plainStatement(node)),
  class(node, at) {
    const name = node.field('name') ?? node
    const signature = signatureOf(at, node, node.field('body'))
    const nameText = name === node ? 'class@anonymous' : undefined
    return lowerClass(
      node,
      declare(at, 'type', { node, name, nameText, kind: 'class', visibility: 'local', signature }),
    )
  },
}

export function lowerClassDeclaration(node: SyntaxNode, at: Place, statement: Statement): Ref {
  const name = node.field('name')
  if (!name) return at.lowerChildren(node)
  const decorators = [...new Set([statement.node, node])].flatMap((holder) => holder.childrenOf('decorator'))
  const signature = signatureOf(at, node, node.field('body'), decorators.at(-1)?.end ?? statement.node.start)
  const spec = { ...statement, name, kind: 'class', signature, annotations: decoratorNames(decorators) } as const
  const declared = declareAndBind(at, 'type', spec, Space.value | Space.type)
  statement.onName?.(name)
  declared.inside.lowerEach(decorators)
  return lowerClass(node, declared)
}

export function lowerClass(node: SyntaxNode, declared: Declared): Ref {
  const at = declared.inside.block()
  lowerTypeParameters(node, at, declared.declaration)
  const heritage = node.child('class_heritage')
  const base = heritage?.child('extends_clause') ?? (heritage?.child('implements_clause') ? undefined : heritage)
  const extend = (value: SyntaxNode): Ref =>
    at.draft.instance(at.lower(value), at.lowerEach(base?.field('type_arguments')?.children))
  declared.declaration.supertypes = [
    ...(base?.first ? [at.inherit(base.first, extend)] : []),
    ...(heritage?.child('implements_clause')?.children ?? []).map((type) => at.inherit(type)),
  ]
  lowerMembers(node.field('body'), declared, at, true)
  return declared.ref
}

export function lowerInterface(node: SyntaxNode, at: Place, statement: Statement): Ref {
  const name = node.field('name')
  if (!name) return UNKNOWN
  const signature = signatureOf(at, node, node.field('body'), statement.node.start)
  const earlier = boundSymbol(at, name.text)
  const merge = earlier?.declaration.structural ? { symbol: earlier.symbol, isDefinition: false } : undefined
  const declared = declareAndBind(at, 'type', { ...statement, name, kind: 'interface', signature, merge }, Space.type)
  statement.onName?.(name)
  const inner = declared.inside.block()
  lowerTypeParameters(node, inner, declared.declaration)
  declared.declaration.structural = true
  declared.declaration.supertypes = (node.child('extends_type_clause')?.children ?? []).map((type) =>
    inner.inherit(type),
  )
  lowerMembers(node.field('body'), declared, inner, true)
  return UNKNOWN
}

export function lowerEnum(node: SyntaxNode, at: Place, statement: Statement): Ref {
  const name = node.field('name')
  if (!name) return UNKNOWN
  const signature = signatureOf(at, node, node.field('body'), statement.node.start)
  const declared = declareAndBind(at, 'type', { ...statement, name, kind: 'enum', signature }, Space.value | Space.type)
  statement.onName?.(name)
  const members = openMembers(declared, declared.inside)
  for (const member of node.field('body')?.children ?? []) {
    const key = member.field('name') ?? member
    const spec = {
      node: member,
      name: key,
      nameText: keyText(key),
      kind: 'variant',
      visibility: 'public',
      signature: key.text,
    } as const
    const variant = declareAndBind(members, 'value', spec, Space.value | Space.type)
    variant.declaration.type = members.context.self
    variant.inside.lower(member.field('value'))
  }
  return UNKNOWN
}

/** Lowers the body of a class, interface or object type. Unless it is `named`, only its methods are symbols. */
export function lowerMembers(body: SyntaxNode | undefined, owner: Declared, outer: Place, named: boolean): void {
  const members = openMembers(owner, outer)
  const { draft } = outer
  let decorators: SyntaxNode[] = []
  for (const member of body?.children ?? []) {
    if (member.type === 'decorator') {
      decorators.push(member)
      continue
    }
    const self = member.has('static') ? draft.classOf(members.context.self ?? UNKNOWN) : members.context.self
    const at = members.with({ scope: outer.scope, self })
    const key = member.field('name') ?? member.field('property')
    if (key?.type === 'computed_property_name') outer.lower(key)
    if (member.type === 'index_signature') {
      lowerIndexSignature(member, members, at)
    } else if (member.type === 'call_signature' || member.type === 'construct_signature') {
      members.bind('$call', lowerFunction(member, declare(at, 'function')))
    } else if (!key) {
      at.lower(member)
    } else if (member.type === 'property_signature' && !named) {
      members.bind(keyText(key), at.lower(member.field('type')))
    } else {
      decorators.push(...member.childrenOf('decorator'))
      const spec: SymbolSpec = {
        node: member,
        name: key,
        nameText: keyText(key),
        kind: 'field',
        visibility: named ? memberVisibility(member, key) : 'local',
        signature: signatureOf(at, member, member.field('body') ?? member.field('value'), afterDecorators(member)),
        start: decorators[0]?.start,
        annotations: decoratorNames(decorators),
      }
      const declared = member.field('parameters')
        ? lowerMethod(member, spec, members, at)
        : lowerField(member, spec, members, at)
      if (member.has('static')) declared.declaration.static = true
      declared.inside.lowerEach(decorators)
    }
    decorators = []
  }
}

/** A method, accessor or constructor, of a class or of an object literal. */
export function lowerMethod(
  node: SyntaxNode,
  spec: SymbolSpec,
  members: Place,
  at: Place,
  expected = UNKNOWN,
): Declared {
  const name = spec.nameText ?? spec.name.text
  const { self } = at.context
  if (node.has('get') || node.has('set')) {
    const earlier = boundSymbol(members, name)
    const merge = earlier && { symbol: earlier.symbol, isDefinition: node.has('get') }
    const property = declare(at, 'value', { ...spec, kind: 'property', merge })
    const accessor = declare(property.inside, 'function')
    lowerFunction(node, accessor, UNKNOWN, self)
    property.declaration.type = node.has('get') ? accessor.declaration.type : accessor.declaration.parameters?.[0]?.type
    members.bind(name, property.ref)
    return property
  }
  const kind = name === 'constructor' ? 'constructor' : 'method'
  const method = declare(at, 'function', { ...spec, kind, merge: overloadOf(members, name, node.field('body')) })
  members.bind(name, method.ref)
  lowerFunction(node, method, expected, self)
  if (kind === 'constructor') declareParameterProperties(node, method, members)
  return method
}

function lowerField(node: SyntaxNode, spec: SymbolSpec, members: Place, at: Place): Declared {
  const declared = declareValue(at, {
    spec,
    type: node.field('type'),
    value: node.field('value'),
    signatureStart: afterDecorators(node),
    isMember: true,
  })
  members.bind(declared.declaration.name, declared.ref)
  return declared
}

function declareParameterProperties(node: SyntaxNode, { declaration }: Declared, members: Place): void {
  for (const [index, parameter] of (node.field('parameters')?.children ?? []).entries()) {
    const name = parameter.field('pattern')
    if (!name || !(parameter.child('accessibility_modifier') || parameter.has('readonly'))) continue
    const signature = signatureOf(members, parameter, parameter.field('value'), afterDecorators(parameter))
    const spec = {
      node: parameter,
      name,
      kind: 'field',
      visibility: memberVisibility(parameter, name),
      signature,
    } as const
    declareAndBind(members, 'value', spec, Space.value).declaration.type = declaration.parameters?.[index]?.type
  }
}

function lowerIndexSignature(node: SyntaxNode, members: Place, outer: Place): void {
  const at = outer.block()
  const mapped = node.child('mapped_type_clause')
  at.lower(mapped?.field('type') ?? node.field('index_type'))
  const variable = mapped?.field('name')
  if (variable) at.bind(variable.text, UNKNOWN, { space: Space.type })
  at.lower(mapped?.field('alias'))
  members.bind('$index', at.lower(node.field('type')))
}
