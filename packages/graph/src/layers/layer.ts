import type { CodeEdge, CodeEdgeKind, CodeGraph, CodeNode, OpenCall } from '@codemap/core'
import { appendTo, type TermTable } from '@codemap/core/internal'

/** Nodes and edges that lie over a graph: a user's own, or those of text files and their keys. */
export interface Layer {
  /** Sorted: the files to which it adds nodes. */
  readonly paths: readonly string[]
  readonly nodeCount: number
  /** The kinds of its edges. `contains` edges follow from the nodes' parents, and are not among them. */
  readonly kinds: readonly CodeEdgeKind[]
  /** Whether a map ranks it. If not, only a question about all files does. */
  readonly isRanked: boolean
  /** The node of a file that it adds. */
  fileNode(path: string): CodeNode | undefined
  /** What it adds to a file, in order, from the file's own node if it adds that. */
  nodesIn(path: string): readonly CodeNode[]
  node(id: string): CodeNode | undefined
  symbolsNamed(name: string): CodeNode[]
  links(): Links
  /** Whether any of its edges can end at a node. It spares a question about another node the cost of `links`. */
  mayEndAt?(id: string): boolean
  /** For a file that it adds: the words of its nodes, and how many each has. */
  wordsIn?(path: string): { table: TermTable; counts: number[] } | undefined
  /** The same additions, to another state of the graph below. */
  over(base: CodeGraph): Layer
}

/** A layer's edges, at most one of each kind between two nodes, and its calls that lead nowhere. */
export class Links {
  readonly leaving = new Map<string, CodeEdge[]>()
  readonly arriving = new Map<string, CodeEdge[]>()
  readonly callsByName = new Map<string, OpenCall[]>()
  readonly callsByCaller = new Map<string, OpenCall[]>()

  constructor(
    readonly edges: readonly CodeEdge[],
    readonly calls: readonly OpenCall[] = [],
  ) {
    for (const edge of edges) {
      appendTo(this.leaving, edge.from, edge)
      appendTo(this.arriving, edge.to, edge)
    }
    for (const call of calls) {
      appendTo(this.callsByName, call.name, call)
      appendTo(this.callsByCaller, call.from, call)
    }
  }
}
