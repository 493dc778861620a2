import { readCommits } from '@codemap/cochange/git'
import { CodemapError, type Commit } from '@codemap/core'

/** Commits, and what a reader of any result drawn from them should know. */
export interface History {
  commits: Commit[]
  note?: string
}

/** Fewer commits than this couple few files, and those by chance. */
const THIN = 30

/** Reads with git where it works, and with isomorphic-git otherwise. A folder with no history is no error. */
export async function readHistory(root: string, ref: string | undefined): Promise<History> {
  try {
    const commits = await readCommits(root, { ref }).catch(async () =>
      (await import('@codemap/cochange/isomorphic-git')).readCommits(root, { ref }),
    )
    if (commits.length === 0) return { commits, note: 'no commits yet, so only the code graph was used' }
    return commits.length < THIN
      ? { commits, note: `history is thin: ${commits.length} commit${commits.length === 1 ? '' : 's'}` }
      : { commits }
  } catch (error) {
    if (!(error instanceof CodemapError)) throw error
    return {
      commits: [],
      note: `no history (${(error.cause as Error | undefined)?.message ?? error.message}), so only the code graph was used`,
    }
  }
}
