/**
 * Python declares by assigning. Names of a module or class are symbols, and hold all that is assigned to them. A
 * function's names are followed in order instead: each block has a scope, and what it assigns joins what was there.
 *
 * @module
 */
import { type Declaration, NOTHING, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { boundSymbol, declare, signatureOf } from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lastName, lowerAnnotation } from './annotations.js'
import { visibilityOf } from './definitions.js'
import { modelField } from './models.js'

const UNPACKING = new Set(['pattern_list', 'tuple_pattern', 'list_pattern', 'tuple', 'list', 'expression_list'])
const TYPE_FORMS =
  /^(Union|Optional|Callable|Type|Tuple|List|Dict|Set|Sequence|Mapping|Iterable|type|tuple|list|dict|set)$/

/** Declarations whose type is written down, which later assignments leave alone. */
const annotated = new WeakSet<Declaration>()

export const assignmentHandlers: Handlers = {
  assignment: lowerAssignment,
  named_expression(node, at) {
    const value = at.lower(node.field('value'))
    assign(node.field('name'), value, at)
    return value
  },
}

/** The place where a name defined at `at` lives: its function, class or module, whatever block it is in. */
export function homeOf(at: Place): Place {
  const { function: enclosing, type } = at.context
  const scope = enclosing?.scope ?? (type === undefined ? 0 : (at.draft.lowered.declarations[type].members ?? 0))
  return scope === at.scope ? at : at.with({ scope })
}

export function isClassBody({ context }: Place): boolean {
  return context.function === undefined && context.type !== undefined
}

function lowerAssignment(node: SyntaxNode, at: Place): Ref {
  const [left, annotation, right] = ['left', 'type', 'right'].map((field) => node.field(field))
  if (!left) return at.lowerChildren(node)
  if (left.type === 'identifier' && !at.context.function) return lowerNamedValue(node, left, at)
  const declared = lowerAnnotation(annotation, at)
  const value = at.draft.first([declared, at.lower(right, declared)])
  if (left.type === 'attribute' && annotation) assignAttribute(left, value, at, node)
  else assign(left, value, at)
  return value
}

/** An assignment to a name in a module or class body. */
function lowerNamedValue(node: SyntaxNode, name: SyntaxNode, at: Place): Ref {
  const [annotation, right] = [node.field('type'), node.field('right')]
  const isVariable = right?.type === 'call' && lastName(right.first) === 'TypeVar'
  const isAlias =
    lastName(annotation?.first) === 'TypeAlias' ||
    (right?.type === 'subscript' && TYPE_FORMS.test(lastName(right.first)))
  const { declaration, inside } = declareName(
    name,
    homeOf(at),
    node,
    isVariable ? 'typeParameter' : isAlias ? 'alias' : 'value',
  )
  const place = inside.with({ scope: at.scope })
  if (isVariable) {
    const bound = right.field('arguments')?.children.find((argument) => argument.field('name')?.text === 'bound')
    if (bound) declaration.supertypes = [lowerAnnotation(bound.field('value'), place)]
    return UNKNOWN
  }
  const declared = lowerAnnotation(isAlias ? right : annotation, place)
  const initial = isAlias ? UNKNOWN : place.lower(right, declared)
  const value = at.draft.first([declared, isClassBody(at) ? modelField(name.text, right, initial, place) : initial])
  addValue(declaration, value, annotation !== undefined, at)
  return value
}

/** Binds each name in `target` to its part of `value`. */
export function assign(target: SyntaxNode | undefined, value: Ref, at: Place, bind = assignName): void {
  const { draft } = at
  if (!target) return
  if (target.type === 'identifier') bind(target, value, at)
  else if (target.type === 'attribute') assignAttribute(target, value, at)
  else if (target.type === 'as_pattern_target' || target.type === 'parenthesized_expression')
    assign(target.first, value, at, bind)
  else if (target.type.startsWith('list_splat')) assign(target.first, draft.builtin('list', value), at, bind)
  else if (target.type === 'subscript') draft.store('put', at.lowerEach(target.children)[0], value)
  else if (!UNPACKING.has(target.type)) at.lower(target)
  else {
    const element = elementOf(value, at)
    for (const [index, item] of target.children.entries()) {
      assign(item, value === UNKNOWN ? UNKNOWN : draft.first([draft.member(value, String(index)), element]), at, bind)
    }
  }
}

/** What iterating over `collection` gives. */
export function elementOf(collection: Ref, at: Place): Ref {
  return at.draft.send(collection, '__iter__', '__next__')
}

function assignName(name: SyntaxNode, value: Ref, at: Place): void {
  const { draft, context } = at
  if (!context.function) {
    // The variable of a loop or a `with` at the top of a script is no symbol.
    if (at.scope === homeOf(at).scope) addValue(declareName(name, at, name, 'value').declaration, value, false, at)
    else at.bindFromHere(name.text, value)
    return
  }
  const { scopes } = draft.lowered
  const text = name.text
  if (draft.bindingIn(context.function.scope, text)?.alias) {
    at.useName(name)
    return
  }
  const path: Place[] = [at]
  for (let { scope } = at; scope !== context.function.scope; path.push(at.with({ scope }))) scope = scopes[scope].parent
  const isBound = (place: Place): boolean => draft.bindingIn(place.scope, text) !== undefined
  for (const [depth, place] of path.entries()) {
    const before = path.slice(depth).some(isBound) ? place.name(text) : UNKNOWN
    place.bindFromHere(text, depth === 0 ? draft.first([value, before]) : draft.either([before, value]))
  }
}

/** `self.queue = ...` declares a field of the class. */
function assignAttribute(target: SyntaxNode, value: Ref, at: Place, annotatedNode?: SyntaxNode): void {
  const { type } = at.context
  const owner = type === undefined ? undefined : at.draft.lowered.declarations[type]
  const assigned = at.lower(target)
  if (target.first?.text !== 'self') at.draft.store('assign', assigned, value)
  if (owner?.members === undefined || target.first?.text !== 'self' || !target.last) return
  const members = at.with({ scope: owner.members, owner: owner.symbol, function: undefined })
  const isDefined = boundSymbol(members, target.last.text)
  if (isDefined && at.draft.symbols[isDefined.symbol].kind !== 'field') return
  const { declaration } = declareName(target.last, members, annotatedNode ?? target, 'value')
  // Where the value says nothing, a base class may declare the same name.
  const inherited =
    annotatedNode || isDefined || !owner.supertypes?.length
      ? UNKNOWN
      : at.draft.member(at.draft.add({ form: 'super', declaration: type ?? 0 }), target.last.text)
  addValue(declaration, at.draft.first([value, at.draft.either([UNKNOWN, inherited])]), annotatedNode !== undefined, at)
}

function declareName(
  name: SyntaxNode,
  home: Place,
  node: SyntaxNode,
  role: Declaration['role'],
): { declaration: Declaration; inside: Place } {
  const earlier = boundSymbol(home, name.text)
  if (earlier && earlier.declaration.role !== 'function' && earlier.declaration.role !== 'type') {
    return { declaration: earlier.declaration, inside: home.with({ owner: earlier.symbol }) }
  }
  // `open = deprecated(open)` wraps a definition and defines nothing new.
  if (earlier) return declare(home, role)
  const kind =
    role !== 'value'
      ? 'type'
      : isClassBody(home)
        ? 'field'
        : /^_*[A-Z][A-Z\d_]*$/.test(name.text)
          ? 'constant'
          : 'variable'
  const signature = signatureOf(home, node, role === 'alias' ? undefined : node.field('right'), name.start)
  const declared = declare(home, role, { node, name, kind, visibility: visibilityOf(name.text), signature })
  home.bind(name.text, declared.ref, { space: Space.any })
  return declared
}

function addValue(declaration: Declaration, value: Ref, isAnnotated: boolean, at: Place): void {
  if (annotated.has(declaration)) return
  if (isAnnotated) annotated.add(declaration)
  const known = declaration.type ?? NOTHING
  declaration.type = isAnnotated || known === NOTHING ? value : at.draft.either([known, value])
}
