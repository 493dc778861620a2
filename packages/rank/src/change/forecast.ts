/** Predicts the rest of a change, over files of every kind, from its diff, its symbols or its paths. */
import type { CodeGraph, Commit } from '@codemap/core'
import { judge } from '../blend/sign-rows.js'
import type { Clue, Corpus } from '../omissions/clues.js'
import type { ChangedFile } from './changed-file.js'
import type { Habit } from './history-signs.js'
import { writeLinkSigns } from './link-signs.js'
import { readSigns } from './read-signs.js'
import type { SignTable } from './sign-table.js'

export interface Suspect {
  file: string
  /** The probability that it changes too. */
  score: number
  habit?: Habit
  /** The most concrete first. They are worded when first asked for. */
  reasons(): string[]
}

export interface Forecast {
  /** Likeliest first. */
  suspects: Suspect[]
  /** By path, strongest first, for the changed files too. */
  clues: Map<string, Clue[]>
}

/** Reasons, the most concrete first. Of each group only one is given. */
const REASONS = [
  ['clues'],
  ['twin'],
  ['habit'],
  ['editedUses', 'uses'],
  ['links'],
  ['gone', 'added', 'removed', 'around', 'near', 'whole'],
]
/** These are given only where nothing else can be said. */
const LAST_RESORTS = ['path', 'words', 'lately']
const MOST_REASONS = 3
/**
 * Some signs are too rare at full strength for a forest to learn their worth. A sure clue and a use of an edited symbol
 * add these log-odds, and a habit of over this share stands by itself.
 */
const RARE = { clue: 1.5, user: 0.5, habit: 0.7 }
/** One shared commit is chance. */
const LEAST_TOGETHER = 2
const FIELDS = ['field', 'property', 'column', 'variant']
/** For a field: what a tie to it stands for alone, and what is left of the score of a file with no trace of it. */
const FIELD = { tied: 0.5, unrelated: 0.1 }

/** If no file reaches the score `least` without the links across layers, they are not joined. */
export async function forecastChange(
  changed: readonly ChangedFile[],
  corpus: Corpus,
  commits: readonly Commit[],
  least = 0,
): Promise<Forecast> {
  if (changed.length === 0) return { suspects: [], clues: new Map() }
  const { table, clues, habits } = await readSigns(changed, corpus, commits)
  table.reasons.set('habit', (file) => describeHabit(habits[file], changed.length > 1))
  const score = (): Map<number, number> =>
    new Map(Array.from(judge(table, 'cascade'), ([file, chance]) => [file, tempered(chance, table, file)]))
  let scores = least > 0 ? score() : new Map<number, number>()
  if (Math.max(0, ...scores.values()) >= least) {
    writeLinkSigns(table, corpus, changed)
    scores = score()
  }
  const isAboutFields = changed.every(
    ({ edit, symbols }) => !edit && symbols.length > 0 && symbols.every(({ kind }) => FIELDS.includes(kind)),
  )
  if (isAboutFields) followFields(scores, table, corpus.graph, changed)
  const suspects = Array.from(scores, ([file, score]) => ({
    file: table.paths[file],
    score,
    habit: habits[file],
    reasons: () => reasonsFor(table, file),
  }))
  return { suspects: suspects.sort((a, b) => b.score - a.score), clues }
}

function tempered(score: number, table: SignTable, file: number): number {
  const at = (name: string): number => table.column(name)[file]
  const clue = Math.max(at('clues.sibling'), at('clues.slot'), at('clues.stale'))
  const raised = score * Math.exp(RARE.clue * clue + RARE.user * Math.min(1, at('uses.toEdited') / Math.LN2))
  const rate = at('history.rate')
  return Math.max(raised / (raised + 1 - score), rate > RARE.habit ? rate ** 2 : 0)
}

export function describeHabit(habit: Habit | undefined, namesPartner: boolean): string | undefined {
  if (!habit || habit.together < LEAST_TOGETHER) return undefined
  return `changed together in ${habit.together} of ${habit.commits} commits${namesPartner ? ` (${habit.partner})` : ''}`
}

function reasonsFor(table: SignTable, file: number): string[] {
  const firstOf = (names: string[]): string[] => {
    for (const name of names) {
      const reason = table.reasons.get(name)?.(file)
      if (reason) return [reason]
    }
    return []
  }
  const reasons: string[] = []
  for (const group of REASONS) {
    const [reason] = reasons.length < MOST_REASONS ? firstOf(group) : []
    const names = reason?.match(/`.+?`/g)
    if (reason && !names?.every((name) => reasons.join().includes(name))) reasons.push(reason)
  }
  return reasons.length > 0 ? reasons : firstOf(LAST_RESORTS)
}

/** What uses a field, or stands for it in another layer, comes before the files that only resemble its own. */
function followFields(
  scores: Map<number, number>,
  table: SignTable,
  graph: CodeGraph,
  changed: readonly ChangedFile[],
): void {
  const fields = new Set(changed.flatMap(({ symbols }) => symbols.map(({ id }) => id)))
  const reasons = new Map<number, string>()
  for (const id of [...fields])
    for (const { to, via } of graph.edgesFrom(id, ['references'])) if (via === 'field') fields.add(to)
  for (const id of fields) {
    const { name, file } = graph.node(id) ?? {}
    const tie = (path = '', verb: string): void => {
      const at = table.positions.get(path)
      if (at !== undefined && !table.column('edited')[at] && !reasons.has(at)) reasons.set(at, `${verb} \`${name}\``)
    }
    tie(file, 'has the field')
    for (const { from, via } of graph.edgesTo(id, ['references', 'invokes'])) {
      const user = graph.node(from)
      if (via === 'field' && user?.name === name && FIELDS.includes(user?.kind ?? '')) fields.add(from)
      else tie(user?.file, via === 'field' ? 'names the field' : 'uses')
    }
  }
  const isPast = table.column('file.past')
  const spelled = table.column('words.around.rarest')
  for (const file of new Set([...scores.keys(), ...reasons.keys()])) {
    const score = scores.get(file) ?? 0
    const tied = FIELD.tied * (isPast[file] ? FIELD.unrelated : 1)
    scores.set(
      file,
      reasons.has(file) ? tied + (1 - tied) * score : score * FIELD.unrelated * (spelled[file] > 0 ? 3 : 1),
    )
  }
  table.reasons.set('clues', (file) => reasons.get(file))
}
