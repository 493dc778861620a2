/** Infers a field from what is assigned to it, and a container from what is put into it. */
import { type Ref, Store } from '@codemap/core/lowered'
import { denote, evaluate } from '../resolve/evaluate.js'
import { typeParametersOf } from '../resolve/generics.js'
import type { Program } from '../resolve/program.js'
import type { Entity, Unit } from '../resolve/unit.js'
import { isKnown, isVacant, optionsOf, UNKNOWN, unionOf, type Value } from '../resolve/values.js'
import { bodyOf } from './body.js'
import { agreedOn, type CallIn, callsAround } from './callers.js'

/** A long list of like statements says nothing that its start does not. */
const MOST_PUTS = 12

/** What is assigned to a field from outside its class. In its own file, a receiver of unknown type is taken to have it. */
export function assignedTo(program: Program, denoted: Value): Value | undefined {
  const { memo } = program
  const field = variableIn(denoted)
  if (!field) return undefined
  const find = (): Value => {
    const isToField = (store: CallIn): boolean => {
      const target = denote(program, store.unit, receiverOf(store))
      return target.kind === 'unknown' ? store.unit === field.unit : variableIn(target) === field
    }
    const stores = callsAround(program, field.unit, `${field.declaration.name}=`).filter(isToField)
    return agreedOn(stores.map((store) => storedBy(program, store)))
  }
  return memo.at(memo.level - 1, () => memo.ask(field.unit, field, 'assigned', UNKNOWN, find))
}

/** The container `value`, which the variable at `ref` holds, with what is put into that variable as its items. */
export function filled(program: Program, unit: Unit, ref: Ref, value: Value): Value | undefined {
  const isEmpty = (option: Value): boolean =>
    option.kind === 'tuple'
      ? option.items.length === 0
      : option.kind === 'instance' &&
        option.type.unit.isPrelude &&
        option.type.declaration.typeParameters !== undefined &&
        isVacant(option.args.at(-1))
  const item = optionsOf(value).some(isEmpty) ? putInto(program, unit, ref) : UNKNOWN
  if (!isKnown(item)) return undefined
  const fill = (option: Value): Value => {
    if (!isEmpty(option)) return option
    if (option.kind !== 'instance') return { kind: 'tuple', items: [item] }
    const args = typeParametersOf(program, option.type).map((_, index) => option.args[index])
    return { ...option, args: args.with(-1, item) }
  }
  return unionOf(optionsOf(value).map(fill))
}

/** What is put into the variable at `ref`: by its function if it is local, and otherwise by the file that declares it. */
export function putInto(program: Program, unit: Unit, ref: Ref): Value {
  const declared = variableIn(denote(program, unit, ref))
  const home = declared?.unit ?? unit
  const body = bodyOf(home)
  const local = declared ? undefined : body.variableAt(ref)
  if (!declared && local === undefined) return UNKNOWN
  const isHolder = (holder: Ref): boolean =>
    declared
      ? program.memo.at(0, () => variableIn(denote(program, home, holder))) === declared
      : body.variableAt(holder) === local
  const find = (): Value => {
    const puts = [Store.put, ...(home.dialect.traits.storingNames ?? [])]
      .flatMap((name) => body.callsNamed(name).map((call) => ({ unit: home, call })))
      .filter((store) => isHolder(receiverOf(store)))
    return agreedOn(puts.slice(0, MOST_PUTS).map((store) => storedBy(program, store)))
  }
  return program.memo.ask(home, declared ?? body, `put ${local}`, UNKNOWN, find)
}

function variableIn(denoted: Value): Entity | undefined {
  const entity = denoted.kind === 'declared' ? denoted.candidates[0].entity : undefined
  return entity?.declaration.role === 'value' && !entity.unit.isPrelude ? entity : undefined
}

/** The first expression of a file is unknown, and stands in where a call has no receiver. */
function receiverOf({ unit, call }: CallIn): Ref {
  const callee = unit.lowered.expressions.at(call.of)
  return callee.form === 'member' ? callee.of : 0
}

function storedBy(program: Program, { unit, call }: CallIn): Value {
  return evaluate(program, unit, call.args.at(-1))
}
