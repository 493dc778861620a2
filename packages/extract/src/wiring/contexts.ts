/** What a component provides to those below it: React's and Svelte's contexts, and Vue's `provide` and `inject`. */
import { hashText } from '@codemap/core/internal'
import { Slot, slotOf, Term, Wire } from '@codemap/core/lowered'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import type { Frame, Origin, Origins } from './origins.js'
import type { Rows } from './rows.js'
import { argumentsOf, partsOf, shapeOf } from './shapes.js'

export const TAKES_CONTEXT = /^(useContext|use|inject|getContext)$/
const GIVES_CONTEXT = /^(provide|setContext)$/
const WRAPS = /^(useMemo|reactive|readonly)$/
const DEEPEST = 8

/** Where a context's value is: it is the result of the constant that names it, or else it goes by a string. */
export function contextNamed(key: SyntaxNode | undefined, origins: Origins): Origin | undefined {
  if (key?.type === 'string') return [Term.key, -1, hashText(`context ${key.text.slice(1, -1)}`)]
  const reference = key && shapeOf(key) !== 'call' ? origins.referenceAt(key.last ?? key) : -1
  return reference < 0 ? undefined : [Term.passed, reference, Slot.result]
}

/** A member of a context's value. Its slot is not that of an argument with the same name. */
export function memberOf([term, first, second]: Origin, name: string): Origin {
  return [term, first, term === Term.key ? hashText(`${second}.${name}`) : slotOf(`.${name}`)]
}

export class Contexts {
  /** The expression that each variable was declared with. */
  private readonly declared = new WeakMap<Frame, Map<string, SyntaxNode>>()

  constructor(
    private readonly rows: Rows,
    private readonly origins: Origins,
  ) {}

  noteDeclaration(name: SyntaxNode, value: SyntaxNode, frame: Frame): void {
    this.declared.set(frame, (this.declared.get(frame) ?? new Map()).set(name.text, value))
  }

  noteCall(word: string, [key, value]: SyntaxNode[], frame: Frame): void {
    if (GIVES_CONTEXT.test(word)) this.provide(key, value, frame)
  }

  /** `<Theme.Provider value={theme}>`, or since React 19 `<ThemeContext value={theme}>`. */
  noteValueProp(tag: SyntaxNode | undefined, value: SyntaxNode | undefined, frame: Frame): void {
    if (tag?.last?.text === 'Provider') this.provide(tag.first, value, frame)
    else if (tag?.text.endsWith('Context')) this.provide(tag, value, frame)
  }

  private provide(key: SyntaxNode | undefined, value: SyntaxNode | undefined, frame: Frame): void {
    const { origins, rows } = this
    const context = contextNamed(key, origins)
    if (!context || !value) return
    const object = this.objectIn(value, frame)
    if (!object) rows.flow(value, origins.of(value, frame), [context], -1, Wire.provides)
    for (const entry of object?.children ?? []) {
      const { text } = entry.field('name') ?? entry.first ?? entry
      if (entry.type !== 'spread_element')
        rows.flow(entry, origins.ofEntry(entry, frame), [memberOf(context, text)], -1, Wire.provides)
    }
  }

  /** The literal that an expression comes down to. */
  private objectIn(value: SyntaxNode, frame: Frame): SyntaxNode | undefined {
    let node: SyntaxNode | undefined = value
    for (let depth = 0; node && node.type !== 'object' && depth < DEEPEST; depth++) node = this.within(node, frame)
    return node?.type === 'object' ? node : undefined
  }

  private within(node: SyntaxNode, frame: Frame | undefined): SyntaxNode | undefined {
    if (node.type === 'identifier')
      return frame && (this.declared.get(frame)?.get(node.text) ?? this.within(node, frame.outer))
    if (shapeOf(node) === 'call') return WRAPS.test(partsOf(node).name?.text ?? '') ? argumentsOf(node)[0] : undefined
    if (node.type === 'arrow_function') return node.field('body')
    if (node.type === 'statement_block') return node.child('return_statement')?.first
    return shapeOf(node) === 'first' ? node.first : undefined
  }
}
