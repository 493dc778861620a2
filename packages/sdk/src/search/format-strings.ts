/** Finds the strings that could have made a log line or an error message, once their placeholders were filled in. */
import type { Hit } from '@codemap/graph/records'
import { findLines, type Pattern } from './find-lines.js'

const LITERAL = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|`((?:[^`\\]|\\.)*)`/g
/** Those of printf, Python, template strings, Ruby, PHP, Laravel and the translation libraries; and escapes. */
const PLACEHOLDER =
  /%(?:\(\w+\)|\d+\$)?[-+#\d.]*l{0,2}[a-zA-Z@]|[$#%]?\{\{?[^{}]*\}\}?|\\\(\w[^)]*\)|\$\w+(?:->\w+)*|(?<!\w):[a-z]\w*|\\[nrt]|\{.*/
const LONGEST_LINE = 1000
/** A string is offered if it has this many letters of the message, and this share of what the best one has. */
const LEAST = { letters: 10, ofBest: 0.7 }

export class FormatStrings {
  private readonly message: string
  private readonly anchors: Pattern | undefined
  private readonly found: { file: string; hit: Hit; letters: number }[] = []

  constructor(message: string) {
    this.message = normal(message)
    const words = this.message.match(/\p{L}+/gu) ?? []
    // The longest words are the rarest, and one of them is in the format unless all are its values.
    const longest = [...new Set(words)].filter(({ length }) => length > 3).sort((a, b) => b.length - a.length)
    const pattern = new RegExp(longest.slice(0, 24).join('|'), 'gi')
    const find = (text: string): [number, number][] => Array.from(text.matchAll(pattern), ({ index }) => [index, index])
    this.anchors = words.length > 1 && longest.length > 0 ? { find } : undefined
  }

  read(file: string, text: string): void {
    for (const hit of this.anchors ? findLines(text, this.anchors) : []) {
      if (hit.text.length > LONGEST_LINE) continue
      const [, plainValue] = /\.(ya?ml|properties)$/.test(file)
        ? (/^[^:=]+[:=]\s*([^"'\s].*)/.exec(hit.text) ?? [])
        : []
      const literals = plainValue
        ? [{ value: plainValue, start: hit.text.length - plainValue.length }]
        : Array.from(hit.text.matchAll(LITERAL), (match) => ({
            value: match[1] ?? match[2] ?? match[3],
            start: match.index + 1,
          }))
      const fitting = literals
        .map((each) => ({ ...each, letters: this.lettersOf(each.value) }))
        .filter(({ letters }) => letters > 0)
      // A catalogue has a text as its key and again as its value.
      const letters = [...new Map(fitting.map((each) => [each.value, each.letters])).values()].reduce(
        (a, b) => a + b,
        0,
      )
      if (letters >= LEAST.letters && fitting.some(({ value }) => /\p{L}.*\s.*\p{L}/u.test(value)))
        this.found.push({
          file,
          letters,
          hit: { ...hit, spans: fitting.map(({ start, value }) => [start, start + value.length]) },
        })
    }
  }

  best(): { file: string; hit: Hit }[] {
    const most = this.found.reduce((best, { letters }) => Math.max(best, letters), 0)
    return this.found.filter(({ letters }) => letters >= most * LEAST.ofBest)
  }

  /** How many letters of the message a string gives, if all its fixed parts are there in order; or else 0. */
  private lettersOf(literal: string): number {
    const pieces = literal
      .replace(/\\(["'`])/g, '$1')
      .split(PLACEHOLDER)
      .map((piece) => normal(piece).replace(/^[^\p{L}\d]+|[^\p{L}\d]+$/gu, ''))
      .filter(Boolean)
    let [from, letters] = [0, 0]
    for (const [index, piece] of pieces.entries()) {
      const at = this.message.indexOf(piece, from)
      // People copy the start of a message, and leave off its end.
      const isCutOff =
        at < 0 &&
        index > 0 &&
        letters >= LEAST.letters &&
        piece.startsWith(this.message.slice(this.message.lastIndexOf(piece.split(' ')[0])))
      if (at < 0) return isCutOff ? letters : 0
      from = at + piece.length
      letters += piece.replace(/\P{L}/gu, '').length
    }
    return letters
  }
}

function normal(text: string): string {
  return text.toLowerCase().replace(/\s+/g, ' ').trim()
}
