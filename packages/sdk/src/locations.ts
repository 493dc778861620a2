import type { CodeGraph, Location, RankEdge } from '@codemap/core'
import { extendGraph } from '@codemap/graph'
import { type LocateOptions, locate } from '@codemap/rank'
import { textsOf } from './files/file-source.js'
import { type History, type HistoryUsed, historyUsed } from './history.js'
import { findLines, patternFor } from './search/find-lines.js'
import type { Snapshot } from './snapshot.js'

/** Options of `repo.locate`. */
export interface RepoLocateOptions extends Omit<LocateOptions, 'history'> {
  /** Edges of your own. The files at their ends count as neighbours. */
  edges?: Iterable<RankEdge>
}

/** The result of `repo.locate`. */
export interface RepoLocation extends Location {
  history: HistoryUsed
}

const HAS_NAMES = /^has `/

export async function locateIn(
  { graph, source }: Snapshot,
  history: History,
  text: string,
  options: RepoLocateOptions,
): Promise<RepoLocation> {
  const location = locate(withEdges(graph, options.edges), text, { ...options, history: history.index() })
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

export function withEdges(graph: CodeGraph, edges: Iterable<RankEdge> | undefined): CodeGraph {
  return edges === undefined ? graph : extendGraph(graph, { edges })
}
