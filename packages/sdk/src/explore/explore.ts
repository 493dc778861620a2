import { type ExplorePlan, type ExploreTask, type FlowStep, formatId } from '@codemap/core'
import { type Rendered, type RenderOptions, renderExploration } from '@codemap/disclose'
import { changeSections, counterFor, type Section, unmatched } from '@codemap/disclose/internal'
import { looseEndsFrom } from '@codemap/graph/records'
import { planExploration, taskOf } from '@codemap/rank/internal-explore'
import type { History } from '../history.js'
import type { Search, SearchOptions } from '../search/search.js'
import type { Snapshot } from '../snapshot.js'
import { searchInstead, spellingSections } from './search-instead.js'
import type { Seen } from './seen.js'
import { type Shown, type ShowOptions, sourcesFor } from './show.js'

/** Options of `repo.explore`. */
export interface ExploreOptions extends ShowOptions, Pick<RenderOptions, 'maxCharacters'> {
  /** Default: inferred from the query. */
  task?: ExploreTask
}

/** The result of `repo.explore`. */
export interface Exploration extends Shown, Rendered {
  task: ExploreTask
  /** The steps of each flow in turn. A flow begins with a step that `starts`. */
  flow: FlowStep[]
}

export async function explore(
  snapshot: Snapshot,
  readHistory: () => Promise<History>,
  query: string,
  seen: Seen,
  options: ExploreOptions,
): Promise<Exploration> {
  const { graph, diagnostics } = snapshot
  // A flow needs no history. Nor do one or two words, which are nearly always names.
  const isSentence = /\S\s+\S+\s+\S/.test(String(query).slice(0, 2000))
  const task = options.task ?? taskOf(String(query).trim().slice(0, 2000).split('\n')[0])
  const history = isSentence && task !== 'understand' ? (await readHistory()).index() : undefined
  const plan = planExploration(graph, query, { task: options.task, history })
  const searched = await searchInstead(snapshot, query, plan, withinLimits(options))
  if (searched) return answerOf(searched, seen, options)
  const spellings = await spellingSections(snapshot, plan.task === 'change' ? [] : (plan.unknown ?? []))
  plan.blindSpots = plan.blindSpots.filter((spot) => ![...spellings.keys()].some((name) => spot.endsWith(` ${name}.`)))
  const skipped = diagnostics
    .filter(({ code }) => code !== 'syntax-error' && code !== 'bad-manifest')
    .map(({ file }) => file)
    // Broken fixtures and vendored files are no part of most answers.
    .filter((file) => (graph.node(formatId(file))?.role ?? 'source') === 'source')
  const damaged = diagnostics.filter(
    ({ code, file }) =>
      code === 'syntax-error' && plan.highlights.some(({ node, role }) => role !== 'near' && node.file === file),
  )
  plan.blindSpots.push(...damaged.map(({ file, line }) => `${file} was not fully parsed, from line ${line}.`))
  if (skipped.length > 0)
    plan.blindSpots.push(
      `Not indexed: ${skipped.slice(0, 3).join(', ')}${skipped.length > 3 ? ` and ${skipped.length - 3} more` : ''}.`,
    )
  const { looseEnds } = looseEndsFrom(
    graph,
    plan.flows.flat().map(({ node }) => node),
  )
  plan.blindSpots.push(...unmatched(looseEnds))
  if (seen.isLost) plan.blindSpots.push("The seen handle is not in this repository's cache, so nothing was left out.")
  const sections = await sectionsFor(snapshot, readHistory, plan)
  const rendered = renderExploration(graph, plan, {
    ...options,
    ...(await sourcesFor(
      snapshot,
      plan.highlights.map(({ node }) => node),
      seen,
    )),
    sections: [...sections, ...spellings.values()],
  })
  return {
    ...rendered,
    task: plan.task,
    flow: plan.flows.flat(),
    seen: seen.save(rendered.slices.map(({ key }) => key)),
  }
}

/** A search shows no symbol's source, so it adds nothing to what was seen. */
function answerOf({ text, tokens, unread }: Search, seen: Seen, options: ExploreOptions): Exploration {
  const { encoding = 'custom' } = counterFor(options)
  const blindSpots = unread.map((file) => `${file} was not searched.`)
  return { text, tokens, encoding, slices: [], blindSpots, task: 'locate', flow: [], seen: seen.save([]) }
}

/** A search knows only tokens, so a text of too many characters counts as too many of those. */
function withinLimits({ maxCharacters = 24_000, ...options }: ExploreOptions): SearchOptions {
  const count = counterFor(options)
  return { budget: options.budget, countTokens: (text) => (text.length > maxCharacters ? Infinity : count(text)) }
}

/** What a task adds to the code that is shown. A change may also add to the plan's highlights. */
async function sectionsFor(
  snapshot: Snapshot,
  readHistory: () => Promise<History>,
  plan: ExplorePlan,
): Promise<Section[]> {
  if (plan.task === 'locate' || plan.task === 'impact') {
    const { sectionsOf } = await import('./task-sections.js')
    return sectionsOf(snapshot, await readHistory(), plan)
  }
  if (plan.task !== 'change') return []
  const { likeliestFunctions, planChange } = await import('./plan-change.js')
  const change = await planChange(snapshot, await readHistory(), plan)
  if (plan.highlights.length === 0) plan.highlights = likeliestFunctions(change)
  return changeSections(change)
}
