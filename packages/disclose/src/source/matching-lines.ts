import { termsOfText } from '@codemap/core/internal'

/**
 * The lines of code with the query's words, best first. A word that is on many of them says little about each. A map
 * gives each word's worth.
 */
export function matchingLines(lines: string[], numbers: number[], words: Set<number> | Map<number, number>): number[] {
  const hits = numbers.slice(0, 20_000).flatMap((line) => {
    const text = (lines[line - 1] ?? '').slice(0, 300)
    const terms = /^\s*(\/\/|\/?\*|#\s)/.test(text) ? [] : termsOfText(text).filter((term) => words.has(term))
    return terms.length > 0 ? { line, terms } : []
  })
  const counts = new Map<number, number>()
  for (const term of hits.flatMap(({ terms }) => terms)) counts.set(term, (counts.get(term) ?? 0) + 1)
  const worthOf = (term: number): number =>
    words instanceof Map ? (words.get(term) ?? 0) / (counts.get(term) ?? 1) ** 0.3 : 1 / (counts.get(term) ?? 1)
  return hits
    .map(({ line, terms }) => ({ line, worth: terms.reduce((sum, term) => sum + worthOf(term), 0) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ line }) => line)
}
