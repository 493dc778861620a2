import { readCommits } from '@codemap/cochange/git'
import { CodemapError, type Commit } from '@codemap/core'
import { commitId } from '../files/commit-tree.js'
import { type History, historyOf } from '../history.js'
import type { CacheFolder } from './cache-folder.js'

const FILE_NAME = 'history'
/** Raise it when what is read of a commit changes. */
const FORMAT = 1

/** Reads a repository's history, each commit once: those that were read before are kept in the cache. */
export class HistoryReader {
  private last?: { head: string; history: History }

  constructor(
    private readonly root: string,
    private readonly cache: CacheFolder | undefined,
  ) {}

  /** The ancestors of `commit`, or of `HEAD`. It is the same object for as long as they are the same. */
  async read(commit: string | undefined): Promise<History> {
    const head = commit ?? (await commitId(this.root, 'HEAD'))
    if (head !== undefined && head === this.last?.head) return this.last.history
    const history = await this.readCommits(head).then(historyOf, withoutHistory)
    if (head !== undefined) this.last = { head, history }
    return history
  }

  /** With git where it works, and with isomorphic-git otherwise. */
  private async readCommits(ref: string | undefined): Promise<Commit[]> {
    const { root, cache } = this
    const version = `${FORMAT} ${root}`
    const known = this.last?.history.commits ?? cache?.read<Commit[]>(FILE_NAME, version) ?? []
    const commits = await readCommits(root, { ref, known }).catch(() => undefined)
    if (!commits) return (await import('@codemap/cochange/isomorphic-git')).readCommits(root, { ref })
    const ids = new Set(known.map(({ id }) => id))
    if (cache?.writable && commits.some(({ id }) => !ids.has(id))) {
      try {
        cache.write(FILE_NAME, version, commits)
        for (const draft of cache.finishedFilesOf(FILE_NAME)) cache.remove(draft)
      } catch {
        // They are read again next time.
      }
    }
    return commits
  }
}

/** A folder with no history is no error. */
function withoutHistory(error: unknown): History {
  if (!(error instanceof CodemapError)) throw error
  const cause = (error.cause as Error | undefined)?.message ?? error.message
  return historyOf([], `no history (${cause}), so only the code graph was used`)
}
