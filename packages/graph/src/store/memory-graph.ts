import {
  type CodeEdge,
  type CodeEdgeKind,
  type CodeGraph,
  type CodeNode,
  formatId,
  type OpenCall,
  type Site,
} from '@codemap/core'
import {
  ALL_COLUMNS,
  appendTo,
  COLUMNS,
  checkCall,
  compareText,
  deriveColumns,
  EDGE_KINDS,
  type GraphColumns,
  OWN_KINDS,
} from '@codemap/core/internal'
import { checkLookup } from './check-lookup.js'
import { compareSites, edgeOf } from './edges.js'

/** One use of a node by another. Nodes are given by their index. */
export interface Link {
  from: number
  to: number
  kind: CodeEdgeKind
  site?: Site
  /** Fields of the edge that are given, rather than derived from its sites. */
  stated?: Partial<CodeEdge>
}

/**
 * A graph of given nodes and edges, in typed arrays: sorted by source with an index by target. Edge objects are made on
 * request.
 */
export class MemoryGraph implements CodeGraph {
  private readonly positions: Map<string, number>
  private readonly sources: Int32Array
  private readonly targets: Int32Array
  /** By name, since any string is a kind. */
  private readonly kinds: CodeEdgeKind[]
  /** Edge `e` has the sites from `siteStarts[e]` up to `siteStarts[e + 1]`. The other two `Starts` work alike, by node. */
  private readonly siteStarts: Int32Array
  private readonly sites: Site[] = []
  private readonly outgoingStarts: Int32Array
  private readonly incomingStarts: Int32Array
  private readonly incoming: Int32Array
  private readonly stated: (Partial<CodeEdge> | undefined)[]
  private callsByCaller?: Map<string, OpenCall[]>
  private named?: Map<string, CodeNode[]>
  private callsByName?: Map<string, OpenCall[]>
  private columns?: GraphColumns
  private allColumns?: GraphColumns
  private ownKinds?: string[]

  /** `allNodes` and `calls` must be in canonical order; `links` are sorted here, in place. */
  constructor(
    private readonly allNodes: CodeNode[],
    links: Link[],
    private readonly calls: OpenCall[],
  ) {
    this.positions = new Map(allNodes.map((node, index) => [node.id, index]))
    links.sort((a, b) => compareEdges(a, b) || compareSites(a.site, b.site))
    const firsts: Link[] = []
    const siteStarts: number[] = []
    for (const [index, link] of links.entries()) {
      const isFirst = index === 0 || compareEdges(links[index - 1], link) !== 0
      if (isFirst) {
        firsts.push(link)
        siteStarts.push(this.sites.length)
      }
      if (link.site && (isFirst || compareSites(links[index - 1].site, link.site) !== 0)) this.sites.push(link.site)
    }
    this.siteStarts = Int32Array.from([...siteStarts, this.sites.length])
    this.sources = Int32Array.from(firsts, (link) => link.from)
    this.targets = Int32Array.from(firsts, (link) => link.to)
    this.kinds = firsts.map((link) => link.kind)
    this.stated = firsts.map((link) => link.stated)
    this.outgoingStarts = startsOf(this.sources, allNodes.length)
    this.incomingStarts = startsOf(this.targets, allNodes.length)
    this.incoming = new Int32Array(firsts.length)
    const next = this.incomingStarts.slice()
    for (const [edge, target] of this.targets.entries()) this.incoming[next[target]++] = edge
  }

  get [COLUMNS](): GraphColumns {
    this.columns ??= deriveColumns(this)
    return this.columns
  }

  get [ALL_COLUMNS](): GraphColumns {
    this.allColumns ??= deriveColumns(this, false)
    return this.allColumns
  }

  get [OWN_KINDS](): string[] {
    this.ownKinds ??= ownKindsAmong(this.kinds)
    return this.ownKinds
  }

  get nodeCount(): number {
    return this.allNodes.length
  }

  get edgeCount(): number {
    return this.targets.length
  }

  node(id: string): CodeNode | undefined {
    checkLookup(id)
    return this.allNodes[this.positions.get(id) ?? -1]
  }

  nodes(): Iterable<CodeNode> {
    return this.allNodes.values()
  }

  files(options: { all?: boolean } = {}): CodeNode[] {
    const { all } = checkCall('files', {}, options, ['all'])
    return this.allNodes.filter((node) => node.kind === 'file' && (all || node.format === undefined))
  }

  symbolsIn(file: string): CodeNode[] {
    if (typeof file !== 'string') checkCall('symbolsIn', { path: file })
    const position = this.positions.get(formatId(file))
    if (position === undefined) return []
    let end = position + 1
    while (this.allNodes[end]?.file === file) end++
    return this.allNodes.slice(position + 1, end)
  }

  symbolsNamed(name: string, options: { all?: boolean } = {}): CodeNode[] {
    const { all } = checkCall('symbolsNamed', { name }, options, ['all'])
    this.named ??= groupBy(
      this.allNodes.filter((node) => node.kind !== 'file'),
      'name',
    )
    return (this.named.get(name) ?? []).filter(({ format }) => all || format === undefined)
  }

  *edges(kinds?: readonly CodeEdgeKind[]): Iterable<CodeEdge> {
    checkLookup('', kinds)
    for (let edge = 0; edge < this.edgeCount; edge++) if (this.isOfKind(edge, kinds)) yield this.edgeAt(edge)
  }

  edgesFrom(id: string, kinds?: readonly CodeEdgeKind[]): CodeEdge[] {
    checkLookup(id, kinds)
    return this.edgesAround(id, this.outgoingStarts, (slot) => slot, kinds)
  }

  edgesTo(id: string, kinds?: readonly CodeEdgeKind[]): CodeEdge[] {
    checkLookup(id, kinds)
    return this.edgesAround(id, this.incomingStarts, (slot) => this.incoming[slot], kinds)
  }

  openCalls(filter: { name?: string; from?: string } = {}): Iterable<OpenCall> {
    const { name, from } = checkCall('openCalls', {}, filter, ['from', 'name'])
    if (from !== undefined) {
      this.callsByCaller ??= groupBy(this.calls, 'from')
      return (this.callsByCaller.get(from) ?? []).filter((call) => name === undefined || call.name === name)
    }
    if (name === undefined) return this.calls.values()
    this.callsByName ??= groupBy(this.calls, 'name')
    return [...(this.callsByName.get(name) ?? [])]
  }

  private edgesAround(
    id: string,
    starts: Int32Array,
    edgeIn: (slot: number) => number,
    kinds?: readonly CodeEdgeKind[],
  ): CodeEdge[] {
    const position = this.positions.get(id)
    const edges: CodeEdge[] = []
    if (position === undefined) return edges
    for (let slot = starts[position]; slot < starts[position + 1]; slot++) {
      if (this.isOfKind(edgeIn(slot), kinds)) edges.push(this.edgeAt(edgeIn(slot)))
    }
    return edges
  }

  private isOfKind(edge: number, kinds: readonly CodeEdgeKind[] | undefined): boolean {
    return !kinds || kinds.includes(this.kinds[edge])
  }

  private edgeAt(edge: number): CodeEdge {
    const [from, to] = [this.allNodes[this.sources[edge]].id, this.allNodes[this.targets[edge]].id]
    const sites = this.sites.slice(this.siteStarts[edge], this.siteStarts[edge + 1])
    return { ...edgeOf(from, to, this.kinds[edge], sites), ...this.stated[edge] }
  }
}

/** A graph of nodes and whole edges, in any order. Each edge must join two of the nodes, and stays as it is given. */
export function graphOf(nodes: readonly CodeNode[], edges: readonly CodeEdge[], calls: OpenCall[] = []): CodeGraph {
  const sorted = nodes.toSorted(compareNodes)
  const positions = new Map(sorted.map(({ id }, position) => [id, position]))
  const at = (id: string): number => positions.get(id) as number
  const links = edges.map((edge): Link => ({ from: at(edge.from), to: at(edge.to), kind: edge.kind, stated: edge }))
  return new MemoryGraph(sorted, links, calls)
}

/** The canonical order. Symbols that start on one line keep the order that they came in. */
export function compareNodes(a: CodeNode, b: CodeNode): number {
  return (
    compareText(a.file, b.file) || Number(b.kind === 'file') - Number(a.kind === 'file') || a.startLine - b.startLine
  )
}

export function ownKindsAmong(kinds: Iterable<string>): string[] {
  return [...new Set(kinds)].filter((kind) => !EDGE_KINDS.includes(kind)).sort(compareText)
}

function compareEdges(a: Link, b: Link): number {
  return a.from - b.from || a.to - b.to || compareText(a.kind, b.kind)
}

/** Where each node's run begins once edges are sorted by `ends`. */
function startsOf(ends: Int32Array, nodeCount: number): Int32Array {
  const starts = new Int32Array(nodeCount + 1)
  for (const end of ends) starts[end + 1]++
  for (let node = 0; node < nodeCount; node++) starts[node + 1] += starts[node]
  return starts
}

function groupBy<Field extends string, Item extends Record<Field, string>>(
  items: Item[],
  field: Field,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) appendTo<string, Item>(groups, item[field], item)
  return groups
}
