/** Brings the readings of text files up to date. None depends on another file, so only those that changed are read. */
import type { Plugin } from '@codemap/core'
import { compareText } from '@codemap/core/internal'
import { isReadBy } from '@codemap/extract/internal'
import { JoinedSections, type TextRecord } from '@codemap/graph/records'
import type { FileSource } from '../files/file-source.js'
import { type Entry, type Scan, skippedEntry } from './entries.js'
import { NOT_TEXT, type RawText, type ReadText, textReader, withReaders } from './text-reader.js'
import { batchesOf, type Threads } from './threads.js'

/** In bytes. A reader is several times as fast as a parser of code. */
const READING = { worthAThread: 6_000_000, batch: 200_000, mostWorkers: 3 }

/** Completes every entry of the scan, and gives the records. */
export async function updateTexts(
  { entries, contents }: Scan,
  threads: Threads,
  settings: { source: FileSource; plugins?: readonly Plugin[]; signal?: AbortSignal; isSource(path: string): boolean },
): Promise<TextRecord[]> {
  const { source, plugins = [], signal, isSource } = settings
  const missing = new Map([...entries].filter(([, { text, skipped }]) => !text && !skipped))
  const raw: RawText[] = Array.from(contents, ([path, bytes]) => ({ path, bytes, isSource: isSource(path) }))
  for (const path of missing.keys()) entries.delete(path)
  for await (const content of source.read([...missing.keys()].filter((path) => !contents.has(path)))) {
    signal?.throwIfAborted()
    if ('skipped' in content) entries.set(content.path, skippedEntry(content.skipped))
    else raw.push({ ...content, isSource: isSource(content.path) })
  }
  contents.clear()

  const read = textReader(withReaders(plugins))
  const complete = (files: RawText[], helpers: number): Promise<void> =>
    threads.complete({
      jobs: batchesOf(files, ({ bytes }) => bytes.length, READING.batch).map((texts) => ({ texts })),
      helpers,
      run: ({ texts }) => read(texts),
      onDone({ texts }, batch: ReadText[]) {
        for (const [index, { path }] of texts.entries()) {
          const [{ key, stamp }, packed] = [missing.get(path) as Entry, batch[index]]
          const text = packed && { header: packed.header, sections: new JoinedSections(packed.bytes) }
          entries.set(path, text ? { key, stamp, text } : { key, stamp, skipped: NOT_TEXT })
        }
      },
    })
  // A user's plugin is a function, which cannot be sent to another thread.
  const isUsers = ({ path }: RawText): boolean => plugins.some((plugin) => isReadBy(plugin, path))
  const [users, others] = [raw.filter(isUsers), raw.filter((file) => !isUsers(file))]
  const size = others.reduce((sum, { bytes }) => sum + bytes.length, 0)
  const helpers = Math.max(threads.count, Math.min(READING.mostWorkers, Math.floor(size / READING.worthAThread)))
  if (others.length > 0) await complete(others, size > READING.batch * 5 ? helpers : 0)
  if (users.length > 0) await complete(users, 0)
  return [...entries]
    .flatMap(([path, { text }]) => (text ? { path, text } : []))
    .sort((a, b) => compareText(a.path, b.path))
}
