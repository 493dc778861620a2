/**
 * Which files are under a root. git lists them where it can, one repository at a time: the root's, its checked-out
 * submodules, or those that a plain folder holds. Without git, or in a folder that it ignores, the folder is walked.
 *
 * @module
 */
import { lstatSync, readdirSync, type Stats } from 'node:fs'
import { basename, join } from 'node:path'
import { whyGitFailed } from '@codemap/cochange/internal'
import type { Diagnostic } from '@codemap/core'
import { compareText } from '@codemap/core/internal'
import { attempt } from './attempt.js'
import { hasOwnRepository, holds, isSubmodule, sharedGitFolder } from './checkouts.js'
import { isForeign, misnamed, type Repository } from './file-source.js'
import { gitFields } from './git-output.js'
import { isSettled, stampOf } from './stamp.js'
import { walkFolder } from './walk-folder.js'

export interface FileList {
  /** Regular files only, by path. */
  files: Map<string, { size: number; stamp: string | undefined }>
  repositories: Repository[]
  diagnostics: Diagnostic[]
}

/** What one repository or plain folder holds, by paths from it. */
interface Contents {
  names: string[]
  /** Those inside it that are to be read too. A submodule that git lists is among `names`. */
  repositories: string[]
  isInRepository: boolean
  /** Why git would not list it, if the user can mend that. */
  refusal?: string
}

/** `likely` are the paths of an earlier list. They are looked at while git makes the new one. */
export async function listFiles(
  root: string,
  includeIgnored: readonly string[] = [],
  likely: readonly string[] = [],
): Promise<FileList> {
  const list: FileList = { files: new Map(), repositories: [], diagnostics: [] }
  const statOf = statReader(root)
  const ignored = includeIgnored.filter((folder) => statOf(folder)?.isDirectory()).map((folder) => `${folder}/`)
  const prefixes = new Set(['', ...ignored])
  const now = Date.now()
  const top = ask(join(root, ''))
  const early = new Map(likely.map((path) => [path, statOf(path)]))
  for (const prefix of prefixes) {
    const folder = join(root, prefix)
    const isPlain = prefix !== '' && !hasOwnRepository(folder)
    const { names, repositories, isInRepository, refusal } = isPlain
      ? walk(folder, true)
      : await (prefix === '' ? top : ask(folder))
    if (!isPlain && (isInRepository || repositories.length === 0)) list.repositories.push({ prefix })
    if (refusal) list.diagnostics.push({ file: `${prefix}.git`, code: 'unreadable', message: refusal })
    for (const name of [...names, ...repositories]) {
      const path = prefix + name
      const stats = early.get(path) ?? statOf(path)
      if (stats?.isFile())
        list.files.set(path, { size: stats.size, stamp: isSettled(stats, now) ? stampOf(stats) : undefined })
      else if (stats?.isDirectory() && hasOwnRepository(join(root, path))) prefixes.add(`${path}/`)
      else if (!stats && isMisnamed(root, path)) list.diagnostics.push(misnamed(path))
    }
  }
  list.repositories.sort((a, b) => compareText(a.prefix, b.prefix))
  list.diagnostics.sort((a, b) => compareText(a.file, b.file))
  return list
}

/** The repositories that are read with a folder that git does not list. */
export function repositoriesIn(folder: string): string[] {
  return walk(folder).repositories
}

async function ask(folder: string): Promise<Contents> {
  try {
    const listed = await gitFields(folder, ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
    // A slash ends the name of a repository that is no submodule, such as a worktree.
    const names = listed.filter((name) => !name.endsWith('/'))
    return names.length > 0 ? { names, repositories: [], isInRepository: true } : walk(folder)
  } catch (error) {
    if (whyGitFailed(error) !== 'distrusted') return walk(folder)
    const { message } = error as Error
    return { ...walk(folder), isInRepository: true, refusal: message.slice(message.indexOf('git refuses')) }
  }
}

function walk(folder: string, isIgnored = false): Contents {
  const { paths, folders, repositories } = walkFolder(folder, { isIgnored })
  const isInRepository = hasOwnRepository(folder)
  const isWanted = (inner: string): boolean => {
    const top = join(folder, inner)
    if (isInRepository) return isSubmodule(top)
    // A worktree of a repository that is here too would give each symbol twice.
    const shared = sharedGitFolder(top) ?? top
    return holds(top, shared) || !holds(folder, shared) || basename(shared) !== '.git'
  }
  // A folder whose name is not UTF-8 could not be entered, and is reported as such a file is.
  const names = [...paths, ...folders.filter((name) => name.includes('\ufffd'))]
  return { names, repositories: repositories.filter(isWanted), isInRepository }
}

/** Gives nothing for a path that is foreign, or that passes through a link. */
function statReader(root: string): (path: string) => Stats | undefined {
  const realFolders = new Map([['', true]])
  const statOf = (path: string): Stats | undefined => {
    const folder = path.slice(0, Math.max(0, path.lastIndexOf('/')))
    let isReal = realFolders.get(folder)
    if (isReal === undefined) {
      isReal = !isForeign(folder) && statOf(folder)?.isDirectory() === true
      realFolders.set(folder, isReal)
    }
    return isReal ? attempt(() => lstatSync(`${root}/${path}`)) : undefined
  }
  return statOf
}

/** Whether a path that could not be found is there after all, under a name that was decoded with loss. */
function isMisnamed(root: string, path: string): boolean {
  const at = path.indexOf('\ufffd')
  if (at < 0 || isForeign(path)) return false
  const start = path.lastIndexOf('/', at) + 1
  return (
    attempt(() => readdirSync(join(root, path.slice(0, start))))?.includes(path.slice(start).split('/')[0]) ?? false
  )
}
