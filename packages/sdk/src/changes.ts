/** What differs from a commit: the files, as git sees it, and then the symbols in them. */
import { formatId } from '@codemap/core'
import { type ExtractOptions, extractFiles } from '@codemap/extract'
import { changedFiles } from './files/changed-files.js'
import { readBlobs } from './files/commit-tree.js'
import { type FileContent, textOf } from './files/file-source.js'
import { plainIdsIn } from './files/plain-ids.js'
import type { Indexer } from './indexing/indexer.js'
import type { Snapshot } from './snapshot.js'

/** What differs between a commit and the files now. */
export interface Changes {
  /** The paths that were added, edited or deleted. */
  files: string[]
  /** Those of `files` that were deleted. */
  deleted: string[]
  /** The ids of the innermost symbols that were added or edited. A file's own id stands for any other edit to it. */
  symbols: string[]
}

export interface LazyChanges extends Omit<Changes, 'symbols'> {
  /** They take parsing, so they are found only when asked for. */
  symbols(): Promise<string[]>
  /** The earlier contents that were read on the way, by blob id. */
  blobsRead: Map<string, Uint8Array>
}

export async function changesIn(
  { settings: { root, languages }, tables }: Indexer,
  snapshot: Snapshot,
  ref: string,
): Promise<LazyChanges> {
  const { source, graph } = snapshot
  const blobsRead = new Map<string, Uint8Array>()
  const changed: string[] = []
  const deleted: string[] = []
  const edits: [path: string, now: string, then: string][] = []
  const present = new Set(source.paths)
  for (const { prefix, base, files } of await changedFiles(root, source, ref, plainIdsIn(root, snapshot, tables))) {
    const readable = files.filter(({ path }) => present.has(path))
    const blobs = new Map(readable.flatMap(({ path, blob }) => (blob ? [[path, blob]] : [])))
    const texts = await textsByPath(source.read(readable.map(({ path }) => path)))
    const comparable = [...blobs.keys()].filter((path) => texts.has(path))
    const earlier = await textsByPath(readBlobs(`${root}/${prefix}`, comparable, blobs, base), (path, bytes) =>
      blobsRead.set(blobs.get(path) as string, bytes),
    )
    for (const { path, change } of files) {
      const [now, then] = [texts.get(path), change === 'added' ? '' : earlier.get(path)]
      // An editor may have changed the line endings and nothing else.
      if (change === 'content' && now !== undefined && now === then) continue
      changed.push(path)
      if (change === 'deleted') deleted.push(path)
      // Where either text cannot be had, as in a blobless clone, the change is known by its file alone.
      if (now !== undefined && then !== undefined) edits.push([path, now, then])
    }
  }
  const symbols = async (): Promise<string[]> => {
    const ids: string[] = []
    for (const [path, ...texts] of edits) {
      if (graph.node(formatId(path))?.language === undefined) continue
      const [after, before] = await Promise.all(texts.map((text) => ownTexts(path, text, { languages })))
      for (const [id, own] of after) if (before.get(id) !== own && graph.node(id)) ids.push(id)
    }
    return ids
  }
  return { files: changed.sort(), deleted: deleted.sort(), symbols, blobsRead }
}

async function textsByPath(
  contents: AsyncIterable<FileContent>,
  onRead?: (path: string, bytes: Uint8Array) => void,
): Promise<Map<string, string>> {
  const texts = new Map<string, string>()
  for await (const content of contents) {
    if ('bytes' in content) onRead?.(content.path, content.bytes)
    const text = textOf(content)
    if (text !== undefined) texts.set(content.path, text)
  }
  return texts
}

/** The code of each symbol without the symbols inside it, and of the file without its symbols and imports. */
async function ownTexts(path: string, text: string, options: ExtractOptions): Promise<Map<string, string>> {
  // An earlier text with no `#!` line may be of no language.
  const { symbols = [], imports = [] } = (await extractFiles([{ path, text }], options)).files.at(0) ?? {}
  // Under the `ident` attribute, a checkout fills in `$Id$`.
  const lines = text.replace(/\$Id: [\da-f]+ \$/g, () => '$Id$').split('\n')
  const owners = lines.map(() => formatId(path))
  for (const { line } of imports) owners[line - 1] = ''
  for (const { qualifiedName, startLine, endLine } of symbols)
    owners.fill(formatId(path, qualifiedName), startLine - 1, endLine)
  const texts = new Map([[formatId(path), '']])
  for (const [index, line] of lines.entries()) {
    const isCode = owners[index] !== '' && !/^\s*($|\/\/|\/?\*(\s|\*|\/|$)|#(\s|$))/.test(line)
    if (isCode) texts.set(owners[index], `${texts.get(owners[index]) ?? ''}${line}\n`)
  }
  return texts
}
