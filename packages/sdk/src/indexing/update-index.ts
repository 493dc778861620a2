import type { Plugin } from '@codemap/core'
import { compareText } from '@codemap/core/internal'
import type { LanguageDefinition } from '@codemap/extract'
import { planUpdate, type UpdatePlan } from '@codemap/graph/internal-link'
import { type GraphRecords, JoinedSections, type PackedFacts } from '@codemap/graph/records'
import type { FileSource } from '../files/file-source.js'
import { type Entry, type Index, isComplete, type Scan, skippedEntry } from './entries.js'
import { batchExtractor, type RawFile } from './extract-batch.js'
import { NOT_TEXT, sealOf, withReaders } from './text-reader.js'
import { batchesOf, Threads } from './threads.js'
import { updateTexts } from './update-texts.js'

/** How far indexing has come. `done` and `total` count files. */
export interface Progress {
  stage: 'extract' | 'resolve'
  done: number
  total: number
}

export interface UpdateSettings {
  /** That of the facts. */
  version: string
  /** Those that the user defined. */
  languages?: readonly LanguageDefinition[]
  plugins?: readonly Plugin[]
  source: FileSource
  /** Another index of the same repository, to take facts from. It is asked for only when that may pay. */
  lender(): Index | undefined
  signal?: AbortSignal
  onProgress?: (progress: Progress) => void
}

/** Opening a second index pays when it may save parsing this many files. */
const WORTH_BORROWING = 20
/** Spare facts lengthen the manifest, which every run reads. */
const MOST_SPARE = 2000

/**
 * In bytes to extract, and in lines to resolve. A thread must start and warm up for itself, which pays only with
 * `worthAThread` to do. A `batch` is small enough that the main thread soon comes back to timers, signals and its
 * workers. Past `mostWorkers`, it cannot take in their results as fast, and each resolver holds a few hundred megabytes.
 */
const EXTRACTING = { worthAThread: 1_500_000, batch: 40_000, mostWorkers: 7 }
const RESOLVING = { worthAThread: 60_000, batch: 2000, mostWorkers: 2 }

/** The index of the scanned files. It parses only contents that are new, and resolves only what they can affect. */
export async function updateIndex(
  previous: Index | undefined,
  scan: Scan,
  textScan: Scan,
  settings: UpdateSettings,
): Promise<{ index: Index; parsed: number; resolved: number }> {
  const { version, signal, onProgress } = settings
  const { entries } = scan
  const threads = new Threads(signal)
  try {
    const languages: GraphRecords['languages'] = {}
    const parsed = await findFacts(previous, scan, languages, threads, settings)
    const isSource = (path: string): boolean => (entries.get(path)?.facts?.header.language ?? 'manifest') !== 'manifest'
    const texts = await updateTexts(textScan, threads, { ...settings, isSource })
    const files = [...entries].flatMap(([path, { facts }]) =>
      facts && facts !== previous?.entries.get(path)?.facts ? [{ path, facts }] : [],
    )
    const removed = (previous?.records.files ?? []).map(({ path }) => path).filter((path) => !entries.get(path)?.facts)
    const plan = planUpdate(previous?.records, { version, languages, files, removed, texts })
    await resolveStale(plan, threads, onProgress)
    const index = {
      records: plan.finish(),
      entries,
      texts: textScan.entries,
      seal: sealOf(withReaders(settings.plugins)),
      spare: spareOf(previous, entries),
    }
    return { index, parsed, resolved: plan.stale.length }
  } finally {
    await threads.stop()
  }
}

/** Completes every entry, adds the languages that they need, and gives the count of files parsed. */
async function findFacts(
  previous: Index | undefined,
  { entries, contents }: Scan,
  languages: GraphRecords['languages'],
  threads: Threads,
  { languages: definitions, source, lender, signal, onProgress }: UpdateSettings,
): Promise<number> {
  let missing = [...entries].filter(([, entry]) => !isComplete(entry))
  const borrow = (index: Index | undefined): void => {
    if (!index || missing.length === 0) return
    const known = new Map(index.spare)
    for (const { key, facts } of index.entries.values()) if (facts && isComplete({ facts })) known.set(key, facts)
    for (const [path, { key, stamp }] of missing) entries.set(path, { key, stamp, facts: known.get(key) })
    missing = missing.filter(([, { key }]) => !known.has(key))
    Object.assign(languages, index.records.languages)
  }
  borrow(previous)
  if (missing.length >= WORTH_BORROWING) borrow(lender())

  const raw: RawFile[] = missing.flatMap(([path]) => {
    const bytes = contents.get(path)
    return bytes ? [{ path, bytes }] : []
  })
  const unread = missing.map(([path]) => path).filter((path) => !contents.has(path))
  contents.clear()
  const earlier = new Map(missing)
  for (const path of unread) entries.delete(path)
  for await (const content of source.read(unread)) {
    signal?.throwIfAborted()
    if ('skipped' in content) entries.set(content.path, skippedEntry(content.skipped))
    else raw.push(content)
  }

  const total = raw.length
  let done = 0
  if (total > 0) onProgress?.({ stage: 'extract', done, total })
  const extract = batchExtractor(definitions, Object.keys(languages))
  const size = raw.reduce((sum, { bytes }) => sum + bytes.length, 0)
  // By extension, so that each thread needs fewer grammars.
  const extensionOf = ({ path }: RawFile): string => path.slice(path.lastIndexOf('.'))
  raw.sort((a, b) => compareText(extensionOf(a), extensionOf(b)))
  await threads.complete({
    jobs: batchesOf(raw.splice(0), ({ bytes }) => bytes.length, EXTRACTING.batch).map((files) => ({ files })),
    helpers: Math.min(EXTRACTING.mostWorkers, Math.floor(size / EXTRACTING.worthAThread)),
    prepare: () => ({ languages: definitions }),
    run: ({ files }) => extract(files),
    onDone({ files }, batch) {
      for (const [name, bytes] of Object.entries(batch.languages)) languages[name] ??= new JoinedSections(bytes)
      for (const [index, { path }] of files.entries()) {
        const [{ key, stamp }, packed] = [earlier.get(path) as Entry, batch.files[index]]
        if (packed)
          entries.set(path, {
            key,
            stamp,
            facts: { header: packed.header, sections: new JoinedSections(packed.bytes) },
          })
        else entries.set(path, { key, stamp, skipped: NOT_TEXT })
      }
      done += files.length
      onProgress?.({ stage: 'extract', done, total })
    },
  })
  return total
}

function resolveStale(
  { files, stale, linker }: UpdatePlan,
  threads: Threads,
  onProgress: UpdateSettings['onProgress'],
): Promise<void> {
  const linesAt = (position: number): number => files[position].facts.header.lineCount
  const lines = stale.reduce((sum, position) => sum + linesAt(position), 0)
  // A worker needs a copy of all the code, whatever part of it is stale.
  const worthAThread = Math.max(RESOLVING.worthAThread, files.reduce((sum, _, at) => sum + linesAt(at), 0) / 8)
  let done = 0
  return threads.complete({
    jobs: batchesOf(stale, linesAt, RESOLVING.batch).map((positions) => ({ positions })),
    helpers: Math.min(RESOLVING.mostWorkers, Math.floor(lines / worthAThread)),
    prepare: () => ({ program: linker.share() }),
    run: ({ positions }) => positions.map((position) => linker.link(position).bytes),
    onDone({ positions }, links) {
      for (const [index, at] of positions.entries())
        files[at] = { ...files[at], links: new JoinedSections(links[index]) }
      done += positions.length
      onProgress?.({ stage: 'resolve', done, total: stale.length })
    },
  })
}

function spareOf(previous: Index | undefined, entries: Index['entries']): Map<string, PackedFacts> {
  const spare = new Map(previous?.spare)
  for (const [path, { key, facts }] of previous?.entries ?? [])
    if (facts && entries.get(path)?.key !== key && isComplete({ facts })) spare.set(key, facts)
  if (spare.size > 0) for (const { key } of entries.values()) spare.delete(key)
  // Fewer than there are files, so that the index stays in proportion to the repository.
  return new Map([...spare].slice(Math.max(0, spare.size - Math.min(MOST_SPARE, Math.ceil(entries.size / 2)))))
}
