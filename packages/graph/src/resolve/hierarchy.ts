/** A type's supertypes, declared or attached, and its methods. */
import { Space } from '@codemap/core/lowered'
import { evaluate, instantiate, read } from './evaluate.js'
import { selfOf, substitute, substitutionOf } from './generics.js'
import { unify } from './inference.js'
import { Table } from './memo.js'
import { inPrelude } from './names.js'
import type { Program } from './program.js'
import { type Dialect, type Entity, symbolOf, type Unit } from './unit.js'
import { type External, type Instance, instanceOf, optionsOf, UNKNOWN, unionOf, type Value } from './values.js'

/** An instance of the type that an attachment is for. In JavaScript that type may be a function. */
export function attachedTo(program: Program, { unit, declaration }: Entity): Value {
  const [target] = optionsOf(instantiate(evaluate(program, unit, declaration.type)))
  return target.kind === 'function' ? instanceOf(target.candidates[0].entity) : target
}

/** Far more supertypes than people give a type. It keeps a generated chain of classes from taking quadratic time. */
const LONGEST_ANCESTRY = 100

/**
 * Every supertype of `type`, in terms of its own type parameters, with each before its own supertypes. A supertype
 * that is external or unknown is listed as that value.
 */
export function ancestryOf(program: Program, type: Entity): Value[] {
  if (program.memo.level > 0) return program.memo.at(0, () => ancestryOf(program, type))
  return program.memo.get(type.unit, Table.ancestries, type.index, NO_ANCESTRY, findAncestry)
}

const NO_ANCESTRY: Value[] = []

function findAncestry(program: Program, unit: Unit, index: number): Value[] {
  const type = unit.entity(index)
  const all = supertypesOf(program, type).flatMap((supertype) => {
    if (supertype.kind !== 'instance') return [supertype]
    const substitution = substitutionOf(program, supertype)
    return [
      supertype,
      ...ancestryOf(program, supertype.type).map((ancestor) => substitute(program, ancestor, substitution)),
    ]
  })
  const root =
    type.declaration.role === 'type'
      ? preludeType(program, type.unit.dialect, type.unit.dialect.traits.rootType)
      : undefined
  if (root) all.push(root)
  // Keeping the last of each puts a shared base after all that inherit from it.
  const seen = new Set<unknown>([type])
  const isNew = (value: Value): boolean => {
    const key = value.kind === 'instance' ? value.type : value.kind === 'external' ? value.name : value
    return !seen.has(key) && Boolean(seen.add(key))
  }
  const ancestry = all.reverse().filter(isNew).reverse()
  return ancestry.length > LONGEST_ANCESTRY ? [...ancestry.slice(0, LONGEST_ANCESTRY), UNKNOWN] : ancestry
}

/** `type` and every declared type that it inherits from. */
export function lineageOf(program: Program, type: Entity): Entity[] {
  return [
    type,
    ...ancestryOf(program, type).flatMap((ancestor) => (ancestor.kind === 'instance' ? [ancestor.type] : [])),
  ]
}

/** The direct supertypes of `type`, declared or attached. */
export function supertypesOf(program: Program, type: Entity): Value[] {
  const declared = (type.declaration.supertypes ?? []).map((ref): Value => {
    const supertype = evaluate(program, type.unit, ref)
    return type.declaration.derived && supertype.kind === 'instance' ? { ...supertype, underlying: true } : supertype
  })
  const attached = program.attachments.to(type).flatMap(({ unit, declaration }) => {
    if (!declaration.supertypes) return []
    const types = new Map<Entity, Value>()
    unify(program, evaluate(program, unit, declaration.type), selfOf(program, type), types)
    return declaration.supertypes.map((ref) => substitute(program, evaluate(program, unit, ref), { types }))
  })
  return [...declared, ...attached].filter((supertype) => supertype.kind !== 'nothing').map(withoutSelf)
}

/** The repository's interfaces that it attaches to a type from outside. */
export function adoptedBy(program: Program, { name }: External, from: Unit): Instance[] {
  return (name === undefined ? [] : program.attachments.toExternal(name, from))
    .flatMap(({ unit, declaration }) => (declaration.supertypes ?? []).map((ref) => evaluate(program, unit, ref)))
    .filter((supertype) => supertype.kind === 'instance')
}

function withoutSelf(value: Value): Value {
  return value.kind === 'instance' && value.self ? { ...value, self: undefined } : value
}

/** `instance` seen as its supertype `type`, if it is one. */
export function asAncestor(program: Program, instance: Instance, type: Entity): Instance | undefined {
  if (instance.type === type) return instance
  const generic = ancestryOf(program, instance.type).find(
    (ancestor) => ancestor.kind === 'instance' && ancestor.type === type,
  )
  const ancestor = generic && substitute(program, generic, substitutionOf(program, instance))
  return ancestor?.kind === 'instance' ? ancestor : undefined
}

export function preludeType(program: Program, dialect: Dialect, name: string | undefined): Instance | undefined {
  const declared = name === undefined ? undefined : inPrelude(program, dialect, name, Space.type)
  const instance = declared && instantiate(read(program, declared))
  return instance?.kind === 'instance' ? instance : undefined
}

export function tupleAsInstance(program: Program, items: Value[], dialect: Dialect): Instance | undefined {
  const sequence = preludeType(program, dialect, dialect.traits.tupleType)
  return sequence && instanceOf(sequence.type, [unionOf(items)])
}

/** The functions among a type's own members, one for each symbol. */
export function methodsOf({ unit, declaration }: Entity): Entity[] {
  const methods = new Map<number | undefined, Entity>()
  for (const { value } of declaration.members === undefined ? [] : unit.allBindings(declaration.members)) {
    const member = unit.entityAt(value)
    const isProperty = member && symbolOf(member)?.kind === 'property'
    if (member?.declaration.symbol !== undefined && (member.declaration.role === 'function' || isProperty))
      methods.set(member.declaration.symbol, member)
  }
  return [...methods.values()]
}
