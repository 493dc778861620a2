import type { CodeNode, Site } from './graph.js'

/** What a question is after: how something works, where it is, what changing it breaks, what leads to it, or what a task must touch. */
export type ExploreTask = 'understand' | 'locate' | 'impact' | 'debug' | 'change'

/** One function of a flow, and how control gets to it from the step before. */
export interface FlowStep {
  node: CodeNode
  /** `dispatches` has a `via`. `mentions` is a function that is passed on or declared inside. `follows` is a stack frame with no edge. */
  how: 'starts' | 'calls' | 'dispatches' | 'mentions' | 'follows'
  via?: string
  /** The call, or for `dispatches` where it is wired. */
  site?: Site
  /** On the last step of a request's flow: its call of a library that looks, by its name, like a use of a database. */
  storage?: Site
}

/** A symbol that is worth showing. */
export interface Highlight {
  node: CodeNode
  /** From 0 to 1. */
  score: number
  /** The query names it, a flow passes through it, or it is near one. */
  role: 'named' | 'flow' | 'near'
  /** Its lines that carry the flow, most telling first. */
  lines: number[]
}

/** What an answer should show, before any budget is spent. */
export interface ExplorePlan {
  task: ExploreTask
  query: string
  /** Usually one. There are several where parts do not connect, or several paths lead to a symbol. */
  flows: FlowStep[][]
  /** Best first. */
  highlights: Highlight[]
  /** Other definitions of the names in the query. */
  namesakes: CodeNode[]
  /** Names in the query that no symbol has. */
  unknown?: string[]
  /** What could not be found or connected, for people. */
  blindSpots: string[]
}
