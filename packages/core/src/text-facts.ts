/**
 * What `extract` hands to `graph` about strings, and about the files that plugins read.
 *
 * @module
 */
import { hashText } from './bytes.js'
import type { Diagnostic } from './facts.js'
import type { FileRole } from './graph.js'
import type { DefinedKey, ReadSymbol, UsedKey } from './plugin.js'

/** All that is kept of a file that is not source, or of what plugins found in one that is. */
export interface TextFacts {
  /** `text` if no plugin read it. */
  format: string
  role?: FileRole
  template?: true
  /** Why it has no symbols, and only its first words are kept. */
  bulk?: 'lock file' | 'minified' | 'large'
  problem?: Omit<Diagnostic, 'file'>
  lineCount: number
  /** By `startLine`, each after its parent. */
  symbols: TextSymbol[]
  defines: Owned<DefinedKey>[]
  /** Those with a space. */
  uses: Owned<UsedKey & { space: string }>[]
  /** The other uses, as rows of `StringRow`. */
  strings: number[]
  /** Triples of a node, a term and a count. */
  terms: number[]
}

export type TextSymbol = ReadSymbol &
  Required<Pick<ReadSymbol, 'column' | 'startLine' | 'endLine'>> & { qualifiedName: string }

/** `node` is 0 for the file, and from 1 its symbols. */
export type Owned<Key> = Key & { column: number; node: number }

/** The `strings` of a source file's facts. */
export interface SourceStrings {
  /** Rows of `StringRow`. */
  keys: number[]
  /** The start and end offset of each comment and string, in order. */
  prose: number[]
}

/**
 * A string that may be a key, without its text. With `Cue.dotted`, `hash` is that of its last name alone. With
 * `Cue.field` it is a name in the arguments of a query, and `check` is the plain hash of the class that is asked, or 0.
 */
export const StringRow = { hash: 0, check: 1, line: 2, column: 3, node: 4, cues: 5, width: 6 } as const

/** What a string's form, and the call that it is passed to, suggest that it is. */
export const Cue = { path: 1, message: 2, setting: 4, relative: 8, dotted: 16, absolute: 32, field: 64 } as const

/** The second hash of a key. With the first, a match by chance is out of the question. */
export function checkHash(key: string): number {
  return hashText(key, 0x2545f491)
}

/** A qualified name, with dots for whatever its language joins names by. */
export function dottedName(name: string): string {
  return name.replace(/^\\+/, '').replace(/\\+|::|->|[:#@]/g, '.')
}

/** A path without the start that says where to look for it, as in `../`, `/` or `@/`. */
export function barePath(path: string): string {
  return path.replace(/^(?:\.{0,2}\/|[@~]\/)+/, '')
}
