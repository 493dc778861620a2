import type { CodeEdge, CodeGraph } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'
import { folderOf } from '../folders.js'
import { findDependencies } from '../queries/dependencies.js'
import { cut, type ListOptions } from '../queries/listing.js'
import { edgeOf } from '../store/edges.js'
import { graphOf } from '../store/memory-graph.js'
import { sourceDependenciesOf } from './source-files.js'

/** Files, or folders, that all depend on each other. */
export interface Cycle {
  level: 'folder' | 'file'
  /** Plain paths. The root folder is `.`. */
  modules: string[]
  /** One shortest loop through the first of them, which starts and ends there. */
  loop: string[]
}

/** The answer of `findCycles`. */
export interface Cycles {
  cycles: Cycle[]
  omitted: number
}

/**
 * The cycles in the source, largest first in each of three runs: among folders, among files of several folders, and
 * among the files of one folder, which some languages take as a matter of course.
 */
export function findCycles(graph: CodeGraph, options: ListOptions = {}): Cycles {
  options = checkCall('findCycles', { graph }, options, ['limit'])
  const { files, links, cycles } = sourceDependenciesOf(graph)
  // The files alone are a far smaller graph to go through again.
  const edges = links.map(({ from, to }): CodeEdge => edgeOf(files[from].id, files[to].id, 'references', []))
  const ofFolders = findDependencies(graphOf(files, edges), { level: 'folder' }).cycles
  const isLocal = (paths: string[]): number => Number(paths.every((path) => folderOf(path) === folderOf(paths[0])))
  const ofFiles = cycles.toSorted((a, b) => isLocal(a.modules) - isLocal(b.modules))
  const { items, omitted } = cut<Cycle>(
    [
      ...ofFolders.map((cycle) => ({ level: 'folder' as const, ...cycle })),
      ...ofFiles.map((cycle) => ({ level: 'file' as const, ...cycle })),
    ],
    options,
  )
  return { cycles: items, omitted }
}
