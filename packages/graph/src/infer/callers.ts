/** Infers a parameter from the arguments that its function's callers pass. */
import type { CallExpression, Ref } from '@codemap/core/lowered'
import { parameterFor } from '../resolve/arguments.js'
import { signaturesOf } from '../resolve/calls.js'
import { evaluate } from '../resolve/evaluate.js'
import type { Program } from '../resolve/program.js'
import { type Entity, symbolOf, type Unit } from '../resolve/unit.js'
import { type Candidate, isOwn, isVacant, optionsOf, UNKNOWN, unionOf, type Value } from '../resolve/values.js'
import { bodyOf } from './body.js'
import { overriddenBy, typeHolding } from './families.js'

/** A name that more files call is looked for in its own file alone. It bounds the work, and what an edit makes stale. */
const MOST_FILES = 24
/** The first calls of a name say as much as all of them would. */
const MOST_CALLS = 24
/** What takes more types than this takes anything. */
const MOST_TYPES = 6

export interface CallIn {
  unit: Unit
  call: CallExpression
}

/** What the callers of the function at `ref` pass for its parameter at `index`. */
export function givenByCallers(program: Program, unit: Unit, ref: Ref, index: number): Value {
  const { memo } = program
  const callee = unit.entityAt(ref)
  if (!callee) return UNKNOWN
  return memo.at(memo.level - 1, () => {
    const callers = memo.ask(unit, callee, 'callers', [], () => findCallers(program, callee))
    return agreedOn(
      callers.flatMap(({ unit, call, chosen }) =>
        call.args
          .filter((_, at) => parameterFor(chosen, call, at) === chosen.entity.declaration.parameters?.[index])
          .map((arg) => evaluate(program, unit, arg)),
      ),
    )
  })
}

/** Any of the values that flow to one place. That none is the repository's own counts only if all are known. */
export function agreedOn(values: Value[]): Value {
  const isOurs = (option: Value): boolean => isOwn(option.kind === 'class' ? option.of : option)
  const isPartial = values.some((value) => isVacant(value) && value.kind !== 'nothing')
  const plain = values.map((value) => (value.kind === 'instance' && value.self ? { ...value, self: undefined } : value))
  const union = unionOf(isPartial ? plain.flatMap(optionsOf).filter(isOurs) : plain)
  return optionsOf(union).length > MOST_TYPES ? UNKNOWN : union
}

/** The first calls of `name` that may concern what `home` declares. What tests pass to other code is often a stand-in. */
export function callsAround(program: Program, home: Unit, name: string, isLocal = false): CallIn[] {
  const callers = isLocal ? [] : program.names.filesCalling(name, home.dialect)
  const others = callers.filter((unit) => unit !== home && unit.isSupport === home.isSupport)
  const calls: CallIn[] = []
  for (const unit of [home, ...(others.length > MOST_FILES ? [] : others)]) {
    for (const call of bodyOf(unit).callsNamed(name)) if (calls.push({ unit, call }) === MOST_CALLS) return calls
  }
  return calls
}

/** A call of a method that `callee` overrides counts too. */
function findCallers(program: Program, callee: Entity): (CallIn & { chosen: Candidate })[] {
  const { unit: home, declaration } = callee
  bodyOf(home)
  const isConstructor = declaration.name === home.dialect.traits.constructorName
  const type = isConstructor ? typeHolding(program, callee) : undefined
  const meant = new Set([callee, ...(isConstructor ? [] : overriddenBy(program, callee))])
  const isLocal = symbolOf(callee)?.visibility === 'local' && symbolOf(callee)?.kind === 'function'
  const names = type ? [type.declaration.name, declaration.name] : [declaration.name]
  return names
    .flatMap((name) => callsAround(program, home, name, isLocal))
    .flatMap(({ unit, call }) => {
      const signatures = optionsOf(evaluate(program, unit, call.of)).flatMap((option) => signaturesOf(program, option))
      const chosen = signatures.find(({ entity }) => meant.has(entity))
      return chosen ? { unit, call, chosen } : []
    })
}
