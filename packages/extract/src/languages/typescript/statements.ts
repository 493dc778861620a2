import { EXTERNAL, type Ref, UNKNOWN } from '@codemap/core/lowered'
import { lowerReturn } from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { awaited } from './functions.js'
import { unwrap } from './syntax.js'
import { bindPattern } from './variables.js'

const EXITS = new Set(['return_statement', 'throw_statement', 'continue_statement', 'break_statement'])

export const statementHandlers: Handlers = {
  statement_block: (node, at) => at.block().lowerChildren(node),
  switch_body: (node, at) => at.block().lowerChildren(node),
  for_statement: (node, at) => at.block().lowerChildren(node),
  return_statement: lowerReturn,

  for_in_statement(node, at) {
    const collection = at.lower(node.field('right'))
    const element = node.has('of') ? at.draft.member(collection, '$element') : EXTERNAL
    const body = at.block()
    bindPattern(node.field('left'), node.has('await') ? awaited(at, element) : element, body, (name, value) =>
      body.bind(name.text, value),
    )
    return body.lower(node.field('body'))
  },

  catch_clause(node, at) {
    const body = at.block()
    bindPattern(node.field('parameter'), UNKNOWN, body, (name, value) => body.bind(name.text, value))
    return body.lowerChildren(node.field('body'))
  },

  if_statement(node, at) {
    const condition = node.field('condition')
    const consequence = node.field('consequence')
    at.lower(condition)
    narrowed(condition, true, at).lower(consequence)
    narrowed(condition, false, at).lower(node.field('alternative'))
    const last = consequence?.type === 'statement_block' ? consequence.last : consequence
    if (last && EXITS.has(last.type))
      for (const [name, value] of narrowings(condition, false, at)) at.bindFromHere(name, value)
    return UNKNOWN
  },
}

/** The place where `condition` is known to have come out as `outcome`. */
export function narrowed(condition: SyntaxNode | undefined, outcome: boolean, at: Place): Place {
  return at.narrow(narrowings(condition, outcome, at))
}

/** Only the nearest terms of a long condition count, which keeps a chain of thousands linear. */
function narrowings(condition: SyntaxNode | undefined, outcome: boolean, at: Place, reach = 6): [string, Ref][] {
  if (!condition || reach === 0) return []
  const node = unwrap(condition)
  if (node.type === 'unary_expression' && node.has('!')) return narrowings(node.first, !outcome, at, reach - 1)
  const [callee, subject] = [node.field('function'), node.field('arguments')?.first]
  if (outcome && callee?.type === 'identifier' && subject?.type === 'identifier') {
    const { draft } = at
    const before = at.name(subject.text)
    return [[subject.text, draft.first([draft.member(draft.call(at.name(callee.text), [before]), '=guarded'), before])]]
  }
  if (node.type !== 'binary_expression') return []
  if (node.has(outcome ? '&&' : '||')) return node.children.flatMap((term) => narrowings(term, outcome, at, reach - 1))
  const [left, right] = node.children
  if (!outcome || !node.has('instanceof') || left.type !== 'identifier' || right?.type !== 'identifier') return []
  return [[left.text, at.draft.instance(at.name(right.text))]]
}
