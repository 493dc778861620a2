import { EXTERNAL, type Ref, UNKNOWN } from '@codemap/core/lowered'
import { declare, signatureOf } from '../../lowering/declare.js'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerFunction, specOf } from './declarations.js'

const scoped: Handler = (node, at) => at.block().lowerChildren(node)

export const statementHandlers: Handlers = {
  block: scoped,
  if_statement: scoped,
  for_statement: scoped,
  expression_switch_statement: scoped,
  expression_case: scoped,
  communication_case: scoped,
  default_case: scoped,
  receive_statement: lowerShortDeclaration,
  short_var_declaration: lowerShortDeclaration,

  range_clause(node, at) {
    const collection = at.lower(node.field('right'))
    if (!node.has(':=')) return at.lower(node.field('left'))
    for (const [index, name] of (node.field('left')?.children ?? []).entries()) {
      // A function that is ranged over passes its values to the callback that is its first parameter.
      const yielded = at.draft.parameter(at.draft.parameter(collection, 0), index)
      at.bindFromHere(
        name.text,
        at.draft.first([at.draft.member(collection, index === 0 ? '__key' : '__element'), yielded]),
      )
    }
    return UNKNOWN
  },

  type_switch_statement(node, outer) {
    const at = outer.block()
    at.lower(node.field('initializer'))
    const subject = at.lower(node.field('value'))
    const alias = node.field('alias')?.first
    for (const clause of node.children.filter((child) => child.type.endsWith('_case'))) {
      const arm = at.block()
      const types = arm.lowerEach(clause.fields('type'))
      if (alias) arm.bindFromHere(alias.text, types.length === 1 ? types[0] : subject)
      arm.lower(clause.child('statement_list'))
    }
    return UNKNOWN
  },
}

/** The `count` values that a list of expressions gives, where one call may give them all. */
export function lowerValues(list: SyntaxNode | undefined, count: number, at: Place): Ref[] {
  const nodes = list?.type === 'expression_list' ? list.children : list ? [list] : []
  const values = at.lowerEach(nodes)
  return Array.from({ length: count }, (_, index) => {
    if (nodes.length !== 1 || count === 1) return values[index] ?? UNKNOWN
    if (nodes[0].type === 'call_expression') return at.draft.member(values[0], String(index))
    return index === 0 ? values[0] : EXTERNAL
  })
}

function lowerShortDeclaration(node: SyntaxNode, at: Place): Ref {
  if (!node.has(':=')) return at.lowerChildren(node)
  const names = node.field('left')?.children ?? []
  const literal = names.length === 1 ? node.field('right')?.child('func_literal') : undefined
  if (literal) {
    const declared = declare(
      at,
      'function',
      specOf(node, names[0], 'function', signatureOf(at, node, literal.field('body'))),
    )
    at.bindFromHere(names[0].text, lowerFunction(literal, declared))
    return UNKNOWN
  }
  for (const [index, value] of lowerValues(node.field('right'), names.length, at).entries())
    at.bindFromHere(names[index].text, value)
  return UNKNOWN
}
