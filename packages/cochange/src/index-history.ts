import { type Channels, type Commit, formatId, type HistoryIndex, parseId } from '@codemap/core'
import { ChannelWriter, checkCall, type SubjectIndex } from '@codemap/core/internal'
import { Couplings } from './couplings.js'
import { Subjects } from './subjects.js'
import { massesOf, PRIOR, sumByFile, sumOf, type Timeline, timelineOf } from './timeline.js'

/** Prepares commits for `blendCascade` and `locate`. Files go by their latest names, and deleted ones are left out. */
export function indexHistory(commits: Iterable<Commit>): HistoryIndex {
  checkCall('indexHistory', { commits })
  const timeline = timelineOf(commits)
  const traits = traitsOf(timeline)
  const couplings = new Couplings(timeline)
  let subjects: Subjects | undefined
  const subjectsOnce = (): Subjects => {
    subjects ??= new Subjects(timeline)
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
function traitsOf(timeline: Timeline): Channels {
  const { ids, ages, commits } = timeline
  const writer = new ChannelWriter('history', ids)
  for (const [name, masses] of Object.entries({
    activity: commits.map(({ size }, age) => (size > 300 ? 0 : 0.5 ** (age / 500))),
    recentActivity: massesOf(timeline, 100),
    freshActivity: massesOf(timeline, 10),
  })) {
    const [sums, total] = [sumByFile(timeline, commits.keys(), masses), sumOf(commits.keys(), masses) + PRIOR]
    writer.describe(name, (file) => sums[file] / total)
  }
  const lasting = massesOf(timeline, 1000)
  writer.describe('commits', (file) => Math.log1p(sumOf(ages[file], lasting)))
  // How many other files its commits usually have.
  const others = lasting.map((mass, age) => mass * (commits[age].size - 1))
  writer.describe(
    'company',
    (file) => Math.log1p(sumOf(ages[file], others) / (sumOf(ages[file], lasting) + PRIOR)) ** 2,
  )
  writer.describe('lastChange', (file) => 1 / (1 + ages[file][0]))
  writer.describe('youth', (file) => 1 / (1 + ages[file][ages[file].length - 1]))
  return writer.channels
}
