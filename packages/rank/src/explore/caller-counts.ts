import { BY_STRUCTURE, EDGE_KINDS, type GraphColumns, ROLES, stored } from '@codemap/core/internal'
import { mended } from '../mend/baseline.js'
import { type Drift, moverFor } from '../mend/drift.js'
import { type Structure, shapeOf } from '../mend/structure.js'

/** By position. */
export interface CallerCounts {
  /** How many in the source call it, and how many override it. */
  callers: Int32Array
  overriders: Int32Array
  /** How many override it, in the source or outside it. */
  overrides: Int32Array
}

const [INVOKES, OVERRIDES] = [EDGE_KINDS.indexOf('invokes'), EDGE_KINDS.indexOf('overrides')]
const SOURCE = ROLES.indexOf('source')

export function callerCountsOf(columns: GraphColumns): CallerCounts {
  const count = (): CallerCounts => mended(columns, 'counts', countAfresh, mendCounts)
  return stored(columns, 'callers', count, () => shapeOf(columns))
}

function countAfresh(graph: Structure): CallerCounts {
  const [callers, overriders, overrides] = Array.from({ length: 3 }, () => new Int32Array(graph.nodes.role.length))
  const counts = { callers, overriders, overrides }
  for (const file of graph.paths.keys()) countFrom(graph, file, 1, counts)
  return counts
}

function mendCounts(earlier: CallerCounts, baseline: Structure, columns: GraphColumns, drift: Drift): CallerCounts {
  const left = structuredClone(earlier)
  for (const file of drift.gone) countFrom(baseline, file, -1, left)
  const [callers, overriders, overrides] = [left.callers, left.overriders, left.overrides].map(moverFor(drift))
  const counts = { callers, overriders, overrides }
  for (const file of drift.come) countFrom(columns, file, 1, counts)
  return counts
}

function countFrom({ fileStarts, nodes, edges }: Structure, file: number, sign: 1 | -1, counts: CallerCounts): void {
  const { starts, to, kind } = edges
  for (let node = fileStarts[file]; node < fileStarts[file + 1]; node++)
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
      const own = kind[edge] % BY_STRUCTURE
      if (own === OVERRIDES) counts.overrides[to[edge]] += sign
      if (nodes.role[node] !== SOURCE) continue
      if (own === INVOKES) counts.callers[to[edge]] += sign
      else if (own === OVERRIDES) counts.overriders[to[edge]] += sign
    }
}
