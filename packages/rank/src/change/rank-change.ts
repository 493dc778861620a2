/** A forecast as a cascade: with what a review found, the files that only history knows, and a caller's own evidence. */
import { type Channels, type Commit, type Finding, formatId, type Prediction, parseId } from '@codemap/core'
import { bestOf, reasonsFrom, requireOptions } from '../blend/blend.js'
import { EvidenceTable } from '../blend/evidence-table.js'
import { addOwnSigns, requireWeights } from '../blend/own-channels.js'
import type { CascadeOptions } from '../cascade/blend-cascade.js'
import { fileIdOf } from '../cascade/seeds.js'
import { isKeptElsewhere } from '../conventions/kept-files.js'
import type { Corpus } from '../omissions/clues.js'
import type { ChangedFile } from './changed-file.js'
import { describeHabit, forecastChange, type Suspect } from './forecast.js'
import { findHabitsOf } from './history-signs.js'

export interface ChangeEvidence {
  /** The ids that the change starts from. */
  seeds: string[]
  changed: readonly ChangedFile[]
  corpus: Corpus
  commits: readonly Commit[]
  findings: readonly Finding[]
  /** A caller's own. */
  channels: Channels
  /** What the code alone or history alone predicts, where `historyWeight` leans that way. */
  oneSided(): Prediction[]
  /** What both predict together. It is given where there is no diff, since it knows more of the seeds' symbols. */
  blended?(): Prediction[]
}

/** What a finding stands for. These are not fitted. */
const FOUND: Record<string, number> = { broken: 0.95, missing: 0.7 }
/** A lock file or a picture counts for this much of the share of commits that it was in. */
const KEPT_ELSEWHERE = 0.5
const MOST_REASONS = 3

export async function rankChange(evidence: ChangeEvidence, options: CascadeOptions): Promise<Prediction[]> {
  const { limit, historyWeight } = requireOptions(options)
  const { seeds, changed, channels, findings, oneSided } = evidence
  const { weights = {}, accept = () => true } = options
  requireWeights(weights, channels)
  const lean = Math.abs(2 * historyWeight - 1)
  const suspects = lean < 1 ? await suspectsOf(evidence) : []
  const scores = new Map<string, number>()
  const reasons = new Map<string, (() => string[])[]>()
  const note = (file: string, score: number, why: () => string[]): void => {
    scores.set(formatId(file), score)
    reasons.set(file, [why, ...(reasons.get(file) ?? [])])
  }
  for (const { file, score, reasons: why } of lean > 0 ? oneSided() : []) note(file, lean * score, () => why)
  for (const { file, score, reasons: why } of suspects)
    note(file, (scores.get(formatId(file)) ?? 0) + (1 - lean) * score, why)
  for (const { kind, file, line, message } of historyWeight < 1
    ? new Map(findings.toReversed().map((each) => [each.file, each])).values()
    : [])
    note(file, FOUND[kind] + (1 - FOUND[kind]) * (scores.get(formatId(file)) ?? 0), () => [`line ${line}: ${message}`])
  const own = new EvidenceTable(channels)
  const starts = [...new Set([...seeds, ...seeds.map(fileIdOf)])].sort()
  for (const from of starts) addOwnSigns(scores, own, from, weights, historyWeight)
  const explainers = starts.map((from) => reasonsFrom(own, from, historyWeight))
  for (const { path } of changed) scores.delete(formatId(path))

  const predictions: Prediction[] = []
  for (const [id, score] of bestOf(scores, Infinity)) {
    const { file } = parseId(id)
    if (predictions.length === limit) break
    if (!accept(file)) continue
    const all = [
      ...explainers.flatMap((explain) => explain(id, MOST_REASONS)),
      ...(reasons.get(file) ?? []).flatMap((why) => why()),
    ]
    if (all.length > 0) predictions.push({ file, score, reasons: [...new Set(all)].slice(0, MOST_REASONS) })
  }
  return predictions
}

/** A file that tools keep up, or that is not text, has only its history, and never comes before the best of the others. */
async function suspectsOf({ changed, corpus, commits, blended }: ChangeEvidence): Promise<Suspect[]> {
  const { suspects } = await forecastChange(changed, corpus, commits)
  const isApart = (path: string): boolean => isKeptElsewhere(path) || !corpus.words.has(path)
  const most = suspects.find((suspect) => suspect.reasons().length > 0)?.score ?? 1
  const apart = Array.from(findHabitsOf(corpus.paths.filter(isApart), changed, commits), ([file, habit]) => ({
    file,
    score: Math.min(0.9 * most, KEPT_ELSEWHERE * habit.confidence),
    reasons: () => [describeHabit(habit, changed.length > 1) ?? []].flat(),
  }))
  return [...(blended ? reordered(suspects, blended(), corpus) : suspects), ...apart]
}

/** Source files trade scores, into the order that both opinions give. Files of other kinds keep their places. */
function reordered(suspects: Suspect[], opinion: Prediction[], { graph }: Corpus): Suspect[] {
  const others = new Map(opinion.map(({ file, score }) => [file, score]))
  const isSource = ({ file }: Suspect): boolean => graph.node(formatId(file))?.format === undefined
  const doubtOf = ({ file, score }: Suspect): number => (1 - score) * (1 - (others.get(file) ?? 0))
  const sources = suspects.filter(isSource)
  const scores = sources.map(({ score }) => score).sort((a, b) => b - a)
  return [
    ...sources.sort((a, b) => doubtOf(a) - doubtOf(b)).map((suspect, rank) => ({ ...suspect, score: scores[rank] })),
    ...suspects.filter((suspect) => !isSource(suspect)),
  ]
}
