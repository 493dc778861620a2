import { CodemapError } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'
import { findingsOf, surveyOf } from './findings.js'
import type { ReportedRepo } from './reported-repo.js'

/** Options of `buildHtmlReport`. */
export interface HtmlReportOptions {
  /** The page's heading. Default `Repository map`. */
  title?: string
  /** The most entries in each of the overview's lists. Default 10. */
  limit?: number
  /**
   * For how many files to predict the cascade, the most telling first. The page shows the closest ties in the code for
   * the rest. Default: all of up to 880 files, and fewer as each takes longer, such as 170 of 15,000.
   */
  cascades?: number
}

/**
 * One page of HTML that needs no other file and no network: a searchable map of folders, files and symbols, with the
 * findings of `buildReport` and each file's dependents and cascade. It holds paths and names, and no source.
 */
export async function buildHtmlReport(repo: ReportedRepo, options: HtmlReportOptions = {}): Promise<string> {
  options = checkCall('buildHtmlReport', { repo }, options, ['cascades', 'limit', 'title'])
  const { title = 'Repository map', limit = 10, cascades } = options
  if (cascades !== undefined && !(Number.isSafeInteger(cascades) && cascades > 0))
    throw new CodemapError('invalid-argument', `cascades must be a positive integer, got ${cascades}; pass 1000`)
  const [{ pageDataOf }, { documentOf }] = await Promise.all([import('./page-data.js'), import('./document.js')])
  const survey = await surveyOf(repo, limit)
  return documentOf(title, await pageDataOf(repo, survey, findingsOf(survey, limit), cascades))
}
