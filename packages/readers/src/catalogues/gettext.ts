import type { Reading } from '@codemap/core'
import { Findings, type TextFile } from '../findings.js'
import { unquote } from '../tokens.js'
import { findLocale } from './locale.js'
import { type Message, readMessages } from './messages.js'

/** A keyword and its string, which may go on over more lines. Comments, where most of a file's bytes are, never match. */
const FIELD = /^[ \t]*(msgid|msgid_plural|msgstr(?:\[\d+\])?)[ \t]+("[^\n]*(?:\n[ \t]*"[^\n]*)*)/gm

/** Reads a gettext catalogue or template. A template, or one in English, is the original. */
export function readGettext({ path, text }: TextFile): Reading {
  const findings = new Findings(text)
  const messages: Message[] = []
  let message: Message | undefined
  let language: string | undefined
  let translated = false
  for (const match of text.matchAll(FIELD)) {
    const [whole, keyword, written] = match
    const end = match.index + whole.length
    if (!written.trimEnd().endsWith('"')) throw findings.damage('A string is never closed', end)
    if (keyword === 'msgid') {
      const at = end - written.length + 1
      message = { key: joinStrings(written), at, start: match.index, end }
      if (message.key) messages.push(message)
    } else if (!message) throw findings.damage(`${keyword} comes before any msgid`, match.index)
    else if (!message.key) language ??= /^Language: *(\S+)/m.exec(joinStrings(written))?.[1]
    else {
      message.end = end
      if (keyword === 'msgid_plural') findings.define('message', joinStrings(written), end - written.length + 1)
      else if (written.length > 2) {
        message.text ??= unquote(written.slice(0, 200).split('\n', 1)[0].trim())
        translated = true
      }
    }
  }
  const code = path.endsWith('.pot')
    ? undefined
    : (language ?? findLocale(path)?.code ?? (translated ? 'und' : undefined))
  return readMessages(findings, 'gettext', messages, code)
}

function joinStrings(written: string): string {
  if (!written.includes('\n')) return unquote(written.trim())
  return written
    .split('\n')
    .map((line) => unquote(line.trim()))
    .join('')
}
