import { type Ref, UNKNOWN } from '@codemap/core/lowered'
import { lowerReturn } from '../../lowering/declare.js'
import { scoped } from '../../lowering/handlers.js'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerType } from './types.js'

/** `Till till`, wherever it stands. With `var`, it has the type that is expected there. */
const declaration: Handler = (node, at, expected) => {
  const stated = lowerType(node.field('type'), at)
  const type = stated === UNKNOWN ? expected : stated
  bindTarget(node.field('name') ?? node.child('parenthesized_variable_designation'), type, at)
  for (const part of node.child('property_pattern_clause')?.children ?? [])
    at.lower(part.last, part.first?.type === 'identifier' ? at.useMember(type, part.first) : UNKNOWN)
  return type
}

export const statementHandlers: Handlers = {
  block: scoped,
  for_statement: scoped,
  using_statement: scoped,
  catch_clause: scoped,
  switch_section: scoped,
  return_statement: lowerReturn,
  declaration_expression(node, at, expected) {
    // The grammar reads the argument of `Wait(seconds * factor)` as the declaration of a pointer.
    const type = node.field('type')
    if (type?.type !== 'pointer_type' || type.first?.type !== 'identifier') return declaration(node, at, expected)
    return at.draft.first([at.lower(type.first), at.lower(node.field('name'))])
  },
  declaration_pattern: declaration,
  recursive_pattern: declaration,
  catch_declaration: declaration,
  type_pattern: declaration,
  goto_statement: () => UNKNOWN,
  labeled_statement: (node, at) => at.lower(node.last),
  preproc_pragma: () => UNKNOWN,

  variable_declaration(node, at) {
    const stated = lowerType(node.field('type'), at)
    for (const declarator of node.childrenOf('variable_declarator')) {
      const initial = declarator.has('=') ? at.lower(declarator.last, stated) : UNKNOWN
      bindTarget(declarator.first, stated === UNKNOWN ? initial : stated, at)
    }
    return UNKNOWN
  },

  foreach_statement(node, outer) {
    const at = outer.block()
    const stated = lowerType(node.field('type'), at)
    const element = at.draft.member(at.draft.send(at.lower(node.field('right')), 'GetEnumerator'), 'Current')
    bindTarget(node.field('left'), stated === UNKNOWN ? element : stated, at)
    return at.lower(node.field('body'))
  },

  // A pattern's variable may outlive its `if`, so it is bound in the enclosing block.
  is_pattern_expression(node, at) {
    at.lower(node.last, at.lower(node.first))
    return at.draft.builtin('$bool')
  },

  switch_expression(node, outer, expected) {
    const subject = outer.lower(node.first)
    const values = node.childrenOf('switch_expression_arm').map(({ children: [pattern, ...rest] }) => {
      const at = outer.block()
      at.lower(pattern, subject)
      return at.lowerSequence(rest, expected)
    })
    return outer.draft.first(values)
  },
}

function bindTarget(node: SyntaxNode | undefined, value: Ref, at: Place): void {
  if (node?.type === 'identifier') at.bindFromHere(node.text, value)
  else for (const [index, part] of node?.children.entries() ?? []) bindTarget(part, partOf(value, index, at), at)
}

/** What taking a tuple, a record or an entry of a dictionary apart gives. */
function partOf(value: Ref, index: number, { draft }: Place): Ref {
  return draft.first([draft.member(value, String(index)), draft.member(value, index === 0 ? 'Key' : 'Value')])
}
