import { createHash } from 'node:crypto'
import { realpathSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { CodemapError, type Plugin } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'
import { defineLanguage, extractFiles, type LanguageDefinition } from '@codemap/extract'
import { requirePlugins } from '@codemap/extract/internal'
import { requirePatterns } from './files/patterns.js'
import { folderHost } from './hosts/folder-host.js'
import { Indexer } from './indexing/indexer.js'
import type { Progress } from './indexing/update-index.js'
import { Repo } from './repo.js'
import { CacheFolder } from './store/cache-folder.js'

/** Options of `openRepo`. */
export interface OpenOptions {
  /** Read this commit instead of the working tree, with no checkout. Needs git. */
  ref?: string
  /** Where to keep the cache. Default `.codemap/cache` under the root. */
  cacheDir?: string
  /** `false` neither reads nor writes the cache; `read-only` uses it and leaves it as it is. Default `true`. */
  cache?: boolean | 'read-only'
  /** Index only the files that match one of these patterns, in the syntax of .gitignore. Replaces the configured list. */
  include?: readonly string[]
  /** Leave out the files that match one of these. Adds to the configured list. */
  exclude?: readonly string[]
  /**
   * When to bring the index up to date without a call of `refresh`: `always`, on opening and before each query; `once`,
   * on opening; or `never`, which opens the stored index however stale. Default `always`, and with `ref`, `once`.
   */
  update?: 'always' | 'once' | 'never'
  /** Languages of your own, from `defineLanguage`. */
  languages?: readonly LanguageDefinition[]
  /** Readers of your own kinds of file, and additions to the graph. */
  plugins?: readonly Plugin[]
  /** Stops the opening, which then rejects with the signal's reason. */
  signal?: AbortSignal
  onProgress?: (progress: Progress) => void
}

/** Indexes the folder `root`, which need not be a git repository. Nothing in it is run. */
export async function openRepo(root = '.', options: OpenOptions = {}): Promise<Repo> {
  options = checkCall('openRepo', {}, options, [
    'cache',
    'cacheDir',
    'exclude',
    'include',
    'languages',
    'onProgress',
    'plugins',
    'ref',
    'signal',
    'update',
  ])
  const { ref, update = ref === undefined ? 'always' : 'once', signal, onProgress } = options
  signal?.throwIfAborted()
  const folder = requireFolder(root)

  const indexer = new Indexer({
    root: folder,
    ref,
    version: await versionWith(options.languages),
    languages: options.languages,
    plugins: requirePlugins(options.plugins),
    include: requirePatterns('include', options.include),
    exclude: requirePatterns('exclude', options.exclude),
    cache: cacheFolderFor(folder, options),
    onProgress,
  })
  try {
    return new Repo(folderHost(indexer), update === 'always', await indexer.open(update === 'never', signal))
  } catch (error) {
    indexer.close()
    throw error
  }
}

/** Where a repository's cache is, unless it has none. */
export function cacheFolderFor(root: string, { cache = true, cacheDir }: OpenOptions): CacheFolder | undefined {
  const path = cacheDir === undefined ? join(root, '.codemap', 'cache') : resolve(cacheDir)
  return cache === false ? undefined : new CacheFolder(path, cacheDir === undefined, cache !== 'read-only')
}

/** The facts depend on the user's grammars and queries as they do on ours. */
async function versionWith(languages: readonly LanguageDefinition[] = []): Promise<string> {
  const { version } = await extractFiles([])
  if (languages.length === 0) return version
  const hash = createHash('sha256').update(version)
  for (const language of languages) {
    const { name, extensions, grammar, tags } = await defineLanguage(language)
    hash.update(JSON.stringify([name, extensions, tags])).update(grammar)
  }
  return hash.digest('hex').slice(0, version.length)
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
