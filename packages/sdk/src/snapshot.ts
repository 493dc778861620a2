import { type CodeGraph, compareText, type Diagnostic, type FileFacts } from '@codemap/core'
import { decodeSource, extractFiles, languageOf, type SourceFile } from '@codemap/extract'
import { buildCodeGraph } from '@codemap/graph'
import { extractInParallel } from './extract-in-parallel.js'
import { type CacheLocation, contentKey, type KnownFacts, readCache, writeCache } from './facts-cache.js'
import type { FileSource } from './files/file-source.js'

/** How far indexing has come. `done` and `total` count files. */
export interface Progress {
  stage: 'extract' | 'resolve'
  done: number
  total: number
}

/** A repository as it was at one moment. */
export interface Snapshot {
  graph: CodeGraph
  diagnostics: Diagnostic[]
  /** Every file, source or not. */
  paths: Set<string>
  known: KnownFacts
}

export interface SnapshotSettings {
  /** Whether to index a file. Manifests are always read. */
  wants(path: string): boolean
  cache?: CacheLocation & { writable: boolean }
  signal?: AbortSignal
  onProgress?: (progress: Progress) => void
}

/** Reads every file and extracts those whose content is not in `previous` or in the cache. */
export async function takeSnapshot(
  source: FileSource,
  settings: SnapshotSettings,
  previous?: KnownFacts,
): Promise<Snapshot> {
  const { wants, cache, signal, onProgress } = settings
  const { version } = await extractFiles([])
  const before = previous ?? (cache && readCache(cache, version))
  const paths = source.paths.filter((path) =>
    languageOf(path) === 'manifest' ? true : languageOf(path) !== undefined && wants(path),
  )
  const keys = new Map<string, string>()
  const reused: FileFacts[] = []
  const skipped: Diagnostic[] = []
  const changed: SourceFile[] = []
  for await (const content of source.read(paths)) {
    signal?.throwIfAborted()
    const { path } = content
    if (!('bytes' in content)) {
      skipped.push({ file: path, code: content.code, message: content.message })
      continue
    }
    const key = contentKey(path, languageOf(path) ?? '', content.bytes)
    const facts = before?.files.get(key)
    const text = facts ? '' : decodeSource(content.bytes)
    keys.set(path, key)
    if (facts)
      reused.push({
        ...facts,
        path,
        diagnostics: facts.diagnostics.map((diagnostic) => ({ ...diagnostic, file: path })),
      })
    else if (text === undefined) skipped.push({ file: path, code: 'binary', message: 'not text, so it was skipped' })
    else changed.push({ path, text })
  }

  let done = paths.length - changed.length
  const onDone = (count: number): void => {
    done += count
    onProgress?.({ stage: 'extract', done, total: paths.length })
  }
  onDone(0)
  const fresh = await extractInParallel(changed.splice(0), { signal, onDone })
  const files = [...reused, ...fresh.files]
  const languages = { ...before?.languages, ...fresh.languages }
  // A grammar that failed to load may load next time, so that result is never kept.
  const lasting = files.filter(({ diagnostics }) => !diagnostics.some(({ code }) => code === 'grammar-unavailable'))
  const known = { files: new Map(lasting.map((facts) => [keys.get(facts.path) ?? '', facts])), languages }
  if (cache?.writable && fresh.files.length > 0) writeCache(cache, version, known)
  signal?.throwIfAborted()
  onProgress?.({ stage: 'resolve', done: paths.length, total: paths.length })
  return {
    graph: buildCodeGraph({ version, files, languages }),
    diagnostics: [...skipped, ...files.flatMap((facts) => facts.diagnostics)].sort((a, b) =>
      compareText(a.file, b.file),
    ),
    paths: new Set(source.paths.filter(wants)),
    known,
  }
}
