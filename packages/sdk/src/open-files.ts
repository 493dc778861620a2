import { CodemapError, type Commit, type Plugin } from '@codemap/core'
import { checkCall, compareText, normalizePath } from '@codemap/core/internal'
import { type ExtractOptions, extractFiles, languageOf, type SourceFile } from '@codemap/extract'
import { requirePlugins } from '@codemap/extract/internal'
import { buildRecords } from '@codemap/graph/internal-link'
import { JoinedSections } from '@codemap/graph/records'
import { CONFIG_FILE, parseConfig } from './config.js'
import type { FileSource } from './files/file-source.js'
import { type Patterns, selectorFor } from './files/patterns.js'
import { memoryHost } from './hosts/memory-host.js'
import type { Index } from './indexing/entries.js'
import { isForReaders, sealOf, textReader, withReaders } from './indexing/text-reader.js'
import { Repo } from './repo.js'
import { viewOf } from './snapshot.js'

/** Options of `openFiles`. `include` and `exclude` work as they do in `openRepo`. */
export interface OpenFilesOptions extends ExtractOptions, Patterns {
  /** The history to draw on, newest first, as `readCommits` gives it. Default: none. */
  commits?: readonly Commit[]
  /** Readers of your own kinds of file, and additions to the graph. */
  plugins?: readonly Plugin[]
}

/** A repository of files in memory. It touches no disk, and works in a browser through `@codemap/sdk/memory`. */
export async function openFiles(files: Iterable<SourceFile>, options: OpenFilesOptions = {}): Promise<Repo> {
  options = checkCall('openFiles', {}, options, [
    'commits',
    'exclude',
    'include',
    'languages',
    'locateGrammar',
    'plugins',
  ])
  const { commits = [], languages } = options
  if (!Array.isArray(commits))
    throw new CodemapError('invalid-argument', 'commits must be a list; pass the result of `await readCommits(root)`')
  const plugins = requirePlugins(options.plugins)
  const texts = textsByPath(files)
  const config = parseConfig(texts.get(CONFIG_FILE)?.replace(/^\ufeff/, ''))
  const wants = selectorFor(config, options)
  const all = Array.from(texts, ([path, text]) => ({ path, text }))
  const taken = all.filter(({ path }) => wants(path) || languageOf(path, { languages }) === 'manifest')
  const facts = await extractFiles(taken, options)
  const sources = new Set(facts.files.flatMap(({ path, language }) => (language === 'manifest' ? [] : path)))
  const readers = withReaders(plugins)
  const raw = all
    .filter(({ path }) => wants(path) && isForReaders(path, sources.has(path), readers))
    .map(({ path, text }) => ({ path, bytes: new TextEncoder().encode(text), isSource: sources.has(path) }))
    .sort((a, b) => compareText(a.path, b.path))
  const read = (await textReader(readers)(raw)).flatMap((packed, at) =>
    packed ? { path: raw[at].path, text: { header: packed.header, sections: new JoinedSections(packed.bytes) } } : [],
  )
  const records = buildRecords(facts, read)
  const changed = records.files.map(({ path }) => path)
  const entries = new Map(records.files.map(({ path, facts }) => [path, { key: path, facts }]))
  const index: Index = {
    records,
    entries,
    texts: new Map(read.map(({ path, text }) => [path, { key: path, text }])),
    seal: sealOf(readers),
    spare: new Map(),
  }
  const resolved = records.files.filter(({ facts }) => facts.header.layout).length
  const update = { changed, parsed: changed.length, resolved }
  const snapshot = {
    ...viewOf(index, { config }, plugins),
    source: sourceOf(texts),
    config,
    wants,
    update,
    stored: false,
  }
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
