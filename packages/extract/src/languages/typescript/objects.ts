/** Object literals, and the assignments through which JavaScript builds objects and classes piece by piece. */
import { type Binding, NOTHING, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import {
  boundSymbol,
  declare,
  declareAndBind,
  openMembers,
  type SymbolSpec,
  signatureOf,
} from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerMethod } from './classes.js'
import { lowerCommonJsExport } from './modules.js'
import { keyText } from './syntax.js'
import { declareValue, isDefinition } from './variables.js'

export const objectHandlers: Handlers = { object: lowerObject, assignment_expression: lowerAssignment }

function lowerObject(node: SyntaxNode, outer: Place, expected: Ref): Ref {
  const { draft } = outer
  const object = declare(outer, 'type')
  const members = openMembers(object, outer)
  const at = members.with({ scope: outer.scope })
  if (expected !== UNKNOWN && hasMethods(node)) object.declaration.fulfils = expected
  for (const property of node.children) {
    if (property.type === 'spread_element') {
      object.declaration.supertypes = [outer.lower(property.first), ...(object.declaration.supertypes ?? [])]
      continue
    }
    const key = property.field('key') ?? property.field('name') ?? property
    const value = property.field('value')
    const name = key.type === 'ERROR' ? '' : keyText(key)
    if (key.type === 'computed_property_name') outer.lower(key)
    const isMethod = property.type === 'method_definition'
    const wantsType = expected !== UNKNOWN && (isMethod || (value && draft.language.contextual.has(value.type)))
    const wanted = wantsType ? draft.member(expected, name) : UNKNOWN
    const spec = (body: SyntaxNode | undefined): SymbolSpec => {
      const signature = signatureOf(at, property, body)
      return { node: property, name: key, nameText: name, kind: 'property', visibility: 'public', signature }
    }
    if (isMethod) {
      lowerMethod(property, spec(property.field('body')), members, at, wanted)
    } else if (value && (isDefinition(value) || hasMethods(value))) {
      const place = value.type === 'function_expression' ? at : outer
      const named = { spec: spec(value), value, signatureStart: property.start, isMember: true, expected: wanted }
      members.bind(name, declareValue(place, named).ref)
    } else if (property.type === 'shorthand_property_identifier' || value?.type === 'identifier') {
      members.bindAlias(name, outer.useName(value ?? property), { space: Space.value })
    } else {
      members.bind(name, outer.lower(value ?? property, wanted))
    }
  }
  return members.context.self ?? UNKNOWN
}

function hasMethods(node: SyntaxNode): boolean {
  return (
    node.type === 'object' &&
    node.children.some((child) => child.type === 'method_definition' || isDefinition(child.field('value')))
  )
}

function lowerAssignment(node: SyntaxNode, at: Place): Ref {
  const left = node.field('left')
  const right = node.field('right')
  if (!left || !right) return at.lowerChildren(node)
  const defined = lowerCommonJsExport(node, left, right, at) ?? lowerAttachedMethod(node, left, right, at)
  if (defined !== undefined) return defined
  if (left.type === 'subscript_expression') {
    const [container] = at.lowerEach(left.children)
    const item = at.lower(right, at.draft.member(container, '$index'))
    at.draft.store('put', container, item)
    return item
  }
  const target = at.lower(left)
  if (left.type === 'member_expression') {
    const assigned = at.lower(right, target)
    at.draft.store('assign', target, assigned)
    if (left.field('object')?.type === 'this') declareAssignedField(node, left, assigned, at)
    return assigned
  }
  const value = at.lower(right, target)
  if (left.type === 'identifier') completeVariable(left.text, value, at)
  return value
}

/** `Till.prototype.open = function () {}` and `till.open = () => {}`, outside any function. */
function lowerAttachedMethod(node: SyntaxNode, left: SyntaxNode, right: SyntaxNode, at: Place): Ref | undefined {
  const name = left.field('property')
  const object = left.field('object')
  const viaPrototype = object?.field('property')?.text === 'prototype'
  const holder = viaPrototype ? object?.field('object') : object
  const isChained = right.type === 'assignment_expression' && isDefinition(right.field('right'))
  if (
    !name ||
    holder?.type !== 'identifier' ||
    !(isChained || isDefinition(right)) ||
    (at.context.function && !viaPrototype)
  )
    return undefined
  const attachment = declare(at, 'attachment')
  attachment.declaration.type = at.name(holder.text)
  if (!viaPrototype) giveOwnType(holder.text, at)
  const members = openMembers(attachment, at)
  const spec = {
    node,
    name,
    kind: 'method',
    visibility: 'public',
    signature: left.text,
    attachedTo: holder.text,
  } as const
  if (isChained) {
    // In `till.shut = till.close = function () {}` the first name is a method that stands for the second.
    const twin = declareAndBind(
      members,
      'value',
      { ...spec, signature: `${left.text} = ${right.first?.text}` },
      Space.value,
    )
    twin.declaration.type = twin.inside.use('value', right.first?.last, at.lower(right))
    return twin.declaration.type
  }
  const { ref } = declareValue(members.with({ scope: at.scope }), {
    spec,
    value: right,
    signatureStart: node.start,
    isMember: true,
  })
  members.bind(name.text, ref)
  return ref
}

/** An object that is given methods gets a type of its own, so that they attach to it and not to the class it came from. */
function giveOwnType(name: string, at: Place): void {
  const variable = boundSymbol(at, name)?.declaration
  if (
    variable?.role !== 'value' ||
    variable.type === undefined ||
    at.draft.lowered.expressions[variable.type].form === 'self'
  )
    return
  const { declaration, index } = declare(at, 'type')
  declaration.supertypes = [variable.type]
  variable.type = at.draft.add({ form: 'self', declaration: index })
}

/** A variable declared with no type and no value takes the first value that it is assigned. */
function completeVariable(name: string, value: Ref, at: Place): void {
  const { scopes, expressions, declarations } = at.draft.lowered
  let binding: Binding | undefined
  for (let scope = at.scope; scope >= 0 && !binding; scope = scopes[scope].parent) {
    binding = at.draft.bindingIn(scope, name)
  }
  if (!binding) return
  const bound = expressions[binding.value]
  if (binding.value === NOTHING) binding.value = value
  else if (
    bound.form === 'declaration' &&
    declarations[bound.declaration].type === NOTHING &&
    declarations[bound.declaration].role === 'value'
  ) {
    declarations[bound.declaration].type = value
  }
}

/** `this.queue = new Queue()` declares a field in JavaScript, and gives a type to a field that has none. */
function declareAssignedField(node: SyntaxNode, left: SyntaxNode, value: Ref, at: Place): void {
  const { declarations } = at.draft.lowered
  const name = left.field('property')
  const owner = at.context.type === undefined || at.context.self === UNKNOWN ? undefined : declarations[at.context.type]
  if (!name || owner?.members === undefined || owner.symbol === undefined) return
  const members = at.with({ scope: owner.members, owner: owner.symbol, function: undefined })
  if (at.draft.bindingIn(owner.members, name.text)) {
    completeVariable(name.text, value, members)
  } else if (at.draft.language.name === 'javascript' && !node.field('right')?.text.startsWith(`${left.text}.bind(`)) {
    const spec = { node, name, kind: 'field', visibility: 'public', signature: name.text } as const
    declareAndBind(members, 'value', spec, Space.value).declaration.type = value
  }
}
