/** Gathers every sign that a file must change along with some others. */
import type { Commit } from '@codemap/core'
import { columnsOf } from '@codemap/core/internal'
import { isKeptElsewhere } from '../conventions/kept-files.js'
import type { Clue, Corpus } from '../omissions/clues.js'
import type { ChangedFile } from './changed-file.js'
import { findClues, writeClueSigns } from './clue-signs.js'
import { type Habit, writeHistorySigns } from './history-signs.js'
import { writePathSigns, writeTraits } from './path-signs.js'
import { FileList, SignTable } from './sign-table.js'
import { writeUseSigns } from './use-signs.js'
import { writeWordSigns } from './word-signs.js'

export interface Signs {
  table: SignTable
  /** By path, strongest first. */
  clues: Map<string, Clue[]>
  /** By a file's position in the table. */
  habits: (Habit | undefined)[]
}

const lists = new WeakMap<Corpus['graph'], FileList>()

/** All but those of `writeLinkSigns`, which are the dearest. */
export async function readSigns(
  changed: readonly ChangedFile[],
  corpus: Corpus,
  commits: readonly Commit[],
): Promise<Signs> {
  const { graph } = corpus
  const list =
    lists.get(graph) ??
    new FileList(
      graph.files({ all: true }).filter(({ file, role }) => role !== 'translation' && !isKeptElsewhere(file)),
      columnsOf(graph).shelved?.shelf,
    )
  lists.set(graph, list)
  const table = new SignTable(list)
  table.column('edited')
  for (const { path } of changed) table.add('edited', path, 1)
  const clues = await findClues(
    changed.flatMap(({ edit }) => edit ?? []),
    corpus,
  )
  writeTraits(table)
  writePathSigns(table, changed)
  writeWordSigns(table, changed, corpus.words)
  writeUseSigns(table, graph, changed)
  writeClueSigns(table, clues)
  return { table, clues, habits: writeHistorySigns(table, changed, commits) }
}
