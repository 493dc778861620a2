import { type Declaration, NOTHING, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { declare } from '../../lowering/declare.js'
import { giving, lastChild, literal } from '../../lowering/handlers.js'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerSend } from './calls.js'
import { assignConstant, bodyAt } from './constants.js'
import { STATIC } from './methods.js'

const sequence: Handler = ({ children }, at) => {
  const values = children.map((node) => (/^(rescue|ensure)$/.test(node.type) ? void at.lower(node) : at.lower(node)))
  return values.findLast((value) => value !== undefined) ?? NOTHING
}
const branches: Handler = ({ children: [condition, ...rest] }, at) => {
  at.lower(condition)
  return at.draft.either(at.lowerEach(rest))
}
const modified: Handler = ({ children }, at) => at.lowerEach(children)[0] ?? UNKNOWN
const list: Handler = (node, at) => at.draft.tuple(at.lowerEach(node.children))
const field: Handler = (node, at) => at.draft.member(bodyAt(at)?.instance ?? UNKNOWN, fieldName(node, at))

export const variableHandlers: Handlers = {
  self: (_, at) => at.context.self ?? UNKNOWN,
  nil: () => NOTHING,
  string: giving('String'),
  simple_symbol: literal('Symbol'),
  integer: literal('Integer'),
  regex: giving('Regexp'),
  string_array: giving('Array'),
  hash: giving('Hash'),
  array: list,
  right_assignment_list: list,
  instance_variable: field,
  class_variable: field,
  body_statement: sequence,
  block_body: sequence,
  begin: sequence,
  // biome-ignore lint/suspicious/noThenProperty: it is a type of node, and the table is never awaited
  then: sequence,
  else: sequence,
  parenthesized_statements: sequence,
  argument_list: lastChild,
  pair: (node, at) => at.lowerSequence(node.children),
  if: branches,
  unless: branches,
  elsif: branches,
  when: branches,
  case: branches,
  conditional: branches,
  if_modifier: modified,
  unless_modifier: modified,
  rescue_modifier: modified,
  assignment: lowerAssignment,
  operator_assignment: lowerAssignment,

  binary(node, at) {
    const operands = at.lowerEach(node.children)
    if (node.has('<<') && operands.length === 2) at.draft.store('put', operands[0], operands[1])
    if (node.has('||') || node.has('or')) return at.draft.either(operands)
    return node.has('&&') || node.has('and') ? (operands[1] ?? UNKNOWN) : UNKNOWN
  },

  return(node, at) {
    at.context.function?.returned.push(at.lowerSequence(node.first?.children))
    return NOTHING
  },

  rescue(node, at) {
    const types = at.lowerEach(node.field('exceptions')?.children)
    bindTarget(node.field('variable')?.first, at.draft.either(types.map((type) => at.draft.instance(type))), at)
    return at.lower(node.field('body'))
  },

  for(node, at) {
    bindTarget(node.field('pattern'), elementOf(at.lower(node.field('value')?.first), at), at)
    return at.lower(node.field('body'))
  },
}

/** Only an array that is written out is known to hold anything. */
export function elementOf(array: Ref, { draft }: Place): Ref {
  return array === UNKNOWN ? UNKNOWN : draft.member(array, '0')
}

/** The scope that has a variable of this name. Otherwise the name is a method's. */
export function scopeOf(name: string, { draft, scope }: Place): number | undefined {
  for (let each = scope; each >= 0; each = draft.lowered.scopes[each].parent)
    if (draft.bindingIn(each, name)) return each
  return undefined
}

function lowerAssignment(node: SyntaxNode, at: Place): Ref {
  const [left, right] = [node.field('left'), node.field('right')]
  if (left?.type === 'constant' || left?.type === 'scope_resolution') return assignConstant(node, left, right, at)
  const value = at.lower(right)
  if (node.type === 'assignment' || node.has('||=') || left?.type !== 'identifier') bindTarget(left, value, at)
  return value
}

export function bindTarget(target: SyntaxNode | undefined, value: Ref, at: Place): void {
  const { draft } = at
  switch (target?.type) {
    case 'identifier': {
      const scope = scopeOf(target.text, at)
      if (scope === undefined) at.bindFromHere(target.text, value)
      else at.with({ scope }).bindFromHere(target.text, draft.first([value, at.name(target.text)]))
      break
    }
    case 'instance_variable':
    case 'class_variable':
      hold(fieldName(target, at), value, at)
      break
    case 'element_reference':
      draft.store('put', at.lowerEach(target.children)[0], value)
      break
    case 'call': {
      const call = lowerSend(
        at.lower(target.field('receiver')),
        target.field('method'),
        [{ node: undefined }],
        at,
        `${target.field('method')?.text}=`,
      )
      draft.argumentsOf(call).fill(value)
      break
    }
    case 'left_assignment_list':
    case 'destructured_left_assignment':
    case 'destructured_parameter':
    case 'rest_assignment':
      for (const [index, part] of target.children.entries())
        bindTarget(part, value === UNKNOWN ? UNKNOWN : draft.member(value, String(index)), at)
      break
    default:
      at.lower(target)
  }
}

function fieldName({ text }: SyntaxNode, { draft, context: { self } }: Place): string {
  const isStatic = draft.lowered.expressions[self ?? UNKNOWN].form === 'class' && !text.startsWith('@@')
  return `=${isStatic ? STATIC : ''}${text}`
}

/** Adds `value` to what an instance variable may hold. */
export function hold(name: string, value: Ref, at: Place): void {
  const held = heldBy(name, at)
  if (held) held.type = held.type === undefined ? value : at.draft.either([held.type, value])
}

/** A member that is no symbol, such as an instance variable, and holds all that its class assigns to it. */
export function heldBy(name: string, at: Place): Declaration | undefined {
  const members = bodyAt(at)?.members
  if (!members) return undefined
  const { expressions, declarations } = at.draft.lowered
  const bound = expressions[at.draft.bindingIn(members.scope, name)?.value ?? UNKNOWN]
  if (bound.form === 'declaration') return declarations[bound.declaration]
  const { declaration, ref } = declare(at, 'value')
  members.bind(name, ref, { space: Space.value | Space.callable })
  return declaration
}
