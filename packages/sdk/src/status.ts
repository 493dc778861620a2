import type { CallOutcome, Diagnostic } from '@codemap/core'
import { formatId } from '@codemap/core'
import { compareText } from '@codemap/core/internal'
import { countCallOutcomes } from '@codemap/graph/internal-queries'
import { isKnownBinary } from './indexing/text-reader.js'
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
  /** How many files are read at each level: as code, as symbols or keys by a reader, or only as words. */
  levels: { source: number; structure: number; text: number }
  /** By format, how many files a reader has read. */
  formats: Record<string, number>
  /** The files that have no node, or that have only their first words indexed, by reason. `search` still reads the latter. */
  leftOut: { reason: string; files: string[] }[]
  /** Those in source code. */
  symbols: number
  edges: number
  overlays: OverlayStatus[]
  diagnostics: readonly Diagnostic[]
}

/** What a repository's host knows of its state. */
export type Freshness = Pick<Status, 'root' | 'fresh' | 'changed' | 'commit' | 'signature'>

export function statusOf(snapshot: Snapshot, { root, fresh, changed, commit, signature }: Freshness): Status {
  const { graph, diagnostics, index, stored } = snapshot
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
    ...levelsOf(snapshot),
    symbols:
      graph.nodeCount -
      graph.files({ all: true }).length -
      index.records.texts.reduce((sum, { text }) => sum + text.header.symbolCount, 0),
    edges: graph.edgeCount,
    overlays: snapshot.overlays.map((overlay) => overlayStatusOf(graph, overlay)),
    diagnostics,
  }
}

function levelsOf({ graph, index, source, wants }: Snapshot): Pick<Status, 'levels' | 'formats' | 'leftOut'> {
  const levels = { source: graph.files().length, structure: 0, text: 0 }
  const formats = new Map<string, number>()
  const leftOut = new Map<string, string[]>()
  const reasonFor = (path: string): string | undefined => {
    const { text, skipped } = index.texts.get(path) ?? index.entries.get(path) ?? {}
    if (!wants(path)) return 'excluded by the settings'
    if (text?.header.bulk) return `first words only (${text.header.bulk})`
    if (skipped) return REASONS[skipped.code] ?? 'unreadable'
    return !text && isKnownBinary(path) ? REASONS.binary : undefined
  }
  for (const path of source.paths) {
    const format = index.texts.get(path)?.text?.header.format
    if (format !== undefined && format !== 'text') formats.set(format, (formats.get(format) ?? 0) + 1)
    if (format !== undefined && graph.node(formatId(path))?.format) levels[format === 'text' ? 'text' : 'structure']++
    const reason = reasonFor(path)
    if (reason)
      leftOut
        .set(reason, leftOut.get(reason) ?? [])
        .get(reason)
        ?.push(path)
  }
  const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => compareText(a, b)
  return {
    levels,
    formats: Object.fromEntries([...formats].sort(byName)),
    leftOut: [...leftOut].sort(byName).map(([reason, files]) => ({ reason, files })),
  }
}

const REASONS: Partial<Record<Diagnostic['code'], string>> = { binary: 'not text', 'too-large': 'over 4 MB' }
