/** The rankers that every run compares. */
import { blendCascade, formatId, graphChannels, type HistoryIndex, indexHistory, type Repo } from '@codemap/sdk'
import { bm25Of, countWords, type Words } from '../bm25.js'
import type { Task } from './cases.js'
import type { Scene } from './replay.js'

/** What a ranker is given. `repo` has the files and the history from before the change, and nothing later. */
export interface Question extends Scene {
  task: Task
  /** For `cascade`: the path of one changed file. */
  seed?: string
  /** For `locate`: a commit's subject, or an issue's text. */
  query?: string
}

/** Gives paths, likeliest first. Those that are not candidates are dropped. */
export type Ranker = (question: Question) => Iterable<string> | Promise<Iterable<string>>

const ALL = Number.MAX_SAFE_INTEGER

export const ARMS: Record<string, Ranker> = {
  codemap: (question) => blended(question),
  graph: (question) => blended(question, 0),
  history: (question) => blended(question, 1),
  bm25,
  popularity,
  alphabetical: ({ candidates }) => candidates,
}

async function blended({ repo, seed, query = '' }: Question, historyWeight?: number): Promise<string[]> {
  if (seed !== undefined) return cascadeFrom(repo, [formatId(seed)], historyWeight)
  return (await repo.locate(query, { limit: ALL, historyWeight })).files.map(({ file }) => file)
}

const histories = new WeakMap<Repo, HistoryIndex>()

/** More files than this cost more tokens than any budget that is scored, and the rest count as unranked. */
const MOST_RANKED = 400

/** With `historyWeight`, the order of `repo.cascade` without the time that wording a reason for every file would take. */
export async function cascadeFrom(repo: Repo, seeds: string[], historyWeight?: number): Promise<string[]> {
  if (historyWeight === undefined)
    return (await repo.cascade(seeds, { limit: MOST_RANKED })).files.map(({ file }) => file)
  const history = histories.get(repo) ?? indexHistory(await repo.commits())
  histories.set(repo, history)
  const channels = { ...graphChannels(repo.graph, seeds), ...history.channelsFrom(seeds) }
  for (const edges of Object.values(channels)) for (const edge of edges) if (edge.reason) edge.reason = edge.kind
  return blendCascade(seeds, channels, { limit: ALL, historyWeight }).files.map(({ file }) => file)
}

/** By commits, each of which counts half after 200 more. */
async function popularity({ repo }: Question): Promise<string[]> {
  const scores = new Map<string, number>()
  for (const [age, { files }] of (await repo.commits()).entries())
    for (const { path } of files) scores.set(path, (scores.get(path) ?? 0) + 0.5 ** (age / 200))
  return byScore(scores)
}

/** Over each file's path and whole text. For a cascade, the seed's text is the query. */
async function bm25({ candidates, perFile, seed, query = '' }: Question): Promise<string[]> {
  const documents = await perFile(candidates, wordsIn)
  const asked = seed === undefined ? countWords(query) : (await perFile([seed], wordsIn))[0]
  return bm25Of(documents, asked).map((index) => candidates[index])
}

async function wordsIn(repo: Repo, files: string[]): Promise<Words[]> {
  const texts = new Map((await repo.read(files)).map(({ path, text }) => [path, text]))
  return files.map((file) => countWords(`${file} ${texts.get(file) ?? ''}`))
}

function byScore(scores: Map<string, number>): string[] {
  return [...scores].sort(([a, x], [b, y]) => y - x || (a < b ? -1 : 1)).map(([file]) => file)
}

/** An arm's ranking of the candidates, each once. */
export async function rankWith(ranker: Ranker, question: Question): Promise<string[]> {
  const answer = await ranker(question)
  if (typeof answer !== 'object' || answer === null || !(Symbol.iterator in answer))
    throw new Error(`a ranker must give a list of paths, and one gave ${JSON.stringify(answer)}`)
  const left = new Set(question.candidates)
  return [...answer].filter((file) => left.delete(file))
}
