import { lstatSync, readFileSync, type Stats } from 'node:fs'
import { join, posix } from 'node:path'
import { runGit } from '@codemap/cochange/git'
import { compareText } from '@codemap/core'
import { type FileContent, type FileSource, isForeign, LARGEST_FILE, tooLarge } from './file-source.js'
import { walkFolder } from './walk-folder.js'

/** The files that git would list, tracked or not. Without git, or in a folder that it ignores, the folder is walked. */
export async function workingTree(root: string): Promise<FileSource> {
  const listed = await runGit(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).catch(
    () => undefined,
  )
  const names = listed?.length ? new TextDecoder().decode(listed).split('\0') : walkFolder(root)
  const realFolders = new Map([['.', true]])
  const isRealFolder = (folder: string): boolean => {
    if (!realFolders.has(folder))
      realFolders.set(folder, isRealFolder(posix.dirname(folder)) && statOf(join(root, folder))?.isDirectory() === true)
    return realFolders.get(folder) === true
  }
  const sizes = new Map<string, number>()
  for (const path of names) {
    const stats =
      path !== '' && !isForeign(path) && isRealFolder(posix.dirname(path)) ? statOf(join(root, path)) : undefined
    if (stats?.isFile()) sizes.set(path, stats.size)
  }
  return {
    paths: [...sizes.keys()].sort(compareText),
    async *read(paths) {
      for (const path of paths) yield contentOf(root, path, sizes.get(path) ?? 0)
    },
  }
}

function contentOf(root: string, path: string, size: number): FileContent {
  if (size > LARGEST_FILE) return tooLarge(path, size)
  try {
    return { path, bytes: readFileSync(join(root, path)) }
  } catch (error) {
    return {
      path,
      code: 'unreadable',
      message: `cannot be read (${(error as NodeJS.ErrnoException).code}), so it was skipped`,
    }
  }
}

function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path)
  } catch {
    return undefined
  }
}
