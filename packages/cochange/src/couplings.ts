/**
 * The ways in which history ties other files to one. Each looks at the same commits with other weights, and the fitted
 * blend decides what each is worth. The constants were chosen on the `history` benchmark.
 *
 * @module
 */
import type { ChannelWriter } from '@codemap/core/internal'
import { MOST_FILES, massesOf, PRIOR, sumByFile, sumOf, type Timeline } from './timeline.js'

/** Commits this near in order and in seconds are often parts of one change. */
const SERIES = { commits: 4, seconds: 7200, files: 15 }

export class Couplings {
  /** What each commit counts for. `tight` favours small commits, `fresh` the latest, and `broad` takes in sweeps. */
  private readonly masses: Record<'ones' | 'tight' | 'fresh' | 'broad', number[]>
  private readonly totals: Record<'tight' | 'broad', Float64Array>
  private readonly folders: string[]

  constructor(private readonly timeline: Timeline) {
    const { commits, ids } = timeline
    const [tight, broad] = [
      commits.map(({ size }, age) => (size < 2 || size > 100 ? 0 : 0.5 ** (age / 600) / (size - 1) ** 0.8)),
      commits.map(({ size }, age) => (size > 300 ? 0 : 0.5 ** (age / 500))),
    ]
    this.masses = {
      ones: commits.map(({ size }) => Number(size <= MOST_FILES)),
      tight,
      fresh: massesOf(timeline, 10),
      broad,
    }
    this.totals = {
      tight: sumByFile(timeline, commits.keys(), tight),
      broad: sumByFile(timeline, commits.keys(), broad),
    }
    this.folders = ids.map((id) => id.slice(0, id.lastIndexOf('/') + 1))
  }

  write(from: string, writer: ChannelWriter): void {
    const { timeline, masses, totals } = this
    const file = timeline.positions.get(from)
    if (file === undefined) return
    const own = timeline.ages[file]
    const [counts, tight, fresh, broad] = [masses.ones, masses.tight, masses.fresh, masses.broad].map((each) =>
      sumByFile(timeline, own, each),
    )
    const together = (other: number): string =>
      `changed together in ${counts[other]} of ${counts[file]} commit${counts[file] === 1 ? '' : 's'}`
    writer.add('cochange', from, counts.map(Math.log1p), together)
    writer.add(
      'confidence',
      from,
      tight.map((sum) => sum / (tight[file] + PRIOR)),
    )
    writer.add(
      'reverse',
      from,
      tight.map((sum, other) => sum / (totals.tight[other] + PRIOR)),
    )
    writer.add(
      'fresh',
      from,
      fresh.map((sum) => sum / (fresh[file] + PRIOR)),
    )
    writer.add(
      'broad',
      from,
      broad.map((sum, other) => sum / Math.sqrt((broad[file] + 1) * (totals.broad[other] + 1))),
    )
    // Confidence on a scale of logarithms, which falls back on popularity when there are few commits.
    const all = sumOf(timeline.commits.keys(), masses.tight) + 1
    const odds = tight.map((sum, other) => (sum + (2 * (totals.tight[other] + 0.05)) / all) / (tight[file] + 2))
    writer.add(
      'smoothed',
      from,
      odds.map((value) => Math.max(0, Math.log(value) + 9) ** 2 / 50),
    )
    writer.add('folder', from, this.throughFolders(file, tight))
    writer.add('series', from, this.inSeries(own))
  }

  /** How often each folder changes with a file, shared among the folder's files by how lively they are. */
  private throughFolders(file: number, shared: Float64Array): Float64Array {
    const { folders, totals } = this
    const [coupled, lively] = [new Map<string, number>(), new Map<string, number>()]
    for (const [other, folder] of folders.entries()) {
      if (other === file) continue
      coupled.set(folder, (coupled.get(folder) ?? 0) + shared[other])
      lively.set(folder, (lively.get(folder) ?? 0) + totals.tight[other])
    }
    return totals.tight.map((total, other) => {
      const share = (total + 0.1) / ((lively.get(folders[other]) ?? 0) + 1)
      return (share * (coupled.get(folders[other]) ?? 0)) / (shared[file] + 1)
    })
  }

  /** How often each file changes in the commits just before and after these. */
  private inSeries(ages: number[]): Float64Array {
    const { commits, ids } = this.timeline
    const sums = new Float64Array(ids.length)
    const own = ages.filter((age) => commits[age].size <= MOST_FILES)
    const total = sumOf(own, this.masses.broad) + 1
    for (const age of own) {
      const near = commits
        .slice(Math.max(0, age - SERIES.commits), age + SERIES.commits + 1)
        .filter(
          (other) =>
            other !== commits[age] &&
            other.size <= SERIES.files &&
            Math.abs(other.time - commits[age].time) < SERIES.seconds,
        )
      for (const file of new Set(near.flatMap(({ files }) => files))) sums[file] += this.masses.broad[age] / total
    }
    return sums
  }
}
