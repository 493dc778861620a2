import { type CodeGraph, CodemapError, type CodeNode, type HistoryIndex } from '@codemap/core'
import {
  checkCall,
  columnsOf,
  derived,
  type GraphColumns,
  isWithin,
  normalizePath,
  ROLES,
  tokensOf,
  wordsOf,
} from '@codemap/core/internal'
import { search } from '../locate/first-ranking.js'
import { pageRank } from '../walk/page-rank.js'
import { importanceOf } from './importance.js'
import { shownOf, usageOf, walkUses } from './usage.js'

/** Options of `rankSymbols`. */
export interface RankSymbolsOptions {
  /** Files, folders or symbol ids. They rank first, and then what they use and what uses them. */
  focus?: readonly string[]
  /** Words or names. Matching symbols rank first, and then their neighbours. */
  query?: string
  /** From `indexHistory`. With it, the query is also matched against past commits, as `locate` does. */
  history?: HistoryIndex
  /** Plain paths of files or folders. Only their symbols are listed, though the whole graph ranks them. */
  within?: readonly string[]
}

/** A symbol and its score. Only the order of scores means anything. */
export interface RankedSymbol {
  node: CodeNode
  score: number
}

/** The result of `rankingOf`. */
interface Ranking {
  /** How many symbols it has. */
  size: number
  /** The first `count` of them. */
  top(count: number): RankedSymbol[]
}

/** Each further symbol from one file counts for less, so that one large class does not fill a map. */
const CROWDING = 0.06
/** The size of signature, in characters, at which a symbol's worth is halved for the room that it takes. */
const LONG_SIGNATURE = 400
const SOURCE = ROLES.indexOf('source')

/**
 * Every symbol that is not local to a function, most worth showing first. Tests, examples, and generated and vendored
 * code come after all hand-written source, unless the focus or the query asks for them. A graph of your own that has
 * only files gives those.
 */
export function rankSymbols(graph: CodeGraph, options: RankSymbolsOptions = {}): RankedSymbol[] {
  options = checkCall('rankSymbols', { graph }, options, ['focus', 'history', 'query', 'within'])
  const ranking = rankingOf(graph, options)
  const files = ranking.size === 0 && !options.within ? graph.files() : []
  if (files.length === 0 || files.some(({ language }) => language)) return ranking.top(ranking.size)
  const scores = pageRank(graph.edges())
  return files.map((node) => ({ node, score: scores.get(node.id) ?? 0 })).sort((a, b) => b.score - a.score)
}

/** `rankSymbols` for a large graph: it sorts and reads only as many symbols as are asked for. */
export function rankingOf(
  graph: CodeGraph,
  { focus = [], query = '', history, within }: RankSymbolsOptions = {},
): Ranking {
  if (typeof query !== 'string')
    throw new CodemapError('invalid-argument', 'query must be a string; pass words such as "parse config"')
  const columns = columnsOf(graph)
  const all = shownOf(columns).symbols
  const symbols = within ? symbolsWithin(columns, all, within) : all
  const focused = focusedSymbols(columns, all, focus)
  const matches = query === '' ? new Map<number, number>() : search(columns, query, history).symbols
  const isWanted = wantedBy(columns, query, focused)
  const interest = new Map<number, number>()
  for (const [node, match] of matches) if (isWanted(node)) interest.set(node, match ** 2 / (focused.size > 0 ? 2 : 1))
  for (const node of focused) interest.set(node, matches.size > 0 ? 0.1 + (matches.get(node) ?? 0) ** 2 : 1)
  const scores = scoresOf(columns, interest)
  const wanted = symbols.filter(isWanted)
  return {
    size: symbols.length,
    top(count) {
      const first = bestOf(wanted, count, scores, columns.nodes.file)
      const floor = first.at(-1)?.[1]
      const others = first.length < count ? symbols.filter((node) => !isWanted(node)) : new Int32Array()
      const rest = bestOf(others, count - first.length, scores, columns.nodes.file)
      if (floor !== undefined) for (const item of rest) item[1] = (floor * item[1]) / (1 + item[1])
      return [...first, ...rest].map(([node, score]) => ({ node: columns.nodeAt(node), score }))
    },
  }
}

function wantedBy(columns: GraphColumns, query: string, focused: Set<number>): (node: number) => boolean {
  const { role } = columns.nodes
  const words = wordsOf(query)
  const roles = ROLES.map((name) => name === 'source' || words.includes(wordsOf(name)[0]))
  const asked = new Set(focused)
  for (const name of new Set(tokensOf(query))) {
    const namesakes = columns.positionsNamed(name)
    if (namesakes.every((node) => role[node] !== SOURCE)) for (const node of namesakes) asked.add(node)
  }
  return (node) => roles[role[node]] || asked.has(node)
}

/** A folder that holds source is focused for its source, not for the tests that sit beside it. */
function focusedSymbols(columns: GraphColumns, symbols: Int32Array, focus: readonly string[]): Set<number> {
  if (!Array.isArray(focus))
    throw new CodemapError('invalid-argument', `focus must be a list of paths; pass [${JSON.stringify(focus)}]`)
  const { file, parent, role } = columns.nodes
  return new Set(
    focus.flatMap((item) => {
      const node = columns.positionOf(item)
      if (node !== undefined && parent[node] >= 0)
        return [...symbols.filter((symbol) => symbol === node || parent[symbol] === node)]
      const path = node === undefined ? normalizePath(item) : columns.paths[file[node]]
      if (!columns.paths.some((other) => isWithin(other, path))) {
        throw new CodemapError(
          'unknown-path',
          `no source file is at or under "${item}"; pass a path from the repository's root`,
        )
      }
      const inside = symbolsWithin(columns, symbols, [path])
      const written = inside.filter((symbol) => role[symbol] === SOURCE)
      return [...(written.length > 0 ? written : inside)]
    }),
  )
}

function symbolsWithin({ paths, nodes }: GraphColumns, symbols: Int32Array, within: readonly string[]): Int32Array {
  const isInside = paths.map((path) => within.some((folder) => isWithin(path, folder)))
  return symbols.filter((symbol) => isInside[nodes.file[symbol]])
}

/** Importance, and with symbols of interest, nearness to them along uses in both directions. */
function scoresOf(columns: GraphColumns, interest: Map<number, number>): Float64Array {
  const importance = derived(columns, importanceOf)
  const { signatureLength } = columns.nodes
  const scores = new Float64Array(importance.length)
  for (let node = 0; node < scores.length; node++)
    scores[node] = importance[node] / (1 + signatureLength[node] / LONG_SIGNATURE)
  if (interest.size === 0) return scores
  const [start, own] = [new Float64Array(scores.length), new Float64Array(scores.length)]
  for (const [node, value] of interest) {
    own[node] = value
    start[node] = value ** 2 * Math.sqrt(importance[node])
  }
  const visits = walkUses(derived(columns, usageOf), start, 0.5)
  let most = Number.MIN_VALUE
  for (let node = 0; node < visits.length; node++) if (visits[node] > most) most = visits[node]
  for (let node = 0; node < scores.length; node++) {
    const central = Math.sqrt(scores[node])
    scores[node] = central * (own[node] + Math.sqrt(visits[node] / most) / 2 + 1e-6 * central)
  }
  return scores
}

/** The best `count` of `nodes`. Crowding only lowers scores, so it is enough to sort those above a falling bar. */
function bestOf(nodes: Int32Array, count: number, scores: Float64Array, file: Int32Array): [number, number][] {
  if (count <= 0 || nodes.length === 0) return []
  let bar = 0
  if (nodes.length > count) for (let index = 0; index < nodes.length; index++) bar = Math.max(bar, scores[nodes[index]])
  for (; ; bar = bar > 1e-12 ? bar / 4 : 0) {
    const above: number[] = []
    for (let index = 0; index < nodes.length; index++) if (scores[nodes[index]] >= bar) above.push(nodes[index])
    const taken = new Map<number, number>()
    const best = above
      .sort((a, b) => scores[b] - scores[a] || a - b)
      .map((node): [number, number] => {
        const before = taken.get(file[node]) ?? 0
        taken.set(file[node], before + 1)
        return [node, scores[node] / (1 + CROWDING * before)]
      })
      .filter(([, score]) => score >= bar)
    if (best.length >= count || bar === 0) return best.sort(([a, x], [b, y]) => y - x || a - b).slice(0, count)
  }
}
