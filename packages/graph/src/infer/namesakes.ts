/**
 * Finds the method that a call means by its name, where its receiver cannot say. A name alone misleads, since a library
 * may have it too. So the less the caller can see of a method, the more else must speak for it.
 *
 * @module
 */
import type { CallExpression, Ref } from '@codemap/core/lowered'
import { filesInSight } from '../link/imports.js'
import { acceptsCount } from '../resolve/arguments.js'
import { evaluate } from '../resolve/evaluate.js'
import { lineageOf } from '../resolve/hierarchy.js'
import type { Program } from '../resolve/program.js'
import { type Dialect, type Entity, symbolOf, type Unit } from '../resolve/unit.js'
import { isKnown, optionsOf, type Value } from '../resolve/values.js'
import { bodyOf } from './body.js'
import { familiesNamed, narrowToRoot, ownMemberOf, typeHolding } from './families.js'

/** Beyond this many namesakes, listing them tells a reader nothing. */
export const MOST_CANDIDATES = 8

/** The methods that the member at `ref` may be when it is called. If one family fits best, its root stands for it. */
export function methodsMeant(program: Program, unit: Unit, ref: Ref): Entity[] {
  const member = unit.lowered.expressions.at(ref)
  if (member.form !== 'member') return []
  const { name, of } = member
  const all = familiesNamed(program, unit.dialect, name)
  const call = all.length > 0 ? bodyOf(unit).callOf(ref) : undefined
  const mayHold = call && possibleHolders(program, unit, of)
  if (!call || !mayHold) return []

  const sight = sightOf(program, unit)
  const isSeen = (method: Entity): boolean => sight.has(method.unit)
  const fits = (method: Entity): boolean =>
    takes(method, call) && (!method.unit.isSupport || isSeen(method)) && mayHold(method)
  const families = all.map((family) => family.filter(fits)).filter((family) => family.length > 0)
  const seen = families.filter((family) => family.some(isSeen))
  const near = families.length > MOST_CANDIDATES * 2 ? seen : families
  const others = [...bodyOf(unit).membersUsedOn(of)].filter((each) => each !== name)
  const scores = near.map((family) => likeness(program, family, others))
  const best = Math.max(0, ...scores)
  const alike = near.filter((_, index) => scores[index] === best)

  const chosen = ((): Entity[][] => {
    const alikeAndSeen = alike.filter((family) => seen.includes(family))
    if (best === 0 && mayBeStandard(unit.dialect, name, call)) return []
    if (alikeAndSeen.length > 0) return alikeAndSeen
    if (best > 0) return alike
    const further = alike.filter((family) => family.some((method) => isSeenSecondHand(program, unit, method.unit)))
    return further.length > 0 || !isCompound(name) ? further : alike
  })()
  if (chosen.length === 1) return narrowToRoot(program, chosen[0])
  return chosen.length > MOST_CANDIDATES ? [] : chosen.flat()
}

/**
 * Which methods the receiver at `ref` may have. One whose class is certain, and lacks the name, is an instance of a
 * subclass, or the `self` of a class that is mixed with others. A decorator may make anything of a function.
 */
function possibleHolders(program: Program, unit: Unit, ref: Ref): ((method: Entity) => boolean) | undefined {
  const receiver = program.memo.at(0, () => evaluate(program, unit, ref))
  const isOpen = (option: Value): boolean =>
    !isKnown(option) || (option.kind === 'instance' && option.type.declaration.role === 'typeParameter')
  if (optionsOf(receiver).some(isOpen)) return () => true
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
function likeness(program: Program, family: Entity[], members: string[]): number {
  const { standardNames } = family[0].unit.dialect
  const telling = members.filter((name) => !standardNames.has(name)).slice(0, MOST_CANDIDATES)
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
