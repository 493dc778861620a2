/**
 * Whether git would store a file as a given blob. On the way in, git may convert line endings, `ident` and encodings,
 * which it is left to do, and may run a filter, which is a program that the repository names and so is never run.
 *
 * @module
 */
import { createHash } from 'node:crypto'
import { accessSync, constants, createReadStream, lstatSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { CodemapError } from '@codemap/core'
import { attempt } from './attempt.js'
import { blobIdOf } from './blob-id.js'
import { gitFields, gitText } from './git-output.js'

/** The arguments that switch off every filter that is configured for a repository. */
export async function filtersOff(folder: string): Promise<string[]> {
  const keys = await gitFields(folder, ['config', '-z', '--list', '--name-only'])
  const names = new Set(keys.flatMap((key) => /^filter\.(.*)\.\w+$/s.exec(key)?.[1] ?? []))
  return [...names].flatMap((name) => {
    if (/[=\ufffd]/.test(name)) {
      throw new CodemapError(
        'history-unreadable',
        `the git filter ${JSON.stringify(name)} of ${folder} cannot be switched off, so no files were compared; rename it`,
      )
    }
    return ['clean=', 'smudge=', 'process=', 'required=false'].flatMap((setting) => ['-c', `filter.${name}.${setting}`])
  })
}

/** The ids of files' bytes as they are, with nothing converted. What is known spares reading a file. */
export interface PlainIds {
  get(name: string): string | undefined
  set(name: string, id: string): void
}

/** The way to `folder` from the top of its repository, with a slash at its end unless it is empty. */
export async function prefixOf(folder: string): Promise<string> {
  return (await gitText(folder, ['rev-parse', '--show-prefix'])).slice(0, -1)
}

/**
 * Those of some files, named from `folder`, that would be stored as the blob given for each. `off` is from `filtersOff`,
 * and `prefix` from `prefixOf`.
 */
export async function unchangedAmong(
  folder: string,
  blobs: Map<string, string>,
  { off, prefix, plain }: { off: string[]; prefix: string; plain: PlainIds },
): Promise<string[]> {
  const unchanged: string[] = []
  let left: string[] = []
  const unknown = new Set<string>()
  for (const [name, blob] of blobs) {
    const known = plain.get(name)
    if (known === blob) {
      unchanged.push(name)
      continue
    }
    if (known?.length !== blob.length) unknown.add(name)
    const path = join(folder, name)
    const target = attempt(() => readlinkSync(path, 'buffer'))
    if (target && idLike(target, blob) === blob) unchanged.push(name)
    else if (attempt(() => isReadableFile(path))) left.push(name)
  }
  const settle = (ids: (string | undefined)[]): void => {
    for (const [index, name] of left.entries()) if (ids[index] === blobs.get(name)) unchanged.push(name)
    left = left.filter((name, index) => ids[index] !== blobs.get(name))
  }
  const hash = async (names: string[], ...flags: string[]): Promise<string[]> => {
    const paths = names.map((name) => `"${(prefix + name).replace(/["\\\n\r]/g, escaped)}"\n`).join('')
    return paths ? (await gitText(folder, [...off, 'hash-object', ...flags, '--stdin-paths'], paths)).split('\n') : []
  }
  // Unconverted too, since git leaves alone the line endings of a file that was committed with CRLF.
  const unread = left.filter((name) => unknown.has(name))
  const ids = await hash(unread, '--no-filters')
  const found = new Map(unread.map((name, index) => [name, ids[index]]))
  for (const [name, id] of found) plain.set(name, id)
  settle(left.map((name) => found.get(name)))
  settle(await hash(left))
  if (off.length > 0 && left.length > 0) settle(await filteredIds(folder, left, blobs))
  return unchanged
}

/**
 * What a filter would make of each file that has one, where that can be known: the file has not been touched since git
 * last ran the filter, or the filter is that of LFS.
 */
async function filteredIds(
  folder: string,
  names: string[],
  blobs: Map<string, string>,
): Promise<(string | undefined)[]> {
  const attributes = await gitFields(folder, ['check-attr', '-z', '--stdin', 'filter'], `${names.join('\0')}\0`)
  const filters = names.map((_, index) => attributes[index * 3 + 2])
  if (filters.every((filter) => filter === 'unspecified')) return []
  const staged = await stagedFiles(folder)
  const ids: (string | undefined)[] = []
  for (const [index, name] of names.entries()) {
    const [path, known] = [join(folder, name), staged.get(name)]
    if (filters[index] === 'unspecified') ids.push(undefined)
    else if (known && known.stamp === attempt(() => stampAsGitKeepsIt(path))) ids.push(known.blob)
    else ids.push(filters[index] === 'lfs' ? idLike(await lfsPointer(path), blobs.get(name)) : undefined)
  }
  return ids
}

/** git's index, which it distrusts for the files that were written in the same second as the index itself. */
async function stagedFiles(folder: string): Promise<Map<string, { blob: string; stamp: string }>> {
  const listed = await gitText(folder, ['ls-files', '-z', '--stage', '--debug'])
  const entries = listed.matchAll(/^\d+ (\w+) 0\t([^\0]+)\0.*\n {2}mtime: (\d+:\d+)\n.*\n.*\n {2}size: (\d+)/gm)
  return new Map([...entries].map(([, blob, name, time, size]) => [name, { blob, stamp: `${time} ${size}` }]))
}

function stampAsGitKeepsIt(path: string): string {
  const { mtimeNs, size } = lstatSync(path, { bigint: true })
  return `${mtimeNs / 1_000_000_000n}:${mtimeNs % 1_000_000_000n} ${BigInt.asUintN(32, size)}`
}

async function lfsPointer(path: string): Promise<Uint8Array> {
  const hash = createHash('sha256')
  const stream = createReadStream(path)
  for await (const chunk of stream) hash.update(chunk)
  return Buffer.from(
    `version https://git-lfs.github.com/spec/v1\noid sha256:${hash.digest('hex')}\nsize ${stream.bytesRead}\n`,
  )
}

function isReadableFile(path: string): boolean {
  accessSync(path, constants.R_OK)
  return lstatSync(path).isFile()
}

/** The id of some content, by the hash that made `other`. */
function idLike(bytes: Uint8Array, other: string | undefined): string {
  return blobIdOf(bytes, other?.length === 64 ? 'sha256' : 'sha1')
}

function escaped(character: string): string {
  return `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`
}
