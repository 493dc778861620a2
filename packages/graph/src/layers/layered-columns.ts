/** The columns of a graph with those of a layer: each file's nodes stay together, and the layer's come last among them. */
import { type CodeNode, parseId } from '@codemap/core'
import {
  appendTo,
  compareText,
  copyNode,
  type EdgeColumns,
  edgeKindCode,
  emptyNodeColumns,
  Field,
  type GraphColumns,
  type Jump,
  type NodeColumns,
  TermTable,
  TermTableWriter,
} from '@codemap/core/internal'
import type { Layer } from './layer.js'

/** `isKept` picks among the layer's nodes. An edge is kept if both its ends are. */
export function layeredColumns(base: GraphColumns, layer: Layer, isKept: (node: CodeNode) => boolean): GraphColumns {
  const added = new Map(layer.paths.map((path) => [path, layer.nodesIn(path).filter(isKept)]))
  const baseFiles = new Map(base.paths.map((path, file) => [path, file]))
  const isNewFile = (path: string): boolean => added.get(path)?.some(({ parent }) => parent === undefined) === true
  const paths = [...base.paths, ...layer.paths.filter(isNewFile)].sort(compareText)

  /** By position: one in `base`, or a node of the layer. */
  const origins: (number | CodeNode)[] = []
  const moved = new Int32Array(base.nodes.file.length)
  const positions = new Map<string, number>()
  const fileStarts = new Int32Array(paths.length + 1)
  for (const [file, path] of paths.entries()) {
    const old = baseFiles.get(path)
    if (old !== undefined)
      for (let node = base.fileStarts[old]; node < base.fileStarts[old + 1]; node++)
        moved[node] = origins.push(node) - 1
    for (const node of added.get(path) ?? []) positions.set(node.id, origins.push(node) - 1)
    fileStarts[file + 1] = origins.length
  }
  const positionOf = (id: string): number | undefined => positions.get(id) ?? moved[base.positionOf(id) ?? -1]
  const nodeAt = (position: number): CodeNode => {
    const origin = origins[position]
    return typeof origin === 'number' ? base.nodeAt(origin) : origin
  }

  const nodes = emptyNodeColumns(origins.length)
  for (const name of Object.keys(nodes) as (keyof NodeColumns)[])
    for (let node = 0; node < moved.length; node++) nodes[name][moved[node]] = base.nodes[name][node]
  const words = paths.map((path) => (baseFiles.has(path) ? undefined : layer.wordsIn?.(path)))
  for (let file = 0; file < paths.length; file++) {
    for (let position = fileStarts[file]; position < fileStarts[file + 1]; position++) {
      const origin = origins[position]
      const isOld = typeof origin === 'number'
      nodes.file[position] = file
      nodes.parent[position] = (isOld ? moved[base.nodes.parent[origin]] : positionOf(origin.parent ?? '')) ?? -1
      if (isOld) continue
      copyNode(origin, nodes, position)
      nodes.termCount[position] = words[file]?.counts[position - fileStarts[file]] ?? 0
    }
  }

  const tables = words.map((own) => own?.table)
  const termsOf = (file: number): TermTable => {
    const old = baseFiles.get(paths[file])
    if (old !== undefined && !added.get(paths[file])?.length) return base.termsOf(old)
    tables[file] ??= describe(
      Array.from({ length: fileStarts[file + 1] - fileStarts[file] }, (_, place) => nodeAt(fileStarts[file] + place)),
      old === undefined ? undefined : base.termsOf(old),
    )
    return tables[file]
  }
  const move = (jumps: readonly Jump[]): Jump[] => jumps.map(({ from, to }) => ({ from: moved[from], to: moved[to] }))
  return {
    paths,
    fileStarts,
    nodes,
    edges: joinedEdges(base.edges, layer, origins, moved, positionOf),
    jumps: () => move(base.jumps()),
    observed: () => move(base.observed()),
    routes: () => base.routes(),
    storageCallsOf(position) {
      const origin = origins[position]
      return typeof origin === 'number' ? base.storageCallsOf(origin) : []
    },
    statementsOf(file) {
      const old = baseFiles.get(paths[file])
      return old === undefined ? new Int32Array() : base.statementsOf(old)
    },
    termsOf,
    nodeAt,
    positionOf,
    positionsNamed: (name) =>
      [
        ...base.positionsNamed(name).map((node) => moved[node]),
        ...layer.symbolsNamed(name).flatMap(({ id }) => positions.get(id) ?? []),
      ].sort((a, b) => a - b),
    results: new Map(),
  }
}

function joinedEdges(
  old: EdgeColumns,
  layer: Layer,
  origins: (number | CodeNode)[],
  moved: Int32Array,
  positionOf: (id: string) => number | undefined,
): EdgeColumns {
  const added = new Map<number, [to: number, kind: number, weight: number][]>()
  for (const edge of layer.links().edges) {
    const [from, to] = [positionOf(edge.from), positionOf(edge.to)]
    if (from !== undefined && to !== undefined && edge.kind !== 'contains')
      appendTo(added, from, [to, edgeKindCode(edge), edge.weight])
  }
  const size = [...added.values()].reduce((sum, { length }) => sum + length, old.to.length)
  const edges = {
    starts: new Int32Array(origins.length + 1),
    to: new Int32Array(size),
    kind: new Uint8Array(size),
    weight: new Float32Array(size),
  }
  let count = 0
  const add = (to: number, kind: number, weight: number): void => {
    edges.to[count] = to
    edges.kind[count] = kind
    edges.weight[count++] = weight
  }
  for (const [position, origin] of origins.entries()) {
    if (typeof origin === 'number')
      for (let edge = old.starts[origin]; edge < old.starts[origin + 1]; edge++)
        add(moved[old.to[edge]], old.kind[edge], old.weight[edge])
    for (const edge of added.get(position) ?? []) add(...edge)
    edges.starts[position + 1] = count
  }
  return edges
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
