/** Answers a question of where something is. The constants were chosen by reading answers; no benchmark scores them. */
import { derived, type GraphColumns, lowerBound, termsOfText, tokensOf } from '@codemap/core/internal'
import { pathTermsOf } from '../evidence/file-index.js'
import { fileNamesOf } from '../evidence/file-names.js'
import { ASKING } from '../explore/match-question.js'
import type { Search } from '../locate/first-ranking.js'
import { readQuery } from './read-query.js'

const MOST_PLACES = 30
const MOST_WORDS = 40
/** A function counts in full from this complexity, and nothing counts for less than `LEAST`. */
const SUBSTANTIAL = 10
const LEAST = 0.2

/** Search favours a field or a getter that has the word for its name, but the asker mostly wants the code that does it. */
export function placesOf(columns: GraphColumns, { symbols, files }: Search): Map<number, number> {
  const { ids } = derived(columns, fileNamesOf)
  const { complexity, file } = columns.nodes
  const worths = Array.from(symbols, ([node, match]) => {
    const substance = Math.max(LEAST, Math.min(1, complexity[node] / SUBSTANTIAL))
    return [node, match ** 2 * substance * Math.sqrt(files.get(ids[file[node]]) ?? 0)]
  })
  const best = worths.sort(([a, x], [b, y]) => y - x || a - b).slice(0, MOST_PLACES)
  return new Map(best.map(([node, worth]) => [node, worth / best[0][1]]))
}

/** A question of where something is, without the verb that only asks for its code. */
export function subjectOf(question: string): string {
  return question.replace(/^(where (?:is|are) .{1,200}?) (?:implemented|defined|declared|located|done)\b/i, '$1')
}

/** The first few words of a question that no file's code, comments or path has. */
export function absentWords(columns: GraphColumns, question: string): string[] {
  const pathTerms = derived(columns, pathTermsOf)
  const isPresent = (term: number): boolean =>
    ASKING.has(term) ||
    pathTerms.keysFor([term]).length > 0 ||
    columns.paths.some((_, file) => {
      const { terms } = columns.termsOf(file)
      return terms[lowerBound(terms, term)] === term
    })
  const words = tokensOf(readQuery(question).title.replace(/^(find|locate|which files?)\b/i, '')).slice(0, MOST_WORDS)
  return [...new Set(words)]
    .filter((word) => word.length > 3 && termsOfText(word).length > 0 && !termsOfText(word).some(isPresent))
    .slice(0, 3)
}
