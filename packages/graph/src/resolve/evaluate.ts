/**
 * The lazy evaluator. `denote` gives what a name or member refers to, which is where edges end; `evaluate` gives the
 * value that an expression has, which is where the next member is looked up.
 *
 * Matching names and patching up receivers was rejected as wrong too often, and a rule language as too costly for each
 * language. Nothing here knows a language by name: it reads `traits`.
 *
 * @module
 */
import { type Expression, type Ref, Space } from '@codemap/core/lowered'
import { callResult, expectedArgument, parameterOf } from './calls.js'
import { findFitting } from './fitting.js'
import { applyArguments, selfOf, substitute } from './generics.js'
import { memberOf } from './members.js'
import { Table } from './memo.js'
import { inPrelude, lookUp } from './names.js'
import type { Program } from './program.js'
import type { Unit } from './unit.js'
import {
  type Candidate,
  EXTERNAL,
  instanceOf,
  isKnown,
  MISSING,
  NOTHING,
  optionsOf,
  UNKNOWN,
  unionOf,
  type Value,
} from './values.js'

export function evaluate(program: Program, unit: Unit, ref: Ref | undefined): Value {
  if (ref === undefined) return UNKNOWN
  // The three expressions that every file starts with.
  if (ref <= 2) return ref === 0 ? UNKNOWN : ref === 1 ? EXTERNAL : NOTHING
  return program.memo.get(unit, Table.values, ref, UNKNOWN, program.memo.level > 0 ? inferValue : compute)
}

/** `wanted` narrows the namespace of an import, which serves for whichever one its user asks of it. */
export function denote(program: Program, unit: Unit, ref: Ref, wanted: number = Space.any): Value {
  const expression = unit.lowered.expressions.at(ref)
  switch (expression.form) {
    case 'declaration':
      return { kind: 'declared', candidates: [{ entity: unit.entity(expression.declaration) }] }
    case 'builtin':
      return inPrelude(program, unit.dialect, expression.name, Space.any) ?? { kind: 'external', name: expression.name }
    case 'first':
      for (const item of expression.items) {
        const denoted = denote(program, unit, item, wanted)
        if (denoted.kind !== 'missing') return denoted
      }
      return MISSING
    case 'name':
    case 'member': {
      const space = expression.space & wanted || expression.space
      const table = Table.denotations + (space === expression.space ? 0 : space)
      return program.memo.get(unit, table, ref, MISSING, program.memo.level > 0 ? inferDenotation : lookUpOrFind)
    }
    default:
      return evaluate(program, unit, ref)
  }
}

function inferValue(program: Program, unit: Unit, ref: Ref): Value {
  return program.inference?.value(program, unit, ref, () => compute(program, unit, ref)) ?? UNKNOWN
}

function inferDenotation(program: Program, unit: Unit, ref: Ref, table: number): Value {
  const space = table - Table.denotations || Space.any
  return (
    program.inference?.denotation(program, unit, ref, space, () => lookUpOrFind(program, unit, ref, table)) ?? UNKNOWN
  )
}

function lookUpOrFind(program: Program, unit: Unit, ref: Ref, table: number): Value {
  const expression = unit.lowered.expressions.at(ref) as Extract<Expression, { form: 'name' | 'member' }>
  const space = table - Table.denotations || expression.space
  if (unit.dialect.traits.searchesByFit && space & (Space.value | Space.callable) && space !== Space.any)
    return findFitting(program, unit, ref, expression, space)
  return expression.form === 'name'
    ? lookUp(program, unit, ref, expression, space)
    : memberOf(program, evaluate(program, unit, expression.of), expression.name, space, unit)
}

/** The value that reading a denotation gives. */
export function read(program: Program, denoted: Value): Value {
  if (denoted.kind === 'union') return unionOf(denoted.items.map((item) => read(program, item)))
  if (denoted.kind !== 'declared') return denoted
  const [first] = denoted.candidates
  if (denoted.candidates.length === 1)
    return first.entity.declaration.role === 'function'
      ? { kind: 'function', candidates: denoted.candidates }
      : readOne(program, first)
  const functions = denoted.candidates.filter(({ entity }) => entity.declaration.role === 'function')
  if (functions.length === denoted.candidates.length) return { kind: 'function', candidates: functions }
  const others = denoted.candidates
    .filter((candidate) => !functions.includes(candidate))
    .map((candidate) => readOne(program, candidate))
  return unionOf(functions.length > 0 ? [{ kind: 'function', candidates: functions }, ...others] : others)
}

/** A value of the type `type`. Anything that is already such a value stays as it is. */
export function instantiate(type: Value): Value {
  if (type.kind === 'class') return type.of
  if (type.kind === 'union') return unionOf(type.items.map(instantiate))
  if (type.kind === 'external' && type.path) return type.name ? { kind: 'external', name: type.name } : EXTERNAL
  return type
}

function readOne(program: Program, { entity, substitution }: Candidate): Value {
  const { unit, declaration } = entity
  switch (declaration.role) {
    case 'namespace':
      return { kind: 'module', module: { parts: [{ unit, scope: declaration.members ?? 0 }] } }
    case 'type':
      return { kind: 'class', of: instanceOf(entity) }
    case 'typeParameter': {
      const meaning = substitute(program, instanceOf(entity), substitution)
      const isOpen =
        declaration.associated && meaning.kind === 'instance' && meaning.type === entity && !meaning.subject
      return { kind: 'class', of: isOpen ? { ...meaning, subject: substitution?.self } : meaning }
    }
    case 'alias':
      return { kind: 'class', of: substitute(program, evaluate(program, unit, declaration.type), substitution) }
    default:
      return substitute(program, evaluate(program, unit, declaration.type), substitution)
  }
}

function compute(program: Program, unit: Unit, ref: Ref): Value {
  const expression = unit.lowered.expressions.at(ref)
  const valueAt = (operand: Ref): Value => evaluate(program, unit, operand)
  switch (expression.form) {
    case 'unknown':
    case 'given':
      return UNKNOWN
    case 'external':
      return EXTERNAL
    case 'nothing':
      return NOTHING
    case 'name':
    case 'member':
    case 'builtin':
    case 'declaration':
      return read(program, denote(program, unit, ref))
    case 'module':
      return moduleValue(program, unit, expression.specifier, expression.scope)
    case 'call':
      return callResult(program, unit, ref)
    case 'argument':
      return expectedArgument(program, unit, expression.of, expression.index)
    case 'parameter':
      return parameterOf(program, valueAt(expression.of), expression.index)
    case 'generic':
      return applyArguments(
        program,
        denote(program, unit, expression.of),
        expression.args.map(valueAt),
        expression.labels,
      )
    case 'instance':
      return instantiate(valueAt(expression.of))
    case 'class': {
      const of = valueAt(expression.of)
      return isKnown(of)
        ? unionOf(optionsOf(of).map((option) => (option.kind === 'external' ? option : { kind: 'class', of: option })))
        : of
    }
    case 'self':
      return selfOf(program, unit.entity(expression.declaration))
    case 'super': {
      const self = selfOf(program, unit.entity(expression.declaration))
      return self.kind === 'instance' ? { ...self, inherited: true } : UNKNOWN
    }
    case 'unwrap':
      return unionOf(optionsOf(valueAt(expression.of)).map((option) => unwrap(program, unit, option, expression.name)))
    case 'tuple':
      return { kind: 'tuple', items: expression.items.map(valueAt) }
    case 'either':
      return unionOf(expression.items.map(valueAt))
    case 'first':
      return firstKnown(program, unit, expression.items)
  }
}

/** A type parameter with no bounds serves only if no later item says more. */
function firstKnown(program: Program, unit: Unit, items: Ref[]): Value {
  let best = NOTHING
  for (const item of items) {
    const value = evaluate(program, unit, item)
    const isVague =
      value.kind === 'instance' && value.type.declaration.role === 'typeParameter' && !value.type.declaration.supertypes
    if (isKnown(value) && !isVague) return value
    if (best === NOTHING || (isVague && !isKnown(best))) best = value
  }
  return best
}

function unwrap(program: Program, unit: Unit, value: Value, name: string): Value {
  const inner = memberOf(program, value, name, Space.value | Space.callable, unit)
  const isPlain =
    inner.kind === 'missing' || (value.kind === 'instance' && (inner.kind === 'external' || inner.kind === 'unknown'))
  return isPlain || value.kind === 'tuple' ? value : read(program, inner)
}

export function moduleValue(program: Program, unit: Unit, specifier: string, scope: number): Value {
  const module = program.modulesOf(unit)?.resolve(unit, specifier, scope) ?? 'missing'
  if (module === 'missing') return MISSING
  return module === 'external' ? { kind: 'external', path: true } : { kind: 'module', module }
}
