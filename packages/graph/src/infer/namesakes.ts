/**
 * Finds the method that a call means by its name, where its receiver cannot say. A name alone misleads, since a library
 * may have it too. So the less the caller can see of a method, the more else must speak for it.
 *
 * @module
 */
import type { CallExpression, Ref } from '@codemap/core/lowered'
import { filesInSight } from '../link/imports.js'
import { calledName } from '../records/called-names.js'
import { acceptsCount } from '../resolve/arguments.js'
import { denote, evaluate } from '../resolve/evaluate.js'
import { ancestryOf, lineageOf } from '../resolve/hierarchy.js'
import type { Program } from '../resolve/program.js'
import { type Dialect, type Entity, symbolOf, type Unit } from '../resolve/unit.js'
import { isOwn, isVacant, optionsOf } from '../resolve/values.js'
import { bodyOf } from './body.js'
import { familiesNamed, narrowToRoot, ownMemberOf, typeHolding } from './families.js'

/** Beyond this many namesakes, listing them tells a reader nothing. */
export const MOST_CANDIDATES = 8

/** The methods that the member at `ref` may be when it is called. If one family fits best, its root stands for it. */
export function methodsMeant(program: Program, unit: Unit, ref: Ref): Entity[] {
  const member = unit.lowered.expressions.at(ref)
  if (member.form !== 'member') return []
  const all = familiesNamed(program, unit.dialect, member.name)
  const call = all.length > 0 ? bodyOf(unit).callOf(ref) : undefined
  const mayHold = call && possibleHolders(program, unit, ref, member.of)
  if (!call || !mayHold) return []
  const telling = [...bodyOf(unit).membersUsedOn(member.of)]
    .filter((name) => name !== member.name && !unit.dialect.standardNames.has(name))
    .slice(0, MOST_CANDIDATES)
  const isStandard = mayBeStandard(unit.dialect, member.name, call)
  if (isStandard && telling.length === 0) return []

  const sight = sightOf(program, unit)
  const fits = (method: Entity): boolean =>
    takes(method, call) && (!method.unit.isSupport || sight.has(method.unit)) && mayHold(method)
  const families = all.map((family) => family.filter(fits)).filter((family) => family.length > 0)
  const chosen = likeliest(program, unit, { ...member, telling, isStandard }, families)
  if (chosen.length === 1) return narrowToRoot(program, chosen[0])
  return chosen.length > MOST_CANDIDATES ? [] : chosen.flat()
}

/** What a call says of its receiver, `of`. */
interface Clues {
  name: string
  of: Ref
  /** The other members that are used on it, and that the standard library lacks. */
  telling: string[]
  /** The call may be one of the standard library's. */
  isStandard: boolean
}

/** The families that most speaks for. Each step is weaker than the one before. */
function likeliest(program: Program, unit: Unit, clues: Clues, families: Entity[][]): Entity[][] {
  const sight = sightOf(program, unit)
  // Where any file can use any class without an import, one import cannot choose among many namesakes.
  const isCommon = unit.dialect.traits.openTypes && families.length > MOST_CANDIDATES / 2
  const seen = isCommon ? families : families.filter((family) => family.some((method) => sight.has(method.unit)))
  const near = families.length > MOST_CANDIDATES * 2 ? seen : families
  const scores = near.map((family) => likeness(program, family, clues.telling))
  const best = Math.max(0, ...scores)
  if (best > 0) {
    const alike = near.filter((_, index) => scores[index] === best)
    return alike.some((family) => seen.includes(family)) ? alike.filter((family) => seen.includes(family)) : alike
  }
  if (clues.isStandard) return []
  if (seen.length === 1) return seen
  const isForeign = comesFromLibrary(program, unit, clues.of)
  const named = (seen.length > 0 || isForeign ? seen : families).filter((family) =>
    family.some((method) => isNamedAfter(unit, clues.of, typeHolding(program, method))),
  )
  if (named.length > 0) return named
  if (seen.length > 0 || isForeign) return seen
  const isPlain = !isCompound(clues.name)
  if (isPlain && clues.telling.length > 0) return []
  // A class that extends a library's may only be overriding a method that the library's own objects have.
  const original = near.filter(([method]) => !extendsLibrary(program, typeHolding(program, method)))
  const further = original.filter((family) => family.some((method) => isSeenSecondHand(program, unit, method.unit)))
  return further.length > 0 || isPlain ? further : original
}

function extendsLibrary(program: Program, type: Entity | undefined): boolean {
  return type !== undefined && ancestryOf(program, type)[0]?.kind === 'external'
}

/** Whether the receiver at `ref` is inferred to be a library's, or is what a method that only a library has returns. */
function comesFromLibrary(program: Program, unit: Unit, ref: Ref): boolean {
  const receiver = evaluate(program, unit, ref)
  if (!isVacant(receiver)) return receiver.kind !== 'function' && receiver.kind !== 'class' && !isOwn(receiver)
  const { expressions } = unit.lowered
  const source = expressions.at(ref)
  const method = source.form === 'call' && bodyOf(unit).callOf(source.of) ? expressions.at(source.of) : undefined
  if (method?.form !== 'member' || unit.dialect.standardNames.has(method.name)) return false
  return !program.names.isDeclared(method.name, unit.dialect)
}

/** Whether the variable at `ref` is called after a type, as `cash_till` and `@till` are after `Till`. */
function isNamedAfter(unit: Unit, ref: Ref, type: Entity | undefined): boolean {
  const { expressions } = unit.lowered
  const written = expressions.at(ref)
  const name = calledName(expressions, written.form === 'call' ? written.of : ref)
  const words = (text: string): string => `_${text.replace(/(?<=[a-z\d])(?=[A-Z])|\W/g, '_').toLowerCase()}`
  return name !== undefined && !!type?.declaration.name && words(name).endsWith(words(type.declaration.name))
}

/**
 * Which methods the receiver `of` may have as its `member`. One whose class is certain, and lacks the name, is an instance of a
 * subclass, or the `self` of a class that is mixed with others. A decorator may make anything of a function.
 */
function possibleHolders(
  program: Program,
  unit: Unit,
  member: Ref,
  of: Ref,
): ((method: Entity) => boolean) | undefined {
  if (program.memo.at(0, () => denote(program, unit, member)).kind !== 'missing') return () => true
  const receiver = program.memo.at(0, () => evaluate(program, unit, of))
  if (receiver.kind === 'function') return symbolOf(receiver.candidates[0].entity)?.annotations && (() => true)
  const instances = optionsOf(receiver).filter((option) => option.kind === 'instance')
  if (instances.length === 0 || instances.some(({ inherited }) => inherited)) return undefined
  if (instances.some(({ self, type }) => self && type.declaration.name.endsWith('Mixin'))) return () => true
  return (method) => {
    const type = typeHolding(program, method)
    const lineage = type ? lineageOf(program, type) : []
    return instances.some((instance) => lineage.includes(instance.type))
  }
}

function takes(method: Entity, call: CallExpression): boolean {
  const { parameters = [] } = method.declaration
  const hasLabel = (label: string): boolean =>
    label === '' || parameters.some(({ name, rest }) => rest || name === label)
  return acceptsCount({ entity: method }, call) && (call.spread === true || (call.labels ?? []).every(hasLabel))
}

/** How many of the other members that are used on the receiver one of the family's types has. */
function likeness(program: Program, family: Entity[], telling: string[]): number {
  if (telling.length === 0) return 0
  const counts = family.slice(0, MOST_CANDIDATES).map((method) => {
    const type = typeHolding(program, method)
    return type ? telling.filter((name) => ownMemberOf(program, type, name)).length : 0
  })
  const most = Math.max(...counts)
  return most * 2 > telling.length ? most : 0
}

/** The prelude leaves parameters out, but never requires one that the standard library does not. */
function mayBeStandard({ prelude, standardNames }: Dialect, name: string, call: CallExpression): boolean {
  if (!standardNames.has(name)) return false
  const methods = prelude.entities.filter((entity) => entity.declaration.name === name && prelude.holderOf(entity))
  const required = ({ declaration: { parameters = [] } }: Entity): number =>
    parameters.filter(({ optional, rest }) => !optional && !rest).length
  const isLabelled = call.labels?.some((label) => label !== '')
  return (
    methods.length === 0 || call.spread || isLabelled || methods.some((method) => required(method) <= call.args.length)
  )
}

/** A name of several words, such as `get_payload`, is seldom shared by chance. */
function isCompound(name: string): boolean {
  return /[a-z\d](_[a-z]|[A-Z])/.test(name)
}

function sightOf(program: Program, unit: Unit): Set<Unit> {
  const find = (): Set<Unit> => {
    // Asking for the imports notes them, where there are none too.
    void unit.imports
    return filesInSight(program, unit)
  }
  return program.memo.at(0, () => program.memo.ask(unit, unit, 'sight', new Set([unit]), find))
}

/** Whether a file that `unit` imports imports `target`. Where whole packages are in sight, that is nearly all files. */
function isSeenSecondHand(program: Program, unit: Unit, target: Unit): boolean {
  return !unit.dialect.traits.family && [...sightOf(program, unit)].some((file) => sightOf(program, file).has(target))
}
