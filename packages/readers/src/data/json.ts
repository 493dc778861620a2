import type { Reading } from '@codemap/core'
import { printParseErrorCode, visit } from 'jsonc-parser'
import { findLocaleSuffix } from '../catalogues/locale.js'
import { readNestedMessages } from '../catalogues/messages.js'
import { Findings, type TextFile } from '../findings.js'
import { readDocuments } from './document.js'
import { DEEPEST, TreeBuilder, type Value } from './tree.js'

/** Reads JSON, in which comments and trailing commas are allowed. */
export function readJson({ path, text }: TextFile): Reading {
  const findings = new Findings(text)
  let roots: Value[]
  try {
    roots = parseJson(findings)
  } catch (error) {
    if (/^\{[^\n]*\}\n\{/.test(text)) return { format: 'json', role: 'generated' }
    // It becomes JSON when it is rendered.
    if (/\{\{|\{%|<%/.test(text)) return { format: 'json' }
    throw error
  }
  if (roots[0] && path.endsWith('.arb'))
    return readNestedMessages(findings, 'arb', roots[0], { code: findLocaleSuffix(path) })
  return readDocuments(findings, 'json', path, roots)
}

function parseJson(findings: Findings): Value[] {
  const tree = new TreeBuilder()
  const begin = (value: Value) => {
    if (tree.depth >= DEEPEST) throw findings.damage(`JSON is nested more than ${DEEPEST} deep`, value.start)
    tree.begin(value)
  }
  const end = (start: number) => tree.end(start + 1)
  const add = (value: unknown, start: number, length: number) =>
    tree.add({ start, end: start + length, text: String(value), at: typeof value === 'string' ? start + 1 : start })
  visit(
    findings.text,
    {
      onObjectBegin: (start) => begin({ start, end: start, entries: [] }),
      onArrayBegin: (start) => begin({ start, end: start, items: [] }),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: add,
      onLiteralValue: add,
      onError(code, offset) {
        const cause = printParseErrorCode(code).replace(/(?<=.)[A-Z]/g, ' $&')
        throw findings.damage(`Not valid JSON: ${cause.toLowerCase()}`, offset)
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  )
  return tree.roots
}
