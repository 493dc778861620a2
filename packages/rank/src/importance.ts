/**
 * How central a symbol is to its repository. PageRank alone leads with one-line helpers, since everything drains into
 * them. A maintainer would lead with what is both widely used and substantial, so the two are multiplied.
 *
 * @module
 */
import type { CodeGraph, CodeNode } from '@codemap/core'
import { appendTo } from '@codemap/core/internal'
import { pageRank } from './page-rank.js'
import type { Usage } from './usage.js'

const TYPES = new Set(['class', 'interface', 'struct', 'trait', 'enum', 'type'])
/** A type's own score already sums up its members, so types are scaled down to leave room for functions. */
const KIND_FACTORS = new Map(
  Object.entries({
    ...Object.fromEntries([...TYPES].map((kind) => [kind, 0.6])),
    field: 0.35,
    variant: 0.3,
    constant: 0.6,
    variable: 0.6,
    module: 0.3,
    macro: 0.5,
    property: 0.7,
  }),
)
const VISIBILITY_FACTORS: Record<string, number> = { protected: 0.8, internal: 0.65, private: 0.45 }

/** Tests and examples are not shown, but what they use is what the repository is for. */
const VOTES: Record<string, number> = { source: 1, example: 0.6, test: 0.3, generated: 0.05, vendored: 0.05 }

/** Short walks: importance passes to what a symbol uses, but does not pool at the end of every chain. */
const DAMPING = 0.5

export function importanceOf(graph: CodeGraph, { symbols, edges }: Usage): Map<CodeNode, number> {
  const nodeAt = (id: string): CodeNode => graph.node(id) as CodeNode
  const children = new Map<string | undefined, CodeNode[]>()
  for (const symbol of symbols) appendTo(children, symbol.parent, symbol)
  const fanOut = new Map<string, number>()
  for (const { from, weight } of edges) fanOut.set(from, (fanOut.get(from) ?? 0) + weight)
  const personalization = new Map([...fanOut].map(([id, weight]) => [id, Math.sqrt(weight) * VOTES[nodeAt(id).role]]))
  const total = [...personalization.values()].reduce((sum, vote) => sum + vote, 0)
  const ranks = pageRank(edges, { personalization, damping: DAMPING })

  // What a symbol receives from others, and for a type, what its members receive from outside it.
  const received = new Map<string, number>()
  const userFiles = new Map<string, Set<string>>()
  for (const { from, to, weight } of edges) {
    const [user, used] = [nodeAt(from), nodeAt(to)]
    const flow = ((ranks.get(from) ?? 0) * total * weight) / Math.max(1, fanOut.get(from) ?? 0)
    const owner = nodeAt(used.parent ?? to)
    for (const id of TYPES.has(owner.kind) && user.parent !== owner.id ? [to, owner.id] : [to]) {
      received.set(id, (received.get(id) ?? 0) + flow)
      if (user.file !== used.file) userFiles.set(id, (userFiles.get(id) ?? new Set<string>()).add(user.file))
    }
  }

  const own = (node: CodeNode): number => {
    const members = children.get(node.id) ?? []
    const breadth = [...(userFiles.get(node.id) ?? [])].reduce(
      (sum, file) => sum + VOTES[graph.symbolsIn(file)[0]?.role ?? 'test'],
      0,
    )
    const use = Math.sqrt((0.3 + (received.get(node.id) ?? 0)) * (0.5 + breadth))
    const work = [node, ...members].reduce(
      (sum, { id, complexity = 1 }) => sum + (fanOut.get(id) ?? 0) + (complexity - 1) / 2,
      0,
    )
    const heirs = graph.edgesTo(node.id, ['overrides', 'inherits']).length
    // A type that is passed around everywhere matters even if it has no body.
    const base = TYPES.has(node.kind) ? 0.4 + breadth / 4 : 0.4
    const substance =
      base + work + members.length / 4 + Math.min(heirs, 12) / 2 + Math.min(node.doc?.length ?? 0, 1200) / 300
    const exposure = node.entry === 'api' || node.entry === 'main' ? 1.4 : 1
    return (
      use ** 0.55 *
      substance ** 0.55 *
      exposure *
      (KIND_FACTORS.get(node.kind) ?? 1) *
      (VISIBILITY_FACTORS[node.visibility ?? ''] ?? 1)
    )
  }
  const scores = new Map(symbols.map((node) => [node, own(node)]))
  // A member matters partly by whose it is.
  return new Map(
    symbols.map((node) => {
      const score = scores.get(node) as number
      const parent = scores.get(nodeAt(node.parent ?? node.id))
      return [node, parent === undefined ? score : score ** 0.7 * Math.max(parent, score) ** 0.3]
    }),
  )
}
