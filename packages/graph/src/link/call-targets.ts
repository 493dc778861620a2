import type { OpenCall } from '@codemap/core'
import type { CallExpression, Expression, Ref } from '@codemap/core/lowered'
import { acceptsCount } from '../resolve/arguments.js'
import { choiceAt, signaturesOf } from '../resolve/calls.js'
import { denote, evaluate, read } from '../resolve/evaluate.js'
import { ancestryOf } from '../resolve/hierarchy.js'
import { type Choice, choose } from '../resolve/overloads.js'
import type { Program } from '../resolve/program.js'
import { type Entity, symbolOf, type Unit } from '../resolve/unit.js'
import { type Candidate, isKnown, optionsOf, type Value } from '../resolve/values.js'
import { definitionOf } from './definitions.js'
import { nodeOf } from './links.js'

/** Where a call leads. Several resolved targets mean a receiver that may have any of several types. */
export type Verdict =
  { outcome: 'resolved' | 'guessed' | 'ambiguous'; targets: Entity[] } | { outcome: 'external' } | Unresolved

export interface Unresolved {
  outcome: 'unresolved'
  cause: NonNullable<OpenCall['cause']>
}

const EXTERNAL: Verdict = { outcome: 'external' }
const FUNCTION_VALUE: Verdict = { outcome: 'unresolved', cause: 'function-value' }

/** Follows the call at `ref` to the declaration that it names. Overrides are left for queries to fan out to. */
export function callTargets(program: Program, unit: Unit, ref: Ref): Verdict {
  const { expressions } = unit.lowered
  const call = expressions.at(ref) as CallExpression
  const written = expressions.at(call.of)
  const calleeRef = written.form === 'generic' ? written.of : call.of
  const denoted = denote(program, unit, calleeRef)
  if (denoted.kind === 'declared' && unit.dialect.traits.namesOnly) return byName(denoted.candidates)
  if (!isKnown(denoted)) return unresolved(program, unit, expressions.at(calleeRef), denoted)
  const options = optionsOf(denoted)
  const verdicts = options.map((option) =>
    follow(program, unit, call, option, options.length === 1 ? () => choiceAt(program, unit, ref) : undefined),
  )
  const isDoubtful = denoted.kind === 'declared' && denoted.doubtful
  if (verdicts.length === 1 && !isDoubtful) return verdicts[0]
  const linked = verdicts.filter((verdict) => verdict.outcome === 'resolved')
  if (linked.length === 0) return verdicts[0]
  return {
    outcome: isDoubtful ? 'guessed' : 'resolved',
    targets: [...new Set(linked.flatMap((verdict) => ('targets' in verdict ? verdict.targets : [])))],
  }
}

/** Namesakes with one parent, such as a function's clauses, count as the first of them. */
export function byName(candidates: Candidate[]): Verdict {
  const parentOf = (entity: Entity): number | undefined => symbolOf(entity)?.parent
  const targets = candidates
    .map(({ entity }) => entity)
    .filter((a, index, all) => all.findIndex((b) => a.unit === b.unit && parentOf(a) === parentOf(b)) === index)
  return { outcome: targets.length === 1 ? 'guessed' : 'ambiguous', targets }
}

function follow(
  program: Program,
  unit: Unit,
  call: CallExpression,
  denoted: Value,
  remembered?: () => Choice,
): Verdict {
  if (denoted.kind === 'external') return EXTERNAL
  const named = denoted.kind === 'declared' ? denoted.candidates[0].entity : undefined
  if (named?.declaration.role === 'value') return resolvedTo(named)
  const [value] = optionsOf(read(program, denoted))
  const choice = (): Choice => remembered?.() ?? choose(program, unit, call, signaturesOf(program, value))
  if (value.kind === 'class')
    return construction(program, call, value.of, choice) ?? (named ? resolvedTo(named) : FUNCTION_VALUE)
  if (denoted.kind !== 'declared' || value.kind !== 'function') return FUNCTION_VALUE
  // The repository implements a trait for a foreign type, whose own methods may have the same name.
  if (denoted.partial && call.args.length > 0) {
    const foreign = choose(program, unit, call, denoted.candidates, true)
    return foreign.proven ? chosen(program, foreign) : EXTERNAL
  }
  return chosen(program, choice())
}

/** A construction leads to the type's own constructor, and to the type itself when it declares none. */
function construction(program: Program, call: CallExpression, made: Value, choice: () => Choice): Verdict | undefined {
  if (made.kind === 'external') return EXTERNAL
  if (made.kind !== 'instance' || made.type.declaration.role !== 'type') return undefined
  const base = made.inherited
    ? ancestryOf(program, made.type).find(
        (ancestor) => ancestor.kind !== 'instance' || !ancestor.type.declaration.isAbstract,
      )
    : made
  if (base?.kind !== 'instance' || base.type.unit.isPrelude) return EXTERNAL
  const { unit } = base.type
  const { constructorName = '', openTypes, argumentLabels } = unit.dialect.traits
  const declares = [base.type, ...(openTypes ? program.attachments.to(base.type) : [])].some(
    ({ unit, declaration: { members } }) => members !== undefined && unit.bindings(members, constructorName),
  )
  // Labels that no constructor takes are for one that the compiler writes.
  const isWritten = declares && (!argumentLabels || choice().best.some((maker) => acceptsCount(maker, call)))
  const makers = isWritten ? chosen(program, choice()) : undefined
  return makers && 'targets' in makers ? makers : resolvedTo(base.type)
}

function chosen(program: Program, { best, sure }: Choice): Verdict {
  // Overload signatures of one symbol are one target.
  const targets = best
    .map(({ entity }) => definitionOf(program, entity))
    .filter((entity, index, all) => all.findIndex((other) => isSameSymbol(entity, other)) === index)
  if (targets.length === 0) return FUNCTION_VALUE
  if (targets.length > 1)
    return targets.every(({ unit }) => unit.isPrelude) ? EXTERNAL : { outcome: 'ambiguous', targets }
  const verdict = resolvedTo(targets[0])
  const { overloads } = targets[0].unit.dialect.traits
  return verdict.outcome === 'resolved' && !sure && (overloads || symbolOf(targets[0])?.heading)
    ? { outcome: 'guessed', targets }
    : verdict
}

function isSameSymbol(a: Entity, b: Entity): boolean {
  return a.unit === b.unit && a.declaration.symbol === b.declaration.symbol
}

function resolvedTo(entity: Entity): Verdict {
  if (entity.unit.isPrelude) return EXTERNAL
  return nodeOf(entity) ? { outcome: 'resolved', targets: [entity] } : FUNCTION_VALUE
}

function unresolved(program: Program, unit: Unit, callee: Expression, denoted: Value): Verdict {
  if (callee.form !== 'member')
    return denoted.kind === 'missing' ? { outcome: 'unresolved', cause: 'unknown-name' } : FUNCTION_VALUE
  const receiver = evaluate(program, unit, callee.of)
  const isTyped = isKnown(receiver) && denoted.kind === 'missing'
  return { outcome: 'unresolved', cause: isTyped ? 'missing-member' : 'unknown-receiver' }
}
