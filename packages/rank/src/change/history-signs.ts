/**
 * What history says of the files that change along with some others: with each of them, with all of them at once, and
 * with their folders, which is all that a new file has to go by.
 *
 * @module
 */
import type { CodeNode, Commit } from '@codemap/core'
import type { ChangedFile } from './changed-file.js'
import { folderOf, groupsOf } from './path-signs.js'
import { FileList, SignTable } from './sign-table.js'

/** The changed file that another follows most surely, how many commits changed that, and how many changed both. */
export interface Habit {
  partner: string
  commits: number
  together: number
  /** That share, discounted when the commits are few. */
  confidence: number
}

/** A commit, over today's files. Its position in a list is its age. */
interface Step {
  time: number
  size: number
  files: number[]
  /** Today's paths of all its files, and of those that it added. */
  paths: string[]
  added: string[]
  folders: string[]
}

/** Larger commits are sweeps, which tie nothing. */
const LARGEST_COMMIT = 30
const DISCOUNT = 2
const LATELY = 30
/** Commits this near in order and in seconds are often parts of one change. */
const SERIES = { commits: 4, seconds: 7200 }

/** The steps of the commits that a list was last asked about, and how lively they make each file. */
function latestActivity(): { commits?: readonly Commit[]; steps: Step[]; table?: SignTable } {
  return { steps: [] }
}

function writeActivity({ list, columns }: SignTable, commits: readonly Commit[]): Step[] {
  const latest = list.derived(latestActivity)
  if (latest.commits !== commits || !latest.table) {
    Object.assign(latest, { commits, table: new SignTable(list) })
    latest.steps = measureActivity(latest.table as SignTable, commits)
  }
  for (const [name, values] of (latest.table as SignTable).columns) columns.set(name, values)
  return latest.steps
}

function measureActivity(table: SignTable, commits: readonly Commit[]): Step[] {
  const steps = stepsOf(table, commits)
  for (const halfLife of [2, 10, 60, 500]) {
    const masses = massesOf(steps, halfLife, halfLife < 100 ? 0.3 : 0)
    const [sums, total] = [sumByFile(table, steps, masses), masses.reduce((sum, mass) => sum + mass, 0.5)]
    table.fill(`history.activity${halfLife}`, (file) => sums[file] / total)
  }
  const [last, first, counts, sizes] = ['lastChange', 'youth', 'commits', 'company'].map((name) =>
    table.column(`history.${name}`),
  )
  for (const [age, { files, size }] of steps.entries()) {
    for (const file of size > 10 * LARGEST_COMMIT ? [] : files) {
      last[file] ||= 1 / Math.log2(2 + age) ** 2
      first[file] = 1 / Math.log2(2 + age) ** 2
      counts[file]++
      sizes[file] += Math.log(size)
    }
  }
  table.fill('history.company', (file) => (sizes[file] + 2) / (counts[file] + 1) / 2)
  table.temper('history.commits')
  return steps
}

/** Gives each file's habit. */
export function writeHistorySigns(
  table: SignTable,
  changed: readonly ChangedFile[],
  commits: readonly Commit[],
): (Habit | undefined)[] {
  const steps = writeActivity(table, commits)
  const agesBy = (keys: string[], keysIn: (step: Step) => string[]): number[][] => agesOf(steps, keys, keysIn)
  const own = agesBy(
    changed.map(({ path }) => path),
    ({ paths }) => paths,
  )
  const tight = massesOf(steps, 600, 0.8)
  const follow = (name: string, lists: number[][], masses: number[], prior = 0.5): void => {
    const [most, all] = [table.column(`history.${name}`), table.column(`history.${name}OfAll`)]
    for (const ages of lists) {
      const total = ages.reduce((sum, age) => sum + masses[age], prior)
      const sums = sumByFile(table, steps, masses, ages)
      for (let file = 0; file < sums.length; file++) {
        most[file] = Math.max(most[file], sums[file] / total)
        all[file] += sums[file] / total / lists.length
      }
    }
  }
  follow('confidence', own, tight)
  follow(
    'broad',
    own,
    steps.map(({ size }, age) => (size > 10 * LARGEST_COMMIT ? 0 : 0.5 ** (age / 500))),
  )
  follow('fresh', own, massesOf(steps, 20, 0.5))
  const folders = changed.map(({ path }) => folderOf(path))
  follow(
    'folder',
    agesBy(folders, (step) => step.folders),
    massesOf(steps, 300, 0.5),
  )
  const grown = folders.filter((_, at) => changed[at].edit && changed[at].edit.before === undefined)
  follow(
    'newInFolder',
    agesBy(grown, ({ added }) => added.map(folderOf)),
    massesOf(steps, 1000, 0),
    DISCOUNT,
  )

  const common = steps.map(() => 0)
  for (const age of own.flat()) common[age]++
  writeLikeCommits(table, steps, common, tight)
  const counts = own.map((ages) => ages.filter((age) => steps[age].size <= LARGEST_COMMIT).length)
  table.context.set('history.length', Math.log1p(steps.length) / 8)
  table.context.set('history.own', Math.log1p(counts.reduce((sum, count) => sum + count, 0) / counts.length) / 3)
  const lately = new Set(
    steps.length > 3 * LATELY
      ? steps.slice(0, LATELY).flatMap((step) => (step.size > LARGEST_COMMIT ? [] : step.files))
      : [],
  )
  table.reasons.set('lately', (file) => (lately.has(file) ? `changed in the last ${LATELY} commits` : undefined))
  return findHabits(table, steps, changed, own)
}

/** The habits of some files that no table has, by path. */
export function findHabitsOf(
  paths: string[],
  changed: readonly ChangedFile[],
  commits: readonly Commit[],
): Map<string, Habit> {
  const table = new SignTable(new FileList(paths.map((file) => ({ file }) as CodeNode)))
  const steps = paths.length > 0 ? stepsOf(table, commits) : []
  const own = agesOf(
    steps,
    changed.map(({ path }) => path),
    (step) => step.paths,
  )
  return new Map(findHabits(table, steps, changed, own).flatMap((habit, file) => (habit ? [[paths[file], habit]] : [])))
}

/** For each distinct key, the ages of the steps that have it. */
function agesOf(steps: Step[], keys: string[], keysIn: (step: Step) => string[]): number[][] {
  const ages = new Map(keys.map((key) => [key, [] as number[]]))
  for (let age = 0; age < steps.length; age++)
    for (const key of keysIn(steps[age])) {
      const own = ages.get(key)
      if (own && own.at(-1) !== age) own.push(age)
    }
  return [...ages.values()]
}

/** `common` is how many of the changed files each commit has. */
function writeLikeCommits(table: SignTable, steps: Step[], common: number[], tight: number[]): void {
  const ages = [...steps.keys()].filter((age) => common[age] > 0 && steps[age].size <= LARGEST_COMMIT)
  const likeness = steps.map(({ size }, age) => (common[age] ** 3 / Math.sqrt(size)) * 0.5 ** (age / 600))
  const total = ages.reduce((sum, age) => sum + likeness[age], 1)
  const sums = sumByFile(table, steps, likeness, ages)
  table.fill('history.likeness', (file) => sums[file] / total)
  const [shared, all] = [sumByFile(table, steps, tight, ages), sumByFile(table, steps, tight)]
  table.fill('history.loyalty', (file) => shared[file] / (all[file] + 0.5))
  const [recency, series] = [table.column('history.recency'), table.column('history.series')]
  for (const age of ages) {
    for (const file of steps[age].files) recency[file] ||= 20 / (20 + age)
    for (const other of steps.slice(Math.max(0, age - SERIES.commits), age + SERIES.commits + 1))
      if (
        other !== steps[age] &&
        other.size <= LARGEST_COMMIT &&
        Math.abs(other.time - steps[age].time) < SERIES.seconds
      )
        for (const file of other.files) series[file] += likeness[age] / total / 4
  }
  const edited = table.column('edited')
  // How often like commits reach a file's folder or its kind, shared among the files there by how lively they are.
  for (const [name, groups] of [
    ['itsFolder', table.list.derived(groupsOf).folders],
    ['itsKind', table.list.derived(groupsOf).kinds],
  ] as const) {
    const [reached, lively] = [new Map<string, number>(), new Map<string, number>()]
    for (const age of ages)
      for (const group of new Set(steps[age].files.flatMap((file) => (edited[file] ? [] : groups[file]))))
        reached.set(group, (reached.get(group) ?? 0) + likeness[age] / total)
    for (const [file, group] of groups.entries()) lively.set(group, (lively.get(group) ?? 0) + all[file] + 0.1)
    table.fill(`history.${name}`, (file) => reached.get(groups[file]) ?? 0)
    table.fill(
      `history.${name}Share`,
      (file) => ((reached.get(groups[file]) ?? 0) * (all[file] + 0.1)) / (lively.get(groups[file]) ?? 1),
    )
  }
}

function findHabits(
  table: SignTable,
  steps: Step[],
  changed: readonly ChangedFile[],
  own: number[][],
): (Habit | undefined)[] {
  const habits: (Habit | undefined)[] = []
  const ones = steps.map(({ size }) => Number(size <= LARGEST_COMMIT))
  for (const [at, { path: partner }] of changed.entries()) {
    const commits = own[at].reduce((sum, age) => sum + ones[age], 0)
    const sums = sumByFile(table, steps, ones, own[at])
    for (let file = 0; file < sums.length; file++) {
      const together = sums[file]
      const confidence = together / (commits + DISCOUNT)
      if (confidence > (habits[file]?.confidence ?? 0) && table.paths[file] !== partner)
        habits[file] = { partner, commits, together, confidence }
    }
  }
  table.fill('history.rate', (file) => habits[file]?.confidence ?? 0)
  table.fill('history.together', (file) => Math.log1p(habits[file]?.together ?? 0))
  return habits
}

function stepsOf({ positions }: SignTable, commits: readonly Commit[]): Step[] {
  const latest = new Map<string, string>()
  return commits.map(({ time, files }) => {
    const paths = files.map(({ path }) => latest.get(path) ?? path)
    for (const [at, { previousPath }] of files.entries()) if (previousPath) latest.set(previousPath, paths[at])
    return {
      time,
      size: files.length,
      files: paths.flatMap((path) => positions.get(path) ?? []),
      paths: files.length > 10 * LARGEST_COMMIT ? [] : paths,
      folders: files.length > LARGEST_COMMIT ? [] : [...new Set(paths.map(folderOf))],
      added: paths.filter((_, at) => files[at].status === 'added'),
    }
  })
}

/** What each commit counts for: less with age, and less by a `power` of how many other files it has. */
function massesOf(steps: Step[], halfLife: number, power: number): number[] {
  return steps.map(({ size }, age) =>
    size > LARGEST_COMMIT ? 0 : 0.5 ** (age / halfLife) / Math.max(1, size - 1) ** power,
  )
}

function sumByFile(
  table: SignTable,
  steps: Step[],
  masses: number[],
  ages: Iterable<number> = steps.keys(),
): Float32Array {
  const sums = new Float32Array(table.files.length)
  for (const age of ages) if (masses[age] > 0) for (const file of steps[age].files) sums[file] += masses[age]
  return sums
}
