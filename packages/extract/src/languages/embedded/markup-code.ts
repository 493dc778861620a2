/** Lowers the pieces of code in markup, each parsed alone. The file owns them, as it does its top-level code. */
import { type Ref, UNKNOWN } from '@codemap/core/lowered'
import type { Place } from '../../lowering/place.js'
import { SyntaxNode } from '../../syntax/syntax-node.js'
import { bindPattern } from '../typescript/variables.js'
import type { Span } from './markup.js'

const NAME = /^[A-Za-z_$][\w$]*$/
const PATH = /^[A-Za-z_$][\w$]*(\??\.[\w$]+)*$/

export function textAt({ start, end }: Span, at: Place): string {
  return at.draft.unwrapped.markup?.slice(start, end) ?? ''
}

/** A stand-in for a name that no parser has seen. */
export function tokenAt(start: number, name: string, at: Place): SyntaxNode {
  return new SyntaxNode('identifier', null, start, start + name.length, at.draft.unwrapped.markup ?? '')
}

export function lowerExpression(span: Span, at: Place): Ref {
  const text = textAt(span, at)
  if (/^\s*(true|false|null|undefined|\d*)\s*$/.test(text)) return UNKNOWN
  if (NAME.test(text) && text !== 'this') return at.lower(tokenAt(span.start, text, at))
  // In an array, `...rest` is an expression too.
  return at.lowerSequence(parseCode(span, '[', '\n]', at)?.children)
}

export function lowerStatements(span: Span, at: Place, prefix = ''): void {
  at.lowerChildren(at.draft.parseFragment({ start: span.start, end: span.end, prefix, suffix: '\n' }).root)
}

/** A handler that is only named, as in `@click="save"`, is called. */
export function lowerHandler(span: Span, at: Place, lowerOther: (span: Span, at: Place) => unknown): void {
  if (PATH.test(textAt(span, at).trim())) callWithAnything(lowerExpression(span, at), at)
  else lowerOther(span, at)
}

export function callWithAnything(callee: Ref, at: Place): Ref {
  at.call(callee, [{ node: undefined, spread: true }])
  return callee
}

/** Binds a list of patterns, such as `{ id }, index`, of which the first takes `value`. */
export function bindPatterns(span: Span, value: Ref, at: Place): void {
  const parameters = parseCode(span, '(', '\n)=>0', at)?.field('parameters')?.children ?? []
  for (const [index, parameter] of parameters.entries()) {
    const given = at.draft.first([at.lower(parameter.field('type')), index === 0 ? value : UNKNOWN])
    bindPattern(parameter.field('pattern'), given, at, (name, bound) => at.bind(name.text, bound))
  }
}

function parseCode({ start, end }: Span, prefix: string, suffix: string, at: Place): SyntaxNode | undefined {
  const { root } = at.draft.parseFragment({ start, end, prefix, suffix })
  return root.first?.type === 'expression_statement' ? root.first.first : root
}

/** The places inside the elements and blocks that are open. An element that is never closed ends with its parent. */
export class Nesting {
  private readonly open: { name: string; at: Place }[] = []

  constructor(private readonly outermost: Place) {}

  get at(): Place {
    return this.open.at(-1)?.at ?? this.outermost
  }

  get depth(): number {
    return this.open.length
  }

  enter(name: string, at: Place): void {
    if (this.open.length < DEEPEST) this.open.push({ name, at })
  }

  leave(name: string): void {
    const index = this.open.findLastIndex((each) => each.name === name)
    if (index >= 0) this.open.length = index
  }
}

/** Deeper than people nest markup. It bounds the search for a closing tag's partner. */
const DEEPEST = 200
