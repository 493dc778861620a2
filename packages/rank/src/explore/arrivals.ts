import { appendTo, type GraphColumns } from '@codemap/core/internal'
import { mendable } from '../mend/baseline.js'
import type { Drift } from '../mend/drift.js'
import type { Structure } from '../mend/structure.js'
import { groupBy, pick } from './lists.js'

/** The edges that end at one node, in order. */
export interface Arriving {
  edges: number[]
  /** At the same offsets, the nodes that they start from. */
  origins: number[]
}

/** The edges that end at node `n` are from `starts[n]` up to `starts[n + 1]`. */
interface Table {
  starts: Int32Array
  origins: Int32Array
  /** An edge's place among those of its origin. */
  places: Int32Array
}

const NONE: Arriving = { edges: [], origins: [] }

/** Who uses each node. A node's list is read from the baseline's table, and mended, when it is first asked for. */
export class Arrivals {
  private readonly table: Table
  private readonly drift?: Drift
  /** By file: its edges are not those of the table. */
  private readonly differs: Uint8Array
  /** By node: the edges that arrive from such files, each with its origin. */
  private readonly added = new Map<number, [edge: number, origin: number][]>()
  private readonly known = new Map<number, Arriving>()

  constructor(private readonly columns: GraphColumns) {
    const { table, drift } = mendable(columns, 'arrivals', groupByTarget)
    const { fileStarts, edges } = columns
    this.table = table
    this.drift = drift
    this.differs = new Uint8Array(columns.paths.length)
    for (const file of drift?.come ?? []) {
      this.differs[file] = 1
      for (let node = fileStarts[file]; node < fileStarts[file + 1]; node++)
        for (let edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++)
          appendTo(this.added, edges.to[edge], [edge, node])
    }
  }

  at(node: number): Arriving {
    const { starts } = this.table
    const old = this.drift ? this.drift.was[node] : node
    const [first, end] = old < 0 ? [0, 0] : [starts[old], starts[old + 1]]
    if (first === end && !this.added.has(node)) return NONE
    let arriving = this.known.get(node)
    if (!arriving) {
      arriving = this.gather(first, end, this.added.get(node))
      this.known.set(node, arriving)
    }
    return arriving
  }

  private gather(first: number, end: number, added: [number, number][] = []): Arriving {
    const { table, drift, differs } = this
    const { nodes, edges } = this.columns
    const arriving: Arriving = { edges: [], origins: [] }
    const add = (edge: number, origin: number): void => {
      arriving.edges.push(edge)
      arriving.origins.push(origin)
    }
    // Files are in the order of their paths, so those that stand keep theirs, and the two lists only need merging.
    let next = 0
    for (let at = first; at < end; at++) {
      const origin = drift ? drift.moved[table.origins[at]] : table.origins[at]
      if (origin < 0 || differs[nodes.file[origin]]) continue
      while (next < added.length && added[next][1] < origin) add(...added[next++])
      add(edges.starts[origin] + table.places[at], origin)
    }
    while (next < added.length) add(...added[next++])
    return arriving
  }
}

function groupByTarget({ nodes, edges }: Structure): Table {
  const [origins, places] = [new Int32Array(edges.to.length), new Int32Array(edges.to.length)]
  for (let node = 0; node < nodes.kind.length; node++)
    for (let edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++) {
      origins[edge] = node
      places[edge] = edge - edges.starts[node]
    }
  const { starts, items } = groupBy(edges.to, nodes.kind.length)
  return { starts, origins: pick(origins, items), places: pick(places, items) }
}
