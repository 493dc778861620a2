import type { Reading } from '@codemap/core'
import { listsRoutes } from '@codemap/core/internal'
import { findLocale } from '../catalogues/locale.js'
import { readNestedMessages } from '../catalogues/messages.js'
import { type Findings, shorten } from '../findings.js'
import { isOpenApi, outlineOpenApi } from '../schemas/openapi.js'
import { noteRoutes } from './routing.js'
import { isSettingsFile, noteKeys } from './settings.js'
import { findValue, type Value } from './tree.js'

/** An outline goes as deep as it can within these. Every key of an application's settings is worth a symbol. */
const OUTLINE = { depth: 4, symbols: 400 }
const SETTINGS_OUTLINE = { depth: 8, symbols: 2000 }
/** A longer list of records is data, and its members get no symbols. */
export const LONGEST_LIST = 30
/** A file is a dump if it is this long, and this share of it lies in lists with so many members. */
export const DUMP = { length: 10_000, share: 0.8, members: 100 }

/** Reads the documents of a JSON, YAML or TOML file as what they are: a catalogue, an API, data or settings. */
export function readDocuments(findings: Findings, format: string, path: string, roots: Value[]): Reading {
  const [root] = roots
  if (root && isOpenApi(root)) {
    outlineOpenApi(findings, root)
    return findings.reading({ format: 'openapi' })
  }
  const locale = findLocale(path)
  if (locale && (root?.entries || (root && locale.code))) return readNestedMessages(findings, format, root, locale)

  const { length } = findings.text
  if (length > DUMP.length && root && measureData(root) > length * DUMP.share) {
    outline(findings, root, 1)
    return findings.reading({ format, role: 'generated' })
  }
  const limits = isSettingsFile(path) ? SETTINGS_OUTLINE : OUTLINE
  let depth = limits.depth
  while (depth > 1 && roots.reduce((sum, each) => sum + countKeys(each, depth), 0) > limits.symbols) depth--
  for (const each of roots) {
    if (roots.length > 1) outlineResource(findings, each)
    outline(findings, each, depth)
    noteKeys(findings, path, each)
    if (listsRoutes(path)) noteRoutes(findings, each)
  }
  return findings.reading({ format })
}

function outline(findings: Findings, { entries = [], items = [] }: Value, depth: number): void {
  if (depth === 0) return
  for (const { key, at, start, value } of entries) {
    const signature = describe(findings, value)
    findings.symbol({
      name: key,
      kind: 'key',
      at,
      start,
      end: value.end,
      signature: signature && `${key}: ${signature}`,
    })
    outline(findings, value, depth - 1)
  }
  if (items.length > LONGEST_LIST) return
  for (const item of items) {
    const label = ['name', 'id', 'key', 'title', 'uses', 'repo']
      .map((key) => findValue(item, key))
      .find((each) => each?.text)
    if (label?.text) outlineRecord(findings, item, label, 'item', '-')
  }
}

/** One of several documents is named as Kubernetes names it. */
function outlineResource(findings: Findings, root: Value): void {
  const [kind, name] = [findValue(root, 'kind')?.text, findValue(findValue(root, 'metadata'), 'name')]
  if (kind && name?.text) outlineRecord(findings, root, name, 'resource', kind)
}

/** A record is named by one of its own values. */
function outlineRecord(findings: Findings, { start, end }: Value, label: Value, kind: string, lead: string): void {
  const { text: name = '', at = label.start } = label
  findings.symbol({ name, kind, at, start, end, signature: `${lead} ${name}` })
}

function describe(findings: Findings, { text, items, start, end }: Value): string | undefined {
  if (items) {
    const short = items.length <= 6 && items.every((item) => item.text !== undefined)
    if (short) return `[${shorten(items.map((item) => item.text).join(', '), 60)}]`
    return `[${items.length} ${items.length === 1 ? 'item' : 'items'}]`
  }
  return text === undefined ? undefined : shorten(text || findings.excerpt(start, end), 60)
}

function countKeys({ entries = [] }: Value, depth: number): number {
  return depth === 0 ? 0 : entries.reduce((sum, { value }) => sum + 1 + countKeys(value, depth - 1), 0)
}

/** How many characters lie in long lists. */
function measureData({ entries, items, start, end }: Value): number {
  if (items && items.length >= DUMP.members) return end - start
  const members = items ?? entries?.map(({ value }) => value) ?? []
  return members.reduce((sum, member) => sum + measureData(member), 0)
}
