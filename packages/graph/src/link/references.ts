import { ALL_EXPORTS, type Ref } from '@codemap/core/lowered'
import type { CodeReference } from '../records/code.js'
import { Code } from '../records/rows.js'
import { denote, evaluate } from '../resolve/evaluate.js'
import type { Program } from '../resolve/program.js'
import { type Entity, symbolOf, type Unit } from '../resolve/unit.js'
import { optionsOf } from '../resolve/values.js'
import { byName, callTargets, type Verdict } from './call-targets.js'
import { definitionOf } from './definitions.js'
import { exportedBy, methodsIn } from './exports.js'
import type { Guesser } from './guess.js'
import { calledThrough, isCalledBy } from './indirect-calls.js'
import { atSite, isSameNode, type Links, type NodeRef, nodeIn, nodeOf } from './links.js'

/** Links every reference of one file, keeps the calls that lead nowhere, and returns the files that it uses. */
export function linkReferences(
  program: Program,
  unit: Unit,
  references: CodeReference[],
  links: Links,
  guess: Guesser,
): Set<Unit> {
  const used = new Set<Unit>()
  const heirs = new Map(unit.lowered.heirs)
  const refs = unit.lowered.readReferences()
  for (let index = 0; index < references.length; index++) {
    const fact = references[index]
    const ref = refs[index]
    const isCall = fact.kind === 'call' || fact.kind === 'construct'
    const verdict = isCall ? judgeCall(program, unit, fact, ref, guess) : judgeUse(program, unit, ref, fact.name)
    const heir = heirs.has(index) ? heirNode(program, unit, heirs.get(index)) : undefined
    const from = heir ?? nodeIn(unit, fact.owner)
    if (verdict.outcome !== 'resolved' && verdict.outcome !== 'guessed') {
      if (isCall) links.addOpenCall(from, fact.name, verdict, index)
      continue
    }
    const bits = atSite(index) | (verdict.outcome === 'guessed' ? Code.guessed : 0) | (fact.exact ? Code.exact : 0)
    if (isCall && verdict.targets.length === 1) {
      const further = calledThrough(program, unit, ref, verdict.targets[0])
      const to = further && nodeOf(further)
      if (to) links.add(from, to, 'invokes', bits | Code.synthesized)
    }
    const invokes = isCall || isCalledBy(program, unit, ref, refs[index + 1])
    for (const target of verdict.targets) {
      const to = nodeOf(target)
      if (!to || (!invokes && isSameNode(to, from))) continue
      const converts =
        fact.kind === 'call' &&
        unit.dialect.traits.callConverts &&
        target.declaration.role !== 'function' &&
        target.declaration.role !== 'value'
      const inherits = fact.kind === 'inherit' && (heir !== undefined || !heirs.has(index))
      links.add(from, to, invokes && !converts ? 'invokes' : inherits ? 'inherits' : 'references', bits)
      used.add(target.unit)
    }
  }
  return used
}

function judgeCall(program: Program, unit: Unit, fact: CodeReference, ref: Ref, guess: Guesser): Verdict {
  const verdict = callTargets(program, unit, ref)
  if (verdict.outcome !== 'unresolved') return verdict
  if (verdict.cause === 'function-value') {
    const method = calledThrough(program, unit, ref, undefined)
    if (method) return { outcome: 'resolved', targets: [method] }
  }
  return guess(fact, ref, verdict.cause) ?? verdict
}

/** A use that is not a call has no arguments to choose an overload by, so each overload is a guess. */
function judgeUse(program: Program, unit: Unit, ref: Ref, name: string): Verdict {
  const denoted = denote(program, unit, ref)
  if (name === ALL_EXPORTS) {
    const targets = denoted.kind === 'module' ? exportedBy(program, denoted.module.parts) : methodsIn(program, denoted)
    if (targets.length > 0) return { outcome: 'guessed', targets }
  }
  const options = optionsOf(denoted).filter((option) => option.kind === 'declared')
  if (unit.dialect.traits.namesOnly && options.length > 0) return byName(options[0].candidates)
  const bySymbol = new Map<unknown, Entity>()
  for (const { candidates } of options) {
    for (const entity of candidates.map((candidate) => definitionOf(program, candidate.entity)))
      bySymbol.set(symbolOf(entity), entity)
  }
  const targets = [...bySymbol.values()]
  const isGuess = (targets.length > options.length && unit.dialect.traits.overloads) || options[0]?.doubtful
  return { outcome: isGuess ? 'guessed' : 'resolved', targets }
}

function heirNode(program: Program, unit: Unit, heir: Ref | undefined): NodeRef | undefined {
  const value = evaluate(program, unit, heir)
  return value.kind === 'instance' ? nodeOf(value.type) : undefined
}
