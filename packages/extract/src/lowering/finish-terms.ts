/**
 * The words that each symbol uses, for search: those of its code, its comments and its strings. They are kept as
 * hashes, and a string that may be a secret is not kept at all.
 *
 * @module
 */
import type { SymbolKind } from '@codemap/core'
import { termsOfToken, tokensOf } from '@codemap/core/internal'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import type { SymbolDraft } from './draft.js'

const VALUES: ReadonlySet<SymbolKind | undefined> = new Set(['constant', 'variable', 'field', 'variant'])
const NAMES_A_SECRET = /pass(w|ph)|pwd|secret|token|credential|auth|(api|access|private|signing)\W?_?key/i
/** A string such as `"LDAP_USER_FILTER"` names a setting, and is not its value. */
const SETTING_NAME = /^["'][A-Z]+(_[A-Z]+\d*)+["']$/
/** How far before a string, on its line, such a name is looked for. */
const LOOK_BACK = 80

/** Triples of a node (0 for the file, then its symbols), a term and a count. */
export function finishTerms(text: string, sorted: SymbolDraft[], strings: SyntaxNode[]): number[] {
  const terms: number[] = []
  const open = [{ node: 0, end: text.length, counts: new Map<string, number>() }]
  let position = 0
  let nextString = 0

  const readUpTo = (end: number): void => {
    const { node, counts } = open[open.length - 1]
    for (; nextString < strings.length && strings[nextString].start < end; nextString++) {
      const string = strings[nextString]
      if (string.start < position || !mayBeSecret(text, string, sorted[node - 1]?.kind)) continue
      countTokens(text.slice(position, string.start), counts)
      position = string.end
    }
    if (end > position) countTokens(text.slice(position, end), counts)
    position = Math.max(position, end)
  }
  const close = (): void => {
    const { node, end, counts } = open[open.length - 1]
    readUpTo(end)
    open.pop()
    counts.forEach((count, token) => {
      for (const term of termsOfToken(token)) terms.push(node, term, count)
    })
  }

  for (const [index, { start, end }] of sorted.entries()) {
    while (open.length > 1 && open[open.length - 1].end <= start) close()
    readUpTo(start)
    open.push({ node: index + 1, end, counts: new Map() })
  }
  while (open.length > 0) close()
  return terms
}

function countTokens(text: string, counts: Map<string, number>): void {
  for (const token of tokensOf(text)) counts.set(token, (counts.get(token) ?? 0) + 1)
}

/** A string after a name such as `password`, or one in an initial value that is not a sentence. */
function mayBeSecret(text: string, { start, end }: SyntaxNode, owner: SymbolKind | undefined): boolean {
  if (SETTING_NAME.test(text.slice(start, end))) return false
  if (VALUES.has(owner) && text.slice(start, end).split(' ', 3).length < 3) return true
  const before = text.slice(Math.max(0, start - LOOK_BACK), start)
  return NAMES_A_SECRET.test(before.slice(before.lastIndexOf('\n') + 1))
}
