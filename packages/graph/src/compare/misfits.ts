/** Calls that do not fit the signature of what they call. A call that the resolver could not fit before is never one. */
import type { CodeNode, Finding } from '@codemap/core'
import { type CallExpression, TRAILING } from '@codemap/core/lowered'
import { acceptsCount } from '../resolve/arguments.js'
import { signaturesOf } from '../resolve/calls.js'
import { evaluate } from '../resolve/evaluate.js'
import { mayAccept } from '../resolve/overloads.js'
import { symbolOf } from '../resolve/unit.js'
import { type Candidate, optionsOf } from '../resolve/values.js'
import type { Comparison, UsePair } from './comparison.js'
import { describeFate, quote } from './fate.js'
import type { Side, Use } from './side.js'

interface Misfit {
  kind: 'lacks' | 'surplus' | 'label' | 'type'
  /** What the call does, as the start of a sentence. */
  text: string
  callee: CodeNode
}

/** Where a function may be passed more arguments than it names. */
const TAKES_SURPLUS = /\.([cm]?jsx?|vue|svelte|php)$/

/** A function in a variable or field with a type takes what that type says, whatever its own parameters are. */
const TYPED_VARIABLE = /^((export|const|let|var|static|readonly|public|private|protected) )*[\w$#]+ ?: .* = /

export function findMisfits(comparison: Comparison): Finding[] {
  const findings = comparison.uses.flatMap((pair) => (pair.now.isCall ? judgeCall(comparison, pair) : []))
  // Many new calls may ask the same of one function.
  const asked = new Set<string>()
  return findings.filter(
    ({ kind, file, line }) => kind === 'broken' || (!asked.has(`${file}:${line}`) && asked.add(`${file}:${line}`)),
  )
}

function judgeCall(comparison: Comparison, { now, was }: UsePair): Finding[] {
  const { before, after } = comparison
  // A guess needs a fitting signature, so a guessed call that stops fitting has no target now.
  const [old] = was?.targets ?? []
  if (was && !old) return []
  const guessed = was?.guessed && after.graph.symbolsNamed(now.name).length === 1 ? comparison.later(old) : undefined
  // A decorator may change what a function takes, unless a call that fitted under the same ones shows otherwise.
  const harmless =
    old && now.unit.dialect.traits.modules === 'source-roots'
      ? before.entitiesFor(old).flatMap((entity) => symbolOf(entity)?.annotations ?? [])
      : []
  const misfit = misfitOf(after, now, harmless, guessed?.name === now.name ? guessed : undefined)
  if (!misfit || (was && misfitOf(before, was, harmless))) return []

  const { callee, kind, text } = misfit
  const use = { file: now.file, line: now.line }
  const isTolerated = kind === 'surplus' && [use.file, callee.file].some((path) => TAKES_SURPLUS.test(path))
  const change = describeChange(comparison, misfit, old ?? comparison.earlier(callee), old !== undefined)
  if (change && (was || kind !== 'type'))
    return [
      { kind: isTolerated ? 'missing' : 'broken', ...use, message: change, cause: comparison.placeOf(old ?? callee) },
    ]

  // The call is what changed, so perhaps the function was meant to change with it.
  if (kind === 'type') return []
  const declared = `\`${callee.signature}\``
  const own: Finding[] =
    was && !isTolerated ? [{ kind: 'broken', ...use, message: `${text}; it is ${declared}`, cause: use }] : []
  const place = { file: callee.file, line: callee.line ?? 1 }
  const message = `${use.file}:${use.line} ${text}; it is still ${declared}`
  return kind === 'lacks' && own.length > 0 ? own : [...own, { kind: 'missing', ...place, message, cause: use }]
}

/** How the function that a call means has changed, if it has. `old` is that function in the earlier graph. */
function describeChange(
  comparison: Comparison,
  { callee, text }: Misfit,
  old: CodeNode | undefined,
  wasCalled: boolean,
): string | undefined {
  if (!old) return undefined
  const [now, fate] = [comparison.later(old), describeFate(comparison, old)]
  if (now === callee || (now?.name === callee.name && now.parent === callee.parent)) {
    const problem = now === callee ? text : `does not fit ${quote(now)}`
    return comparison.hasNewSignature(old, now) ? `${problem}; it is now \`${now.signature}\`` : undefined
  }
  if (fate) return `${fate}, and what is left does not fit: \`${callee.signature}\``
  return wasCalled && !comparison.earlier(callee) ? `${text}; it is now \`${callee.signature}\`` : undefined
}

/** How a call fails to fit, if it fits none of the signatures that it may mean. */
function misfitOf(side: Side, { unit, ref }: Use, harmless: string[], guessed?: CodeNode): Misfit | undefined {
  const call = unit.lowered.expressions.at(ref)
  if (call.form !== 'call' || call.spread || unit.dialect.traits.namesOnly) return undefined
  return side.ask(unit, (program) => {
    const options = optionsOf(evaluate(program, unit, call.of))
    const named = options.map((option) => signaturesOf(program, option))
    const signatures: Candidate[] = named.every((each) => each.length > 0)
      ? named.flat()
      : (guessed ? side.entitiesFor(guessed) : []).map((entity) => ({ entity }))
    // One call may hand on several results.
    if (
      call.args.length === 1 &&
      unit.dialect.traits.implicitInterfaces &&
      evaluate(program, unit, call.args[0]).kind === 'tuple'
    )
      return undefined
    const misfits = signatures.map((signature): Misfit | undefined => {
      const callee = side.nodeFor(signature.entity)
      if (!callee || TYPED_VARIABLE.test(callee.signature ?? '') || isWrapped(signature, harmless)) return undefined
      const problem = compareArguments(signature, call, quote(callee))
      if (problem) return { ...problem, callee }
      const isMistyped = unit.dialect.traits.overloads && !mayAccept(program, unit, call, signature)
      return isMistyped
        ? { kind: 'type', text: `passes ${quote(callee)} an argument of another type`, callee }
        : undefined
    })
    if (misfits.includes(undefined)) return undefined
    const gap = (index: number): number =>
      Math.abs((signatures[index].entity.declaration.parameters?.length ?? 0) - call.args.length)
    return misfits[[...misfits.keys()].sort((a, b) => gap(a) - gap(b))[0]]
  })
}

function isWrapped({ entity }: Candidate, harmless: string[]): boolean {
  const { modules, inertAnnotations = [] } = entity.unit.dialect.traits
  const annotations = modules === 'source-roots' ? (symbolOf(entity)?.annotations ?? []) : []
  return annotations.some((name) => !inertAnnotations.includes(name) && !harmless.includes(name))
}

function compareArguments(
  signature: Candidate,
  call: CallExpression,
  callee: string,
): Omit<Misfit, 'callee'> | undefined {
  const { parameters, name } = signature.entity.declaration
  if (!parameters) return undefined
  const { argumentLabels } = signature.entity.unit.dialect.traits
  if (argumentLabels)
    return acceptsCount(signature, call) ? undefined : { kind: 'label', text: `calls ${callee} with other labels` }
  const labels = (call.labels ?? []).filter((label) => label !== '' && label !== TRAILING)
  const takesAny = parameters.some(({ rest }) => rest)
  const strange = labels.find((label) => !parameters.some((parameter) => parameter.name === label))
  if (strange && !takesAny) return { kind: 'label', text: `passes \`${strange}\`, which ${callee} does not take` }
  const given = call.args.length - labels.length - Number(signature.unbound === true)
  const open = parameters.filter(
    (parameter) => !parameter.optional && !parameter.rest && !labels.includes(parameter.name),
  )
  if (given < open.length) {
    const lacking = open[Math.max(0, given)].name
    return { kind: 'lacks', text: `calls ${callee} without ${lacking ? `\`${lacking}\`` : 'an argument'}` }
  }
  // An element in markup always passes its attributes, even to a component that takes none.
  const isElement = given === 1 && /^[A-Z]/.test(name) && signature.entity.unit.dialect.traits.modules === 'paths'
  if (takesAny || isElement || given + labels.length <= parameters.length) return undefined
  return {
    kind: 'surplus',
    text: `passes ${given + labels.length} argument${given + labels.length === 1 ? '' : 's'} to ${callee}`,
  }
}
