/** What a line does with what was searched for. A comment, a document or a plain string only mentions it. */
export type Use = 'define' | 'write' | 'read' | 'call' | 'mention'

/** One line that a search found. Lines are 1-based; columns are 0-based UTF-16 units. */
export interface SearchMatch {
  file: string
  line: number
  column: number
  /** The id of the symbol that it defines, or else of the innermost symbol around it, or else of its file. */
  symbol: string
  use: Use
  /** The id of the definition that it leads to, where the graph knows. */
  target?: string
  /** The line, without its indent and its secrets. A long one is clipped around the match. */
  text: string
}
