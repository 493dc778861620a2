import { type Ref, UNKNOWN } from '@codemap/core/lowered'
import { lowerReturn } from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { assign, elementOf, homeOf } from './assignments.js'

const EXITS = new Set(['return_statement', 'raise_statement', 'continue_statement', 'break_statement'])

export const statementHandlers: Handlers = {
  block: (node, at) => at.block().lowerChildren(node),
  return_statement: lowerReturn,
  global_statement: (node, at) => shareNames(node, at, 0),
  nonlocal_statement: (node, at) => shareNames(node, at, at.draft.lowered.scopes[homeOf(at).scope].parent),

  yield(node, at) {
    const value = at.lower(node.first)
    at.context.function?.returned.push(at.draft.builtin('Iterator', node.has('from') ? elementOf(value, at) : value))
    return UNKNOWN
  },

  if_statement(node, at) {
    let rest = at
    for (const clause of [node, ...node.fields('alternative')]) {
      const condition = clause.field('condition')
      rest.lower(condition)
      narrowed(condition, true, rest).lower(clause.field('consequence') ?? clause.field('body'))
      rest = narrowed(condition, false, rest)
    }
    if (EXITS.has(node.field('consequence')?.last?.type ?? '')) assume(node.field('condition'), false, at)
    return UNKNOWN
  },

  assert_statement(node, at) {
    at.lowerChildren(node)
    assume(node.first, true, at)
    return UNKNOWN
  },

  for_statement(node, at) {
    const collection = at.lower(node.field('right'))
    const body = at.block()
    assign(
      node.field('left'),
      node.has('async') ? at.draft.send(collection, '__aiter__', '__anext__') : elementOf(collection, at),
      body,
    )
    body.lowerChildren(node.field('body'))
    return at.lower(node.field('alternative'))
  },

  with_statement(node, outer) {
    const at = outer.context.function ? outer : outer.block()
    for (const item of node.child('with_clause')?.children ?? []) {
      const value = item.field('value')
      const manager = at.lower(value?.type === 'as_pattern' ? value.first : value)
      const entered = node.has('async')
        ? awaited(at.draft.send(manager, '__aenter__'), at)
        : at.draft.send(manager, '__enter__')
      if (value?.type === 'as_pattern') assign(value.field('alias'), entered, at)
    }
    return at.lowerChildren(node.field('body'))
  },

  except_clause(node, outer) {
    const at = outer.block()
    const caught = node.field('value')
    const types = caught?.type === 'as_pattern' ? caught.first : caught
    const error = at.draft.either(typesIn(types).map((type) => at.draft.instance(at.lower(type))))
    const name = caught?.field('alias')?.first ?? node.field('alias')
    if (name) at.bindFromHere(name.text, error)
    return at.lowerChildren(node.child('block'))
  },

  match_statement(node, at) {
    const subject = node.field('subject')
    const value = at.lower(subject)
    for (const clause of node.field('body')?.children ?? []) {
      const arm = at.block()
      const matched = arm.draft.either(
        clause.childrenOf('case_pattern').map((pattern) => lowerPattern(pattern, value, arm)),
      )
      if (subject?.type === 'identifier' && matched !== UNKNOWN) arm.bindFromHere(subject.text, matched)
      arm.lower(clause.field('guard'))
      arm.lowerChildren(clause.field('consequence'))
    }
    return UNKNOWN
  },
}

/** Makes a function's names stand for those of an outer scope. */
function shareNames(node: SyntaxNode, at: Place, scope: number): Ref {
  if (at.context.function)
    for (const { text } of node.children) homeOf(at).bindAlias(text, at.with({ scope }).name(text))
  return UNKNOWN
}

/** What awaiting `value` gives. */
export function awaited(value: Ref, at: Place): Ref {
  return at.draft.add({ form: 'unwrap', of: value, name: '__awaited' })
}

/** The place where `condition` is known to have come out as `outcome`. */
export function narrowed(condition: SyntaxNode | undefined, outcome: boolean, at: Place): Place {
  return at.narrow(narrowings(condition, outcome, at))
}

function assume(condition: SyntaxNode | undefined, outcome: boolean, at: Place): void {
  if (at.context.function) for (const [name, value] of narrowings(condition, outcome, at)) at.bindFromHere(name, value)
}

/** Only the nearest terms of a long condition count, which keeps a chain of thousands linear. */
function narrowings(node: SyntaxNode | undefined, outcome: boolean, at: Place, reach = 6): [string, Ref][] {
  if (!node || reach === 0) return []
  if (node.type === 'parenthesized_expression') return narrowings(node.first, outcome, at, reach)
  if (node.type === 'not_operator') return narrowings(node.first, !outcome, at, reach - 1)
  if (node.has(outcome ? 'and' : 'or')) return node.children.flatMap((term) => narrowings(term, outcome, at, reach - 1))
  if (!outcome || node.type !== 'call' || node.first?.text !== 'isinstance') return []
  const [subject, types] = node.field('arguments')?.children ?? []
  if (subject?.type !== 'identifier') return []
  const { draft } = at
  const narrower = draft.either(typesIn(types).map((type) => draft.instance(quietly(type, at))))
  return [[subject.text, draft.first([narrower, at.name(subject.text)])]]
}

function typesIn(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node) return []
  return node.type === 'tuple' || node.type === 'binary_operator' ? node.children.flatMap(typesIn) : [node]
}

/** A dotted name that has been lowered once already, so it must add no second use. */
function quietly(node: SyntaxNode | undefined, at: Place): Ref {
  if (node?.type === 'identifier') return at.name(node.text)
  return node?.type === 'attribute' && node.last ? at.draft.member(quietly(node.first, at), node.last.text) : UNKNOWN
}

/** Binds the names that a `case` pattern captures, and returns the instance that it narrows the subject to. */
function lowerPattern(node: SyntaxNode, subject: Ref, at: Place): Ref {
  const { draft } = at
  const dotted = (path: SyntaxNode): Ref =>
    path.children.slice(1).reduce((of, name) => at.useMember(of, name), at.useName(path.children[0]))
  if (node.type === 'dotted_name' && node.children.length > 1) dotted(node)
  else if (node.type === 'dotted_name' || node.type === 'identifier') at.bindFromHere(node.text, subject)
  else if (node.type === 'class_pattern' && node.first) {
    const instance = draft.instance(dotted(node.first))
    for (const part of node.children.slice(1)) {
      const keyword = part.child('keyword_pattern')
      lowerPattern(keyword?.last ?? part, keyword?.first ? draft.member(instance, keyword.first.text) : UNKNOWN, at)
    }
    return instance
  } else if (node.type === 'as_pattern' && node.first && node.last) {
    const matched = lowerPattern(node.first, subject, at)
    at.bindFromHere(node.last.text, draft.first([matched, subject]))
    return matched
  } else {
    const isWhole = node.type === 'case_pattern' || node.type === 'union_pattern'
    const matched = node.children.map((part) => lowerPattern(part, isWhole ? subject : UNKNOWN, at))
    if (isWhole) return draft.either(matched)
  }
  return UNKNOWN
}
