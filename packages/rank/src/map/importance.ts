/**
 * How central a symbol is to its repository. PageRank alone leads with one-line helpers, since everything drains into
 * them. A maintainer would lead with what is both widely used and substantial, so the two are multiplied.
 *
 * @module
 */
import { derived, ENTRY_KINDS, type GraphColumns, NODE_KINDS, VISIBILITIES } from '@codemap/core/internal'
import { demandOf, IS_TYPE } from './demand.js'
import { factors } from './factors.js'
import { shownOf } from './usage.js'

const MINOR_KINDS = { field: 0.35, variant: 0.3, constant: 0.6, variable: 0.6, module: 0.3, macro: 0.5, property: 0.7 }
/** A type's own score already sums up its members, so types are scaled down to leave room for functions. */
const KIND_FACTORS = factors(NODE_KINDS, MINOR_KINDS).map((factor, kind) => (IS_TYPE[kind] ? 0.6 : factor))
const VISIBILITY_FACTORS = factors(VISIBILITIES, { protected: 0.8, internal: 0.65, private: 0.45 })
const ENTRY_FACTORS = factors(ENTRY_KINDS, { api: 1.4, main: 1.4 })

/** By position, and 0 for files and local symbols. */
export function importanceOf(columns: GraphColumns): Float64Array {
  const { symbols } = shownOf(columns)
  const importanceAt = derived(columns, importanceLookup)
  const scores = new Float64Array(columns.nodes.kind.length)
  for (let index = 0; index < symbols.length; index++) scores[symbols[index]] = importanceAt(symbols[index])
  return scores
}

/** The same, for a caller that needs only a few. */
export function importanceLookup(columns: GraphColumns): (node: number) => number {
  const { shownAs } = shownOf(columns)
  const { kind, parent, entry, visibility, docLength } = columns.nodes
  const { received, breadth, effort } = demandOf(columns)
  const known = new Float64Array(kind.length)
  const ownOf = (node: number): number => {
    if (known[node] > 0 || parent[node] < 0 || shownAs[node] !== node) return known[node]
    const use = Math.sqrt((0.3 + received[node]) * (0.5 + breadth[node]))
    // A type that is passed around everywhere matters even if it has no body.
    const base = IS_TYPE[kind[node]] ? 0.4 + breadth[node] / 4 : 0.4
    // A user's own node has no visibility, and no body to weigh, so it ranks by its use.
    const substance = base + (visibility[node] === 0 ? 1 : effort[node]) + Math.min(docLength[node], 1200) / 300
    const factor = ENTRY_FACTORS[entry[node]] * KIND_FACTORS[kind[node]] * VISIBILITY_FACTORS[visibility[node]]
    known[node] = (use * substance) ** 0.55 * factor
    return known[node]
  }
  return (node) => {
    const own = ownOf(node)
    // A member matters partly by whose it is.
    const owners = own > 0 ? ownOf(parent[node]) : 0
    return owners > own ? own * (owners / own) ** 0.3 : own
  }
}
