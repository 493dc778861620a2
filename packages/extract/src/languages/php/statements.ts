import { type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { boundSymbol, lowerReturn } from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { untyped } from './declarations.js'
import { named } from './names.js'
import { docOf, lowerType, readType, taggedType } from './types.js'

export const statementHandlers: Handlers = {
  return_statement: lowerReturn,
  assignment_expression: lowerAssignment,
  reference_assignment_expression: lowerAssignment,
  augmented_assignment_expression: (node, at) => (node.has('??=') ? lowerAssignment(node, at) : at.lowerChildren(node)),
  declare_directive: () => UNKNOWN,
  goto_statement: () => UNKNOWN,
  named_label_statement: () => UNKNOWN,
  if_statement: lowerIf,
  else_if_clause: lowerIf,

  foreach_statement({ children: [collection, target, ...body] }, at) {
    assign(target?.type === 'pair' ? target.last : target, elementOf(at.lower(collection), at), at)
    return at.lowerSequence(body)
  },

  catch_clause(node, at) {
    assign(node.field('name'), lowerType(node.field('type'), at), at)
    return at.lower(node.field('body'))
  },
}

export function elementOf(array: Ref, { draft }: Place): Ref {
  return array === UNKNOWN ? UNKNOWN : draft.member(array, '__element')
}

/** The place where `condition` is known to hold, or to fail. */
export function assuming(condition: SyntaxNode | undefined, holds: boolean, at: Place): Place {
  return at.narrow(narrowings(condition, holds, at))
}

/** The links of a long chain of `&&` are not all looked at again for each of them. */
function narrowings(node: SyntaxNode | undefined, holds: boolean, at: Place, reach = 8): [string, Ref][] {
  if (!node || reach === 0) return []
  if (node.type === 'parenthesized_expression' || node.has('!'))
    return narrowings(node.last, holds !== node.has('!'), at, reach - 1)
  if (node.has(holds ? '&&' : '||')) return node.children.flatMap((part) => narrowings(part, holds, at, reach - 1))
  const isTest =
    holds && node.has('instanceof') && node.first?.type === 'variable_name' && node.last?.type !== 'variable_name'
  return isTest ? [[node.first?.text ?? '', at.draft.instance(named(node.last?.text ?? '', at, Space.type))]] : []
}

function lowerIf(node: SyntaxNode, at: Place): Ref {
  const [condition, body] = [node.field('condition'), node.field('body')]
  at.lower(condition)
  assuming(condition, true, at).lower(body)
  at.lowerEach(node.fields('alternative'))
  const leaves = /^(return|continue|break|throw)\b/.test(
    (body?.type === 'compound_statement' ? body.last : body)?.text.slice(0, 9) ?? '',
  )
  for (const [name, value] of leaves ? narrowings(condition, false, at) : []) at.bindFromHere(name, value)
  return UNKNOWN
}

function lowerAssignment(node: SyntaxNode, at: Place): Ref {
  const target = node.field('left')
  const initial = at.lower(node.field('right'))
  const documented = target?.type === 'variable_name' ? taggedType(docOf(node, at), 'var') : undefined
  const value = documented ? at.draft.first([readType(documented, at), initial]) : initial
  assign(target, value, at)
  return value
}

/** A variable belongs to its function, whatever block assigns it. */
function assign(target: SyntaxNode | undefined, value: Ref, at: Place): void {
  const { draft, context } = at
  if (target?.type === 'variable_name') {
    const held = draft.first([value, at.name(target.text)])
    const home = context.function?.scope ?? at.scope
    for (const scope of new Set([home, at.scope]))
      at.with({ scope }).bindFromHere(target.text, draft.bindingIn(home, target.text) ? held : value)
  } else if (target?.type === 'by_ref') assign(target.first, value, at)
  else if (target?.type === 'list_literal') for (const part of target.children) assign(part, elementOf(value, at), at)
  else if (target?.type === 'subscript_expression' && value !== UNKNOWN) {
    at.lowerEach(target.children.slice(1))
    const array = at.lower(target.first)
    const filled = draft.builtin('__Array', draft.first([elementOf(array, at), value]))
    if (target.first?.type === 'variable_name') assign(target.first, filled, at)
    else draft.store('put', array, value)
  } else {
    const assigned = at.lower(target)
    if (target?.type === 'member_access_expression') draft.store('assign', assigned, value)
    const members = context.type === undefined ? undefined : draft.lowered.declarations[context.type].members
    const name = target?.field('object')?.text === '$this' ? target.field('name')?.text : undefined
    const property =
      name && members !== undefined ? boundSymbol(at.with({ scope: members }), name)?.declaration : undefined
    if (property && untyped.has(property)) property.type = draft.first([value, property.type ?? UNKNOWN])
  }
}
