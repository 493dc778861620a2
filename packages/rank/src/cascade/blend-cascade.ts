import type { Prediction } from '@codemap/core'
import { type Channels, parseId } from '@codemap/core'
import { appendTo, checkCall } from '@codemap/core/internal'
import { type BlendOptions, bestOf, blend, reasonsFrom, requireOptions } from '../blend/blend.js'
import { EvidenceTable } from '../blend/evidence-table.js'
import { addOwnSigns, requireKnownChannels, requireWeights } from '../blend/own-channels.js'
import { fileIdOf, requireSeeds } from './seeds.js'

/** Options of `blendCascade`. */
export interface CascadeOptions extends BlendOptions {
  /** For each channel of your own, the probability that an edge of weight 1 stands for. Default 0.5. */
  weights?: Readonly<Record<string, number>>
  /** Leaves out the plain paths that it refuses, such as those of files that no longer exist. */
  accept?: (file: string) => boolean
}

/** The files that are likely to change with some seeds, most likely first. */
export interface Cascade {
  files: Prediction[]
}

const MOST_REASONS = 3

/**
 * Predicts what else must change when the files or symbols with the ids `seeds` do. Their own files are left out.
 *
 * The channels of `graphChannels` and of `indexHistory` are blended by fitted weights. Any other channel is yours: its
 * edges from a seed or its file count as independent signs, scaled down if need be so that the strongest weighs 1.
 */
export function blendCascade(seeds: Iterable<string>, channels: Channels, options: CascadeOptions = {}): Cascade {
  options = checkCall('blendCascade', { seeds, channels }, options, ['accept', 'historyWeight', 'limit', 'weights'])
  const { limit, historyWeight } = requireOptions(options)
  const { weights = {}, accept = () => true } = options
  const table = new EvidenceTable(channels)
  requireWeights(weights, channels ?? {})
  requireKnownChannels(channels ?? {})
  const ids = requireSeeds(seeds)
  const files = new Set(ids.map(fileIdOf))
  const starts = new Set([...files, ...ids].sort())
  const signs = new Map<string, { from: string; score: number }[]>()
  for (const from of starts) {
    const scores = blend('cascade', table, from, historyWeight)
    addOwnSigns(scores, table, from, weights, historyWeight)
    for (const [id, score] of scores) if (!files.has(id)) appendTo(signs, id, { from, score })
  }
  const scores = new Map<string, number>()
  for (const [id, own] of signs) {
    own.sort((a, b) => b.score - a.score)
    // The seeds of one change are far from independent, so each further one counts for less.
    if (accept(parseId(id).file))
      scores.set(id, -Math.expm1(own.reduce((sum, { score }, rank) => sum + Math.log1p(-score) / (rank + 1), 0)))
  }
  const explainers = new Map<string, ReturnType<typeof reasonsFrom>>()
  const explain = (id: string): string[] => {
    const own = (signs.get(id) ?? []).slice(0, 2)
    return own.flatMap(({ from }, rank) => {
      const reasons = explainers.get(from) ?? reasonsFrom(table, from, historyWeight)
      explainers.set(from, reasons)
      const count = rank === 0 ? MOST_REASONS + 1 - own.length : 1
      return reasons(id, count).map((reason) => (files.size > 1 ? `${reason} (${parseId(from).file})` : reason))
    })
  }
  return {
    files: bestOf(scores, limit).map(([id, score]) => ({ file: parseId(id).file, score, reasons: explain(id) })),
  }
}
