/** Joins two ends that no edge does, across one call that has the right name but is not known to lead there. */
import type { CodeGraph, Site } from '@codemap/core'
import type { ControlFlow } from './control-flow.js'
import type { Group } from './find-flows.js'
import { type Reach, reachFrom, wayTo } from './reach.js'

type Call = Pick<Site, 'file' | 'line' | 'name'>

export interface Bridge {
  /** The way to the call, and the way on from what it may run. */
  flows: [number[], number[]]
  call: Call
}

const AROUND = { cost: 12, nodes: 300 }
/** What each doubling of the functions with the call's name adds to the cost of the guess, and the dearest guess. */
const NAMESAKES = 1
const DEAREST = 16

export function bridge(graph: CodeGraph, flow: ControlFlow, from: Group, to: Group): Bridge | undefined {
  const { columns } = flow
  const [ahead, behind] = [
    reachFrom(flow, from, 'forward', AROUND.cost, AROUND.nodes),
    reachFrom(flow, to, 'backward', AROUND.cost, AROUND.nodes),
  ]
  const byName = new Map<string, [node: number, cost: number]>()
  for (const [node, cost] of nearest(behind).reverse()) byName.set(columns.nodeAt(node).name, [node, cost])
  let best: (Bridge & { cost: number }) | undefined
  for (const [caller, before] of nearest(ahead)) {
    for (const call of doubtfulCalls(graph, flow, caller)) {
      const [callee, after] = byName.get(call.name) ?? []
      if (callee === undefined || after === undefined || callee === caller) continue
      const cost = before + after + NAMESAKES * Math.log2(columns.positionsNamed(call.name).length)
      if (cost < (best?.cost ?? DEAREST))
        best = { flows: [wayTo(ahead, caller), wayTo(behind, callee).reverse()], call, cost }
    }
  }
  return best
}

/** A node's calls that were not resolved, or that end at a declaration with no code. */
export function doubtfulCalls(graph: CodeGraph, flow: ControlFlow, node: number): Call[] {
  const { id } = flow.columns.nodeAt(node)
  const isBare = (target = 0): boolean =>
    flow.columns.nodes.lineCount[target] <= 3 && flow.steps(target, 'forward').length === 0
  return [
    ...graph.openCalls({ from: id }),
    ...graph.edgesFrom(id, ['invokes']).flatMap(({ to, sites }) => (isBare(flow.columns.positionOf(to)) ? sites : [])),
  ]
}

function nearest(reach: Reach): [node: number, cost: number][] {
  return Array.from(reach, ([node, { cost }]): [number, number] => [node, cost])
    .sort((a, b) => a[1] - b[1] || a[0] - b[0])
    .slice(0, AROUND.nodes)
}
