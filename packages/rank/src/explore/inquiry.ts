/** What a query asks, in the graph's terms: its task, what it names, and how each function matches its words. */
import type { CodeGraph, ExploreTask, HistoryIndex } from '@codemap/core'
import { derived, requireChoice } from '@codemap/core/internal'
import { importanceLookup } from '../map/importance.js'
import { type Mention, pathsIn } from '../question/mentions.js'
import { type Named, namedIn, within } from '../question/named-symbols.js'
import { subjectOf } from '../question/places.js'
import { readQuery } from '../question/read-query.js'
import { type Request, requestIn } from '../question/requests.js'
import { TASKS, taskOf } from '../question/task.js'
import { type ControlFlow, controlFlowOf } from './control-flow.js'
import type { Group } from './find-flows.js'
import { type Match, matchQuestion, noMatch } from './match-question.js'

export interface Inquiry {
  graph: CodeGraph
  flow: ControlFlow
  task: ExploreTask
  /** The query, without the words that only say what its task is. */
  text: string
  /** Those of a stack trace, innermost first. */
  frames: Mention[]
  request?: Request
  named: Named[]
  unknown: string[]
  /** The query is nothing but names. */
  isBare: boolean
  match: Match
  history?: HistoryIndex
}

const MOST_FRAMES = 12

export function inquire(graph: CodeGraph, query: string, given?: ExploreTask, history?: HistoryIndex): Inquiry {
  const read = readQuery(query)
  const flow = controlFlowOf(graph)
  const { columns } = flow
  const frames = /\n|\bat |File "| on line /.test(read.text) ? pathsIn(columns, read).frames.slice(0, MOST_FRAMES) : []
  const task = requireChoice('task', given ?? (frames.length > 0 ? 'debug' : taskOf(read.title)), TASKS)
  const text = task === 'locate' ? subjectOf(read.text) : read.text
  const request = frames.length > 0 ? undefined : requestIn(graph, columns, read.text)
  const words = request?.rest ?? text
  const { named, unknown, isBare } =
    frames.length > 0 || (request && words === '')
      ? { named: [] as Named[], unknown: [], isBare: true }
      : namedIn(columns, request?.rest ?? read.text)
  for (const each of named) each.nodes = [...new Set(each.nodes.map((node) => flow.definitionOf(node)))]
  if (request?.named) named.unshift(request.named)
  const match = task === 'change' || (isBare && unknown.length === 0) ? noMatch() : matchQuestion(flow, words)
  return { graph, flow, task, text, frames, request, named, unknown, isBare, match, history }
}

/** The functions in some nodes. Those that match the rest of the query, or matter more, cost less to pick. */
export function groupOf(inquiry: Inquiry, nodes: number[]): Group {
  const { flow } = inquiry
  const members = nodes.flatMap((node) => {
    if (flow.runs(node)) return node
    const inside = within(flow.columns, node).map((member) => flow.definitionOf(member))
    return inside.filter((member) => flow.runs(member))
  })
  // Claims take a pass over the whole graph.
  if (members.length === 1) return new Map([[members[0], 0]])
  const most = members.reduce((best, node) => Math.max(best, claimOf(inquiry, node)), 0)
  return new Map(members.map((node) => [node, Math.min(3, Math.log(most / claimOf(inquiry, node)) / 2)]))
}

/** The one definition that a name means: that on a flow, or else the one with the best claim. */
export function pick(inquiry: Inquiry, { nodes }: Named, onFlow = new Set<number>()): number {
  return (
    nodes.find((node) => onFlow.has(node)) ??
    nodes.reduce((best, node) => (claimOf(inquiry, node) > claimOf(inquiry, best) ? node : best))
  )
}

function claimOf({ flow, match }: Inquiry, node: number): number {
  const importance = derived(flow.columns, importanceLookup)(node)
  return Math.sqrt(1 + importance) * Math.exp(6 * (match.answers.get(node)?.score ?? 0))
}
