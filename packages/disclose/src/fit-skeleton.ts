import type { CodeGraph, CodeNode } from '@codemap/core'
import { checkCall, requirePositiveInteger } from '@codemap/core/internal'
import { type Fitted, fitBudget } from './fit-budget.js'
import { nodesFor, type Ranked } from './ranked-nodes.js'
import { renderSkeleton, type SkeletonOptions } from './render-skeleton.js'
import { counterFor, type TokenizerOptions } from './tokenizer.js'

/** Options of `fitSkeleton`. */
export interface FitSkeletonOptions extends TokenizerOptions, SkeletonOptions {
  /** The most tokens that the text may have. */
  budget: number
  /** How many symbols there are in all, for the last line, when `ranked` has only the first of them. */
  total?: number
}

/** Filling stops once this share of the budget is used, or this many nodes in a row have not fitted. */
const FULL = 0.99
const MOST_MISSES = 24

/**
 * The skeleton of as many of the `ranked` nodes as fit the budget, chosen one by one in order, and a last line that
 * counts the symbols left out. A node too large for the room that remains gives way to the smaller ones after it.
 */
export function fitSkeleton(graph: CodeGraph, ranked: Iterable<Ranked>, options: FitSkeletonOptions): Fitted<CodeNode> {
  options = checkCall('fitSkeleton', { graph }, options, [
    'budget',
    'countTokens',
    'detail',
    'encoding',
    'overloads',
    'total',
  ])
  requirePositiveInteger('budget', options?.budget, 4000)
  const { budget, total } = options
  const all = [...new Set(nodesFor(graph, ranked))]
  const symbolCount = total ?? all.filter(({ kind }) => kind !== 'file').length
  const asked = new Set(all)
  const shownBy = (nodes: CodeNode[]): Set<CodeNode> => {
    const shown = new Set(nodes)
    for (const node of shown) {
      const parent = graph.node(node.parent ?? '')
      if (parent) shown.add(parent)
    }
    return shown
  }
  const render = (nodes: CodeNode[]): string => {
    const shown = [...shownBy(nodes)].filter((node) => asked.has(node) || (total !== undefined && node.kind !== 'file'))
    const symbols = symbolCount - shown.filter(({ kind }) => kind !== 'file').length
    const [count, noun] = symbols > 0 ? [symbols, 'symbol'] : [all.length - shown.length, 'file']
    return (
      renderSkeleton(graph, nodes, options) + (count > 0 ? `… ${count} more ${noun}${count === 1 ? '' : 's'}\n` : '')
    )
  }

  const countTokens = counterFor(options)
  const prefix = fitBudget(all, { budget, render, countTokens })
  let { text, tokens, included } = prefix
  let misses = 0
  for (const node of prefix.omitted.slice(1)) {
    if (tokens >= budget * FULL || misses >= MOST_MISSES) break
    const longer = render([...included, node])
    const count = countTokens(longer)
    misses = count <= budget ? 0 : misses + 1
    if (count <= budget) [text, tokens, included] = [longer, count, [...included, node]]
  }
  const shown = shownBy(included)
  return {
    text,
    tokens,
    encoding: prefix.encoding,
    included: [
      ...all.filter((node) => shown.has(node)),
      ...(total === undefined ? [] : [...shown].filter((node) => !asked.has(node) && node.kind !== 'file')),
    ],
    omitted: all.filter((node) => !shown.has(node)),
  }
}
