import type { Reading } from '@codemap/core'
import { Findings, type TextFile } from '../findings.js'
import { is, lexer, SLASH_COMMENT, wordSet } from '../tokens.js'
import { findCommentAbove, pairBraces } from './blocks.js'

const BLOCKS = wordSet('model view type enum datasource generator')
const tokenize = lexer({ comment: SLASH_COMMENT })

export function readPrisma({ text }: TextFile): Reading {
  const findings = new Findings(text)
  const tokens = tokenize(text)
  const partners = pairBraces(findings, tokens)
  const add = (kind: string, name: number, first: number, last: number, shown: number) => {
    const { start } = tokens[first]
    const [signature, doc] = [findings.excerpt(start, tokens[shown].end), findCommentAbove(findings, start)]
    findings.symbol({
      name: tokens[name].text,
      kind,
      at: tokens[name].at,
      start,
      end: tokens[last].end,
      signature,
      doc,
    })
  }
  const lineOf = (index: number) => findings.lineAt(tokens[index].start)

  for (let open = 2; open < tokens.length; open = Math.max(open, partners[open]) + 1) {
    if (!is(tokens[open], '{') || !BLOCKS.has(tokens[open - 2].text)) continue
    const kind = tokens[open - 2].text
    const memberKind = kind === 'enum' ? 'value' : /^(?:datasource|generator)$/.test(kind) ? 'key' : 'field'
    add(kind, open - 1, open - 2, partners[open], open - 1)
    // A member takes one line, unless a bracket in it goes on.
    for (let first = open + 1; first < partners[open]; ) {
      let last = Math.max(first, partners[first])
      while (last + 1 < partners[open] && lineOf(last + 1) === lineOf(last))
        last = Math.max(last + 1, partners[last + 1])
      if (tokens[first].kind === 'name') add(memberKind, first, first, last, last)
      first = last + 1
    }
  }
  tokens.forEach((token, index) => {
    if (token.kind === 'string' && is(tokens[index - 2], 'env')) findings.use('setting', token.text, token.at)
  })
  return findings.reading({ format: 'prisma' })
}
