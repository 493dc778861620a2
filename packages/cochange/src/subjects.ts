/**
 * What past commits called their work, as a guide to where a text points. The constants were chosen on the `history`
 * benchmark.
 *
 * @module
 */
import { appendTo, type ChannelWriter, termsOfText } from '@codemap/core/internal'
import { MOST_FILES, massesOf, PRIOR, sumByFile, sumOf, type Timeline } from './timeline.js'

/** A file is listed for its subjects alone from this weight up. */
const TELLING = 0.002
const LONGEST_QUOTE = 72

/** For each term, the ages of the commits whose subjects have it. */
export function subjectTerms({ commits }: Timeline): Map<number, number[]> {
  const ages = new Map<number, number[]>()
  for (const [age, { subject }] of commits.entries()) for (const term of termsOfText(subject)) appendTo(ages, term, age)
  return ages
}

export class Subjects {
  /** For each commit, the length of its subject as a vector of rarities. */
  private readonly norms: number[]
  private readonly masses: number[]
  private readonly totals: Float64Array

  /** `ages` is from `subjectTerms`. */
  constructor(
    private readonly timeline: Timeline,
    private readonly ages: Map<number, number[]>,
  ) {
    const { commits } = timeline
    const squares = commits.map(() => 0)
    for (const own of this.ages.values()) for (const age of own) squares[age] += this.rarityOf(own) ** 2
    this.norms = squares.map(Math.sqrt)
    this.masses = massesOf(timeline, 1000)
    this.totals = sumByFile(timeline, commits.keys(), this.masses)
  }

  changesFor(term: number): string[][] {
    const { commits, ids } = this.timeline
    return (this.ages.get(term) ?? [])
      .filter((age) => this.masses[age] > 0)
      .map((age) => commits[age].files.map((file) => ids[file]))
  }

  write(text: string, writer: ChannelWriter): void {
    const { timeline } = this
    const { commits, ids, ages } = timeline
    const postings = termsOfText(text).map((term) => this.ages.get(term) ?? [])
    const length = Math.sqrt(postings.reduce((sum, own) => sum + this.rarityOf(own) ** 2, 0))
    const likeness = commits.map(() => 0)
    for (const own of postings)
      for (const age of own)
        if (commits[age].size <= MOST_FILES) likeness[age] += this.rarityOf(own) ** 2 / this.norms[age] / length

    const votes = likeness.map(
      (value, age) => (value ** 3 * 0.5 ** (age / 1000)) / Math.max(1, commits[age].size) ** 0.25,
    )
    const total = sumOf(commits.keys(), votes) + 0.3 ** 3
    const quote = (file: number): string => {
      const { subject } = commits[ages[file].reduce((best, age) => (votes[age] > votes[best] ? age : best))]
      return `changed in "${subject.length > LONGEST_QUOTE ? `${[...subject].slice(0, LONGEST_QUOTE).join('')}…` : subject}"`
    }
    writer.add(
      'subjects',
      '',
      sumByFile(timeline, commits.keys(), votes).map((sum) => sum / total),
      quote,
      TELLING,
    )
    this.writeWords(
      postings.filter((own) => own.length > 0),
      writer,
    )
    writer.add(
      'folderLift',
      '',
      this.liftOf(
        ids.map((id) => id.slice(0, id.lastIndexOf('/') + 1)),
        likeness,
      ),
    )
    writer.add(
      'kindLift',
      '',
      this.liftOf(
        ids.map((id) => `${/test|spec/i.test(id)} ${id.slice(id.lastIndexOf('.'))}`),
        likeness,
      ),
    )
  }

  /** Word by word: how much likelier a file is to change under it, and how many of the words the file has seen. */
  private writeWords(postings: number[][], writer: ChannelWriter): void {
    const { timeline, masses, totals } = this
    const all = sumOf(timeline.commits.keys(), masses) + PRIOR
    const rarities = postings.reduce((sum, own) => sum + this.rarityOf(own), 0)
    const [lift, cover] = [new Float64Array(totals.length), new Float64Array(totals.length)]
    for (const own of postings) {
      const [sums, total, share] = [
        sumByFile(timeline, own, masses),
        sumOf(own, masses) + 1,
        this.rarityOf(own) / rarities,
      ]
      for (let file = 0; file < sums.length; file++) {
        if (sums[file] === 0) continue
        lift[file] +=
          Math.max(0, Math.log((sums[file] / total + 0.02) / (totals[file] / all + 0.02))) /
          Math.sqrt(postings.length) /
          2
        cover[file] += (share * sums[file]) / (sums[file] + 0.3 + 0.05 * totals[file])
      }
    }
    writer.add('wordLift', '', lift)
    writer.add('wordCover', '', cover)
  }

  /** For each file, how much likelier its group is to change under similar subjects than under any. */
  private liftOf(groups: string[], likeness: number[]): number[] {
    const [similar, any] = [new Map<string, number>(), new Map<string, number>()]
    let [similarTotal, anyTotal] = [0.3, 1]
    for (const [age, { size, files }] of this.timeline.commits.entries()) {
      if (size > MOST_FILES) continue
      const mass = 0.5 ** (age / 500)
      const vote = mass * likeness[age] ** 2
      similarTotal += vote
      anyTotal += mass
      for (const group of new Set(files.map((file) => groups[file]))) {
        similar.set(group, (similar.get(group) ?? 0) + vote)
        any.set(group, (any.get(group) ?? 0) + mass)
      }
    }
    return groups.map((group) => {
      const base = ((any.get(group) ?? 0) + PRIOR) / anyTotal
      return Math.max(0, 2 + Math.log(((similar.get(group) ?? 0) + 0.3 * base) / similarTotal / base)) ** 2 / 4
    })
  }

  private rarityOf(ages: number[]): number {
    return Math.log(1 + this.timeline.commits.length / (1 + ages.length))
  }
}
