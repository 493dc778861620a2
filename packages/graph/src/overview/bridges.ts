import type { CodeGraph } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'
import { DirectedGraph } from 'graphology'
import { cut, type ListOptions } from '../queries/listing.js'
import { sourceDependenciesOf } from './source-files.js'

/** A file through which others depend on each other. */
export interface Bridge {
  /** A plain path. */
  file: string
  /** Its betweenness centrality: the share of all pairs of files whose shortest chain of dependencies runs through it. */
  betweenness: number
  /** How many source files use it, and how many it uses. */
  dependents: number
  dependencies: number
}

/** The answer of `findBridges`. */
export interface Bridges {
  bridges: Bridge[]
  /** How many files the chains were traced among: all that have a dependency or a dependent, up to 1,500. */
  among: number
  omitted: number
}

/** Betweenness takes a search from every file. This many take about a second, and all of a large repository minutes. */
const MOST_FILES = 1500

/**
 * The source files that lie on the most shortest chains of dependencies. In a large repository, chains are traced among
 * the files that have the most dependents times dependencies. Async only because the algorithm is loaded on first use.
 */
export async function findBridges(graph: CodeGraph, options: ListOptions = {}): Promise<Bridges> {
  options = checkCall('findBridges', { graph }, options, ['limit'])
  const { default: betweennessOf } = await import('graphology-metrics/centrality/betweenness.js')
  const { files, links, dependents, dependencies } = sourceDependenciesOf(graph)
  const waysThrough = (file: number): number => (dependents[file] + 1) * (dependencies[file] + 1)
  const chosen = [...files.keys()]
    .filter((file) => waysThrough(file) > 1)
    .sort((a, b) => waysThrough(b) - waysThrough(a))
    .slice(0, MOST_FILES)
  const network = new DirectedGraph()
  for (const file of chosen) network.addNode(file)
  for (const { from, to } of links) if (network.hasNode(from) && network.hasNode(to)) network.addEdge(from, to)
  const scores = chosen.length > 2 ? betweennessOf(network, { getEdgeWeight: null }) : {}
  const all = chosen
    .filter((file) => scores[file] > 0)
    .map((file) => ({
      file: files[file].file,
      betweenness: Number(scores[file].toPrecision(3)),
      dependents: dependents[file],
      dependencies: dependencies[file],
    }))
  const { items, omitted } = cut(
    all.sort((a, b) => b.betweenness - a.betweenness),
    options,
  )
  return { bridges: items, among: chosen.length, omitted }
}
