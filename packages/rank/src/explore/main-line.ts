import type { ControlFlow, Step } from './control-flow.js'

/** From one function down through its weightiest callees. */
export function mainLine(flow: ControlFlow, start: number): number[][] {
  const chain = [start]
  const worthOf = ({ node, cost }: Step): number =>
    (flow.steps(node, 'forward').length + flow.columns.nodes.complexity[node] - 1) * Math.exp(-2 * cost)
  while (flow.runs(start) && chain.length < 4) {
    const [next] = flow
      .steps(chain[chain.length - 1], 'forward')
      .filter(({ node }) => !chain.includes(node))
      .sort((a, b) => worthOf(b) - worthOf(a))
    if (!next || next.cost > 3) break
    chain.push(next.node)
  }
  return chain.length > 1 ? [chain] : []
}
