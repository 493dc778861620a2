// What the build scripts share. Runs before anything is installed, so it uses Node's own modules only.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))

/** Each package comes after those that it depends on. */
export const packageNames = [
  'core',
  'extract',
  'readers',
  'graph',
  'rank',
  'cochange',
  'disclose',
  'report',
  'sdk',
  'cli',
  'bench',
]

export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))

/** Runs npm with its output on stderr, which keeps stdout for the result of `npm start`. */
export function npm(args, { cwd = root, quiet = false } = {}) {
  const stdio = ['ignore', quiet ? 'ignore' : 2, 2]
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === 'win32'
  const cli = process.env.npm_execpath
  const { status, error } = cli?.endsWith('npm-cli.js')
    ? spawnSync(process.execPath, [cli, ...args], { cwd, stdio })
    : spawnSync('npm', shell ? args.map((arg) => `"${arg}"`) : args, { cwd, stdio, shell })
  if (status !== 0) throw new Error(`npm ${args.join(' ')} failed${error ? `: ${error.message}` : ''}`)
}

export function pnpm(args, options) {
  npm(['exec', '--yes', '--', 'pnpm@10.34.10', ...args], options)
}

/** A hash of the given files and folders, which are relative to the root. */
export function fingerprint(paths) {
  const hash = createHash('sha256')
  const add = (path) => {
    if (statSync(path).isDirectory()) for (const name of readdirSync(path).sort()) add(join(path, name))
    else hash.update(relative(root, path).replaceAll(sep, '/')).update(readFileSync(path))
  }
  for (const path of paths) add(join(root, path))
  return hash.digest('hex').slice(0, 16)
}
