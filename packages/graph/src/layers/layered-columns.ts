/** The columns of a graph with those of a layer: each file's nodes stay together, and the layer's come last among them. */
import { type CodeNode, formatId, parseId } from '@codemap/core'
import {
  compareText,
  copyNode,
  type EdgeColumns,
  emptyNodeColumns,
  Field,
  type GraphColumns,
  type Jump,
  kept,
  type NodeColumns,
  remembered,
  TermTable,
  TermTableWriter,
} from '@codemap/core/internal'
import type { Layer } from './layer.js'
import type { Links, Numbering } from './links.js'

/** The nodes that a layer adds, in the order of its paths. */
interface Added {
  /** Where each path's nodes start, and last their count. */
  starts: Int32Array
  /** `parent` is a place among those added to the file, -1 for none, or -2 less a place among the file's older nodes. */
  nodes: NodeColumns
}

/** `isKept` picks among the layer's nodes. An edge is kept if both its ends are. */
export function layeredColumns(base: GraphColumns, layer: Layer, isKept: (node: CodeNode) => boolean): GraphColumns {
  const addedTo = remembered((path: string) => layer.nodesIn(path).filter(isKept))
  const placesIn = remembered((path: string) => new Map(addedTo(path).map(({ id }, place) => [id, place])))
  const baseFiles = new Map(base.paths.map((path, file) => [path, file]))
  const make = (): Added => addedColumns(base, layer, addedTo, placesIn)
  const added = layer.keptByNodes?.('added', make) ?? make()
  const layerFiles = new Map(layer.paths.map((path, file) => [path, file]))
  const isNew = (_: string, file: number): boolean =>
    added.starts[file] < added.starts[file + 1] && added.nodes.parent[added.starts[file]] === -1
  const paths = [...base.paths, ...layer.paths.filter(isNew)].sort(compareText)
  const files = new Map(paths.map((path, file) => [path, file]))

  /** By file: its position in `base` or -1, and where its added nodes start. */
  const [olds, addedStarts] = [new Int32Array(paths.length), new Int32Array(paths.length)]
  const fileStarts = new Int32Array(paths.length + 1)
  const sizeOf = (starts: Int32Array, at = -1): number => (at < 0 ? 0 : starts[at + 1] - starts[at])
  for (const [file, path] of paths.entries()) {
    olds[file] = baseFiles.get(path) ?? -1
    addedStarts[file] = fileStarts[file] + sizeOf(base.fileStarts, olds[file])
    fileStarts[file + 1] = addedStarts[file] + sizeOf(added.starts, layerFiles.get(path))
  }
  const shelved = layer.shelved
  const keep = <Table>(name: string, make: () => Table): Table =>
    kept(shelved?.shelf, `${shelved?.prefix}${name}`, make)
  const sources = paths.map((path, file) => [base.fileStarts[olds[file]], added.starts[layerFiles.get(path) ?? -1]])
  const { nodes, moved, origins } = keep('nodes', () =>
    joinedNodes(base.nodes, added.nodes, { fileStarts, addedStarts, sources }),
  )

  const positionOf = (id: string): number | undefined => {
    const old = base.positionOf(id)
    const path = old === undefined && typeof id === 'string' ? layer.node(id)?.file : undefined
    if (path === undefined) return moved[old ?? -1]
    const place = placesIn(path).get(id)
    return place === undefined ? undefined : addedStarts[files.get(path) as number] + place
  }
  const nodeAt = (position: number): CodeNode => {
    const file = nodes.file[position]
    if (origins[position] >= 0) return base.nodeAt(origins[position])
    const own = position === fileStarts[file] ? layer.fileNode(paths[file]) : undefined
    return own ?? addedTo(paths[file])[position - addedStarts[file]]
  }
  const tables: TermTable[] = []
  const termsOf = (file: number): TermTable => {
    if (addedStarts[file] === fileStarts[file + 1]) return base.termsOf(olds[file])
    tables[file] ??=
      (olds[file] < 0 ? layer.termsIn?.(paths[file]) : undefined) ??
      describe(
        Array.from({ length: fileStarts[file + 1] - fileStarts[file] }, (_, place) => nodeAt(fileStarts[file] + place)),
        olds[file] < 0 ? undefined : base.termsOf(olds[file]),
      )
    return tables[file]
  }
  const move = (jumps: readonly Jump[]): Jump[] =>
    jumps.map(({ from, to, via }) => ({ from: moved[from], to: moved[to], via }))
  const startOf = (path: string): number => fileStarts[files.get(path) as number]
  let edges: EdgeColumns | undefined
  return {
    paths,
    fileStarts,
    nodes,
    get edges() {
      edges ??= keep('edges', () => joinedEdges(base.edges, layer.links(), { positionOf, startOf }, origins, moved))
      return edges
    },
    jumps: () => move(base.jumps()),
    observed: () => move(base.observed()),
    routes: () => base.routes(),
    handlers: () => base.handlers().map(([path, handler]) => [path, moved[handler]]),
    storageCallsOf: (position) => (origins[position] < 0 ? [] : base.storageCallsOf(origins[position])),
    statementsOf: (file) => (olds[file] < 0 ? new Int32Array() : base.statementsOf(olds[file])),
    termsOf,
    nodeAt,
    idAt: (position) => (origins[position] < 0 ? nodeAt(position).id : base.idAt(origins[position])),
    nameAt: (position) => (origins[position] < 0 ? nodeAt(position).name : base.nameAt(origins[position])),
    positionOf,
    positionsNamed: (name) =>
      [
        ...base.positionsNamed(name).map((node) => moved[node]),
        ...layer.symbolsNamed(name).flatMap(({ id }) => positionOf(id) ?? []),
      ].sort((a, b) => a - b),
    results: new Map(),
    shelved,
  }
}

function addedColumns(
  base: GraphColumns,
  layer: Layer,
  addedTo: (path: string) => CodeNode[],
  placesIn: (path: string) => Map<string, number>,
): Added {
  const starts = new Int32Array(layer.paths.length + 1)
  for (const [file, path] of layer.paths.entries()) starts[file + 1] = starts[file] + addedTo(path).length
  const nodes = emptyNodeColumns(starts[layer.paths.length])
  for (const [file, path] of layer.paths.entries()) {
    const first = base.positionOf(formatId(path))
    const counts = first === undefined ? layer.termCountsIn?.(path) : undefined
    for (const [place, node] of addedTo(path).entries()) {
      const { parent = '' } = node
      const older = first === undefined ? undefined : base.positionOf(parent)
      copyNode(node, nodes, starts[file] + place)
      nodes.parent[starts[file] + place] =
        older === undefined ? (placesIn(path).get(parent) ?? -1) : -2 - older + (first ?? 0)
      nodes.termCount[starts[file] + place] = counts?.[place] ?? 0
    }
  }
  return { starts, nodes }
}

/**
 * `sources` has, by file, where its nodes start among the older and among the added. `moved` gives the new position of
 * an older node, and `origins` the older position of a node, or -1.
 */
function joinedNodes(
  older: NodeColumns,
  added: NodeColumns,
  { fileStarts, addedStarts, sources }: { fileStarts: Int32Array; addedStarts: Int32Array; sources: number[][] },
): { nodes: NodeColumns; moved: Int32Array; origins: Int32Array } {
  const nodes = emptyNodeColumns(fileStarts[sources.length])
  const [moved, origins] = [new Int32Array(older.file.length), new Int32Array(nodes.file.length).fill(-1)]
  // Neighbouring files mostly come from one side, and are copied as one run.
  const runs: { columns: NodeColumns; from: number; to: number; length: number }[] = []
  const copy = (columns: NodeColumns, from: number, to: number, length: number): void => {
    const last = runs[runs.length - 1]
    if (last?.columns === columns && last.from + last.length === from) last.length += length
    else if (length > 0) runs.push({ columns, from, to, length })
  }
  for (let file = 0; file < sources.length; file++) {
    copy(older, sources[file][0], fileStarts[file], addedStarts[file] - fileStarts[file])
    copy(added, sources[file][1], addedStarts[file], fileStarts[file + 1] - addedStarts[file])
  }
  for (const name of Object.keys(nodes) as (keyof NodeColumns)[])
    for (const { columns, from, to, length } of runs) nodes[name].set(columns[name].subarray(from, from + length), to)
  for (let file = 0; file < sources.length; file++) {
    const shift = fileStarts[file] - sources[file][0]
    for (let position = fileStarts[file]; position < fileStarts[file + 1]; position++) {
      const parent = nodes.parent[position]
      const isOld = position < addedStarts[file]
      nodes.file[position] = file
      if (parent !== -1)
        nodes.parent[position] = isOld
          ? parent + shift
          : parent < 0
            ? fileStarts[file] - 2 - parent
            : addedStarts[file] + parent
      if (!isOld) continue
      moved[position - shift] = position
      origins[position] = position - shift
    }
  }
  return { nodes, moved, origins }
}

function joinedEdges(
  old: EdgeColumns,
  links: Links,
  numbering: Numbering,
  origins: Int32Array,
  moved: Int32Array,
): EdgeColumns {
  const added: number[] = []
  const starts = new Int32Array(origins.length + 1)
  links.each(numbering, (from, to, kind, weight) => {
    added.push(from, to, kind, weight)
    starts[from + 1]++
  })
  const size = old.to.length + added.length / 4
  const [to, kind, weight] = [new Int32Array(size), new Uint8Array(size), new Float32Array(size)]
  const next = new Int32Array(origins.length)
  for (let position = 0; position < origins.length; position++) {
    const origin = origins[position]
    let count = starts[position]
    for (let edge = old.starts[origin]; origin >= 0 && edge < old.starts[origin + 1]; edge++, count++) {
      to[count] = moved[old.to[edge]]
      kind[count] = old.kind[edge]
      weight[count] = old.weight[edge]
    }
    next[position] = count
    starts[position + 1] += count
  }
  for (let at = 0; at < added.length; at += 4) {
    const edge = next[added[at]]++
    to[edge] = added[at + 1]
    kind[edge] = added[at + 2]
    weight[edge] = added[at + 3]
  }
  return { starts, to, kind, weight }
}

/** The words of one file's nodes: what each says of itself, and the uses that `old` counted for the first of them. */
function describe(nodes: CodeNode[], old: TermTable | undefined): TermTable {
  const writer = new TermTableWriter()
  for (const [place, node] of nodes.entries())
    if (node.kind !== 'file') writer.describe(place, { ...node, ...parseId(node.id) })
  for (const [index, term] of old?.terms.entries() ?? []) {
    old?.read(index, (place, fields) => {
      if (fields >= Field.body) writer.use(place, term, Math.floor(fields / Field.body))
    })
  }
  return new TermTable(writer.finish(nodes.length).table)
}
