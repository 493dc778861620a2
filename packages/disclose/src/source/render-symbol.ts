import type { CodeGraph, CodeNode } from '@codemap/core'
import { checkCall, printable } from '@codemap/core/internal'
import { count } from '../answers/listing.js'
import { fitBudget } from '../fit-budget.js'
import { Cutter } from './cut-source.js'
import type { Rendered, RenderOptions } from './render-exploration.js'
import { type Excerpt, SourceRenderer } from './render-source.js'

/** A symbol, shown up to the line before `end`. */
interface Part {
  node: CodeNode
  end: number
}

/**
 * The numbered source of one symbol or several. Under a budget each is cut after a statement, and the rest is marked with
 * its lines. For a range of lines, pass a copy of the file's node with that `startLine` and `endLine`.
 */
export function renderSymbol(
  graph: CodeGraph,
  node: CodeNode | readonly CodeNode[],
  options: Omit<RenderOptions, 'sections' | 'maxCharacters'>,
): Omit<Rendered, 'blindSpots'> {
  options = checkCall('renderSymbol', { graph, node, sources: options?.sources }, options, [
    'budget',
    'countTokens',
    'encoding',
    'footer',
    'seen',
    'sources',
  ])
  const { sources, footer, budget = Number.MAX_SAFE_INTEGER, encoding, countTokens } = options
  const renderer = new SourceRenderer(graph, sources)
  const cutters = new Map(
    [node].flat().map((each) => [each, new Cutter(each, renderer.sourceOf(each) ?? NO_SOURCE)] as const),
  )
  const cutterOf = (each: CodeNode): Cutter => cutters.get(each) as Cutter
  const keys = new Set(options.seen)
  const seen = new Set(
    [...cutters.keys()].filter((each) => keys.has(renderer.keyOf({ node: each, lines: cutterOf(each).whole() }))),
  )
  // The symbols grow in turn, so that a long one does not crowd out those after it.
  const parts = [...cutters]
    .flatMap(([each, cutter]) =>
      (seen.has(each) ? [Infinity] : endsOf(each, cutter)).map((end, turn) => ({ node: each, end, turn })),
    )
    .sort((a, b) => a.turn - b.turn)
  const endsIn = (shown: Part[]): Map<CodeNode, number> => new Map(shown.map((part) => [part.node, part.end]))
  const excerptsOf = (shown: Part[]): Excerpt[] =>
    [...endsIn(shown)].flatMap(([each, end]) => {
      const lines = cutterOf(each).whole()
      return seen.has(each) ? [] : { node: each, lines: lines.filter((line) => line < end) }
    })
  const render = (shown: Part[]): string => {
    if (shown.length === 0) return ''
    const [excerpts, reached] = [excerptsOf(shown), endsIn(shown)]
    const missing = cutters.size - reached.size
    return [
      ...renderer.render(excerpts).slice(1),
      ...[...seen].flatMap((each) =>
        reached.has(each) ? printable(`${each.id} was shown before, and has not changed.`) : [],
      ),
      ...(missing > 0 ? [`… no room for ${count(missing, 'more target')}`] : []),
      ...(footer ? [footer(excerpts.map((excerpt) => renderer.keyOf(excerpt)))] : []),
      '',
    ].join('\n')
  }
  const { included, omitted: _, ...fitted } = fitBudget<Part>(parts, { budget, render, encoding, countTokens })
  const slices = excerptsOf(included).map((excerpt) => renderer.sliceOf(excerpt, cutterOf(excerpt.node).signature()))
  return { ...fitted, slices }
}

const NO_SOURCE = { lines: [], statements: new Int32Array() }

/** The lines before which a node may be cut. A range with no statement of its own is cut anywhere. */
function endsOf(node: CodeNode, cutter: Cutter): number[] {
  const starts = cutter.starts()
  if (node.kind === 'file' && starts.length === 0) return [...cutter.whole().slice(1), Infinity]
  return [(cutter.signature().at(-1) ?? 0) + 1, ...starts.slice(1), Infinity]
}
