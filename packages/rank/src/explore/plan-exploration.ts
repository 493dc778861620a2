import type { CodeGraph, ExplorePlan, ExploreTask, Highlight, HistoryIndex } from '@codemap/core'
import { checkCall, columnsOf, controlOf, derived } from '@codemap/core/internal'
import { search } from '../locate/first-ranking.js'
import { importanceLookup } from '../map/importance.js'
import { absentWords, placesOf } from '../question/places.js'
import { endWith, startWith } from '../question/requests.js'
import { doubtfulCalls } from './bridge.js'
import { leadingLines, stepsOf } from './describe-flow.js'
import { explain } from './explain.js'
import { type Found, raise, waysInto } from './find-flows.js'
import { groupOf, type Inquiry, inquire, pick } from './inquiry.js'
import { type ServingLine, servingLine } from './serving-line.js'
import { withSurroundings } from './surroundings.js'

/** Options of `planExploration`. */
export interface PlanOptions {
  /** Default: inferred from the query. */
  task?: ExploreTask
  /** From `indexHistory`. It helps to find where something is. */
  history?: HistoryIndex
}

const MOST_HIGHLIGHTS = 70
const FAINT = 0.02
/** A line that leads to something with a lower score is no reason to show that line. */
const WORTH_LEADING_TO = 0.1

/** Decides what an answer to a question, some names, some paths or a stack trace should show. */
export function planExploration(graph: CodeGraph, query: string, options: PlanOptions = {}): ExplorePlan {
  options = checkCall('planExploration', { graph, query }, options, ['history', 'task'])
  return plan(controlOf(graph), query, options)
}

function plan(graph: CodeGraph, query: string, options: PlanOptions): ExplorePlan {
  const inquiry = inquire(graph, query, options.task, options.history)
  const { flow, task, text, request, named, unknown } = inquiry
  const { columns } = flow
  // In a sentence, such a name may be a product's, or what a task is to add.
  const missing = inquiry.isBare ? unknown : []
  const blindSpots = [...missing.map((name) => `Nothing is named ${name}.`), ...(request?.blindSpots ?? [])]
  const served =
    request?.route && task === 'understand' && named.every((each) => each === request.named)
      ? servingLine(graph, flow, request.route, request.named?.nodes ?? [])
      : undefined
  const found = find(inquiry, blindSpots, served)
  const onFlow = new Set(found.flows.flat())
  const meant = new Set(named.map((each) => pick(inquiry, each, onFlow)))
  const highlights = highlightsOf(inquiry, found, meant)
  const namesakes = named
    .filter((each) => each !== request?.named)
    .flatMap(({ nodes }) => nodes.filter((node) => !meant.has(node) && !onFlow.has(node)))
  const nodesAt = (positions: number[]) => positions.map((node) => columns.nodeAt(node))
  const flows = found.flows.map((chain) => stepsOf(graph, nodesAt(chain)))
  if (request?.inline) startWith(graph, request.inline, flows, highlights)
  if (served?.storage) endWith(served.storage, flows, highlights)
  return {
    task,
    query: text,
    flows,
    highlights,
    namesakes: nodesAt(namesakes.slice(0, MOST_HIGHLIGHTS)),
    unknown,
    blindSpots,
  }
}

function find(inquiry: Inquiry, blindSpots: string[], served?: ServingLine): Found {
  const { graph, flow, task, text, frames, named, isBare, request, history } = inquiry
  if (frames.length > 0) {
    const chain = frames.map(({ node }) => node).filter((node, index, all) => node !== all[index - 1])
    return { flows: [chain.reverse()], scores: new Map() }
  }
  if (task === 'understand') return explain(inquiry, blindSpots, served)
  if (task === 'change') return { flows: [], scores: new Map() }
  // The rest are about a place in the source, and `locate` must agree with them on where that is.
  const source = columnsOf(graph)
  const moved = (scores: Map<number, number>): Map<number, number> =>
    new Map(Array.from(scores, ([node, score]) => [flow.columns.positionOf(source.nodeAt(node).id) ?? 0, score]))
  const searched = isBare ? undefined : search(source, text, history)
  if (task === 'locate') {
    const absent = searched && !request ? absentWords(source, text) : []
    if (absent.length > 0)
      blindSpots.push(`No indexed source has the word ${absent.join(' or ')}; search the other files.`)
    return { flows: [], scores: searched ? moved(placesOf(source, searched)) : new Map() }
  }
  const best = named.length > 0 ? [] : [...(searched?.symbols ?? [])].sort((a, b) => b[1] - a[1]).slice(0, 1)
  if (best.length > 0) named.push({ spelling: '', nodes: [...moved(new Map(best)).keys()] })
  const targets = groupOf(
    inquiry,
    named.map((each) => pick(inquiry, each)),
  )
  if (task === 'debug')
    return { flows: waysInto(flow, targets, derived(flow.columns, importanceLookup)), scores: new Map() }
  const users = [...targets.keys()].flatMap((node) => flow.steps(node, 'backward'))
  return { flows: [], scores: new Map(users.map(({ node, cost }) => [node, cost > 4 ? 0 : 0.5])) }
}

/** What is named, then what is on a flow, and then what is near, best first. */
function highlightsOf(inquiry: Inquiry, { flows, scores, isGuess }: Found, meant: Set<number>): Highlight[] {
  const { graph, flow, task, frames, match } = inquiry
  const { columns } = flow
  const onFlow = new Set(flows.flat())
  for (const node of [...onFlow, ...meant]) if (meant.has(node) || !scores.has(node)) scores.set(node, 1)
  for (const node of meant)
    if (!flow.runs(node) && task !== 'change')
      for (const [member, cost] of groupOf(inquiry, [node])) raise(scores, member, 0.5 * Math.exp(-cost))
  // The flows that were weighed for a plain question hold what is around its answer already.
  const isWidened = task === 'debug' || (task === 'understand' && !isGuess)
  const all = isWidened ? withSurroundings(columns, flow, scores, match) : scores
  const roleOf = (node: number): Highlight['role'] => (meant.has(node) ? 'named' : onFlow.has(node) ? 'flow' : 'near')
  const rankOf = (node: number): number => (all.get(node) ?? 0) + (roleOf(node) === 'near' ? 0 : 1)
  const targets = [...all.keys()]
    .filter((node) => rankOf(node) >= WORTH_LEADING_TO)
    .map((node) => [node, columns.idAt(node)] as const)
  return [...all.keys()]
    .filter((node) => rankOf(node) >= FAINT && (roleOf(node) !== 'near' || !flow.isAbstract(node)))
    .sort((a, b) => rankOf(b) - rankOf(a) || a - b)
    .slice(0, MOST_HIGHLIGHTS)
    .map((position): Highlight => {
      const node = columns.nodeAt(position)
      const next = new Set(flows.map((chain) => chain[chain.indexOf(position) + 1 || -1]))
      const worths = new Map(targets.map(([target, id]) => [id, rankOf(target) * (next.has(target) ? 4 : 1)]))
      const leads = leadingLines(graph, node, (id) => worths.get(id) ?? 0)
      const traced = frames.flatMap((frame) => (frame.node === position ? (frame.line ?? []) : []))
      // Where a flow has a gap, a call with the name of the step after it is the likeliest way across.
      const after = flows[flows.findIndex((chain) => chain.at(-1) === position) + 1 || -1]?.[0]
      const across =
        after === undefined
          ? []
          : doubtfulCalls(graph, flow, position).filter(({ name }) => name === columns.nodeAt(after).name)
      const score = Number(Math.min(1, all.get(position) ?? 0).toPrecision(3))
      return {
        node,
        score,
        role: roleOf(position),
        lines: [...new Set([...traced, ...across.map(({ line }) => line), ...leads])],
      }
    })
}
