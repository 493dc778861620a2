import type { CodeEdgeKind, CodeGraph, CodeNode } from '@codemap/core'
import type { GraphColumns, TermTable } from '@codemap/core/internal'
import type { Links } from './links.js'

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
  /** Its edges tie data together, and control never follows them. */
  readonly isData?: boolean
  /** For a file that it adds: the words of its nodes, and how many each has. */
  termsIn?(path: string): TermTable | undefined
  termCountsIn?(path: string): number[] | undefined
  /** Keeps a table that depends on its nodes alone. */
  keptByNodes?<Table>(name: string, make: () => Table): Table
  /** Where to keep what is derived from its columns. */
  readonly shelved?: GraphColumns['shelved']
  /** The same additions, to another state of the graph below. */
  over(base: CodeGraph): Layer
}
