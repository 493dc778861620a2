/** The files that init edits. They are edited in memory, in their own encoding, and written all or not at all. */
import { isUtf8 } from 'node:buffer'
import { randomBytes } from 'node:crypto'
import * as fs from 'node:fs'
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path'
import { CodemapError } from '@codemap/core'

export interface ProjectFile {
  /** From the root, with links resolved. */
  readonly name: string
  /** Without its byte order mark. It is absent if the file is. */
  text?: string
}

export interface Change {
  file: string
  before?: string
  after?: string
}

interface Original {
  bytes?: Buffer
  text?: string
  mode?: number
  encode(text: string): Buffer
}

/** Throws an error that names the file, and the line of `offset`. */
export function refuse({ name, text = '' }: ProjectFile, problem: string, offset?: number): never {
  const line = offset === undefined ? '' : `:${text.slice(0, offset).split(/\r\n|\n|\r/).length}`
  throw new CodemapError('invalid-config', `${name}${line}: ${problem}. Nothing was written`)
}

export class ProjectFiles {
  readonly root: string
  private readonly opened = new Map<string, { file: ProjectFile; original: Original }>()
  private readonly kept = new Set<string>()

  constructor(root: string) {
    if (!fs.existsSync(root) || !fs.statSync(root).isDirectory())
      throw new CodemapError(
        'invalid-root',
        `${resolve(root)} is not a folder; pass the repository's folder as the root`,
      )
    this.root = fs.realpathSync(root)
  }

  /** The file at a path from the root, whether or not it exists. Set its `text` to edit it. */
  open(path: string): ProjectFile {
    const name = this.follow(path)
    const known = this.opened.get(name)
    if (known) return known.file
    const original = readOriginal(join(this.root, name), name)
    const file = { name, text: original.text }
    this.opened.set(name, { file, original })
    return file
  }

  /** Whether a file can be opened and has a match of a pattern in it. */
  mentions(path: string, pattern: RegExp): boolean {
    try {
      return pattern.test(this.open(path).text ?? '')
    } catch {
      return false
    }
  }

  /** The folders on the way to a file that exist and are empty. */
  emptyFoldersAbove({ name }: ProjectFile): string[] {
    const isEmpty = (path: string): boolean => fs.existsSync(path) && fs.readdirSync(path).length === 0
    return foldersAbove(name).filter((folder) => isEmpty(join(this.root, folder)))
  }

  /** Any other folder goes with its last file. */
  keepFolders(names: Iterable<string>): void {
    for (const name of names) this.kept.add(name)
  }

  changes(): Change[] {
    return [...this.opened.values()].flatMap(({ file, original }) =>
      file.text === original.text ? [] : { file: file.name, before: original.text, after: file.text },
    )
  }

  write(): void {
    const steps = this.changes().map(({ file, after }) => {
      const { original } = this.opened.get(file) as { original: Original }
      return { file, original, bytes: after === undefined ? undefined : original.encode(after) }
    })
    for (const [index, { file, original, bytes }] of steps.entries()) {
      try {
        if (original.bytes) fs.accessSync(join(this.root, file), fs.constants.W_OK)
        this.put(file, bytes, original.mode)
      } catch (error) {
        for (const done of steps.slice(0, index)) this.put(done.file, done.original.bytes, done.original.mode)
        refuse(
          { name: file },
          `it cannot be written (${(error as NodeJS.ErrnoException).code}); see to that and run init again`,
        )
      }
    }
  }

  /** Replaces a file in one step, or removes it. */
  private put(name: string, bytes: Buffer | undefined, mode: number | undefined): void {
    const path = join(this.root, name)
    if (!bytes) {
      fs.rmSync(path)
      for (const folder of foldersAbove(name)) {
        if (this.kept.has(folder) || fs.readdirSync(join(this.root, folder)).length > 0) return
        fs.rmdirSync(join(this.root, folder))
      }
      return
    }
    const draft = join(dirname(path), `.${basename(path)}.${randomBytes(6).toString('hex')}.tmp`)
    fs.mkdirSync(dirname(path), { recursive: true })
    try {
      fs.writeFileSync(draft, bytes, { flag: 'wx', mode, flush: true })
      if (mode !== undefined) fs.chmodSync(draft, mode)
      fs.renameSync(draft, path)
    } finally {
      fs.rmSync(draft, { force: true })
    }
  }

  /** Resolves each link on the way. One that leads out of the repository, or into git's own folder, is refused. */
  private follow(path: string): string {
    let real = this.root
    const parts = path.split('/')
    for (const [index, part] of parts.entries()) {
      const here = { name: parts.slice(0, index + 1).join('/') }
      real = join(real, part)
      if (fs.lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink()) {
        if (!fs.existsSync(real)) refuse(here, 'it is a link that leads nowhere; remove the link')
        real = fs.realpathSync(real)
        const way = relative(this.root, real)
        if (isAbsolute(way) || way.split(sep).some((step) => step === '..' || step.toLowerCase() === '.git'))
          refuse(here, `it is a link that leads out of the repository, to ${real}; replace the link with a copy`)
      }
      const isLast = index === parts.length - 1
      const stats = fs.statSync(real, { throwIfNoEntry: false })
      if (stats && !(isLast ? stats.isFile() : stats.isDirectory()))
        refuse(here, `it is not a ${isLast ? 'file' : 'folder'}; move it away`)
    }
    return relative(this.root, real).replaceAll(sep, '/')
  }
}

/** Nearest first, and without the root. */
function foldersAbove(name: string): string[] {
  const folder = posix.dirname(name)
  return folder === '.' ? [] : [folder, ...foldersAbove(folder)]
}

/** Decodes a file in such a way that encoding gives every byte back, even those that are not valid. */
function readOriginal(path: string, name: string): Original {
  let bytes: Buffer
  try {
    bytes = fs.readFileSync(path)
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT') return { encode: (text) => Buffer.from(text) }
    return refuse({ name }, `it cannot be read (${code}); see to that and run init again`)
  }
  const [mark = ''] = /^(fffe|feff|efbbbf)/.exec(bytes.toString('hex', 0, 3)) ?? []
  const body = Buffer.from(bytes.subarray(mark.length / 2))
  const encoding = mark.length === 4 ? 'utf16le' : isUtf8(body) ? 'utf8' : 'latin1'
  const inOrder = (buffer: Buffer): Buffer => (mark === 'feff' ? buffer.swap16() : buffer)
  const isWhole = encoding !== 'utf16le' || body.length % 2 === 0
  const text = isWhole ? inOrder(body).toString(encoding) : undefined
  if (text === undefined || text.includes('\0')) refuse({ name }, 'it is not text; save it as UTF-8')
  const encode = (edited: string): Buffer => {
    const encoded = Buffer.from(edited, encoding)
    if (encoded.toString(encoding) !== edited)
      refuse({ name }, "its encoding cannot spell codemap's path; save it as UTF-8")
    return Buffer.concat([Buffer.from(mark, 'hex'), inOrder(encoded)])
  }
  return { bytes, text, mode: fs.statSync(path).mode & 0o7777, encode }
}
