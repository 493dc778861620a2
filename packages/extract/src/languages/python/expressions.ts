import { EXTERNAL, NOTHING, type Ref, UNKNOWN } from '@codemap/core/lowered'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Argument, Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lastName, lowerAnnotation } from './annotations.js'
import { assign, elementOf } from './assignments.js'
import { queried } from './models.js'
import { awaited, narrowed } from './statements.js'

const OPERATORS: Record<string, string> = {
  '+': '__add__',
  '-': '__sub__',
  '*': '__mul__',
  '/': '__truediv__',
  '|': '__or__',
  '&': '__and__',
  '%': '__mod__',
}

const primitive: Handler = (node, at) => {
  at.lowerChildren(node)
  return EXTERNAL
}
const text: Handler = (node, at) => {
  at.lowerChildren(node)
  return at.draft.builtin('str')
}
const tuple: Handler = (node, at) => at.draft.tuple(at.lowerEach(node.children))
const collection =
  (type: string): Handler =>
  (node, at) =>
    at.draft.builtin(type, at.draft.either(at.lowerEach(node.children)))

export const expressionHandlers: Handlers = {
  identifier: (node, at) => at.useName(node),
  attribute: (node, at) => at.useMember(at.lower(node.field('object')), node.field('attribute')),
  call: lowerCall,
  none: () => NOTHING,
  true: primitive,
  false: primitive,
  integer: primitive,
  float: primitive,
  not_operator: primitive,
  comparison_operator: primitive,
  string: text,
  concatenated_string: text,
  tuple,
  expression_list: tuple,
  list: collection('list'),
  set: collection('set'),
  list_splat: (node, at) => elementOf(at.lower(node.first), at),
  list_comprehension: comprehension('list'),
  set_comprehension: comprehension('set'),
  dictionary_comprehension: comprehension('dict'),
  generator_expression: comprehension('Iterator'),
  parenthesized_expression: (node, at, expected) => at.lower(node.first, expected),
  await: (node, at) => awaited(at.lower(node.first), at),

  dictionary(node, at) {
    const pairs = node.children.map((pair) => at.lowerEach(pair.children)).filter((pair) => pair.length === 2)
    return at.draft.builtin('dict', ...[0, 1].map((side) => at.draft.either(pairs.map((pair) => pair[side]))))
  },

  subscript(node, at) {
    const { draft } = at
    const [subject, ...keys] = at.lowerEach(node.children)
    if (node.last?.type === 'slice') return subject
    const item = draft.call(draft.member(subject, '__getitem__'), keys)
    const fallback = isGenericClass(node)
      ? draft.generic(
          subject,
          keys.map((key) => draft.instance(key)),
        )
      : UNKNOWN
    return draft.first([
      fallback,
      node.last?.type === 'integer' ? draft.member(subject, node.last.text) : UNKNOWN,
      item,
    ])
  },

  conditional_expression(node, at) {
    const [consequence, condition, alternative] = node.children
    at.lower(condition)
    return at.draft.either([
      narrowed(condition, true, at).lower(consequence),
      narrowed(condition, false, at).lower(alternative),
    ])
  },

  boolean_operator(node, at) {
    const left = at.lower(node.first)
    const right = narrowed(node.first, node.has('and'), at).lower(node.last)
    return node.has('and') ? right : at.draft.either([left, right])
  },

  binary_operator(node, at) {
    const [left, right] = at.lowerEach(node.children)
    const method = OPERATORS[node.tokens?.[0] ?? '']
    return at.draft.first([method ? at.draft.call(at.draft.member(left, method), [right ?? UNKNOWN]) : UNKNOWN, left])
  },
}

function lowerCall(node: SyntaxNode, at: Place): Ref {
  const callee = node.field('function')
  const list = node.field('arguments')
  const items = list?.type === 'argument_list' ? list.children : list ? [list] : []
  if (callee?.type === 'subscript' && isGenericClass(callee)) {
    const typeArguments = callee.fields('subscript').map((type) => lowerAnnotation(type, at))
    return at.call(at.lower(callee.first), items.map(argumentOf), 'call', typeArguments)
  }
  const name = lastName(callee)
  const value = at.lower(callee)
  if (name === 'cast' && items.length === 2 && /^(t\.|typing\.)?cast$/.test(callee?.text ?? '')) {
    at.call(value, [])
    return at.draft.first([lowerAnnotation(items[0], at), at.lower(items[1])])
  }
  const result = at.call(value, items.map(argumentOf))
  const args = at.draft.argumentsOf(result)
  if (name === 'gather' && callee?.first?.text === 'asyncio' && !items.some((item) => item.type === 'list_splat')) {
    return at.draft.builtin('Awaitable', at.draft.tuple(args.map((arg) => awaited(arg, at))))
  }
  if (callee?.type !== 'identifier' || name === 'select') return queried(name, items, result, at)
  if (name === 'super' && at.context.type !== undefined)
    return at.draft.add({ form: 'super', declaration: at.context.type })
  if (name !== 'type') return result
  return args.length === 1 ? at.draft.classOf(args[0]) : UNKNOWN
}

/** Only the convention for names tells `Box[int]` from `boxes[0]`. */
function isGenericClass(subscript: SyntaxNode): boolean {
  return /^_?[A-Z]\w*[a-z]/.test(lastName(subscript.first))
}

function argumentOf(node: SyntaxNode): Argument {
  if (node.type === 'keyword_argument') return { node: node.field('value'), label: node.field('name')?.text }
  return { node, spread: node.type.endsWith('_splat') }
}

function comprehension(type: string): Handler {
  return (node, outer) => {
    let at = outer.block()
    for (const clause of node.children.slice(1)) {
      if (clause.type === 'for_in_clause') {
        const element = elementOf(at.lower(clause.field('right')), at)
        assign(clause.field('left'), element, at, (name, value, place) => place.bindFromHere(name.text, value))
      } else {
        at.lowerChildren(clause)
        at = narrowed(clause.first, true, at)
      }
    }
    const body = node.field('body')
    return at.draft.builtin(type, ...(body?.type === 'pair' ? at.lowerEach(body.children) : [at.lower(body)]))
  }
}
