/** Calls that run a function whose name is not the one before the parentheses. */
import type { CallExpression, Ref } from '@codemap/core/lowered'
import { choiceAt } from '../resolve/calls.js'
import { evaluate } from '../resolve/evaluate.js'
import { ancestryOf } from '../resolve/hierarchy.js'
import type { Program } from '../resolve/program.js'
import { type Entity, symbolOf, type Unit } from '../resolve/unit.js'
import { definitionOf } from './definitions.js'

/**
 * What the call at `ref` runs beyond `named`, the variable or field that it names: the method that makes an object
 * callable, or the function that the variable is another name for.
 */
export function calledThrough(program: Program, unit: Unit, ref: Ref, named: Entity | undefined): Entity | undefined {
  if (named && named.declaration.role !== 'value') return undefined
  const callee = evaluate(program, unit, (unit.lowered.expressions.at(ref) as CallExpression).of)
  const isCallable = callee.kind === 'instance' && callee.type.unit.dialect.traits.callName !== undefined
  if (!isCallable && !(callee.kind === 'function' && named && isAlias(named))) return undefined
  const [chosen] = choiceAt(program, unit, ref).best
  return chosen && symbolOf(chosen.entity) ? definitionOf(program, chosen.entity) : undefined
}

function isAlias({ unit, declaration: { type } }: Entity): boolean {
  const form = type === undefined ? undefined : unit.lowered.expressions.at(type).form
  return form === 'name' || form === 'member'
}

/** Whether the call at `ref` is of an object that a library made, such as the setter of a component's state. */
export function callsLibraryObject(program: Program, unit: Unit, ref: Ref): boolean {
  const callee = evaluate(program, unit, (unit.lowered.expressions.at(ref) as CallExpression).of)
  return (
    callee.kind === 'instance' &&
    callee.type.unit.isPrelude &&
    ancestryOf(program, callee.type).some(({ kind }) => kind === 'external') &&
    choiceAt(program, unit, ref).best.length > 0
  )
}

/** Whether the function that `used` names is called by `next`, as `open` is in `open.call(till)`. */
export function isCalledBy(program: Program, unit: Unit, used: Ref, next: Ref | undefined): boolean {
  const { callingNames } = unit.dialect.traits
  if (!callingNames || next === undefined) return false
  const { expressions } = unit.lowered
  const call = expressions.at(next)
  const member = call.form === 'call' ? expressions.at(call.of) : undefined
  if (member?.form !== 'member' || member.of !== used || !callingNames.includes(member.name)) return false
  return evaluate(program, unit, used).kind === 'function'
}
