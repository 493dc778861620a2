import { Fitter } from '@codemap/rank/fit'
import { type CodeGraph, type Commit, formatId, indexHistory } from '@codemap/sdk'
import { editedSymbols, git, type HistoryCase, mineCases } from './cases.js'
import { replay } from './replay.js'

/** One commit, and the repository before it. */
export interface Lesson {
  graph: CodeGraph
  commits: readonly Commit[]
  /** The cases that the commit makes. */
  cases: HistoryCase[]
  /** Every path that it changed, source or not. */
  changed: string[]
  subject: string
  body: string
  /** The ids of the symbols that it edited in a file. */
  symbolsIn(file: string): Promise<string[]>
}

/** How many of a commit's files take a turn as the seed. */
const SEEDS = 3
/** A body shorter than this adds nothing to its subject. */
const SHORTEST_BODY = 80

/** Fits the weights of cascade and locate to the latest `count` cases of each task in each repository. */
export async function fitModels(roots: string[], count: number, log: (line: string) => void): Promise<object> {
  const fitter = new Fitter()
  for (const root of roots) {
    const cases = await mineCases(root, count)
    const items = [...new Set(cases.map(({ commit }) => commit))].map((commit) => ({ commit, ref: `${commit}^` }))
    log(`${root}: ${items.length} commits`)
    await replay(root, items, async ({ commit }, { repo }) => {
      const shown = await git(
        root,
        'show',
        '-z',
        '--name-only',
        '--no-renames',
        '--relative',
        '--format=%s%x00%b',
        commit,
        '--',
      )
      const [subject, body, ...changed] = shown.split('\0').map((field) => field.trim())
      await learn(fitter, {
        graph: repo.graph,
        commits: await repo.commits(),
        cases: cases.filter((each) => each.commit === commit),
        changed,
        subject,
        body,
        symbolsIn: (file) => editedSymbols(root, commit, file, repo.graph),
      })
    })
  }
  return fitter.fit()
}

/** Asks about one commit in every way that users do: by file, by symbols, in a sentence and at length. */
export async function learn(
  fitter: Fitter,
  { graph, commits, cases, changed, subject, body, symbolsIn }: Lesson,
): Promise<void> {
  const files = [cases[0].seed ?? [], cases[0].truth].flat()
  const typical = cases.some(({ task }) => task === 'locate')
  const outcome = { graph, history: indexHistory(commits), changed: changed.map((path) => formatId(path)), typical }
  const stride = Math.ceil(files.length / SEEDS)
  for (const [turn, seed] of files.filter((_, index) => index % stride === 0).entries()) {
    // Only the first turn counts toward how often files change, or large commits would count most.
    const asked = { ...outcome, typical: typical && turn === 0 }
    fitter.addCascade([formatId(seed)], asked)
    const symbols = await symbolsIn(seed)
    if (symbols.length > 0) fitter.addCascade(symbols, asked)
  }
  fitter.addLocate(subject, outcome)
  const prose = body.replace(/^[\w-]+-by:.*$/gim, '').trim()
  if (prose.length >= SHORTEST_BODY) fitter.addLocate(`${subject}\n${prose}`, outcome)
  // A young repository has only its latest few commits.
  if (Number.parseInt(cases[0].commit[0], 16) >= 3) return
  const young = {
    ...outcome,
    history: indexHistory(commits.slice(0, 2 ** (2 + (Number.parseInt(cases[0].commit[1], 16) % 5)))),
  }
  fitter.addCascade([formatId(files[0])], young)
  fitter.addLocate(subject, young)
}
