import type { Reading } from '@codemap/core'
import type { Entry, Value } from '../data/tree.js'
import { type Findings, shorten } from '../findings.js'
import { isCode, isTranslation, type Locale } from './locale.js'

/** A translation with more entries than this repeats the outline of its original, at a cost. */
const MOST_OUTLINED = 200
/** Keys are joined from those around them, so a hostile file could make each one as long as itself. */
const LONGEST_PREFIX = 300
const PLURAL_SUFFIX = /_(?:ordinal_)?(?:zero|one|two|few|many|other|plural)$/
const PLURAL_FORM = /^(?:zero|one|two|few|many|other)$/
const DESCRIPTOR_FIELD = /^(?:message|defaultMessage|description|placeholders|context|meaning)$/

/** An entry of a flat catalogue, by its offsets. */
export interface Message {
  key: string
  at: number
  start: number
  end: number
  /** Its wording. */
  text?: string
}

export function readMessages(findings: Findings, format: string, messages: Message[], code?: string): Reading {
  for (const { key, at } of messages) findings.define('message', key, at)
  if (isOutlined(code, messages.length)) for (const message of messages) outlineMessage(findings, message)
  return finish(findings, format, code)
}

/** Reads a catalogue of nested keys. Each key is defined once for each of the `prefixes` by which code may name it. */
export function readNestedMessages(
  findings: Findings,
  format: string,
  root: Value,
  { code, namespace }: Locale,
  prefixes = namespace && !/^(?:translations?|messages)$/.test(namespace) ? ['', `${namespace}:`] : [''],
): Reading {
  let entries = root.entries ?? []
  // Rails puts the whole catalogue under its locale.
  const [first] = entries
  if (entries.length === 1 && first.value.entries && isLocaleKey(first.key, code, format)) {
    code = first.key
    entries = first.value.entries
    prefixes = ['']
  }
  const outlined = isOutlined(code, countMessages(entries))
  const visit = (siblings: Entry[], prefix: string) => {
    let plural: string | undefined
    for (const { key, at, start, value } of siblings) {
      if (key.startsWith('@') && format === 'arb') continue
      if (value.entries && !isOneMessage(value.entries)) {
        // Laravel gives a whole group to code that asks for it.
        if (format === 'laravel') findings.define('message', prefixes[0] + prefix + key, at)
        if (outlined) findings.symbol({ name: key, kind: 'group', at, start, end: value.end })
        if (prefix.length + key.length < LONGEST_PREFIX) visit(value.entries, `${prefix}${key}.`)
        continue
      }
      for (const before of prefixes) findings.define('message', before + prefix + key, at)
      const singular = key.replace(PLURAL_SUFFIX, '')
      if (singular !== key && singular !== plural)
        for (const before of prefixes) findings.define('message', before + prefix + singular, at)
      plural = singular
      if (outlined)
        outlineMessage(findings, { key, at, start, end: value.end, text: (value.entries?.[0].value ?? value).text })
    }
  }
  visit(entries, '')
  return finish(findings, format, code)
}

function isLocaleKey(key: string, code: string | undefined, format: string): boolean {
  if (code) return key.slice(0, 2) === code.slice(0, 2) && isCode(key)
  return format === 'yaml' && isCode(key)
}

/** The plural forms of one message, or its wording with notes for translators. */
function isOneMessage(entries: Entry[]): boolean {
  const has = (wanted: string) => entries.some(({ key }) => key === wanted)
  if (entries.length < 2) return has('defaultMessage')
  if (entries.every(({ key }) => PLURAL_FORM.test(key))) return true
  return has('defaultMessage') && entries.every(({ key }) => DESCRIPTOR_FIELD.test(key))
}

function countMessages(entries: Entry[]): number {
  return entries.reduce((sum, { value }) => sum + (value.entries ? countMessages(value.entries) : 1), 0)
}

function isOutlined(code: string | undefined, count: number): boolean {
  return !isTranslation(code) || count <= MOST_OUTLINED
}

function outlineMessage(findings: Findings, { key, at, start, end, text }: Message): void {
  const signature = text && text !== key ? `${shorten(key, 70)}: ${shorten(text, 48)}` : undefined
  findings.symbol({ name: key, kind: 'message', at, start, end, signature })
}

function finish(findings: Findings, format: string, code: string | undefined): Reading {
  return findings.reading(isTranslation(code) ? { format, role: 'translation' } : { format })
}
