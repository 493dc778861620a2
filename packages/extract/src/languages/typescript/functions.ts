import { type Declaration, NOTHING, type Parameter, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { boundSymbol, type Declared, declare, declareAndBind, enterBody, signatureOf } from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { plainStatement, type Statement } from './syntax.js'
import { lowerTypeParameters } from './types.js'
import { bindPattern } from './variables.js'

export const functionHandlers: Handlers = {
  function_declaration: (node, at) => lowerFunctionDeclaration(node, at, plainStatement(node)),
  generator_function_declaration: (node, at) => lowerFunctionDeclaration(node, at, plainStatement(node)),
  function_signature: (node, at) => lowerFunctionDeclaration(node, at, plainStatement(node)),
  arrow_function: lowerFunctionLiteral,
  function_expression: lowerFunctionLiteral,
  generator_function: lowerFunctionLiteral,
  function_type: lowerFunctionLiteral,
  constructor_type: lowerFunctionLiteral,
}

export function lowerFunctionDeclaration(node: SyntaxNode, at: Place, statement: Statement): Ref {
  const name = node.field('name')
  if (!name) return at.lowerChildren(node)
  const body = node.field('body')
  const signature = signatureOf(at, node, body, statement.node.start)
  const spec = { node: statement.node, name, kind: 'function', visibility: statement.visibility, signature } as const
  const declared = declareAndBind(at, 'function', { ...spec, merge: overloadOf(at, name.text, body) }, Space.value)
  statement.onName?.(name)
  return lowerFunction(node, declared)
}

/** Overload signatures and the implementation that follows them are one symbol. */
export function overloadOf(
  at: Place,
  name: string,
  body: SyntaxNode | undefined,
): { symbol: number; isDefinition: boolean } | undefined {
  const earlier = boundSymbol(at, name)
  return earlier?.declaration.isAbstract ? { symbol: earlier.symbol, isDefinition: body !== undefined } : undefined
}

/**
 * Fills in a function's declaration from its parameters, result and body. `self` is its `this`; an arrow function
 * keeps that of its place.
 */
export function lowerFunction(
  node: SyntaxNode,
  { declaration, ref, inside }: Declared,
  expected = UNKNOWN,
  self = UNKNOWN,
): Ref {
  const { draft } = inside
  const header = inside.block()
  const ownName = node.type === 'function_expression' ? node.field('name') : undefined
  if (ownName) header.bindAlias(ownName.text, ref, { space: Space.value })
  lowerTypeParameters(node, header, declaration)
  const first = node.field('parameters')?.first
  if (first?.field('pattern')?.type === 'this') declaration.self = header.lower(first.field('type'))
  const keepsThis = node.type === 'arrow_function' || node.type.endsWith('_type')
  const at = keepsThis
    ? header
    : header.with({ self: declaration.self ?? draft.first([draft.parameter(expected, -1), self]) })
  declaration.parameters = lowerParameters(node, at, expected, declaration.name === '' ? undefined : ref)

  const annotation = node.field('return_type') ?? node.field('type')
  const body = node.field('body')
  const declared = annotation ? at.lower(annotation) : undefined
  if (body) {
    const inferred = lowerBody(node, body, at, declared ?? (expected === UNKNOWN ? UNKNOWN : draft.call(expected)))
    declaration.type = declared ?? inferred
    if (declared !== undefined) declaration.returned = inferred
  } else {
    declaration.type = declared
    declaration.isAbstract = true
  }
  return ref
}

function lowerFunctionLiteral(node: SyntaxNode, at: Place, expected: Ref): Ref {
  const name = node.field('name')
  const owner = at.context.owner === undefined ? undefined : at.draft.symbols[at.context.owner]
  // In `const Button = memo(function Button() {})` the variable is the symbol.
  if (!name || name.text === owner?.name) return lowerFunction(node, declare(at, 'function'), expected)
  const signature = signatureOf(at, node, node.field('body'))
  return lowerFunction(
    node,
    declare(at, 'function', { node, name, kind: 'function', visibility: 'local', signature }),
    expected,
  )
}

function lowerBody(node: SyntaxNode, bodyNode: SyntaxNode, at: Place, expected: Ref): Ref {
  const { body, enclosing } = enterBody(at, expected)
  if (bodyNode.type === 'statement_block') body.lowerChildren(bodyNode)
  else enclosing.returned.push(body.lower(bodyNode, expected))
  if (node.has('*')) return at.draft.builtin('Generator')
  const result = enclosing.returned.length > 0 ? at.draft.either(enclosing.returned) : NOTHING
  return node.has('async') ? at.draft.builtin('Promise', awaited(at, result)) : result
}

/** What awaiting `value` gives. */
export function awaited({ draft }: Place, value: Ref): Ref {
  return value === UNKNOWN || value === NOTHING ? value : draft.add({ form: 'unwrap', of: value, name: '$awaited' })
}

/** `named` is the function, if callers can name it. */
function lowerParameters(
  node: SyntaxNode,
  at: Place,
  expected: Ref,
  named?: Ref,
): NonNullable<Declaration['parameters']> {
  const { draft } = at
  const nodes = node.field('parameters')?.children ?? node.fields('parameter')
  const parameters: Parameter[] = []
  for (const parameter of nodes) {
    // TypeScript wraps each parameter in a node of its own; in JavaScript it is a bare pattern.
    const pattern = parameter.field('pattern') ?? parameter
    if (pattern.type === 'this') continue
    at.lowerEach(parameter.fields('decorator'))
    const annotation = parameter.field('type')
    const annotated = annotation ? at.lower(annotation) : draft.parameter(expected, parameters.length)
    const initial = parameter.field('value')
    const value = draft.first([annotated, at.lower(initial, annotated)])
    const isOpen = named !== undefined && !annotation && pattern.type !== 'rest_pattern'
    bindPattern(
      pattern,
      isOpen ? draft.first([value, draft.given(named, parameters.length)]) : value,
      at,
      (name, bound) => at.bind(name.text, bound),
    )
    const name = pattern.type === 'identifier' ? pattern.text : ''
    if (pattern.type === 'rest_pattern') parameters.push({ name, type: draft.member(value, '$element'), rest: true })
    else if (initial || parameter.type !== 'required_parameter') parameters.push({ name, type: value, optional: true })
    else parameters.push({ name, type: value })
  }
  return parameters
}
