import { type Commit, formatId, type HistoryIndex, parseId } from '@codemap/core'
import { ChannelWriter, checkCall, type SubjectIndex } from '@codemap/core/internal'
import { Couplings } from './couplings.js'
import { Subjects, subjectTerms } from './subjects.js'
import { massesOf, PRIOR, sumByFile, sumOf, type Timeline, timelineOf } from './timeline.js'

/** Prepares commits for `blendCascade` and `locate`. Files go by their latest names, and deleted ones are left out. */
export function indexHistory(commits: Iterable<Commit>): HistoryIndex {
  checkCall('indexHistory', { commits })
  return indexKeptHistory(commits, (_, make) => make())
}

/** Gives the table of a name that was made from the same commits, or else what `make` gives. */
export type KeepTable = <Table>(name: string, make: () => Table) => Table

/** `indexHistory`, for a caller that stores its tables. */
export function indexKeptHistory(commits: Iterable<Commit>, keep: KeepTable): HistoryIndex {
  const timeline = keep('timeline', () => timelineOf(commits))
  const described = new ChannelWriter('history', timeline.ids)
  for (const [name, values] of keep('traits', () => measureFiles(timeline)))
    described.describe(name, (file) => values[file])
  const traits = described.channels
  const couplings = new Couplings(timeline)
  let subjects: Subjects | undefined
  const subjectsOnce = (): Subjects => {
    subjects ??= new Subjects(
      timeline,
      keep('subjects', () => subjectTerms(timeline)),
    )
    return subjects
  }
  const index: SubjectIndex = {
    channelsFrom(seeds) {
      checkCall('channelsFrom', { seeds })
      const writer = new ChannelWriter('history', timeline.ids)
      for (const id of new Set(Array.from(seeds, (seed) => formatId(parseId(seed).file)))) couplings.write(id, writer)
      return { ...writer.channels, ...traits }
    },
    channelsFor(text) {
      checkCall('channelsFor', { text })
      const writer = new ChannelWriter('history', timeline.ids)
      subjectsOnce().write(text, writer)
      return { ...writer.channels, ...traits }
    },
    changesFor: (term) => subjectsOnce().changesFor(term),
  }
  return index
}

/** How lively each file is. */
function measureFiles(timeline: Timeline): Map<string, Float64Array> {
  const { ids, ages, commits } = timeline
  const traits = new Map<string, Float64Array>()
  const measure = (name: string, valueAt: (file: number) => number): void => {
    traits.set(name, Float64Array.from(ids.keys(), valueAt))
  }
  for (const [name, masses] of Object.entries({
    activity: commits.map(({ size }, age) => (size > 300 ? 0 : 0.5 ** (age / 500))),
    recentActivity: massesOf(timeline, 100),
    freshActivity: massesOf(timeline, 10),
  })) {
    const [sums, total] = [sumByFile(timeline, commits.keys(), masses), sumOf(commits.keys(), masses) + PRIOR]
    measure(name, (file) => sums[file] / total)
  }
  const lasting = massesOf(timeline, 1000)
  measure('commits', (file) => Math.log1p(sumOf(ages[file], lasting)))
  // How many other files its commits usually have.
  const others = lasting.map((mass, age) => mass * (commits[age].size - 1))
  measure('company', (file) => Math.log1p(sumOf(ages[file], others) / (sumOf(ages[file], lasting) + PRIOR)) ** 2)
  measure('lastChange', (file) => 1 / (1 + ages[file][0]))
  measure('youth', (file) => 1 / (1 + ages[file][ages[file].length - 1]))
  return traits
}
