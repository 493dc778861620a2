import {
  type CodeEdge,
  type CodeEdgeKind,
  type CodeGraph,
  type CodeNode,
  compareText,
  formatId,
  type OpenCall,
  type Site,
} from '@codemap/core'
import { appendTo, EDGE_KINDS } from '@codemap/core/internal'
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
 * A graph of given nodes and edges, in typed arrays: sorted by source with an index by target. Edge objects are made on request: kept for every
 * edge of a large repository, they would take ten times the memory.
 */
export class MemoryGraph implements CodeGraph {
  private readonly positions: Map<string, number>
  private readonly sources: Int32Array
  private readonly targets: Int32Array
  private readonly kinds: Uint8Array
  /** Edge `e` has the sites from `siteStarts[e]` up to `siteStarts[e + 1]`. The other two `Starts` work alike, by node. */
  private readonly siteStarts: Int32Array
  private readonly sites: Site[] = []
  private readonly outgoingStarts: Int32Array
  private readonly incomingStarts: Int32Array
  private readonly incoming: Int32Array
  private readonly stated = new Map<number, Partial<CodeEdge>>()
  private callsByCaller?: Map<string, OpenCall[]>
  private named?: Map<string, CodeNode[]>
  private callsByName?: Map<string, OpenCall[]>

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
        if (link.stated) this.stated.set(firsts.length, link.stated)
        firsts.push(link)
        siteStarts.push(this.sites.length)
      }
      if (link.site && (isFirst || compareSites(links[index - 1].site, link.site) !== 0)) this.sites.push(link.site)
    }
    this.siteStarts = Int32Array.from([...siteStarts, this.sites.length])
    this.sources = Int32Array.from(firsts, (link) => link.from)
    this.targets = Int32Array.from(firsts, (link) => link.to)
    this.kinds = Uint8Array.from(firsts, (link) => EDGE_KINDS.indexOf(link.kind))
    this.outgoingStarts = startsOf(this.sources, allNodes.length)
    this.incomingStarts = startsOf(this.targets, allNodes.length)
    this.incoming = new Int32Array(firsts.length)
    const next = this.incomingStarts.slice()
    for (const [edge, target] of this.targets.entries()) this.incoming[next[target]++] = edge
  }

  get nodeCount(): number {
    return this.allNodes.length
  }

  get edgeCount(): number {
    return this.targets.length
  }

  node(id: string): CodeNode | undefined {
    return this.allNodes[this.positions.get(id) ?? -1]
  }

  nodes(): Iterable<CodeNode> {
    return this.allNodes.values()
  }

  files(): CodeNode[] {
    return this.allNodes.filter((node) => node.kind === 'file')
  }

  symbolsIn(file: string): CodeNode[] {
    const position = this.positions.get(formatId(file))
    if (position === undefined) return []
    let end = position + 1
    while (this.allNodes[end]?.file === file) end++
    return this.allNodes.slice(position + 1, end)
  }

  symbolsNamed(name: string): CodeNode[] {
    this.named ??= groupBy(
      this.allNodes.filter((node) => node.kind !== 'file'),
      'name',
    )
    return [...(this.named.get(name) ?? [])]
  }

  *edges(kinds?: readonly CodeEdgeKind[]): Iterable<CodeEdge> {
    for (let edge = 0; edge < this.edgeCount; edge++) if (this.isOfKind(edge, kinds)) yield this.edgeAt(edge)
  }

  edgesFrom(id: string, kinds?: readonly CodeEdgeKind[]): CodeEdge[] {
    return this.edgesAround(id, this.outgoingStarts, (slot) => slot, kinds)
  }

  edgesTo(id: string, kinds?: readonly CodeEdgeKind[]): CodeEdge[] {
    return this.edgesAround(id, this.incomingStarts, (slot) => this.incoming[slot], kinds)
  }

  openCalls({ name, from }: { name?: string; from?: string } = {}): Iterable<OpenCall> {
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
    return !kinds || kinds.includes(EDGE_KINDS[this.kinds[edge]])
  }

  private edgeAt(edge: number): CodeEdge {
    const [from, to] = [this.allNodes[this.sources[edge]].id, this.allNodes[this.targets[edge]].id]
    const sites = this.sites.slice(this.siteStarts[edge], this.siteStarts[edge + 1])
    return { ...edgeOf(from, to, EDGE_KINDS[this.kinds[edge]], sites), ...this.stated.get(edge) }
  }
}

export function isEdgeKind(kind: unknown): kind is CodeEdgeKind {
  return EDGE_KINDS.includes(kind as CodeEdgeKind)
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
