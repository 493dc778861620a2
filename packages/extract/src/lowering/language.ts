import type { Ref, Traits } from '@codemap/core/lowered'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import type { Place } from './place.js'

/**
 * Lowers one type of node: records what it declares and uses, and returns what it evaluates to. `expected` is the
 * value that its context wants, from which lambdas take the types of their parameters.
 */
export type Handler = (node: SyntaxNode, at: Place, expected: Ref) => Ref

/** By node type. A node with no handler has its children lowered. */
export type Handlers = Record<string, Handler>

/** Everything that is particular to one language. */
export interface Language {
  name: string
  /** The name of its .wasm file. */
  grammar: string
  /** Lower case, with the dot. */
  extensions: string[]
  traits: Traits
  /** Signatures from the standard library, written in the language itself. */
  prelude: string
  /** The grammar of the prelude, when the language's own cannot spell types. */
  preludeGrammar?: string
  /** Lowers the whole file. In a damaged file, the root may be an ERROR node. */
  lowerRoot(root: SyntaxNode, at: Place): void
  handlers: Handlers
  /** Matches the start of a comment that documents what follows it. */
  docOpener: RegExp
  /** The tokens and node types that add one to cyclomatic complexity. */
  branches: ReadonlySet<string>
  /** The node types that make use of an `expected` value. */
  contextual: ReadonlySet<string>
}
