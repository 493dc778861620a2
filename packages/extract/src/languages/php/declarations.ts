import type { SymbolKind, Visibility } from '@codemap/core'
import { type Declaration, type Parameter, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { type Declared, declare, enterBody, openMembers, type SymbolSpec } from '../../lowering/declare.js'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { bindDocumentedProperties, lowerEloquentMethod } from './magic-members.js'
import { namespaceAt, useNamed } from './names.js'
import { docOf, lowerTemplates, lowerType, readType, taggedType } from './types.js'

/** The properties whose type is not stated, which hold what their class assigns to them. */
export const untyped = new WeakSet<Declaration>()

const type =
  (kind: SymbolKind): Handler =>
  (node, at) => {
    const name = node.field('name')
    if (!name) return at.lowerChildren(node)
    const declared = declare(at, 'type', specOf(node, name, kind, at, node.field('body')?.start))
    namespaceAt(at).bind(name.text, declared.ref, { space: Space.type })
    if (kind === 'interface') declared.declaration.isAbstract = true
    lowerClassBody(node, declared)
    return UNKNOWN
  }

export const declarationHandlers: Handlers = {
  class_declaration: type('class'),
  interface_declaration: type('interface'),
  trait_declaration: type('trait'),
  enum_declaration: type('enum'),
  function_definition: (node, at) => lowerFunction(node, at, undefined),
  const_declaration: (node, at) => lowerValues(node, at, undefined),
  attribute: (node, at) =>
    node.first ? at.lowerSequence(node.children.slice(1), useNamed(node.first, at, Space.type)) : UNKNOWN,
}

/** A trait counts as a supertype, and comes before the parent. It calls the methods of whatever uses it. */
export function lowerClassBody(node: SyntaxNode, declared: Declared): void {
  const { declaration, inside } = declared
  const heading = inside.block()
  const doc = docOf(node, inside)
  const members = node.field('body')?.children ?? []
  heading.lower(node.field('attributes'))
  lowerTemplates(doc, heading, declaration)
  const clauses = [
    ...members.filter((each) => each.type === 'use_declaration'),
    ...node.children.filter((each) => each.type.endsWith('_clause')),
  ]
  const extended = taggedType(doc, 'extends')
  declaration.supertypes = clauses.flatMap((clause) =>
    clause.children
      .filter((each) => each.type.endsWith('name'))
      .map((base) => {
        const plain = heading.inherit(base, () => heading.draft.instance(useNamed(base, heading, Space.type)))
        return extended?.startsWith(`${base.text}<`) ? readType(extended, heading) : plain
      }),
  )
  const mixin = taggedType(doc, 'mixin')
  if (mixin) declaration.supertypes.push(readType(mixin, heading))
  if (node.type === 'trait_declaration') declaration.supertypes.push(UNKNOWN)
  const home = openMembers(declared, heading)
  const at = home.with({ scope: heading.scope })
  // Properties come first, so that a method above one can assign to it.
  for (const member of members)
    if (/^(property|const)_declaration$|^enum_case$/.test(member.type)) lowerValues(member, at, home)
  for (const member of members) if (member.type === 'method_declaration') lowerFunction(member, at, home)
  bindDocumentedProperties(doc, home, at)
}

function lowerFunction(node: SyntaxNode, outer: Place, home: Place | undefined): Ref {
  const [name, body] = [node.field('name'), node.field('body')]
  if (!name) return outer.lowerChildren(node)
  const kind = !home ? 'function' : name.text === '__construct' ? 'constructor' : 'method'
  const spec = specOf(node, name, kind, outer, body?.start)
  const doc = docOf(node, outer)
  const isTest =
    kind === 'method' &&
    /Test$/.test(outer.draft.symbols[outer.context.owner ?? -1]?.name ?? '') &&
    /^test/.test(name.text)
  const declared = declare(outer, 'function', {
    ...spec,
    test: isTest || /@test\b/.test(doc) || spec.annotations?.includes('Test'),
  })
  const { declaration, ref, inside } = declared
  if (home) home.bind(name.text, ref, { space: Space.callable })
  else offer(name.text, ref, Space.callable, outer)
  if (node.child('static_modifier')) declaration.static = true
  if (!body) declaration.isAbstract = true
  const at = inside.with({ scope: outer.draft.addScope(home ? outer.scope : -1) })
  at.lower(node.field('attributes'))
  lowerTemplates(doc, at, declaration)
  const list = node.field('parameters')
  declaration.parameters = lowerParameters(list, at, doc, UNKNOWN, ref)
  for (const parameter of list?.children ?? []) {
    const variable = parameter.type === 'property_promotion_parameter' ? parameter.field('name') : undefined
    if (!variable || !home) continue
    const property = declare(
      outer,
      'value',
      specOf(parameter, variable.first ?? variable, 'field', outer, variable.end),
    )
    property.declaration.type = at.draft.bindingIn(at.scope, variable.text)?.value
    home.bind(property.declaration.name, property.ref)
  }
  const stated = lowerType(node.field('return_type'), at, taggedType(doc, 'return'))
  const { body: code, enclosing } = enterBody(at, stated)
  code.lower(body)
  const returned = at.draft.either(enclosing.returned)
  declaration.type = home
    ? lowerEloquentMethod(node, declared, stated, returned, home)
    : stated === UNKNOWN
      ? returned
      : stated
  return UNKNOWN
}

/** The second name lets a lookup find out that the namespace lacks it. */
function offer(name: string, value: Ref, space: number, at: Place): void {
  for (const each of [name, `=${name}`]) namespaceAt(at).bind(each, value, { space })
}

/** A parameter with no type takes it from the function that is `expected`, or else from the callers of `named`. */
export function lowerParameters(
  list: SyntaxNode | undefined,
  at: Place,
  doc = '',
  expected: Ref = UNKNOWN,
  named?: Ref,
): Parameter[] {
  return (list?.children ?? []).map((node, index): Parameter => {
    const variable = node.field('name')?.text.replace('&', '') ?? ''
    at.lower(node.field('attributes'))
    const stated = lowerType(node.field('type'), at, taggedType(doc, 'param', variable))
    const type = stated === UNKNOWN ? at.draft.parameter(expected, index) : stated
    const [name, isRest] = [variable.slice(1), node.type === 'variadic_parameter']
    const held = type === UNKNOWN && named !== undefined ? at.draft.given(named, index) : type
    at.bind(variable, isRest ? at.draft.builtin('__Array', type) : held)
    at.lower(node.field('default_value'))
    return isRest
      ? { name, type, rest: true }
      : node.field('default_value')
        ? { name, type, optional: true }
        : { name, type }
  })
}

/** Properties, constants and the cases of an enum. */
function lowerValues(node: SyntaxNode, at: Place, home: Place | undefined): Ref {
  const elements = node.type === 'enum_case' ? [node] : node.children.filter((each) => each.type.endsWith('_element'))
  const kind = node.type === 'enum_case' ? 'variant' : node.type === 'const_declaration' ? 'constant' : 'field'
  for (const element of elements) {
    const written = element.field('name') ?? element.first
    if (!written) continue
    const spec = specOf(
      node,
      written.first ?? written,
      kind,
      at,
      kind === 'variant' ? written.start : elements[0].start,
    )
    const { declaration, ref, inside } = declare(at, 'value', {
      ...spec,
      signature: `${spec.signature} ${written.text}`,
    })
    if (home) home.bind(declaration.name, ref)
    else offer(declaration.name, ref, Space.value, at)
    inside.lower(node.field('attributes'))
    const stated = lowerType(node.field('type'), inside, taggedType(docOf(node, at), 'var'))
    const initial = element.last === written ? UNKNOWN : inside.lower(element.last)
    declaration.type = kind === 'variant' ? at.context.self : stated === UNKNOWN ? initial : stated
    if (stated === UNKNOWN) untyped.add(declaration)
  }
  return UNKNOWN
}

/** The signature runs to `end`, without the attributes. */
function specOf(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, at: Place, end = node.end): SymbolSpec {
  const attributes = node.field('attributes')
  return {
    node,
    name,
    kind,
    visibility:
      (/private|protected/.exec(
        node.child('visibility_modifier')?.text.replace(/.*\(.*/, '') ?? '',
      )?.[0] as Visibility) ?? 'public',
    signature: at.draft.source.signature(attributes?.end ?? node.start, end),
    annotations: attributes?.children.flatMap((group) =>
      group.children.map((each) => each.first?.text.replace(/.*\\/, '') ?? ''),
    ),
  }
}
