/**
 * How a graph differs from an earlier one. Pairing the nodes of an edited file is a guess, but a poor guess only costs
 * time: a file counts as unchanged only if each of its edges is found again under that pairing.
 *
 * @module
 */
import { remembered } from '@codemap/core/internal'
import type { Structure } from './structure.js'

export interface Drift {
  /** By an earlier position: the present one, or -1. Paired nodes have one kind and visibility, and paired parents. */
  moved: Int32Array
  /** By a present position: the earlier one, or -1. */
  was: Int32Array
  /** The earlier files that are gone, or whose nodes or edges differ. */
  gone: number[]
  /** The present files that are new, or whose nodes or edges differ. */
  come: number[]
}

export function findDrift(before: Structure, now: Structure): Drift {
  const earlierFiles = new Map(before.paths.map((path, file) => [path, file]))
  const [moved, was] = [before, now].map(({ nodes }) => new Int32Array(nodes.parent.length).fill(-1))
  const alike: [old: number, file: number][] = []
  for (const [file, path] of now.paths.entries()) {
    const old = earlierFiles.get(path)
    if (old === undefined) continue
    if (hasSameNodes(before, old, now, file)) {
      alike.push([old, file])
      pairInOrder(before.fileStarts[old], now.fileStarts[file], now.fileStarts[file + 1], { moved, was })
      continue
    }
    const labels = new Map<string, number>()
    const earlier = nodesByLabel(before, old, labels)
    for (const [label, node] of nodesByLabel(now, file, labels))
      if (earlier.has(label)) pairInOrder(earlier.get(label) as number, node, node + 1, { moved, was })
  }
  const same = new Map(alike.filter(([old, file]) => hasSameEdges(before, old, now, file, moved)))
  const standing = new Set(same.values())
  return {
    moved,
    was,
    gone: [...before.paths.keys()].filter((file) => !same.has(file)),
    come: [...now.paths.keys()].filter((file) => !standing.has(file)),
  }
}

/** Gives a function that copies a list by earlier positions into one by present positions. */
export function moverFor({ was }: Drift): <Values extends Int32Array | Float64Array>(values: Values) => Values {
  const runs: [first: number, end: number][] = []
  for (let first = 0, end = 1; first < was.length; first = end++) {
    if (was[first] < 0) continue
    while (end < was.length && was[end] === was[end - 1] + 1) end++
    runs.push([first, end])
  }
  return (values) => {
    const moved = new (values.constructor as new (length: number) => typeof values)(was.length)
    for (const [first, end] of runs) moved.set(values.subarray(was[first], was[first] + end - first), first)
    return moved
  }
}

function pairInOrder(old: number, first: number, end: number, { moved, was }: Pick<Drift, 'moved' | 'was'>): void {
  for (let node = first, other = old; node < end; node++, other++) {
    moved[other] = node
    was[node] = other
  }
}

function hasSameNodes(before: Structure, old: number, now: Structure, file: number): boolean {
  const [earlier, present] = [before.nodes, now.nodes]
  const step = before.fileStarts[old] - now.fileStarts[file]
  const end = now.fileStarts[file + 1]
  if (before.fileStarts[old + 1] !== end + step) return false
  for (let node = now.fileStarts[file]; node < end; node++) {
    const [other, parent] = [node + step, present.parent[node]]
    if (
      earlier.parent[other] !== (parent < 0 ? -1 : parent + step) ||
      earlier.kind[other] !== present.kind[node] ||
      earlier.visibility[other] !== present.visibility[node] ||
      earlier.role[other] !== present.role[node] ||
      earlier.complexity[other] !== present.complexity[node]
    )
      return false
  }
  return true
}

function hasSameEdges(before: Structure, old: number, now: Structure, file: number, moved: Int32Array): boolean {
  const [earlier, present] = [before.edges, now.edges]
  const [first, end] = [now.fileStarts[file], now.fileStarts[file + 1]]
  const step = before.fileStarts[old] - first
  const shift = earlier.starts[first + step] - present.starts[first]
  for (let node = first + 1; node <= end; node++)
    if (earlier.starts[node + step] !== present.starts[node] + shift) return false
  for (let edge = present.starts[first]; edge < present.starts[end]; edge++)
    if (
      moved[earlier.to[edge + shift]] !== present.to[edge] ||
      earlier.kind[edge + shift] !== present.kind[edge] ||
      earlier.weight[edge + shift] !== present.weight[edge]
    )
      return false
  return true
}

/**
 * A label stands for a node's parent, what it looks like, and how many such came before it. `labels` numbers them for
 * both versions of a file.
 */
function nodesByLabel(
  { fileStarts, nodes }: Structure,
  file: number,
  labels: Map<string, number>,
): Map<number, number> {
  const twins = new Map<string, number>()
  const labelOf: (node: number) => number = remembered((node: number) => {
    if (node < 0) return -1
    const look = [
      labelOf(nodes.parent[node]),
      nodes.kind[node],
      nodes.visibility[node],
      nodes.signatureLength[node],
    ].join()
    twins.set(look, (twins.get(look) ?? 0) + 1)
    const text = `${look} ${twins.get(look)}`
    if (!labels.has(text)) labels.set(text, labels.size)
    return labels.get(text) as number
  })
  const found = new Map<number, number>()
  for (let node = fileStarts[file]; node < fileStarts[file + 1]; node++) found.set(labelOf(node), node)
  return found
}
