import { realpathSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { CodemapError } from '@codemap/core'
import { commitTree } from './files/commit-tree.js'
import { matcherOf } from './files/walk-folder.js'
import { workingTree } from './files/working-tree.js'
import { Repo, type State } from './repo.js'
import { type Progress, type Snapshot, type SnapshotSettings, takeSnapshot } from './snapshot.js'

/** Options of `openRepo`. */
export interface OpenOptions {
  /** Read this commit instead of the working tree, with no checkout. Needs git. */
  ref?: string
  /** Where to keep the cache. Default `.codemap/cache` under the root. */
  cacheDir?: string
  /** `false` neither reads nor writes the cache; `read-only` uses it and leaves it as it is. Default `true`. */
  cache?: boolean | 'read-only'
  /** Index only the files that match one of these patterns, in the syntax of .gitignore. */
  include?: readonly string[]
  /** Leave out the files that match one of these. */
  exclude?: readonly string[]
  /** Stops the opening, which then rejects with the signal's reason. */
  signal?: AbortSignal
  onProgress?: (progress: Progress) => void
}

/** Indexes the folder `root`, which need not be a git repository. Nothing in it is run. */
export async function openRepo(root = '.', options: OpenOptions = {}): Promise<Repo> {
  const { ref, cacheDir, cache = true, include, exclude, signal, onProgress } = options
  signal?.throwIfAborted()
  const folder = requireFolder(root)
  const [included, excluded] = [patterns('include', include), patterns('exclude', exclude)]
  const location =
    cacheDir === undefined
      ? { folder: join(folder, '.codemap', 'cache'), managed: true }
      : { folder: resolve(cacheDir), managed: false }
  const settings: SnapshotSettings = {
    wants: (path) => (included?.ignores(path) ?? true) && !excluded?.ignores(path),
    cache: cache === false ? undefined : { ...location, writable: cache !== 'read-only' },
    onProgress,
  }
  const load = async (previous?: Snapshot): Promise<State> => {
    const source = await (ref === undefined ? workingTree(folder) : commitTree(folder, ref))
    return { source, ...(await takeSnapshot(source, previous ? settings : { ...settings, signal }, previous?.known)) }
  }
  return new Repo(folder, ref, load, await load())
}

function requireFolder(root: string): string {
  if (typeof root !== 'string')
    throw new CodemapError('invalid-root', 'the root must be a path; pass "." for the current folder')
  let problem = 'is a file'
  try {
    if (statSync(root).isDirectory()) return realpathSync(root)
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    problem = code === 'ENOENT' || code === 'ENOTDIR' ? 'does not exist' : `cannot be opened (${code})`
  }
  throw new CodemapError('invalid-root', `${resolve(root)} ${problem}; pass the repository's folder as the root`)
}

function patterns(option: string, list: readonly string[] | undefined): ReturnType<typeof matcherOf> | undefined {
  if (list === undefined) return undefined
  if (!Array.isArray(list) || !list.every((pattern) => typeof pattern === 'string')) {
    throw new CodemapError('invalid-argument', `${option} must be a list of patterns; pass ["src/**"]`)
  }
  return list.length === 0 ? undefined : matcherOf(list.map((pattern) => pattern.replace(/^\.\//, '/')))
}
