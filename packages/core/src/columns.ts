/**
 * A graph as typed arrays, for algorithms that visit all of it. A built graph offers them without making an object for
 * any node or edge; for any other `CodeGraph` they are derived.
 *
 * @module
 */
import { appendTo } from './append-to.js'
import type { SymbolKind, Visibility } from './facts.js'
import type { CodeEdge, CodeEdgeKind, CodeGraph, CodeNode, EntryKind, FileRole, Site } from './graph.js'
import { parseId } from './ids.js'
import type { Route } from './routes.js'
import { kept, type Shelf } from './shelf.js'
import { TermTable, TermTableWriter, termsOfToken } from './term-table.js'

export const NODE_KINDS: readonly (SymbolKind | 'file')[] = [
  'file',
  'class',
  'interface',
  'struct',
  'trait',
  'enum',
  'type',
  'module',
  'function',
  'method',
  'constructor',
  'macro',
  'property',
  'field',
  'variant',
  'constant',
  'variable',
]
export const VISIBILITIES: readonly (Visibility | undefined)[] = [
  undefined,
  'public',
  'protected',
  'internal',
  'private',
  'local',
]
export const ROLES: readonly FileRole[] = ['source', 'test', 'example', 'generated', 'vendored', 'translation']
export const ENTRY_KINDS: readonly (EntryKind | undefined)[] = [
  undefined,
  'test',
  'main',
  'annotated',
  'implicit',
  'conditional',
  'api',
  'route',
  'handler',
]
/** In the order that edges between two nodes come in. */
export const EDGE_KINDS: readonly CodeEdgeKind[] = [
  'contains',
  'dispatches',
  'imports',
  'inherits',
  'invokes',
  'overrides',
  'references',
]
/** Added to an edge's kind when a type fits an interface without naming it. */
export const BY_STRUCTURE = 8

/** By a node's position. Each file's nodes are together, its own first. Kinds and the like are positions in the lists above. */
export interface NodeColumns {
  /** A position in `paths`. */
  file: Int32Array
  /** -1 for a file. */
  parent: Int32Array
  kind: Uint8Array
  visibility: Uint8Array
  role: Uint8Array
  entry: Uint8Array
  complexity: Int32Array
  lineCount: Int32Array
  docLength: Int32Array
  signatureLength: Int32Array
  termCount: Int32Array
}

/** A synthesized edge between two positions. */
export interface Jump {
  from: number
  to: number
  via?: string
}

/** All edges but `contains` and those that the graph synthesizes on demand. Those of node `n` are from `starts[n]` up to `starts[n + 1]`. */
export interface EdgeColumns {
  starts: Int32Array
  to: Int32Array
  kind: Uint8Array
  weight: Float32Array
}

export interface GraphColumns {
  readonly paths: readonly string[]
  /** The position of each file's own node, and last the count of nodes. */
  readonly fileStarts: Int32Array
  readonly nodes: NodeColumns
  readonly edges: EdgeColumns
  /** The synthesized `dispatches` edges, but those from an interface to its implementations. */
  jumps(): readonly Jump[]
  /** The calls and dispatches that a trace overlay saw. */
  observed(): readonly Jump[]
  /** None for a graph from elsewhere. */
  routes(): Route[]
  /** The path of each route that has a handler, and the position of that. */
  handlers(): [path: string, handler: number][]
  /** A node's calls that have no edge, and look like a use of a database. None for a graph from elsewhere. */
  storageCallsOf(position: number): Site[]
  termsOf(file: number): TermTable
  /** The first and last line of each of a file's statements, outer before inner. None for a graph from elsewhere. */
  statementsOf(file: number): Int32Array
  nodeAt(position: number): CodeNode
  /** A node's id and its name, which cost less than the node. */
  idAt(position: number): string
  nameAt(position: number): string
  positionOf(id: string): number | undefined
  /** The symbols whose name has the hash of this one. Rarely, one has another name. */
  positionsNamed(name: string): number[]
  /** The results that `derived` keeps. */
  readonly results: Map<unknown, unknown>
  /** Where `stored` keeps them between runs, and what sets their names apart from those of other columns. */
  readonly shelved?: { shelf: Shelf; prefix: string }
}

/** What `compute` gives for a graph, which is worked out once, since a graph never changes. */
export function derived<Result>(columns: GraphColumns, compute: (columns: GraphColumns) => Result): Result {
  if (!columns.results.has(compute)) columns.results.set(compute, compute(columns))
  return columns.results.get(compute) as Result
}

/**
 * `derived`, for plain data that is worth keeping for the next process. `name` is a word that no other table has. It is
 * made again after any edit, unless `inputsOf` names less than every file.
 */
export function stored<Result>(
  columns: GraphColumns,
  name: string,
  compute: (columns: GraphColumns) => Result,
  inputsOf?: (shelf: Shelf) => string,
): Result {
  const { results, shelved } = columns
  if (!results.has(name))
    results.set(
      name,
      kept(shelved?.shelf, `${shelved?.prefix}${name}`, () => compute(columns), inputsOf),
    )
  return results.get(name) as Result
}

/** By position: in order, the nodes from which an edge of one kind arrives. `kind` is a position in `EDGE_KINDS`. */
export function originsOf(columns: GraphColumns, kind: number): ReadonlyMap<number, number[]> {
  const key = `origins ${kind}`
  if (!columns.results.has(key)) {
    const { starts, to, kind: kinds } = columns.edges
    const origins = new Map<number, number[]>()
    for (let edge = 0, node = 0; edge < kinds.length; edge++) {
      if (kinds[edge] % BY_STRUCTURE !== kind) continue
      while (starts[node + 1] <= edge) node++
      appendTo(origins, to[edge], node)
    }
    columns.results.set(key, origins)
  }
  return columns.results.get(key) as Map<number, number[]>
}

/** The key under which a graph may offer itself without the edges that only tie fields together. */
export const CONTROL: unique symbol = Symbol.for('codemap.control')

/** For a question about where control goes, which need not pay for joining fields. */
export function controlOf(graph: CodeGraph): CodeGraph {
  return (graph as { [CONTROL]?: CodeGraph })[CONTROL] ?? graph
}

/** The key under which a graph may offer its columns. */
export const COLUMNS: unique symbol = Symbol.for('codemap.columns')

export function columnsOf(graph: CodeGraph): GraphColumns {
  return (graph as { [COLUMNS]?: GraphColumns })[COLUMNS] ?? deriveColumns(graph)
}

/** The key under which a graph may offer columns that have every file, and not only source. */
export const ALL_COLUMNS: unique symbol = Symbol.for('codemap.allColumns')

export function allColumnsOf(graph: CodeGraph): GraphColumns {
  return (graph as { [ALL_COLUMNS]?: GraphColumns })[ALL_COLUMNS] ?? columnsOf(graph)
}

/** The key under which a graph may list the kinds of its edges that are not in `EDGE_KINDS`. */
export const OWN_KINDS: unique symbol = Symbol.for('codemap.ownKinds')

export function ownKindsOf(graph: CodeGraph): readonly string[] {
  return (graph as { [OWN_KINDS]?: readonly string[] })[OWN_KINDS] ?? []
}

/** Columns have no number for a kind of edge of a user's own, so that ranks as a call. */
export function edgeKindCode({ kind, via }: CodeEdge): number {
  return EDGE_KINDS.indexOf(EDGE_KINDS.includes(kind) ? kind : 'invokes') + (via === 'structure' ? BY_STRUCTURE : 0)
}

/** Fills in the columns that a node alone decides. One of a kind of a user's own ranks as a function. */
export function copyNode(node: CodeNode, nodes: NodeColumns, position: number): void {
  const known = node.format === undefined ? 'function' : 'variable'
  nodes.kind[position] = NODE_KINDS.indexOf(NODE_KINDS.includes(node.kind) ? node.kind : known)
  nodes.visibility[position] = Math.max(0, VISIBILITIES.indexOf(node.visibility))
  nodes.role[position] = Math.max(0, ROLES.indexOf(node.role))
  nodes.entry[position] = Math.max(0, ENTRY_KINDS.indexOf(node.entry))
  nodes.complexity[position] = node.complexity ?? 0
  nodes.lineCount[position] = node.endLine - node.startLine + 1
  nodes.docLength[position] = node.doc?.length ?? 0
  nodes.signatureLength[position] = node.signature?.length ?? 0
}

export function emptyNodeColumns(count: number): NodeColumns {
  const [file, parent, complexity, lineCount, docLength, signatureLength, termCount] = Array.from(
    { length: 7 },
    () => new Int32Array(count),
  )
  const [kind, visibility, role, entry] = Array.from({ length: 4 }, () => new Uint8Array(count))
  return { file, parent, kind, visibility, role, entry, complexity, lineCount, docLength, signatureLength, termCount }
}

/** A built graph ranks its code without the edges that keys make, so a copy of it must too. */
function isOfKey({ kind, via = '' }: CodeEdge): boolean {
  return kind !== 'dispatches' && ['field', 'message', 'path', 'setting', 'symbol'].includes(via)
}

export function deriveColumns(graph: CodeGraph, sourceOnly = true): GraphColumns {
  const all = [...graph.nodes()].filter(({ format }) => !sourceOnly || format === undefined)
  const positions = new Map(all.map(({ id }, position) => [id, position]))
  const firsts = all.flatMap(({ file }, position) => (all[position - 1]?.file === file ? [] : [position]))
  const fileStarts = Int32Array.from([...firsts, all.length])
  const nodes = emptyNodeColumns(all.length)
  const starts = new Int32Array(all.length + 1)
  const [to, kind, weight]: number[][] = [[], [], []]
  const [jumps, observed]: Jump[][] = [[], []]
  const writer = new TermTableWriter()
  const tables = firsts.map((first, file) => {
    for (let position = first; position < fileStarts[file + 1]; position++) {
      const node = all[position]
      nodes.file[position] = file
      nodes.parent[position] = positions.get(node.parent ?? '') ?? -1
      copyNode(node, nodes, position)
      if (node.kind !== 'file') writer.describe(position - first, { ...node, ...parseId(node.id) })
      const use = ({ name }: { name: string }): void => {
        for (const term of termsOfToken(name)) writer.use(position - first, term, 1)
      }
      for (const call of graph.openCalls({ from: node.id })) use(call)
      for (const edge of graph.edgesFrom(node.id)) {
        const target = positions.get(edge.to)
        if (target === undefined || (sourceOnly && isOfKey(edge))) continue
        const isJump = edge.kind === 'dispatches' && edge.provenance === 'synthesized'
        if (isJump && edge.via !== 'interface') jumps.push({ from: position, to: target, via: edge.via })
        if (edge.observed) observed.push({ from: position, to: target })
        if (isJump || edge.kind === 'contains') continue
        to.push(target)
        kind.push(edgeKindCode(edge))
        weight.push(edge.weight)
        if (edge.kind !== 'imports') for (const site of edge.sites) use(site)
      }
      starts[position + 1] = to.length
    }
    const { table, lengths } = writer.finish(fileStarts[file + 1] - first)
    nodes.termCount.set(lengths, first)
    return new TermTable(table)
  })
  return {
    paths: firsts.map((first) => all[first].file),
    fileStarts,
    nodes,
    edges: { starts, to: Int32Array.from(to), kind: Uint8Array.from(kind), weight: Float32Array.from(weight) },
    jumps: () => jumps,
    observed: () => observed,
    routes: () => [],
    handlers: () => [],
    storageCallsOf: () => [],
    statementsOf: () => new Int32Array(),
    termsOf: (file) => tables[file],
    nodeAt: (position) => all[position],
    idAt: (position) => all[position].id,
    nameAt: (position) => all[position].name,
    positionOf: (id) => positions.get(id),
    positionsNamed: (name) => graph.symbolsNamed(name, { all: true }).flatMap(({ id }) => positions.get(id) ?? []),
    results: new Map(),
  }
}
