/**
 * One lexer for the languages of which only an outline or a few names are wanted. No text makes it fail, and it takes
 * linear time, because a string or comment that is never closed matches as far as it goes.
 *
 * @module
 */

export interface Token {
  kind: 'name' | 'string' | 'number' | 'mark'
  /** For a string: its value, without quotes and escapes. */
  text: string
  start: number
  /** Where `text` starts: for a string, after the quote. */
  at: number
  end: number
}

/** Patterns with no capturing groups. */
export interface Syntax {
  comment?: RegExp
  string?: RegExp
  name?: RegExp
  /** The marks of more than one character. */
  mark?: RegExp
}

export const QUOTED = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|'[^'\\]*(?:\\[\s\S][^'\\]*)*'?/
export const BACKQUOTED = /`[^`\\]*(?:\\[\s\S][^`\\]*)*`?/
export const SLASH_COMMENT = /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/
const NAME = /[A-Za-z_\u00c0-\uffff][\w\u00c0-\uffff]*/
const NOTHING = /(?!)/

/** Gives a function that splits a text, which starts at `offset` in its file, into tokens. */
export function lexer({ comment = NOTHING, string = QUOTED, name = NAME, mark = NOTHING }: Syntax) {
  const groups = [comment, string, name, /\d\w*(?:\.\d+)?/].map(({ source }) => `(${source})`)
  const pattern = new RegExp(`${groups.join('|')}|${mark.source}|\\S`, 'g')
  return (text: string, offset = 0): Token[] => {
    const tokens: Token[] = []
    pattern.lastIndex = 0
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      if (match[1]) continue
      const start = offset + match.index
      const end = start + match[0].length
      if (match[2]) tokens.push({ kind: 'string', text: unquote(match[2]), start, at: start + 1, end })
      else
        tokens.push({ kind: match[3] ? 'name' : match[4] ? 'number' : 'mark', text: match[0], start, at: start, end })
    }
    return tokens
  }
}

export const either = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'))

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/))

/** Whether a token is this name or mark, and not a string that spells it. */
export const is = (token: Token | undefined, text: string): boolean => token?.text === text && token.kind !== 'string'

/** For each bracket, the index of its partner. It is -1 for other tokens, and for a bracket that has none. */
export function pairBrackets(tokens: readonly Token[]): Int32Array {
  const partners = new Int32Array(tokens.length).fill(-1)
  const open: number[] = []
  tokens.forEach(({ kind, text }, index) => {
    if (kind !== 'mark') return
    if (text === '(' || text === '[' || text === '{') open.push(index)
    else if (text === ')' || text === ']' || text === '}') {
      partners[index] = open.pop() ?? -1
      if (partners[index] >= 0) partners[partners[index]] = index
    }
  })
  return partners
}

/** The ranges of tokens between the commas of a list, whose items run from `from` up to `to`. */
export function splitList(
  tokens: readonly Token[],
  partners: Int32Array,
  from: number,
  to: number,
): [number, number][] {
  const items: [number, number][] = []
  let first = from
  for (let index = from; index < to; index = Math.max(index, partners[index]) + 1) {
    if (!is(tokens[index], ',')) continue
    if (index > first) items.push([first, index])
    first = index + 1
  }
  if (to > first) items.push([first, to])
  return items
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t' }

/** Other backslashes are kept, as PHP keeps those in `'App\Models\User'`. */
export function unquote(written: string): string {
  const inner = written.slice(1, written.length > 1 && written.endsWith(written[0]) ? -1 : undefined)
  if (!inner.includes('\\')) return inner
  return inner.replace(written[0] === '"' ? /\\([\\"'nt])/g : /\\([\\"'`])/g, (_, code) => ESCAPES[code] ?? code)
}
