import { NOTHING, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { type Declared, declare, declareAndBind, type SymbolSpec, signatureOf } from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerClass } from './classes.js'
import { lowerFunction } from './functions.js'
import { lowerRequiredNames } from './modules.js'
import {
  functionIn,
  isModuleLevel,
  keyText,
  plainStatement,
  type Statement,
  unwrap,
  wrappedFunctionIn,
} from './syntax.js'

export const variableHandlers: Handlers = {
  lexical_declaration: (node, at) => lowerVariables(node, at, plainStatement(node)),
  variable_declaration: (node, at) => lowerVariables(node, at, plainStatement(node)),
  using_declaration: (node, at) => lowerVariables(node, at, plainStatement(node)),
}

export function lowerVariables(node: SyntaxNode, at: Place, statement: Statement): Ref {
  const declarators = node.childrenOf('variable_declarator')
  const keywords = at.draft.source.signature(statement.node.start, declarators[0]?.start ?? node.end)
  // A `var` belongs to its function, whatever block it is in.
  const home = node.has('var') ? at.with({ scope: at.context.function?.scope ?? at.scope }) : at
  for (const declarator of declarators) {
    const [pattern, type, value] = ['name', 'type', 'value'].map((field) => declarator.field(field))
    if (!pattern || lowerRequiredNames(pattern, value, home)) continue
    const specFor = (name: SyntaxNode, signature: string): SymbolSpec => ({
      node: declarators.length === 1 ? statement.node : declarator,
      name,
      kind: node.has('const') ? 'constant' : 'variable',
      visibility: statement.visibility,
      signature: `${keywords} ${signature}`,
    })
    if (pattern.type === 'identifier' && (isModuleLevel(at) || isDefinition(value))) {
      const spec = specFor(pattern, signatureOf(at, declarator, value))
      const { ref, declaration } = declareValue(at, { spec, type, value, signatureStart: declarator.start, keywords })
      home.bind(pattern.text, ref, { space: declaration.role === 'type' ? Space.value | Space.type : Space.value })
      statement.onName?.(pattern)
      continue
    }
    const annotated = at.lower(type)
    const initial = value ? at.lower(value, annotated) : NOTHING
    bindPattern(pattern, type ? at.draft.first([annotated, initial]) : initial, at, (name, bound) => {
      if (isModuleLevel(at)) declareAndBind(at, 'value', specFor(name, name.text), Space.value).declaration.type = bound
      else home.bind(name.text, bound)
      statement.onName?.(name)
    })
  }
  return UNKNOWN
}

/** Whether a value makes a symbol of any name that it is given, even inside a function. */
export function isDefinition(value: SyntaxNode | undefined): boolean {
  return Boolean(value && (functionIn(value) || wrappedFunctionIn(value) || unwrap(value).type === 'class'))
}

/** A name with an initial value: a variable, a field, a property or a default export. */
export interface NamedValue {
  spec: SymbolSpec
  type?: SyntaxNode
  value: SyntaxNode | undefined
  /** Where the signature starts, should it run on to the body of a function. */
  signatureStart: number
  keywords?: string
  isMember?: boolean
  expected?: Ref
}

/** Declares a named value as what it is: a function, a wrapped function, a class, or plain data. */
export function declareValue(at: Place, named: NamedValue): Declared {
  const { spec, type, value, keywords } = named
  const upToBodyOf = (definition: SyntaxNode, kind: SymbolSpec['kind']): SymbolSpec => {
    const signature = signatureOf(at, definition, definition.field('body'), named.signatureStart)
    return { ...spec, kind, signature: keywords ? `${keywords} ${signature}` : signature }
  }
  const expectedIn = ({ inside }: Declared): Ref => (type ? inside.lower(type) : (named.expected ?? UNKNOWN))
  const functionKind = named.isMember ? 'method' : 'function'

  const literal = functionIn(value)
  if (literal) {
    const declared = declare(at, 'function', upToBodyOf(literal, functionKind))
    lowerFunction(literal, declared, expectedIn(declared), named.isMember ? at.context.self : UNKNOWN)
    return declared
  }
  if (value && unwrap(value).type === 'class') {
    const declared = declare(at, 'type', upToBodyOf(unwrap(value), 'class'))
    lowerClass(unwrap(value), declared)
    return declared
  }
  const wrapped = wrappedFunctionIn(value)
  const wrappedSpec = wrapped && upToBodyOf(wrapped, functionKind)
  if (wrappedSpec) wrappedSpec.signature += ' …)'
  const declared = declare(at, 'value', wrappedSpec ?? spec)
  const expected = expectedIn(declared)
  const initial = value ? declared.inside.lower(value, expected) : NOTHING
  declared.declaration.type = type ? at.draft.first([expected, initial]) : initial
  return declared
}

/** Calls `bind` with each name in a destructuring pattern and the part of `value` that it takes. */
export function bindPattern(
  pattern: SyntaxNode | undefined,
  value: Ref,
  at: Place,
  bind: (name: SyntaxNode, value: Ref) => void,
): void {
  const { draft } = at
  const part = (name: string): Ref => (value === UNKNOWN ? UNKNOWN : draft.member(value, name))
  switch (pattern?.type) {
    case 'identifier':
    case 'shorthand_property_identifier_pattern':
      bind(pattern, value)
      break
    case 'assignment_pattern':
    case 'object_assignment_pattern':
      bindPattern(pattern.field('left'), draft.first([value, at.lower(pattern.field('right'), value)]), at, bind)
      break
    case 'rest_pattern':
      bindPattern(pattern.first, value, at, bind)
      break
    case 'array_pattern': {
      let [index, end] = [0, 0]
      const { text, start } = pattern
      for (const item of pattern.children) {
        // A hole, as in `[, second]`, has no node.
        index += text.slice(end, item.start - start).replace(/\/\/.*|\/\*[\s\S]*?\*\/|[^,]/g, '').length
        end = item.end - start
        const taken = item.type === 'rest_pattern' ? value : draft.first([part(String(index)), part('$element')])
        bindPattern(item, taken, at, bind)
      }
      break
    }
    case 'object_pattern':
      for (const property of pattern.children) {
        const key = property.field('key') ?? property.field('left') ?? property
        if (key.type === 'computed_property_name') at.lower(key)
        const taken = property.type === 'rest_pattern' ? value : part(keyText(key))
        if (taken !== value && key.type.includes('identifier')) at.use('value', key, taken)
        bindPattern(property.field('value') ?? property, taken, at, bind)
      }
      break
    default:
      at.lower(pattern)
  }
}
