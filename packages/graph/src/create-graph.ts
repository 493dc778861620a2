import { type CodeGraph, CodemapError, type GraphParts } from '@codemap/core'
import { GivenLayer, readParts } from './layers/given-layer.js'
import { LayeredGraph } from './layers/layered-graph.js'
import { graphOf } from './store/memory-graph.js'

/** A graph of your own nodes and edges, of any kinds, which every query, ranking and export takes. */
export function createGraph(parts: GraphParts): CodeGraph {
  return extendGraph(graphOf([], []), parts)
}

/**
 * A graph with more nodes and edges. `base` stays as it is, and a node that it has already is not changed. An edge that it
 * has already gains the weight and the sites. `updateCodeGraph` and `applyOverlays` keep the additions.
 */
export function extendGraph(base: CodeGraph, parts: GraphParts): CodeGraph {
  if (typeof base?.edgesFrom !== 'function')
    throw new CodemapError(
      'invalid-argument',
      'the first argument must be a graph; pass repo.graph, or use createGraph',
    )
  return new LayeredGraph(base, new GivenLayer(readParts(parts), base))
}
