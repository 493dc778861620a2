/**
 * What a plugin is. The built-in readers are plugins too, and use nothing that is not here.
 *
 * @module
 */
import type { CodeGraph, CodeNode, FileRole, RankEdge, Site } from './graph.js'

/** Teaches codemap a kind of file, or adds nodes and edges to its graph. */
export interface Plugin {
  name: string
  /** Change it when `read` changes, so that stored readings are made again. */
  version: string
  /** Which files `read` is for: a list of endings such as `.flow`, or a test of the path from the root. */
  files?: readonly string[] | ((path: string) => boolean)
  /**
   * Reads one file, whose text has `\n` line endings and its secrets masked. The result must depend on the path and
   * the text alone. Give `undefined` for a file that turns out to be of another kind. If it throws, the file is
   * searched as plain text, and gets a diagnostic with the error's message and its `line`, if it has one.
   */
  read?(file: { path: string; text: string }): Reading | undefined | Promise<Reading | undefined>
  /** Gives what to add to a finished graph, as for `extendGraph`. It is called again after each update. */
  extend?(graph: CodeGraph): GraphParts | undefined
}

/** What a plugin found in one file. Lines are 1-based; columns are 0-based UTF-16 units. */
export interface Reading {
  /** Such as `yaml` or `blade`. Default: the plugin's name. */
  format?: string
  /** Default: judged by the path. */
  role?: FileRole
  /** Code renders it, and may name it without its ending: `users/show` or `users.show`. */
  template?: boolean
  symbols?: readonly ReadSymbol[]
  defines?: readonly DefinedKey[]
  uses?: readonly UsedKey[]
}

/** A named part of a file, such as a table, a column, a heading or a key. */
export interface ReadSymbol {
  /** Its own name, without those of the symbols around it. */
  name: string
  /** Any word but `file`, such as `table` or `heading`. */
  kind: string
  /** Where its name is. */
  line: number
  column?: number
  /** Default: `line`, for both. */
  startLine?: number
  endLine?: number
  /** The index of the symbol that contains it, which must come earlier in the list. */
  parent?: number
  /** Its line in an outline. Default: its name. */
  signature?: string
  doc?: string
}

/**
 * A name that other files may use. It belongs to the innermost symbol at its place, or else to the file. A string in
 * source code that equals it links to it.
 */
export interface DefinedKey {
  /** `setting`, `message`, or a word of your own. Keys of the spaces `path` and `symbol` are defined by the graph. */
  space: string
  key: string
  line: number
  column?: number
}

/** A use of a name that another file may define. */
export interface UsedKey {
  /**
   * `path` for a file, `symbol` for a function or class, or the space of a `DefinedKey`. Leave it out for a string that
   * could be anything: then only its hash is stored, and it links, as a guess, only if it is distinctive.
   */
  space?: string
  /**
   * For a symbol: its name, with whatever is written before it joined by dots, as in `page.getUrl` or `shop.cli.main`.
   * `this.save` is a member in the file of the same name beside this one.
   */
  key: string
  line: number
  column?: number
  /** For a symbol: the use calls it. */
  call?: boolean
  /** For a symbol: the key starts with a variable, whose type is not known, and not with a module or a class. */
  member?: boolean
  /** For a symbol: the languages that it may be written in, such as `php`. Default: any. */
  languages?: readonly string[]
}

/** Plain nodes and edges, for `createGraph` and `extendGraph`. */
export interface GraphParts {
  /** Only `id` is needed, as `src/till.ts` or `src/till.ts#Till.open`. An id that only an edge names is a node too. */
  nodes?: Iterable<Pick<CodeNode, 'id'> & Partial<CodeNode>>
  /** Of any kind. Each runs from a user to what it uses. */
  edges?: Iterable<RankEdge & { sites?: readonly Site[]; via?: string }>
}
