import { indexHistory } from '@codemap/cochange'
import { readCommits } from '@codemap/cochange/git'
import { CodemapError, type Commit, type HistoryIndex } from '@codemap/core'
import { commitId } from './files/commit-tree.js'
import type { CacheFolder } from './store/cache-folder.js'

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
    const { commits, note } = await describe(() => this.readCommits(head))
    let index: HistoryIndex | undefined
    const indexOnce = (): HistoryIndex => {
      index ??= indexHistory(commits)
      return index
    }
    const history = { commits, note, index: indexOnce }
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
async function describe(read: () => Promise<Commit[]>): Promise<Omit<History, 'index'>> {
  try {
    const commits = await read()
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
