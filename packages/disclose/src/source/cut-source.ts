/** Chooses the lines of a symbol to show, so that what is left out is whole statements, or the middle of a very long one. */
import type { CodeNode } from '@codemap/core'

/** A file's lines, and the first and last line of each of its statements, outer before inner. */
export interface SourceLines {
  lines: string[]
  statements: Int32Array
}

interface Statement {
  first: number
  last: number
  inner: Statement[]
}

/** A statement of up to this many lines is shown whole rather than opened. */
const SHORT = 6
/** A statement of more lines than this is a table or a chain, and is cut even with no statement inside it. */
const LONG = 14

export function linesFrom(first: number, last: number): number[] {
  const lines: number[] = []
  for (let line = first; line <= last; line++) lines.push(line)
  return lines
}

export class Cutter {
  private readonly root: Statement

  constructor(
    private readonly node: CodeNode,
    private readonly source: SourceLines,
  ) {
    const { statements, lines } = source
    this.root = { first: node.startLine, last: Math.min(node.endLine, lines.length), inner: [] }
    const open = [this.root]
    for (let at = 0; at < statements.length && statements[at] <= node.endLine; at += 2) {
      if (statements[at] <= (node.line ?? node.startLine)) continue
      const statement = { first: statements[at], last: Math.min(statements[at + 1], node.endLine), inner: [] }
      while (open.length > 1 && open[open.length - 1].last < statement.first) open.pop()
      open[open.length - 1].inner.push(statement)
      open.push(statement)
    }
  }

  whole(): number[] {
    return linesFrom(this.root.first, this.root.last)
  }

  /** All but a long docstring. */
  code(): number[] {
    const [{ first = 0, last = 0 } = {}] = this.root.inner
    const isDocstring = last - first > 3 && /^\s*r?("""|''')/.test(this.source.lines[first - 1])
    return this.whole().filter((line) => !isDocstring || line < first || line > last)
  }

  /** Its lines before its first statement. */
  signature(): number[] {
    const { first, last, inner } = this.root
    const named = this.node.line ?? first
    const end = inner.length > 0 ? inner[0].first - 1 : last - named <= SHORT ? last : named
    return this.withoutComments(linesFrom(named - first > SHORT ? named : first, end))
  }

  /** The statement that has a line, and the heads and ends of those around it. */
  around(line: number): number[] {
    const shown: number[] = []
    for (let outer = this.root; ; ) {
      const statement = outer.inner.find(({ first, last }) => first <= line && line <= last)
      if (outer !== this.root || outer.inner.length === 0) {
        if (outer.last - outer.first < (outer.inner.length === 0 ? LONG : SHORT))
          return [...shown, ...linesFrom(outer.first, outer.last)]
        if (outer.inner.length === 0) return [...shown, outer.first, ...nearTo(line, outer), outer.last]
        // Markup nests deeply, and the elements around one say little about it.
        if (!statement || !/^\s*</.test(this.source.lines[outer.first - 1])) shown.push(...this.frameOf(outer, line))
      }
      if (!statement) return [...shown, line]
      outer = statement
    }
  }

  /** The first line of each statement, to show as much as possible in order. */
  starts(): number[] {
    const all = [this.root]
    for (const statement of all) all.push(...statement.inner)
    return all
      .slice(1)
      .map(({ first }) => first)
      .sort((a, b) => a - b)
  }

  /** The first line of its last statement, if it has one. */
  lastStatement(): number[] {
    return this.root.inner.slice(-1).map(({ first }) => first)
  }

  /** A statement's own lines: its head, its end, and what stands between its blocks up to `line`, such as `else`. */
  private frameOf({ first, last, inner }: Statement, line: number): number[] {
    const ends = [first - 1, ...inner.map((statement) => statement.last)]
    const between = ends.map((end, index) =>
      this.withoutComments(linesFrom(end + 1, (inner[index]?.first ?? last + 1) - 1)),
    )
    const nearest = between.findLast((run, index) => index > 0 && run.length > 0 && run[0] <= line) ?? []
    return [between[0], nearest, between[between.length - 1]].flatMap((run) =>
      run.length <= SHORT
        ? run
        : run.filter((each, at) => at === 0 || at === run.length - 1 || Math.abs(each - line) <= 1),
    )
  }

  private withoutComments(lines: number[]): number[] {
    const end = lines.findLastIndex(
      (line) => !/^\s*($|\/\/|\/?\*|#(\s|$)|\{\/\*)/.test(this.source.lines[line - 1] ?? ''),
    )
    return lines.slice(0, end + 1)
  }
}

function nearTo(line: number, { first, last }: Statement): number[] {
  return linesFrom(Math.max(first, line - 1), Math.min(last, line + 2))
}
