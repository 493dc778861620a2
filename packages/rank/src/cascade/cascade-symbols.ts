import { type CodeGraph, formatId } from '@codemap/core'
import { columnsOf, derived, Field, type GraphColumns } from '@codemap/core/internal'
import { usesOf } from '../evidence/file-index.js'
import { filesOf } from '../evidence/postings.js'
import { nodesOf, targetsFrom } from '../evidence/ties.js'
import { vocabularyOf } from '../evidence/vocabulary.js'
import { shownOf } from '../map/usage.js'
import { seedsIn, termCountsOf } from './seeds.js'

const MOST_SYMBOLS = 3
/** Symbols below this share of a file's best are left out. */
const FAINT = 0.15
/** How many of the seeds' rarest terms are looked for. */
const MOST_TERMS = 200

/**
 * Makes a function that gives, for a file's plain path, the ids of up to three of its symbols that are likeliest to
 * change with the seeds: those that use them, are used by them or share rare words with them, and the longer ones.
 */
export function cascadeSymbols(graph: CodeGraph, seeds: Iterable<string>): (file: string) => string[] {
  const columns = columnsOf(graph)
  const { edges, nodes, fileStarts } = columns
  const { shownAs } = shownOf(columns)
  const uses = derived(columns, usesOf)
  const starts = seedsIn(columns, seeds).map(({ file, nodes: all, edited }) => ({
    file,
    own: edited.length > 0 ? edited : all,
  }))
  const own = new Set(starts.flatMap((start) => start.own))
  const used = new Set(targetsFrom(columns, [...own]))
  const terms = rarestOf(
    columns,
    starts.flatMap((start) => [...termCountsOf(columns, start.file, start.own).keys()]),
  )

  return (path) => {
    const position = columns.positionOf(formatId(path))
    if (position === undefined) return []
    const file = nodes.file[position]
    const all = nodesOf(columns, file)
    const [ties, words, sizes] = [0, 1, 2].map(() => new Float64Array(all.length))
    const placeOf = (node: number): number => shownAs[node] - fileStarts[file]
    for (const node of all) {
      sizes[placeOf(node)] += nodes.termCount[node]
      if (used.has(node)) ties[placeOf(node)] += 1 / Math.sqrt(filesOf(uses, node).length)
      for (let edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++)
        if (own.has(edges.to[edge])) ties[placeOf(node)] += 1 / Math.sqrt(filesOf(uses, edges.to[edge]).length)
    }
    const table = columns.termsOf(file)
    for (const [term, rarity] of terms)
      table.find(term, (place, fields) => {
        words[placeOf(position + place)] += fields & Field.name ? 2 * rarity : rarity
      })
    const scores = sizes.map((size, place) =>
      place === 0 ? 0 : Math.sqrt(size) * (1 + 3 * ties[place]) * (0.3 + words[place]),
    )
    const ranked = [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, MOST_SYMBOLS)
    return ranked
      .filter((place) => scores[place] > FAINT * scores[ranked[0]])
      .map((place) => columns.nodeAt(position + place).id)
  }
}

function rarestOf(columns: GraphColumns, all: number[]): [number, number][] {
  const vocabulary = derived(columns, vocabularyOf)
  const terms = [...new Set(all)]
  return vocabulary
    .keysFor(terms)
    .map((key, index): [number, number] => [terms[index], 1 / filesOf(vocabulary, key).length])
    .filter(([, rarity]) => rarity < 1)
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .slice(0, MOST_TERMS)
}
