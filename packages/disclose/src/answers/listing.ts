import { printable } from '@codemap/core/internal'
import { fitBudget } from '../fit-budget.js'
import type { TokenizerOptions } from '../tokenizer.js'

/** An answer as lines of text. Under a budget, `lines` are cut before `notes`, which say what may be missing. */
export interface Listing {
  lines: string[]
  notes?: string[]
}

/** Options of `renderAnswer`. */
export interface AnswerOptions extends TokenizerOptions {
  /** The most tokens that the text may have. Default: no limit. */
  budget?: number
  /** For `impact`: a line for every entry. By default a long answer has the first direct uses, and a few of the rest. */
  full?: boolean
}

/** As many lines of a listing as fit, then a count of the rest, and its notes. */
export function renderListing(
  { lines, notes = [] }: Listing,
  { budget, encoding, countTokens }: AnswerOptions = {},
): string {
  const render = (shown: string[]): string => {
    const cut = shown.length < lines.length ? [`… ${count(lines.length - shown.length, 'more line')}`] : []
    return [...shown, ...cut, ...notes].map((line) => `${printable(line)}\n`).join('')
  }
  return budget === undefined ? render(lines) : fitBudget(lines, { budget, encoding, countTokens, render }).text
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`
}
