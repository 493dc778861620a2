/** Replays whole changes, files of every kind included, in a scratch checkout of each one's parent. */
import { createHash } from 'node:crypto'
import { readCommits } from '@codemap/cochange/git'
import { isKeptElsewhere } from '@codemap/rank/fit'
import type { Review } from '@codemap/sdk'
import { subjectOf } from '../history/cases.js'
import type { Measurements } from '../history/measure-history.js'
import { withCheckout } from './checkout.js'

/** One commit that edits several files. */
export interface ChangeCase {
  commit: string
  /** The source file that is edited first, and the file that is forgotten. */
  first: string
  forgotten: string
  truth: string[]
}

const FILES = { least: 3, most: 20 }
const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|py|go|rs|java|kt|cs|rb|php|[ch]|cc|cpp|hpp|swift)$/

/** The latest `count` commits up to `ref` that edit 3 to 20 files, of which one is source. */
export async function mineChanges(root: string, count: number, ref = 'HEAD'): Promise<ChangeCase[]> {
  const commits = await readCommits(root, { ref, limit: 25 * count })
  const cases = commits.flatMap(({ id: commit, files, subject }) => {
    const hashOf = (path: string): string => createHash('sha1').update(`${commit}:${path}`).digest('hex')
    const truth = files
      .flatMap(({ path, status }) => (status === 'modified' && !isKeptElsewhere(path) ? path : []))
      .sort((a, b) => (hashOf(a) < hashOf(b) ? -1 : 1))
    const first = truth.find((path) => SOURCE.test(path))
    const isUsable = truth.length >= FILES.least && truth.length <= FILES.most && !/^revert/i.test(subject)
    return isUsable && first ? { commit, first, forgotten: truth[truth.length - 1], truth } : []
  })
  return cases.slice(0, count)
}

/** Scores `locate` from the subject, `cascade` from one edit and from all but one, and `review` of those and of all. */
export function measureChanges(root: string, cases: ChangeCase[]): Promise<Measurements> {
  if (cases.length === 0) throw new Error(`no commit of ${root} edits 3 to 20 files; pass a repository with history`)
  return withCheckout(root, async ({ repo, set, take }) => {
    const changes: Measurements[string] = []
    for (const { commit, first, forgotten, truth } of cases) {
      await set(`${commit}^`)
      const located = ranked(await repo.locate(await subjectOf(root, commit), { limit: 60, files: 'all' }))
      await take(commit, first)
      const followed = ranked(await repo.cascade(undefined, { limit: 60 }))
      await set(commit, `${commit}^`)
      const complete = warned(await repo.review({ reach: false }))
      await take('HEAD', forgotten)
      const place = ranked(await repo.cascade(undefined, { limit: 60 })).indexOf(forgotten)
      const warnings = warned(await repo.review({ reach: false }))
      changes.push({
        locate: recallOf(located, truth),
        cascade: recallOf(
          followed,
          truth.filter((path) => path !== first),
        ),
        forgottenAt1: Number(place === 0),
        forgottenAt3: Number(place >= 0 && place < 3),
        caught: Number(warnings.has(forgotten) && warnings.size <= 3),
        falseAlarm: Number(complete.size > 0),
      })
    }
    return { changes }
  })
}

function ranked({ files }: { files: { file: string }[] }): string[] {
  return files.map(({ file }) => file).filter((file) => !isKeptElsewhere(file))
}

function warned({ findings }: Review): Set<string> {
  return new Set(findings.flatMap(({ kind, file }) => (kind === 'rule' || isKeptElsewhere(file) ? [] : file)))
}

function recallOf(files: string[], wanted: string[]): number {
  return wanted.filter((path) => files.slice(0, 10).includes(path)).length / wanted.length
}
