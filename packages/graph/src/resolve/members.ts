/** Finds members: a type's own, those attached to it, those it inherits or embeds, and those it dereferences to. */
import { Space } from '@codemap/core/lowered'
import { nearest } from '../folders.js'
import { evaluate, instantiate, read } from './evaluate.js'
import { substitute, substitutionOf } from './generics.js'
import { adoptedBy, ancestryOf, tupleAsInstance } from './hierarchy.js'
import { unify } from './inference.js'
import { END, inModule, inPrelude, inScope, lookUp } from './names.js'
import { argumentFit, haveSameParameters } from './overloads.js'
import type { Program } from './program.js'
import type { Entity, Unit } from './unit.js'
import {
  type Candidate,
  EXTERNAL,
  type External,
  type Instance,
  isKnown,
  isOwn,
  MISSING,
  optionsOf,
  type Substitution,
  UNKNOWN,
  unionOf,
  type Value,
} from './values.js'

/** Enough for a pointer to a pointer to a guard, and an end to types that dereference to themselves. */
const LONGEST_DETOUR = 6

/** What `name` refers to on `receiver`, as seen from the file `from`. */
export function memberOf(
  program: Program,
  receiver: Value,
  name: string,
  space: number,
  from: Unit,
  reach = LONGEST_DETOUR,
): Value {
  if (reach === 0) return UNKNOWN
  const search: Search = { program, name, space, from, reach: reach - 1 }
  switch (receiver.kind) {
    case 'module':
      return inModule(program, receiver.module, name, space, from)
    case 'external':
      return externalMember(search, receiver)
    case 'instance':
      return seenThrough(instanceMember(search, receiver), false)
    case 'class':
      if (from.dialect.traits.staticPrefix) return ownMemberOfType(search, receiver.of)
      return seenThrough(
        receiver.of.kind === 'instance' ? instanceMember(search, receiver.of) : detour(search, receiver.of),
        true,
      )
    case 'tuple':
      if (/^\d+$/.test(name)) return receiver.items[Number(name)] ?? MISSING
      return detour(search, tupleAsInstance(program, receiver.items, from.dialect) ?? EXTERNAL)
    case 'union':
      return unionMember(search, receiver, receiver.items)
    case 'function':
      return functionMember(search, receiver, receiver.candidates[0])
    default:
      return UNKNOWN
  }
}

interface Search {
  program: Program
  name: string
  space: number
  from: Unit
  reach: number
}

function detour({ program, name, space, from, reach }: Search, receiver: Value): Value {
  return memberOf(program, receiver, name, space, from, reach)
}

/** Where a type's own members are apart from those of its instances. */
function ownMemberOfType(search: Search, instance: Value): Value {
  const { program, name, space, from } = search
  if (space === Space.type) return detour(search, instance)
  const own = detour({ ...search, name: from.dialect.traits.staticPrefix + name }, instance)
  if (own.kind === 'declared') return own
  const extended = optionsOf(read(program, detour({ ...search, name: '$extended' }, instance)))
  return extended.map((mixin) => detour(search, mixin)).find(({ kind }) => kind === 'declared') ?? own
}

/** A file tends to read the same few members of the same wide union again and again. */
function unionMember(search: Search, union: Value, items: Value[]): Value {
  const find = (): Value => unionOf(items.map((item) => detour(search, item)))
  if (items.length < 3 || search.reach < LONGEST_DETOUR - 1) return find()
  return search.program.memo.ask(search.from, union, `${search.space} ${search.name}`, UNKNOWN, find)
}

function instanceMember(search: Search, receiver: Instance): Value {
  const { program } = search
  const { traits } = receiver.type.unit.dialect
  const self: Instance = receiver.inherited ? { ...receiver, inherited: undefined } : receiver
  const own = receiver.inherited ? undefined : ownMember(search, receiver, self)
  const gathers = traits.overloads && isForCall(search.space) && search.name !== traits.constructorName
  // A pointer from the prelude leads to its target first, even where the repository implements a trait for pointers.
  const isForeign = own?.kind === 'declared' && own.partial && receiver.type.unit.isPrelude
  if (own && !gathers && !isForeign) return own

  let found = isForeign ? undefined : own
  let fallback = MISSING
  const reachesOwn = !receiver.type.unit.isPrelude || traits.openTypes
  const substitution = substitutionOf(program, receiver)
  for (const generic of ancestryOf(program, receiver.type)) {
    if (generic.kind !== 'instance') {
      const isClosed = generic.kind === 'external' && !traits.openTypes
      const member = isClosed ? EXTERNAL : detour(search, substitute(program, generic, substitution))
      if (member.kind !== 'external' && isKnown(member)) return found ?? member
      if (fallback !== UNKNOWN && member.kind !== 'missing') fallback = member.kind === 'external' ? EXTERNAL : UNKNOWN
    } else if (mayHave(search, generic.type) && (reachesOwn || generic.type.unit.isPrelude)) {
      const ancestor = substitute(program, generic, substitution)
      const member = ancestor.kind === 'instance' ? ownMember(search, ancestor, self) : undefined
      if (member && !gathers) return member
      if (member) found = found ? addOverloads(program, found, member) : member
    } else if (generic.type.declaration.role === 'typeParameter' && substitution) {
      const meant = substitute(program, generic, substitution)
      const member = meant.kind === 'instance' && meant.type === generic.type ? MISSING : detour(search, meant)
      if (member.kind !== 'external' && isKnown(member)) return found ?? member
    }
  }
  if (found) return found
  const target = dereferenced(search, receiver)
  const further = target ? detour(search, target) : MISSING
  if (further.kind === 'declared') return further
  const blanket = own ?? blanketMember(search, self)
  if (blanket) return blanket
  if (further.kind !== 'missing') return further
  if (isNeverExternal(search.name) || /^\d/.test(search.name)) return MISSING
  if (fallback !== MISSING) return fallback
  if (receiver.type.declaration.role === 'typeParameter') return UNKNOWN
  // A prelude lists only some members. Those whose names are reserved for the lowering, it lists in full.
  const isReserved = /^(\$|__)/.test(search.name) || search.space === Space.type
  const indexed = traits.indexName && !isReserved ? detour({ ...search, name: traits.indexName }, receiver) : MISSING
  if (indexed.kind !== 'missing') return indexed
  return receiver.type.unit.isPrelude && !isReserved
    ? { kind: 'external', ...(isOwn(receiver) && { holds: true }) }
    : MISSING
}

function isForCall(space: number): boolean {
  return (space & (Space.callable | Space.value)) === Space.callable
}

/** A lowering asks for a name that starts with `=` to find out whether it is there, so "perhaps" is no answer. */
export function isNeverExternal(name: string): boolean {
  return name.startsWith('=')
}

function mayHave({ program, name }: Search, type: Entity): boolean {
  const { members } = type.declaration
  return (
    (members !== undefined && type.unit.bindings(members, name) !== undefined) ||
    program.attachments.to(type).length > 0
  )
}

/** The members that `owner`'s own type declares or has attached. `self` is the receiver, which may be a subtype. */
function ownMember(search: Search, owner: Instance, self: Value): Value | undefined {
  const { program, name, space } = search
  const { unit, declaration } = owner.type
  const declared =
    declaration.members === undefined ? undefined : inScope(program, { unit, scope: declaration.members }, name, space)
  const { openTypes, overloads } = unit.dialect.traits
  if (!declared && owner.underlying) return undefined
  if (!declared && !openTypes) return attachedMember(search, owner, program.attachments.to(owner.type), unit.isPrelude)
  const known = substitutionOf(program, owner)
  const substitution = { types: known?.types, owner: owner.type, self, next: known?.next }
  const own = declared && within(program, declared, substitution)
  if (!openTypes || (own && !(overloads && space & Space.callable))) return own
  const attached = attachedMember(search, owner, program.attachments.to(owner.type), false, substitution)
  if (!own || !attached) return own ?? attached
  // A prelude's signatures are loose, so they hide nothing.
  return unit.isPrelude ? addOverloads(program, attached, own) : addOverloads(program, own, attached)
}

/** Inherent members hide those that implement a trait; among the latter, the arguments choose. */
function attachedMember(
  search: Search,
  receiver: Value,
  attachments: Entity[],
  isForeign: boolean,
  next?: Substitution,
): Value | undefined {
  if (attachments.length === 0) return undefined
  const { program, name, space, from } = search
  const matches: { candidates: Candidate[]; rank: number }[] = []
  for (const { unit, declaration } of attachments) {
    const { openTypes } = unit.dialect.traits
    const member = inScope(program, { unit, scope: declaration.members ?? 0 }, name, space, openTypes && unit !== from)
    if (member?.kind !== 'declared' || program.modulesOf(unit)?.sees?.(from, unit) === false) continue
    const target = evaluate(program, unit, declaration.type)
    const types = new Map<Entity, Value>()
    unify(program, target, receiver, types)
    const isLeftOut =
      unit.excluded ||
      unit.bindings(declaration.members ?? 0, name)?.every(({ condition }) => program.isExcluded(unit, condition))
    const fits =
      target.kind !== 'instance' ||
      receiver.kind !== 'instance' ||
      target.args.every((arg, index) => argumentFit(program, arg ?? UNKNOWN, receiver.args[index] ?? UNKNOWN) >= 0)
    if (!fits && isForeign && !unit.isPrelude) continue
    const preference = openTypes ? 0 : (declaration.supertypes ? 2 : 0) + (unit.isPrelude ? 0 : 1)
    const rank = (fits ? 0 : 8) + (isLeftOut ? 4 : 0) + preference
    matches.push({
      rank,
      candidates: member.candidates.map(({ entity }) => ({ entity, substitution: { types, self: receiver, next } })),
    })
  }
  if (matches.length === 0) return undefined
  const best = Math.min(...matches.map(({ rank }) => rank))
  const candidates = matches.filter(({ rank }) => rank === best).flatMap((match) => match.candidates)
  const { openTypes, overloads } = candidates[0].entity.unit.dialect.traits
  // Without overloads, one of several definitions of a member replaces the others.
  if (openTypes && !overloads && candidates.length > 1)
    return {
      kind: 'declared',
      candidates: [nearest(candidates, from.path, ({ entity }) => entity.unit.path) as Candidate],
    }
  return isForeign && !candidates[0].entity.unit.isPrelude
    ? { kind: 'declared', candidates, partial: true }
    : { kind: 'declared', candidates }
}

function within(program: Program, member: Value, substitution: Substitution): Value {
  if (member.kind !== 'declared') return substitute(program, member, substitution)
  return { kind: 'declared', candidates: member.candidates.map(({ entity }) => ({ entity, substitution })) }
}

/** Adds the inherited overloads that `nearer` does not override. */
export function addOverloads(program: Program, nearer: Value, inherited: Value): Value {
  if (nearer.kind !== 'declared' || inherited.kind !== 'declared') return nearer
  const added = inherited.candidates.filter(
    (candidate) => !nearer.candidates.some((own) => haveSameParameters(program, own, candidate)),
  )
  return { kind: 'declared', candidates: [...nearer.candidates, ...added] }
}

function dereferenced(search: Search, receiver: Instance): Value | undefined {
  const name = receiver.type.unit.dialect.traits.dereferenceName
  if (name === undefined || name === search.name) return undefined
  const target = detour({ ...search, name, space: Space.type }, receiver)
  return target.kind === 'declared' ? instantiate(read(search.program, target)) : undefined
}

/** A member that the receiver gets because it meets a bound, as in `impl<R: Read> ReadExt for R`. */
function blanketMember(search: Search, receiver: Value): Value | undefined {
  const { program, name, space, from } = search
  for (const blanket of program.attachments.blankets()) {
    const { unit, declaration } = blanket
    if (unit.dialect !== from.dialect || space === Space.type) continue
    const trait = evaluate(program, unit, declaration.supertypes?.[0])
    const isImplemented = unit.bindings(declaration.members ?? 0, name) !== undefined
    if (trait.kind !== 'instance' || trait.type.unit.isPrelude || !(isImplemented || mayHave(search, trait.type)))
      continue
    if (
      !isImported(search, trait.type) ||
      argumentFit(program, evaluate(program, unit, declaration.type), receiver) < 0
    )
      continue
    const member = attachedMember(search, receiver, [blanket], false) ?? ownMember(search, trait, receiver)
    if (member) return member
  }
  return undefined
}

/** A trait's methods can be called only where the trait itself is in scope. */
function isImported({ program, from }: Search, trait: Entity): boolean {
  const { name } = trait.declaration
  if (trait.unit === from || from.imports.some(({ names }) => names.some((taken) => taken.name === name))) return true
  return lookUp(program, from, END, { form: 'name', name, scope: 0, space: Space.type }, Space.type).kind === 'declared'
}

function externalMember(search: Search, receiver: External): Value {
  const { program, name, space, from } = search
  if (isNeverExternal(name)) return MISSING
  const { openTypes } = from.dialect.traits
  const attachments = receiver.name === undefined ? [] : program.attachments.toExternal(receiver.name, from)
  const attached = attachedMember(search, receiver, attachments, !openTypes)
  if (attached) return attached
  for (const adopted of openTypes ? adoptedBy(program, receiver, from) : []) {
    const member = detour(search, adopted)
    if (member.kind === 'declared') return member
  }
  if (receiver.holds) return receiver.name === undefined ? UNKNOWN : { kind: 'external', holds: true }
  const known = receiver.path ? inPrelude(program, from.dialect, name, space) : undefined
  return known ?? (receiver.path ? { kind: 'external', name, path: true } : EXTERNAL)
}

/** A function has members too: a variant's fields, what JavaScript assigns to it, and the prelude's `bind`. */
function functionMember(search: Search, receiver: Value, { entity, substitution }: Candidate): Value {
  const { program, from } = search
  const own = ownMember(search, { kind: 'instance', type: entity, args: [], captured: substitution }, receiver)
  if (own) return own
  const type = inPrelude(program, from.dialect, 'Function', Space.type)
  const shared = type && from.dialect.traits.callName ? instantiate(read(program, type)) : undefined
  return (shared?.kind === 'instance' ? ownMember(search, shared, receiver) : undefined) ?? MISSING
}

/** A member as it is when reached through its type, or through an instance. */
function seenThrough(member: Value, viaType: boolean): Value {
  if (member.kind !== 'declared' || (!viaType && member.candidates.length === 1)) return member
  const fitting = member.candidates.filter(({ entity }) => Boolean(entity.declaration.static) === viaType)
  const unbind = (candidate: Candidate): Candidate =>
    viaType && candidate.entity.declaration.receiver ? { ...candidate, unbound: true } : candidate
  return { ...member, candidates: (fitting.length > 0 ? fitting : member.candidates).map(unbind) }
}
