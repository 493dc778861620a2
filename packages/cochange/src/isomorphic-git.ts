/**
 * Reads history with isomorphic-git, for where there is no `git`: containers and browsers.
 *
 * @module
 */
import { CodemapError, type Commit } from '@codemap/core'
import { checkCall, compareText } from '@codemap/core/internal'
import type { CommitObject, PromiseFsClient } from 'isomorphic-git'
import { type HistoryOptions, unreadable, withDefaults } from './history-options.js'
import { ObjectStore } from './object-store.js'
import { changedFiles } from './tree-diff.js'

/**
 * The latest commits of the repository that holds `folder`, as the git reader gives them. `ref` must be a branch, a
 * tag or a commit id. `fs` is the file system to read, and is Node's by default.
 */
export async function readCommits(
  folder: string,
  options: HistoryOptions & { fs?: PromiseFsClient } = {},
): Promise<Commit[]> {
  options = checkCall('readCommits', { folder }, options, ['fs', 'limit', 'ref'])
  const { ref, limit } = withDefaults(options)
  const fs = options.fs ?? globalThis.process?.getBuiltinModule?.('node:fs')
  if (!fs) throw new CodemapError('invalid-argument', 'there is no file system here; pass one as `fs`')
  try {
    const store = await ObjectStore.open(
      fs,
      options.fs ? folder : process.getBuiltinModule('node:path').resolve(folder),
    )
    const head = await store.resolve(ref)
    if (!head && ref === 'HEAD') return []
    if (!head) throw new Error(`no commit is named "${ref}"; pass a branch, a tag or a commit id`)
    return await walk(store, head, limit)
  } catch (error) {
    throw unreadable(folder, (error as Error).message.split('\n')[0], error)
  }
}

/** Visits commits newest first, and those of one second in the order that they were found, as `git log` does. */
async function walk(store: ObjectStore, head: string, limit: number): Promise<Commit[]> {
  const commits: Commit[] = []
  const queue: { id: string; commit: CommitObject }[] = [{ id: head, commit: await store.commit(head) }]
  const seen = new Set([head])
  for (let next = queue.shift(); next && commits.length < limit; next = queue.shift()) {
    const { id, commit } = next
    const parentIds = store.shallow.has(id) ? [] : commit.parent
    const parents = await Promise.all(
      parentIds.map(async (parent) => ({ id: parent, commit: await store.commit(parent) })),
    )
    queue.push(...parents.filter((parent) => !seen.has(parent.id) && seen.add(parent.id)))
    queue.sort((a, b) => b.commit.committer.timestamp - a.commit.committer.timestamp)
    if (parents.length > 1) continue
    const files = await changedFiles(store, parents[0]?.commit.tree, commit.tree)
    if (files.length === 0 && store.prefix.length > 0) continue
    const subject = commit.message
      .trim()
      .split(/\n\s*\n/)[0]
      .split('\n')
      .map((line) => line.trimEnd())
      .join(' ')
    commits.push({
      id,
      time: commit.committer.timestamp,
      subject,
      files: files.sort((a, b) => compareText(a.path, b.path)),
    })
  }
  return commits
}
