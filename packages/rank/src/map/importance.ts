/**
 * How central a symbol is to its repository. PageRank alone leads with one-line helpers, since everything drains into
 * them. A maintainer would lead with what is both widely used and substantial, so the two are multiplied.
 *
 * @module
 */
import {
  BY_STRUCTURE,
  derived,
  EDGE_KINDS,
  ENTRY_KINDS,
  type GraphColumns,
  NODE_KINDS,
  ROLES,
  stored,
  VISIBILITIES,
} from '@codemap/core/internal'
import { shapeOf, shownOf, sweepUses, type Usage, usageOf } from './usage.js'

const IS_TYPE = NODE_KINDS.map((kind) => ['class', 'interface', 'struct', 'trait', 'enum', 'type'].includes(kind))
const MINOR_KINDS = { field: 0.35, variant: 0.3, constant: 0.6, variable: 0.6, module: 0.3, macro: 0.5, property: 0.7 }
/** A type's own score already sums up its members, so types are scaled down to leave room for functions. */
const KIND_FACTORS = factors(NODE_KINDS, MINOR_KINDS).map((factor, kind) => (IS_TYPE[kind] ? 0.6 : factor))
const VISIBILITY_FACTORS = factors(VISIBILITIES, { protected: 0.8, internal: 0.65, private: 0.45 })
const ENTRY_FACTORS = factors(ENTRY_KINDS, { api: 1.4, main: 1.4 })

/** Tests and examples are not shown, but what they use is what the repository is for. */
const VOTES = factors(ROLES, { example: 0.6, test: 0.3, generated: 0.05, vendored: 0.05 })

const [INHERITS, OVERRIDES] = [EDGE_KINDS.indexOf('inherits'), EDGE_KINDS.indexOf('overrides')]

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
  const { shownAs, symbols } = shownOf(columns)
  const { kind, parent, entry, visibility, docLength } = columns.nodes
  // A walk carries a change of one edge to all that it reaches, so this is measured anew unless the graph has the same shape.
  const measure = (): Record<'received' | 'breadth' | 'effort', Float64Array> => {
    const usage = derived(columns, usageOf)
    return { ...demandFor(columns, usage), effort: effortIn(columns, symbols, usage) }
  }
  const { received, breadth, effort } = stored(columns, 'importance', measure, () => shapeOf(columns))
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

/** What a symbol receives from others, and from how many files. A type adds what its members get from outside it. */
function demandFor({ nodes }: GraphColumns, usage: Usage): { received: Float64Array; breadth: Float64Array } {
  const { file, parent, kind, role } = nodes
  const { from, to, weight, fanOut } = usage
  const votes = new Float64Array(file.length)
  for (let node = 0; node < file.length; node++) votes[node] = Math.sqrt(fanOut[node]) * VOTES[role[node]]
  const ranks = sweepUses(usage, votes)
  const scale = sumOf(votes) / (sumOf(ranks) || 1)
  const [received, breadth] = [new Float64Array(file.length), new Float64Array(file.length)]
  // Edges come file by file, so the last file counted tells whether this one is new.
  const lastFile = new Int32Array(file.length).fill(-1)
  const credit = (node: number, user: number, flow: number): void => {
    received[node] += flow
    if (file[user] === file[node] || file[user] === lastFile[node]) return
    lastFile[node] = file[user]
    breadth[node] += VOTES[role[user]]
  }
  for (let edge = 0; edge < from.length; edge++) {
    const user = from[edge]
    const owner = parent[to[edge]]
    const flow = (ranks[user] * scale * weight[edge]) / Math.max(1, fanOut[user])
    credit(to[edge], user, flow)
    if (IS_TYPE[kind[owner]] && parent[user] !== owner) credit(owner, user, flow)
  }
  return { received, breadth }
}

/** What a symbol and its members do, and how many others build on it. */
function effortIn(
  { nodes: { parent, complexity }, edges }: GraphColumns,
  symbols: Int32Array,
  { fanOut }: Usage,
): Float64Array {
  const effort = new Float64Array(parent.length)
  for (let edge = 0; edge < edges.to.length; edge++) {
    const kind = edges.kind[edge] % BY_STRUCTURE
    if ((kind === INHERITS || kind === OVERRIDES) && effort[edges.to[edge]] < 6) effort[edges.to[edge]] += 0.5
  }
  for (let index = 0; index < symbols.length; index++) {
    const node = symbols[index]
    const work = fanOut[node] + Math.max(0, complexity[node] - 1) / 2
    effort[node] += work
    effort[parent[node]] += work + 0.25
  }
  return effort
}

function sumOf(values: Float64Array): number {
  let sum = 0
  for (let index = 0; index < values.length; index++) sum += values[index]
  return sum
}

/** A factor for each of `names` by its position, which is 1 unless `given` has another. */
function factors(names: readonly (string | undefined)[], given: Record<string, number>): Float64Array {
  return Float64Array.from(names, (name = '') => (Object.hasOwn(given, name) ? given[name] : 1))
}
