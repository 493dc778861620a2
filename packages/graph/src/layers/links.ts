import type { CodeEdge, OpenCall } from '@codemap/core'
import { appendTo, edgeKindCode } from '@codemap/core/internal'

export type End = 'leaving' | 'arriving'

/** How nodes are numbered in some columns. A file's nodes follow its own, those of its code first. */
export interface Numbering {
  positionOf(id: string): number | undefined
  startOf(path: string): number
}

export type VisitEdge = (from: number, to: number, kind: number, weight: number) => void

/** A layer's edges, at most one of each kind between two nodes, and its calls that lead nowhere. */
export interface Links {
  readonly edges: readonly CodeEdge[]
  readonly isEmpty: boolean
  at(id: string, end: End): readonly CodeEdge[]
  /** With `from`, those of that node, whatever their name. */
  calls(filter: { name?: string; from?: string }): readonly OpenCall[]
  /** Visits the edges whose ends both have a position. */
  each(numbering: Numbering, visit: VisitEdge): void
}

export class ListedLinks implements Links {
  private readonly ends = { leaving: new Map<string, CodeEdge[]>(), arriving: new Map<string, CodeEdge[]>() }

  constructor(
    readonly edges: readonly CodeEdge[],
    private readonly open: readonly OpenCall[] = [],
  ) {
    for (const edge of edges) {
      appendTo(this.ends.leaving, edge.from, edge)
      appendTo(this.ends.arriving, edge.to, edge)
    }
  }

  get isEmpty(): boolean {
    return this.edges.length === 0
  }

  at(id: string, end: End): readonly CodeEdge[] {
    return this.ends[end].get(id) ?? []
  }

  calls({ name, from }: { name?: string; from?: string }): readonly OpenCall[] {
    return this.open.filter((call) => (from !== undefined ? call.from === from : call.name === (name ?? call.name)))
  }

  each({ positionOf }: Numbering, visit: VisitEdge): void {
    for (const edge of this.edges) {
      const [from, to] = [positionOf(edge.from), positionOf(edge.to)]
      if (from !== undefined && to !== undefined) visit(from, to, edgeKindCode(edge), edge.weight)
    }
  }
}
