/** What the schema languages with braces share. @module */
import type { Findings } from '../findings.js'
import { is, pairBrackets, type Token } from '../tokens.js'

/** As `pairBrackets`, but a brace with no partner is damage. */
export function pairBraces(findings: Findings, tokens: Token[]): Int32Array {
  const partners = pairBrackets(tokens)
  const lone = tokens.findLast((token, index) => partners[index] < 0 && (is(token, '{') || is(token, '}')))
  if (lone) throw findings.damage(lone.text === '{' ? '{ is never closed' : '} closes nothing', lone.start)
  return partners
}

/** The `//` comment on the lines just above a declaration that starts its own line. */
export function findCommentAbove({ text }: Findings, start: number): string {
  const from = Math.max(0, start - 600)
  const lines = text.slice(from, start).split('\n')
  if (lines.pop()?.trim()) return ''
  const comment = lines.slice(lines.findLastIndex((line) => !/^\s*\/\//.test(line)) + 1)
  return comment.map((line) => line.replace(/^\s*\/+ ?/, '')).join(' ')
}
