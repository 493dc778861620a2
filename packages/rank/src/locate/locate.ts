import type { Location } from '@codemap/core'
import { type Channels, type CodeGraph, CodemapError, type HistoryIndex, parseId } from '@codemap/core'
import { allColumnsOf, checkCall, columnsOf, type GraphColumns, requireChoice } from '@codemap/core/internal'
import { type BlendOptions, bestOf, reasonsFrom, requireOptions } from '../blend/blend.js'
import { EvidenceTable } from '../blend/evidence-table.js'
import { addOwnSigns, requireOwnChannels, requireWeights } from '../blend/own-channels.js'
import { fileIdOf } from '../cascade/seeds.js'
import { MOST_COMPARED, search } from './first-ranking.js'
import { secondLook } from './second-look.js'

/** Options of `locate`. `limit` holds for files and for symbols. */
export interface LocateOptions extends BlendOptions {
  /** From `indexHistory`. Without it, only the code is searched. */
  history?: HistoryIndex
  /** `all` also ranks templates, schemas, settings and documents. Default `source`. */
  files?: 'source' | 'all'
  /** Evidence of your own, by any name. Each edge ends at the id of a file or a symbol, and where it starts is not read. */
  channels?: Channels
  /** For each channel of your own, the probability that an edge of weight 1 stands for. Default 0.5. */
  weights?: Readonly<Record<string, number>>
}

const MOST_REASONS = 3

/** Finds the source files and symbols that a sentence, an issue or a stack trace is about. */
export function locate(graph: CodeGraph, text: string, options: LocateOptions = {}): Location {
  options = checkCall('locate', { graph, text }, options, [
    'channels',
    'files',
    'history',
    'historyWeight',
    'limit',
    'weights',
  ])
  const { limit, historyWeight } = requireOptions(options)
  const { channels = {}, weights = {} } = options
  const columns =
    requireChoice('files', options.files ?? 'source', ['source', 'all']) === 'all'
      ? allColumnsOf(graph)
      : columnsOf(graph)
  const { table, files: found, symbols } = search(columns, text, options.history, historyWeight)
  const own = new EvidenceTable(fromQuery(requireOwnChannels(channels), columns))
  const files =
    historyWeight === 0.5 ? secondLook(columns, text, table, found, options.files === 'all') : new Map(found)
  addOwnSigns(files, own, '', requireWeights(weights, channels), historyWeight)
  const [ownReasons, builtIn] = [own, table].map((each) => reasonsFrom(each, '', historyWeight))
  const reasons = (id: string, count: number): string[] =>
    [...new Set([...ownReasons(id, count), ...builtIn(id, count)])].slice(0, count)
  return {
    files: bestOf(files, limit).map(([id, score]) => ({
      file: parseId(id).file,
      score,
      reasons: reasons(id, MOST_REASONS),
    })),
    symbols: [...symbols]
      .sort(([a, x], [b, y]) => y - x || a - b)
      .slice(0, Math.min(limit, MOST_COMPARED))
      .map(([node, score]) => ({ id: columns.nodeAt(node).id, score: Number(score.toPrecision(4)) })),
  }
}

/** A caller's channels, as edges from the query. One that reaches nothing that could be listed is refused. */
function fromQuery(channels: Channels, columns: GraphColumns): Channels {
  return Object.fromEntries(
    Object.entries(channels).map(([name, given]) => {
      const edges = [...given]
      const inside = edges.filter(({ to }) => columns.positionOf(fileIdOf(to)) !== undefined)
      if (inside.length === 0 && edges.length > 0)
        throw new CodemapError(
          'invalid-argument',
          `the channel "${name}" would be ignored, since no edge of it ends in a file that is ranked; give ids such as "src/till.ts", and for other files than source pass files: "all"`,
        )
      return [name, inside.map((edge) => ({ ...edge, from: '' }))]
    }),
  )
}
