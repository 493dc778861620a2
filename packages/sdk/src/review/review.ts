import { CodemapError, type Finding, type GraphComparison } from '@codemap/core'
import type { TokenizerOptions } from '@codemap/disclose'
import { REVIEW_FORMATS, renderReview } from '@codemap/disclose/internal'
import type { CompareOptions } from '@codemap/graph'
import { compareGraphs } from '@codemap/graph/internal-compare'
import { findOmissions } from '@codemap/rank/internal-omissions'
import { CONFIG_FILE } from '../config.js'
import { textsOf } from '../files/file-source.js'
import type { Host, Versions } from '../hosts/host.js'
import { check } from '../obligations/check.js'
import type { Snapshot } from '../snapshot.js'
import { corpusAt } from './corpus.js'
import { readEdits, withHunks } from './read-edits.js'

/** Options of `repo.review`. */
export interface ReviewOptions extends CompareOptions, TokenizerOptions {
  /**
   * The commit to compare the files with. Default `HEAD`. `A..B` compares two commits, and `A...B` compares `B` with
   * where it left `A`; neither needs a checkout.
   */
  diff?: string
  /** The most tokens that `text` may have. The other fields are never cut. Default 4,000. */
  budget?: number
  /** The form of `text`. `github` is annotations for a workflow's log. Default `text`. */
  format?: 'text' | 'markdown' | 'github'
}

/** The result of `repo.review`. Its `findings` are in the order `broken`, `missing`, `rule`. */
export interface Review extends GraphComparison {
  /** Nothing is `broken`, and no `rule` failed. What is `missing` is advice, and does not count. */
  ok: boolean
  text: string
  tokens: number
  /** The paths that were added, edited or deleted. */
  files: string[]
}

export async function review(host: Host, snapshot: Snapshot, options: ReviewOptions): Promise<Review> {
  const { diff = 'HEAD', budget = 4000, format = 'text' } = options
  if (typeof diff !== 'string') throw new CodemapError('invalid-argument', 'diff must be a string; pass "main...HEAD"')
  if (!REVIEW_FORMATS.includes(format))
    throw new CodemapError(
      'invalid-argument',
      `format must be one of ${REVIEW_FORMATS.join(', ')}, got ${JSON.stringify(format)}`,
    )
  const versions = await host.versions(snapshot, diff)
  const { before, after, files, prefix } = versions
  const { edits, unread } = await readEdits(versions)
  const comparison = compareGraphs(before.graph, after.graph, edits, options)
  const { commits } = files.length > 0 ? await host.history(before) : { commits: [] }
  const omissions = await findOmissions(await withHunks(edits), corpusAt(after), commits, comparison)
  const findings = [...comparison.findings, ...omissions, ...(await failedRules(versions))]
  const notes = [...unread, ...comparison.notes]
  const result = { ...comparison, ok: findings.every(({ kind }) => kind === 'missing'), findings, notes, files }
  return { ...result, ...renderReview({ ...result, diff }, { ...options, budget, format, prefix }) }
}

async function failedRules({ after: { config, graph, source }, files }: Versions): Promise<Finding[]> {
  const read = (paths: string[]) => textsOf(source, paths)
  const { failures } = await check(config.obligations ?? {}, {
    graph,
    paths: source.paths,
    changed: files,
    commits: [],
    read,
  })
  return failures.map(({ file = CONFIG_FILE, line = 1, message }) => ({ kind: 'rule', file, line, message }))
}
