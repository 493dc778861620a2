/**
 * How a host starts this very installation. It is never through npx or the like: `codemap` in the registry is someone
 * else's package, which they would fetch wherever this one is missing.
 *
 * @module
 */
import { existsSync, realpathSync } from 'node:fs'
import { delimiter, isAbsolute, join, relative, sep } from 'node:path'
import { CodemapError } from '@codemap/core'

/** As a command on the PATH, or as a script: from the project's root, or by its absolute path. */
export type Launcher = { where: 'path' } | { where: 'project' | 'machine'; script: string }

/** These stay the same from version to version, where the paths that they link to may not. */
const INSTALLED = ['node_modules/@codemap/cli/dist/bin.js', 'node_modules/codemap/dist/bin.js']

/** The way that is likeliest to work on a colleague's machine too. */
export function findLauncher(root: string): Launcher {
  const own = realpathSync(process.argv[1])
  const isOwn = (path: string): boolean => {
    try {
      return realpathSync(path) === own
    } catch {
      return false
    }
  }
  const installed = INSTALLED.find((path) => isOwn(join(root, path)))
  if (installed) return { where: 'project', script: installed }
  const way = relative(root, own)
  if (way.split(sep)[0] !== '..' && !isAbsolute(way)) return { where: 'project', script: quotable(way) }
  // npm puts folders on the PATH of one command, which a host will not have.
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'))
  const found = folders.map((folder) => join(folder, 'codemap')).find((path) => existsSync(path))
  if (found && isAbsolute(found) && isOwn(found)) return { where: 'path' }
  return { where: 'machine', script: quotable(own) }
}

/** The program and its arguments. `root` stands for the project's folder, where a command does not start in it. */
export function argumentsOf(launcher: Launcher, command: string, root?: string): string[] {
  const rest = root === undefined ? [command] : [command, '--root', root]
  if (launcher.where === 'path') return ['codemap', ...rest]
  return ['node', launcher.where === 'project' && root ? `${root}/${launcher.script}` : launcher.script, ...rest]
}

/** The same for a shell. Double quotes mean the same in sh, cmd and PowerShell. */
export function commandLine(launcher: Launcher, command: string, root?: string): string {
  return argumentsOf(launcher, command, root)
    .map((word) => (/^[\w-]+$/.test(word) ? word : `"${word}"`))
    .join(' ')
}

/**
 * The same where the environment's `variable` names the project's folder, unless another host runs the command. No way
 * to give a variable a default is common to the shells, so Node finds a script that is in the project.
 */
export function commandLineFromAnyHost(launcher: Launcher, command: string, variable: string): string {
  const root = `\${${variable}}`
  if (launcher.where !== 'project' || launcher.script.includes("'")) return commandLine(launcher, command, root)
  const start = `import(url.pathToFileURL(path.resolve(process.env.${variable}||'.','${launcher.script}')))`
  return `node -e "${start}" ${commandLine({ where: 'path' }, command, root)}`
}

function quotable(path: string): string {
  const script = path.replaceAll(sep, '/')
  const [special] = /["“”„$`%\\\p{Cc}]/u.exec(script) ?? []
  if (special === undefined) return script
  throw new CodemapError(
    'invalid-argument',
    `codemap is installed at ${path}, whose ${JSON.stringify(special)} a host would not take as text; install it in the project, or under a plainer path`,
  )
}
