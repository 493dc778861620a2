/**
 * The facts of the files last indexed, by content. It is only ever a shortcut: a cache that is damaged, foreign or of
 * another version reads as empty, and one that cannot be written is not written.
 *
 * @module
 */
import { createHash, randomUUID } from 'node:crypto'
import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Facts, FileFacts } from '@codemap/core'

/** Facts by `contentKey`, and the languages that they need. */
export interface KnownFacts {
  files: Map<string, FileFacts>
  languages: Facts['languages']
}

/** Where the cache is. A `managed` one is the repository's own `.codemap/cache`. */
export interface CacheLocation {
  folder: string
  managed: boolean
}

const FILE_NAME = 'facts'

/** Facts depend on a file's text and language, and for a manifest on its name. */
export function contentKey(path: string, language: string, bytes: Uint8Array): string {
  const kind = language === 'manifest' ? path : language
  return createHash('sha256').update(`${kind}\0`).update(bytes).digest('base64')
}

export function readCache({ folder }: CacheLocation, version: string): KnownFacts | undefined {
  try {
    const file = join(folder, FILE_NAME)
    if (!lstatSync(file).isFile()) return undefined
    const [seal, ...lines] = splitLines(readFileSync(file))
    if (seal.toString() !== sealOf(folder, version, lines)) return undefined
    const [languages, ...files] = lines.map((line) => JSON.parse(line.toString()))
    return { languages, files: new Map(files) }
  } catch {
    return undefined
  }
}

export function writeCache(
  { folder, managed }: CacheLocation,
  version: string,
  { files, languages }: KnownFacts,
): void {
  const draft = join(folder, `${FILE_NAME}.${randomUUID()}.tmp`)
  try {
    // A repository could ship these as links, to have files written outside itself.
    if (
      managed &&
      [dirname(folder), folder].some((path) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
    )
      return
    mkdirSync(folder, { recursive: true })
    const rules = join(dirname(folder), '.gitignore')
    if (managed && !existsSync(rules)) writeFileSync(rules, '*\n', { flag: 'wx' })
    // One line a file, since the whole may be longer than a string can be.
    const lines = [languages, ...files].map((entry) => Buffer.from(JSON.stringify(entry)))
    const newline = Buffer.from('\n')
    writeFileSync(
      draft,
      Buffer.concat([Buffer.from(sealOf(folder, version, lines)), ...lines].flatMap((line) => [line, newline])),
    )
    renameSync(draft, join(folder, FILE_NAME))
  } catch {
    if (existsSync(draft)) rmSync(draft, { force: true })
  }
}

/** The folder's inode is part of the seal, so that a cache which came with a repository is not believed. */
function sealOf(folder: string, version: string, lines: Buffer[]): string {
  const hash = createHash('sha256').update(`${version} ${statSync(folder, { bigint: true }).ino}`)
  for (const line of lines) hash.update(line)
  return hash.digest('hex')
}

function splitLines(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = []
  for (let start = 0, end = bytes.indexOf(10); end >= 0; start = end + 1, end = bytes.indexOf(10, start))
    lines.push(bytes.subarray(start, end))
  return lines
}
