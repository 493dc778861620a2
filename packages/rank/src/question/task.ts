import type { ExploreTask } from '@codemap/core'

export const TASKS: ExploreTask[] = ['understand', 'locate', 'impact', 'debug', 'change']

const BREAKS = /\b(breaks?|impact|blast radius|affected|safe to)\b|\bif (i|we) (change|rename|remove|delete)\b/i
/** An order, or a question of how to carry one out. It needs an object, since `add remove` is two names. */
const ORDERS =
  /^(please |(i|we) (want|need) to |(how|where) (do|can|would|should) (i|we) )?(add|allow|change|extend|implement|introduce|let|make|remove|rename|replace|support)\s+\S+\s+\S/i

/** What the first line of a query is after. */
export function taskOf(title: string): ExploreTask {
  if (ORDERS.test(title)) return 'change'
  if (BREAKS.test(title) && !/(^|[,.:;] )how (does|is|are|do (?!(i|we)\b))/i.test(title)) return 'impact'
  if (/^(why|debug|who calls|what (calls|leads to))\b/i.test(title)) return 'debug'
  return /^(where|which files?|find|locate)\s/i.test(title) ? 'locate' : 'understand'
}

/** A prefix such as `fix(api):`, the number of a ticket, a verb of change, or a complaint. */
const OF_A_CHANGE =
  /^\S+:\s|^\[|#\d|\n|^(set|use|make|move|keep|let|drop|show|hide|check|handle|return|test|update|change|merge|release|prepare|include|document|ignore|skip|clean|convert|split|stop|switch|enable|disable|expose|preserve|reduce|restore)(s|e?d)?\s|\b(fix|add|remove|rename|refactor|improve|implement|introduce|allow|avoid|prevent|ensure|replace|simplify|deprecate|bump|upgrade|migrate|correct|tweak|revert)(e?s|e?d)?\b|^support|\b(don't|doesn't|not|no longer|should|instead|bug|typo|crash\w*|broken|fails?)\b/i

/** Whether a text tells of a change or a fault, as a commit or an issue does, and does not just describe some code. */
export function isAboutChange(text: string): boolean {
  return OF_A_CHANGE.test(text.trim().slice(0, 2000))
}
