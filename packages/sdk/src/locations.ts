import { type ChannelEdge, type CodeGraph, formatId, type Location, type RankEdge } from '@codemap/core'
import { filesHolding, wordsByFile } from '@codemap/graph/records'
import type { LocateOptions } from '@codemap/rank'
import { locate, requireOwnChannels } from '@codemap/rank/internal'
import { textsOf } from './files/file-source.js'
import { type History, type HistoryUsed, historyUsed } from './history.js'
import { findLines, patternFor } from './search/find-lines.js'
import type { Snapshot } from './snapshot.js'
import { withEdges } from './with-edges.js'

/** Options of `repo.locate`. */
export interface RepoLocateOptions extends Omit<LocateOptions, 'history'> {
  /** Edges of your own. The files at their ends count as neighbours. */
  edges?: Iterable<RankEdge>
}

/** The result of `repo.locate`. */
export interface RepoLocation extends Location {
  history: HistoryUsed
}

const WHOLE_NAME = 'has the whole name'
const HAS_NAMES = /^has `/

export async function locateIn(
  { graph, source }: Snapshot,
  history: History,
  text: string,
  options: RepoLocateOptions,
): Promise<RepoLocation> {
  const [edged, past] = [withEdges(graph, options.edges), history.index()]
  const holders = options.historyWeight === 1 ? [] : holdersOf(graph, text, options.files === 'all')
  const location = locate(edged, text, {
    ...options,
    history: past,
    ...(holders.length > 0 && { channels: { [WHOLE_NAME]: holders, ...requireOwnChannels(options.channels ?? {}) } }),
  })
  const naming = location.files.filter(({ reasons }) => reasons.some((reason) => HAS_NAMES.test(reason)))
  for (const file of await textsOf(
    source,
    naming.map((each) => each.file),
  )) {
    const { reasons } = naming.find((each) => each.file === file.path) ?? { reasons: [] }
    const at = reasons.findIndex((reason) => HAS_NAMES.test(reason))
    // The index knows a name in any spelling. A reason gives the one that the file has.
    for (const [quoted, name] of reasons[at].matchAll(/`(.+?)`/g)) {
      const [hit] = file.text.includes(name) ? [] : findLines(file.text, await patternFor(name, {}))
      if (hit) reasons[at] = reasons[at].replace(quoted, () => `\`${hit.text.slice(...hit.spans[0])}\``)
    }
  }
  return { ...location, history: historyUsed(history) }
}

/** For a text that is one name of several words: the files that have it, even in a string whose words are not indexed. */
function holdersOf(graph: CodeGraph, text: string, isAnyKind: boolean): ChannelEdge[] {
  const name = typeof text === 'string' ? text.trim() : ''
  const holders =
    /^\w{1,100}$/.test(name) && /[a-z][A-Z]|[^_]_+[^_]/.test(name) ? filesHolding(wordsByFile(graph), name) : []
  return holders
    .filter((path) => isAnyKind || graph.node(formatId(path))?.format === undefined)
    .flatMap((path) => (graph.node(formatId(path))?.role === 'source' ? path : []))
    .map((path) => ({ from: '', to: formatId(path), weight: 1, kind: WHOLE_NAME, reason: `has \`${name}\`` }))
}
