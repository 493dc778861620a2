import { CodemapError, type Commit } from '@codemap/core'
import { normalizePath } from '@codemap/core/internal'
import { type ExtractOptions, extractFiles, languageOf, type SourceFile } from '@codemap/extract'
import { buildRecords } from '@codemap/graph/records'
import { CONFIG_FILE, parseConfig } from './config.js'
import type { FileSource } from './files/file-source.js'
import { type Patterns, selectorFor } from './files/patterns.js'
import { memoryHost } from './hosts/memory-host.js'
import type { Index } from './indexing/entries.js'
import { Repo } from './repo.js'
import { viewOf } from './snapshot.js'

/** Options of `openFiles`. `include` and `exclude` work as they do in `openRepo`. */
export interface OpenFilesOptions extends ExtractOptions, Patterns {
  /** The history to draw on, newest first, as `readCommits` gives it. Default: none. */
  commits?: readonly Commit[]
}

/** A repository of files in memory. It touches no disk, and works in a browser through `@codemap/sdk/memory`. */
export async function openFiles(files: Iterable<SourceFile>, options: OpenFilesOptions = {}): Promise<Repo> {
  const { commits = [], languages } = options
  if (!Array.isArray(commits))
    throw new CodemapError('invalid-argument', 'commits must be a list; pass the result of `await readCommits(root)`')
  const texts = textsByPath(files)
  const config = parseConfig(texts.get(CONFIG_FILE)?.replace(/^\ufeff/, ''))
  const wants = selectorFor(config, options)
  const all = Array.from(texts, ([path, text]) => ({ path, text }))
  const taken = all.filter(({ path }) => wants(path) || languageOf(path, { languages }) === 'manifest')
  const records = buildRecords(await extractFiles(taken, options))
  const changed = records.files.map(({ path }) => path)
  const entries = new Map(records.files.map(({ path, facts }) => [path, { key: path, facts }]))
  const index: Index = { records, entries, spare: new Map() }
  const resolved = records.files.filter(({ facts }) => facts.header.layout).length
  const update = { changed, parsed: changed.length, resolved }
  const snapshot = { ...viewOf(index, { config }), source: sourceOf(texts), config, wants, update, stored: false }
  return new Repo(memoryHost([...commits]), false, snapshot)
}

function textsByPath(files: Iterable<SourceFile>): Map<string, string> {
  const list = typeof files === 'object' && files !== null && Symbol.iterator in files ? [...files] : [undefined]
  const texts = new Map<string, string>()
  for (const file of list) {
    if (typeof file?.path !== 'string' || typeof file.text !== 'string' || normalizePath(file.path) === '')
      throw new CodemapError(
        'invalid-argument',
        'files must be a list, each with a path and a text; pass [{ path, text }]',
      )
    const path = normalizePath(file.path)
    if (texts.has(path)) throw new CodemapError('invalid-argument', `${path} is given twice; pass each file once`)
    texts.set(path, file.text)
  }
  return texts
}

function sourceOf(texts: Map<string, string>): FileSource {
  return {
    paths: [...texts.keys()].sort(),
    stampOf: () => undefined,
    async *read(paths) {
      for (const path of paths) if (texts.has(path)) yield { path, bytes: new TextEncoder().encode(texts.get(path)) }
    },
  }
}
