/** The programs that are timed, each as a user runs it: one process for each command. */
import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'

/** What one process took. Memory is known where GNU time is installed. */
export interface Cost {
  ms: number
  megabytes?: number
}

export interface Tool {
  /** The folder that it keeps its index in, under a root. */
  folder: string
  build(root: string): Cost
  update(root: string): Cost
  ask(root: string, query: string): Cost
  /** What it takes to answer straight after an edit, and to react to one. */
  askAfterEdit(root: string, query: string): Cost
  hook(root: string, file: string): Cost
}

const TIME = '/usr/bin/time'

export function codemap(scratch: string): Tool {
  const bin = createRequire(import.meta.url).resolve('@codemap/cli/dist/bin.js')
  const run = (...args: string[]): Cost => timed([process.execPath, bin, ...args], scratch, {})
  return {
    folder: '.codemap',
    build: (root) => run('index', '--root', root),
    update: (root) => run('index', '--root', root),
    ask: (root, query) => run('explore', '--root', root, query),
    askAfterEdit: (root, query) => run('explore', '--root', root, query),
    hook: (root, file) => run('hook', '--root', root, join(root, file)),
  }
}

/** It gets a home of its own, and is told to leave the network and the user's settings alone. */
export function peer(installedIn: string, scratch: string): Tool {
  const bin = resolve(installedIn, 'node_modules/.bin/codegraph')
  if (!existsSync(bin)) throw new Error(`${bin} does not exist; run npm install @colbymchenry/codegraph in that folder`)
  const env = {
    HOME: join(scratch, 'home'),
    DO_NOT_TRACK: '1',
    CODEGRAPH_TELEMETRY: '0',
    CODEGRAPH_NO_UPDATE_CHECK: '1',
    CODEGRAPH_NO_DOWNLOAD: '1',
    CODEGRAPH_NO_DAEMON: '1',
  }
  mkdirSync(env.HOME)
  const run = (...args: string[]): Cost => timed([bin, ...args], scratch, env)
  return {
    folder: '.codegraph',
    build: (root) => run('init', root),
    update: (root) => run('sync', root),
    ask: (root, query) => run('explore', '-p', root, query),
    askAfterEdit: (root, query) => ({ ms: run('sync', root).ms + run('explore', '-p', root, query).ms }),
    hook: (root) => run('sync', root),
  }
}

function timed(command: string[], scratch: string, env: Record<string, string>): Cost {
  const report = join(scratch, 'memory')
  const hasTime = process.platform === 'linux' && existsSync(TIME)
  const [program, ...args] = hasTime ? [TIME, '-f', '%M', '-o', report, ...command] : command
  const start = performance.now()
  const { status, stderr, error } = spawnSync(program, args, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  const ms = performance.now() - start
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${error?.message ?? stderr}`)
  return hasTime ? { ms, megabytes: Number(readFileSync(report, 'utf8')) / 1024 } : { ms }
}
