/** The places that have a new name's siblings, or still have what the change took away. */
import { appendTo } from '@codemap/core/internal'
import { isEditable } from '../conventions/kept-files.js'
import type { Clue, Corpus, LineEdit } from '../omissions/clues.js'
import { findLeftoverClues } from '../omissions/leftover-clues.js'
import { Pages } from '../omissions/pages.js'
import { findSiblingClues } from '../omissions/sibling-clues.js'
import type { SignTable } from './sign-table.js'

const TELLING = 0.1

/** By file, strongest first. */
export async function findClues(edits: readonly LineEdit[], corpus: Corpus): Promise<Map<string, Clue[]>> {
  const pages = new Pages(corpus)
  const own = edits.filter(({ path }) => isEditable(path))
  const all = [...(await findSiblingClues(own, pages)), ...(await findLeftoverClues(own, pages))]
  const clues = new Map<string, Clue[]>()
  for (const clue of all.sort((a, b) => b.strength - a.strength)) appendTo(clues, clue.file, clue)
  return clues
}

export function writeClueSigns(table: SignTable, clues: Map<string, Clue[]>): void {
  const write = (name: string, measure: (own: Clue[]) => number): void => {
    table.column(`clues.${name}`)
    for (const [path, own] of clues) table.add(`clues.${name}`, path, measure(own))
  }
  for (const kind of ['sibling', 'function', 'slot', 'stale', 'line'])
    write(kind, (own) => own.find((clue) => clue.kind === kind)?.strength ?? 0)
  write('all', (own) => Math.log1p(own.reduce((sum, { strength }) => sum + strength, 0)))
  write('sources', (own) => new Set(own.map(({ cause }) => cause.file)).size)
  table.reasons.set('clues', (file) => {
    const [best] = clues.get(table.paths[file]) ?? []
    return best?.strength >= TELLING ? best.message : undefined
  })
}
