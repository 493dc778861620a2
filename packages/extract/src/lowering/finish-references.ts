import type { ReferenceFact } from '@codemap/core'
import { appendTo } from '@codemap/core/internal'
import type { Binding, LoweredFile, Ref } from '@codemap/core/lowered'
import type { Draft } from './draft.js'

/** What follows a name that is assigned to, in any of the languages. */
const ASSIGNMENT = /[ \t]*(?:(?:[-+*/%&|^.]|<<|>>|\?\?|\|\||&&|\*\*)?=(?![=>~])|\+\+|--)/y

/** Sorts references by position, drops reads of local variables, and fills in `lowered.references`. */
export function finishReferences(
  draft: Draft,
  renumbered: number[],
): { references: ReferenceFact[]; starts: number[] } {
  const { lowered, source } = draft
  const isLocal = localReadTest(lowered)
  const kept = draft.references.filter(({ value }) => !isLocal(value)).sort((a, b) => a.start - b.start)
  lowered.references = kept.map((reference) => reference.value)
  lowered.heirs = kept.flatMap(({ heir }, index): [number, Ref][] => (heir === undefined ? [] : [[index, heir]]))
  const references = kept.map(({ kind, name, start, owner, value }) => {
    const { line, column } = source.positionAt(start)
    const reference: ReferenceFact = { kind, name, line, column }
    const receiver = kind === 'call' ? receiverOf(lowered, value) : undefined
    if (receiver) reference.receiver = receiver
    ASSIGNMENT.lastIndex = start + name.length
    if (kind === 'value' && ASSIGNMENT.test(source.text)) reference.write = true
    if (owner !== undefined) reference.owner = renumbered[owner]
    return reference
  })
  return { references, starts: kept.map(({ start }) => start) }
}

/** Up to this many bindings, a scope is searched faster than it is indexed. */
const SMALL_SCOPE = 8
const NONE: Binding[] = []

/** Whether an expression is a name that certainly denotes a parameter, a local variable or a type parameter. */
function localReadTest({ expressions, declarations, scopes }: LoweredFile): (ref: Ref) => boolean {
  const isVariable = (binding: Binding): boolean => {
    const value = expressions[binding.value]
    return !binding.alias && (value.form !== 'declaration' || declarations[value.declaration].symbol === undefined)
  }
  const tables = new Array<Map<string, Binding[]>>(scopes.length)
  const candidatesIn = (scope: number, name: string): Binding[] => {
    const { bindings } = scopes[scope]
    if (bindings.length <= SMALL_SCOPE) return bindings
    if (!tables[scope]) {
      tables[scope] = new Map()
      // Of like bindings only the earliest matters, and a name may be bound thousands of times.
      for (const binding of bindings) {
        const isImplied = (other: Binding): boolean =>
          other.space === binding.space &&
          (other.from ?? 0) <= (binding.from ?? 0) &&
          isVariable(other) === isVariable(binding)
        if (!tables[scope].get(binding.name)?.some(isImplied)) appendTo(tables[scope], binding.name, binding)
      }
    }
    return tables[scope].get(name) ?? NONE
  }
  return (ref) => {
    const read = expressions[ref]
    if (read.form !== 'name') return false
    for (let scope = read.scope; scope >= 0; scope = scopes[scope].parent) {
      const bindings = candidatesIn(scope, read.name)
      let isBound = false
      for (let index = 0; index < bindings.length; index++) {
        const binding = bindings[index]
        if (binding.name !== read.name || !(binding.space & read.space) || (binding.from ?? 0) > ref) continue
        if (!isVariable(binding)) return false
        isBound = true
      }
      if (isBound) return true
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
      // Ruby's instance variables are members of `self`, which is not written.
      if (expression.name.startsWith('=@')) return expression.name.slice(1)
      return `${spell(lowered, expression.of, steps - 1)}.${expression.name.replace(/^=/, '')}`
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
