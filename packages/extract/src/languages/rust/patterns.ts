import { type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerPath, simpleName } from './types.js'

/** Binds each name in a pattern to its part of `value`, for the code that follows. */
export function bindPattern(pattern: SyntaxNode | undefined, value: Ref, at: Place): void {
  const { draft } = at
  switch (pattern?.type) {
    case undefined:
      return
    case 'identifier':
      // By convention a capital marks a constant or a variant, which a pattern compares with and does not bind.
      if (/^[A-Z]/.test(pattern.text)) lowerPath(pattern, Space.value, at)
      else at.bindFromHere(pattern.text, value)
      return
    case 'scoped_identifier':
      lowerPath(pattern, Space.value, at)
      return
    case 'tuple_pattern':
      for (const [index, item] of pattern.children.entries()) bindPattern(item, draft.member(value, String(index)), at)
      return
    case 'slice_pattern':
      for (const item of pattern.children) bindPattern(item, elementOf(value, at), at)
      return
    case 'tuple_struct_pattern':
    case 'struct_pattern':
      bindFields(pattern, value, at)
      return
    case 'match_pattern':
      for (const part of pattern.children) {
        if (part.fieldName === 'condition') at.lower(part)
        else bindPattern(part, value, at)
      }
      return
    default:
      for (const part of pattern?.children ?? []) bindPattern(part, value, at)
  }
}

/** What iterating over `collection` gives. */
export function elementOf(collection: Ref, at: Place): Ref {
  return associatedType(collection, 'Item', at)
}

/** A value of the associated type `name` of the type of `value`. */
export function associatedType(value: Ref, name: string, { draft }: Place): Ref {
  return value === UNKNOWN ? UNKNOWN : draft.instance(draft.member(value, name, Space.type))
}

/** The matched value knows its type arguments, so it is asked first; the pattern's own path is the fallback. */
function bindFields(pattern: SyntaxNode, value: Ref, at: Place): void {
  const { draft } = at
  const path = pattern.field('type')
  const named = lowerPath(path, pattern.type === 'struct_pattern' ? Space.type : Space.value, at)
  const variant = draft.member(value, simpleName(path), Space.callable)
  const fieldOf = (name: string): Ref => draft.first([draft.member(variant, name), draft.member(named, name)])
  for (const [index, item] of pattern.children.slice(1).entries()) {
    const name = item.type === 'field_pattern' ? item.field('name') : undefined
    if (!name) bindPattern(item, fieldOf(String(index)), at)
    else if (item.field('pattern')) bindPattern(item.field('pattern'), at.use('value', name, fieldOf(name.text)), at)
    else at.bindFromHere(name.text, at.use('value', name, fieldOf(name.text)))
  }
}
