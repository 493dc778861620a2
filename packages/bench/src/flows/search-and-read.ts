import { type CountTokens, fitBudget } from '@codemap/sdk'
import { bm25Of, countWords } from '../bm25.js'

const WINDOW = 60

/** What an agent gets by searching and reading: the best windows of 60 lines by BM25, as many as fit. */
export function searchAndRead(
  files: Map<string, string[]>,
  countTokens: CountTokens,
): (query: string, budget: number) => string {
  const windows = [...files].flatMap(([path, lines]) =>
    Array.from({ length: Math.ceil(lines.length / WINDOW) }, (_, index) =>
      [path, ...lines.slice(index * WINDOW, (index + 1) * WINDOW)].join('\n'),
    ),
  )
  const documents = windows.map(countWords)
  return (query, budget) => {
    const best = bm25Of(documents, countWords(query)).map((index) => windows[index])
    return fitBudget(best, { budget, countTokens, render: (shown) => shown.join('\n') }).text
  }
}
