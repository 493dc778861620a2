import {
  type CodeGraph,
  CodemapError,
  type CodeNode,
  compareText,
  isWithin,
  normalizePath,
  type RankEdge,
} from '@codemap/core'
import { appendTo } from '@codemap/core/internal'
import { importanceOf } from './importance.js'
import { matchQuery, wordsOf } from './match-query.js'
import { pageRank } from './page-rank.js'
import { usageOf } from './usage.js'

/** Options of `rankSymbols`. */
export interface RankSymbolsOptions {
  /** Files, folders or symbol ids. They rank first, and then what they use and what uses them. */
  focus?: readonly string[]
  /** Words or names. Matching symbols rank first, and then their neighbours. */
  query?: string
}

/** A symbol and its score. Only the order of scores means anything. */
export interface RankedSymbol {
  node: CodeNode
  score: number
}

/** Each further symbol from one file counts for less, so that one large class does not fill a map. */
const CROWDING = 0.06
/** The size of signature, in characters, at which a symbol's worth is halved for the room that it takes. */
const LONG_SIGNATURE = 400

/**
 * Every symbol that is not local to a function, most worth showing first. Tests, examples, and generated and vendored
 * code come after all hand-written source, unless the focus or the query asks for them.
 */
export function rankSymbols(graph: CodeGraph, { focus = [], query = '' }: RankSymbolsOptions = {}): RankedSymbol[] {
  if (typeof query !== 'string')
    throw new CodemapError('invalid-argument', 'query must be a string; pass words such as "parse config"')
  const usage = usageOf(graph)
  const importance = importanceOf(graph, usage)
  const focused = focusedSymbols(graph, usage.symbols, focus)
  const matches = query === '' ? new Map<CodeNode, number>() : matchQuery(usage.symbols, query)
  const words = wordsOf(query)
  const spelled = new Set(query.match(/[\p{L}\p{N}_$]+/gu))
  const isWanted = (node: CodeNode): boolean =>
    node.role === 'source' ||
    focused.has(node) ||
    words.includes(wordsOf(node.role)[0]) ||
    (spelled.has(node.name) && graph.symbolsNamed(node.name).every(({ role }) => role !== 'source'))

  const interest = new Map<CodeNode, number>()
  for (const node of usage.symbols) {
    const match = isWanted(node) ? (matches.get(node) ?? 0) ** 2 : 0
    const value =
      matches.size > 0 && focused.size > 0
        ? focused.has(node)
          ? 0.1 + match
          : match / 2
        : match + Number(focused.has(node))
    if (value > 0) interest.set(node, value)
  }
  const nearness = interest.size > 0 ? nearnessTo(interest, importance, usage.edges) : undefined
  const scored = usage.symbols.map((node) => {
    const central = (importance.get(node) as number) / (1 + (node.signature?.length ?? 0) / LONG_SIGNATURE)
    return {
      node,
      score: nearness
        ? Math.sqrt(central) * ((interest.get(node) ?? 0) + (nearness.get(node.id) ?? 0) + 1e-6 * Math.sqrt(central))
        : central,
    }
  })

  const byFile = new Map<string, RankedSymbol[]>()
  for (const item of scored.sort(byRank)) appendTo(byFile, item.node.file, item)
  for (const items of byFile.values()) for (const [index, item] of items.entries()) item.score /= 1 + CROWDING * index
  const floor = scored.reduce((least, { node, score }) => (isWanted(node) ? Math.min(least, score) : least), Infinity)
  for (const item of scored)
    if (!isWanted(item.node) && floor < Infinity) item.score = (floor * item.score) / (1 + item.score)
  return scored.sort(byRank)
}

function byRank(a: RankedSymbol, b: RankedSymbol): number {
  return b.score - a.score || compareText(a.node.id, b.node.id)
}

/** A folder that holds source is focused for its source, not for the tests that sit beside it. */
function focusedSymbols(graph: CodeGraph, symbols: CodeNode[], focus: readonly string[]): Set<CodeNode> {
  if (!Array.isArray(focus))
    throw new CodemapError('invalid-argument', `focus must be a list of paths; pass [${JSON.stringify(focus)}]`)
  return new Set(
    focus.flatMap((item) => {
      const node = graph.node(item)
      if (node && node.kind !== 'file') return symbols.filter(({ id, parent }) => id === item || parent === item)
      const path = node?.file ?? normalizePath(item)
      if (!graph.files().some(({ file }) => isWithin(file, path))) {
        throw new CodemapError(
          'unknown-path',
          `no source file is at or under "${item}"; pass a path from the repository's root`,
        )
      }
      const inside = symbols.filter(({ file }) => isWithin(file, path))
      const written = inside.filter(({ role }) => role === 'source')
      return written.length > 0 ? written : inside
    }),
  )
}

/** How near each symbol is to the interesting ones, along uses in both directions: from 0 to a half. */
function nearnessTo(
  interest: Map<CodeNode, number>,
  importance: Map<CodeNode, number>,
  edges: RankEdge[],
): Map<string, number> {
  const personalization = new Map(
    [...interest].map(([node, value]) => [node.id, value ** 2 * Math.sqrt(importance.get(node) as number)]),
  )
  const both = [...edges, ...edges.map((edge) => ({ ...edge, from: edge.to, to: edge.from, weight: edge.weight / 2 }))]
  const ranks = pageRank(both, { personalization, damping: 0.5 })
  const [best] = ranks.values()
  return new Map([...ranks].map(([id, rank]) => [id, Math.sqrt(rank / best) / 2]))
}
