/**
 * Tells when files may have changed. An event only sets off a check of the content, so no event needs to be understood
 * and one watch for each folder is enough. The watching libraries, and Node's own recursion on Linux, take one for each
 * file, which runs out on large repositories. On Windows a watched folder keeps those above it from being renamed, so
 * the root alone is watched there, with the system's own recursion.
 *
 * @module
 */
import { type FSWatcher, lstatSync, realpathSync, watch } from 'node:fs'
import { join, posix } from 'node:path'
import { CodemapError } from '@codemap/core'
import { attempt } from './files/attempt.js'
import { hasOwnRepository } from './files/checkouts.js'
import { readConfig } from './files/config-file.js'
import { isForeign } from './files/file-source.js'
import { walkFolder } from './files/walk-folder.js'
import type { Update } from './snapshot.js'

/** Options of `repo.watch`. */
export interface WatchOptions {
  /** Called after each update that changed something. */
  onUpdate?: (update: Update) => void
  /** Called when an update fails, as it does while the configuration is damaged. Watching goes on. */
  onError?: (error: Error) => void
  /** How long files must be quiet before an update, in milliseconds. Default 100. */
  debounce?: number
  /** Stops the watching. */
  signal?: AbortSignal
}

/** The result of `repo.watch`. */
export interface Watcher {
  close(): void
}

/** The repository to keep current. */
export interface Watched {
  root: string
  /** Its files now. A tracked one may be in a folder that git ignores. */
  paths(): string[]
  /** It also calls `onUpdate`. */
  refresh(): Promise<unknown>
  onClose(): void
}

/** Files that never fall quiet delay an update by no more than this many debounces. */
const MOST_DEBOUNCES = 20
/** How often to check where the system has no watch left to give. */
const POLL_MS = 2000

export class FolderWatcher implements Watcher {
  private readonly watches = new Map<string, { inode: number; watcher: FSWatcher }>()
  private timer?: NodeJS.Timeout
  private deadline = Number.POSITIVE_INFINITY
  private state: 'idle' | 'updating' | 'behind' | 'closed' = 'idle'
  private polls = false
  /** Those in which a file may matter, from the root. */
  private folders = new Set<string>()

  constructor(
    private readonly repo: Watched,
    private readonly options: WatchOptions,
  ) {
    const { debounce = 100, signal } = options
    if (!(Number.isFinite(debounce) && debounce >= 0))
      throw new CodemapError('invalid-argument', `debounce must be milliseconds, got ${debounce}; pass 100`)
    signal?.throwIfAborted()
    signal?.addEventListener('abort', this.close)
    this.watchFolders()
    this.schedule()
  }

  readonly close = (): void => {
    this.state = 'closed'
    this.options.signal?.removeEventListener('abort', this.close)
    clearTimeout(this.timer)
    for (const { watcher } of this.watches.values()) watcher.close()
    this.watches.clear()
    this.repo.onClose()
  }

  private schedule(delay = this.options.debounce ?? 100): void {
    if (this.state === 'updating') this.state = 'behind'
    if (this.state !== 'idle') return
    const now = performance.now()
    this.deadline = Math.min(this.deadline, now + delay * MOST_DEBOUNCES)
    clearTimeout(this.timer)
    this.timer = setTimeout(() => this.update(), Math.max(0, Math.min(delay, this.deadline - now)))
  }

  private async update(): Promise<void> {
    this.state = 'updating'
    this.deadline = Number.POSITIVE_INFINITY
    try {
      // New folders are watched first, so that a file is either seen by this update or sets off the next.
      this.watchFolders()
      await this.repo.refresh()
    } catch (error) {
      if (!this.is('closed')) this.options.onError?.(error as Error)
    }
    if (this.is('closed')) return
    const isBehind = this.is('behind')
    this.state = 'idle'
    if (isBehind || this.polls) this.schedule(isBehind ? undefined : POLL_MS)
  }

  private is(state: FolderWatcher['state']): boolean {
    return this.state === state
  }

  private watchFolders(): void {
    const { root } = this.repo
    this.folders = foldersToWatch(root, this.repo.paths())
    const recursive = process.platform === 'win32'
    const folders = recursive ? new Set(['']) : this.folders
    for (const folder of this.watches.keys()) if (!folders.has(folder)) this.unwatch(folder)
    this.polls = false
    for (const folder of folders) {
      try {
        const inode = lstatSync(join(root, folder)).ino
        if (this.watches.get(folder)?.inode === inode) continue
        this.unwatch(folder)
        const watcher = watch(join(root, folder), { recursive }, (kind, name) => {
          // The folder itself went. Another may take its name, and even its inode.
          if (kind === 'rename' && name === posix.basename(folder)) this.unwatch(folder)
          const path = recursive ? (name ?? '').replaceAll('\\', '/') : (name ?? '')
          const matters = !path.includes('/') || this.folders.has(posix.dirname(path))
          if (matters && !isForeign(path)) this.schedule()
        })
        this.watches.set(folder, { inode, watcher: watcher.on('error', () => this.unwatch(folder)) })
        // A folder may have been made inside it between the walk and the watch.
        this.schedule()
      } catch (error) {
        this.polls ||= !['ENOENT', 'ENOTDIR', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')
      }
    }
  }

  private unwatch(folder: string): void {
    this.watches.get(folder)?.watcher.close()
    this.watches.delete(folder)
  }
}

/** The folders that git does not ignore, those of `includeIgnored`, and any other that has one of `paths` in it. */
function foldersToWatch(root: string, paths: string[]): Set<string> {
  const holders = new Set([''])
  for (const path of paths)
    for (let folder = posix.dirname(path); folder !== '.' && !holders.has(folder); folder = posix.dirname(folder))
      holders.add(folder)
  const folders = new Set(holders)
  const ignored = attempt(() => readConfig(root).includeIgnored) ?? []
  const tops = new Set([
    '',
    ...ignored.filter((top) => attempt(() => realpathSync(join(root, top))) === join(root, top)),
  ])
  for (const top of tops) {
    const walk = walkFolder(join(root, top), { isIgnored: ignored.includes(top) && !hasOwnRepository(join(root, top)) })
    for (const folder of walk.folders) folders.add(folder === '' ? top : posix.join(top, folder))
    for (const inner of walk.repositories) if (holders.has(posix.join(top, inner))) tops.add(posix.join(top, inner))
  }
  return folders
}
