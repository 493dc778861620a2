/**
 * What expressions evaluate to. A type annotation evaluates to a value of that type, so one set of forms serves both.
 *
 * @module
 */
import type { Module } from '../modules/module-system.js'
import type { Entity } from './unit.js'

export type Value =
  /** `missing` is a lookup that found nothing; `nothing` is null, void or never. */
  | { kind: 'unknown' | 'missing' | 'nothing' }
  | External
  | { kind: 'module'; module: Module }
  | Instance
  /** A type used as a value. `of` is an instance of it. */
  | { kind: 'class'; of: Value }
  /**
   * What a name or member refers to, before it is read. Edges end at these. If it is `partial`, a type from outside may
   * have more members of the name; if `doubtful`, it is the best that was found and may not suit.
   */
  | { kind: 'declared'; candidates: Candidate[]; partial?: true; doubtful?: true }
  /** A function as a value: one signature, or its overloads. */
  | { kind: 'function'; candidates: Candidate[] }
  | { kind: 'tuple' | 'union'; items: Value[] }

/** Something from the standard library or a dependency. Its members never fall back to matching by name. */
export interface External {
  kind: 'external'
  /** The name of its type, where that is known. */
  name?: string
  /** It was reached by a module path alone, so the prelude may know its members. */
  path?: true
  /** It has one of the repository's types as a type argument, so what comes out of it may not be external. */
  holds?: true
}

export interface Instance {
  kind: 'instance'
  /** A type, or a type parameter. */
  type: Entity
  /** By position. Those left out are not known. */
  args: (Value | undefined)[]
  /** For an inline type or a bounded type parameter: the meaning of the type parameters around it. */
  captured?: Substitution
  /** For an associated type that is not yet known: whose it is, as `I` is in `I::Item`. */
  subject?: Value
  /** It is `this`, and stands for whichever subtype the receiver has. */
  self?: true
  /** It is `super`: lookup skips the type's own members. */
  inherited?: true
  /** It is what another type is derived from: lookup skips what is attached to it. */
  underlying?: true
}

/** A declaration together with what is known where it was found. */
export interface Candidate {
  entity: Entity
  substitution?: Substitution
  /** It was reached through its type, so a receiver comes as the first argument. */
  unbound?: true
}

/** Meanings for type parameters and for `this`. `next` applies to the result. */
export interface Substitution {
  types?: ReadonlyMap<Entity, Value>
  /** The type whose `this` is replaced by `self`. */
  owner?: Entity
  self?: Value
  next?: Substitution
}

export const UNKNOWN: Value = { kind: 'unknown' }
export const MISSING: Value = { kind: 'missing' }
export const NOTHING: Value = { kind: 'nothing' }
export const EXTERNAL: Value = { kind: 'external' }

/** Past this many, more options make a union slower and no more useful. */
const WIDEST_UNION = 12

export function instanceOf(type: Entity, args: Instance['args'] = []): Instance {
  return { kind: 'instance', type, args }
}

export function isKnown(value: Value): boolean {
  return value.kind !== 'unknown' && value.kind !== 'missing' && value.kind !== 'nothing'
}

/** Whether a value is unknown, or is a prelude's type parameter that nothing gave a meaning. */
export function isVacant(value: Value | undefined): boolean {
  if (value?.kind === 'instance') return value.type.unit.isPrelude && value.type.declaration.role === 'typeParameter'
  return !value || !isKnown(value)
}

export function optionsOf(value: Value): Value[] {
  return value.kind === 'union' ? value.items : [value]
}

/** Any of `values`. Those of which nothing is known are left out, so `Till | null` is a `Till`. */
export function unionOf(values: Value[]): Value {
  if (values.length === 1) return values[0]
  const items: Value[] = []
  const add = (option: Value): void => {
    if (isKnown(option) && items.length < WIDEST_UNION && !items.some((item) => isSame(item, option)))
      items.push(option)
  }
  for (const value of values) {
    if (value.kind === 'union') value.items.forEach(add)
    else add(value)
  }
  // Something external or else unknown may well be the repository's own.
  if (items.every(({ kind }) => kind === 'external') && values.includes(UNKNOWN)) return UNKNOWN
  // Keeping a union's identity lets what is known of it be used again.
  const same = values.find(
    (value) =>
      value.kind === 'union' &&
      value.items.length === items.length &&
      value.items.every((item, index) => item === items[index]),
  )
  if (same) return same
  if (items.length > 0) return items.length === 1 ? items[0] : { kind: 'union', items }
  return values[0] ?? UNKNOWN
}

export function isSame(a: Value | undefined, b: Value | undefined, reach = 4): boolean {
  if (a === b || reach === 0) return true
  if (!a || !b) return false
  const sameLists = (x: Instance['args'], y: Instance['args']): boolean =>
    x.length === y.length && x.every((item, index) => isSame(item, y[index], reach - 1))
  if (a.kind === 'instance' && b.kind === 'instance') return a.type === b.type && sameLists(a.args, b.args)
  if (a.kind === 'external' && b.kind === 'external') return a.name === b.name && a.holds === b.holds
  if (a.kind === 'class' && b.kind === 'class') return isSame(a.of, b.of, reach - 1)
  if (a.kind === 'module' && b.kind === 'module') return a.module === b.module
  if ('items' in a && 'items' in b) return a.kind === b.kind && sameLists(a.items, b.items)
  if ('candidates' in a && 'candidates' in b)
    return a.kind === b.kind && a.candidates[0].entity === b.candidates[0].entity
  return a.kind === b.kind
}

/** Whether a value is, or is made of, one of the repository's own types. */
export function isOwn(value: Value | undefined, reach = 3): boolean {
  if (!value || reach === 0) return false
  if (value.kind === 'instance') return !value.type.unit.isPrelude || value.args.some((arg) => isOwn(arg, reach - 1))
  if (value.kind === 'external') return value.holds === true
  return 'items' in value && value.items.some((item) => isOwn(item, reach - 1))
}
