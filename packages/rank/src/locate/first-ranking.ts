/** The blend's ranking of files and symbols for a text. A map and an exploration use it as it is, and `locate` refines it. */
import type { HistoryIndex } from '@codemap/core'
import { derived, type GraphColumns, wordsOf } from '@codemap/core/internal'
import { blend } from '../blend/blend.js'
import { EvidenceTable } from '../blend/evidence-table.js'
import { fileNamesOf } from '../evidence/file-names.js'
import { type QueryEvidence, queryEvidence } from './query-channels.js'

/** The log-odds that the innermost frame of a stack trace adds. Commit messages hold too few traces to fit it. */
const FRAME = 2.5
/** How many times more frames count in a text that opens with them, and so is a trace with no story around it. */
const BARE_TRACE = 3
/** How many of the best matches have their names compared with the text, which takes unpacking their files. */
export const MOST_COMPARED = 200

export interface Search {
  table: EvidenceTable
  /** The probability of each file, by id. */
  files: Map<string, number>
  /** The match of each symbol, by position. It is worked out when first read. */
  readonly symbols: Map<number, number>
}

/** The latest search of a graph is kept, since several parts of one answer ask for it. Callers must not change it. */
export function search(
  columns: GraphColumns,
  text: string,
  history: HistoryIndex | undefined,
  historyWeight = 0.5,
): Search {
  const latest = derived(columns, latestSearch)
  const key = [text, history, historyWeight]
  if (!latest.found || key.some((part, index) => part !== latest.key[index])) {
    latest.found = searchAfresh(columns, text, history, historyWeight)
    latest.key = key
  }
  return latest.found
}

function latestSearch(): { key: unknown[]; found?: Search } {
  return { key: [] }
}

function searchAfresh(
  columns: GraphColumns,
  text: string,
  history: HistoryIndex | undefined,
  historyWeight: number,
): Search {
  const evidence = queryEvidence(columns, text, historyWeight > 0 ? history : undefined)
  const table = new EvidenceTable(evidence.channels)
  const files = new Map([...blend('locate', table, '', historyWeight)].filter(([id]) => table.isSource(id)))
  for (const { to, weight } of historyWeight < 1 ? (table.edgesFrom('').get('graph.frame') ?? []) : []) {
    const score = files.get(to) ?? 0
    const raised = score * Math.exp(FRAME * trustInFrames(text) * weight)
    files.set(to, raised / (raised + 1 - score))
  }
  let symbols: Map<number, number> | undefined
  return {
    table,
    files,
    get symbols() {
      symbols ??= matchSymbols(columns, text, evidence, files)
      return symbols
    },
  }
}

function trustInFrames(text: string): number {
  const opening = text.slice(0, 2000).trim().split('\n', 2)
  return opening.some((line) => /^\s*(at \S|Traceback \(|File "|panic:|goroutine |thread '.*' panicked)/.test(line))
    ? BARE_TRACE
    : 1
}

/** A symbol's own match, raised if the text names it, and tempered by its file's probability. */
function matchSymbols(
  columns: GraphColumns,
  text: string,
  { symbols, names, frames }: QueryEvidence,
  files: Map<string, number>,
): Map<number, number> {
  const { ids } = derived(columns, fileNamesOf)
  const { fileStarts } = columns
  const best = symbols.reduce((a, b) => Math.max(a, b), 0) || 1
  for (const { node, weight } of names) symbols[node] += best * weight
  for (const { node, weight } of frames) symbols[node] += 2 * trustInFrames(text) * best * weight
  const scores = new Map<number, number>()
  for (const [file, id] of ids.entries()) {
    const likelihood = (files.get(id) ?? 0) ** 0.25
    for (let node = fileStarts[file] + 1; likelihood > 0 && node < fileStarts[file + 1]; node++)
      if (symbols[node] > 0) scores.set(node, symbols[node] * likelihood)
  }
  const words = new Set(wordsOf(text))
  for (const [node, score] of [...scores].sort(([a, x], [b, y]) => y - x || a - b).slice(0, MOST_COMPARED)) {
    const own = wordsOf(columns.nodeAt(node).name)
    scores.set(node, score * (1 + own.filter((word) => words.has(word)).length / (own.length || 1) / 2))
  }
  let most = 0
  for (const score of scores.values()) most = Math.max(most, score)
  for (const [node, score] of scores) scores.set(node, score / most)
  return scores
}
