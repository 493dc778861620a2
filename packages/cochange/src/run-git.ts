import { spawn } from 'node:child_process'
import type { CodemapError } from '@codemap/core'
import { findGit } from './find-git.js'
import { unreadable } from './history-options.js'

/** A repository's own config must not be able to run a program, fetch, or change the output. */
const SETTINGS = [
  'core.fsmonitor=false',
  'protocol.allow=never',
  'log.showSignature=false',
  'log.follow=false',
  'i18n.logOutputEncoding=UTF-8',
]

/** Set by a git hook for its own repository, they would override the folder asked for. */
const INHERITED = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR)$/

/** Why git gave no answer: it is not installed, the folder is in no repository or in another user's, or anything else. */
export type GitFailure = 'no-git' | 'no-repository' | 'distrusted' | 'failed'

const failures = new WeakMap<object, GitFailure>()

/**
 * Runs git in `folder` with everything switched off by which a repository could run a program or reach the network,
 * and gives its output. Throws `history-unreadable` if git is missing or fails. Filters have names of the repository's
 * choosing, so a command that reads the working tree's files must also switch those off.
 */
export function runGit(folder: string, args: readonly string[], input?: string): Promise<Uint8Array> {
  const inherited = Object.entries(process.env).filter(([name]) => !INHERITED.test(name))
  const env = {
    ...Object.fromEntries(inherited),
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    LC_ALL: 'C',
  }
  return new Promise((resolve, reject) => {
    const notStarted = (cause?: Error): void =>
      reject(failure('no-git', folder, 'git did not start; install it, or use the isomorphic-git reader', cause))
    const program = findGit()
    if (program === undefined) return notStarted()
    const git = spawn(program, ['-C', folder, ...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
      env,
      windowsHide: true,
    })
    const [output, errors]: Buffer[][] = [[], []]
    git.on('error', notStarted)
    git.stdout.on('data', (chunk: Buffer) => output.push(chunk))
    git.stderr.on('data', (chunk: Buffer) => errors.push(chunk))
    git.on('close', (code) => {
      if (code === 0) resolve(Buffer.concat(output))
      else reject(explain(folder, Buffer.concat(errors).toString().trim() || `git exited with ${code}`))
    })
    // If git stops before it has read its input, its exit code tells why.
    git.stdin.on('error', () => {}).end(input)
  })
}

/** Why `runGit` threw this error. */
export function whyGitFailed(error: unknown): GitFailure {
  return failures.get(error as object) ?? 'failed'
}

function explain(folder: string, printed: string): CodemapError {
  const [, remedy] = /(git config --global --add safe\.directory .*)/.exec(printed) ?? []
  if (remedy) {
    const problem = `git refuses a repository that another user owns ("dubious ownership"); if you trust it, run: ${remedy}`
    return failure('distrusted', folder, problem)
  }
  const lines = printed.split('\n')
  const problem = lines.find((line) => line.startsWith('fatal: ')) ?? lines[0]
  return failure(/not a git repository \(or any/.test(problem) ? 'no-repository' : 'failed', folder, problem)
}

function failure(why: GitFailure, folder: string, problem: string, cause?: Error): CodemapError {
  const error = unreadable(folder, problem, cause)
  failures.set(error, why)
  return error
}
