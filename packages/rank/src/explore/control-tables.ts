/** What `ControlFlow` needs of the whole graph, as plain data that the next process can read back. */
import {
  BY_STRUCTURE,
  EDGE_KINDS,
  type EdgeColumns,
  type GraphColumns,
  type Jump,
  ROLES,
  stored,
} from '@codemap/core/internal'
import { shapeOf } from '../map/usage.js'

/** The items of node `n` are `items[starts[n]]` up to `items[starts[n + 1]]`. */
export interface Lists {
  starts: Int32Array
  items: Int32Array
}

export interface ControlTables {
  /** By file. A template is one step, whichever of its blocks an edge has. */
  kinds: ('source' | 'template' | 'data')[]
  /** By file: the position from which its nodes are those that a reader gave. */
  codeEnds: Int32Array
  /** The edges that end at each node, and at the same offsets, the nodes that they start from. */
  arriving: Lists
  origins: Int32Array
  /** For each node, how many in the source call it, and how many override it. */
  callers: Int32Array
  overriders: Int32Array
  /** It calls or overrides something. */
  active: Uint8Array
  /** In the source or outside it. */
  isOverridden: Uint8Array
  /** The other end of each node's jumps. */
  jumps: Record<'forward' | 'backward', Lists>
  /** At the offsets of the forward jumps, how each is made. */
  vias: Uint16Array
  viaNames: (string | undefined)[]
}

const [INVOKES, OVERRIDES] = [EDGE_KINDS.indexOf('invokes'), EDGE_KINDS.indexOf('overrides')]
const SOURCE = ROLES.indexOf('source')
/** Formats whose files hold data or prose. Any other file that is not source is taken for a template. */
const INERT = new Set(
  `dockerfile env graphql ini json markdown gettext openapi prisma properties protobuf sql text toml xml yaml css scss less`.split(
    ' ',
  ),
)

/** `columns` are those of all files, and `source` those of the code alone. */
export function controlTablesOf(columns: GraphColumns, source: GraphColumns): ControlTables {
  const { nodes } = columns
  // An edit that leaves the graph's shape alone, as one of a condition or a string does, costs only the joins of jumps.
  const uses = stored(
    columns,
    'uses',
    () => countUses(columns.edges, nodes.role),
    () => shapeOf(columns),
  )
  const rest = stored(columns, 'control', () => {
    const sizes = new Map(
      source.paths.map((path, file) => [path, source.fileStarts[file + 1] - source.fileStarts[file]]),
    )
    return {
      kinds: columns.paths.map((path, file): ControlTables['kinds'][number] => {
        if (sizes.has(path)) return path.endsWith('.blade.php') ? 'template' : 'source'
        return INERT.has(columns.nodeAt(columns.fileStarts[file]).format ?? '') ? 'data' : 'template'
      }),
      codeEnds: Int32Array.from(columns.paths, (path, file) => columns.fileStarts[file] + (sizes.get(path) ?? 1)),
      ...listJumps(columns.jumps(), nodes.role.length),
    }
  })
  return { ...uses, ...rest }
}

export function itemsOf({ starts, items }: Lists, node: number): Int32Array {
  return items.subarray(starts[node], starts[node + 1])
}

export function countAt({ starts }: Lists, node: number): number {
  return starts[node + 1] - starts[node]
}

function countUses(
  { starts, to, kind }: EdgeColumns,
  role: Uint8Array,
): Pick<ControlTables, 'arriving' | 'origins' | 'callers' | 'overriders' | 'active' | 'isOverridden'> {
  const [leaving, callers, overriders] = [to, role, role].map(({ length }) => new Int32Array(length))
  const [active, isOverridden] = [role, role].map(({ length }) => new Uint8Array(length))
  for (let node = 0; node < role.length; node++) {
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
      const own = kind[edge] % BY_STRUCTURE
      leaving[edge] = node
      if (own === INVOKES || own === OVERRIDES) active[node] = 1
      if (own === OVERRIDES) isOverridden[to[edge]] = 1
      if (role[node] !== SOURCE) continue
      if (own === INVOKES) callers[to[edge]]++
      else if (own === OVERRIDES) overriders[to[edge]]++
    }
  }
  const arriving = groupBy(to, role.length)
  return { arriving, origins: pick(leaving, arriving.items), callers, overriders, active, isOverridden }
}

function listJumps(jumps: readonly Jump[], nodeCount: number): Pick<ControlTables, 'jumps' | 'vias' | 'viaNames'> {
  const [from, to] = [Int32Array.from(jumps, (jump) => jump.from), Int32Array.from(jumps, (jump) => jump.to)]
  const [forward, backward] = [groupBy(from, nodeCount), groupBy(to, nodeCount)]
  const viaNames = [...new Set(jumps.map(({ via }) => via))]
  return {
    jumps: {
      forward: { starts: forward.starts, items: pick(to, forward.items) },
      backward: { starts: backward.starts, items: pick(from, backward.items) },
    },
    vias: Uint16Array.from(forward.items, (jump) => viaNames.indexOf(jumps[jump].via)),
    viaNames,
  }
}

/** For each node, the offsets in `nodes` at which it stands. */
function groupBy(nodes: Int32Array, nodeCount: number): Lists {
  const starts = new Int32Array(nodeCount + 1)
  for (let at = 0; at < nodes.length; at++) starts[nodes[at] + 1]++
  for (let node = 0; node < nodeCount; node++) starts[node + 1] += starts[node]
  const [next, items] = [starts.slice(), new Int32Array(nodes.length)]
  for (let at = 0; at < nodes.length; at++) items[next[nodes[at]]++] = at
  return { starts, items }
}

function pick(values: Int32Array, offsets: Int32Array): Int32Array {
  const picked = new Int32Array(offsets.length)
  for (let at = 0; at < offsets.length; at++) picked[at] = values[offsets[at]]
  return picked
}
