/**
 * How well each function answers each word of a question. Unlike search, it keeps the words apart, so that a flow can
 * be judged by how many of them it covers, and a local function answers for itself. The constants were chosen on the
 * `flows` benchmark.
 *
 * @module
 */
import type { HistoryIndex } from '@codemap/core'
import { derived, Field, type GraphColumns, ROLES, termsOfText } from '@codemap/core/internal'
import { pathTermsOf } from '../evidence/file-index.js'
import { fileNamesOf } from '../evidence/file-names.js'
import { filesOf } from '../evidence/postings.js'
import { search } from '../locate/locate.js'
import { importanceOf } from '../map/importance.js'
import { usageOf } from '../map/usage.js'
import { readQuery } from '../question/read-query.js'
import type { ControlFlow } from './control-flow.js'

/** By function: a weight for each word, and their sum. The best sum is 1. */
export type Answers = Map<number, { words: Float32Array; score: number }>

/** Words that ask, and say nothing of the code. */
export const ASKING = new Set(
  termsOfText(`my me we our you your get gets got happen happens end up its into that then there their they them can could
    would should has have had after before during through out eventually actually not no any some each other if inside
    including without first way work works`),
)
const PARTS = { name: 3, owner: 1, signature: 0.6, doc: 1.2, path: 1, body: 0.7 }
/** The powers in which a file's probability, a function's importance and a word's rarity count. */
const POWER = { file: 0.07, importance: 0.1, rarity: 0.6 }
/** The tally at which a word counts half. */
const HALF = 3
const MOST_WORDS = 40
const MOST_ANSWERS = 3000
const SOURCE = ROLES.indexOf('source')

export function answersTo(columns: GraphColumns, flow: ControlFlow, question: string, history?: HistoryIndex): Answers {
  const { paths, fileStarts, nodes } = columns
  const terms = readQuery(question)
    .terms.filter(({ term }) => !ASKING.has(term))
    .slice(0, MOST_WORDS)
  const tables = paths.map((_, file) => columns.termsOf(file))
  const pathTerms = derived(columns, pathTermsOf)
  const wantsAll =
    /\b(which tests?|(tests?|examples?) (of|for|that)|tested)\b/i.test(question) || !nodes.role.includes(SOURCE)
  const isWanted = (node: number): boolean => (wantsAll || nodes.role[node] === SOURCE) && flow.runs(node)
  const all = new Map<number, Float32Array>()
  const inPaths = terms.map(
    ({ term }) => new Set(pathTerms.keysFor([term]).flatMap((key) => [...filesOf(pathTerms, key)])),
  )
  const rarities = terms.map(({ term, weight }, index) => {
    let holders = 0
    for (const [file, table] of tables.entries()) {
      table.find(term, (place, fields) => {
        // A prototype's comment speaks for its definition.
        const node = flow.definitionOf(fileStarts[file] + place)
        if (!isWanted(node)) return
        holders++
        const words = all.get(node) ?? new Float32Array(terms.length)
        all.set(node, words)
        words[index] = Math.max(words[index], tallyOf(fields, nodes.termCount[node]))
      })
    }
    return holders && weight * Math.log(1 + derived(columns, usageOf).symbols.length / 4 / holders)
  })

  const { ids } = derived(columns, fileNamesOf)
  const { files } = search(columns, question, history)
  const importance = derived(columns, importanceOf)
  const { shownAs } = derived(columns, usageOf)
  const scored = Array.from(all, ([node, words]) => {
    const file = nodes.file[node]
    const prior =
      (0.002 + (files.get(ids[file]) ?? 0)) ** POWER.file *
      (1 + importance[shownAs[node]]) ** POWER.importance *
      (flow.isAbstract(node) ? 0.6 : 1)
    for (let index = 0; index < words.length; index++) {
      const tally = words[index] + (inPaths[index].has(file) ? PARTS.path : 0)
      words[index] = (prior * rarities[index] ** POWER.rarity * tally) / (tally + HALF)
    }
    return { node, words, score: words.reduce((sum, weight) => sum + weight, 0) }
  })
  const best = scored.sort((a, b) => b.score - a.score || a.node - b.node).slice(0, MOST_ANSWERS)
  const most = best[0]?.score || 1
  return new Map(
    best.map(({ node, words, score }) => [node, { words: words.map((weight) => weight / most), score: score / most }]),
  )
}

/** How much of a question some functions answer together: for each word, the best of them counts. */
export function coverageOf(answers: Answers, nodes: number[]): number {
  const covered: number[] = []
  for (const node of nodes) {
    const words = answers.get(node)?.words ?? []
    for (let word = 0; word < words.length; word++) covered[word] = Math.max(covered[word] ?? 0, words[word])
  }
  return covered.reduce((sum, weight) => sum + weight, 0)
}

function tallyOf(fields: number, length: number): number {
  const own = (['name', 'owner', 'signature', 'doc'] as const).reduce(
    (sum, part) => sum + (fields & Field[part] ? PARTS[part] : 0),
    0,
  )
  return own + (PARTS.body * Math.floor(fields / Field.body)) / (0.5 + length / 100)
}
