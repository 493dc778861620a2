import type { Reading } from '@codemap/core'
import { Findings, type TextFile } from '../findings.js'
import { is, lexer, SLASH_COMMENT } from '../tokens.js'
import { type Message, readMessages } from './messages.js'

const tokenize = lexer({ comment: SLASH_COMMENT, name: /[A-Za-z_][\w.-]*/ })

/** Reads Apple's `"key" = "wording";` catalogues. */
export function readStrings({ path, text }: TextFile): Reading {
  const findings = new Findings(text)
  const tokens = tokenize(text)
  const messages: Message[] = []
  for (let index = 0; index < tokens.length; index++) {
    const { text: key, at, start } = tokens[index]
    if (is(tokens[index], ';')) continue
    if (is(tokens[index + 1], '=')) index += 2
    if (!is(tokens[index + 1], ';')) throw findings.damage('Expected "key" = "value";', start)
    messages.push({ key, at, start, end: tokens[index + 1].end, text: tokens[index].text })
  }
  return readMessages(findings, 'strings', messages, /(?:^|\/)([^/]+)\.lproj\//.exec(path)?.[1])
}
