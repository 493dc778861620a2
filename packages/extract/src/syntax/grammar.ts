import { type Language, Parser, Query, type Tree } from 'web-tree-sitter'
import { emptyStack } from './stack-pointer.js'

/** A tree-sitter grammar, and how to work around its faults. */
export interface Grammar {
  /** The name of its .wasm file. */
  name: string
  /** Its bytes, if it is not one that this package ships. */
  source?: Uint8Array
  /** Rewrites valid code that the grammar rejects, to text of the same length. Only the parser sees the result. */
  respell?(text: string): string
  /** Keywords that are to be nodes, since their place matters. */
  keeps?: string[]
  /** Optimising its lexer takes V8 hundreds of megabytes and many seconds. */
  isCostly?: true
  /** A tags query. */
  tags?: string
}

/** One match of a tags query: each capture's name, with its offsets. */
export type Tag = { name: string; start: number; end: number }[]

/** A parser for one grammar. */
export class GrammarParser extends Parser {
  private readonly query: Query | undefined

  constructor(
    readonly grammar: Grammar,
    language: Language,
  ) {
    super()
    this.setLanguage(language)
    this.query = grammar.tags === undefined ? undefined : new Query(language, grammar.tags)
  }

  /** Called after any failure, so that the next file finds the parser as if there had been none. */
  override reset(): void {
    emptyStack()
    super.reset()
  }

  tagsIn(tree: Tree): Tag[] | undefined {
    return this.query
      ?.matches(tree.rootNode)
      .sort((a, b) => a.patternIndex - b.patternIndex)
      .map(({ captures }) => captures.map(({ name, node }) => ({ name, start: node.startIndex, end: node.endIndex })))
  }
}

/** Spaces in place of everything but line breaks. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ')
}
