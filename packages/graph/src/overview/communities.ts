import type { CodeGraph } from '@codemap/core'
import { appendTo, checkCall } from '@codemap/core/internal'
import { UndirectedGraph } from 'graphology'
import { foldersAbove } from '../folders.js'
import { cut, type ListOptions } from '../queries/listing.js'
import { sourceDependenciesOf } from './source-files.js'

/** Files that use each other more than they use the rest. */
export interface Community {
  /** Plain paths, those with the most ties to the others first. */
  files: string[]
  /**
   * Up to three folders in which it has most of the files, each with how many of its own that adds. `.` is the root's
   * own files. A community that is strewn among others has none.
   */
  folders: { folder: string; files: number }[]
  /** The share of its files' ties that stay inside it, from 0 to 1. */
  cohesion: number
}

/** The answer of `findCommunities`. */
export interface Communities {
  /** Largest first. A file that has no tie is in none. */
  communities: Community[]
  omitted: number
}

const MOST_FOLDERS = 3
/** A folder is named if it has this share of the community. */
const TELLING_SHARE = 0.1

/**
 * Groups the source files by the Louvain method. It is seeded, so one graph always gives the same groups, though a small
 * change to the code may move many files. Async only because the algorithm is loaded on first use.
 */
export async function findCommunities(graph: CodeGraph, options: ListOptions = {}): Promise<Communities> {
  options = checkCall('findCommunities', { graph }, options, ['limit'])
  const { default: louvain } = await import('graphology-communities-louvain')
  const { files, links, dependents } = sourceDependenciesOf(graph)
  // Using what everything uses says little about where a file belongs.
  const ties = links.map(({ from, to, uses }) => ({ from, to, weight: Math.sqrt(Math.max(1, uses) / dependents[to]) }))
  const network = new UndirectedGraph<object, { weight: number }>()
  for (const { from, to, weight } of ties)
    network.updateEdge(from, to, (tie) => ({ weight: (tie.weight ?? 0) + weight }))
  const groupOf = ties.length > 0 ? louvain(network, { rng: seededRandom() }) : {}

  const [inside, outside] = [new Float64Array(files.length), new Float64Array(files.length)]
  for (const { from, to, weight } of ties)
    for (const file of [from, to]) (groupOf[from] === groupOf[to] ? inside : outside)[file] += weight
  const groups = new Map<number, number[]>()
  for (const file of files.keys()) if (file in groupOf) appendTo(groups, groupOf[file], file)
  const sizes = countByFolder(files.map(({ file }) => file))
  const all = Array.from(groups.values(), (members): Community => {
    const [kept, lost] = [inside, outside].map((weights) => members.reduce((sum, file) => sum + weights[file], 0))
    const paths = members.sort((a, b) => inside[b] - inside[a]).map((file) => files[file].file)
    return { files: paths, folders: foldersOf(paths, sizes), cohesion: Number((kept / (kept + lost)).toFixed(2)) }
  })
  const { items, omitted } = cut(
    all.sort((a, b) => b.files.length - a.files.length),
    options,
  )
  return { communities: items, omitted }
}

/**
 * The folder that fits best has much of the community and little else. Its files are then set aside, and the next is
 * chosen for the rest.
 */
function foldersOf(paths: string[], sizes: Map<string, number>): Community['folders'] {
  const found: Community['folders'] = []
  for (let left = paths; left.length > 0 && found.length < MOST_FOLDERS; ) {
    const fitOf = ([folder, count]: [string, number]): number => count ** 2 / (sizes.get(folder) as number)
    const [best] = [...countByFolder(left)]
      .filter(([folder, count]) => count >= TELLING_SHARE * paths.length && 2 * count > (sizes.get(folder) as number))
      .sort((a, b) => fitOf(b) - fitOf(a) || b[0].length - a[0].length)
    if (!best) break
    found.push({ folder: best[0], files: best[1] })
    left = left.filter((path) => !holdersOf(path).includes(best[0]))
  }
  return found.sort((a, b) => b.files - a.files)
}

function countByFolder(paths: string[]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const folder of paths.flatMap(holdersOf)) counts.set(folder, (counts.get(folder) ?? 0) + 1)
  return counts
}

/** That the root holds everything tells nothing, so it stands for its own files alone. */
function holdersOf(path: string): string[] {
  return path.includes('/') ? foldersAbove(path).slice(0, -1) : ['.']
}

/** Park and Miller's minimal generator, which is enough to choose where a walk starts. */
function seededRandom(): () => number {
  let state = 1
  return () => {
    state = (state * 48271) % 2147483647
    return state / 2147483647
  }
}
