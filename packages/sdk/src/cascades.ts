import type { Channels } from '@codemap/core'
import type { TokenizerOptions } from '@codemap/disclose'
import { renderCascadeSkeletons } from '@codemap/disclose/internal'
import { blendCascade, type CascadeOptions, graphChannels, type Prediction } from '@codemap/rank'
import { cascadeSymbols, requireOwnChannels } from '@codemap/rank/internal'
import { type History, type HistoryUsed, historyUsed } from './history.js'
import type { Snapshot } from './snapshot.js'

/** Options of `repo.cascade`. */
export interface RepoCascadeOptions extends Omit<CascadeOptions, 'accept'>, TokenizerOptions {
  /** Also start from what differs from this commit. With no `seeds` at all, the default is `HEAD`. */
  diff?: string
  /** More evidence, as `blendCascade` takes it. */
  channels?: Channels
  /** Also give the predictions with their skeletons as `text`, in at most this many tokens. */
  budget?: number
}

/** The result of `repo.cascade`. */
export interface RepoCascade {
  /** `symbols` are the ids of those in the file that are likeliest to change. Only the first 50 files have any. */
  files: (Prediction & { symbols: string[] })[]
  /** The ids that it started from. */
  seeds: string[]
  history: HistoryUsed
  /** With `budget`. */
  text?: string
  tokens?: number
}

const MOST_WITH_SYMBOLS = 50

export function cascadeOf(
  { graph, source, wants }: Snapshot,
  history: History,
  seeds: string[],
  options: RepoCascadeOptions,
): RepoCascade {
  const present = new Set(source.paths)
  const channels = {
    ...requireOwnChannels(options.channels ?? {}),
    ...graphChannels(graph, seeds),
    ...history.index().channelsFrom(seeds),
  }
  const { files } = blendCascade(seeds, channels, { ...options, accept: (file) => present.has(file) && wants(file) })
  const symbolsOf = cascadeSymbols(graph, seeds)
  const cascade = {
    files: files.map((entry, rank) => ({ ...entry, symbols: rank < MOST_WITH_SYMBOLS ? symbolsOf(entry.file) : [] })),
    seeds,
    history: historyUsed(history),
  }
  return options.budget === undefined
    ? cascade
    : { ...cascade, ...renderCascadeSkeletons(graph, cascade, options.budget, options) }
}
