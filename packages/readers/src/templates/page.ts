import { Findings, type Part } from '../findings.js'

/** Stands in the markup for each character of a tag that prints a value. */
export const COMPUTED = '\x01'

/** Each failed search for a closing bracket reads to the end of the file, so only a few are made. */
const MOST_FAILED_SEARCHES = 3

/** A template while it is read: first its tags, which are then hidden, and then the markup that remains. */
export class Page extends Findings {
  /** Paths that its code turns into URLs. The markup around one says with which method it is requested. A `maker`, such as `bed.getUrl`, is the application's own method that is given the path. */
  readonly urls: { pattern: string; at: number; maker?: string }[] = []
  /** Where its code sets the method of a form. */
  readonly methods: { method: string; at: number }[] = []
  private readonly hidden: [start: number, end: number, filler: string][] = []
  private readonly blocks = new Map<string, (Part | undefined)[]>()
  private readonly found = new Map<string, { from: number; at: number }>()
  private failedSearches = 0

  constructor(
    readonly path: string,
    text: string,
  ) {
    super(text)
  }

  /** As `indexOf`, but a stretch of text is never searched twice for the same thing. */
  find(wanted: string, from: number): number {
    const last = this.found.get(wanted)
    if (last && last.from <= from && (last.at < 0 || last.at >= from)) return last.at
    const at = this.text.indexOf(wanted, from)
    this.found.set(wanted, { from, at })
    return at
  }

  /** Hides a comment or the like, which runs from `start` through `closer` or else to the end. Gives where it ends. */
  skip(start: number, closer: string): number {
    const at = this.find(closer, start + 1)
    return this.hide(start, at < 0 ? this.text.length : at + closer.length)
  }

  /** Where the bracket at `open` is closed, or -1. `skipped` matches the strings and comments of the language. */
  findClosingBracket(open: number, skipped: RegExp): number {
    if (this.failedSearches >= MOST_FAILED_SEARCHES) return -1
    const opening = this.text[open]
    const pattern = new RegExp(`${skipped.source}|([\\${opening}\\${')]}'['([{'.indexOf(opening)]}])`, 'g')
    pattern.lastIndex = open
    let depth = 0
    for (let match = pattern.exec(this.text); match; match = pattern.exec(this.text)) {
      if (match[1]) depth += match[1] === opening ? 1 : -1
      if (depth === 0) return match.index
    }
    this.failedSearches++
    return -1
  }

  /** Takes a tag out of the markup, and gives its end. */
  hide(start: number, end: number, prints = false): number {
    this.hidden.push([start, end, prints ? COMPUTED : ' '])
    return end
  }

  /** Opens a block, which the next unmatched `close` of the same tag ends. One that has no symbol passes none. */
  open(tag: string, part?: Part): void {
    if (part) this.symbol(part)
    if (!this.blocks.get(tag)?.push(part)) this.blocks.set(tag, [part])
  }

  close(tag: string, end: number): void {
    const part = this.blocks.get(tag)?.pop()
    if (part) part.end = end
  }

  /** The text with the hidden tags replaced. */
  markup(): string {
    const pieces: string[] = []
    let done = 0
    for (const [start, end, filler] of this.hidden.sort((a, b) => a[0] - b[0])) {
      if (end <= done) continue
      const from = Math.max(start, done)
      pieces.push(this.text.slice(done, from), filler.repeat(end - from))
      done = end
    }
    return pieces.join('') + this.text.slice(done)
  }
}

/** Calls `read` for each match of a global pattern. It may give the offset from which to go on. */
export function scanTags(text: string, pattern: RegExp, read: (match: RegExpExecArray) => number | undefined): void {
  for (let from = 0; ; ) {
    pattern.lastIndex = from
    const match = pattern.exec(text)
    if (!match) return
    from = Math.max(match.index + match[0].length, read(match) ?? 0)
  }
}
