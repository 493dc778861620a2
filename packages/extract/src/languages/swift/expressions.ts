import { NOTHING, type Ref, Space, TRAILING, UNKNOWN } from '@codemap/core/lowered'
import { anonymousFunction, lowerLambdaBody } from '../../lowering/declare.js'
import type { Draft } from '../../lowering/draft.js'
import { giving, lastChild, literal } from '../../lowering/handlers.js'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Argument, Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { isType, lowerTypeName, selfType } from './types.js'

const VALUE_OR_TYPE = Space.value | Space.type
/** The grammar reads `a + b.c()` as `(a + b).c()`, and likewise after these. */
const OPERATION =
  /^((additive|multiplicative|comparison|equality|conjunction|disjunction|nil_coalescing|infix|range|ternary|try|await|prefix|open_start_range)_expression|bitwise_operation)$/

const leftSide: Handler = (node, at, expected) => {
  const left = at.lower(node.first, expected)
  for (const other of node.children.slice(1)) at.lower(other, left)
  return left
}

export const expressionHandlers: Handlers = {
  simple_identifier: (node, at) =>
    node.text === 'Self' ? selfType(at) : at.use('value', node, at.name(plain(node), spaceOf(node, at)), plain(node)),
  self_expression: (_, at) => at.context.self ?? UNKNOWN,
  super_expression: (_, at) => at.inherited(),
  nil: () => NOTHING,
  boolean_literal: literal('Bool'),
  integer_literal: literal('Int'),
  hex_literal: literal('Int'),
  real_literal: literal('Double'),
  line_string_literal: giving('String'),
  multi_line_string_literal: giving('String'),
  raw_string_literal: giving('String'),
  conjunction_expression: giving('Bool'),
  disjunction_expression: giving('Bool'),
  comparison_expression: giving('Bool'),
  check_expression: giving('Bool'),
  additive_expression: leftSide,
  multiplicative_expression: leftSide,
  nil_coalescing_expression: leftSide,
  postfix_expression: leftSide,
  try_expression: lastChild,
  await_expression: lastChild,
  directly_assignable_expression: lastChild,
  key_path_expression: () => UNKNOWN,
  value_argument_label: () => UNKNOWN,
  as_expression: (node, at) => at.lowerEach(node.children).at(-1) ?? UNKNOWN,
  call_expression: lowerCall,
  lambda_literal: lowerClosure,

  equality_expression(node, at) {
    leftSide(node, at, UNKNOWN)
    return at.draft.builtin('Bool')
  },

  ternary_expression({ children: [condition, ...branches] }, at, expected) {
    at.lower(condition)
    return at.draft.first(branches.map((branch) => at.lower(branch, expected)))
  },

  tuple_expression(node, at, expected) {
    const values = node.fields('value')
    return values.length === 1 ? at.lower(values[0], expected) : at.draft.tuple(at.lowerEach(values))
  },

  // A literal may stand for any type that says so, and then its own type would mislead.
  array_literal({ children }, at, expected) {
    const wanted = expected === UNKNOWN ? UNKNOWN : at.draft.instance(at.draft.member(expected, 'Element', Space.type))
    const items = children.map((item) => at.lower(item, wanted))
    return expected === UNKNOWN ? at.draft.builtin('Array', at.draft.instance(at.draft.first(items))) : UNKNOWN
  },

  // `.name` takes its meaning from the overload that is chosen, so it must have no say in the choice.
  value_argument(node, at, expected) {
    const value = at.lower(node.field('value'), expected)
    return /^(try\W? |await )*\.|\? \./.test(node.field('value')?.text.slice(0, 200) ?? '') ? UNKNOWN : value
  },

  prefix_expression(node, at, expected) {
    return isImplicit(node) ? at.useMember(at.draft.classOf(expected), node.last, Space.value) : at.lower(node.last)
  },

  navigation_expression(node, at, expected) {
    const of = lowerTarget(node.first, at, expected)
    const name = node.last?.last
    return name?.text === 'self'
      ? of
      : name
        ? at.use(
            'value',
            name,
            at.member(of, plain(name), node.first?.type === 'self_expression' ? spaceOf(name, at) : VALUE_OR_TYPE),
            plain(name),
          )
        : of
  },

  constructor_expression(node, at) {
    const type = node.first
    const callee = type?.type === 'user_type' ? lowerTypeName(type, at) : at.draft.classOf(at.lower(type))
    return at.call(callee, argumentsOf(node.last), 'construct', type?.child('type_arguments'))
  },
}

/** By file: the names that it gives to functions and to nothing else. */
const functionNames = new WeakMap<Draft, Set<string>>()

/** A property and a method may share a name, so one that is not called is a function only if it can be nothing else. */
function spaceOf(name: SyntaxNode, { draft }: Place): number {
  let names = functionNames.get(draft)
  if (!names) {
    const { text } = draft.source
    names = new Set(Array.from(text.matchAll(/\bfunc (\w+)/g), ([, each]) => each))
    for (const [, variable, parameter] of text.matchAll(/\b(?:let|var|case) (\w+)|\b(\w+): [A-Z@([]/g))
      names.delete(variable ?? parameter)
    functionNames.set(draft, names)
  }
  return names.has(name.text) ? VALUE_OR_TYPE | Space.callable : VALUE_OR_TYPE
}

function plain({ text }: SyntaxNode): string {
  return text.replaceAll('`', '')
}

function isImplicit(node: SyntaxNode): boolean {
  return node.type === 'prefix_expression' && node.text.startsWith('.')
}

/** The operand that a suffix really belongs to. Those before it are lowered on the way. */
function operandOf(node: SyntaxNode | undefined, at: Place): SyntaxNode | undefined {
  let operand = node
  while (operand && OPERATION.test(operand.type) && !isImplicit(operand)) {
    at.lowerEach(operand.children.slice(0, -1))
    operand = operand.last
  }
  return operand
}

function lowerTarget(node: SyntaxNode | undefined, at: Place, expected: Ref): Ref {
  const operand = operandOf(node, at)
  return operand && isType(operand)
    ? at.draft.classOf(at.lower(operand))
    : at.lower(operand, operand?.text.startsWith('.') ? expected : UNKNOWN)
}

function lowerCall(node: SyntaxNode, at: Place, expected: Ref): Ref {
  const { draft } = at
  let [callee, suffix] = [operandOf(node.first, at), node.last]
  let args = argumentsOf(suffix)
  if (suffix?.text.startsWith('[')) return at.call(draft.member(at.lower(callee), 'subscript', Space.callable), args)
  // A closure after parentheses may be parsed as a second call.
  if (
    callee?.type === 'call_expression' &&
    !suffix?.child('value_arguments') &&
    /^\(.*\)$/s.test(callee.last?.text ?? '')
  ) {
    suffix = callee.last
    args = [...argumentsOf(suffix), ...args]
    callee = operandOf(callee.first, at)
  }
  if (callee?.text === 'defer') return at.lower(suffix?.child('lambda_literal')?.child('statements'))
  const isMember = callee?.type === 'navigation_expression'
  const name = isMember ? callee?.last?.last : callee && isImplicit(callee) ? callee.last : callee
  if (!callee || !name || !/^(simple_identifier|init)$/.test(name.type) || name.text === 'Self') {
    const value = at.lower(callee)
    // `[Till]()` makes an array.
    return callee?.type === 'array_literal'
      ? value
      : at.call(name?.text === 'Self' ? at.use('value', name, value) : value, args)
  }
  const isCapital = /^_?[A-Z]/.test(name.text)
  const space = isCapital ? Space.callable | Space.type : Space.callable
  const of = isMember ? lowerTarget(callee.first, at, expected) : name === callee ? undefined : draft.classOf(expected)
  const target = of === undefined ? at.name(plain(name), space) : at.member(of, plain(name), space)
  const isReference = suffix?.child('value_arguments')?.first?.field('reference_specifier') !== undefined
  at.use('value', name, target, plain(name))
  return isReference ? UNKNOWN : at.call(target, args, isCapital || name.text === 'init' ? 'construct' : 'call')
}

function argumentsOf(suffix: SyntaxNode | undefined): Argument[] {
  return (suffix?.children ?? []).flatMap((node, index, all): Argument[] => {
    if (node.type === 'lambda_literal')
      return [{ node, label: all[index - 1]?.type === 'simple_identifier' ? all[index - 1].text : TRAILING }]
    return node.childrenOf('value_argument').map((argument) => {
      const label = argument.child('value_argument_label')
      return { node: argument, label: label && plain(label) }
    })
  })
}

function lowerClosure(node: SyntaxNode, outer: Place, expected: Ref): Ref {
  const { draft } = outer
  const at = outer.block()
  for (const item of node.child('capture_list')?.children ?? [])
    if (item.field('value')) at.bindFromHere(item.field('name')?.text ?? '', outer.lower(item.field('value')))
  const head = node.child('lambda_function_type')
  const written = head?.child('lambda_function_type_parameters')?.children
  const count = written?.length ?? [...'0123'].findLastIndex((digit) => node.text.includes(`$${digit}`)) + 1
  const parameters = Array.from({ length: count }, (_, index) => {
    const [own, whole] = [draft.parameter(expected, index), draft.parameter(expected, 0)]
    // Several parameters may take one tuple apart.
    const part = count > 1 && expected !== UNKNOWN ? draft.member(whole, String(index)) : UNKNOWN
    const stated = at.lower(written?.[index].children.find(isType))
    const type = stated === UNKNOWN ? draft.first(index === 0 ? [part, own] : [own, part]) : stated
    at.bind(written?.[index].childrenOf('simple_identifier').at(-1)?.text ?? `$${index}`, type)
    return { name: '', type }
  })
  const stated = at.lower(head?.children.find(isType))
  const result = lowerLambdaBody(at, expected, (body, wanted) =>
    body.lower(node.child('statements'), draft.first([stated, wanted])),
  )
  return anonymousFunction(outer, { parameters: written && parameters, type: draft.first([stated, result]) })
}
