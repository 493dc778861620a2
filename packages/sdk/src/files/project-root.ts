import { existsSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { runGit } from '@codemap/cochange/internal'
import { CONFIG_FILE } from '../config.js'
import { attempt } from './attempt.js'
import { hasOwnRepository, isSubmodule } from './checkouts.js'

/**
 * The root of the project that a folder is in: the nearest folder with codemap's settings, or the top of a repository
 * that is no submodule. A repository that ignores the folder, or that is the user's home, is not its project.
 */
export async function findProjectRoot(folder: string): Promise<string | undefined> {
  const start = attempt(() => realpathSync(folder))
  if (start === undefined) return undefined
  for (let above = start; !isAboveProjects(above); above = dirname(above)) {
    if (!existsSync(join(above, CONFIG_FILE)) && (!hasOwnRepository(above) || isSubmodule(above))) continue
    return above !== start && (await ignores(above, start)) ? undefined : above
  }
  return undefined
}

/** Whether a folder is the user's home or the top of a disk. */
export function isAboveProjects(folder: string): boolean {
  const real = attempt(() => realpathSync(folder))
  return real !== undefined && (real === dirname(real) || real === attempt(() => realpathSync(homedir())))
}

function ignores(root: string, folder: string): Promise<boolean> {
  return runGit(root, ['check-ignore', '--quiet', '--', `./${relative(root, folder)}`]).then(
    () => true,
    () => false,
  )
}
