/**
 * The files that a change has probably forgotten. Neither the diff's words nor history is sure enough alone: either
 * would warn of half of all complete commits. So all is weighed together, and only a likely file is named.
 *
 * @module
 */
import type { Commit, Finding, GraphComparison } from '@codemap/core'
import { compareText } from '@codemap/core/internal'
import { changedFilesOf } from '../change/changed-file.js'
import { forecastChange, type Suspect } from '../change/forecast.js'
import { isEditable } from '../conventions/kept-files.js'
import type { Clue, Corpus, LineEdit } from './clues.js'
import { findMissingNewFiles } from './new-files.js'

/** Chosen on the `changes` benchmark, so that about one complete commit in ten gets a warning of any kind. */
const LEAST_PROBABILITY = 0.82
/** Links across layers seldom raise a file from below this share of that. */
const WITHOUT_LINKS = 0.7
/** With fewer commits than this, it means nothing that two files never changed together, and the words decide alone. */
const THIN_HISTORY = 30
/** What is enough with no other evidence, where history is thin or only one file has changed. They are not fitted. */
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
  const { suspects, clues } = await forecastChange(
    changedFilesOf(corpus.graph, [], edits),
    corpus,
    commits,
    LEAST_PROBABILITY * WITHOUT_LINKS,
  )
  const edited = edits.map(({ path }): Suspect => ({ file: path, score: 0, reasons: () => [] }))
  const present = new Set(corpus.paths)
  const strengthIn = ({ file }: Suspect): number => clues.get(file)?.[0].strength ?? 0
  const likely = [...suspects, ...edited]
    .filter(({ file }) => !named.has(file) && present.has(file) && isEditable(file))
    .filter((suspect) => {
      const own = clues.get(suspect.file) ?? []
      if (isThin) return speaksAlone(suspect, own, ALONE.siblingsWithoutHistory)
      return suspect.score >= LEAST_PROBABILITY || (edits.length === 1 && speaksAlone(suspect, own, ALONE.siblings))
    })
    .sort((a, b) => (isThin ? strengthIn(b) - strengthIn(a) : b.score - a.score) || compareText(a.file, b.file))
  // A file that the graphs name is surer than any of these, and takes the place of one.
  const room = isThin ? MOST.filesAlone : Math.max(0, MOST.files - named.size)
  return [
    ...likely.slice(0, room).flatMap((suspect) => describe(suspect, clues.get(suspect.file) ?? [], edits)),
    ...findMissingNewFiles(edits, corpus, commits, known.changes),
  ]
}

/** Functions are called together, and lines are alike, for many reasons. So neither kind of clue does. */
function speaksAlone({ habit }: Suspect, clues: Clue[], leastForSiblings: number): boolean {
  const least = { sibling: leastForSiblings, slot: ALONE.name, stale: ALONE.name, function: Infinity, line: Infinity }
  return (habit?.confidence ?? 0) >= ALONE.confidence || clues.some(({ kind, strength }) => strength >= least[kind])
}

/** A clue says where and what, so it is given unless it is weak and history says more. */
function describe({ file, habit, reasons }: Suspect, clues: Clue[], edits: readonly LineEdit[]): Finding[] {
  const [best] = clues
  if (!best || (best.strength < WEAK_CLUE && (habit?.confidence ?? 0) > 2 * best.strength)) {
    const message =
      habit && habit.confidence >= ALONE.confidence
        ? `changed in ${habit.together} of the ${habit.commits} commits that changed ${habit.partner}`
        : reasons().join('; ')
    const cause = { file: habit?.partner ?? edits[0].path, line: 1 }
    return message === '' ? [] : [{ kind: 'missing', file, line: 1, message, cause }]
  }
  return clues
    .filter(
      (clue, index) =>
        clue.strength >= best.strength / 2 && clues.findIndex(({ line }) => line === clue.line) === index,
    )
    .slice(0, MOST.cluesInFile)
    .map(({ line, message, cause }) => ({ kind: 'missing', file, line, message, cause }))
}
