import { closeSync, constants, openSync, readFileSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { type FileContent, type FileSource, LARGEST_FILE, tooLarge, unreadable } from './file-source.js'
import { listFiles } from './list-files.js'

/** Reading pauses after this many files, so that timers and signals are heard. */
const BETWEEN_PAUSES = 500

/** The files that git would list, tracked or not, and those in the folders of `includeIgnored`. */
export async function workingTree(
  root: string,
  includeIgnored?: readonly string[],
  earlier?: FileSource,
): Promise<FileSource> {
  const { files, repositories, diagnostics } = await listFiles(root, includeIgnored, earlier?.paths)
  return {
    paths: [...files.keys()].sort(),
    repositories,
    diagnostics,
    stampOf: (path) => files.get(path)?.stamp,
    async *read(paths, largest = LARGEST_FILE) {
      for (const [index, path] of paths.entries()) {
        const content = contentOf(root, path, files.get(path)?.size ?? 0, largest)
        if (content) yield content
        if (index % BETWEEN_PAUSES === BETWEEN_PAUSES - 1) await setImmediate()
      }
    },
  }
}

function contentOf(root: string, path: string, size: number, largest: number): FileContent | undefined {
  if (size > largest) return tooLarge(path, size)
  let descriptor: number | undefined
  try {
    // It may have become a link or a pipe since it was listed.
    descriptor = openSync(`${root}/${path}`, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK)
    const bytes = readFileSync(descriptor)
    return { path, bytes: bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes) }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    return code === 'ENOENT' ? undefined : unreadable(path, `cannot be read (${code})`)
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}
