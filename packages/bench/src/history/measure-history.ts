import { CodemapError, fileEdges, formatId, parseId, type Repo } from '@codemap/sdk'
import { checkCall } from '@codemap/sdk/internal'
import { ARMS, cascadeFrom, type Question, type Ranker, rankWith } from './arms.js'
import { editedSymbols, type HistoryCase, mineCases, subjectOf } from './cases.js'
import { replay } from './replay.js'
import { type Scores, scoreRanking, scoreSet } from './score-ranking.js'

/** Options of `measureHistory`. */
export interface MeasureHistoryOptions {
  /** Default: the latest 200 of each task, by `mineCases`. */
  cases?: HistoryCase[]
  /** More arms, by name. */
  rankers?: Record<string, Ranker>
  /** The only candidates, each with its cost in tokens. Default: every source file, at the cost of its skeleton. */
  costs?: Record<string, number>
}

/** The scores of each case, under `task/arm`. */
export type Measurements = Record<string, Scores[]>

const DEPTHS = [1, 2, 3]

/** Replays commits, and scores how well each arm predicts their files from the parent commit. */
export async function measureHistory(root: string, options: MeasureHistoryOptions = {}): Promise<Measurements> {
  options = checkCall('measureHistory', { root }, options, ['cases', 'costs', 'rankers'])
  const cases = (options.cases ?? (await mineCases(root))).map((each) => ({ ...each, ref: `${each.commit}^` }))
  if (cases.length === 0)
    throw new CodemapError(
      'invalid-argument',
      `no commit of ${root} edits a source file; pass a repository with history`,
    )
  const results: Measurements = {}
  await replay(root, cases, async ({ task, commit, seed, truth }, scene) => {
    const { repo } = scene
    const add = (arm: string, scores: Scores): void => {
      results[`${task}/${arm}`] ??= []
      results[`${task}/${arm}`].push(scores)
    }
    const candidates = scene.candidates.filter((file) => file !== seed && (!options.costs || file in options.costs))
    const prices = options.costs
      ? candidates.map((file) => options.costs?.[file] ?? 0)
      : await scene.perFile(candidates, skeletonCosts)
    const costs = new Map(candidates.map((file, index) => [file, prices[index]]))
    const asked = seed === undefined ? { query: await subjectOf(root, commit) } : { seed }
    const question: Question = { ...scene, candidates, task, ...asked }
    for (const [arm, ranker] of Object.entries({ ...ARMS, ...options.rankers })) {
      add(arm, scoreRanking(await rankWith(ranker, question), truth, costs))
    }
    add('outline', scoreSet(candidates, truth, costs))
    if (seed === undefined) return

    const symbols = await editedSymbols(root, commit, seed, repo.graph)
    const detailed = (): Promise<string[]> => cascadeFrom(repo, symbols.length > 0 ? symbols : [formatId(seed)])
    add('symbols', scoreRanking(await rankWith(detailed, question), truth, costs))
    for (const [index, reached] of expansions(repo, seed).entries())
      add(`depth${DEPTHS[index]}`, scoreSet(reached, truth, costs))
  })
  return results
}

function skeletonCosts(repo: Repo, files: string[]): Promise<number[]> {
  return Promise.all(files.map(async (file) => (await repo.outline(file)).tokens))
}

/** For each depth, the files that many steps or fewer from the seed, along uses in both directions. */
function expansions({ graph }: Repo, seed: string): string[][] {
  const edges = fileEdges(graph)
  const reached = new Set([formatId(seed)])
  return DEPTHS.map(() => {
    for (const { from, to } of edges.filter((edge) => reached.has(edge.from) || reached.has(edge.to)))
      reached.add(from).add(to)
    return [...reached].slice(1).map((id) => parseId(id).file)
  })
}
