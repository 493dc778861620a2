import { Space } from '@codemap/core/lowered'
import { resultOf, signaturesOf } from './calls.js'
import { evaluate, read } from './evaluate.js'
import { associatedType, typeParametersOf } from './generics.js'
import { asAncestor, tupleAsInstance } from './hierarchy.js'
import { memberOf } from './members.js'
import type { Program } from './program.js'
import type { Entity } from './unit.js'
import { type Instance, isKnown, unionOf, type Value } from './values.js'

/** Adds to `types` the meanings that make `pattern` describe `actual`. The first meaning found for each stands. */
export function unify(
  program: Program,
  pattern: Value | undefined,
  actual: Value | undefined,
  types: Map<Entity, Value>,
  reach = 6,
): void {
  if (!pattern || !actual || reach === 0 || !isKnown(actual)) return
  const deeper = (part: Value | undefined, match: Value | undefined): void =>
    unify(program, part, match, types, reach - 1)
  if (pattern.kind === 'instance' && pattern.type.declaration.role === 'typeParameter') {
    const { unit, declaration } = pattern.type
    if (types.has(pattern.type)) return
    types.set(pattern.type, actual)
    for (const bound of declaration.supertypes ?? []) deeper(evaluate(program, unit, bound), actual)
  } else if (pattern.kind === 'union') {
    // In `T | (() => T)` and `T | T[]`, the option with more shape is tried first.
    const isBare = (option: Value): boolean =>
      option.kind === 'instance' && option.type.declaration.role === 'typeParameter'
    for (const option of pattern.items.toSorted((a, b) => Number(isBare(a)) - Number(isBare(b)))) deeper(option, actual)
  } else if (actual.kind === 'union') {
    const found = actual.items.map((option) => {
      const own = new Map(types)
      unify(program, pattern, option, own, reach - 1)
      return own
    })
    for (const parameter of new Set(found.flatMap((own) => [...own.keys()]))) {
      if (!types.has(parameter)) types.set(parameter, unionOf(found.flatMap((own) => own.get(parameter) ?? [])))
    }
  } else if (pattern.kind === 'class') {
    if (actual.kind === 'class') deeper(pattern.of, actual.of)
  } else if (pattern.kind === 'tuple') {
    if (actual.kind === 'tuple') for (const [index, item] of pattern.items.entries()) deeper(item, actual.items[index])
  } else if (actual.kind === 'function' || (actual.kind === 'class' && pattern.kind === 'function')) {
    const [wanted] = signaturesOf(program, pattern)
    if (wanted)
      deeper(resultOf(program, wanted), actual.kind === 'class' ? actual.of : resultOf(program, actual.candidates[0]))
  } else if (pattern.kind === 'instance' && pattern.args.length > 0) {
    const instance =
      actual.kind === 'tuple' ? tupleAsInstance(program, actual.items, pattern.type.unit.dialect) : actual
    if (instance?.kind === 'instance')
      for (const [part, match] of matchArguments(program, pattern, instance)) deeper(part, match)
  }
}

function matchArguments(
  program: Program,
  pattern: Instance,
  actual: Instance,
): [Value | undefined, Value | undefined][] {
  const ancestor = asAncestor(program, actual, pattern.type)
  const parameters = typeParametersOf(program, pattern.type)
  if (ancestor || parameters.some(({ declaration }) => declaration.associated)) {
    return parameters.map((parameter, index) => [
      pattern.args[index],
      ancestor?.args[index] ??
        (parameter.declaration.associated ? associatedType(program, actual, parameter) : undefined),
    ])
  }
  // A protocol from the prelude, such as `Iterable`, is matched by its first member.
  const { unit, declaration } = pattern.type
  const name =
    unit.isPrelude && declaration.members !== undefined
      ? unit.lowered.scopes.at(declaration.members).bindings[0]?.name
      : undefined
  if (name === undefined) return []
  const [part, match] = [pattern, actual].map((owner) =>
    read(program, memberOf(program, owner, name, Space.value, unit)),
  )
  return [[part, match]]
}
