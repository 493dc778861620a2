import { CodemapError, type Commit, formatId } from '@codemap/core'

/** Commits over files that still exist, under their latest names. Files are positions in `ids`. */
export interface Timeline {
  ids: string[]
  positions: Map<string, number>
  /** Newest first, so that a commit's position is its age. `size` also counts the files that are gone. */
  commits: { subject: string; time: number; size: number; files: number[] }[]
  /** For each file, the ages of its commits, newest first. */
  ages: number[][]
}

/** Commits with more files than this are sweeps, which say little about coupling. */
export const MOST_FILES = 30

/** Half a commit of doubt, so that one shared commit out of one counts for less than ten out of ten. */
export const PRIOR = 0.5

export function timelineOf(commits: Iterable<Commit>): Timeline {
  const timeline: Timeline = { ids: [], positions: new Map(), commits: [], ages: [] }
  const { ids, positions, ages } = timeline
  /** From a path as older commits spell it to the file, or to -1 once it is gone. */
  const latest = new Map<string, number>()
  const add = (path: string): number => {
    positions.set(formatId(path), ids.length)
    ages.push([])
    return ids.push(formatId(path)) - 1
  }
  for (const [age, { subject = '', time, files }] of newestFirst(commits).entries()) {
    const found = files.map(({ path, status }) => {
      if (!latest.has(path)) latest.set(path, status === 'deleted' ? -1 : add(path))
      return latest.get(path) ?? -1
    })
    for (const [index, { status, previousPath }] of files.entries())
      if (status === 'renamed' && previousPath !== undefined) latest.set(previousPath, found[index])
    const kept = [...new Set(found)].filter((file) => file >= 0)
    for (const file of kept) ages[file].push(age)
    timeline.commits.push({ subject, time, size: files.length, files: kept })
  }
  return timeline
}

/** What each commit counts for: most if it is small and recent, and nothing if it has over `mostFiles`. */
export function massesOf({ commits }: Timeline, halfLife: number, mostFiles = MOST_FILES): number[] {
  return commits.map(({ size }, age) =>
    size > mostFiles ? 0 : 0.5 ** (age / halfLife) / Math.sqrt(Math.max(1, size - 1)),
  )
}

/** The sum of `masses` over some commits, for each file in them. */
export function sumByFile({ commits, ids }: Timeline, ages: Iterable<number>, masses: number[]): Float64Array {
  const sums = new Float64Array(ids.length)
  for (const age of ages) if (masses[age] > 0) for (const file of commits[age].files) sums[file] += masses[age]
  return sums
}

export function sumOf(ages: Iterable<number>, masses: number[]): number {
  let sum = 0
  for (const age of ages) sum += masses[age]
  return sum
}

/** Commits of the same second keep the order that they came in, whichever way the list ran. */
function newestFirst(commits: Iterable<Commit>): Commit[] {
  const list = [...commits]
  if (!list.every((commit) => Array.isArray(commit?.files) && Number.isFinite(commit.time))) {
    throw new CodemapError(
      'invalid-argument',
      'each commit must have a time and a list of files; pass the result of `await readCommits(...)`',
    )
  }
  if (list.length > 1 && list[0].time < list[list.length - 1].time) list.reverse()
  return list.sort((a, b) => b.time - a.time)
}
