/** What the earlier steps of a flow say about a later one. The graph has one edge for all the callers of a function. */
import { NODE_KINDS, remembered } from '@codemap/core/internal'
import type { ControlFlow } from './control-flow.js'

const CONSTRUCTOR = NODE_KINDS.indexOf('constructor')
const PASSED = ['closure', 'argument', 'named-argument']

export class CallingContext {
  /** A type or a method, and all that it inherits from or overrides. */
  private readonly lineOf = remembered((node: number): Set<number> => {
    const line = new Set([node])
    for (const each of line)
      for (const kind of ['inherits', 'overrides'] as const)
        for (const base of this.flow.targetsOf(each, kind)) line.add(base)
    return line
  })
  /** The classes that a function makes. */
  private readonly madeBy = remembered((node: number): number[] => {
    const { kind, parent } = this.flow.columns.nodes
    const made = this.flow
      .targetsOf(node, 'invokes')
      .map((callee) => (kind[callee] === CONSTRUCTOR ? parent[callee] : callee))
    return made.filter((type) => this.flow.targetsOf(type, 'inherits').length > 0)
  })

  constructor(private readonly flow: ControlFlow) {}

  /**
   * Whether control that came from `before` cannot go on to `next`. A call of `super` is not dispatched again, and a
   * helper runs the function that its caller gave it, not another caller's.
   */
  rulesOut(before: number, node: number, next: number): boolean {
    const { flow } = this
    if (!flow.branches(node)) return false
    const kind = flow.stepBetween(node, next)?.kind
    if (kind === 'override')
      return !flow.isAbstract(node) && flow.stepBetween(before, node)?.kind === 'call' && this.lineOf(before).has(node)
    if (kind !== 'jump' || !PASSED.includes(flow.viaOf(node, next) ?? '')) return false
    const calls = (caller: number): boolean => flow.stepBetween(caller, node)?.kind === 'call'
    const { parent } = flow.columns.nodes
    if (!calls(before) || parent[next] === before || flow.stepBetween(before, next)) return false
    // A function with no name is no step, so the jump ends at what it calls.
    return calls(next) || calls(parent[next]) || flow.steps(next, 'backward').some((giver) => calls(giver.node))
  }

  /** For the step into the override at `index`: 1 if the nearest step that makes such an object makes its class, -1 if another, else 0. */
  supportFor(nodes: number[], index: number): number {
    const { parent } = this.flow.columns.nodes
    const [base, own] = [parent[nodes[index - 1]], parent[nodes[index]]]
    for (let before = index - 2; before >= 0; before--) {
      const made = this.madeBy(nodes[before]).filter((type) => type !== base && this.lineOf(type).has(base))
      if (made.length > 0) return made.some((type) => this.lineOf(type).has(own)) ? 1 : -1
    }
    return 0
  }
}
