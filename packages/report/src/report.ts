import { checkCall } from '@codemap/core/internal'
import type { TokenizerOptions } from '@codemap/disclose'
import { type Findings, findingsOf, surveyOf } from './findings.js'
import { fitMarkdown } from './markdown.js'
import type { ReportedRepo } from './reported-repo.js'

/** Options of `buildReport`. */
export interface ReportOptions extends TokenizerOptions {
  /** The most tokens that the text may have. Default 4,000. */
  budget?: number
  /** The most entries in each list. Default 10. */
  limit?: number
}

/** The result of `buildReport`. `limit` cuts the lists, and `budget` cuts only the text. */
export interface Report extends Findings {
  /** The findings as Markdown. */
  text: string
  /** The exact count of `text`. */
  tokens: number
  /** What counted it: a tiktoken encoding, or `custom`. */
  encoding: string
}

/**
 * An overview of a repository's hand-written source: its hubs, bridges, communities, cycles and entry points, and from
 * history its hot spots and the files that change together with no edge. The same code and commits give the same result.
 */
export async function buildReport(repo: ReportedRepo, options: ReportOptions = {}): Promise<Report> {
  options = checkCall('buildReport', { repo }, options, ['budget', 'countTokens', 'encoding', 'limit'])
  const { budget = 4000, limit = 10, encoding, countTokens } = options
  const findings = findingsOf(await surveyOf(repo, limit), limit)
  return { ...findings, ...fitMarkdown(findings, { budget, encoding, countTokens }) }
}
