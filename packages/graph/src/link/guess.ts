import type { FileRole } from '@codemap/core'
import type { CallExpression, Ref } from '@codemap/core/lowered'
import { narrowToRoot } from '../infer/families.js'
import { inferring } from '../infer/inference.js'
import { MOST_CANDIDATES, methodsMeant } from '../infer/namesakes.js'
import type { CodeReference } from '../records/code.js'
import { acceptsCount } from '../resolve/arguments.js'
import { denote } from '../resolve/evaluate.js'
import type { Program } from '../resolve/program.js'
import { type Entity, symbolOf, type Unit } from '../resolve/unit.js'
import { callTargets, type Unresolved, type Verdict } from './call-targets.js'
import { filesInSight } from './imports.js'
import { callsLibraryObject } from './indirect-calls.js'

/** Judges a call that the evaluator could not follow, by inference or by its name. `undefined` leaves it unresolved. */
export type Guesser = (fact: CodeReference, ref: Ref, cause: Unresolved['cause']) => Verdict | undefined

const EXTERNAL: Verdict = { outcome: 'external' }

/** Inference is dear, and is not spent on copied code. Generated code gets it only in a typed language, where it is cheap. */
export function createGuesser(program: Program, unit: Unit, role: FileRole): Guesser {
  const { dialect } = unit
  let sight: Set<Unit> | undefined

  /** It needs exactly one method of that name and arity in sight, and a name that the standard library does not use too. */
  const byName = (fact: CodeReference, ref: Ref): Verdict | undefined => {
    const isTemplate = fact.owner !== undefined && unit.code.symbols.at(fact.owner).kind === 'macro'
    if (isTemplate || dialect.standardNames.has(fact.name)) return undefined
    sight ??= filesInSight(program, unit)
    const fitting = program.names
      .methodsNamed(fact.name, (file) => sight?.has(file) === true)
      .filter((entity) => acceptsCount({ entity }, unit.lowered.expressions.at(ref) as CallExpression))
    const targets = [...new Map(fitting.map((entity) => [symbolOf(entity), entity])).values()]
    return targets.length > MOST_CANDIDATES ? undefined : among(targets, unit, fact)
  }

  return (fact, ref, cause) => {
    const { dynamic } = dialect.traits
    const isOpen = cause === 'unknown-receiver' || (dynamic && cause === 'missing-member')
    // A name that the repository never declares is external by elimination, but for a member that a known type lacks.
    if (cause === 'unknown-receiver' && !program.names.isDeclared(fact.name, dialect)) return EXTERNAL
    if (role === 'vendored' || (role === 'generated' && dynamic) || program.isTooLargeToInfer)
      return isOpen ? byName(fact, ref) : undefined
    if (dynamic && isOpen) return inferring(program, unit, () => byInference(program, unit, fact, ref))
    const guessed = isOpen ? byName(fact, ref) : undefined
    if (guessed || !(isOpen || cause === 'function-value')) return guessed
    const isExternal = (): boolean =>
      callTargets(program, unit, ref).outcome === 'external' || callsLibraryObject(program, unit, ref)
    return inferring(program, unit, isExternal) ? EXTERNAL : undefined
  }
}

function byInference(program: Program, unit: Unit, fact: CodeReference, ref: Ref): Verdict | undefined {
  const { of } = unit.lowered.expressions.at(ref) as CallExpression
  const denoted = denote(program, unit, of)
  if (denoted.kind === 'declared' && denoted.doubtful) return among([denoted.candidates[0].entity], unit, fact)
  const verdict = callTargets(program, unit, ref)
  if (verdict.outcome === 'unresolved') return among(methodsMeant(program, unit, of), unit, fact)
  // A library may well hand back one of the repository's objects.
  if (verdict.outcome === 'external') return among(methodsMeant(program, unit, of), unit, fact) ?? verdict
  const targets = narrowToRoot(program, verdict.targets)
  return verdict.outcome === 'resolved' || targets.length === 1 ? { outcome: 'guessed', targets } : verdict
}

/** The verdict on the methods that a name alone leads to. */
function among(targets: Entity[], unit: Unit, { owner }: CodeReference): Verdict | undefined {
  if (targets.length === 0) return undefined
  if (targets.length > 1) return { outcome: 'ambiguous', targets }
  // A method that calls its namesake on something else is a wrapper far more often than it is recursive.
  const isItself = targets[0].unit === unit && targets[0].declaration.symbol === owner
  return isItself ? undefined : { outcome: 'guessed', targets }
}
