/** Commits as test cases: a ranker sees the repository as it was before one, and must name the files that it changed. */

import { createHash } from 'node:crypto'
import { runGit } from '@codemap/cochange/internal'
import type { CodeGraph } from '@codemap/sdk'
import { checkCall } from '@codemap/sdk/internal'

export type Task = 'cascade' | 'locate'

/** One commit to predict. */
export interface HistoryCase {
  task: Task
  commit: string
  /** For `cascade`: the one changed file that the ranker is given. */
  seed?: string
  /** The files to find. */
  truth: string[]
}

const SOURCE = /\.(tsx?|[mc]ts|jsx?|[mc]js|go|py|rs|java|kt)$/
const MOST_FILES = 20
/** How many commits are looked at for each case wanted. */
const REACH = 25

/** Whether a path can be a case's candidate. */
export function isCandidate(path: string): boolean {
  return SOURCE.test(path)
}

/**
 * The latest `count` cases of each task up to `ref`: single-parent commits, not by a bot and not reverts, that change
 * 2 to 20 (`cascade`) or 1 to 20 (`locate`) source files that existed before.
 */
export async function mineCases(root: string, count = 200, ref = 'HEAD'): Promise<HistoryCase[]> {
  checkCall('mineCases', { root, count, ref: ref ?? '' })
  const flags = '-z --no-merges --min-parents=1 --no-renames --no-ext-diff --relative --name-status'.split(' ')
  const log = await git(
    root,
    'log',
    ...flags,
    `--max-count=${count * REACH}`,
    '--format=%x01%H %an%n%s',
    '--end-of-options',
    ref,
    '--',
  )
  const cases: Record<Task, HistoryCase[]> = { cascade: [], locate: [] }
  for (const entry of log.split('\x01').slice(1)) {
    const [header, ...fields] = entry.split('\0')
    const [, commit, author, subject] = /^(\w+) (.*)\n(.*)/s.exec(header) ?? []
    if (!commit || /\bbot\b/i.test(author) || /^revert/i.test(subject)) continue
    const files = fields.filter((path, at) => at % 2 === 1 && fields[at - 1].trim() !== 'A' && isCandidate(path))
    if (files.length === 0 || files.length > MOST_FILES) continue
    cases.locate.push({ task: 'locate', commit, truth: files })
    const hashOf = (path: string): string => createHash('sha1').update(`${commit}:${path}`).digest('hex')
    const seed = files.reduce((least, path) => (hashOf(path) < hashOf(least) ? path : least))
    const truth = files.filter((path) => path !== seed)
    if (truth.length > 0) cases.cascade.push({ task: 'cascade', commit, seed, truth })
  }
  return [...cases.cascade.slice(0, count), ...cases.locate.slice(0, count)]
}

export async function subjectOf(root: string, commit: string): Promise<string> {
  return (await git(root, 'log', '--max-count=1', '--format=%s', commit, '--')).trim()
}

/** The ids, in the graph before `commit`, of the innermost symbols that it edits in a file. */
export async function editedSymbols(root: string, commit: string, file: string, graph: CodeGraph): Promise<string[]> {
  const flags = ['--unified=0', '--no-ext-diff', '--no-textconv', '--no-renames']
  const diff = await git(root, 'diff', ...flags, `${commit}^`, commit, '--', `:(literal)${file}`)
  const symbols = graph.symbolsIn(file).filter(({ visibility }) => visibility !== 'local')
  const ids = new Set<string>()
  for (const [, first, length = '1'] of diff.matchAll(/^@@ -(\d+)(?:,(\d+))?/gm)) {
    // An insertion lies between two lines, and belongs to what holds both.
    const reach = length === '0' ? 1 : 0
    for (let line = Number(first); line < Number(first) + Math.max(1, Number(length)); line++) {
      const owner = symbols.findLast(({ startLine, endLine }) => startLine <= line && line + reach <= endLine)
      if (owner) ids.add(owner.id)
    }
  }
  return [...ids]
}

export async function git(root: string, ...args: string[]): Promise<string> {
  return new TextDecoder().decode(await runGit(root, args))
}
