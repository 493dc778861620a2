/**
 * What a graph is made of: for each file, its packed facts and the links found by resolving it. Nothing spans files
 * but one small record, so an update replaces records and has no table to merge, and a store can read one at a time.
 *
 * @module
 */

import type { Diagnostic, FileRole } from '@codemap/core'
import type { FrameworkNotes, TextFacts } from '@codemap/core/internal'
import type { Manifest, Predicate, ToolSettings } from '@codemap/core/lowered'
import type { Sections } from './sections.js'

/** Set by the build to a hash of this package's sources. */
declare const GRAPH_FINGERPRINT: string | undefined

/** Names the layout of records and the resolver that filled them. Records are a cache, and are never migrated. */
export const RECORDS_VERSION = typeof GRAPH_FINGERPRINT === 'string' ? GRAPH_FINGERPRINT : 'unbuilt'

/** A graph in a form that can be stored. It is valid only for the `RECORDS_VERSION` that made it. */
export interface GraphRecords {
  /** That of the facts. */
  version: string
  /** By name: each language's traits and prelude. */
  languages: Record<string, Sections>
  /** Sorted by path, manifests included. */
  files: FileRecord[]
  /** Sorted by path: the text files that are not source, and the source files in which plugins found something. */
  texts: TextRecord[]
  /** What was found by looking at the repository as a whole. */
  shared: Sections
}

export interface FileRecord {
  /** How other records name it. It lasts as long as the file does. */
  id: number
  path: string
  role: FileRole
  facts: PackedFacts
  links: Sections
}

export interface TextRecord {
  path: string
  text: PackedText
}

export interface PackedText {
  header: Pick<TextFacts, 'format' | 'role' | 'template' | 'bulk' | 'problem' | 'lineCount'> & {
    symbolCount: number
    /** A hash of what other files can name in it: its symbols and the keys that it defines. */
    offers: number
  }
  sections: Sections
}

/** `outline` has two numbers for each node: the hash of its name, and its count of terms. `keys` and `symbols` are JSON. */
export const TextSection = { outline: 0, terms: 1, symbols: 2, keys: 3, strings: 4 } as const

/** One file's facts, without its path, so that files of the same content can share them. */
export interface PackedFacts {
  header: FactsHeader
  sections: Sections
}

/** The little that is needed of every file, as JSON-ready data. */
export interface FactsHeader {
  language: string
  lineCount: number
  symbolCount: number
  /** Hashes of its symbols, and of all that routes and dispatches are joined from. Comments and layout change neither. */
  offers?: number
  code?: number
  generated?: true
  /** If it has routes, beans or messages: the kinds of its notes. */
  frameworks?: (keyof FrameworkNotes)[]
  /** It has a symbol that a built-in rule takes for a handler. */
  handlers?: true
  /** It may send requests, jobs or signals. */
  requests?: true
  diagnostics?: Omit<Diagnostic, 'file'>[]
  /** For a source file that was parsed. */
  layout?: Layout
  manifest?: Manifest
}

/** What module systems and other tables that span files know of a file without opening it. */
export interface Layout {
  exported: number
  namespace?: string
  excluded?: true
  hasSubmodules?: true
  hasAttachments?: true
  /** It gives names to files that do not import it. */
  hasGlobals?: true
  settings?: ToolSettings
  /** Its macros, and the condition that each puts on the items that it wraps. */
  gates?: [name: string, gate: Predicate][]
}

/**
 * The sections of packed facts. `code` is all that the resolver sees and holds no position; `display` has signatures
 * and positions; `outline` has a row of numbers for each node. `statements` are pairs of lines, each as a step from the last,
 * and `prose` are offsets packed alike. `strings` are rows of `StringRow`.
 */
export const FactsSection = {
  outline: 0,
  terms: 1,
  code: 2,
  display: 3,
  docs: 4,
  statements: 5,
  wiring: 6,
  strings: 7,
  prose: 8,
} as const

/**
 * The columns of an outline's rows. `traits` is the kind, the visibility times 32, and 256 for test code. `identity` is a
 * hash of what a symbol is declared as, which an edit of its body or of its neighbours leaves the same.
 */
export const Outline = {
  nameHash: 0,
  traits: 1,
  parent: 2,
  complexity: 3,
  lineCount: 4,
  docLength: 5,
  signatureLength: 6,
  termCount: 7,
  identity: 8,
  width: 9,
} as const

/**
 * The sections of a file's links. The first four are rows: `edges` start in the file, `calls` have no edge, `marks`
 * are its own entry points, and `foreign` are the edges and marks that it puts on other files. `targets` are the ids
 * of the files that the rows name. `attachments` are JSON, and the two `reads` are sorted keys.
 */
export const LinksSection = {
  edges: 0,
  calls: 1,
  marks: 2,
  foreign: 3,
  targets: 4,
  reads: 5,
  attachments: 6,
  attachmentReads: 7,
} as const

const SCANNED_FACTS: number[] = [FactsSection.outline, FactsSection.terms, FactsSection.wiring, FactsSection.strings]
const [FACTS_COUNT, LINKS_COUNT, TEXT_COUNT] = [FactsSection, LinksSection, TextSection].map(
  (sections) => Object.keys(sections).length,
)

/** Whether a question may read this section of every file, so that a store should keep it quick to read in bulk. */
export function isScanned(count: number, index: number): boolean {
  if (count === FACTS_COUNT) return SCANNED_FACTS.includes(index)
  if (count === TEXT_COUNT) return index !== TextSection.symbols
  return count === LINKS_COUNT && index !== LinksSection.calls
}
