/** Questions with their answers, as rows for fitting a forest. */
import type { CodeGraph, Commit, HistoryIndex } from '@codemap/core'
import { allColumnsOf } from '@codemap/core/internal'
import type { Rows } from '../blend/grow-forest.js'
import { inputsOf, roughOrder, rowsOf } from '../blend/sign-rows.js'
import { randomFrom } from '../blend/train.js'
import { search } from '../locate/first-ranking.js'
import { locateSigns } from '../locate/locate-signs.js'
import type { Corpus } from '../omissions/clues.js'
import type { ChangedFile } from './changed-file.js'
import { writeLinkSigns } from './link-signs.js'
import { readSigns } from './read-signs.js'
import type { SignTable } from './sign-table.js'

export interface Lesson extends Rows {
  /** For each row, its place in the rough order. */
  places: Int32Array
  /** How many files were to be found, among the candidates or not. */
  wanted: number
}

/** Of the files that did not change, the likeliest are all kept, and a sample stands for the rest. */
const KEPT = { likeliest: 70, sampled: 25 }

export async function cascadeLesson(
  changed: readonly ChangedFile[],
  corpus: Corpus,
  commits: readonly Commit[],
  rest: readonly string[],
): Promise<Lesson> {
  const { table } = await readSigns(changed, corpus, commits)
  writeLinkSigns(table, corpus, changed)
  return lessonOf(table, rest)
}

export function locateLesson(graph: CodeGraph, text: string, history: HistoryIndex, files: readonly string[]): Lesson {
  const columns = allColumnsOf(graph)
  const found = search(columns, text, history)
  return lessonOf(locateSigns(columns, found.table, found.files), files)
}

function lessonOf(table: SignTable, truth: readonly string[]): Lesson {
  const order = roughOrder(table)
  const isRight = (place: number): boolean => truth.includes(table.paths[order[place]])
  const right = [...order.keys()].filter(isRight)
  const wrong = [...order.keys()].filter((place) => !isRight(place))
  const rest = wrong.splice(KEPT.likeliest)
  const random = randomFrom(1 + rest.length + order[0])
  // The sample thins out, since a file far down is seldom mistaken for a right one.
  const bounds = Array.from({ length: KEPT.sampled + 1 }, (_, at) =>
    Math.floor(rest.length * (at / KEPT.sampled) ** 2.5),
  )
  const strata = bounds
    .slice(1)
    .flatMap((end, at) => (end > bounds[at] ? { start: bounds[at], size: end - bounds[at] } : []))
  const places = [...right, ...wrong, ...strata.map(({ start, size }) => rest[start + Math.floor(random() * size)])]
  const inputs = inputsOf(table)
  return {
    inputs,
    rows: rowsOf(
      table,
      places.map((place) => order[place]),
      inputs,
    ),
    right: right.length,
    places: Int32Array.from(places),
    counts: Float32Array.from(places, (_, row) => strata[row - right.length - wrong.length]?.size ?? 1),
    wanted: truth.length,
  }
}
