import { checkCall } from '@codemap/sdk/internal'
import { ARMS, type Ranker, rankWith } from './arms.js'
import type { Measurements } from './measure-history.js'
import { replay } from './replay.js'

/** A bug report, and the files that its fix changed. */
export interface IssueCase {
  /** The commit that it was reported against. */
  commit: string
  query: string
  truth: string[]
}

const NOT_A_FIX = /(^|\/)(tests?|testing|docs?|examples?)\/|(^|\/)(test_[^/]*|conftest\.py)$|[._](test|spec)\.\w+$/

/** Scores each arm on bug reports. Tests, docs and examples are dropped, and a case is right if all its files are in. */
export async function measureIssues(
  root: string,
  cases: IssueCase[],
  options: { rankers?: Record<string, Ranker> } = {},
): Promise<Measurements> {
  const { rankers } = checkCall('measureIssues', { root, cases }, options, ['rankers'])
  const results: Measurements = {}
  const items = cases.map((each) => ({ ...each, ref: each.commit }))
  await replay(root, items, async ({ query, truth }, scene) => {
    const candidates = scene.candidates.filter((file) => !NOT_A_FIX.test(file))
    for (const [arm, ranker] of Object.entries({ ...ARMS, ...rankers })) {
      const ranking = await rankWith(ranker, { ...scene, candidates, task: 'locate', query })
      const rightAt = (count: number): number => Number(truth.every((file) => ranking.slice(0, count).includes(file)))
      results[`locate/${arm}`] ??= []
      results[`locate/${arm}`].push({ rightAt1: rightAt(1), rightAt5: rightAt(5) })
    }
  })
  return results
}
