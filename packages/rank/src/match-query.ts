import { derived, Field, type GraphColumns, STOP_WORDS, termOfWord, tokensOf, wordsOf } from '@codemap/core/internal'
import { usageOf } from './usage.js'

/** How much a query word counts for in each part of a symbol. */
const WEIGHTS = { name: 1, owner: 0.4, path: 0.4, text: 0.25 }

/** How many of the best matches have their names compared with the query, which takes unpacking their files. */
const MOST_COMPARED = 200

/** How well each symbol matches a query, by position, from 0 to 1. Rare words count most. */
export function matchQuery(columns: GraphColumns, query: string): Map<number, number> {
  const { symbols, shownAs } = derived(columns, usageOf)
  const { paths, fileStarts } = columns
  const words = [...new Set(wordsOf(query).filter((word) => !STOP_WORDS.has(word)))]
  const terms = words.map(termOfWord)
  const hits = words.map(() => new Map<number, number>())
  for (const [file, path] of paths.entries()) {
    const first = fileStarts[file]
    const table = columns.termsOf(file)
    const folded = path.toLowerCase()
    for (const [index, found] of hits.entries()) {
      if (folded.includes(words[index].slice(0, -1)) && wordsOf(path).includes(words[index])) {
        for (let node = first + 1; node < fileStarts[file + 1]; node++)
          if (shownAs[node] === node) found.set(node, WEIGHTS.path)
      }
      table.find(terms[index], (place, fields) => {
        const node = first + place
        if (fields % Field.body === 0 || shownAs[node] !== node) return
        const weight = fields & Field.name ? WEIGHTS.name : fields & Field.owner ? WEIGHTS.owner : WEIGHTS.text
        found.set(node, Math.max(weight, found.get(node) ?? 0))
      })
    }
  }
  const scores = new Map<number, number>()
  const named = new Set<number>()
  for (const found of hits) {
    const rarity = Math.log(1 + symbols.length / (1 + found.size))
    for (const [node, weight] of found) {
      scores.set(node, (scores.get(node) ?? 0) + weight * rarity)
      if (weight === WEIGHTS.name) named.add(node)
    }
  }
  const scoreOf = (node: number): number => scores.get(node) ?? 0
  const spelled = new Set(tokensOf(query))
  for (const node of [...named].sort((a, b) => scoreOf(b) - scoreOf(a) || a - b).slice(0, MOST_COMPARED)) {
    const { name } = columns.nodeAt(node)
    const own = wordsOf(name)
    const covered = own.filter((word) => words.includes(word)).length / (own.length || 1)
    // A query that spells out a compound name means that very symbol.
    const isMeant = spelled.has(name) && (own.length > 1 || words.length === 1)
    scores.set(node, scoreOf(node) * (1 + covered) * (isMeant ? 2 : 1))
  }
  let best = 0
  for (const score of scores.values()) best = Math.max(best, score)
  for (const [node, score] of scores) scores.set(node, score / best)
  return scores
}
