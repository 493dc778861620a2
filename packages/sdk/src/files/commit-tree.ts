import { existsSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { runGit, whyGitFailed } from '@codemap/cochange/internal'
import { CodemapError, type Diagnostic } from '@codemap/core'
import { compareText } from '@codemap/core/internal'
import { checkoutAround, hasOwnRepository } from './checkouts.js'
import {
  type FileContent,
  type FileSource,
  isForeign,
  LARGEST_FILE,
  misnamed,
  type Repository,
  tooLarge,
  unreadable,
} from './file-source.js'
import { gitFields, gitText } from './git-output.js'
import { repositoriesIn } from './list-files.js'

/** A commit's files. */
export interface CommitTree extends FileSource {
  blobs: Map<string, string>
  repositories: Required<Repository>[]
}

/** How many bytes one git process is asked for. */
const BATCH = 32 << 20

/**
 * The files of the commit `ref` that are under `root`, read with no checkout. A submodule that is checked out is read
 * at the commit recorded for it. In a folder of repositories, each is read at its own `ref`.
 */
export async function commitTree(root: string, ref: string): Promise<CommitTree> {
  const commit = await commitId(root, ref)
  const repositories = commit ? [{ prefix: '', commit }] : await commitsUnder(root, ref)
  const blobs = new Map<string, string>()
  const diagnostics: Diagnostic[] = []
  for (const { prefix, commit } of repositories) {
    for (const entry of await gitFields(join(root, prefix), ['ls-tree', '-r', '-z', commit])) {
      const [, kind, id, name] = /^1[06]0\d+ (blob|commit) (\w+)\t(.+)$/s.exec(entry) ?? []
      const path = prefix + name
      if (!name || isForeign(path)) continue
      if (path.includes('\ufffd') && !existsSync(join(root, path))) diagnostics.push(misnamed(path))
      else if (kind === 'blob') blobs.set(path, id)
      else if (!isCheckedOut(join(root, path))) continue
      else if (await commitId(join(root, path), id)) repositories.push({ prefix: `${path}/`, commit: id })
      else {
        const message = `this submodule lacks the commit ${id}, so it was skipped; fetch that commit`
        diagnostics.push({ file: path, code: 'unreadable', message })
      }
    }
  }
  return {
    commit,
    blobs,
    repositories,
    diagnostics,
    paths: [...blobs.keys()].sort(compareText),
    stampOf: () => undefined,
    async *read(paths, largest) {
      const holders = paths.map((path) => repositories.findLast(({ prefix }) => path.startsWith(prefix)))
      for (const repository of repositories) {
        const own = paths.filter((_, index) => holders[index] === repository)
        yield* readBlobs(join(root, repository.prefix), own, blobs, repository.commit, largest)
      }
    },
  }
}

/** The id of the commit that `ref` names, if there is one. Throws where git will not say. */
export async function commitId(root: string, ref: string): Promise<string | undefined> {
  if (typeof ref !== 'string' || ref.startsWith('-')) return undefined
  try {
    return (await gitText(root, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`])).trim()
  } catch (error) {
    const why = whyGitFailed(error)
    if (why === 'distrusted' || (why === 'no-git' && checkoutAround(root))) throw error
    return undefined
  }
}

/** The same, with an error if there is none. */
export async function requireCommit(root: string, ref: string): Promise<string> {
  return (await commitId(root, ref)) ?? refuse(root, ref)
}

/** The contents of some paths, given their blobs, which are all in `commit`. */
export async function* readBlobs(
  folder: string,
  paths: string[],
  blobs: Map<string, string>,
  commit: string,
  largest = LARGEST_FILE,
): AsyncIterable<FileContent> {
  if (paths.length === 0) return
  const idsOf = (asked: string[]): string[] => asked.map((path) => blobs.get(path) as string)
  const sizes = await blobSizes(folder, idsOf(paths), commit)
  const batches: Map<string, number>[] = []
  let room = 0
  for (const path of paths) {
    const size = sizes.get(blobs.get(path) as string)
    if (size === undefined) yield unreadable(path, 'its blob is not in this clone')
    else if (size > largest) yield tooLarge(path, size)
    else {
      if (room <= 0) batches.push(new Map())
      room = (room <= 0 ? BATCH : room) - size
      batches[batches.length - 1].set(path, size)
    }
  }
  for (const batch of batches) {
    // Each blob comes as the line `ID blob SIZE`, its bytes and a newline.
    const output = await runGit(folder, ['cat-file', '--batch'], `${idsOf([...batch.keys()]).join('\n')}\n`)
    let offset = 0
    for (const [path, size] of batch) {
      const start = output.indexOf(10, offset) + 1
      offset = start + size + 1
      yield { path, bytes: new Uint8Array(output.subarray(start, start + size)) }
    }
  }
}

/** By id, for the blobs that are there. Asked for one that a partial clone lacks, git may stop instead of saying so. */
async function blobSizes(folder: string, ids: string[], commit: string): Promise<Map<string, number>> {
  const ask = (asked: string[]): Promise<string> =>
    gitText(folder, ['cat-file', '--batch-check'], asked.map((id) => `${id}\n`).join(''))
  const lines = await ask(ids).catch(async () => {
    const objects = await gitText(folder, ['rev-list', '--objects', '--no-walk', '--missing=print', commit, '--'])
    const missing = new Set(objects.match(/(?<=^\?)\w+$/gm))
    return ask(ids.filter((id) => !missing.has(id)))
  })
  return new Map([...lines.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id, size]) => [id, Number(size)]))
}

async function commitsUnder(root: string, ref: string): Promise<Required<Repository>[]> {
  const found: Required<Repository>[] = []
  const isFolderOfRepositories = !(await commitId(root, 'HEAD'))
  for (const folder of isFolderOfRepositories ? repositoriesIn(root) : [])
    found.push({ prefix: `${folder}/`, commit: await requireCommit(join(root, folder), ref) })
  return found.length > 0 ? found : refuse(root, ref)
}

function isCheckedOut(folder: string): boolean {
  return hasOwnRepository(folder) && realpathSync(folder) === folder
}

function refuse(root: string, ref: string): never {
  throw new CodemapError(
    'invalid-argument',
    `no commit is named ${JSON.stringify(ref)} in ${root}; pass a branch, a tag or a commit id, with git installed`,
  )
}
