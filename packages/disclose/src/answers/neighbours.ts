import type { CodeEdgeKind, CodeGraph, CodeNode, Neighbour } from '@codemap/core'
import { printable } from '@codemap/core/internal'
import { type Fitted, fitBudget } from '../fit-budget.js'
import type { TokenizerOptions } from '../tokenizer.js'

interface NeighbourOptions extends TokenizerOptions {
  budget: number
  /** How many there are in all. */
  total: number
  wasShown(neighbour: Neighbour): boolean
  footer(shown: Neighbour[]): string
}

const VERBS: Record<CodeEdgeKind, Record<'in' | 'out', string>> = {
  invokes: { out: 'calls', in: 'called by' },
  dispatches: { out: 'runs', in: 'run by' },
  overrides: { out: 'overrides', in: 'overridden by' },
  inherits: { out: 'inherits', in: 'inherited by' },
  contains: { out: 'has', in: 'inside' },
  references: { out: 'uses', in: 'used by' },
  imports: { out: 'imports', in: 'imported by' },
}

/** A symbol's signature, and under it those of its neighbours, each with how they are related. */
export function renderNeighbours(
  graph: CodeGraph,
  symbol: CodeNode,
  neighbours: Neighbour[],
  { total, wasShown, footer, ...size }: NeighbourOptions,
): Fitted<Neighbour> {
  const render = (shown: Neighbour[]): string => {
    const under = (id: string, depth: number): string[] =>
      shown
        .filter((each) => each.of === id && each.depth === depth)
        .flatMap((each) => {
          const { node } = each
          const what = wasShown(each) ? `${node.name} (shown before)` : signatureLine(node)
          return [
            `${'  '.repeat(depth)}${verbOf(each, graph.node(id) ?? symbol)} ${what}`,
            ...under(node.id, depth + 1),
          ]
        })
    const more = shown.length < total ? [`… ${total - shown.length} more`] : []
    const lines = [signatureLine(symbol), ...under(symbol.id, 1), ...more, footer(shown)]
    return lines.map((line) => `${printable(line)}\n`).join('')
  }
  return fitBudget(neighbours, { ...size, render })
}

function signatureLine({ file, line = 1, signature }: CodeNode): string {
  return `${file}:${line}${signature ? ` ${signature}` : ''}`
}

function verbOf({ node, kind, direction, via }: Neighbour, of: CodeNode): string {
  if (via === 'prototype') return direction === 'out' ? 'declared at' : 'defined at'
  const target = direction === 'out' ? node : of
  if (kind === 'invokes' && target.kind === 'field' && target.complexity === undefined)
    return direction === 'out' ? 'calls a function held in' : 'holds a function called by'
  return `${(Object.hasOwn(VERBS, kind) ? VERBS[kind] : { out: kind, in: `${kind}, from` })[direction]}${via ? ` (${via})` : ''}`
}
