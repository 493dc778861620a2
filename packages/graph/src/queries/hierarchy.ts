import type { CodeGraph, Hierarchy } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'
import { findNode } from '../find-node.js'
import { traverse } from '../traverse.js'
import { cut, type ListOptions } from './listing.js'
import { definitionOf, prototypesOf } from './prototypes.js'

/** What a type inherits from and what inherits from it; for a method, what it overrides and what overrides it. */
export function findHierarchy(graph: CodeGraph, symbol: string, options: ListOptions = {}): Hierarchy {
  options = checkCall('findHierarchy', { graph }, options, ['limit'])
  const node = definitionOf(graph, findNode(graph, symbol))
  const [above, below] = (['out', 'in'] as const).map((direction) => {
    const visits = traverse(graph, node.id, { direction, depth: Infinity, edgeKinds: ['inherits', 'overrides'] })
    return cut(
      visits
        .filter((visit) => definitionOf(graph, visit.node) === visit.node)
        .map(({ node: relative, depth, edge }) => ({
          node: relative,
          depth,
          of: direction === 'out' ? edge.from : edge.to,
        })),
      options,
    )
  })
  return {
    symbol: node,
    prototypes: prototypesOf(graph, node),
    supertypes: above.items,
    subtypes: below.items,
    omitted: above.omitted + below.omitted,
  }
}
