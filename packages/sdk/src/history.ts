import { indexHistory } from '@codemap/cochange'
import type { Commit, HistoryIndex } from '@codemap/core'

/** Commits, and what a reader of any result drawn from them should know. */
export interface History {
  commits: Commit[]
  note?: string
  /** Made when first asked for. */
  index(): HistoryIndex
}

/** How many commits an answer drew on, and a note if they were few or none. */
export interface HistoryUsed {
  commits: number
  note?: string
}

export function historyUsed({ commits, note }: History): HistoryUsed {
  return note === undefined ? { commits: commits.length } : { commits: commits.length, note }
}

/** Fewer commits than this couple few files, and those by chance. */
const THIN = 30

/** With a note if the commits are few or none. */
export function historyOf(commits: Commit[], note = noteOn(commits), prepare = indexHistory): History {
  let index: HistoryIndex | undefined
  const indexOnce = (): HistoryIndex => {
    index ??= prepare(commits)
    return index
  }
  return { commits, note, index: indexOnce }
}

function noteOn({ length }: Commit[]): string | undefined {
  if (length === 0) return 'no commits yet, so only the code graph was used'
  return length < THIN ? `history is thin: ${length} commit${length === 1 ? '' : 's'}` : undefined
}
