/**
 * BM25 over the words that the syntax tree gives each symbol, scored for symbols and for whole files in one pass. The
 * constants were chosen on the `history` benchmark.
 *
 * @module
 */
import type { HistoryIndex } from '@codemap/core'
import {
  derived,
  Field,
  type GraphColumns,
  lowerBound,
  type SubjectIndex,
  type TermTable,
} from '@codemap/core/internal'
import { shownOf } from '../map/usage.js'
import type { Query, QueryTerm } from '../question/read-query.js'
import { pathTermsOf } from './file-index.js'
import { fileNamesOf } from './file-names.js'
import { filesOf } from './postings.js'

/** By file, but for `symbols`. */
export interface Matches {
  /** BM25 of the whole text, and of the title alone. */
  text: Float64Array
  title: Float64Array
  /** The share of the query that the file has at all. */
  cover: Float64Array
  /** The file's share of all uses of each word. */
  density: Float64Array
  /** Whole names from the query that the file has. */
  names: Float64Array
  path: Float64Array
  /** BM25 by node. A local symbol's words count for the symbol around it. */
  symbols: Float64Array
  /** Why a file matches: the names of the query that it has, or else the words that count most for it. */
  reasonFor(file: number): string
}

/** What a word counts for in each part of a symbol, as a number of uses in its body. */
const PARTS = Array.from({ length: Field.body }, (_, fields) =>
  [
    [Field.name, 3],
    [Field.owner, 1],
    [Field.signature, 0.5],
    [Field.doc, 1],
  ].reduce((sum, [field, worth]) => sum + (fields & field ? worth : 0), 0),
)

export function searchTerms(columns: GraphColumns, { terms }: Query, history?: HistoryIndex): Matches {
  const { paths, nodes } = columns
  const { fileNorms, shownCount } = derived(columns, lengthsOf)
  const pathTerms = derived(columns, pathTermsOf)
  const tables = paths.map((_, file) => columns.termsOf(file))
  const [text, title, cover, density, names, path] = Array.from({ length: 6 }, () => new Float64Array(paths.length))
  const symbols = new Float64Array(nodes.file.length)
  const tallies = new Float64Array(nodes.file.length)
  const found: (QueryTerm & { worth: number })[] = []
  for (const each of terms) {
    const { uses, holders } = tally(columns, tables, each.term, tallies)
    const changes = (history as Partial<SubjectIndex> | undefined)?.changesFor?.(each.term)
    const weight = each.weight * (changes ? reliabilityOf(columns, changes, uses) : 1)
    const inPath = pathTerms.keysFor([each.term]).flatMap((key) => [...filesOf(pathTerms, key)])
    for (const file of inPath) path[file] += (weight * rarityOf(inPath.length, paths.length)) / 5
    if (uses.size === 0) continue
    const rarity = rarityOf(uses.size, paths.length)
    found.push({ ...each, worth: weight * rarity })
    const total = [...uses.values()].reduce((sum, count) => sum + count, 0) || 1
    for (const [file, count] of uses) {
      const gain = (weight * rarity * count) / (count + 1.5 * fileNorms[file])
      text[file] += gain
      if (each.inTitle) title[file] += gain
      cover[file] += weight * rarity
      density[file] += weight * Math.sqrt(count / total) * Math.min(1, rarity)
      if (each.term % 2 === 1) names[file] += weight / Math.sqrt(uses.size)
    }
    const worth = weight * rarityOf(holders.length, shownCount)
    for (const node of holders) {
      symbols[node] += (worth * tallies[node]) / (tallies[node] + 1.2)
      tallies[node] = 0
    }
  }
  const mass = found.reduce((sum, { worth }) => sum + worth, 2)
  found.sort((a, b) => b.worth - a.worth)
  const has = (file: number, term: number): boolean => tables[file].terms[lowerBound(tables[file].terms, term)] === term
  const scaled = (values: Float64Array): Float64Array => values.map((value) => value / mass)
  return {
    text: scaled(text),
    title: scaled(title),
    cover: scaled(cover),
    density,
    names,
    path,
    symbols,
    reasonFor(file) {
      const own = found.filter(({ term }) => has(file, term))
      const telling = own.filter(({ worth }) => worth >= own[0].worth / 3)
      const spelled = (some: QueryTerm[]): string[] => [...new Set(some.map(({ spelling }) => spelling))].slice(0, 3)
      const whole = spelled(own.filter(({ isName }) => isName))
      // Words match by their stems, so the file need not have them as they were typed.
      return whole.length > 0 ? `has \`${whole.join('`, `')}\`` : `matches ${spelled(telling).join(', ')}`
    },
  }
}

/** Counts a term's uses by file, and adds them to `tallies` for the nodes that it gives as `holders`. */
function tally(
  columns: GraphColumns,
  tables: TermTable[],
  term: number,
  tallies: Float64Array,
): { uses: Map<number, number>; holders: number[] } {
  const { shownAs } = shownOf(columns)
  const { nodeNorms } = derived(columns, lengthsOf)
  const uses = new Map<number, number>()
  const holders: number[] = []
  let [first, count] = [0, -1]
  const visit = (place: number, fields: number): void => {
    const node = shownAs[first + place]
    const own = Math.floor(fields / Field.body)
    const gain = own / nodeNorms[node] + (node === first + place ? PARTS[fields % Field.body] : 0)
    count = Math.max(count, 0) + own
    if (gain > 0 && tallies[node] === 0) holders.push(node)
    tallies[node] += gain
  }
  for (let file = 0; file < tables.length; file++) {
    first = columns.fileStarts[file]
    count = -1
    tables[file].find(term, visit)
    if (count >= 0) uses.set(file, count)
  }
  return { uses, holders }
}

/**
 * From 0 to 2: how well a word in a subject has pointed at the files that have it. "Parser" does; "fix" and "update" do
 * not, however rare they are in the code.
 */
function reliabilityOf(columns: GraphColumns, changes: string[][], uses: Map<number, number>): number {
  const { positions } = derived(columns, fileNamesOf)
  const { chances } = derived(columns, lengthsOf)
  const shares = changes.flatMap((ids) => {
    const files = ids.flatMap((id) => positions.get(id) ?? [])
    return files.length > 0 ? files.filter((file) => uses.has(file)).length / files.length : []
  })
  const byChance = Math.min(
    0.95,
    [...uses.keys()].reduce((sum, file) => sum + chances[file], 0),
  )
  const gain = Math.max(0, shares.reduce((sum, share) => sum + share - byChance, 0) / (1 - byChance))
  return (2 * (gain + 1)) / (shares.length + 2)
}

interface Lengths {
  /** BM25's correction for length. */
  fileNorms: Float64Array
  nodeNorms: Float64Array
  /** The number of files and of symbols that are not local. */
  shownCount: number
  /** How likely each file is to be the one that changes, by its size alone. */
  chances: Float64Array
}

function lengthsOf(columns: GraphColumns): Lengths {
  const { nodes, paths, fileStarts } = columns
  const { shownAs, symbols } = shownOf(columns)
  const [byFile, byNode] = [new Float64Array(paths.length), new Float64Array(shownAs.length)]
  let total = 1
  for (let node = 0; node < shownAs.length; node++) {
    byFile[nodes.file[node]] += nodes.termCount[node]
    byNode[shownAs[node]] += nodes.termCount[node]
    total += nodes.termCount[node]
  }
  const shownCount = symbols.length + paths.length
  for (let node = 0; node < byNode.length; node++) byNode[node] = 0.25 + (0.75 * byNode[node] * shownCount) / total
  const roots = byFile.map((_, file) => Math.sqrt(fileStarts[file + 1] - fileStarts[file]))
  const rootTotal = roots.reduce((sum, root) => sum + root, 0)
  return {
    fileNorms: byFile.map((length) => 0.25 + (0.75 * length * paths.length) / total),
    nodeNorms: byNode,
    shownCount,
    chances: roots.map((root) => root / rootTotal),
  }
}

function rarityOf(holders: number, all: number): number {
  return Math.log(1 + (all - holders + 0.5) / (holders + 0.5))
}
