/** The two ends of a change, as snapshots. A commit's is made from one at hand, so only what differs is parsed. */

import { CodemapError } from '@codemap/core'
import { changesIn, type LazyChanges } from '../changes.js'
import { type CommitTree, commitTree } from '../files/commit-tree.js'
import type { FileSource } from '../files/file-source.js'
import { gitText } from '../files/git-output.js'
import { prefixOf } from '../files/stored-form.js'
import type { Indexer } from '../indexing/indexer.js'
import type { Snapshot } from '../snapshot.js'
import type { Versions } from './host.js'

const RANGE = /^(.*?)(\.{2,3})(.*)$/

export async function readVersions(indexer: Indexer, snapshot: Snapshot, diff: string): Promise<Versions> {
  const { root } = indexer.settings
  const [, start, dots, end] = RANGE.exec(diff) ?? []
  const prefix = prefixOf(root).catch(() => '')
  if (!dots) {
    const [changes, base] = await Promise.all([changesIn(indexer, snapshot, diff), commitTree(root, diff)])
    const before = await indexer.derive(snapshot, withFilesFrom(base, snapshot.source, changes))
    return { before, after: snapshot, files: changes.files, symbols: changes.symbols, prefix: await prefix }
  }
  const [first, last] = await Promise.all([start, end].map((ref) => commitTree(root, ref || 'HEAD')))
  const base = dots === '..' ? first : await commitTree(root, await mergeBase(root, diff, first, last))
  const files = [...new Set([...base.paths, ...last.paths])].filter(
    (path) => base.blobs.get(path) !== last.blobs.get(path),
  )
  const after = await indexer.derive(snapshot, last)
  return { before: await indexer.derive(after, base), after, files: files.sort(), prefix: await prefix }
}

/** A checkout may have rewritten line endings, so the files that did not change are taken as they are now. */
function withFilesFrom(base: CommitTree, current: FileSource, { files, blobsRead }: LazyChanges): FileSource {
  const changed = new Set(files)
  const earlier = [...base.blobs].filter(([path]) => changed.has(path))
  return {
    commit: base.commit,
    repositories: base.repositories,
    paths: [...current.paths.filter((path) => !changed.has(path)), ...earlier.map(([path]) => path)].sort(),
    blobs: new Map([...(current.blobs ?? []), ...earlier]),
    stampOf: (path) => (changed.has(path) ? undefined : current.stampOf(path)),
    async *read(paths) {
      const unread: string[] = []
      for (const path of paths.filter((each) => changed.has(each))) {
        const bytes = blobsRead.get(base.blobs.get(path) ?? '')
        if (bytes) yield { path, bytes }
        else unread.push(path)
      }
      yield* base.read(unread)
      yield* current.read(paths.filter((path) => !changed.has(path)))
    },
  }
}

async function mergeBase(root: string, range: string, first: CommitTree, last: CommitTree): Promise<string> {
  const commit = first.commit && last.commit && (await askGit(root, ['merge-base', first.commit, last.commit]))
  if (commit) return commit
  throw new CodemapError(
    'invalid-argument',
    `the two ends of ${range} have no common ancestor in this clone; fetch more history, or pass a range with two dots`,
  )
}

/** One line of output, which is empty if git fails. */
async function askGit(root: string, args: string[]): Promise<string> {
  return (await gitText(root, args).catch(() => '')).replace(/\n$/, '')
}
