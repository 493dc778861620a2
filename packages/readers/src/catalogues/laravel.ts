import type { Reading } from '@codemap/core'
import { DEEPEST, type Entry, type Value } from '../data/tree.js'
import { Findings, type TextFile } from '../findings.js'
import { either, is, lexer, pairBrackets, SLASH_COMMENT, splitList } from '../tokens.js'
import { findLocale } from './locale.js'
import { readNestedMessages } from './messages.js'

const tokenize = lexer({ comment: either(SLASH_COMMENT, /#[^\n]*/), mark: /=>/ })

/** Reads a PHP file that returns an array of messages. Damage is left to the PHP parser, which reads the file too. */
export function readLaravel({ path, text }: TextFile): Reading | undefined {
  const tokens = tokenize(text)
  const partners = pairBrackets(tokens)
  const readValue = (first: number, after: number, depth: number): Value => {
    const value: Value = { start: tokens[first].start, end: tokens[after - 1].end }
    const open = is(tokens[first], 'array') ? first + 1 : first
    if (tokens[first].kind === 'string') value.text = tokens[first].text
    if (!(partners[open] > open) || depth > DEEPEST) return value
    const entries = splitList(tokens, partners, open + 1, partners[open]).flatMap(([from, to]): Entry[] => {
      const { text: key, at, start } = tokens[from]
      return to > from + 2 && is(tokens[from + 1], '=>')
        ? [{ key, at, start, value: readValue(from + 2, to, depth + 1) }]
        : []
    })
    if (entries.length > 0) value.entries = entries
    return value
  }

  const returned = tokens.findIndex((token) => is(token, 'return')) + 1
  const locale = findLocale(path)
  if (returned === 0 || returned === tokens.length || !locale) return undefined
  const root = readValue(returned, tokens.length, 0)
  if (!root.entries) return undefined
  const vendor = /(?:^|\/)lang\/vendor\/([^/]+)\//.exec(path)?.[1]
  const prefix = (vendor ? `${vendor}::` : '') + (locale.namespace ? `${locale.namespace}.` : '')
  return readNestedMessages(new Findings(text), 'laravel', root, locale, [prefix])
}
