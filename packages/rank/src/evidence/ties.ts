/** What some nodes of a file use and what uses them, file by file. A use counts for less the more files share it. */
import { BY_STRUCTURE, derived, EDGE_KINDS, type GraphColumns } from '@codemap/core/internal'
import { usesOf } from './file-index.js'
import { filesOf, overlaps, type Postings } from './postings.js'

const VERBS: Record<string, string> = {
  invokes: 'calls',
  dispatches: 'calls',
  inherits: 'extends',
  overrides: 'overrides',
  imports: 'imports',
}

/** The nodes of other files that some nodes have an edge to. */
export function targetsFrom({ edges, nodes }: GraphColumns, own: number[]): number[] {
  const targets = new Set<number>()
  for (const node of own)
    for (let edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++)
      if (nodes.file[edges.to[edge]] !== nodes.file[node]) targets.add(edges.to[edge])
  return [...targets]
}

/** For each file, how much of it is among `targets`. */
export function outward({ nodes, paths }: GraphColumns, postings: Postings, targets: Iterable<number>): Float64Array {
  const sums = new Float64Array(paths.length)
  for (const target of targets) sums[nodes.file[target]] += 1 / Math.sqrt(filesOf(postings, target).length)
  return sums
}

/** For each file, how much of `own` it uses. */
export function inward(postings: Postings, own: Iterable<number>): Float64Array {
  return overlaps(postings, own, (_, files) => 1 / Math.sqrt(files))
}

/** The most telling edge from the nodes `from` to those that `isTarget` takes, such as ``calls `open` ``. */
export function describeTie(
  columns: GraphColumns,
  from: number[],
  isTarget: (node: number) => boolean,
): { verb: string; name: string } | undefined {
  const { edges, nodes } = columns
  const uses = derived(columns, usesOf)
  let best = { edge: 0, worth: -1 }
  for (const node of from) {
    for (let edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++) {
      if (!isTarget(edges.to[edge])) continue
      const kind = EDGE_KINDS[edges.kind[edge] % BY_STRUCTURE]
      const directness =
        nodes.parent[edges.to[edge]] < 0 ? 0.01 : kind === 'inherits' ? 20 : kind === 'references' ? 1 : 3
      const worth = (directness * Math.sqrt(edges.weight[edge])) / filesOf(uses, edges.to[edge]).length
      if (worth > best.worth) best = { edge, worth }
    }
  }
  if (best.worth < 0) return undefined
  const verb = VERBS[EDGE_KINDS[edges.kind[best.edge] % BY_STRUCTURE]] ?? 'uses'
  return { verb, name: `\`${columns.nodeAt(edges.to[best.edge]).name}\`` }
}

export function nodesOf({ fileStarts }: GraphColumns, file: number): number[] {
  return Array.from({ length: fileStarts[file + 1] - fileStarts[file] }, (_, place) => fileStarts[file] + place)
}
