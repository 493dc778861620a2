/** The grammar lacks type arguments on a template's tag, as in styled.div<Props>`…`. They are parsed apart. */
import type { Place } from '../../lowering/place.js'
import { blank } from '../../syntax/grammar.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'

/** What may stand before the arguments: a call, or a name where an expression starts. */
const TAG = /(\)|([=(,:?>]|\b(return|await|default))\s*[\w$.]+)$/
const LONGEST = 2000

export function withoutTagArguments(text: string): string {
  let respelled = ''
  for (const { index } of text.matchAll(/>`/g)) {
    const start = openingOf(text, index)
    if (start < respelled.length || !TAG.test(text.slice(Math.max(0, start - 80), start))) continue
    respelled += text.slice(respelled.length, start) + blank(text.slice(start, index + 1))
  }
  return respelled + text.slice(respelled.length)
}

export function lowerTagArguments(call: SyntaxNode, at: Place): void {
  const template = call.field('arguments')
  const start = call.field('function')?.end
  if (template?.type !== 'template_string' || start === undefined || at.draft.source.text[start] !== '<') return
  const { root } = at.draft.parseFragment({
    start: start + 1,
    end: template.start - 1,
    prefix: 'type T=[',
    suffix: ']',
  })
  at.lower(root.first?.field('value'))
}

/** The offset of the `<` that the `>` at `closing` closes, or -1. */
function openingOf(text: string, closing: number): number {
  let depth = 0
  for (let index = closing; index >= Math.max(0, closing - LONGEST); index--) {
    if ((text[index] === '`' && !/^\s*(\/\/|\/?\*)/.test(lineUpTo(text, index))) || text.startsWith('${', index)) break
    if (text[index] === '>' && text[index - 1] !== '=') depth++
    else if (text[index] === '<' && --depth === 0) return text[index + 1] === '/' ? -1 : index
  }
  return -1
}

function lineUpTo(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - 200), offset)
  return before.slice(before.lastIndexOf('\n') + 1)
}
