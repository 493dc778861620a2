import type { SymbolKind, Visibility } from './facts.js'

/** A directed, weighted edge: the one type that every ranking function takes. */
export interface RankEdge<Kind extends string = string> {
  from: string
  to: string
  /** Finite and not negative. Only its size beside other edges of the same source matters. */
  weight: number
  kind: Kind
}

/**
 * Construction and JSX use are `invokes`. `overrides` runs from an implementation to what it implements. An edge of your
 * own may have any other kind.
 */
export type CodeEdgeKind =
  'contains' | 'imports' | 'invokes' | 'inherits' | 'overrides' | 'references' | 'dispatches' | (string & {})

/** How an edge is known. `resolved` follows scopes, imports and types; `guessed` rests on a matching name; `synthesized` is a call that the code does not spell out; `scip` and `trace` come from overlays. */
export type Provenance = 'resolved' | 'guessed' | 'synthesized' | 'scip' | 'trace'

/** All uses of one node by another, of one kind. Its weight is the sum of its sites' confidences, or 1 with no site, and more if it was observed. */
export interface CodeEdge extends RankEdge<CodeEdgeKind> {
  sites: Site[]
  /** That of its most confident site. */
  provenance: Provenance
  /** That of its most confident site, from 0 to 1. */
  confidence: number
  /** The mechanism, where the code does not spell it out, such as `callback`, or the space of a key, such as `path`. */
  via?: string
  /** For `dispatches`: the line in `from` that sets it off, if one does. Its sites are where it is wired. */
  line?: number
  /** How many spans of a trace overlay passed along it. */
  observed?: number
}

/** The name token of a use. Lines are 1-based; columns are 0-based UTF-16 units. */
export interface Site {
  file: string
  line: number
  column: number
  name: string
  provenance: Provenance
  confidence: number
  /** For a use of a value that is not a call: whether it is assigned to there. */
  access?: 'read' | 'write'
  /** The call runs its target and never an override of it, as `super.open()` does. */
  exact?: true
  /** A compiler's overlay says that the use leads elsewhere. Its confidence is 0. */
  contradicted?: true
}

/** A range of lines, 1-based and inclusive. */
export interface Span {
  file: string
  startLine: number
  endLine: number
}

/**
 * What a file is for. Everything but `source` ranks low in a map unless it is asked for. A `translation` is a catalogue
 * of messages in another language than English.
 */
export type FileRole = 'source' | 'test' | 'example' | 'generated' | 'vendored' | 'translation'

/**
 * Why a node may run or be used with no edge leading to it: a program's start, a test, an HTTP route's handler, the
 * handler of a message or a schedule, a package's public interface, something else handed to a framework by a decorator
 * or annotation, something that the language or a library calls, or code for another platform or build.
 */
export type EntryKind = 'main' | 'test' | 'route' | 'handler' | 'api' | 'annotated' | 'implicit' | 'conditional'

/** A symbol or a file. A file owns its top-level code. */
export interface CodeNode extends Span {
  id: string
  kind: SymbolKind | 'file'
  name: string
  /** Its other declarations: overload signatures, a property's setter, merged interfaces. */
  declarations?: (Span & { signature?: string })[]
  role: FileRole
  /** Source files only. */
  language?: string
  /** For a file that is not source, and for any symbol that a reader gave: such as `yaml`, or `text` with no reader. */
  format?: string
  /** The id of the symbol or file that contains it. Symbols only, as are the fields below but `entry`. */
  parent?: string
  /** The line of its name. `startLine` is earlier when decorators come first. */
  line?: number
  signature?: string
  /** The header of the block that attaches it to its type, such as `impl Future for Task`. */
  heading?: string
  doc?: string
  visibility?: Visibility
  /** Cyclomatic complexity, for functions, methods and constructors. */
  complexity?: number
  entry?: EntryKind
}

/** How the resolution of a call ended. Only `resolved` and `guessed` calls have an edge. */
export type CallOutcome = 'resolved' | 'guessed' | 'ambiguous' | 'external' | 'unresolved'

/** A call that has no edge, and why. */
export interface OpenCall {
  /** The id of the calling symbol or file. */
  from: string
  file: string
  line: number
  column: number
  name: string
  outcome: 'ambiguous' | 'external' | 'unresolved'
  /**
   * For unresolved calls: the receiver's type is unknown; the receiver is known but lacks the member; the name or its
   * import leads nowhere; or the callee is a parameter or local that holds a function.
   */
  cause?: 'unknown-receiver' | 'missing-member' | 'unknown-name' | 'function-value'
  /** For ambiguous calls: the ids that it may reach. */
  candidates?: string[]
}

/** A read-only code graph. Every list comes in one canonical order, whatever order the files arrived in. */
export interface CodeGraph {
  readonly nodeCount: number
  readonly edgeCount: number
  node(id: string): CodeNode | undefined
  /** Those of every kind of file. By file, each file before its symbols, and symbols by position. */
  nodes(): Iterable<CodeNode>
  /** The nodes of the source files, by path. With `all`, those of every text file. */
  files(options?: { all?: boolean }): CodeNode[]
  /** The symbols of the file with this plain path. */
  symbolsIn(file: string): CodeNode[]
  /** Those in source code. With `all`, also those that readers gave, such as columns and keys. */
  symbolsNamed(name: string, options?: { all?: boolean }): CodeNode[]
  edges(kinds?: readonly CodeEdgeKind[]): Iterable<CodeEdge>
  edgesFrom(id: string, kinds?: readonly CodeEdgeKind[]): CodeEdge[]
  edgesTo(id: string, kinds?: readonly CodeEdgeKind[]): CodeEdge[]
  /** The calls that have no edge: all of them, or those with this name, or those made by this node. */
  openCalls(filter?: { name?: string; from?: string }): Iterable<OpenCall>
}
