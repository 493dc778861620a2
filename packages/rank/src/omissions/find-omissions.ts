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
  base: -3.96,
  sibling: 2.02,
  slot: 2.09,
  stale: 2.09,
  line: 0.41,
  clues: 0.9,
  sources: 0.3,
  confidence: 3.22,
  certainty: 2.08,
  loyalty: 0.54,
  likeness: 0.17,
  recency: 0.47,
  words: 0.76,
  named: 0.78,
  twin: 0.74,
  size: -1.43,
  edited: -1.97,
}
/** Chosen on the same commits, so that about one complete commit in twelve gets a warning. */
const LEAST_PROBABILITY = 0.25
/** With fewer commits than this, it means nothing that two files never changed together, and the words decide alone. */
const THIN_HISTORY = 30
/** What is enough with no other evidence. The fit saw no change of one file, so these hold there too. They are not fitted. */
const ALONE = { siblingsWithoutHistory: 0.15, siblings: 0.3, name: 0.45, confidence: 0.7 }
const WEAK_CLUE = 0.25
const MOST = { files: 3, filesAlone: 6, cluesInFile: 3 }

/** `known` is what the graphs showed. A file that it already names is not named again. */
export async function findOmissions(
  edits: readonly LineEdit[],
  corpus: Corpus,
  commits: readonly Commit[],
  known: Pick<GraphComparison, 'changes' | 'findings'>,
): Promise<Finding[]> {
  if (known.changes.length === 0) return []
  const named = new Set(known.findings.map(({ file }) => file))
  const isThin = commits.length < THIN_HISTORY
  const likely = (await findSuspects(edits, corpus, commits))
    .filter(({ file }) => !named.has(file))
    .map((suspect) => ({ suspect, probability: probabilityOf(suspect.signs) }))
    .filter(({ suspect, probability }) =>
      isThin
        ? speaksAlone(suspect, ALONE.siblingsWithoutHistory)
        : probability >= LEAST_PROBABILITY || (edits.length === 1 && speaksAlone(suspect, ALONE.siblings)),
    )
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

/** Functions are called together, and lines are alike, for many reasons. So neither kind of clue does. */
function speaksAlone({ clues, habit }: Suspect, leastForSiblings: number): boolean {
  const least = { sibling: leastForSiblings, slot: ALONE.name, stale: ALONE.name, function: Infinity, line: Infinity }
  return (habit?.confidence ?? 0) >= ALONE.confidence || clues.some(({ kind, strength }) => strength >= least[kind])
}

/** A clue says where and what, so it is given unless it is weak and history says more. */
function describe({ file, clues, habit }: Suspect): Finding[] {
  const [best] = clues
  if (habit && (!best || (best.strength < WEAK_CLUE && habit.confidence > 2 * best.strength))) {
    const message = `changed in ${habit.together} of the ${habit.commits} commits that changed ${habit.partner}`
    return [{ kind: 'missing', file, line: 1, message, cause: { file: habit.partner, line: 1 } }]
  }
  return clues
    .filter(
      (clue, index) =>
        clue.strength >= best.strength / 2 && clues.findIndex(({ line }) => line === clue.line) === index,
    )
    .slice(0, MOST.cluesInFile)
    .map(({ line, message, cause }) => ({ kind: 'missing', file, line, message, cause }))
}
