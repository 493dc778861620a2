import { type CodeEdge, type CodeEdgeKind, type CodeGraph, type CodeNode, type OpenCall, parseId } from '@codemap/core'
import {
  ALL_COLUMNS,
  allColumnsOf,
  appendTo,
  COLUMNS,
  CONTROL,
  checkCall,
  columnsOf,
  compareText,
  controlOf,
  type GraphColumns,
  OWN_KINDS,
  ownKindsOf,
} from '@codemap/core/internal'
import { checkLookup } from '../store/check-lookup.js'
import { edgeOf, joinEdges } from '../store/edges.js'
import { compareNodes, ownKindsAmong } from '../store/memory-graph.js'
import type { Layer } from './layer.js'
import { layeredColumns } from './layered-columns.js'
import type { End } from './links.js'

type Kinds = readonly CodeEdgeKind[] | undefined

/** A graph with a layer over it. Neither is copied, and the layer's edges are not worked out until a question needs them. */
export class LayeredGraph implements CodeGraph {
  private columns?: GraphColumns
  private allColumns?: GraphColumns
  private edgeTotal?: number
  private control?: CodeGraph
  /** By file: the layer's nodes by their parent, and the place of every node among those of the file. */
  private readonly children = new Map<string, Map<string | undefined, CodeNode[]>>()
  private readonly places = new Map<string, Map<string, number>>()

  constructor(
    readonly base: CodeGraph,
    readonly layer: Layer,
  ) {}

  get nodeCount(): number {
    return this.base.nodeCount + this.layer.nodeCount
  }

  get edgeCount(): number {
    if (this.edgeTotal === undefined) {
      const { base, layer } = this
      const isNew = ({ from, to, kind }: CodeEdge): boolean =>
        !base.node(to) || !base.edgesFrom(from, [kind]).some((edge) => edge.to === to)
      const contained = layer.nodeCount - layer.paths.filter((path) => layer.fileNode(path)).length
      this.edgeTotal = base.edgeCount + contained + layer.links().edges.filter(isNew).length
    }
    return this.edgeTotal
  }

  get [COLUMNS](): GraphColumns {
    if (!this.layer.isRanked) return columnsOf(this.base)
    this.columns ??= layeredColumns(columnsOf(this.base), this.layer, ({ format }) => format === undefined)
    return this.columns
  }

  get [ALL_COLUMNS](): GraphColumns {
    if (!this.layer.isRanked && this.layer.nodeCount === 0) return allColumnsOf(this.base)
    this.allColumns ??= layeredColumns(allColumnsOf(this.base), this.layer, () => true)
    return this.allColumns
  }

  get [CONTROL](): CodeGraph {
    const base = controlOf(this.base)
    this.control ??= this.layer.isData ? base : base === this.base ? this : new LayeredGraph(base, this.layer)
    return this.control
  }

  get [OWN_KINDS](): string[] {
    return ownKindsAmong([...ownKindsOf(this.base), ...this.layer.kinds])
  }

  node(id: string): CodeNode | undefined {
    checkLookup(id)
    return this.base.node(id) ?? (typeof id === 'string' ? this.layer.node(id) : undefined)
  }

  *nodes(): Iterable<CodeNode> {
    const { paths } = this.layer
    let next = 0
    let merged: string | undefined
    for (const node of this.base.nodes()) {
      if (node.file === merged) continue
      while (next < paths.length && compareText(paths[next], node.file) < 0) yield* this.layer.nodesIn(paths[next++])
      yield node
      if (paths[next] !== node.file) continue
      merged = paths[next++]
      yield* this.symbolsIn(merged)
    }
    while (next < paths.length) yield* this.layer.nodesIn(paths[next++])
  }

  files(options: { all?: boolean } = {}): CodeNode[] {
    const { all } = checkCall('files', {}, options, ['all'])
    const { base, layer } = this
    if (!all && !layer.isRanked) return base.files()
    const added = layer.paths
      .flatMap((path) => layer.fileNode(path) ?? [])
      .filter(({ format }) => all || format === undefined)
    return [...base.files({ all }), ...added].sort(compareNodes)
  }

  symbolsIn(file: string): CodeNode[] {
    if (typeof file !== 'string') checkCall('symbolsIn', { path: file })
    const added = this.layer.nodesIn(file).filter(({ parent }) => parent !== undefined)
    return added.length === 0 ? this.base.symbolsIn(file) : [...this.base.symbolsIn(file), ...added].sort(compareNodes)
  }

  symbolsNamed(name: string, options: { all?: boolean } = {}): CodeNode[] {
    const { all } = checkCall('symbolsNamed', { name }, options, ['all'])
    const { base, layer } = this
    const added =
      all || layer.isRanked ? layer.symbolsNamed(name).filter(({ format }) => all || format === undefined) : []
    return [...base.symbolsNamed(name, { all }), ...added].sort(compareNodes)
  }

  *edges(kinds?: Kinds): Iterable<CodeEdge> {
    checkLookup('', kinds)
    const hasNodes = this.layer.nodeCount > 0 && wants(kinds, 'contains')
    if (!hasNodes && !(this.mayLink(kinds) && !this.layer.links().isEmpty)) yield* this.base.edges(kinds)
    else for (const { id } of this.nodes()) yield* this.edgesFrom(id, kinds)
  }

  edgesFrom(id: string, kinds?: Kinds): CodeEdge[] {
    checkLookup(id, kinds)
    const contained = wants(kinds, 'contains') ? this.childrenOf(id) : []
    const added = contained.map((node) => edgeOf(id, node.id, 'contains', []))
    return this.joined(this.base.edgesFrom(id, kinds), [...added, ...this.linksAt(id, 'leaving', kinds)], 'to')
  }

  edgesTo(id: string, kinds?: Kinds): CodeEdge[] {
    checkLookup(id, kinds)
    const parent = wants(kinds, 'contains') && typeof id === 'string' ? this.layer.node(id)?.parent : undefined
    const added = parent === undefined ? [] : [edgeOf(parent, id, 'contains', [])]
    return this.joined(this.base.edgesTo(id, kinds), [...added, ...this.linksAt(id, 'arriving', kinds)], 'from')
  }

  openCalls(filter: { name?: string; from?: string } = {}): Iterable<OpenCall> {
    const { name, from } = checkCall('openCalls', {}, filter, ['from', 'name'])
    const stored = this.base.openCalls({ name, from })
    if (!this.mayLink(['invokes'])) return stored
    const added = this.layer
      .links()
      .calls({ name, from })
      .filter((call) => name === undefined || call.name === name)
    return added.length === 0 ? stored : [...stored, ...added].sort((a, b) => compareText(a.file, b.file))
  }

  private mayLink(kinds: Kinds): boolean {
    return this.layer.kinds.some((kind) => wants(kinds, kind))
  }

  private linksAt(id: string, end: End, kinds: Kinds): CodeEdge[] {
    if (end === 'arriving' && this.layer.mayEndAt?.(id) === false) return []
    return this.mayLink(kinds)
      ? this.layer
          .links()
          .at(id, end)
          .filter(({ kind }) => wants(kinds, kind))
      : []
  }

  private childrenOf(id: string): CodeNode[] {
    const file = this.node(id)?.file
    if (file === undefined) return []
    let byParent = this.children.get(file)
    if (!byParent) {
      byParent = new Map()
      for (const node of this.layer.nodesIn(file)) appendTo(byParent, node.parent, node)
      this.children.set(file, byParent)
    }
    return byParent.get(id) ?? []
  }

  /** In the canonical order, which is that of the nodes at their other `end`. */
  private joined(stored: CodeEdge[], added: CodeEdge[], end: 'from' | 'to'): CodeEdge[] {
    if (added.length === 0) return stored
    const placeOf = (edge: CodeEdge): number => this.placeOf(this.node(edge[end]) as CodeNode)
    return joinEdges([...stored, ...added])
      .map((edge) => ({ edge, file: parseId(edge[end]).file }))
      .sort(
        (a, b) =>
          compareText(a.file, b.file) || placeOf(a.edge) - placeOf(b.edge) || compareText(a.edge.kind, b.edge.kind),
      )
      .map(({ edge }) => edge)
  }

  private placeOf({ id, file, parent }: CodeNode): number {
    if (parent === undefined) return -1
    const places = this.places.get(file) ?? new Map(this.symbolsIn(file).map((node, place) => [node.id, place]))
    this.places.set(file, places)
    return places.get(id) ?? 0
  }
}

/** The graph under all layers. */
export function coreOf(graph: CodeGraph): CodeGraph {
  return graph instanceof LayeredGraph ? coreOf(graph.base) : graph
}

/** The layers of `graph`, over another core. */
export function withCore(graph: CodeGraph, core: CodeGraph): CodeGraph {
  if (!(graph instanceof LayeredGraph)) return core
  const base = withCore(graph.base, core)
  return base === graph.base ? graph : new LayeredGraph(base, graph.layer.over(base))
}

function wants(kinds: Kinds, kind: CodeEdgeKind): boolean {
  return !kinds || kinds.includes(kind)
}
