/**
 * The folder that holds the cache. Any number of processes share it with no lock: a file gets its name by a rename
 * once it is whole, and one that is damaged, foreign or of another version reads as absent. No writer waits for the disk,
 * since what a power cut leaves half written fails its checksum.
 *
 * @module
 */
import { createHash, randomBytes } from 'node:crypto'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { crc32 } from 'node:zlib'

/** After this long, a file that nothing names is litter even if some process has its writer's id. */
const ABANDONED_MS = 10 * 60_000
const SEAL_LENGTH = 65

interface Form {
  encode(data: unknown): Uint8Array
  decode(bytes: Uint8Array): unknown
}

const AS_JSON: Form = {
  encode: (data) => Buffer.from(JSON.stringify(data)),
  decode: (bytes) => JSON.parse(new TextDecoder().decode(bytes)),
}
/** For maps and typed arrays. */
export const AS_TABLE: Form = { encode: serialize, decode: deserialize }

export class CacheFolder {
  /** A `managed` folder is the repository's own `.codemap/cache`. */
  constructor(
    readonly path: string,
    private readonly managed: boolean,
    readonly writable: boolean,
  ) {}

  /** The data that `write` stored under this name and version. */
  read<Data>(name: string, version: string, form = AS_JSON): Data | undefined {
    try {
      const file = join(this.path, name)
      if (this.isLinked() || !fs.lstatSync(file).isFile()) return undefined
      const bytes = fs.readFileSync(file)
      const body = bytes.subarray(SEAL_LENGTH)
      if (bytes.toString('latin1', 0, SEAL_LENGTH) === this.sealOf(version, file, body))
        return form.decode(body) as Data
    } catch {
      // A cache is only ever a shortcut.
    }
    return undefined
  }

  /** Replaces a file in one step, or throws and leaves it as it was. */
  write(name: string, version: string, data: unknown, form = AS_JSON): void {
    this.create()
    const draft = this.newName(name, 'tmp')
    const body = form.encode(data)
    try {
      const file = join(this.path, draft)
      fs.writeFileSync(file, '', { flag: 'wx' })
      for (const part of [this.sealOf(version, file, body), body]) fs.writeFileSync(file, part, { flag: 'a' })
      fs.renameSync(file, join(this.path, name))
    } catch (error) {
      this.remove(draft)
      throw error
    }
  }

  /** A short name that stands for a text. */
  nameFor(text: string): string {
    return createHash('sha256').update(text).digest('hex').slice(0, 10)
  }

  /** Whether a write is allowed and likely to succeed. */
  canWrite(): boolean {
    try {
      if (this.writable) this.create()
      fs.accessSync(this.path, fs.constants.W_OK)
      return this.writable
    } catch {
      return false
    }
  }

  /** Once over `most` files have names that start with `prefix`, removes the older half. */
  keepLatest(prefix: string, most: number): void {
    const names = fs.readdirSync(this.path).filter((name) => name.startsWith(prefix))
    if (names.length <= most) return
    const times = new Map(
      names.map((name) => [name, fs.lstatSync(join(this.path, name), { throwIfNoEntry: false })?.mtimeMs ?? 0]),
    )
    for (const [name] of [...times].sort((a, b) => b[1] - a[1]).slice(most / 2)) this.remove(name)
  }

  create(): void {
    if (this.isLinked()) throw new Error(`${this.path} is behind a link, which is not followed`)
    fs.mkdirSync(this.path, { recursive: true })
    const rules = join(dirname(this.path), '.gitignore')
    // An empty one is what a kill or a full disk leaves.
    if (this.managed && (fs.lstatSync(rules, { throwIfNoEntry: false })?.size ?? 0) === 0)
      fs.writeFileSync(rules, '*\n')
  }

  /** A name that no other file has, for a file that belongs to the file `owner`. */
  newName(owner: string, extension: 'pack' | 'tmp'): string {
    return `${owner}-${process.pid}-${randomBytes(6).toString('hex')}.${extension}`
  }

  /** What tells one file of this name from the next. */
  identityOf(name: string): string | undefined {
    try {
      const { ino, ctimeMs } = fs.lstatSync(join(this.path, name))
      return `${ino} ${ctimeMs}`
    } catch {
      return undefined
    }
  }

  /** The files that belong to `owner`, but those that another process may be about to name. */
  finishedFilesOf(owner: string): string[] {
    return fs.readdirSync(this.path).filter((name) => {
      const [, stem, writer] = /^(\w+)-(\d+)-[\da-f]{12}\.(?:pack|tmp)$/.exec(name) ?? []
      if (stem !== owner) return false
      const written = fs.lstatSync(join(this.path, name), { throwIfNoEntry: false })?.mtimeMs ?? 0
      return Number(writer) === process.pid || !isRunning(Number(writer)) || written < Date.now() - ABANDONED_MS
    })
  }

  remove(name: string): void {
    try {
      if (this.writable) fs.unlinkSync(join(this.path, name))
    } catch {
      // Another process was first, or a later one will try again.
    }
  }

  /** A repository could ship these as links, to have files read or written outside itself. */
  private isLinked(): boolean {
    const isLink = (path: string): boolean => fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true
    return this.managed && [dirname(this.path), this.path].some(isLink)
  }

  /** The seal has the inodes of the folder and the file, so that a cache which came with a repository is not believed. */
  private sealOf(version: string, file: string, body: Uint8Array): string {
    const inodes = [this.path, file].map((path) => fs.statSync(path, { bigint: true }).ino)
    return `${createHash('sha256')
      .update(`${version} ${inodes} ${crc32(body)}`)
      .digest('hex')}\n`
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}
