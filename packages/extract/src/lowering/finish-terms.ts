/**
 * The words that each symbol uses, for search: those of its code, its comments and its strings. They are kept as
 * hashes, and a string that may be a secret is not kept at all.
 *
 * @module
 */
import type { SymbolKind } from '@codemap/core'
import { countTerms } from '@codemap/core/internal'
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
  const open = [{ node: 0, end: text.length }]
  let position = 0
  let nextString = 0

  const readUpTo = (end: number): void => {
    const { node } = open[open.length - 1]
    for (; nextString < strings.length && strings[nextString].start < end; nextString++) {
      const string = strings[nextString]
      if (string.start < position || !mayBeSecret(text, string, sorted[node - 1]?.kind)) continue
      countTerms(text, position, string.start, node, terms)
      position = string.end
    }
    if (end > position) countTerms(text, position, end, node, terms)
    position = Math.max(position, end)
  }
  const close = (): void => {
    readUpTo(open[open.length - 1].end)
    open.pop()
  }

  for (const [index, { start, end }] of sorted.entries()) {
    while (open.length > 1 && open[open.length - 1].end <= start) close()
    readUpTo(start)
    open.push({ node: index + 1, end })
  }
  while (open.length > 0) close()
  return terms
}

/** A string after a name such as `password`, or one in an initial value that is not a sentence. */
function mayBeSecret(text: string, { start, end }: SyntaxNode, owner: SymbolKind | undefined): boolean {
  if (SETTING_NAME.test(text.slice(start, end))) return false
  if (VALUES.has(owner) && text.slice(start, end).split(' ', 3).length < 3) return true
  const before = text.slice(Math.max(0, start - LOOK_BACK), start)
  return NAMES_A_SECRET.test(before.slice(before.lastIndexOf('\n') + 1))
}
