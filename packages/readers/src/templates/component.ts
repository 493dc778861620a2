import type { Reading } from '@codemap/core'
import { blank, Findings, type TextFile } from '../findings.js'
import { BACKQUOTED, either, lexer, pairBrackets, QUOTED } from '../tokens.js'
import { findArgument } from './code.js'

const NOT_MARKUP = /<!--[\s\S]*?(?:-->|$)|<(script|style)[\s>][\s\S]*?(?:<\/\1|$)/g
const CALL = /(?<![\w$])(?:\$(?:t[cem]?|_|format)|(?<!\.)tc?|i18n\.tc?)\(/g
const ATTRIBUTE =
  /\s(?:keypath=["']|v-t(?:\.\w{1,20})?="(?:\{ ?path: ?)?')([^"'{]{1,500})["']|<i18n\s[^<>]{0,200}?(?<=\s)path="([^"]{1,500})"/g
const LONGEST_CALL = 600

const tokenize = lexer({ string: either(QUOTED, BACKQUOTED), name: /[A-Za-z_$][\w$]*/, mark: /\?\?|\|\||[=!]==?/ })

/** Reads the messages that the markup of a Vue or Svelte component uses. Its code is read as source. */
export function readComponent({ path, text }: TextFile): Reading {
  const findings = new Findings(text)
  const markup = text.replace(NOT_MARKUP, (other) => blank(other))
  const starts = Array.from(markup.matchAll(CALL), (match) => match.index + match[0].length - 1)
  starts.forEach((open, index) => {
    // Only the first argument is wanted, so the call is cut where the next one starts, and closed there.
    const end = Math.min(open + LONGEST_CALL, starts[index + 1] ?? markup.length)
    const tokens = tokenize(`t${markup.slice(open, end)}`, open - 1)
    const partners = pairBrackets(tokens)
    if (partners[1] < 0) partners[1] = tokens.length
    for (const { text: key, at } of findArgument(tokens, partners, 0))
      if (!key.includes('${')) findings.use('message', key, at)
  })
  for (const match of markup.matchAll(ATTRIBUTE)) {
    const key = match[1] ?? match[2]
    findings.use('message', key, match.index + match[0].length - key.length - 1)
  }
  return findings.reading({ format: /\.vue$/i.test(path) ? 'vue' : 'svelte' })
}
