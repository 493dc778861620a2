import type { SymbolKind, Visibility } from '@codemap/core'
import { type Declaration, NOTHING, type Parameter, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import {
  type Declared,
  declare,
  declareTypeParameter,
  enterBody,
  openMembers,
  type SymbolSpec,
  signatureOf,
} from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerValues } from './statements.js'
import { lowerTypeBody } from './types.js'

export const declarationHandlers: Handlers = {
  package_clause: () => UNKNOWN,
  method_declaration: lowerMethod,
  func_literal: (node, at) => lowerFunction(node, declare(at, 'function')),
  function_type: (node, at) => lowerFunction(node, declare(at, 'function')),

  function_declaration(node, at) {
    const name = node.field('name')
    if (!name) return at.lowerChildren(node)
    const spec = specOf(node, name, 'function', signatureOf(at, node, node.field('body')))
    const isForC = at.draft.source.docBefore(node.start, /^\/\/export /) !== undefined
    const declared = declare(at, 'function', isForC ? { ...spec, annotations: ['export'] } : spec)
    bindDeclared(declared, at, Space.value)
    return lowerFunction(node, declared)
  },

  type_declaration(node, at) {
    for (const spec of node.children) lowerTypeSpec(spec, node.children.length === 1 ? node : spec, at)
    return UNKNOWN
  },
  const_declaration: lowerVariables,
  var_declaration: lowerVariables,
}

export function specOf(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, signature: string): SymbolSpec {
  const visibility: Visibility = /^\p{Lu}/u.test(name.text) ? 'public' : 'internal'
  return { node, name, kind, visibility, signature }
}

/** Top-level names belong to the package; others to their block. */
function bindDeclared({ declaration, ref }: Declared, at: Place, space: number): void {
  const home = at.context.function ? at : at.with({ scope: at.draft.lowered.exported })
  home.bind(declaration.name, ref, /^\p{Lu}/u.test(declaration.name) ? { space } : { space, private: true })
}

export function lowerFunction(node: SyntaxNode, { declaration, ref, inside }: Declared): Ref {
  const at = inside.block()
  lowerTypeParameters(node, at, declaration)
  declaration.parameters = lowerParameters(node.field('parameters'), at)
  const result = node.field('result')
  const results =
    result?.type === 'parameter_list'
      ? lowerParameters(result, at).map(({ type }) => type)
      : [result ? at.lower(result) : NOTHING]
  declaration.type = results.length === 1 ? results[0] : at.draft.tuple(results)
  const body = node.field('body')
  if (body) enterBody(at).body.lower(body)
  else declaration.isAbstract = true
  return ref
}

function lowerMethod(node: SyntaxNode, outer: Place): Ref {
  const name = node.field('name')
  const receiver = node.field('receiver')?.first
  let type = receiver?.field('type')
  while (type?.type === 'pointer_type' || type?.type === 'parenthesized_type') type = type.first
  if (!name || !type) return outer.lowerChildren(node)
  const attachment = declare(outer, 'attachment')
  const at = outer.block()
  for (const variable of type.field('type_arguments')?.children ?? [])
    declareTypeParameter(at, attachment.declaration, variable.text)
  const members = openMembers(attachment, at)
  const spec = specOf(node, name, 'method', signatureOf(at, node, node.field('body')))
  const method = declare(at, 'function', { ...spec, attachedTo: (type.field('type') ?? type).text })
  method.declaration.receiver = true
  members.bind(name.text, method.ref)
  attachment.declaration.type = method.inside.lower(type)
  at.bind(receiver?.field('name')?.text ?? '_', attachment.declaration.type)
  return lowerFunction(node, method)
}

function lowerParameters(list: SyntaxNode | undefined, at: Place): Parameter[] {
  return (list?.children ?? []).flatMap((node) => {
    const type = at.lower(node.field('type'))
    const isRest = node.type === 'variadic_parameter_declaration'
    const names = node.fields('name').map((name) => name.text)
    for (const name of names) at.bind(name, isRest ? at.draft.builtin('Slice_', type) : type)
    return (names.length > 0 ? names : ['']).map(
      (name): Parameter => (isRest ? { name, type, rest: true } : { name, type }),
    )
  })
}

function lowerTypeParameters(node: SyntaxNode, at: Place, owner: Declaration): void {
  for (const group of node.field('type_parameters')?.children ?? []) {
    const declarations = group.fields('name').map((name) => declareTypeParameter(at, owner, name.text))
    const bound = at.lower(group.field('type'))
    for (const declaration of declarations) declaration.supertypes = [bound]
  }
}

function lowerTypeSpec(node: SyntaxNode, whole: SyntaxNode, outer: Place): void {
  const [name, type] = [node.field('name'), node.field('type')]
  if (!name || !type) return
  const kind = type.type === 'struct_type' ? 'struct' : type.type === 'interface_type' ? 'interface' : 'type'
  const signature =
    kind === 'type' ? `type ${signatureOf(outer, node, undefined)}` : `type ${signatureOf(outer, node, type)} ${kind}`
  const isAlias = node.type === 'type_alias' && kind === 'type'
  const declared = declare(outer, isAlias ? 'alias' : 'type', specOf(whole, name, kind, signature))
  bindDeclared(declared, outer, Space.value | Space.type)
  const at = declared.inside.block()
  lowerTypeParameters(node, at, declared.declaration)
  if (kind !== 'type') lowerTypeBody(type, declared, at)
  else if (isAlias) declared.declaration.type = at.lower(type)
  else Object.assign(declared.declaration, { supertypes: [at.lower(type)], derived: true })
}

function lowerVariables(node: SyntaxNode, at: Place): Ref {
  const specs = (node.child('var_spec_list') ?? node).children
  const isConstant = node.type === 'const_declaration'
  let previous = UNKNOWN
  for (const spec of specs) {
    const names = spec.fields('name')
    const typeNode = spec.field('type')
    const declareSymbol = (name: SyntaxNode): Declared => {
      const literal = spec.field('value')?.child('func_literal')
      const written = literal
        ? ` = ${signatureOf(at, literal, literal.field('body'))}`
        : typeNode
          ? ` ${signatureOf(at, typeNode, undefined)}`
          : ''
      const signature = `${isConstant ? 'const' : 'var'} ${name.text}${written}`
      return declare(
        at,
        'value',
        specOf(specs.length === 1 ? node : spec, name, isConstant ? 'constant' : 'variable', signature),
      )
    }
    const symbols = names.map((name) => (at.context.function || name.text === '_' ? undefined : declareSymbol(name)))
    const inside = symbols[0]?.inside ?? at
    // A constant with no value repeats the one above it.
    const type = typeNode ? inside.lower(typeNode) : isConstant && !spec.field('value') ? previous : UNKNOWN
    const values = lowerValues(spec.field('value'), names.length, inside).map((value) =>
      type === UNKNOWN ? value : type,
    )
    for (const [index, declared] of symbols.entries()) {
      if (declared) {
        declared.declaration.type = values[index]
        bindDeclared(declared, at, Space.value)
      } else at.bindFromHere(names[index].text, values[index])
    }
    previous = values[0] ?? UNKNOWN
  }
  return UNKNOWN
}
