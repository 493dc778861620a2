import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { readCommits } from '@codemap/cochange/git'
import { indexKeptHistory, type KeepTable, whyGitFailed } from '@codemap/cochange/internal'
import { CodemapError, type Commit } from '@codemap/core'
import { attempt } from '../files/attempt.js'
import type { Repository } from '../files/file-source.js'
import { gitText } from '../files/git-output.js'
import { type History, historyOf } from '../history.js'
import type { CacheFolder } from './cache-folder.js'
import { TableStore } from './table-store.js'

const FILE_NAME = 'history'
/** Raise it when what is read of a commit changes. */
const FORMAT = 2

/** One repository's commits, with paths from its own folder. */
interface Log {
  prefix: string
  /** Changes whenever the commits do. Without one, they are read again. */
  state?: string
  commits: Commit[]
  problem?: string
}

/** Reads the history of the repositories under a root, each commit once: those read before are kept in the cache. */
export class HistoryReader {
  private readonly tables: TableStore
  private last?: { logs: Log[]; history: History }

  constructor(
    private readonly root: string,
    private readonly cache: CacheFolder | undefined,
  ) {
    this.tables = new TableStore(cache, FILE_NAME, `${FORMAT} ${root}`)
  }

  /** The ancestors of each one's commit or `HEAD`, newest first. It is the same object for as long as they are the same. */
  async read(repositories: readonly Repository[] = [{ prefix: '' }]): Promise<History> {
    const version = `${FORMAT} ${this.root}`
    const known = this.last?.logs ?? this.cache?.read<Log[]>(FILE_NAME, version) ?? []
    const logs: Log[] = []
    for (const repository of repositories) {
      const earlier = known.find(({ prefix }) => prefix === repository.prefix)
      logs.push(await readLog(this.root, repository, earlier))
    }
    const isSame = logs.length === known.length && logs.every((log, index) => log === known[index])
    if (isSame && this.last) return this.last.history
    if (!isSame && logs.some(({ state }) => state)) this.save(version, logs)
    const states = JSON.stringify(logs.map(({ prefix, state }) => [prefix, state]))
    const keep = logs.every(({ state }) => state) ? this.tables.keeper(states) : undefined
    this.last = { logs, history: joinLogs(logs, keep) }
    return this.last.history
  }

  close(): void {
    this.tables.close()
  }

  private save(version: string, logs: Log[]): void {
    const { cache } = this
    if (!cache?.writable) return
    try {
      cache.write(FILE_NAME, version, logs)
      for (const draft of cache.finishedFilesOf(FILE_NAME)) cache.remove(draft)
    } catch {
      // They are read again next time.
    }
  }
}

/** With git where it works, and with isomorphic-git otherwise. A folder with no history is no error. */
async function readLog(root: string, { prefix, commit }: Repository, known: Log | undefined): Promise<Log> {
  const folder = join(root, prefix)
  const { head = commit, state } = await stateOf(folder, commit ?? 'HEAD')
  if (state !== undefined && state === known?.state) return known
  try {
    const commits = await readCommits(folder, { ref: head, known: known?.commits }).catch(async (error) => {
      if (whyGitFailed(error) === 'no-repository') throw new CodemapError('history-unreadable', 'not a git repository')
      return (await import('@codemap/cochange/isomorphic-git')).readCommits(folder, { ref: head })
    })
    return { prefix, state, commits }
  } catch (error) {
    if (!(error instanceof CodemapError)) throw error
    return { prefix, commits: [], problem: (error.cause as Error | undefined)?.message ?? error.message }
  }
}

/** Deepening a shallow clone leaves its head as it is, and moves the commits at which it is cut off. */
async function stateOf(folder: string, ref: string): Promise<{ head?: string; state?: string }> {
  const args = ['rev-parse', '--git-path', 'shallow', '--verify', '--quiet', `${ref}^{commit}`]
  const [, shallow, head] = /^(.+)\n(\w+)\n$/s.exec(await gitText(folder, args).catch(() => '')) ?? []
  if (!head) return {}
  const cut = attempt(() => readFileSync(resolve(folder, shallow))) ?? ''
  return { head, state: createHash('sha256').update(head).update(cut).digest('hex') }
}

function joinLogs(logs: Log[], keep: KeepTable | undefined): History {
  const commits = logs.flatMap(({ prefix, commits }) =>
    prefix === '' ? commits : commits.map((commit) => underFolder(prefix, commit)),
  )
  if (logs.length > 1) commits.sort((a, b) => b.time - a.time)
  const failed = logs.find(({ problem }) => problem)
  if (!failed) return historyOf(commits, undefined, keep && ((all) => indexKeptHistory(all, keep)))
  const { prefix, problem } = failed
  if (commits.length === 0) return historyOf([], `no history (${problem}), so only the code graph was used`)
  return historyOf(commits, `no history for ${prefix || './'} (${problem})`)
}

function underFolder(prefix: string, commit: Commit): Commit {
  const files = commit.files.map(({ path, status, previousPath }) => ({
    path: prefix + path,
    status,
    ...(previousPath !== undefined && { previousPath: prefix + previousPath }),
  }))
  return { ...commit, files }
}
