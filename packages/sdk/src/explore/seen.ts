/**
 * Handles for what earlier answers showed. A handle names a list of keys in the cache folder, and so stays short. With
 * no cache to write to, it carries the keys itself.
 *
 * @module
 */
import { CodemapError } from '@codemap/core'
import { hashText } from '@codemap/core/internal'
import type { CacheFolder } from '../store/cache-folder.js'

const FORMAT = '1'
const KEY_LENGTH = 6
/** Older keys are forgotten, which at worst shows something again. */
const MOST_KEYS = { stored: 2000, carried: 60 }
const MOST_HANDLES = 500

export class Seen {
  readonly keys: string[]
  /** The handle is from another cache, or has since been removed from this one. */
  readonly isLost: boolean
  private readonly cache: CacheFolder | undefined

  constructor(handle: string | undefined, cache: CacheFolder | undefined) {
    if (handle !== undefined && (typeof handle !== 'string' || !/^(s[\da-f]{10}|k([\da-z]{6})*)$/.test(handle)))
      throw new CodemapError(
        'invalid-argument',
        `${JSON.stringify(handle)} is not a seen handle; pass the one from an earlier answer`,
      )
    const stored = handle?.startsWith('s') ? cache?.read<string[]>(`seen.${handle}`, FORMAT) : undefined
    this.keys =
      stored ?? (handle?.startsWith('k') ? (handle.slice(1).match(new RegExp(`.{${KEY_LENGTH}}`, 'g')) ?? []) : [])
    this.isLost = handle?.startsWith('s') === true && !stored
    this.cache = cache?.canWrite() ? cache : undefined
  }

  /** A key for a text of the caller's own. */
  keyFor(text: string): string {
    return hashText(text).toString(36).padStart(KEY_LENGTH, '0')
  }

  /** The handle for these keys and the earlier ones. */
  handleWith(keys: string[]): string {
    const all = this.with(keys)
    return this.cache ? `s${this.cache.nameFor(all.join())}` : `k${all.join('')}`
  }

  save(keys: string[]): string {
    const handle = this.handleWith(keys)
    try {
      this.cache?.write(`seen.${handle}`, FORMAT, this.with(keys))
      this.cache?.keepLatest('seen.', MOST_HANDLES)
    } catch {
      // A later call says that the handle is lost, and shows everything.
    }
    return handle
  }

  private with(keys: string[]): string[] {
    return [...new Set([...this.keys, ...keys])].slice(-MOST_KEYS[this.cache ? 'stored' : 'carried'])
  }
}
