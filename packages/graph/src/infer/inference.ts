/**
 * A layer over the evaluator for code that states no types. Where the evaluator does not know a value, it is asked
 * again at a higher level, and this layer fills in what it can: a parameter from its callers, a field from what is
 * assigned to it, a container from what is put in, and a method from its name. All that comes of it is a guess.
 *
 * Each step to a caller or an assignment goes one level down, so the work ends and has no cycles of its own. Solving
 * for a fixed point over the whole program was rejected, since an update could not redo a part of it.
 *
 * @module
 */
import { type CallExpression, type Ref, Store } from '@codemap/core/lowered'
import { choiceAt, resultOf } from '../resolve/calls.js'
import { denote, evaluate } from '../resolve/evaluate.js'
import { About } from '../resolve/keys.js'
import type { Inference, Program } from '../resolve/program.js'
import type { Unit } from '../resolve/unit.js'
import { type Candidate, EXTERNAL, isKnown, isOwn, isVacant, optionsOf, type Value } from '../resolve/values.js'
import { agreedOn, givenByCallers } from './callers.js'
import { overriding } from './families.js'
import { methodsMeant } from './namesakes.js'
import { assignedTo, filled, putInto } from './stores.js'

/** How many calls and assignments a value is followed through. Each level costs time, and widens what an edit makes stale. */
const LEVELS = 3

/** Asks the evaluator a question with inference switched on. */
export function inferring<Result>(program: Program, unit: Unit, ask: () => Result): Result {
  program.inference = INFERENCE
  return program.memo.at(unit.dialect.traits.dynamic ? LEVELS : 1, ask)
}

const INFERENCE: Inference = {
  value(program, unit, ref, compute) {
    const certain = program.memo.at(0, () => evaluate(program, unit, ref))
    if (unit.isPrelude || isWhole(certain)) return certain
    const computed = compute()
    const value = isWhole(computed) ? computed : (fillIn(program, unit, ref, computed) ?? computed)
    return isKnown(value) ? value : certain
  },

  denotation(program, unit, ref, space, find) {
    const certain = program.memo.at(0, () => denote(program, unit, ref, space))
    const isFinal = certain.kind === 'declared' && !certain.candidates[0].substitution
    if (isFinal || certain.kind === 'module' || (certain.kind === 'external' && certain.path)) return certain
    const found = find()
    if (isKnown(found) || !unit.dialect.traits.dynamic) return found
    const meant = methodsMeant(program, unit, ref)
    return meant.length === 1 ? { kind: 'declared', candidates: [{ entity: meant[0] }], doubtful: true } : found
  },
}

/** Whether inference has nothing to add to a value. */
function isWhole(value: Value | undefined, reach = 3): boolean {
  if (!value || isVacant(value)) return false
  if (reach === 0) return true
  const allWhole = (items: (Value | undefined)[]): boolean => items.every((item) => isWhole(item, reach - 1))
  if (value.kind === 'function') return !isFunctionType(value) && !isOfContainer(value.candidates[0])
  if ('items' in value) return value.items.length > 0 && allWhole(value.items)
  if (value.kind !== 'instance' || !value.type.unit.isPrelude || !value.type.declaration.typeParameters) return true
  return value.args.length > 0 && allWhole(value.args)
}

/** What such a method gives depends on the items of its receiver. */
function isOfContainer({ entity, substitution }: Candidate): boolean {
  return entity.unit.isPrelude && substitution?.self !== undefined && !isWhole(substitution.self, 2)
}

function isFunctionType(value: Value): boolean {
  const declaration = value.kind === 'function' ? value.candidates[0].entity.declaration : undefined
  return declaration?.isAbstract === true && declaration.name === ''
}

function fillIn(program: Program, unit: Unit, ref: Ref, value: Value): Value | undefined {
  const expression = unit.lowered.expressions.at(ref)
  const { dynamic, indexName } = unit.dialect.traits
  if (!dynamic)
    return expression.form === 'argument' && isForLibrary(program, unit, expression.of) ? EXTERNAL : undefined
  switch (expression.form) {
    case 'given':
      return givenByCallers(program, unit, expression.of, expression.index)
    case 'call':
      if (value.kind === 'nothing') return returnedByOverrides(program, unit, ref)
      return isFunctionType(value) ? returnedBy(program, unit, ref) : undefined
    case 'name':
    case 'member': {
      if (isKnown(value)) return filled(program, unit, ref, value)
      if (expression.form === 'name') return undefined
      const takes = expression.name === Store.take || expression.name === indexName
      return takes ? putInto(program, unit, expression.of) : assignedTo(program, denote(program, unit, ref))
    }
    default:
      return undefined
  }
}

/** Where types are stated, a library that is given none of the repository's can hand only its own to a callback. */
function isForLibrary(program: Program, unit: Unit, ref: Ref): boolean {
  const { of, args } = unit.lowered.expressions.at(ref) as CallExpression
  const callee = evaluate(program, unit, of)
  const isForeign = (value: Value): boolean => isKnown(value) && value.kind !== 'class' && !isOwn(value)
  return (
    callee.kind === 'external' &&
    !callee.holds &&
    args.every((arg) => unit.entityAt(arg) !== undefined || optionsOf(evaluate(program, unit, arg)).every(isForeign))
  )
}

/** A method that returns nothing may only be there to be overridden. */
function returnedByOverrides(program: Program, unit: Unit, ref: Ref): Value | undefined {
  const [chosen] = choiceAt(program, unit, ref).best
  const overrides = chosen ? overriding(program, chosen.entity) : []
  const results = (): Value => agreedOn(overrides.map((entity) => resultOf(program, { entity })))
  return overrides.length > 0 ? program.memo.at(program.memo.level - 1, results) : undefined
}

/** An annotation says only what sort of function a call gives. The body says which. */
function returnedBy(program: Program, unit: Unit, ref: Ref): Value | undefined {
  const [chosen] = choiceAt(program, unit, ref).best
  if (!chosen) return undefined
  chosen.entity.unit.note(About.body)
  const returned = evaluate(program, chosen.entity.unit, chosen.entity.declaration.returned)
  return isKnown(returned) ? returned : undefined
}
