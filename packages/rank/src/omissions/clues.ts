import type { CodeGraph, FileEdit } from '@codemap/core'
import type { FileWords, Link } from '@codemap/core/internal'

/** A run of lines that an edit replaced. `line` is where the added ones start in the new text. */
export interface Hunk {
  line: number
  removed: string[]
  added: string[]
}

/** An edit with its comments blanked, and its hunks. */
export interface LineEdit extends FileEdit {
  hunks: Hunk[]
}

/** The text files of a repository, as they are after the change. */
export interface Corpus {
  graph: CodeGraph
  paths: readonly string[]
  /** By path, for each file that could be read. */
  words: ReadonlyMap<string, FileWords>
  /** The ties of a node that no compiler sees: keys, fields, requests and jobs. */
  linksOf(id: string): Link[]
  read(paths: string[]): Promise<{ path: string; text: string }[]>
}

/** A reason, in the words of a change, to think that a file must change too. */
export interface Clue {
  /**
   * `sibling`: it lists the siblings of a new entry. `function`: the same, where the entries are functions.
   * `slot`: it has the other names that are used where a new one is.
   * `stale`: it has a name that the change took away. `line`: it has a line that the change rewrote elsewhere.
   */
  kind: 'sibling' | 'function' | 'slot' | 'stale' | 'line'
  /** From 0 to 1. */
  strength: number
  file: string
  line: number
  message: string
  cause: { file: string; line: number }
}
