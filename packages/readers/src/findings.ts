import type { DefinedKey, Reading, ReadSymbol, UsedKey } from '@codemap/core'

/** What a plugin's `read` is given. */
export interface TextFile {
  path: string
  text: string
}

/** A symbol by its offsets in the text. Its parent is the innermost symbol whose range holds its own. */
export interface Part {
  name: string
  kind: string
  /** Where its name is. */
  at: number
  start: number
  /** Just past its last character. */
  end: number
  signature?: string
  doc?: string
}

const LONGEST = { name: 100, signature: 120, doc: 300 }

/** Collects what a reader finds, by offset, and turns it into a `Reading` with lines and columns. */
export class Findings {
  private readonly parts: Part[] = []
  private readonly defines: DefinedKey[] = []
  private readonly uses: UsedKey[] = []
  private readonly usesAt = new Map<number, UsedKey>()
  private readonly lineStarts = [0]

  constructor(readonly text: string) {
    // A final line ending starts no line.
    for (let at = text.indexOf('\n'); at >= 0 && at + 1 < text.length; at = text.indexOf('\n', at + 1))
      this.lineStarts.push(at + 1)
  }

  /** Gives the part back, so that its `end` can be set when that is found. */
  symbol(part: Part): Part {
    this.parts.push(part)
    return part
  }

  define(space: string, key: string, at: number): void {
    const line = this.lineAt(at)
    if (key) this.defines.push({ space, key, line, column: at - this.lineStarts[line - 1] })
  }

  use(space: string | undefined, key: string, at: number, how?: Pick<UsedKey, 'call' | 'member' | 'languages'>): void {
    if (!key) return
    const line = this.lineAt(at)
    const use: UsedKey = { key, line, column: at - this.lineStarts[line - 1] }
    if (space) use.space = space
    if (how?.call) use.call = true
    if (how?.member) use.member = true
    if (how?.languages) use.languages = how.languages
    this.uses.push(use)
    if (space && !this.usesAt.has(at)) this.usesAt.set(at, use)
  }

  /** Puts a text before the first key of a space that is used between two offsets, and gives that key. */
  qualify(space: string, text: string, start: number, end: number): string | undefined {
    for (let at = start; at < end; at++) {
      const use = this.usesAt.get(at)
      if (use?.space !== space) continue
      use.key = text + use.key
      return use.key
    }
    return undefined
  }

  /** The error to throw for a file that cannot be read. */
  damage(message: string, at: number): Error {
    return damaged(message, this.lineAt(at))
  }

  /** The text of a range, cut to what a signature could show. */
  excerpt(start: number, end: number): string {
    return this.text.slice(start, Math.min(end, start + LONGEST.signature * 4))
  }

  lineAt(offset: number): number {
    let low = 0
    let high = this.lineStarts.length - 1
    while (low < high) {
      const middle = (low + high + 1) >> 1
      if (this.lineStarts[middle] <= offset) low = middle
      else high = middle - 1
    }
    return low + 1
  }

  reading(about: Pick<Reading, 'format' | 'role' | 'template'>): Reading {
    const uses = this.uses.sort((a, b) => a.line - b.line || (a.column ?? 0) - (b.column ?? 0))
    return { ...about, symbols: this.nestParts(), defines: this.defines, uses }
  }

  private nestParts(): ReadSymbol[] {
    const parts = this.parts.filter(({ name }) => /\S/.test(name)).sort((a, b) => a.start - b.start || b.end - a.end)
    const around: number[] = []
    return parts.map((part, index) => {
      while (around.length > 0 && parts[around[around.length - 1]].end < part.end) around.pop()
      const line = this.lineAt(part.at)
      const symbol: ReadSymbol = {
        name: shorten(part.name, LONGEST.name),
        kind: part.kind,
        line,
        column: part.at - this.lineStarts[line - 1],
        startLine: this.lineAt(part.start),
        endLine: Math.max(line, this.lineAt(part.end - 1)),
      }
      if (around.length > 0) symbol.parent = around.at(-1)
      if (part.signature) symbol.signature = shorten(part.signature, LONGEST.signature)
      if (part.doc) symbol.doc = shorten(part.doc, LONGEST.doc)
      around.push(index)
      return symbol
    })
  }
}

export function damaged(message: string, line: number): Error {
  return Object.assign(new Error(message), { line })
}

/** Puts a text on one line of at most `length` characters. */
export function shorten(text: string, length: number): string {
  const line = text
    .slice(0, length * 4)
    .replace(/\s+/g, ' ')
    .trim()
  return line.length > length ? `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : line
}

/** Each line of a text, without its ending, and the offset at which it starts. */
export function* splitLines(text: string): Generator<[line: string, start: number]> {
  for (let start = 0; start < text.length; ) {
    const end = endOfLine(text, start)
    yield [text.slice(start, end), start]
    start = end + 1
  }
}

export function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from)
  return end < 0 ? text.length : end
}

/** Replaces all but the line endings, so that what follows keeps its place. */
export function blank(text: string, filler = ' '): string {
  return text.replace(/[^\n]+/g, (line) => filler.repeat(line.length))
}
