/** Where in some files a task is to be done. */
import type { CodeGraph, CodeNode } from '@codemap/core'
import { appendTo, controlOf } from '@codemap/core/internal'
import { controlFlowOf } from './control-flow.js'
import { matchQuestion } from './match-question.js'

export interface PlacesToEdit {
  /** By path: the functions that match the task, best first. */
  functions: Map<string, CodeNode[]>
  /** By term: its share of the task. Rare words have most. */
  words: Map<number, number>
}

const MOST_IN_A_FILE = 2
/** A second function must match this well, beside the first. */
const RUNNER_UP = 0.8

export function placesToEdit(graph: CodeGraph, task: string, files: readonly string[]): PlacesToEdit {
  const flow = controlFlowOf(controlOf(graph))
  const { paths, nodes } = flow.columns
  // The verb that opens an order says nothing of the code.
  const { answers, asked, worths } = matchQuestion(flow, task.replace(/^\w+/, ''))
  const found = new Map<string, [node: number, score: number][]>()
  for (const [node, { score }] of answers) {
    const path = paths[nodes.file[node]]
    if (nodes.parent[node] >= 0 && files.includes(path)) appendTo(found, path, [node, score])
  }
  const bestOf = (all: [number, number][]): CodeNode[] =>
    all
      .slice(0, MOST_IN_A_FILE)
      .flatMap(([node, score]) => (score >= RUNNER_UP * all[0][1] ? flow.columns.nodeAt(node) : []))
  return {
    functions: new Map(Array.from(found, ([path, all]) => [path, bestOf(all)])),
    words: new Map(asked.map((term, word) => [term, worths.whole[word]])),
  }
}
