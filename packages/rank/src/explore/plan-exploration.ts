import type { CodeGraph, ExplorePlan, ExploreTask, Highlight, HistoryIndex } from '@codemap/core'
import { columnsOf, derived, type GraphColumns, requireChoice } from '@codemap/core/internal'
import { search } from '../locate/locate.js'
import { importanceLookup } from '../map/importance.js'
import { type Mention, pathsIn } from '../question/mentions.js'
import { type Named, namedIn, within } from '../question/named-symbols.js'
import { absentWords, placesOf, subjectOf } from '../question/places.js'
import { readQuery } from '../question/read-query.js'
import { endWith, requestIn, startWith } from '../question/requests.js'
import { type ControlFlow, controlFlowOf } from './control-flow.js'
import { leadingLines, stepsOf } from './describe-flow.js'
import { fromItsStart, mainLine } from './extend-chain.js'
import { bestChain, connectFromAbove, type Found, type Group, wayBetween, waysInto } from './find-flows.js'
import { type Answers, answersTo } from './match-question.js'
import { type ServingLine, servingLine } from './serving-line.js'
import { withSurroundings } from './surroundings.js'

/** Options of `planExploration`. */
export interface PlanOptions {
  /** Default: inferred from the query. */
  task?: ExploreTask
  /** From `indexHistory`. It helps to match a plain question. */
  history?: HistoryIndex
}

interface Inquiry {
  columns: GraphColumns
  flow: ControlFlow
  answers: Answers
  named: Named[]
  blindSpots: string[]
}

const TASKS: ExploreTask[] = ['understand', 'locate', 'impact', 'debug']
const MOST_HIGHLIGHTS = 70
const MOST_FRAMES = 12
const FAINT = 0.02

/** Decides what an answer to a question, some names, some paths or a stack trace should show. */
export function planExploration(graph: CodeGraph, query: string, options: PlanOptions = {}): ExplorePlan {
  const columns = columnsOf(graph)
  const read = readQuery(query)
  const flow = derived(columns, controlFlowOf)
  const frames = /\n|\bat |File "| on line /.test(read.text) ? pathsIn(columns, read).frames.slice(0, MOST_FRAMES) : []
  const task = requireChoice('task', options.task ?? (frames.length > 0 ? 'debug' : taskOf(read.title)), TASKS)
  const text = task === 'locate' ? subjectOf(read.text) : read.text
  const request = frames.length > 0 ? undefined : requestIn(graph, columns, read.text)
  const words = request?.rest ?? text
  const { named, unknown, isBare } =
    frames.length > 0 || (request && words === '')
      ? { named: [] as Named[], unknown: [], isBare: true }
      : namedIn(columns, request?.rest ?? read.text)
  const served =
    request?.route && task === 'understand' && named.length === 0
      ? servingLine(graph, flow, request.route, request.named?.nodes ?? [])
      : undefined
  for (const each of named) each.nodes = [...new Set(each.nodes.map((node) => flow.definitionOf(node)))]
  if (request?.named) named.unshift(request.named)
  const answers: Answers = isBare && unknown.length === 0 ? new Map() : answersTo(columns, flow, words, options.history)
  const inquiry: Inquiry = {
    columns,
    flow,
    answers,
    named,
    blindSpots: unknown.map((name) => `Nothing is named ${name}.`),
  }
  inquiry.blindSpots.push(...(request?.blindSpots ?? []))
  const absent = task === 'locate' && !isBare && !request ? absentWords(columns, text) : []
  if (absent.length > 0)
    inquiry.blindSpots.push(`No indexed source has the word ${absent.join(' or ')}; search the other files.`)
  const searched = task === 'understand' || isBare ? undefined : search(columns, text, options.history)
  const { flows, scores } =
    frames.length > 0
      ? traced(frames)
      : task === 'understand'
        ? explained(inquiry, isBare, served)
        : task === 'locate'
          ? { flows: [], scores: searched ? placesOf(columns, searched) : new Map<number, number>() }
          : around(inquiry, task, searched?.symbols ?? new Map())

  const onFlow = new Set(flows.flat())
  const meant = new Set(named.map((each) => pick(inquiry, each, onFlow)))
  for (const node of [...onFlow, ...meant]) scores.set(node, 1)
  for (const node of meant)
    if (!flow.runs(node))
      for (const [member, cost] of groupOf(inquiry, [node])) raise(scores, member, 0.5 * Math.exp(-cost))
  const all = task === 'understand' || task === 'debug' ? withSurroundings(columns, flow, scores, answers) : scores
  const roleOf = (node: number): Highlight['role'] => (meant.has(node) ? 'named' : onFlow.has(node) ? 'flow' : 'near')
  const rankOf = (node: number): number => (all.get(node) ?? 0) + (roleOf(node) === 'near' ? 0 : 1)
  const best = [...all.keys()].filter(
    (node) => rankOf(node) >= FAINT && (roleOf(node) !== 'near' || !flow.isAbstract(node)),
  )
  const highlights = best
    .sort((a, b) => rankOf(b) - rankOf(a) || a - b)
    .slice(0, MOST_HIGHLIGHTS)
    .map((position): Highlight => {
      const node = columns.nodeAt(position)
      const next = new Set(flows.map((chain) => chain[chain.indexOf(position) + 1 || -1]))
      const leads = leadingLines(graph, node, (id) => {
        const target = columns.positionOf(id) ?? -1
        return rankOf(target) >= 0.1 ? rankOf(target) * (next.has(target) ? 4 : 1) : 0
      })
      const lines = [
        ...new Set([...frames.flatMap((frame) => (frame.node === position ? (frame.line ?? []) : [])), ...leads]),
      ]
      return { node, score: Number((all.get(position) ?? 0).toPrecision(3)), role: roleOf(position), lines }
    })
  const namesakes = named
    .filter((each) => each !== request?.named)
    .flatMap(({ nodes }) => nodes.filter((node) => !meant.has(node) && !onFlow.has(node)))
  const steps = flows.map((chain) =>
    stepsOf(
      graph,
      chain.map((node) => columns.nodeAt(node)),
    ),
  )
  if (request?.inline) startWith(graph, request.inline, steps, highlights)
  if (served?.storage) endWith(served.storage, steps, highlights)
  return {
    task,
    query: text,
    flows: steps,
    highlights,
    namesakes: namesakes.slice(0, MOST_HIGHLIGHTS).map((node) => columns.nodeAt(node)),
    blindSpots: inquiry.blindSpots,
  }
}

function taskOf(title: string): ExploreTask {
  if (
    /\b(breaks?|impact|blast radius|affected|safe to)\b|\bif (i|we) (change|rename|remove|delete)\b/i.test(title) &&
    !/^how (does|is|are)\b/i.test(title)
  )
    return 'impact'
  if (/^(why|debug|who calls|what (calls|leads to))\b/i.test(title)) return 'debug'
  return /^(where|which files?|find|locate)\s/i.test(title) ? 'locate' : 'understand'
}

function traced(frames: Mention[]): Found {
  const chain = frames.map(({ node }) => node).filter((node, index, all) => node !== all[index - 1])
  return { flows: [chain.reverse()], scores: new Map() }
}

/** The ways between the names, or else the chain that best covers the question. */
function explained(inquiry: Inquiry, isBare: boolean, served?: ServingLine): Found {
  const { columns, flow, answers, named, blindSpots } = inquiry
  const groups = named.map(({ nodes }) => groupOf(inquiry, nodes))
  const found: Found = { flows: [], scores: new Map() }
  for (let index = 1; index < groups.length; index++) {
    const last = found.flows.at(-1)
    const end = last?.at(-1) ?? -1
    const [from, to] = [groups[index - 1].has(end) ? new Map([[end, 0]]) : groups[index - 1], groups[index]]
    const way = wayBetween(flow, from, to)
    for (const [node, score] of way?.scores ?? []) raise(found.scores, node, score)
    if (way?.flows[0][0] === end) last?.push(...way.flows[0].slice(1))
    else found.flows.push(...(way?.flows ?? connectFromAbove(flow, from, to)))
    if (!way) blindSpots.push(`No static path joins ${named[index - 1].spelling} and ${named[index].spelling}.`)
  }
  if (served?.nodes.length) found.flows = [served.nodes]
  if (answers.size > 0) {
    const chain = bestChain(flow, answers, groups)
    if (found.flows.length === 0 && !served) {
      found.flows = chain.flows
        .flatMap((nodes) => (nodes.length > 1 ? [nodes] : mainLine(columns, flow, nodes[0])))
        .map((nodes) => fromItsStart(columns, flow, answers, nodes, (node) => groups.some((group) => group.has(node))))
      if (found.flows.length > 0)
        blindSpots.push('The flow is the best match for the words; name its two ends to be sure.')
    }
    for (const [node, score] of chain.scores) raise(found.scores, node, score)
    for (const [node, { score }] of answers) raise(found.scores, node, 0.5 * score ** 3)
  } else if (isBare && named.length === 1 && !served)
    found.flows = mainLine(columns, flow, pick(inquiry, named[0], new Set()))
  return found
}

/** For the tasks that are about one place: its users, or the ways into it. */
function around(inquiry: Inquiry, task: ExploreTask, matches: Map<number, number>): Found {
  const { columns, flow, named } = inquiry
  const ranked = [...matches].sort((a, b) => b[1] - a[1])
  if (named.length === 0 && ranked.length > 0) named.push({ spelling: '', nodes: [ranked[0][0]] })
  const targets = groupOf(
    inquiry,
    named.map((each) => pick(inquiry, each, new Set())),
  )
  if (task === 'debug') return { flows: waysInto(flow, targets, derived(columns, importanceLookup)), scores: new Map() }
  const users = [...targets.keys()].flatMap((node) => flow.steps(node, 'backward'))
  return { flows: [], scores: new Map(users.map(({ node, cost }) => [node, cost > 4 ? 0 : 0.5])) }
}

/** The functions in some nodes. Those that match the rest of the query, or matter more, cost less to pick. */
function groupOf(inquiry: Inquiry, nodes: number[]): Group {
  const { columns, flow } = inquiry
  const members = nodes.flatMap((node) =>
    flow.runs(node)
      ? node
      : within(columns, node)
          .map((member) => flow.definitionOf(member))
          .filter((member) => flow.runs(member)),
  )
  // Claims take a pass over the whole graph.
  if (members.length === 1) return new Map([[members[0], 0]])
  const most = members.reduce((best, node) => Math.max(best, claimOf(inquiry, node)), 0)
  return new Map(members.map((node) => [node, Math.min(3, Math.log(most / claimOf(inquiry, node)) / 2)]))
}

/** The one definition that a name means: that on a flow, or else the one with the best claim. */
function pick(inquiry: Inquiry, { nodes }: Named, onFlow: Set<number>): number {
  return (
    nodes.find((node) => onFlow.has(node)) ??
    nodes.reduce((best, node) => (claimOf(inquiry, node) > claimOf(inquiry, best) ? node : best))
  )
}

function claimOf({ columns, answers }: Inquiry, node: number): number {
  return Math.sqrt(1 + derived(columns, importanceLookup)(node)) * Math.exp(6 * (answers.get(node)?.score ?? 0))
}

function raise(scores: Map<number, number>, node: number, score: number): void {
  if (score > (scores.get(node) ?? 0)) scores.set(node, score)
}
