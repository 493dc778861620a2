/**
 * Reads history by running `git`: about a hundred times faster than the isomorphic-git reader, where git is installed.
 *
 * @module
 */

import type { Commit } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'
import { type HistoryOptions, unreadable, withDefaults } from './history-options.js'
import { parseLog } from './parse-log.js'
import { runGit } from './run-git.js'

const LOG_FLAGS = '-z --root --no-ext-diff --no-textconv --no-notes --no-color --relative --name-status'.split(' ')

/** Options of this module's `readCommits`. */
export interface GitHistoryOptions extends HistoryOptions {
  /** The result of an earlier call for the same folder. These commits are not read again. */
  known?: Iterable<Commit>
}

/**
 * The latest commits of the repository that holds `folder`, newest first and without merges. Paths are relative to
 * `folder`. Files outside it are left out, and so are the commits that changed nothing in it. A repository with no
 * commits gives none.
 */
export async function readCommits(folder: string, options: GitHistoryOptions = {}): Promise<Commit[]> {
  options = checkCall('readCommits', { folder }, options, ['known', 'limit', 'ref'])
  const { ref, limit } = withDefaults(options)
  const [head, prefix] = await Promise.all([
    runGit(folder, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]).then(decode, () => undefined),
    runGit(folder, ['rev-parse', '--show-prefix']).then(decode),
  ])
  if (!head && ref === 'HEAD') return []
  if (!head) throw unreadable(folder, `no commit is named "${ref}"; pass a branch, a tag or a commit id`)
  const scope = prefix.trim() === '' ? ['--'] : ['--full-history', '--', '.']
  const listed = await runGit(folder, ['rev-list', '--no-merges', `--max-count=${limit}`, head.trim(), ...scope])
  const ids = decode(listed).match(/\w+/g) ?? []
  // The oldest commit of a shallow clone seems to add every file, until the clone is deepened.
  const lasting = [...(options.known ?? [])].filter(
    ({ files }) => files.length === 0 || files.some(({ status }) => status !== 'added'),
  )
  const commits = new Map(lasting.map((commit) => [commit.id, commit]))
  const unknown = ids.filter((id) => !commits.has(id))
  const exact = await log(folder, unknown, '-M100%')
  const mayRename = ({ files }: Commit): boolean =>
    files.some(({ status }) => status === 'added') && files.some(({ status }) => status === 'deleted')
  const compared = await withRenames(
    folder,
    exact.filter(mayRename).map(({ id }) => id),
  )
  for (const commit of [...exact, ...compared]) commits.set(commit.id, commit)
  return ids.flatMap((id) => commits.get(id) ?? [])
}

/** Comparing contents fails where a blob is missing, as in a partial clone. Only such commits are left out. */
async function withRenames(folder: string, ids: string[]): Promise<Commit[]> {
  return log(folder, ids, '-M').catch(async () => {
    const halves = ids.length > 1 ? [ids.slice(0, ids.length >> 1), ids.slice(ids.length >> 1)] : []
    const commits: Commit[] = []
    for (const half of halves) commits.push(...(await withRenames(folder, half)))
    return commits
  })
}

async function log(folder: string, ids: string[], renames: string): Promise<Commit[]> {
  if (ids.length === 0) return []
  const args = ['log', ...LOG_FLAGS, renames, '--format=%H %ct %s', '--no-walk=unsorted', '--stdin', '--']
  return parseLog(decode(await runGit(folder, args, ids.map((id) => `${id}\n`).join(''))))
}

function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes)
}
