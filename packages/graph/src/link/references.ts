import type { OpenCall, ReferenceFact } from '@codemap/core'
import type { CallExpression, Ref } from '@codemap/core/lowered'
import { denote, evaluate } from '../resolve/evaluate.js'
import { type Entity, type Program, symbolOf, type Unit } from '../resolve/program.js'
import { optionsOf } from '../resolve/values.js'
import { callTargets, type Verdict } from './call-targets.js'
import type { Guesser } from './guess.js'
import { type Links, siteAt } from './links.js'

/** Links every reference of one file, keeps the calls that lead nowhere, and returns the files that it uses. */
export function linkReferences(program: Program, unit: Unit, links: Links, guess: Guesser): Set<Unit> {
  const used = new Set<Unit>()
  const heirs = new Map(unit.lowered.heirs)
  for (const [index, fact] of (unit.facts?.references ?? []).entries()) {
    const ref = unit.lowered.references[index]
    const isCall = fact.kind === 'call' || fact.kind === 'construct'
    const verdict = isCall ? judgeCall(program, unit, fact, ref, guess) : judgeUse(program, unit, ref)
    const heir = heirs.has(index) ? heirNode(program, unit, links, heirs.get(index)) : undefined
    const from = heir ?? links.nodeIn(unit, fact.owner)
    if (verdict.outcome !== 'resolved' && verdict.outcome !== 'guessed') {
      if (isCall) links.openCalls.push(openCall(unit, fact, verdict, links, from))
      continue
    }
    for (const target of verdict.targets) {
      const to = links.nodeOf(target)
      if (to === undefined || (to === from && !isCall)) continue
      const converts =
        fact.kind === 'call' &&
        unit.dialect.traits.callConverts &&
        target.declaration.role !== 'function' &&
        target.declaration.role !== 'value'
      const inherits = fact.kind === 'inherit' && (heir !== undefined || !heirs.has(index))
      const site = siteAt(unit.path, fact, verdict.outcome)
      if (fact.receiver === 'super') site.exact = true
      links.add(from, to, isCall && !converts ? 'invokes' : inherits ? 'inherits' : 'references', site)
      used.add(target.unit)
    }
  }
  return used
}

function judgeCall(program: Program, unit: Unit, fact: ReferenceFact, ref: Ref, guess: Guesser): Verdict {
  const verdict = callTargets(program, unit, ref)
  if (verdict.outcome !== 'unresolved' || verdict.cause !== 'unknown-receiver') return verdict
  const isTemplate = unit.facts?.symbols[fact.owner ?? -1]?.kind === 'macro'
  const guessed = guess(unit, fact.name, unit.lowered.expressions[ref] as CallExpression)
  // A method that calls its namesake on something else is a wrapper far more often than it is recursive.
  const isItself =
    guessed?.outcome === 'guessed' &&
    guessed.targets[0].unit === unit &&
    guessed.targets[0].declaration.symbol === fact.owner
  return guessed && !isItself && (!isTemplate || guessed.outcome === 'external') ? guessed : verdict
}

/** A use that is not a call has no arguments to choose an overload by, so each overload is a guess. */
function judgeUse(program: Program, unit: Unit, ref: Ref): Verdict {
  const options = optionsOf(denote(program, unit, ref)).filter((option) => option.kind === 'declared')
  const bySymbol = new Map<unknown, Entity>()
  for (const { candidates } of options) {
    for (const { entity } of candidates) bySymbol.set(symbolOf(entity), entity)
  }
  const targets = [...bySymbol.values()]
  return { outcome: targets.length > options.length && unit.dialect.traits.overloads ? 'guessed' : 'resolved', targets }
}

function heirNode(program: Program, unit: Unit, links: Links, heir: Ref | undefined): number | undefined {
  const value = evaluate(program, unit, heir)
  return value.kind === 'instance' ? links.nodeOf(value.type) : undefined
}

function openCall(
  unit: Unit,
  { line, column, name }: ReferenceFact,
  verdict: Verdict,
  links: Links,
  from: number,
): OpenCall {
  const call: OpenCall = {
    from: links.nodes[from].id,
    file: unit.path,
    line,
    column,
    name,
    outcome: verdict.outcome as OpenCall['outcome'],
  }
  if (verdict.outcome === 'unresolved') call.cause = verdict.cause
  if ('targets' in verdict)
    call.candidates = verdict.targets.flatMap((target) => links.nodes[links.nodeOf(target) ?? -1]?.id ?? [])
  return call
}
