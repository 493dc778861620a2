/** What `ControlFlow` needs of the whole graph, as plain data that the next process can read back. */
import { type GraphColumns, type Jump, stored } from '@codemap/core/internal'
import { groupBy, type Lists, pick } from './lists.js'

export interface ControlTables {
  /** By file. A template is one step, whichever of its blocks an edge has. */
  kinds: ('source' | 'template' | 'data')[]
  /** By file: the position from which its nodes are those that a reader gave. */
  codeEnds: Int32Array
  /** The other end of each node's jumps. */
  jumps: Record<'forward' | 'backward', Lists>
  /** At the offsets of the forward jumps, how each is made. */
  vias: Uint16Array
  viaNames: (string | undefined)[]
}

/** Formats whose files hold data or prose. Any other file that is not source is taken for a template. */
const INERT = new Set(
  `dockerfile env graphql ini json markdown gettext openapi prisma properties protobuf sql text toml xml yaml css scss less`.split(
    ' ',
  ),
)

/** `columns` are those of all files, and `source` those of the code alone. */
export function controlTablesOf(columns: GraphColumns, source: GraphColumns): ControlTables {
  return stored(columns, 'control', () => {
    const sizes = new Map(
      source.paths.map((path, file) => [path, source.fileStarts[file + 1] - source.fileStarts[file]]),
    )
    return {
      kinds: columns.paths.map((path, file): ControlTables['kinds'][number] => {
        if (sizes.has(path)) return path.endsWith('.blade.php') ? 'template' : 'source'
        return INERT.has(columns.nodeAt(columns.fileStarts[file]).format ?? '') ? 'data' : 'template'
      }),
      codeEnds: Int32Array.from(columns.paths, (path, file) => columns.fileStarts[file] + (sizes.get(path) ?? 1)),
      ...listJumps(columns.jumps(), columns.nodes.role.length),
    }
  })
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
