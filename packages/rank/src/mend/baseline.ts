/**
 * The tables that cover every edge are made for one graph, the baseline, and later graphs mend what they read of them.
 * So a small edit rewrites none of them, and what is mended does not depend on the edits in between.
 *
 * @module
 */
import { type GraphColumns, kept, stored } from '@codemap/core/internal'
import { type Drift, findDrift } from './drift.js'
import { type Structure, shapeOf, structureOf } from './structure.js'

/** A graph becomes the baseline once the files that differ have this share of its edges, and this many. */
const MOST_DRIFT = { share: 0.03, edges: 1000 }

export interface Mendable<Table> {
  table: Table
  /** From the graph that the table is of. None if that has the same shape. */
  drift?: Drift
}

/** How a graph differs from the baseline that has this shape. */
interface Since {
  shape: string
  drift: Drift
}

interface Baseline {
  shape: string
  structure: Structure
}

/** A table of the baseline, or of the graph itself if that has none. */
export function mendable<Table>(
  columns: GraphColumns,
  name: string,
  make: (graph: Structure) => Table,
): Mendable<Table> {
  const { shelf, prefix } = columns.shelved ?? {}
  const tableOf = (graph: Structure, shape: () => string): Table =>
    kept(shelf, `${prefix}${name}`, () => make(graph), shape)
  const since = driftSinceBaseline(columns)
  if (since) {
    const table = shelf?.get<Table>(`${prefix}${name}`, since.shape)
    if (table) return { table, drift: since.drift }
    const baseline = baselineOf(columns)
    if (baseline) return { table: tableOf(baseline, () => since.shape), drift: since.drift }
  }
  return { table: tableOf(columns, () => shapeOf(columns)) }
}

/** A table of the graph itself, which `mend` makes from that of the baseline without changing that. */
export function mended<Table>(
  columns: GraphColumns,
  name: string,
  make: (graph: Structure) => Table,
  mend: (table: Table, baseline: Structure, columns: GraphColumns, drift: Drift) => Table,
): Table {
  const { table, drift } = mendable(columns, name, make)
  if (!drift) return table
  const baseline = baselineOf(columns)
  return baseline ? mend(table, baseline, columns, drift) : make(columns)
}

/** The graph that `columns` drifted from. None if it is lost, or another process has replaced it. */
function baselineOf(columns: GraphColumns): Structure | undefined {
  const baseline = readBaseline(columns)
  return baseline?.shape === driftSinceBaseline(columns)?.shape ? baseline?.structure : undefined
}

function readBaseline({ shelved }: GraphColumns): Baseline | undefined {
  return shelved?.shelf.get<Baseline>(`${shelved.prefix}baseline`, '')
}

function driftSinceBaseline(columns: GraphColumns): Since | undefined {
  const { shelved } = columns
  if (!shelved) return undefined
  const shape = shapeOf(columns)
  const compare = (): { since?: Since } => {
    const baseline = readBaseline(columns)
    if (baseline?.shape === shape) return {}
    if (baseline) {
      const drift = findDrift(baseline.structure, columns)
      const edges = countEdges(baseline.structure, drift.gone) + countEdges(columns, drift.come)
      if (edges <= 2 * Math.max(MOST_DRIFT.edges, MOST_DRIFT.share * columns.edges.to.length))
        return { since: { shape: baseline.shape, drift } }
    }
    shelved.shelf.put(`${shelved.prefix}baseline`, '', { shape, structure: structureOf(columns) } satisfies Baseline)
    return {}
  }
  return stored(columns, 'drift', compare, () => shape).since
}

function countEdges({ fileStarts, edges: { starts } }: Structure, files: number[]): number {
  return files.reduce((sum, file) => sum + starts[fileStarts[file + 1]] - starts[fileStarts[file]], 0)
}
