import type { Visibility } from '@codemap/core'
import { type Declaration, NOTHING, type Parameter, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import {
  boundSymbol,
  type Declared,
  declare,
  declareTypeParameter,
  enterBody,
  openMembers,
  type SymbolSpec,
  signatureOf,
} from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lastName, lowerAnnotation } from './annotations.js'
import { homeOf, isClassBody } from './assignments.js'
import { modelBase } from './models.js'

export const definitionHandlers: Handlers = {
  function_definition: (node, at) => lowerDefinition(node, node, at),
  class_definition: (node, at) => lowerDefinition(node, node, at),
  decorated_definition: (node, at) => lowerDefinition(node, node.field('definition') ?? node, at),

  lambda(node, outer, expected) {
    const { declaration, ref } = declare(outer, 'function')
    const at = functionScope(outer)
    declaration.parameters = lowerParameters(node, at, outer, (index) => at.draft.parameter(expected, index))
    declaration.type = enterBody(at).body.lower(node.field('body'))
    return ref
  },

  type_alias_statement(node, at) {
    const left = node.field('left')?.first
    const name = left?.type === 'generic_type' ? left.first : left
    if (!name) return UNKNOWN
    const spec = {
      node,
      name,
      kind: 'type',
      visibility: visibilityOf(name.text),
      signature: signatureOf(at, node, undefined),
    } as const
    const { declaration, ref, inside } = declare(at, 'alias', spec)
    homeOf(at).bind(name.text, ref, { space: Space.any })
    const inner = inside.block()
    lowerTypeParameters(left?.child('type_parameter'), inner, declaration)
    declaration.type = lowerAnnotation(node.field('right'), inner)
    return UNKNOWN
  },
}

export function visibilityOf(name: string): Visibility {
  return name.startsWith('_') && !/^__\w+__$/.test(name) ? 'private' : 'public'
}

function lowerDefinition(whole: SyntaxNode, node: SyntaxNode, at: Place): Ref {
  const name = node.field('name')
  const body = node.field('body')
  if (!name) return at.lowerChildren(node)
  const decorators = whole.childrenOf('decorator').flatMap((decorator) => decorator.first ?? [])
  const spec: SymbolSpec = {
    node: whole,
    name,
    kind: 'class',
    visibility: visibilityOf(name.text),
    signature: signatureOf(at, node, body),
    doc: docstringOf(body),
    annotations: decorators.map((decorator) => (decorator.field('function') ?? decorator).text),
  }
  const marks = decorators.map((decorator) => lastName(decorator.field('function') ?? decorator))
  const declared = node.type === 'class_definition' ? lowerClass(node, spec, at) : lowerFunction(node, spec, marks, at)
  for (const decorator of decorators) {
    const value = declared.inside.lower(decorator)
    if (decorator.type !== 'call') declared.inside.call(value, [{ node: undefined }])
  }
  homeOf(at).bind(name.text, declared.ref, { space: Space.any })
  return UNKNOWN
}

function lowerClass(node: SyntaxNode, spec: SymbolSpec, outer: Place): Declared {
  const declared = declare(outer, 'type', spec)
  const { declaration } = declared
  const at = declared.inside.block()
  lowerTypeParameters(node.field('type_parameters'), at, declaration)
  declaration.supertypes = []
  for (const base of node.field('superclasses')?.children ?? []) {
    const name = lastName(base.field('value') ?? base)
    if (base.type === 'keyword_argument') at.lower(base.field('value'))
    else if (name === 'Generic' || name === 'Protocol') {
      if (name === 'Protocol') declaration.structural = true
      if (base.type === 'subscript') declaration.typeParameters = at.lowerEach(base.fields('subscript'))
    } else {
      const supertype = at.inherit(base, (type) => lowerAnnotation(type, at))
      declaration.supertypes.push(modelBase(base, supertype, declaration, at))
      // Flask-SQLAlchemy's base is a member of an object, and so is not found in the prelude by its name.
      if (base.text === 'db.Model') declaration.supertypes.unshift(at.draft.builtin('Model'))
      // `class Box(Base[T])` is generic in T without saying so. Names that are no type variables are ignored later.
      const variables = base.fields('subscript').filter((item) => item.type === 'identifier')
      if (variables.length > 0) declaration.typeParameters ??= variables.map((item) => at.name(item.text))
    }
  }
  const body = openMembers(declared, at).with({ function: undefined })
  // Attributes that the class body declares must be known before the methods that assign to them.
  const statements = node.field('body')?.children ?? []
  const isDefinition = (statement: SyntaxNode): boolean => statement.type.endsWith('_definition')
  body.lowerEach([...statements.filter((statement) => !isDefinition(statement)), ...statements.filter(isDefinition)])
  if (/(Enum|Flag)\)$/.test(node.field('superclasses')?.text ?? '')) markVariants(statements, body)
  return declared
}

/** Whatever an enum's body assigns to a name, the name holds an instance of the enum. */
function markVariants(statements: SyntaxNode[], body: Place): void {
  for (const { first } of statements) {
    const name = first?.field('right') ? first.field('left')?.text : undefined
    const variant = name === undefined || name.startsWith('_') ? undefined : boundSymbol(body, name)
    if (variant?.declaration.role !== 'value') continue
    variant.declaration.type = body.context.self
    body.draft.symbols[variant.symbol].kind = 'variant'
  }
}

function lowerFunction(node: SyntaxNode, spec: SymbolSpec, marks: string[], outer: Place): Declared {
  const { draft } = outer
  const name = spec.name.text
  const isMethod = isClassBody(outer)
  const isProperty = isMethod && marks.some((mark) => /property$|^(setter|deleter)$/.test(mark))
  const isOverload = marks.includes('overload')
  const earlier = boundSymbol(homeOf(outer), name)
  const continues =
    earlier && (earlier.declaration.isAbstract || (isProperty && draft.symbols[earlier.symbol].kind === 'property'))
  const merge = continues ? { symbol: earlier.symbol, isDefinition: !isOverload && !isProperty } : undefined
  const kind = isProperty ? 'property' : !isMethod ? 'function' : name === '__init__' ? 'constructor' : 'method'
  const declared = declare(outer, isProperty ? 'value' : 'function', { ...spec, kind, merge })
  const { declaration, inside } = declared
  if (isOverload) declaration.isAbstract = true

  const { scopes } = draft.lowered
  const header = inside.block()
  lowerTypeParameters(node.field('type_parameters'), header, declaration)
  const at = functionScope(inside)
  for (const binding of scopes[header.scope].bindings) draft.addBinding(at.scope, binding)
  const hasReceiver = isMethod && !marks.includes('staticmethod')
  const onClass = marks.includes('classmethod') || /^__(new|init_subclass|class_getitem)__$/.test(name)
  const self = outer.context.self ?? UNKNOWN
  const parameters = lowerParameters(
    node,
    at,
    header,
    (index) => (index > 0 || !hasReceiver ? UNKNOWN : onClass ? draft.classOf(self) : self),
    (index) => (hasReceiver && index === 0 ? UNKNOWN : draft.given(declared.ref, index - Number(hasReceiver))),
  )
  declaration.parameters = hasReceiver && !parameters[0]?.rest ? parameters.slice(1) : parameters
  if (hasReceiver && !onClass) declaration.receiver = true

  const annotation = node.field('return_type')
  const annotated = lowerAnnotation(annotation, header)
  const { body, enclosing } = enterBody(at)
  body.lowerChildren(node.field('body'))
  let result = annotation ? annotated : enclosing.returned.length > 0 ? draft.either(enclosing.returned) : NOTHING
  if (marks.some((mark) => mark.endsWith('contextmanager'))) {
    result = draft.builtin('ContextManager', draft.send(result, '__next__'))
  } else if (node.has('async')) result = draft.builtin('Awaitable', result)
  declaration.type = result
  return declared
}

/** A method does not see the names of its class's body, though its annotations and defaults do. */
function functionScope(outer: Place): Place {
  const { scopes } = outer.draft.lowered
  const scope = outer.draft.addScope(isClassBody(outer) ? scopes[homeOf(outer).scope].parent : outer.scope)
  scopes[scope].hoists = true
  return outer.with({ scope })
}

/**
 * Binds parameters in `at`. Their annotations and defaults belong to `header`. One with no annotation has the type that
 * is `implied`, or else holds what it is `given`.
 */
function lowerParameters(
  node: SyntaxNode,
  at: Place,
  header: Place,
  implied: (index: number) => Ref,
  given: (index: number) => Ref = () => UNKNOWN,
): Parameter[] {
  const { draft } = at
  const parameters: Parameter[] = []
  for (const parameter of node.field('parameters')?.children ?? []) {
    if (parameter.type.endsWith('_separator')) continue
    const pattern = parameter.field('name') ?? (parameter.type === 'typed_parameter' ? parameter.first : parameter)
    const isList = pattern?.type === 'list_splat_pattern'
    const isDictionary = pattern?.type === 'dictionary_splat_pattern'
    const name = (isList || isDictionary ? pattern.first : pattern)?.text ?? ''
    const [annotation, initial] = [parameter.field('type'), parameter.field('value')]
    const annotated = lowerAnnotation(annotation, header)
    const fallback = header.lower(initial)
    const type = annotation ? annotated : draft.first([implied(parameters.length), draft.either([UNKNOWN, fallback])])
    if (isList) at.bind(name, draft.builtin('tuple', type))
    else if (isDictionary) at.bind(name, draft.builtin('dict', draft.builtin('str'), type))
    else at.bind(name, annotation ? type : draft.first([type, given(parameters.length)]))
    if (isList || isDictionary) parameters.push({ name, type, rest: true })
    else parameters.push(initial ? { name, type, optional: true } : { name, type })
  }
  return parameters
}

function lowerTypeParameters(list: SyntaxNode | undefined, at: Place, owner: Declaration): void {
  for (const { first } of list?.children ?? []) {
    const [name, bound] = first?.type === 'constrained_type' ? first.children : [first]
    const declaration = declareTypeParameter(at, owner, name?.text ?? '')
    if (bound) declaration.supertypes = [lowerAnnotation(bound, at)]
  }
}

function docstringOf(body: SyntaxNode | undefined): string | undefined {
  const literal = body?.first?.type === 'expression_statement' ? body.first.first : undefined
  const text = literal?.type === 'string' ? literal.child('string_content')?.text : undefined
  if (text === undefined) return undefined
  const [first, ...rest] = text.split('\n')
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity)
  return [first, ...rest.map((line) => line.slice(margin))].join('\n').trim() || undefined
}
