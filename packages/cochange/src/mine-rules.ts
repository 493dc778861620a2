import { type Commit, parseId } from '@codemap/core'
import { checkCall, compareText, requireFraction } from '@codemap/core/internal'
import { mineCoChange } from './mine-co-change.js'

/** A habit of a repository: commits that change the file `when` change the file `also` too. Both are plain paths. */
export interface MinedRule {
  when: string
  also: string
  /** The number of commits that changed both. */
  support: number
  /** The share of `when`'s commits that also changed `also`. */
  confidence: number
}

/** Options of `mineRules`. */
export interface RuleOptions {
  /** Default 5. */
  minSupport?: number
  /** Default 0.8. At 0.5, with a support of 3, about half of all complete commits would break some rule. */
  minConfidence?: number
}

/** The rules that history suggests, surest first. They are advice: a rule may hold by chance, or no longer. */
export function mineRules(commits: Iterable<Commit>, options: RuleOptions = {}): MinedRule[] {
  const { minSupport = 5, minConfidence = 0.8 } = checkCall('mineRules', { commits }, options, [
    'minConfidence',
    'minSupport',
  ])
  requireFraction('minConfidence', minConfidence, 0.8)
  return mineCoChange(commits, { minSupport })
    .filter(({ confidence }) => confidence >= minConfidence)
    .map(({ from, to, support, confidence }) => ({
      when: parseId(from).file,
      also: parseId(to).file,
      support,
      confidence,
    }))
    .sort((a, b) => b.confidence - a.confidence || b.support - a.support || compareText(a.when, b.when))
}
