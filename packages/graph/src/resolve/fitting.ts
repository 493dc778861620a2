/**
 * Lookup for languages in which a declaration hides another only if it suits the call. Meanings are tried nearest
 * first: a receiver's members, then the extensions in sight. The first that certainly suits is taken; failing that, the
 * first that might.
 *
 * @module
 */
import { type CallExpression, type Expression, type Ref, Space } from '@codemap/core/lowered'
import { acceptsCount } from './arguments.js'
import { signaturesOf } from './calls.js'
import { evaluate, instantiate, read } from './evaluate.js'
import { substitute } from './generics.js'
import { unify } from './inference.js'
import { memberOf } from './members.js'
import { lookUp } from './names.js'
import { argumentFit, LOOSE, mayAccept } from './overloads.js'
import type { Program } from './program.js'
import type { Entity, Unit } from './unit.js'
import { type Candidate, EXTERNAL, isKnown, MISSING, type Value } from './values.js'

type Use = Extract<Expression, { form: 'name' | 'member' }>
type Declared = Extract<Value, { kind: 'declared' }>

/** What the name or member at `position` refers to. */
export function findFitting(program: Program, unit: Unit, position: Ref, use: Use, space: number): Value {
  const call = use.call === undefined ? undefined : (unit.lowered.expressions.at(use.call) as CallExpression)
  const findHeld = (): Value => new Search(program, unit, position, use, Space.value, undefined).run()
  const local = call && use.form === 'name' && isLocal(unit, use) ? findHeld() : undefined
  const isUnnamed = local?.kind === 'declared' && local.candidates[0].entity.declaration.name === ''
  if (local && (local.kind === 'function' || isUnnamed)) return local
  const found = new Search(program, unit, position, use, space, call).run()
  if (!call || (found.kind !== 'missing' && found.kind !== 'external')) return found
  // What is called may be a variable that holds a function, or an object that can be called.
  const held = local ?? findHeld()
  if (held.kind === 'missing' || held.kind === 'external') return found
  if (held.kind !== 'declared') return held
  if (held.candidates[0].entity.declaration.role !== 'value') return found
  const value = read(program, held)
  return found.kind === 'missing' || !isKnown(value) || signaturesOf(program, value).length > 0 ? held : found
}

function isLocal(unit: Unit, { name, scope: start }: Extract<Use, { form: 'name' }>): boolean {
  for (let scope = start; scope > 0; scope = unit.lowered.scopes.at(scope).parent)
    if (unit.bindingsUnnoted(scope, name)) return true
  return false
}

class Search {
  /** The first meaning that might suit. */
  private second: Value | undefined
  /** Something was found that takes other arguments, so what is meant is declared outside. */
  private isPassedOver = false
  private extensions: Candidate[][] | undefined

  constructor(
    private readonly program: Program,
    private readonly unit: Unit,
    private readonly position: Ref,
    private readonly use: Use,
    private readonly space: number,
    private readonly call: CallExpression | undefined,
  ) {}

  run(): Value {
    const { program, unit, use, space } = this
    if (use.form === 'name') {
      const sift = (found: Value, receiver?: Value): Value | undefined =>
        receiver ? this.onReceiver(found, receiver, false) : found.kind === 'missing' ? undefined : this.suiting(found)
      const found = lookUp(program, unit, this.position, use, space, sift)
      return found.kind === 'external' || isStandard(found) ? this.outside(found) : found
    }
    const receiver = evaluate(program, unit, use.of)
    const member = memberOf(program, receiver, use.name, space, unit)
    const found = this.onReceiver(member, receiver, true)
    if (found) return isStandard(found) ? this.outside(found) : found
    if (member.kind === 'external') return this.outside(member)
    return this.second ?? (this.isPassedOver ? EXTERNAL : (this.getter(receiver, member) ?? member))
  }

  /** The repository may add a constructor to a type from outside. */
  private outside(found: Value): Value {
    const { program, unit, call } = this
    const { constructorName, openTypes } = unit.dialect.traits
    const type = call?.construct && openTypes ? instantiate(read(program, found)) : MISSING
    const added = isKnown(type) ? memberOf(program, type, constructorName ?? '', Space.callable, unit) : MISSING
    const maker = added.kind === 'declared' && !isStandard(added) ? this.suiting(added) : undefined
    return maker ?? (found.kind === 'external' ? (this.second ?? found) : found)
  }

  /** A member of the standard library gives way to the repository's extension, since it is often one itself. */
  private onReceiver(member: Value, receiver: Value, isWritten: boolean): Value | undefined {
    const isFound = isKnown(member) && member.kind !== 'external'
    const own = isFound && !isStandard(member) ? this.suiting(member, receiver) : undefined
    if (own) return own
    const standard = isStandard(member) ? member : undefined
    if (receiver.kind === 'module' || (!isWritten && !isKnown(receiver))) return standard
    for (const level of this.extensionsInSight()) {
      if (standard && level[0].entity.unit.isPrelude) break
      const extension = this.extending(level, receiver.kind === 'class' ? receiver.of : receiver)
      const kept = extension && this.suiting(extension)
      if (kept) return kept
    }
    return standard
  }

  /** Those of `found` that take the call's arguments. */
  private suiting(found: Value, receiver?: Value): Value | undefined {
    const { program, unit, call } = this
    if (found.kind !== 'declared') return found
    const counted = call ? found.candidates.filter((candidate) => this.takesCount(candidate, call)) : found.candidates
    const typed = call
      ? counted.filter((each) => each.entity.declaration.role !== 'function' || mayAccept(program, unit, call, each))
      : counted
    if (typed.length > 0 && !found.doubtful) return { ...found, candidates: ofOneSort(typed) }
    // A type from outside has members that are not known, one of which suits better than one that is known not to.
    const isForeign = receiver?.kind === 'external' || (receiver?.kind === 'instance' && receiver.type.unit.isPrelude)
    const possible = typed.length > 0 || isForeign || found.candidates[0].entity.declaration.self ? typed : counted
    if (possible.length > 0) this.second ??= { ...found, candidates: ofOneSort(possible) }
    else this.isPassedOver = true
    return undefined
  }

  private takesCount(candidate: Candidate, call: CallExpression): boolean {
    const { unit, declaration } = candidate.entity
    if (declaration.role === 'function')
      return acceptsCount(candidate, call) || (unit.isPrelude && declaration.parameters?.length === 0)
    if (declaration.role !== 'type' || unit.dialect.traits.argumentLabels) return true
    const makers = signaturesOf(this.program, read(this.program, { kind: 'declared', candidates: [candidate] }))
    return makers.length === 0 || makers.some((maker) => acceptsCount(maker, call))
  }

  /** The extensions of this name, scope by scope. */
  private extensionsInSight(): Candidate[][] {
    const { program, unit, use, call } = this
    if (this.extensions || use.scope === undefined) return this.extensions ?? []
    const levels: Candidate[][] = []
    const collect = (found: Value): undefined => {
      const candidates = found.kind === 'declared' ? found.candidates : []
      const level = candidates.filter(
        ({ entity: { declaration } }) =>
          declaration.self !== undefined &&
          (declaration.role === 'function') === (call !== undefined || this.space === Space.callable),
      )
      if (level.length > 0) levels.push(level)
    }
    const name = { form: 'name', name: use.name, scope: use.scope, space: Space.extension } as const
    collect(lookUp(program, unit, this.position, name, Space.extension, collect))
    this.extensions = levels
    return levels
  }

  /** Those of `level` that are for the type nearest to the receiver's. */
  private extending(level: Candidate[], receiver: Value): Declared | undefined {
    const { program } = this
    const scored = level.map(({ entity, substitution }) => {
      const extended = substitute(program, evaluate(program, entity.unit, entity.declaration.self), substitution)
      const types = new Map<Entity, Value>()
      unify(program, extended, receiver, types)
      const fit = isAnything(extended) ? LOOSE : argumentFit(program, extended, receiver)
      const isCounted = !this.call || this.takesCount({ entity }, this.call)
      return { candidate: { entity, substitution: { types, next: substitution } }, fit: isCounted ? fit : -1 }
    })
    const best = Math.max(...scored.map(({ fit }) => fit))
    const candidates = scored.filter(({ fit }) => fit === best).map(({ candidate }) => candidate)
    if (best >= LOOSE) return { kind: 'declared', candidates }
    const isCommon =
      level[0].entity.unit.isPrelude || (!isKnown(receiver) && this.unit.dialect.standardNames.has(this.use.name))
    return best < 0 || isCommon ? undefined : { kind: 'declared', candidates, doubtful: true }
  }

  /** Another language's `getName()` is read as `name`. */
  private getter(receiver: Value, member: Value): Value | undefined {
    const { program, unit, use, call } = this
    if (call || member.kind !== 'missing' || receiver.kind !== 'instance') return undefined
    const name = /^is[A-Z]/.test(use.name) ? use.name : `get${use.name[0].toUpperCase()}${use.name.slice(1)}`
    const method = memberOf(program, receiver, name, Space.callable, unit)
    if (method.kind !== 'declared') return undefined
    const [{ entity, substitution }] = method.candidates
    if (entity.unit.dialect === unit.dialect) return undefined
    return substitute(program, evaluate(program, entity.unit, entity.declaration.type), substitution)
  }
}

function isStandard(found: Value): boolean {
  return found.kind === 'declared' && found.candidates.every(({ entity }) => entity.unit.isPrelude)
}

function isAnything(type: Value): boolean {
  return type.kind === 'instance' && type.type.declaration.role === 'typeParameter' && !type.type.declaration.supertypes
}

/** A function may be named like a type. The type is meant if it can be made. */
function ofOneSort(candidates: Candidate[]): Candidate[] {
  const functions = candidates.filter(({ entity }) => entity.declaration.role === 'function')
  if (functions.length === candidates.length) return candidates
  const other = candidates.find(
    ({ entity: { declaration } }) => declaration.role !== 'function' && !declaration.isAbstract,
  )
  return other ? [other] : functions.length > 0 ? functions : candidates.slice(0, 1)
}
