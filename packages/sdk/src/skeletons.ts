import type { CodeGraph, CodeNode, HistoryIndex, RankEdge } from '@codemap/core'
import { CodemapError } from '@codemap/core'
import { isWithin } from '@codemap/core/internal'
import { type Detail, type Fitted, fitSkeleton, type Ranked, type TokenizerOptions } from '@codemap/disclose'
import { counterFor, renderOrientation } from '@codemap/disclose/internal'
import type { RankSymbolsOptions } from '@codemap/rank'
import { orientationOf, rankingOf, rankSymbols } from '@codemap/rank/internal-map'
import { withEdges } from './with-edges.js'

/** Options of `repo.outline`. */
export interface OutlineOptions extends TokenizerOptions {
  /** The most tokens that the text may have. Default: 4,000 for a map, and no limit for an outline. */
  budget?: number
  /** Default `signatures`. */
  detail?: Detail
  /** For a folder, `all` also lists its templates, schemas, settings and documents. Default `source`. */
  files?: 'source' | 'all'
}

/** Options of `repo.map`. */
export interface MapOptions extends Omit<OutlineOptions, 'files'>, Omit<RankSymbolsOptions, 'within' | 'history'> {
  /** Edges of your own, of any kind, to rank by beside those of the code. */
  edges?: Iterable<RankEdge>
  /** Ranks in place of `rankSymbols`. It gives nodes or ids, best first, as `pageRank(graph.edges())` does. */
  ranker?: (graph: CodeGraph, options: RankSymbolsOptions) => Iterable<Ranked>
}

/** A map or an outline. */
export interface Skeleton {
  text: string
  /** The exact count of `text`. */
  tokens: number
  /** What counted it: a tiktoken encoding, or `custom`. */
  encoding: string
  /** The ids of the symbols shown, best first. */
  symbols: string[]
  /** How many symbols the budget left out. */
  omitted: number
}

const DEFAULT_BUDGET = 4000
/** Most lines take more tokens than this, so one try is usually enough. */
const TOKENS_A_SYMBOL = 12
/** Enough symbols after the last that fitted to show that the budget, and not the list, ran out. */
const MARGIN = 32
/** The budgets at which the map of an application opens with its parts, and the share that those may take. */
const FIRST_LOOK = { least: 100, most: 1000, share: 0.8 }

export function mapOf(
  base: CodeGraph,
  { focus, query, budget = DEFAULT_BUDGET, edges, ranker, ...rendering }: MapOptions,
  history?: HistoryIndex,
): Skeleton {
  const graph = withEdges(base, edges)
  if (ranker !== undefined) {
    if (typeof ranker !== 'function')
      throw new CodemapError('invalid-argument', 'ranker must be a function; pass (graph) => pageRank(graph.edges())')
    const fitted = fitSkeleton(graph, ranker(graph, { focus, query, history }), { ...rendering, budget })
    return skeletonOf(fitted, [...fitted.included, ...fitted.omitted].filter(({ kind }) => kind !== 'file').length)
  }
  const ranking = rankingOf(graph, { focus, query, history })
  const isFirstLook = budget >= FIRST_LOOK.least && budget <= FIRST_LOOK.most && !query && !focus?.length
  const orientation = isFirstLook ? orientationOf(graph) : undefined
  if (!orientation) return fitRanking(graph, ranking, { ...rendering, budget })
  const opening = renderOrientation(orientation, { ...rendering, budget: Math.floor(budget * FIRST_LOOK.share) })
  const count = counterFor(rendering)
  const countTokens = Object.assign((text: string) => count(opening + text), { encoding: count.encoding })
  const rest = fitRanking(graph, ranking, { detail: rendering.detail, countTokens, budget })
  return { ...rest, text: opening + rest.text, tokens: countTokens(rest.text) }
}

function fitRanking(
  graph: CodeGraph,
  { size: total, top }: ReturnType<typeof rankingOf>,
  { budget, ...rendering }: Omit<OutlineOptions, 'files'> & { budget: number },
): Skeleton {
  for (let count = Math.ceil(budget / TOKENS_A_SYMBOL) + MARGIN; count < total; count *= 3) {
    const ranked = top(count).map(({ node }) => node)
    const fitted = fitSkeleton(graph, ranked, { ...rendering, budget, total })
    if (fitted.omitted.length >= MARGIN) return skeletonOf(fitted, total)
  }
  const ranked = top(total).map(({ node }) => node)
  const shown = new Set(ranked.map(({ file }) => file))
  const bare = graph.files().filter(({ file }) => !shown.has(file))
  return skeletonOf(fitSkeleton(graph, [...ranked, ...bare], { ...rendering, budget }), total)
}

export function outlineOf(
  graph: CodeGraph,
  paths: string[],
  { budget, files: which = 'source', ...rendering }: OutlineOptions,
): Skeleton {
  if (which !== 'source' && which !== 'all')
    throw new CodemapError('invalid-argument', `files must be "source" or "all", got ${JSON.stringify(which)}`)
  const sources = graph.files().filter(({ file }) => paths.some((path) => isWithin(file, path)))
  // A file that is named, or a folder with no source, is meant whatever its kind.
  const whole = paths.filter(
    (path) => which === 'all' || (path !== '' && !sources.some(({ file }) => file !== path && isWithin(file, path))),
  )
  const others =
    whole.length === 0
      ? []
      : graph.files({ all: true }).filter(({ file }) => whole.some((path) => isWithin(file, path)))
  const depth = ({ parent = '' }: CodeNode): number => {
    const outer = graph.node(parent)
    return outer ? depth(outer) + 1 : 0
  }
  const read = others
    .flatMap(({ file }) => graph.symbolsIn(file).filter(({ format }) => format !== undefined))
    .map((node) => ({ node, depth: depth(node) }))
    .sort((a, b) => a.depth - b.depth)
  const code =
    budget === undefined
      ? sources
          .flatMap(({ file }) => graph.symbolsIn(file))
          .filter(({ visibility, format }) => visibility !== 'local' && !format)
      : rankSymbols(graph, { within: paths }).map(({ node }) => node)
  const symbols = [...code, ...read.map(({ node }) => node)]
  const options = { ...rendering, overloads: true, budget: budget ?? Number.MAX_SAFE_INTEGER }
  return skeletonOf(fitSkeleton(graph, [...symbols, ...sources, ...others], options), symbols.length)
}

function skeletonOf({ text, tokens, encoding, included }: Fitted<CodeNode>, total: number): Skeleton {
  const symbols = included.filter(({ kind }) => kind !== 'file').map(({ id }) => id)
  return { text, tokens, encoding, symbols, omitted: total - symbols.length }
}
