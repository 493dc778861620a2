/** All that the page knows. It travels inside the page that reads it, so it needs no version. */
import { indexHistory } from '@codemap/cochange'
import { type CodeGraph, type CodeNode, type FileRole, formatId, parseId } from '@codemap/core'
import { fileEdges } from '@codemap/graph'
import { blendCascade, graphChannels } from '@codemap/rank'
import type { Findings, Survey } from './findings.js'
import type { ReportedRepo } from './reported-repo.js'

export interface PageData {
  findings: Findings
  files: PageFile[]
}

/** Other files are given by their position in `files`. */
export interface PageFile {
  path: string
  lines: number
  role: FileRole
  /** Whether the findings are about it. */
  isSource: boolean
  /** A position among all communities, of which the findings have the first. */
  community?: number
  commits: number
  /** Each after its parent. */
  symbols: PageSymbol[]
  /** The names of its most used symbols. */
  leading: string[]
  /** The source files that use it, most uses first. */
  dependents: [file: number, uses: number][]
  /** The uses in which either file is not source: by tests, say, or of generated code. */
  otherDependents: number[]
  cascade?: [path: string, score: number, reason: string][]
}

/** `parent` is a position among the file's symbols, or -1. */
export type PageSymbol = [name: string, kind: string, line: number, lines: number, parent: number]

const CASCADE_LENGTH = 10
/**
 * One cascade takes time in proportion to the number of files plus `overhead`. The default count keeps their sum to a
 * quarter of a minute or so, without looking at a clock.
 */
const WORK = { total: 3_000_000, overhead: 2500 }

export async function pageDataOf(
  repo: ReportedRepo,
  survey: Survey,
  findings: Findings,
  cascades?: number,
): Promise<PageData> {
  const { graph, hubs, communities, hotSpots } = survey
  const source = new Set(survey.source)
  const files = graph.files().map(
    (node): PageFile => ({
      path: node.file,
      lines: node.endLine,
      role: node.role,
      isSource: source.has(node),
      commits: 0,
      symbols: symbolsOf(graph, node),
      leading: [],
      dependents: [],
      otherDependents: [],
    }),
  )
  const positions = new Map(files.map(({ path }, position) => [path, position]))
  const at = (path: string): number => positions.get(path) as number
  for (const hub of hubs) {
    files[at(hub.file)].dependents = hub.dependents.map(({ file, uses }) => [at(file), uses])
    files[at(hub.file)].leading = hub.symbols.map((id) => graph.node(id)?.name ?? id)
  }
  for (const { from, to } of fileEdges(graph).sort((a, b) => b.weight - a.weight)) {
    const [user, used] = [at(parseId(from).file), at(parseId(to).file)]
    if (!files[user].isSource || !files[used].isSource) files[used].otherDependents.push(user)
  }
  for (const [index, community] of communities.entries())
    for (const path of community.files) files[at(path)].community = index
  for (const { file, commits } of hotSpots) files[at(file)].commits = commits
  const count = cascades ?? Math.floor(WORK.total / (files.length + WORK.overhead))
  await addCascades(repo, survey, mostTelling(files, findings).slice(0, count))
  return { findings, files }
}

function symbolsOf(graph: CodeGraph, { file }: CodeNode): PageSymbol[] {
  const positions = new Map<string | undefined, number>()
  return graph
    .symbolsIn(file)
    .filter(({ visibility }) => visibility !== 'local')
    .map(({ id, name, kind, parent, line, startLine, endLine }, position) => {
      const symbol: PageSymbol = [name, kind, line ?? startLine, endLine - startLine + 1, positions.get(parent) ?? -1]
      positions.set(id, position)
      return symbol
    })
}

/** First what the overview links to, and then source by size, use and change. */
function mostTelling(files: PageFile[], { hubs, bridges, hotSpots, communities }: Findings): PageFile[] {
  const listed = new Set([...hubs, ...bridges, ...hotSpots].map(({ file }) => file))
  for (const community of communities) listed.add(community.files[0])
  const tierOf = ({ path, isSource }: PageFile): number => Number(listed.has(path)) + Number(isSource)
  const weightOf = ({ lines, dependents, commits }: PageFile): number => lines * (1 + dependents.length) * (1 + commits)
  return files.toSorted((a, b) => tierOf(b) - tierOf(a) || weightOf(b) - weightOf(a))
}

/** What `blendCascade` predicts. `repo.cascade` also weighs each file's words, which is too slow for every file. */
async function addCascades(repo: ReportedRepo, { graph, commits }: Survey, files: PageFile[]): Promise<void> {
  if (files.length === 0) return
  const history = indexHistory(commits)
  const past = new Set(commits.flatMap((commit) => commit.files.map(({ path }) => path)))
  const present = await presentAmong(repo, [...past], files[0].path)
  const accept = (path: string): boolean => present.has(path) || graph.node(formatId(path)) !== undefined
  for (const file of files) {
    const seeds = [formatId(file.path)]
    const channels = { ...graphChannels(graph, seeds), ...history.channelsFrom(seeds) }
    file.cascade = blendCascade(seeds, channels, { limit: CASCADE_LENGTH, accept }).files.map(
      ({ file, score, reasons }) => [file, score, reasons.slice(0, 2).join('; ')],
    )
  }
}

/** Which paths still exist and are not excluded. A cascade drops the others from any channel that it is given. */
async function presentAmong(repo: ReportedRepo, paths: string[], seed: string): Promise<Set<string>> {
  if (paths.length === 0) return new Set()
  const asked = paths.map((path) => ({ from: formatId(seed), to: formatId(path), weight: 1, kind: 'asked' }))
  const { files } = await repo.cascade(seed, { channels: { asked }, limit: Number.MAX_SAFE_INTEGER })
  return new Set(files.map(({ file }) => file))
}
