/** Asks the graph and the history every question of a report, for both its text and its page. */
import { mineCoChange } from '@codemap/cochange'
import { type CodeGraph, CodemapError, type CodeNode, type Commit, type Route } from '@codemap/core'
import { compareText } from '@codemap/core/internal'
import {
  type Bridge,
  type Bridges,
  type Community,
  type Cycle,
  type Cycles,
  type EntryGroup,
  findBridges,
  findCommunities,
  findCycles,
  findEntryPoints,
  findHiddenCouplings,
  findHotSpots,
  findHubs,
  findRoutes,
  type HiddenCoupling,
  type HiddenCouplings,
  type HotSpot,
  type Hub,
} from '@codemap/graph'
import type { ReportedRepo } from './reported-repo.js'

/** What a report says. Each list is the start of what the function of that name in `@codemap/graph` finds. */
export interface Findings {
  summary: {
    /** Of the hand-written source, or of all code if there is no other. */
    files: number
    lines: number
    /** Most files first. */
    languages: { language: string; files: number }[]
    /** Tests, examples, and generated and vendored code, which the lists leave out. */
    otherFiles: number
    /** How many commits were read. */
    commits: number
    /** How many files the bridges were found among. */
    bridgesAmong: number
  }
  /** `dependents` is their count. */
  hubs: (Omit<Hub, 'dependents'> & { dependents: number })[]
  bridges: Bridge[]
  communities: Community[]
  cycles: Cycle[]
  entryPoints: EntryGroup[]
  routes: Route[]
  hotSpots: HotSpot[]
  hiddenCouplings: HiddenCoupling[]
  /** How many entries `limit` left out of each list. */
  omitted: Record<'hubs' | 'bridges' | 'communities' | 'cycles' | 'routes' | 'hotSpots' | 'hiddenCouplings', number>
}

/** Hubs, communities and hot spots are whole here, since the page colours every file by them. */
export interface Survey {
  graph: CodeGraph
  commits: readonly Commit[]
  source: CodeNode[]
  hubs: Hub[]
  communities: Community[]
  hotSpots: HotSpot[]
  bridges: Bridges
  cycles: Cycles
  entryPoints: EntryGroup[]
  routes: Route[]
  hiddenCouplings: HiddenCouplings
}

/** Such a route is a wrapper that registers whatever it is given, and says nothing of what is served. */
const UNKNOWN_PATH = /^\/?\$\{[^}]*\}$/

export async function surveyOf(repo: ReportedRepo, limit: number): Promise<Survey> {
  if (typeof repo?.commits !== 'function')
    throw new CodemapError('invalid-argument', 'a report needs an open repository; pass `await openRepo(root)`')
  // `repo.graph` is a snapshot. A query, here for nothing, brings it up to date if the repository was opened for that.
  await repo.read([])
  const commits = await repo.commits()
  const { graph } = repo
  const written = graph.files().filter(({ role }) => role === 'source')
  const source = written.length > 0 ? written : graph.files()
  const paths = new Set(source.map(({ file }) => file))
  return {
    graph,
    commits,
    source,
    hubs: findHubs(graph).hubs,
    communities: (await findCommunities(graph)).communities,
    hotSpots: findHotSpots(graph, commits).hotSpots,
    bridges: await findBridges(graph, { limit }),
    cycles: findCycles(graph, { limit }),
    entryPoints: findEntryPoints(graph, { limit }),
    routes: findRoutes(graph).routes.filter(({ file, path }) => paths.has(file) && !UNKNOWN_PATH.test(path)),
    hiddenCouplings: findHiddenCouplings(graph, mineCoChange(commits, { minSupport: 3 }), { limit }),
  }
}

export function findingsOf(survey: Survey, limit: number): Findings {
  const { graph, source, hubs, communities, hotSpots, bridges, cycles, hiddenCouplings } = survey
  const languages = new Map<string, number>()
  for (const { language = 'unknown' } of source) languages.set(language, (languages.get(language) ?? 0) + 1)
  const beyond = (list: unknown[]): number => Math.max(0, list.length - limit)
  return {
    summary: {
      files: source.length,
      lines: source.reduce((sum, { endLine }) => sum + endLine, 0),
      languages: Array.from(languages, ([language, files]) => ({ language, files })).sort(
        (a, b) => b.files - a.files || compareText(a.language, b.language),
      ),
      otherFiles: graph.files().length - source.length,
      commits: survey.commits.length,
      bridgesAmong: bridges.among,
    },
    hubs: hubs.slice(0, limit).map((hub) => ({ ...hub, dependents: hub.dependents.length })),
    bridges: bridges.bridges,
    communities: communities.slice(0, limit),
    cycles: cycles.cycles,
    entryPoints: survey.entryPoints,
    routes: survey.routes.slice(0, limit),
    hotSpots: hotSpots.slice(0, limit),
    hiddenCouplings: hiddenCouplings.couplings,
    omitted: {
      hubs: beyond(hubs),
      bridges: bridges.omitted,
      communities: beyond(communities),
      cycles: cycles.omitted,
      routes: beyond(survey.routes),
      hotSpots: beyond(hotSpots),
      hiddenCouplings: hiddenCouplings.omitted,
    },
  }
}
