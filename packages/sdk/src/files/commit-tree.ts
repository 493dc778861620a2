import { runGit } from '@codemap/cochange/git'
import { CodemapError, compareText } from '@codemap/core'
import { type FileContent, type FileSource, isForeign, LARGEST_FILE, tooLarge } from './file-source.js'

/** A commit's files. */
export interface CommitTree extends FileSource {
  commit: string
  /** Each file's blob id. */
  blobs: Map<string, string>
}

/** How many blobs one git process is asked for, which bounds the memory that their bytes take. */
const BATCH = 1000

/** The files of the commit `ref` that are under `root`, read with no checkout. */
export async function commitTree(root: string, ref: string): Promise<CommitTree> {
  const commit = await commitId(root, ref)
  if (!commit) {
    throw new CodemapError(
      'invalid-argument',
      `no commit is named ${JSON.stringify(ref)} in ${root}; pass a branch, a tag or a commit id, with git installed`,
    )
  }
  const blobs = new Map<string, string>()
  for (const entry of new TextDecoder().decode(await runGit(root, ['ls-tree', '-r', '-z', commit])).split('\0')) {
    const [, id, path] = /^100\d+ blob (\w+)\t(.+)$/s.exec(entry) ?? []
    if (path && !isForeign(path)) blobs.set(path, id)
  }
  return {
    commit,
    blobs,
    paths: [...blobs.keys()].sort(compareText),
    async *read(paths) {
      for (let start = 0; start < paths.length; start += BATCH) {
        const batch = paths.slice(start, start + BATCH)
        yield* splitBlobs(
          batch,
          await runGit(root, ['cat-file', '--batch'], batch.map((path) => `${blobs.get(path)}\n`).join('')),
        )
      }
    },
  }
}

/** The id of the commit that `ref` names, if there is one and git can tell. */
export async function commitId(root: string, ref: string): Promise<string | undefined> {
  if (typeof ref !== 'string' || ref.startsWith('-')) return undefined
  const output = await runGit(root, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]).catch(() => undefined)
  return output && new TextDecoder().decode(output).trim()
}

/** Each blob comes as `ID blob SIZE`, its bytes and a newline; or as `ID missing`. */
function* splitBlobs(paths: string[], output: Uint8Array): Iterable<FileContent> {
  let offset = 0
  for (const path of paths) {
    const start = output.indexOf(10, offset) + 1
    const size = Number(new TextDecoder().decode(output.subarray(offset, start)).split(' ')[2])
    offset = Number.isNaN(size) ? start : start + size + 1
    if (Number.isNaN(size))
      yield { path, code: 'unreadable', message: 'its blob is not in this clone, so it was skipped' }
    else yield size > LARGEST_FILE ? tooLarge(path, size) : { path, bytes: output.subarray(start, start + size) }
  }
}
