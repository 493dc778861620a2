/** How the working trees on a disk belong together, read from git's own files so that no process is started. */
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { attempt } from './attempt.js'

/** Whether a folder is the top of a working tree. */
export function hasOwnRepository(folder: string): boolean {
  return existsSync(join(folder, '.git'))
}

/** The top of the nearest working tree that holds a folder. */
export function checkoutAround(folder: string): string | undefined {
  if (hasOwnRepository(folder)) return folder
  return dirname(folder) === folder ? undefined : checkoutAround(dirname(folder))
}

export function isSubmodule(top: string): boolean {
  const own = gitFolder(top)
  return own !== undefined && !holds(top, own) && own.includes(`${sep}modules${sep}`) && sharedGitFolder(top) === own
}

/**
 * The folders that stand where `folder` does in the other worktrees of its repository. A worktree counts only if it and
 * the repository name each other.
 */
export function inOtherWorktrees(folder: string): string[] {
  const top = checkoutAround(folder)
  const shared = top && sharedGitFolder(top)
  if (!top || !shared) return []
  const records = (attempt(() => readdirSync(join(shared, 'worktrees'))) ?? []).map((name) =>
    join(shared, 'worktrees', name),
  )
  return records.sort().flatMap((record) => {
    const other = dirname(pathIn(join(record, 'gitdir')) ?? top)
    if (other === top || gitFolder(other) !== record) return []
    const twin = join(other, relative(top, folder))
    return attempt(() => realpathSync(twin)) === twin ? twin : []
  })
}

/** The git folder that all worktrees of a repository share. */
export function sharedGitFolder(top: string): string | undefined {
  const own = gitFolder(top)
  return own && (pathIn(join(own, 'commondir')) ?? own)
}

/** Whether `path` is `folder` or lies under it. */
export function holds(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}

/** A submodule or a linked worktree has a file in place of `.git`, which names the real one. */
function gitFolder(top: string): string | undefined {
  const path = join(top, '.git')
  return pathIn(path) ?? (existsSync(path) ? path : undefined)
}

function pathIn(file: string): string | undefined {
  return attempt(() => {
    if (!statSync(file).isFile()) return undefined
    return realpathSync(
      resolve(
        dirname(file),
        readFileSync(file, 'utf8')
          .replace(/^gitdir:/, '')
          .trim(),
      ),
    )
  })
}
