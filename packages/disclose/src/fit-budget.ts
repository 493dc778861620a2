import { CodemapError } from '@codemap/core'
import { checkCall, requirePositiveInteger } from '@codemap/core/internal'
import { counterFor, type TokenizerOptions } from './tokenizer.js'

/** Options of `fitBudget`. */
export interface FitOptions<Item> extends TokenizerOptions {
  /** The most tokens that the text may have. */
  budget: number
  /** The whole text for some items, headers and notices included. More items should not make it shorter. */
  render: (items: Item[]) => string
}

/** A text that fits its budget. */
export interface Fitted<Item> {
  text: string
  /** The count of `text` itself, never a sum of parts. */
  tokens: number
  /** What counted it: a tiktoken encoding, or `custom`. */
  encoding: string
  included: Item[]
  omitted: Item[]
}

/**
 * Renders the longest prefix of `items` that fits the budget, found by binary search. If not even the rendering of no
 * items fits, the text is empty.
 */
export function fitBudget<Item>(items: Iterable<Item>, options: FitOptions<Item>): Fitted<Item> {
  options = checkCall('fitBudget', { items }, options, ['budget', 'countTokens', 'encoding', 'render'])
  const budget = requirePositiveInteger('budget', options?.budget, 4000)
  if (typeof options.render !== 'function') {
    throw new CodemapError('invalid-argument', "render must be a function; pass (items) => items.join('\\n')")
  }
  const countTokens = counterFor(options)
  const list = [...items]
  let best = { length: 0, text: '', tokens: 0 }
  const fits = (length: number): boolean => {
    const text = options.render(list.slice(0, length))
    const tokens = typeof text === 'string' ? countTokens(text) : Number.NaN
    if (!(tokens >= 0))
      throw new CodemapError(
        'invalid-argument',
        'render must return a string, and countTokens a number; neither may be async',
      )
    if (tokens <= budget) best = { length, text, tokens }
    return tokens <= budget
  }

  // Doubling first keeps every text that is counted near the size of the budget, however many items there are.
  // A budget with room for a thousand tokens an item is in effect no limit, so there the whole is tried first.
  let tooMany = list.length + 1
  for (
    let length = budget > list.length * 1000 ? list.length : 1;
    best.length < list.length && tooMany > list.length;
    length *= 2
  ) {
    if (!fits(Math.min(length, list.length))) tooMany = Math.min(length, list.length)
  }
  while (tooMany - best.length > 1) {
    const middle = (best.length + tooMany) >>> 1
    if (!fits(middle)) tooMany = middle
  }
  // A notice of what was left out vanishes when nothing is, so the whole may fit where most of it does not.
  if (best.length < list.length && list.length - best.length <= NOTICE_ITEMS) fits(list.length)
  if (best.length === 0) fits(0)
  const { length, text, tokens } = best
  return {
    text,
    tokens,
    encoding: countTokens.encoding ?? 'custom',
    included: list.slice(0, length),
    omitted: list.slice(length),
  }
}

/** More items than a notice of a few words could be worth. */
const NOTICE_ITEMS = 16
