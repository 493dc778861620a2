import type { CodeGraph, CodeNode } from '@codemap/core'
import { formatId } from '@codemap/core'
import { appendTo, columnsOf, hashText, printable } from '@codemap/core/internal'
import { linesFrom, type SourceLines } from './cut-source.js'

/** What is shown of one symbol. */
export interface Slice {
  id: string
  file: string
  /** `whole` is every line; `cut` leaves out statements; `signature` is its head alone. */
  detail: 'whole' | 'cut' | 'signature'
  ranges: { startLine: number; endLine: number }[]
  /** It names this much of this very text. Pass it in `seen` to leave it out. */
  key: string
}

/** Some lines of a symbol. */
export interface Excerpt {
  node: CodeNode
  lines: number[]
}

/** Source text by plain path. */
export type Sources = ReadonlyMap<string, string>

/** Longer lines are data, and are clipped. */
const LONGEST_LINE = 1000

export class SourceRenderer {
  private readonly files = new Map<string, SourceLines | undefined>()

  constructor(
    private readonly graph: CodeGraph,
    private readonly sources: Sources,
  ) {}

  sourceOf({ file }: CodeNode): SourceLines | undefined {
    if (!this.files.has(file)) {
      const columns = columnsOf(this.graph)
      const lines = this.sources
        .get(file)
        ?.replace(/^\ufeff/, '')
        .split(/\r\n?|\n/)
      const position = columns.positionOf(formatId(file))
      // Outside source code, any line is a place to cut.
      const statements =
        position === undefined
          ? Int32Array.from({ length: 2 * (lines?.length ?? 0) }, (_, index) => (index >> 1) + 1)
          : columns.statementsOf(columns.nodes.file[position])
      this.files.set(file, lines && { lines, statements })
    }
    return this.files.get(file)
  }

  line(node: CodeNode, number: number): string {
    const text = this.sourceOf(node)?.lines[number - 1] ?? ''
    const clipped = text.length > LONGEST_LINE ? `${[...text.slice(0, LONGEST_LINE)].slice(0, -1).join('')}…` : text
    return `${number} ${clipped.replace(/(?!\t)[\p{Cc}\u2028\u2029]/gu, ' ')}`.trimEnd()
  }

  /** Sorted, with the gaps closed that are no shorter than their marks. */
  tidy(node: CodeNode, lines: number[]): Excerpt {
    const text = this.sourceOf(node)?.lines ?? []
    const sorted = [...new Set(lines)].sort((a, b) => a - b)
    const closed = sorted.flatMap((line, index) => {
      const gap = linesFrom(line + 1, (sorted[index + 1] ?? node.endLine + 1) - 1)
      return gap.length <= 3 && gap.map((each) => text[each - 1]?.trim()).join('').length <= 12 ? [line, ...gap] : line
    })
    return { node, lines: closed }
  }

  sliceOf({ node, lines }: Excerpt, signature: number[]): Slice {
    const ranges: Slice['ranges'] = []
    for (const line of lines) {
      if (ranges.at(-1)?.endLine === line - 1) ranges[ranges.length - 1].endLine = line
      else ranges.push({ startLine: line, endLine: line })
    }
    const detail =
      lines.length > node.endLine - node.startLine ? 'whole' : lines.length > signature.length ? 'cut' : 'signature'
    return { id: node.id, file: node.file, detail, ranges, key: this.keyOf({ node, lines }) }
  }

  /** It does not change when the symbol only moves. */
  keyOf({ node, lines }: Excerpt): string {
    const text = this.sourceOf(node)
      ?.lines.slice(node.startLine - 1, node.endLine)
      .join('\n')
    return hashText(`${node.id} ${lines.map((line) => line - node.startLine)} ${text}`)
      .toString(36)
      .padStart(6, '0')
  }

  /** By file, in order of first appearance. Each gap within a symbol is marked. */
  render(excerpts: Excerpt[]): string[] {
    const byFile = new Map<string, Excerpt[]>()
    for (const excerpt of excerpts) appendTo(byFile, excerpt.node.file, excerpt)
    return [...byFile].flatMap(([file, own]) => {
      const shown = [...new Set(own.flatMap(({ node, lines }) => [...this.ownerLines(node), ...lines]))].sort(
        (a, b) => a - b,
      )
      const rows = shown.flatMap((line, index) => {
        const ends = own.flatMap(({ node }) => (node.startLine <= line && line < node.endLine ? node.endLine : []))
        const last = Math.min(Math.max(line, ...ends), (shown[index + 1] ?? Infinity) - 1)
        // Where the next line's number says where a gap ends, its mark need not.
        const mark = last + 1 === shown[index + 1] ? '…' : `… to ${last}`
        return last > line ? [this.line(own[0].node, line), mark] : this.line(own[0].node, line)
      })
      return ['', printable(file), ...rows]
    })
  }

  /** The lines that name the types and functions around a symbol. */
  private ownerLines(node: CodeNode): number[] {
    const owner = this.graph.node(node.parent ?? '')
    const isAround = owner?.line !== undefined && owner.line < node.startLine && node.endLine <= owner.endLine
    return isAround ? [owner.line as number] : []
  }
}
