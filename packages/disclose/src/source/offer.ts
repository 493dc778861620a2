import type { Highlight } from '@codemap/core'
import { Cutter, type SourceLines } from './cut-source.js'
import { matchingLines } from './matching-lines.js'
import type { Excerpt, SourceRenderer } from './render-source.js'

/** Some lines of a symbol that an answer shows. */
export interface Purchase extends Excerpt {
  signature: number[]
}

/** How many lines that lead on, that have the query's words, and that have an effect a cut tries to keep. */
const MOST = { leading: 8, matching: 5, effects: 4 }
/** A call that stores, sends or starts something, which is where a function's work is done. */
const EFFECT =
  /(\.|->|::)(save|insert|create|update|delete|destroy|exec|query|request|commit|write|send|post|publish|emit|dispatch|broadcast|enqueue|run|start|splice)\w*!?\(/i
/** No line takes fewer tokens, so a long function is known not to fit without counting it. */
const TOKENS_A_LINE = 3

/** The sizes in which a symbol can be shown. */
export class Offer {
  /** Its signature. */
  readonly head: Purchase
  /** That, and the line that leads on, or else the one that best matches the query. */
  readonly least: Purchase
  /** All but a long docstring. */
  readonly code: Purchase
  readonly whole: Purchase
  private readonly cutter: Cutter
  private readonly signature: number[]
  private readonly matching: number[]
  private readonly effects: number[]

  constructor(
    private readonly highlight: Highlight,
    source: SourceLines,
    private readonly renderer: SourceRenderer,
    words: Set<number>,
  ) {
    const { node, lines } = highlight
    this.cutter = new Cutter(node, source)
    this.signature = node.kind === 'file' ? [] : this.cutter.signature()
    const code = this.cutter.code()
    const body = code.filter((line) => line > (this.signature.at(-1) ?? 0))
    this.matching = matchingLines(source.lines, body, words)
    this.effects = body.filter((line) => EFFECT.test((source.lines[line - 1] ?? '').slice(0, 300))).reverse()
    const telling = [...lines, ...this.matching].slice(0, 1).flatMap((line) => this.cutter.around(line))
    this.head = this.purchase(node.kind === 'file' ? telling : this.signature)
    this.least = this.purchase([...this.signature, ...telling])
    this.code = this.purchase(code)
    this.whole = this.purchase(this.cutter.whole())
  }

  /** Whether its code has any of the query's words. */
  get matches(): boolean {
    return this.matching.length > 0
  }

  /** All of it, if that takes at most `whole` tokens. Otherwise its most telling statements, in about `cut` tokens. */
  within(whole: number, cut: number, sizeOf: (excerpt: Excerpt) => number): Purchase {
    const most = Math.max(whole, cut)
    const all = [this.whole, this.code].find(
      (each) => each.lines.length * TOKENS_A_LINE <= most && sizeOf(each) <= most,
    )
    if (all) return all
    const { lines, node } = this.highlight
    const [best, ...others] = this.matching.slice(0, MOST.matching)
    // The last statement is often the result.
    const last = node.kind === 'file' ? [] : this.cutter.lastStatement()
    let kept = this.least
    // The kinds of line take turns.
    const kinds = [this.effects.slice(0, MOST.effects), lines.slice(1, MOST.leading), others, last]
    const turns = Array.from({ length: MOST.leading }, (_, turn) => kinds.map((kind) => kind[turn]))
    for (const line of [best, ...turns.flat()]) {
      if (line === undefined) continue
      const longer = this.purchase([...kept.lines, ...this.cutter.around(line)])
      // The line that matched the query may take half as much again.
      if (sizeOf(longer) <= (line === best ? 1.5 * cut : cut)) kept = longer
    }
    return kept
  }

  private purchase(lines: number[]): Purchase {
    return { ...this.renderer.tidy(this.highlight.node, lines), signature: this.signature }
  }
}
