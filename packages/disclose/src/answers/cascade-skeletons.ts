import type { CodeGraph, CodeNode } from '@codemap/core'
import { printable } from '@codemap/core/internal'
import { fitBudget } from '../fit-budget.js'
import { renderSkeleton } from '../render-skeleton.js'
import type { TokenizerOptions } from '../tokenizer.js'
import { type CascadeAnswer, historyNotes, predictionLine } from './change-answers.js'

/** The budget goes to each file's line and likely symbols in turn, and then to the rest of each skeleton. */
export function renderCascadeSkeletons(
  graph: CodeGraph,
  { files, history }: CascadeAnswer,
  budget: number,
  { encoding, countTokens }: TokenizerOptions,
): { text: string; tokens: number } {
  const likely = files.map(({ symbols = [] }) => symbols.flatMap((id) => graph.node(id) ?? []))
  const items: { rank: number; node?: CodeNode }[] = [
    ...likely.flatMap((nodes, rank) => [{ rank }, ...nodes.map((node) => ({ rank, node }))]),
    ...files.flatMap(({ file }, rank) =>
      graph
        .symbolsIn(file)
        .flatMap((node) => (node.visibility === 'local' || likely[rank].includes(node) ? [] : { rank, node })),
    ),
  ]
  const render = (shown: typeof items): string => {
    const count = shown.filter(({ node }) => !node).length
    const blocks = files.slice(0, count).map((prediction, rank) => {
      const skeleton = renderSkeleton(
        graph,
        shown.flatMap((item) => (item.rank === rank ? (item.node ?? []) : [])),
      )
      return oneLine(predictionLine(prediction)) + skeleton.slice(skeleton.indexOf('\n') + 1)
    })
    const [noun, left] = count < files.length ? ['file', files.length - count] : ['symbol', items.length - shown.length]
    const cut = left > 0 ? `… ${left} more ${noun}${left === 1 ? '' : 's'}\n` : ''
    return blocks.join('') + cut + historyNotes({ history }).map(oneLine).join('')
  }
  const { text, tokens } = fitBudget(items, { budget, render, encoding, countTokens })
  return { text, tokens }
}

function oneLine(text: string): string {
  return `${printable(text)}\n`
}
