import type { ExploreTask } from '@codemap/core'

export const TASKS: ExploreTask[] = ['understand', 'locate', 'impact', 'debug', 'change']

const BREAKS = /\b(breaks?|impact|blast radius|affected|safe to)\b|\bif (i|we) (change|rename|remove|delete)\b/i
/** An order, or a question of how to carry one out. It needs an object, since `add remove` is two names. */
const ORDERS =
  /^(please |(i|we) (want|need) to |(how|where) (do|can|would|should) (i|we) )?(add|allow|change|extend|implement|introduce|let|make|remove|rename|replace|support)\s+\S+\s+\S/i

/** What the first line of a query is after. */
export function taskOf(title: string): ExploreTask {
  if (ORDERS.test(title)) return 'change'
  if (BREAKS.test(title) && !/^how (does|is|are)\b/i.test(title)) return 'impact'
  if (/^(why|debug|who calls|what (calls|leads to))\b/i.test(title)) return 'debug'
  return /^(where|which files?|find|locate)\s/i.test(title) ? 'locate' : 'understand'
}
