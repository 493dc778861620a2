/** Code as a list of tokens, in which two layouts of the same code are equal. */
import type { CodeNode } from '@codemap/core'

const TOKEN = /"(?:\\.|[^"\\]){0,2000}"|'(?:\\.|[^'\\]){0,2000}'|[\p{L}\p{N}_$]+|\S/gu
const INDENTATION_MATTERS = /\.(pyi?|ya?ml)$/

/** The text of one file. */
export class CodeText {
  readonly lines: string[]

  constructor(
    private readonly path: string,
    text: string,
  ) {
    this.lines = text.split(/\r\n?|\n/)
  }

  /** The tokens of a symbol or of the file, without the lines of `others`. */
  tokensIn(node: CodeNode | undefined, others: readonly CodeNode[] = []): string[] {
    const skipped = new Set(others.flatMap(linesIn))
    const numbers = node && node.kind !== 'file' ? linesIn(node) : this.lines.map((_, index) => index + 1)
    const lines = numbers.filter((line) => !skipped.has(line)).map((line) => this.lines[line - 1] ?? '')
    return tokenize(lines, INDENTATION_MATTERS.test(this.path))
  }
}

/** Semicolons, trailing commas and the choice of quotes are layout. */
export function tokenize(lines: readonly string[], indentationMatters = false): string[] {
  const tokens: string[] = []
  const indents: number[] = []
  let depth = 0
  for (const line of lines) {
    const own = line.match(TOKEN) ?? []
    if (indentationMatters && depth <= 0 && own.length > 0) {
      const indent = line.search(/\S/)
      for (; indent < (indents.at(-1) ?? 0); indents.pop()) tokens.push('\n<')
      if (indent > (indents.at(-1) ?? -1)) tokens.push(`\n${indents.push(indent)}`)
    }
    for (const token of own) {
      const closes = ')]}'.includes(token)
      depth += closes ? -1 : Number('([{'.includes(token))
      if (closes && tokens.at(-1) === ',') tokens.pop()
      if (token !== ';') tokens.push(token.replace(/^'(.*)'$/s, '"$1"'))
    }
  }
  if (tokens.at(-1) === ',') tokens.pop()
  return tokens
}

/** Each pair of neighbouring tokens, with `name` blanked so that a rename makes no difference. */
export function pairsIn(tokens: readonly string[], name?: string): Set<string> {
  const plain = tokens.map((token) => (token === name || token === `"${name}"` ? '' : token))
  return new Set(plain.map((token, index) => `${plain[index - 1]} ${token}`))
}

/** From 0 to 1: Dice's coefficient. */
export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0
  for (const item of a) if (b.has(item)) shared++
  return (2 * shared) / (a.size + b.size || 1)
}

function linesIn(node: CodeNode): number[] {
  return [node, ...(node.declarations ?? [])].flatMap(({ startLine, endLine }) =>
    Array.from({ length: endLine - startLine + 1 }, (_, offset) => startLine + offset),
  )
}
