import type { ReferenceFact } from '@codemap/core'
import { appendTo } from '@codemap/core/internal'
import type { Binding, LoweredFile, Ref } from '@codemap/core/lowered'
import type { Draft } from './draft.js'

/** Sorts references by position, drops reads of local variables, and fills in `lowered.references`. */
export function finishReferences(draft: Draft, renumbered: number[]): ReferenceFact[] {
  const { lowered, source } = draft
  const isLocal = localReadTest(lowered)
  const kept = draft.references.filter(({ value }) => !isLocal(value)).sort((a, b) => a.start - b.start)
  lowered.references = kept.map((reference) => reference.value)
  lowered.heirs = kept.flatMap(({ heir }, index): [number, Ref][] => (heir === undefined ? [] : [[index, heir]]))
  return kept.map(({ kind, name, start, owner, value }) => {
    const reference: ReferenceFact = { kind, name, ...source.positionAt(start) }
    const receiver = kind === 'call' ? receiverOf(lowered, value) : undefined
    if (receiver) reference.receiver = receiver
    if (owner !== undefined) reference.owner = renumbered[owner]
    return reference
  })
}

/** Whether an expression is a name that certainly denotes a parameter, a local variable or a type parameter. */
function localReadTest({ expressions, declarations, scopes }: LoweredFile): (ref: Ref) => boolean {
  const tables = scopes.map((scope) => {
    const table = new Map<string, Binding[]>()
    for (const binding of scope.bindings) appendTo(table, binding.name, binding)
    return table
  })
  const isVariable = (binding: Binding): boolean => {
    const value = expressions[binding.value]
    return !binding.alias && (value.form !== 'declaration' || declarations[value.declaration].symbol === undefined)
  }
  return (ref) => {
    const read = expressions[ref]
    if (read.form !== 'name') return false
    for (let scope = read.scope; scope >= 0; scope = scopes[scope].parent) {
      const visible = tables[scope].get(read.name)?.filter(({ space, from = 0 }) => space & read.space && from <= ref)
      if (visible?.length) return visible.every(isVariable)
    }
    return false
  }
}

const LONGEST_RECEIVER = 6

function receiverOf(lowered: LoweredFile, call: Ref): string | undefined {
  let callee = lowered.expressions[call]
  if (callee.form === 'call') callee = lowered.expressions[callee.of]
  if (callee.form === 'generic') callee = lowered.expressions[callee.of]
  return callee.form === 'member' ? spell(lowered, callee.of, LONGEST_RECEIVER) : undefined
}

/** Built from the lowered form, so that no literal, and so no secret, is copied out of the source. */
function spell(lowered: LoweredFile, ref: Ref, steps: number): string {
  const expression = lowered.expressions[ref]
  if (steps === 0) return '…'
  switch (expression.form) {
    case 'name':
      return expression.name
    case 'member':
      if (expression.name.startsWith('$') || /^\d/.test(expression.name)) return '…'
      return `${spell(lowered, expression.of, steps - 1)}.${expression.name}`
    case 'call':
      return `${spell(lowered, expression.of, steps - 1)}()`
    case 'generic':
    case 'class':
      return spell(lowered, expression.of, steps)
    case 'self':
      return 'this'
    case 'super':
      return 'super'
    default:
      return '…'
  }
}
