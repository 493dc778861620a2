import { CodemapError } from '@codemap/core'
import { requirePositiveInteger } from '@codemap/core/internal'

/** Options of both history readers. */
export interface HistoryOptions {
  /** The commit whose ancestors to read, itself included. Default `HEAD`. */
  ref?: string
  /** The most commits to read. Default 2,000. */
  limit?: number
}

export function withDefaults({ ref = 'HEAD', limit = 2000 }: HistoryOptions): Required<HistoryOptions> {
  if (typeof ref !== 'string' || ref === '' || ref.startsWith('-')) {
    throw new CodemapError('invalid-argument', `ref must name a commit, got ${JSON.stringify(ref)}; pass "HEAD"`)
  }
  return { ref, limit: requirePositiveInteger('limit', limit, 2000) }
}

export function unreadable(folder: string, problem: string, cause?: unknown): CodemapError {
  return new CodemapError('history-unreadable', `cannot read the history of ${folder}: ${problem}`, { cause })
}
