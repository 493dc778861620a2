/**
 * The files that a change has probably forgotten. Neither the diff's words nor history is sure enough alone: either
 * would warn of half of all complete commits. So both are weighed together, and only a likely file is named.
 *
 * @module
 */
import type { Commit, Finding, GraphComparison } from '@codemap/core'
import { compareText } from '@codemap/core/internal'
import type { Corpus, LineEdit } from './clues.js'
import { findMissingNewFiles } from './new-files.js'
import { findSuspects, type Signs, type Suspect } from './suspects.js'

/** A logistic fit, on commits of six applications with one file left out. docs/benchmarks.md has the figures. */
const WEIGHTS: Signs & { base: number } = {
  base: -3.87,
  sibling: 1.44,
  function: 1,
  slot: 2.45,
  stale: 3.13,
  line: 0.59,
  clues: 1.18,
  sources: 0.21,
  confidence: 3.29,
  certainty: 2.01,
  loyalty: 0.94,
  likeness: 0.27,
  recency: 0,
  words: 0,
  named: 0,
  used: 0,
  twin: 0.98,
  tested: -0.47,
  test: -0.23,
  neighbour: 0.05,
  size: -1.25,
  edited: -1.89,
}
/** Chosen on the same commits, so that about one complete commit in twelve gets a warning. */
const LEAST_PROBABILITY = 0.22
/** With fewer commits than this, it means nothing that two files never changed together, and the words decide alone. */
const THIN_HISTORY = 30
const LEAST_STRENGTH_ALONE = 0.15
const LEAST_CONFIDENCE_ALONE = 0.7
const MOST = { files: 3, filesAlone: 6, cluesInFile: 3 }

/** `known` is what the graphs showed. A file that it already names is not named again. */
export async function findOmissions(
  edits: readonly LineEdit[],
  corpus: Corpus,
  commits: readonly Commit[],
  known: Pick<GraphComparison, 'changes' | 'findings'>,
): Promise<Finding[]> {
  const real = new Set(known.changes.map(({ file }) => file))
  if (real.size === 0) return []
  const named = new Set(known.findings.map(({ file }) => file))
  const isThin = commits.length < THIN_HISTORY
  const likely = (await findSuspects(edits, corpus, commits))
    .filter(({ file }) => !named.has(file))
    .map((suspect) => ({ suspect, probability: probabilityOf(suspect.signs) }))
    .filter(({ suspect, probability }) => (isThin ? speaksAlone(suspect) : probability >= LEAST_PROBABILITY))
    .sort((a, b) => b.probability - a.probability || compareText(a.suspect.file, b.suspect.file))
  // A file that the graphs name is surer than any of these, and takes the place of one.
  const room = isThin ? MOST.filesAlone : Math.max(1, MOST.files - named.size)
  return [
    ...likely.slice(0, room).flatMap(({ suspect }) => describe(suspect)),
    ...findMissingNewFiles(edits, corpus, commits, known.changes),
  ]
}

function probabilityOf(signs: Signs): number {
  const sum = Object.entries(signs).reduce((total, [sign, value]) => total + WEIGHTS[sign as keyof Signs] * value, 0)
  return 1 / (1 + Math.exp(-WEIGHTS.base - sum))
}

/** Functions are called together, and lines are alike, for many reasons. */
function speaksAlone({ clues, habit }: Suspect): boolean {
  if (habit && habit.confidence >= LEAST_CONFIDENCE_ALONE) return true
  return clues.some(
    ({ kind, strength }) =>
      strength >= (kind === 'sibling' ? LEAST_STRENGTH_ALONE : 0.45) && kind !== 'function' && kind !== 'line',
  )
}

function describe({ file, clues, habit }: Suspect): Finding[] {
  const strong = clues.filter(({ strength }) => strength >= Math.max(0.05, clues[0].strength / 2))
  const distinct = strong.filter((clue, index) => strong.findIndex(({ line }) => line === clue.line) === index)
  if (distinct.length > 0 || !habit)
    return (distinct.length > 0 ? distinct : clues)
      .slice(0, MOST.cluesInFile)
      .map(({ line, message, cause }) => ({ kind: 'missing', file, line, message, cause }))
  const message = `changed in ${habit.together} of the ${habit.commits} commits that changed ${habit.partner}`
  return [{ kind: 'missing', file, line: 1, message, cause: { file: habit.partner, line: 1 } }]
}
