import type { Reading } from '@codemap/core'
import { findLocale, findLocaleSuffix } from '../catalogues/locale.js'
import { type Message, readMessages } from '../catalogues/messages.js'
import { Findings, shorten, splitLines, type TextFile } from '../findings.js'
import { noteValue, noteVariables } from '../references.js'
import { isSettingsFile, namesCode } from './settings.js'

const CATALOGUE = /(?:^|\/)\w{0,40}(?:messages|bundle|labels|strings)[^/]*$/i
const PROPERTY = /^([ \t]*)((?:[^\s=:\\#!]|\\.)(?:[^\s=:\\]|\\.)*)[ \t]*[=:]?[ \t]*/

/** Reads Java's properties, as settings or as a catalogue. */
export function readProperties({ path, text }: TextFile): Reading {
  const findings = new Findings(text)
  const properties: (Message & { text: string; valueAt: number })[] = []
  let continued = false
  for (const [line, start] of splitLines(text)) {
    const end = start + line.length
    const match = continued ? undefined : PROPERTY.exec(line)
    if (continued) properties[properties.length - 1].end = end
    else if (!match) continue
    else {
      const [head, indent, key] = match
      const value = decodeEscapes(line.slice(head.length).trimEnd().replace(/\\$/, ''))
      properties.push({
        key: decodeEscapes(key),
        at: start + indent.length,
        start,
        end,
        text: value,
        valueAt: start + head.length,
      })
    }
    continued = line.replaceAll('\\\\', '').endsWith('\\')
  }
  if (CATALOGUE.test(path) || findLocale(path) || /_[a-z]{2}_[A-Z]{2}\.properties$/.test(path))
    return readMessages(findings, 'properties', properties, findLocaleSuffix(path))

  const definesSettings = isSettingsFile(path)
  for (const { key, at, start, end, text: value, valueAt } of properties) {
    findings.symbol({ name: key, kind: 'key', at, start, end, signature: `${key}=${shorten(value, 60)}` })
    if (definesSettings) findings.define('setting', key, at)
    noteVariables(findings, valueAt, end)
    noteValue(findings, value, valueAt, namesCode(key))
  }
  return findings.reading({ format: 'properties' })
}

function decodeEscapes(written: string): string {
  return written.replace(
    /\\(?:u([\da-fA-F]{4})|([^nrt]))/g,
    (_, code, plain) => plain ?? String.fromCharCode(Number.parseInt(code, 16)),
  )
}
