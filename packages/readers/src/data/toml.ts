import type { Reading } from '@codemap/core'
import { type AST, ParseError, parseTOML } from 'toml-eslint-parser'
import { Findings, type TextFile } from '../findings.js'
import { LONGEST_LIST, readDocuments } from './document.js'
import { DEEPEST, type Entry, type Value } from './tree.js'

/** Reads TOML. A table is one key, named as its header is, because the tables under `[tool]` need not be together. */
export function readToml({ path, text }: TextFile): Reading {
  const findings = new Findings(text)
  const toValue = (node: AST.TOMLContentNode | AST.TOMLTable, depth: number): Value => {
    const [start, end] = node.range
    if (depth > DEEPEST) throw findings.damage(`TOML is nested more than ${DEEPEST} deep`, start)
    if (node.type === 'TOMLArray') return { start, end, items: node.elements.map((each) => toValue(each, depth + 1)) }
    if (node.type !== 'TOMLValue') return { start, end, entries: node.body.map((each) => toEntry(each, depth + 1)) }
    if (node.kind === 'string') return { start, end, text: node.value, at: start + (node.multiline ? 3 : 1) }
    return { start, end, text: text.slice(start, end) }
  }
  const toEntry = (node: AST.TOMLKeyValue | AST.TOMLTable, depth: number): Entry => ({
    key: node.key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value)).join('.'),
    at: node.key.range[0],
    start: node.range[0],
    value: toValue(node.type === 'TOMLTable' ? node : node.value, depth),
  })

  let program: AST.TOMLProgram
  try {
    program = parseTOML(text, { tomlVersion: '1.1' })
  } catch (error) {
    if (/\{\{|\{%/.test(text)) return { format: 'toml' }
    if (error instanceof ParseError) throw findings.damage(`Not valid TOML: ${error.message}`, error.index)
    throw findings.damage('Not valid TOML', 0)
  }
  const entries = foldLongLists(program.body[0].body.map((node) => toEntry(node, 0)))
  return readDocuments(findings, 'toml', path, [{ start: 0, end: text.length, entries }])
}

/** Many `[[tables]]` of one name are data, and become one list. */
function foldLongLists(entries: Entry[]): Entry[] {
  const byKey = new Map<string, Entry[]>()
  for (const entry of entries) if (!byKey.get(entry.key)?.push(entry)) byKey.set(entry.key, [entry])
  return [...byKey.values()].flatMap((same) => {
    if (same.length <= LONGEST_LIST) return same
    const items = same.map(({ value }) => value)
    return [{ ...same[0], value: { start: same[0].start, end: items[items.length - 1].end, items } }]
  })
}
