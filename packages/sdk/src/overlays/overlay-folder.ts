/**
 * `.codemap/overlays`, with one JSON file for each overlay. Unlike the cache it is the user's data: a file that cannot
 * be read is reported and left where it is.
 *
 * @module
 */

import { randomBytes } from 'node:crypto'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { CodemapError } from '@codemap/core'
import { decodeSource } from '@codemap/extract'
import type { Overlay } from '@codemap/graph'
import { parseOverlay } from '@codemap/graph/records'
import { NO_OVERLAYS } from '../snapshot.js'

/** An overlay's file, with its content or the reason that it has none. */
export interface StoredOverlay {
  name: string
  overlay?: Overlay
  problem?: string
}

export const OVERLAYS_PATH = '.codemap/overlays'
const NAME = /^\w[\w.-]{0,99}$/

export class OverlayFolder {
  private readonly path: string
  private last = { stamps: new Map<StoredOverlay, string>(), all: NO_OVERLAYS }

  constructor(root: string) {
    this.path = join(root, OVERLAYS_PATH)
  }

  /** By name. It is the same list as last time unless a file has changed. */
  read(): readonly StoredOverlay[] {
    const stamps = new Map<StoredOverlay, string>()
    for (const name of this.names()) {
      const stats = fs.lstatSync(this.fileOf(name), { throwIfNoEntry: false })
      const stamp = `${name} ${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`
      const known = this.last.all.find((stored) => this.last.stamps.get(stored) === stamp)
      if (stats) stamps.set(known ?? this.load(name, stats), stamp)
    }
    const all = [...stamps.keys()]
    const isSame = all.length === this.last.all.length && all.every((stored, index) => stored === this.last.all[index])
    if (!isSame) this.last = { stamps, all: all.length > 0 ? all : NO_OVERLAYS }
    return this.last.all
  }

  /** Adds or replaces a file in one step, or throws and leaves all as it was. */
  write(name: string, overlay: Overlay): void {
    const draft = join(this.path, `${name}.${randomBytes(6).toString('hex')}.tmp`)
    try {
      if (this.isLinked()) throw new Error('it is behind a link, which is not followed')
      fs.mkdirSync(this.path, { recursive: true })
      const rules = join(dirname(this.path), '.gitignore')
      if ((fs.lstatSync(rules, { throwIfNoEntry: false })?.size ?? 0) === 0) fs.writeFileSync(rules, '*\n')
      fs.writeFileSync(draft, `${JSON.stringify(overlay)}\n`, { flag: 'wx', flush: true })
      fs.renameSync(draft, this.fileOf(name))
    } catch (cause) {
      if (fs.existsSync(draft)) fs.rmSync(draft)
      throw this.unwritable(cause)
    }
  }

  remove(name: string): void {
    const names = this.names()
    if (!names.includes(name))
      throw new CodemapError('invalid-argument', `there is no overlay named ${JSON.stringify(name)}`, {
        candidates: names,
      })
    try {
      fs.unlinkSync(this.fileOf(name))
    } catch (cause) {
      throw this.unwritable(cause)
    }
  }

  private names(): string[] {
    try {
      if (!fs.existsSync(this.path) || this.isLinked()) return []
      const files = fs.readdirSync(this.path).filter((file) => file.endsWith('.json'))
      return files.map((file) => file.slice(0, -'.json'.length)).sort()
    } catch {
      return []
    }
  }

  private load(name: string, stats: fs.Stats): StoredOverlay {
    if (!stats.isFile()) return { name, problem: 'the overlay is a link or a folder; replace it with a file' }
    try {
      return { name, overlay: parseOverlay(decodeSource(fs.readFileSync(this.fileOf(name))) ?? '') }
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException
      return { name, problem: error instanceof CodemapError ? message : `the overlay cannot be read (${code})` }
    }
  }

  private fileOf(name: string): string {
    return join(this.path, `${name}.json`)
  }

  /** A repository could ship these as links, to have files read or written outside itself. */
  private isLinked(): boolean {
    return [dirname(this.path), this.path].some((path) =>
      fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink(),
    )
  }

  private unwritable(cause: unknown): CodemapError {
    const { code, message } = cause as NodeJS.ErrnoException
    return new CodemapError(
      'invalid-root',
      `${this.path} cannot be written (${code ?? message}); make it a writable folder`,
      { cause },
    )
  }
}

export function requireOverlayName(name: string): string {
  if (typeof name === 'string' && NAME.test(name)) return name
  throw new CodemapError(
    'invalid-argument',
    `an overlay's name must be letters, digits, dots and dashes, got ${JSON.stringify(name)}; pass "checkout"`,
  )
}
