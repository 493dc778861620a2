import { accessSync, constants, statSync } from 'node:fs'
import { delimiter, isAbsolute, join } from 'node:path'

let last: { path: string; git: string } | undefined

/**
 * The absolute path of git, from the PATH's absolute folders alone. Given a bare name, Windows looks in the current
 * folder first, as every system does for a PATH with `.` or an empty entry, and that folder is often the repository.
 */
export function findGit(): string | undefined {
  const path = process.env.PATH ?? (process.platform === 'win32' ? '' : '/usr/bin:/bin')
  if (last?.path === path) return last.git
  const git = path
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, process.platform === 'win32' ? 'git.exe' : 'git'))
    .find(isProgram)
  if (git !== undefined) last = { path, git }
  return git
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}
