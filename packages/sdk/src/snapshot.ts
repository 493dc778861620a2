import { type CodeGraph, CodemapError, type Diagnostic, type Plugin } from '@codemap/core'
import { compareText } from '@codemap/core/internal'
import { extendGraph, openGraph, type Shelf } from '@codemap/graph/records'
import type { Config } from './config.js'
import type { FileSource } from './files/file-source.js'
import type { Index } from './indexing/entries.js'
import type { StoredOverlay } from './overlays/overlay-folder.js'

/** What bringing the index up to date took. */
export interface Update {
  /** The paths of the source files and manifests that were added, edited or removed. */
  changed: string[]
  /** The same for all other files, if there are any. */
  changedText?: string[]
  /** How many files were parsed. A content that was seen before is not parsed again. */
  parsed: number
  /** How many files were resolved: those that changed, and those that the change could affect. */
  resolved: number
  /** Why the index could not be written, if it could not. Answers are right all the same. */
  notStored?: string
}

/** A repository as it was at one moment. */
export interface Snapshot {
  index: Index
  graph: CodeGraph
  /** Those that can be read are on the graph. */
  overlays: readonly StoredOverlay[]
  diagnostics: Diagnostic[]
  source: FileSource
  config: Config
  /** Whether the settings let a file in, source or not. */
  wants(path: string): boolean
  update: Update
  /** The stored index has the same graph. */
  stored: boolean
}

export const NO_OVERLAYS: readonly StoredOverlay[] = []

/** The parts of a snapshot that follow from its index. */
export function viewOf(
  index: Index,
  { config }: Pick<Snapshot, 'config'>,
  plugins: readonly Plugin[] = [],
  shelf?: Shelf,
): Pick<Snapshot, 'index' | 'graph' | 'overlays' | 'diagnostics'> {
  const diagnostics: Diagnostic[] = []
  index.entries.forEach(({ facts, skipped }, file) => {
    if (skipped) diagnostics.push({ file, ...skipped })
    for (const diagnostic of facts?.header.diagnostics ?? []) diagnostics.push({ file, ...diagnostic })
  })
  for (const { path, text } of index.records.texts)
    if (text.header.problem) diagnostics.push({ file: path, ...text.header.problem })
  let graph = openGraph(index.records, config.entryPoints, shelf)
  for (const plugin of plugins) {
    try {
      const parts = plugin.extend?.(graph)
      if (parts instanceof Promise) throw new Error('extend must not be async')
      if (parts) graph = extendGraph(graph, parts)
    } catch (error) {
      if (error instanceof CodemapError && error.code === 'index-damaged') throw error
      const message = `the plugin failed (${error instanceof Error ? error.message : error}), so its nodes and edges are missing`
      diagnostics.push({ file: plugin.name, code: 'unreadable', message })
    }
  }
  return {
    index,
    graph,
    overlays: NO_OVERLAYS,
    diagnostics: diagnostics.sort((a, b) => compareText(a.file, b.file)),
  }
}
