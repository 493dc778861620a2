/** Finds a file's symbols and references by their offsets. A place is 0 for the file, and from 1 its symbols. */
import type { ImportFact, ReferenceFact } from '@codemap/core'
import { lowerBound } from '@codemap/core/internal'
import type { SymbolDraft } from '../lowering/draft.js'
import type { SourceText } from '../syntax/source-text.js'
import type { SyntaxNode } from '../syntax/syntax-node.js'

/** One file, with its symbols and references in their final order. */
export interface ReadFile {
  root: SyntaxNode
  text: string
  language: string
  source: SourceText
  symbols: SymbolDraft[]
  references: ReferenceFact[]
  /** The offset of each reference. */
  starts: number[]
  imports: ImportFact[]
}

export class Places {
  /** By the offset of a symbol's name: its place. */
  readonly named: Map<number, number>
  private readonly symbolStarts: number[]

  constructor(readonly file: ReadFile) {
    this.named = new Map(file.symbols.map(({ nameStart }, index) => [nameStart, index + 1]))
    this.symbolStarts = file.symbols.map(({ start }) => start)
  }

  /** The index of the reference at a token, or -1. */
  referenceAt(token: SyntaxNode | undefined): number {
    const index = token ? lowerBound(this.file.starts, token.start) : -1
    return token && this.file.starts[index] === token.start ? index : -1
  }

  /** The indices of the references between two offsets. */
  referencesIn({ start, end }: { start: number; end: number }): number[] {
    const first = lowerBound(this.file.starts, start)
    return Array.from({ length: lowerBound(this.file.starts, end) - first }, (_, index) => first + index)
  }

  /** The place of the innermost symbol around an offset, or 0. */
  ownerAt(offset: number): number {
    let index: number | undefined = lowerBound(this.symbolStarts, offset + 1) - 1
    while (index !== undefined && index >= 0 && this.file.symbols[index].end <= offset)
      index = this.file.symbols[index].parent
    return (index ?? -1) + 1
  }

  parentOf(place: number): number {
    return (this.file.symbols[place - 1].parent ?? -1) + 1
  }
}
