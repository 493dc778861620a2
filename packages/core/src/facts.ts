import { checkCall } from './arguments/check-call.js'
import { hashText, mixHashes } from './bytes.js'
import { CodemapError } from './errors.js'
import { compareText } from './order.js'

/**
 * What extraction found in a set of files. Plain data: it survives `JSON.stringify` and `structuredClone`. Files may be
 * dropped, but each is to be read and not edited: to add or change symbols and edges, use `createGraph`, `extendGraph`
 * or a plugin.
 */
export interface Facts {
  /** Identifies the extractor. Facts are a cache: extract again rather than mix two versions. */
  version: string
  /** Sorted by path. */
  files: FileFacts[]
  /** What the resolver needs to know of each language in `files`. The values are opaque. */
  languages: Record<string, unknown>
}

/** One file's facts. Apart from `path`, they depend only on the file's text and language. */
export interface FileFacts {
  path: string
  /** A language's name, or `manifest` for files such as tsconfig.json that only steer module lookup. */
  language: string
  lineCount: number
  /** Whether it says that a tool wrote it, or is minified. */
  generated: boolean
  /** In order of position. */
  symbols: SymbolFact[]
  imports: ImportFact[]
  exports: ExportFact[]
  references: ReferenceFact[]
  diagnostics: Diagnostic[]
  /** Hashes of the words that each symbol uses, for search. Opaque. */
  terms: unknown
  /** The lines of its statements. Opaque. */
  statements: unknown
  /** Where it passes, stores and calls functions as values. Opaque. */
  wiring: unknown
  /** Where its strings and comments are, and hashes of the strings that may be keys. Opaque. */
  strings?: unknown
  /** A checksum of the lists that the opaque parts count on. Opaque. */
  seal?: unknown
  /** Its routes, beans and messages, if it has any. Opaque. */
  frameworks?: unknown
  /** The resolver's view of the file. Opaque. */
  lowered: unknown
}

/** The kinds of symbol in source code. Readers and your own nodes have others, such as `table` or `heading`. */
export type SymbolKind =
  | 'class'
  | 'interface'
  | 'struct'
  | 'trait'
  | 'enum'
  | 'type'
  | 'module'
  | 'function'
  | 'method'
  | 'constructor'
  | 'macro'
  | 'property'
  | 'field'
  | 'variant'
  | 'constant'
  | 'variable'
  | (string & {})

/** `internal` is visible to a package or crate, `private` to a type or file, and `local` to one function. */
export type Visibility = 'public' | 'protected' | 'internal' | 'private' | 'local'

/** A named definition. Lines are 1-based and inclusive; columns are 0-based UTF-16 units. */
export interface SymbolFact {
  name: string
  /** Unique in the file, and the part of the symbol's id after `#`: `Till.open(String,int)`. */
  qualifiedName: string
  kind: SymbolKind
  /** The index of the symbol that contains it. */
  parent?: number
  startLine: number
  endLine: number
  /** Where its name is. */
  line: number
  column: number
  /** The whole declaration on one line, without its body, comments or initial value. */
  signature: string
  /** The header of the block that attaches it to its type, such as `impl Future for Task`. */
  heading?: string
  /** Its doc comment or docstring, without the comment markers. */
  doc?: string
  visibility: Visibility
  /** Its other declarations in the file. */
  declarations?: { startLine: number; endLine: number; signature: string }[]
  /** The names of its decorators, annotations or attributes. */
  annotations?: string[]
  /** Cyclomatic complexity, for functions, methods and constructors. */
  complexity?: number
  /** Set when the source itself marks it as test code. */
  test?: true
}

/** One import of a module, in any of the language's forms. A re-export is an import too. */
export interface ImportFact {
  specifier: string
  line: number
  column: number
  /** What it takes from the module and under what name. `*` is the module itself, or with no alias, all its names. */
  names: { name: string; alias?: string }[]
}

/** A name that the file offers to others. `*` offers all the names of the module `from`. */
export interface ExportFact {
  name: string
  line: number
  /** The module's specifier, for a re-export. */
  from?: string
}

/** A use of a name that may be defined elsewhere. Reads of parameters and local variables are left out. */
export interface ReferenceFact {
  kind: 'call' | 'construct' | 'inherit' | 'type' | 'value'
  name: string
  /** For a call of a member: its receiver, without arguments or literals, such as `this.queue.pending()`. */
  receiver?: string
  /** For a value: it is assigned to. */
  write?: true
  line: number
  column: number
  /** The index of the symbol that makes it. Absent in top-level code. */
  owner?: number
}

/** A problem that costs one file, or a part of one. */
export interface Diagnostic {
  file: string
  code:
    | 'syntax-error'
    | 'binary'
    | 'too-large'
    | 'too-deep'
    | 'too-complex'
    | 'unreadable'
    | 'bad-manifest'
    | 'grammar-unavailable'
  message: string
  line?: number
}

/** What `seal` must be. The resolver knows symbols, references and imports by their places in their lists. */
export function sealFacts({
  symbols,
  references,
  imports,
}: Pick<FileFacts, 'symbols' | 'references' | 'imports'>): number {
  let seal = mixHashes(symbols.length, mixHashes(references.length, imports.length))
  for (const list of [symbols, references]) for (const { name } of list) seal = hashText(name, seal)
  return seal
}

/** Joins sets of facts by path. Where two sets have the same path, the later one wins. */
export function mergeFacts(first: Facts, ...others: Facts[]): Facts {
  const sets = [first, ...others]
  for (const facts of sets) checkCall('mergeFacts', { facts })
  const stranger = others.find((set) => set.version !== first.version)
  if (stranger) {
    throw new CodemapError(
      'invalid-argument',
      `facts of version ${stranger.version} cannot be merged with version ${first.version}; extract the older files again`,
    )
  }
  const files = new Map(sets.flatMap((set) => set.files.map((file) => [file.path, file])))
  const languages = sets.flatMap((set) => Object.entries(set.languages))
  return {
    version: first.version,
    files: [...files.values()].sort((a, b) => compareText(a.path, b.path)),
    languages: Object.fromEntries(languages.sort(([a], [b]) => compareText(a, b))),
  }
}
