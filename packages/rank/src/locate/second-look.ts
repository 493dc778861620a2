/**
 * Scores a first ranking again. That was fitted on the commits of libraries, so it knows source alone, and takes any text
 * for a change, which is likelier in busy files and their tests. A forest knows files of every kind. A text that
 * describes code asks where that code is, and there history counts for less.
 *
 * @module
 */
import { derived, type GraphColumns } from '@codemap/core/internal'
import { blend } from '../blend/blend.js'
import type { EvidenceTable } from '../blend/evidence-table.js'
import { judge } from '../blend/sign-rows.js'
import { isTest } from '../evidence/file-index.js'
import { fileNamesOf } from '../evidence/file-names.js'
import { isAboutChange } from '../question/task.js'
import { locateSigns } from './locate-signs.js'

/** What a test counts for under a description that does not ask for tests. */
const TEST = 0.3

/** `first` and the result are probabilities by id. */
export function secondLook(
  columns: GraphColumns,
  text: string,
  evidence: EvidenceTable,
  first: Map<string, number>,
  isAnyKind: boolean,
): Map<string, number> {
  const isDescription = !isAboutChange(text)
  // The forest has seen no stack frames.
  if (evidence.edgesFrom('').has('graph.frame') || !(isDescription || isAnyKind)) return new Map(first)
  const { positions } = derived(columns, fileNamesOf)
  const judged = judge(locateSigns(columns, evidence, first), 'locate')
  const least = Math.min(...judged.values())
  const plain = isDescription ? blend('locate', evidence, '', 0) : first
  const wantsTests = !isDescription || /test|spec/i.test(text)
  return new Map(
    Array.from(first, ([id, score]) => {
      const file = positions.get(id) as number
      const mean = Math.sqrt((plain.get(id) ?? score / 100) * (judged.get(file) ?? least))
      return [id, !wantsTests && isTest(columns, file) ? TEST * mean : mean]
    }),
  )
}
