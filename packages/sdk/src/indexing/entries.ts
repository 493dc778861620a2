import { posix } from 'node:path'
import { languageOfPath } from '@codemap/extract/internal'
import type { GraphRecords, PackedFacts, PackedText } from '@codemap/graph/records'
import { blobIdOf } from '../files/blob-id.js'
import type { FileSource, Skipped } from '../files/file-source.js'

/** What is known of one file. Once it is indexed, it has `facts` or `text`, or was `skipped`. */
export interface Entry {
  /** Files with one key have the same facts. It starts with the id that git gives the content. */
  key: string
  /** While the file has this stamp, it has that content. */
  stamp?: string
  facts?: PackedFacts
  text?: PackedText
  skipped?: Skipped
}

/** All that is stored between runs. */
export interface Index {
  records: GraphRecords
  /** By path. */
  entries: Map<string, Entry>
  /** By path: the files that are not source, and the source files that a plugin reads. */
  texts: Map<string, Entry>
  /** Names the plugins that read `texts`. */
  seal: string
  /** By key, oldest first: the facts of contents that no file has now, for when a branch or an edit is taken back. */
  spare: Map<string, PackedFacts>
}

/** The files as they are now. Where one is as it was, its entry is the earlier one, with perhaps a new stamp. */
export interface Scan {
  entries: Map<string, Entry>
  /** What had to be read to find its key, and is new. */
  contents: Map<string, Uint8Array>
  /** The bytes that were read, found unchanged, and need no reading again once the new stamps are kept. */
  confirmed: number
}

/** Finds the key of each of `paths`, reading only those that the source cannot vouch for. */
export async function scanFiles(
  source: FileSource,
  paths: string[],
  earlier: Index['entries'] | undefined,
  signal?: AbortSignal,
): Promise<Scan> {
  const scan: Scan = { entries: new Map(), contents: new Map(), confirmed: 0 }
  const unknown: string[] = []
  for (const path of paths) {
    const old = earlier?.get(path)
    const blob = source.blobs?.get(path)
    if (blob) {
      const key = keyOf(path, blob)
      scan.entries.set(path, old?.key === key ? old : { key })
    } else if (old?.stamp !== undefined && old.stamp === source.stampOf(path)) scan.entries.set(path, old)
    else unknown.push(path)
  }
  for await (const content of source.read(unknown)) {
    signal?.throwIfAborted()
    const { path } = content
    if ('skipped' in content) {
      scan.entries.set(path, skippedEntry(content.skipped))
      continue
    }
    const [old, key, stamp] = [earlier?.get(path), keyOf(path, blobIdOf(content.bytes)), source.stampOf(path)]
    scan.entries.set(path, old?.key === key ? { ...old, stamp } : { key, stamp })
    if (old?.key !== key) scan.contents.set(path, content.bytes)
    else if (stamp !== undefined) scan.confirmed += content.bytes.length
  }
  return scan
}

/** For a file that was not read. It has no stamp and no content's key, so it is tried again each time. */
export function skippedEntry(skipped: Skipped): Entry {
  return { key: skipped.message, skipped }
}

/** The sorted paths that were added, edited or removed. */
export function changedPaths(earlier: Index['entries'] | undefined, now: Index['entries']): string[] {
  const changed: string[] = []
  for (const [path, { key }] of now) if (earlier?.get(path)?.key !== key) changed.push(path)
  for (const path of earlier?.keys() ?? []) if (!now.has(path)) changed.push(path)
  return changed.sort()
}

/** Facts depend on a file's content and its extension, and for a manifest or with no extension on its name. */
function keyOf(path: string, blob: string): string {
  const name = posix.basename(path)
  return `${blob} ${languageOfPath(path) === 'manifest' ? name : name.slice(Math.max(0, name.lastIndexOf('.')))}`
}

/** A grammar that failed to load may load next time, so that result is never reused. */
export function isComplete({ facts, skipped }: Omit<Entry, 'key'>): boolean {
  return facts ? !facts.header.diagnostics?.some(({ code }) => code === 'grammar-unavailable') : skipped !== undefined
}
