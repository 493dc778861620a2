import { type Channels, parseId } from '@codemap/core'
import type { TokenizerOptions } from '@codemap/disclose'
import { renderCascadeSkeletons } from '@codemap/disclose/internal'
import { compareGraphs } from '@codemap/graph/internal-compare'
import type { CascadeOptions, Prediction } from '@codemap/rank'
import {
  blendCascade,
  cascadeSymbols,
  changedFilesOf,
  graphChannels,
  rankChange,
  requireOwnChannels,
} from '@codemap/rank/internal'
import { type History, type HistoryUsed, historyUsed } from './history.js'
import type { Versions } from './hosts/host.js'
import { corpusAt } from './review/corpus.js'
import { readEdits, withHunks } from './review/read-edits.js'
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
const DATA: readonly (string | undefined)[] = ['field', 'property']

/** `change` is a diff to read beside the seeds. */
export async function cascadeOf(
  snapshot: Snapshot,
  history: History,
  seeds: string[],
  options: RepoCascadeOptions,
  change?: Versions,
): Promise<RepoCascade> {
  const { graph, source, wants } = snapshot
  const { historyWeight = 0.5 } = options
  const present = new Set(source.paths)
  const accept = (file: string): boolean => present.has(file) && wants(file)
  const channels = requireOwnChannels(options.channels ?? {})
  const { edits = [] } = change ? await readEdits(change) : {}
  const { findings = [] } = change ? compareGraphs(change.before.graph, graph, edits, { reach: false }) : {}
  let all: Channels | undefined
  const blend = (weight: number): Prediction[] => {
    all ??= { ...graphChannels(graph, seeds), ...history.index().channelsFrom(seeds) }
    return blendCascade(seeds, all, { limit: present.size + 1, historyWeight: weight, accept }).files
  }
  // The blend would lead from a field to the other models, and not across the layers.
  const isOfCode = edits.length === 0 && seeds.every((id) => !DATA.includes(graph.node(id)?.kind))
  const diffed = new Set(edits.map(({ path }) => path))
  const files = await rankChange(
    {
      seeds,
      changed: changedFilesOf(
        graph,
        seeds.filter((id) => !diffed.has(parseId(id).file)),
        await withHunks(edits),
      ),
      corpus: corpusAt(snapshot),
      commits: history.commits,
      findings,
      channels,
      oneSided: () => blend(Math.round(historyWeight)),
      blended: isOfCode ? () => blend(0.5) : undefined,
    },
    { ...options, accept },
  )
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
