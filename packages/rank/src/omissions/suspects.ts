import type { Commit } from '@codemap/core'
import { appendTo } from '@codemap/core/internal'
import type { Clue, Corpus, LineEdit } from './clues.js'
import { findHabits, type Habit } from './habits.js'
import { findLeftoverClues } from './leftover-clues.js'
import { isCompound, namesIn } from './names.js'
import { isEditable, Pages } from './pages.js'
import { findSiblingClues } from './sibling-clues.js'

/** A file that a change may have forgotten, and the evidence for it. */
export interface Suspect {
  file: string
  /** Strongest first. */
  clues: Clue[]
  habit?: Habit
  signs: Signs
}

export type Signs = ReturnType<typeof measure>

/** With less than this, history alone does not make a suspect. */
const LEAST_CONFIDENCE = 0.25
/** The fit saw no complete change of fewer files. */
const SMALLEST_FITTED = 3
const MOST_NAMES = 200

export async function findSuspects(
  edits: readonly LineEdit[],
  corpus: Corpus,
  commits: readonly Commit[],
): Promise<Suspect[]> {
  const pages = new Pages(corpus)
  const own = edits.filter(({ path }) => isEditable(path))
  const clues = new Map<string, Clue[]>()
  for (const clue of [...(await findSiblingClues(own, pages)), ...(await findLeftoverClues(own, pages))])
    appendTo(clues, clue.file, clue)
  const changed = new Set(edits.map(({ path }) => path))
  const habits = findHabits(changed, commits)
  const present = new Set(corpus.paths)
  const words = readWords(own, pages)
  const usual = [...habits].filter(
    ([file, { confidence }]) => confidence >= LEAST_CONFIDENCE && present.has(file) && isEditable(file),
  )
  return [...new Set([...clues.keys(), ...usual.map(([file]) => file)])].map((file) => {
    const suspect = {
      file,
      clues: (clues.get(file) ?? []).sort((a, b) => b.strength - a.strength),
      habit: habits.get(file),
    }
    return { ...suspect, signs: measure(suspect, changed, words) }
  })
}

interface Words {
  /** The keys of the names on the changed lines. */
  inHunks: Set<string>
  /** By file: the names on the changed lines that it has too, each counted by how rare it is. */
  shared: Map<string, number>
}

function readWords(edits: readonly LineEdit[], pages: Pages): Words {
  const names = edits
    .flatMap(({ hunks }) => hunks.flatMap(({ removed, added }) => [...removed, ...added]))
    .flatMap(namesIn)
  const shared = new Map<string, number>()
  for (const text of [...new Set(names.map((name) => name.text))].filter(isCompound).slice(0, MOST_NAMES)) {
    const files = pages.filesWith(text).filter((file) => !edits.some(({ path }) => path === file))
    for (const file of files) shared.set(file, (shared.get(file) ?? 0) + 1 / files.length)
  }
  return { inHunks: new Set(names.map(({ key }) => key)), shared }
}

function measure({ file, clues, habit }: Omit<Suspect, 'signs'>, changed: ReadonlySet<string>, words: Words) {
  const best = (kind: Clue['kind']): number => Math.sqrt(clues.find((clue) => clue.kind === kind)?.strength ?? 0)
  const twins = [...changed].filter((path) => path !== file && stemOf(path) === stemOf(file))
  return {
    sibling: best('sibling'),
    slot: best('slot'),
    stale: best('stale'),
    line: best('line'),
    clues: Math.log1p(clues.reduce((sum, { strength }) => sum + strength, 0)),
    sources: Math.log1p(new Set(clues.map(({ cause }) => cause.file)).size),
    confidence: habit?.confidence ?? 0,
    certainty: (habit?.confidence ?? 0) ** 3,
    loyalty: habit?.loyalty ?? 0,
    likeness: Math.sqrt(habit?.likeness ?? 0),
    recency: habit?.recency ?? 0,
    words: Math.log1p(words.shared.get(file) ?? 0),
    named: Number(words.inHunks.has(stemOf(file))),
    twin: Number(twins.length > 0),
    size: Math.log(Math.max(changed.size, SMALLEST_FITTED)),
    edited: Number(changed.has(file)),
  }
}

/** `till` for `till.ts`, `till.test.ts`, `test_till.py` and `TillTest.java`. */
function stemOf(path: string): string {
  return path
    .replace(/\/(index|mod|__init__)\.\w+$/, '')
    .replace(/^.*\/|\..*$/g, '')
    .replace(/^test_|[_-](test|spec)$|Tests?$/g, '')
    .replace(/[_-]/g, '')
    .toLowerCase()
}
