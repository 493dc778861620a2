/** Why a use has no edge. The graph does not keep that, so the resolver is asked again. */
import type { CodeNode } from '@codemap/core'
import type { Expression, Ref } from '@codemap/core/lowered'
import { denote, evaluate } from '../resolve/evaluate.js'
import { ancestryOf } from '../resolve/hierarchy.js'
import type { Program } from '../resolve/program.js'
import type { Entity, Unit } from '../resolve/unit.js'
import { isKnown, optionsOf, type Value } from '../resolve/values.js'
import type { Side, Use } from './side.js'

export interface Standing {
  /**
   * `bound`: it means something. `dead`: it is imported, and the import leads nowhere. `unbound`: no scope has the name,
   * so it is a global or a mistake. `absent`: what it is a member of is known, and lacks it. `inherited`: the same, but
   * a base from outside may have it. `standard`: the language has it.
   * `unknown`: it comes from outside, or from something of unknown type.
   */
  kind: 'bound' | 'dead' | 'unbound' | 'absent' | 'inherited' | 'standard' | 'unknown'
  /** For a member: the type, or the files of the module, in which it was looked for. */
  holders: CodeNode[]
}

export function standingOf(side: Side, { unit, ref }: Pick<Use, 'unit' | 'ref'>): Standing {
  return side.ask(unit, (program): Standing => {
    const named = namedBy(unit, ref)
    const denoted = denote(program, unit, named)
    const expression = formAt(unit, named)
    const only = (kind: Standing['kind']): Standing => ({ kind, holders: [] })
    if (denoted.kind === 'declared' && denoted.candidates.every(({ entity }) => entity.unit.isPrelude))
      return only('standard')
    if (optionsOf(denoted).some((option) => isKnown(option) && option.kind !== 'external')) return only('bound')
    if (expression.form === 'name') {
      const binding = bindingFor(unit, expression)
      if (binding) return only(!binding.alias ? 'bound' : denoted.kind === 'missing' ? 'dead' : 'unknown')
      return only(
        denoted.kind === 'missing' ? 'dead' : denoted.kind === 'external' && denoted.path ? 'unbound' : 'unknown',
      )
    }
    if (expression.form !== 'member') return only('unknown')
    const receivers = optionsOf(evaluate(program, unit, expression.of))
    if (!receivers.every(isOwnHolder)) return only('unknown')
    const holders = receivers.flatMap((receiver) => holdersIn(side, receiver))
    return { kind: denoted.kind === 'missing' ? 'absent' : 'inherited', holders }
  })
}

/** A use as it is written, without arguments: `this.queue.pending().run`. */
export function spell({ unit, ref, name }: Use): string {
  let spelling = name
  let expression = formAt(unit, namedBy(unit, ref))
  for (let steps = 0; expression.form === 'member' && steps < LONGEST_CHAIN; steps++) {
    expression = formAt(unit, namedBy(unit, expression.of))
    spelling = `${'name' in expression ? expression.name : expression.form}.${spelling}`
  }
  return spelling
}

/** Whether a type has a supertype of which the graph knows nothing, besides those that it has through `except`. */
export function hasOutsideBase(program: Program, type: Entity, except?: Entity): boolean {
  const isOutside = (base: Value): boolean =>
    base.kind !== 'instance' ||
    (base.type.unit.isPrelude && base.type.declaration.name !== base.type.unit.dialect.traits.rootType)
  const count = (of: Entity): number => ancestryOf(program, of).filter(isOutside).length
  return count(type) > (except ? count(except) : 0)
}

/** Whether the code already used this name for something that the repository does not define. */
export function isUsedFromOutside(side: Side, name: string, as?: 'unbound'): boolean {
  const calls = [...side.graph.openCalls({ name })].filter(({ outcome }) => outcome === 'external')
  if (!as) return calls.length > 0
  return [...new Set(calls.map(({ file }) => file))]
    .slice(0, MOST_FILES_ASKED)
    .some((file) => side.usesIn(file).some((use) => use.name === name && standingOf(side, use).kind === as))
}

const LONGEST_CHAIN = 4
const MOST_FILES_ASKED = 8

/** The name or member under any call, type arguments or annotation. */
function namedBy(unit: Unit, ref: Ref): Ref {
  const expression = unit.lowered.expressions.at(ref)
  const { form } = expression
  return form === 'call' || form === 'generic' || form === 'instance' ? namedBy(unit, expression.of) : ref
}

/** Of several readings of one name, the first shows how it is written. */
function formAt(unit: Unit, ref: Ref): Expression {
  const expression = unit.lowered.expressions.at(ref)
  return expression.form === 'first' && expression.items.length > 0 ? formAt(unit, expression.items[0]) : expression
}

function bindingFor(unit: Unit, { name, scope, space }: Extract<Expression, { form: 'name' }>) {
  for (let at = scope; at >= 0; at = unit.lowered.scopes.at(at).parent) {
    const binding = unit.bindingsUnnoted(at, name)?.find((each) => each.space & space)
    if (binding) return binding
  }
  return undefined
}

function isOwnHolder(value: Value): boolean {
  if (value.kind === 'class') return isOwnHolder(value.of)
  if (value.kind !== 'instance') return value.kind === 'module'
  return !value.type.unit.isPrelude && value.type.declaration.role === 'type'
}

function holdersIn(side: Side, value: Value): CodeNode[] {
  if (value.kind === 'class') return holdersIn(side, value.of)
  if (value.kind === 'module') return value.module.parts.flatMap(({ unit }) => side.view(unit.path)?.fileNode ?? [])
  const node = value.kind === 'instance' ? side.nodeFor(value.type) : undefined
  return node ? [node] : []
}
