import type { Ref, Traits } from '@codemap/core/lowered'
import type { Grammar } from '../syntax/grammar.js'
import type { RootNode } from '../syntax/parse.js'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import type { Place } from './place.js'

/**
 * Lowers one type of node: records what it declares and uses, and returns what it evaluates to. `expected` is the
 * value that its context wants, from which lambdas take the types of their parameters.
 */
export type Handler = (node: SyntaxNode, at: Place, expected: Ref) => Ref

/** By node type. A node with no handler has its children lowered. */
export type Handlers = Record<string, Handler>

/** The code in a file. Without `positionOf`, all else has been blanked, and the code is where it was. */
export interface Unwrapped {
  code: string
  /** The offsets of the code that a default build leaves out. */
  inactive?: [start: number, end: number][]
  /** What is left of a component without its scripts and styles. */
  markup?: string
  /** The code together with the markup, for the pieces of code in that, and for search. */
  whole?: string
  /** Of a component: it has `<script setup>`; the file in `<script src>`; the code in its styles. */
  hasSetup?: true
  scriptSource?: { path: string; start: number }
  styleCode?: { start: number; end: number }[]
  positionOf?(line: number, column: number): { line: number; column: number }
}

/** Everything that is particular to one language. */
export interface Language {
  name: string
  grammar: Grammar
  traits: Traits
  /** Signatures from the standard library, written in the language itself. */
  prelude: string
  /** The grammar of the prelude, when the language's own cannot spell types. */
  preludeGrammar?: Grammar
  /** The language that a file is really in, where its extension leaves that open. */
  dialectOf?(path: string, text: string): Language
  /** Takes the code out of a file that holds other things too. */
  unwrap?(text: string): Unwrapped
  /** Lowers the whole file. In a damaged file, the root may be an ERROR node. */
  lowerRoot(root: RootNode, at: Place): void
  handlers: Handlers
  /** Matches the start of a comment that documents what follows it. */
  docOpener: RegExp
  /** The tokens and node types that add one to cyclomatic complexity. */
  branches: ReadonlySet<string>
  /** The node types that make use of an `expected` value. */
  contextual: ReadonlySet<string>
}
