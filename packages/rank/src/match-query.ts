import type { CodeNode } from '@codemap/core'
import { parseId } from '@codemap/core'

const STOP_WORDS = new Set(
  'a an and are as at be by do does for from how in is it of on or the this to what when where which why with'.split(
    ' ',
  ),
)

/** How much a query word counts for in each part of a symbol. */
const FIELD_WEIGHTS = { name: 1, owner: 0.4, path: 0.4, signature: 0.25, doc: 0.25 }
const DOC_CHARACTERS = 300

/** How well each node matches a query, from 0 to 1, leaving out those that match no word. Rare words count most. */
export function matchQuery(nodes: CodeNode[], query: string): Map<CodeNode, number> {
  const terms = [...new Set(wordsOf(query).filter((word) => !STOP_WORDS.has(word)))]
  const spelled = new Set(query.match(/[\p{L}\p{N}_$]+/gu))
  const frequencies = new Array<number>(terms.length).fill(0)
  const hits = nodes.flatMap((node) => {
    const name = wordsOf(node.name)
    const fields: [string[], number][] = [
      [name, FIELD_WEIGHTS.name],
      [wordsOf(parseId(node.id).qualifiedName ?? ''), FIELD_WEIGHTS.owner],
      [wordsOf(node.file), FIELD_WEIGHTS.path],
      [wordsOf(node.signature ?? ''), FIELD_WEIGHTS.signature],
      [wordsOf(node.doc?.slice(0, DOC_CHARACTERS) ?? ''), FIELD_WEIGHTS.doc],
    ]
    const strengths = terms.map((term) => fields.find(([words]) => words.includes(term))?.[1] ?? 0)
    for (const [index, strength] of strengths.entries()) if (strength > 0) frequencies[index]++
    const covered = name.filter((word) => terms.includes(word)).length / (name.length || 1)
    // A query that spells out a compound name means that very symbol.
    const exactness = (1 + covered) * (spelled.has(node.name) && (name.length > 1 || terms.length === 1) ? 2 : 1)
    return strengths.some(Boolean) ? [{ node, strengths, exactness }] : []
  })
  const rarities = frequencies.map((count) => Math.log(1 + nodes.length / (1 + count)))
  const scores = hits.map(
    ({ strengths, exactness }) =>
      exactness * strengths.reduce((sum, strength, index) => sum + strength * rarities[index], 0),
  )
  const best = scores.reduce((most, score) => Math.max(most, score), 0)
  return new Map(hits.map(({ node }, index) => [node, scores[index] / best]))
}

/** Lower-case stems of the words in identifiers and prose: `parseHTTPHeaders` gives `pars`, `http`, `head`. */
export function wordsOf(text: string): string[] {
  return (text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+|\d+/gu) ?? []).map((word) => stem(word.toLowerCase()))
}

function stem(word: string): string {
  if (word.length <= 3 || STOP_WORDS.has(word)) return word
  const singular = word.replace(/ies$/, 'y').replace(/([^su])s$/, '$1')
  return singular
    .replace(/(?<=.{3})(ing|ed|ation|e)$/, '')
    .replace(/(?<=.{4})er$/, '')
    .replace(/([bgmnpt])\1$/, '$1')
}
