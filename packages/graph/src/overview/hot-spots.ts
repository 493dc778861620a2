import { type CodeGraph, CodemapError, type Commit } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'
import { cut, type ListOptions } from '../queries/listing.js'
import { sourceFilesOf } from './source-files.js'

/** A source file that commits have changed. */
export interface HotSpot {
  /** A plain path. */
  file: string
  /** How many commits changed it, under this name or an earlier one. */
  commits: number
  /** The sum of its functions' cyclomatic complexity. */
  complexity: number
}

/** The answer of `findHotSpots`. */
export interface HotSpots {
  hotSpots: HotSpot[]
  omitted: number
}

/** A commit with more files is a sweep, such as a reformatting. Co-change mining draws the same line. */
const MOST_FILES = 30

/**
 * The source files that change often and are complex, by commits times complexity. `commits` come newest first, as the
 * history readers give them. One with over 30 files is not counted.
 */
export function findHotSpots(graph: CodeGraph, commits: Iterable<Commit>, options: ListOptions = {}): HotSpots {
  options = checkCall('findHotSpots', { graph, commits }, options, ['limit'])
  const counts = countChanges(commits)
  const all = sourceFilesOf(graph).flatMap(({ file, role }): HotSpot | [] => {
    const changes = counts.get(file)
    if (!changes) return []
    const own = graph.symbolsIn(file).filter((node) => node.role === role)
    return { file, commits: changes, complexity: own.reduce((sum, { complexity = 0 }) => sum + complexity, 0) }
  })
  const heatOf = (spot: HotSpot): number => spot.commits * Math.max(1, spot.complexity)
  const { items, omitted } = cut(
    all.sort((a, b) => heatOf(b) - heatOf(a)),
    options,
  )
  return { hotSpots: items, omitted }
}

/** By each file's latest path. */
function countChanges(commits: Iterable<Commit>): Map<string, number> {
  const list = Symbol.iterator in Object(commits) ? [...commits] : undefined
  if (!list?.every((commit) => Array.isArray(commit?.files)))
    throw new CodemapError('invalid-argument', 'commits must be a list; pass the result of `await readCommits(...)`')
  const counts = new Map<string, number>()
  const latest = new Map<string, string>()
  for (const { files } of list) {
    const paths = files.map(({ path }) => latest.get(path) ?? path)
    for (const [index, { status, previousPath }] of files.entries())
      if (status === 'renamed' && previousPath !== undefined) latest.set(previousPath, paths[index])
    if (files.length <= MOST_FILES) for (const path of new Set(paths)) counts.set(path, (counts.get(path) ?? 0) + 1)
  }
  return counts
}
