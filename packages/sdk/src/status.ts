import type { CallOutcome, Diagnostic } from '@codemap/core'
import { countCallOutcomes } from '@codemap/graph'
import { type OverlayStatus, overlayStatusOf } from './overlays/overlays.js'
import type { Snapshot } from './snapshot.js'

/** The result of `repo.status`. */
export interface Status {
  root: string
  /** The index has the files as they are now. With `cache: 'read-only'`, so must the stored one. */
  fresh: boolean
  /** The index is on disk, and not only in this process. */
  stored: boolean
  /** The paths that were added, edited or removed since it was made. */
  changed: string[]
  /** The commit that was read, or that the working tree is on. */
  commit?: string
  /** A hash of the graph without its overlays. One version of codemap gives the same for the same code, however the index came about. */
  signature: string
  /** By language: its files, and how its call sites were resolved. */
  languages: Record<string, { files: number; calls: Record<CallOutcome, number> }>
  symbols: number
  edges: number
  overlays: OverlayStatus[]
  diagnostics: readonly Diagnostic[]
}

/** What a repository's host knows of its state. */
export type Freshness = Pick<Status, 'root' | 'fresh' | 'changed' | 'commit' | 'signature'>

export function statusOf(snapshot: Snapshot, { root, fresh, changed, commit, signature }: Freshness): Status {
  const { graph, diagnostics, stored } = snapshot
  const files = graph.files()
  const languages = Object.entries(countCallOutcomes(graph)).map(([name, calls]) => [
    name,
    { files: files.filter(({ language }) => language === name).length, calls },
  ])
  return {
    root,
    fresh,
    stored,
    changed,
    ...(commit && { commit }),
    signature: signature.slice(0, 32),
    languages: Object.fromEntries(languages),
    symbols: graph.nodeCount - files.length,
    edges: graph.edgeCount,
    overlays: snapshot.overlays.map((overlay) => overlayStatusOf(graph, overlay)),
    diagnostics,
  }
}
