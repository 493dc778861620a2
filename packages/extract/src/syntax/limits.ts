/**
 * How much one file may ask of the parser. Work is counted, so that a file gets the same verdict on every machine. One
 * kind of error recovery grows slow in a way that no count shows, and only that is stopped by the clock.
 *
 * @module
 */
import type { Parser, Tree } from 'web-tree-sitter'
import type { GrammarParser } from './grammar.js'

/** Levels of syntax. The links of a chain, as in `a + b + c`, `a.b().c()` or `else if`, do not count. */
export const DEEPEST_NESTING = 1000

/** How often the text may be read over, by going back or by parsing parts again, and a margin for short files. */
const MOST_READINGS = 20
const SPARE_CHARACTERS = 1_000_000
/** Steps of any kind for each character, of which ordinary source takes about one. */
const MOST_STEPS = 10
const SPARE_STEPS = 200_000
/** Steps spent on syntax errors. Each may take time in proportion to those before it. */
const MOST_RECOVERY_STEPS = 20_000
/** The parser reports its progress this often. */
const STEPS_A_REPORT = 100
const CHUNK = 2048
/** A scanner that asks for its column reads the line again, for every token. */
const CHUNK_AFTER_GOING_BACK = 64
/** Ordinary source takes a millisecond for several reports. A pause of the whole process counts as one slow report. */
const SLOW_REPORT_MS = 3
const MOST_SLOW_REPORTS = 400

/** A file is past a limit, and is to be skipped. */
export class LimitError extends Error {
  constructor(
    readonly code: 'too-deep' | 'too-complex',
    message: string,
  ) {
    super(message)
  }
}

/** Parses a file, and any parts of it that are parsed again, within one allowance. */
export class MeteredParser {
  readonly parser: GrammarParser
  private characters: number
  private steps: number
  private recoverySteps = MOST_RECOVERY_STEPS
  private slowReports = 0

  constructor(parser: Parser, length: number) {
    this.parser = parser as GrammarParser
    this.characters = MOST_READINGS * length + SPARE_CHARACTERS
    this.steps = MOST_STEPS * length + SPARE_STEPS
  }

  parse(source: string): Tree {
    const text = this.parser.grammar.respell?.(source) ?? source
    let [end, size] = [0, CHUNK]
    let isParsed = false
    const read = (index: number): string => {
      // The tree goes on reading through this function, for the predicates of a query.
      if (isParsed) return text.slice(index)
      // The end of the input is the only way to stop the lexer, which may run long between two reports.
      if (this.characters < 0) return ''
      size = index < end ? CHUNK_AFTER_GOING_BACK : Math.min(CHUNK, size * 2)
      end = index + size + Number((text.codePointAt(index + size - 1) ?? 0) > 0xffff)
      const chunk = text.slice(index, end)
      this.characters -= chunk.length
      return chunk
    }
    let reported = performance.now()
    const progressCallback = ({ hasError }: { hasError: boolean }): boolean => {
      this.steps -= STEPS_A_REPORT
      if (hasError) this.recoverySteps -= STEPS_A_REPORT
      const now = performance.now()
      // Quick reports pay slow ones back, so a busy machine does not add up to the limit.
      this.slowReports = Math.max(0, this.slowReports + (now - reported > SLOW_REPORT_MS ? 1 : -1))
      reported = now
      return this.steps < 0 || this.recoverySteps < 0 || this.slowReports > MOST_SLOW_REPORTS
    }
    let tree: Tree | null
    try {
      tree = this.parser.parse(read, null, { progressCallback })
    } catch (error) {
      // A scanner stops like this when its state outgrows its buffer, as on a heredoc with a very long name.
      throw error instanceof RangeError ? error : new LimitError('too-complex', 'the parser aborted on it')
    }
    isParsed = true
    if (tree && this.characters >= 0) return tree
    tree?.delete()
    throw new LimitError(
      'too-complex',
      tree ? 'the parser had to read it over too many times' : 'it has too many syntax errors to be source code',
    )
  }
}
