/**
 * What differs from a commit. `git diff` would run the repository's own filters on the working tree, so contents are
 * compared here instead, symbol by symbol.
 *
 * @module
 */
import { type FileFacts, formatId } from '@codemap/core'
import { type ExtractOptions, extractFiles, languageOf } from '@codemap/extract'
import { blobIdOf } from './files/blob-id.js'
import { type CommitTree, commitTree } from './files/commit-tree.js'
import { type FileSource, textOf } from './files/file-source.js'
import type { Index } from './indexing/entries.js'
import type { IndexerSettings } from './indexing/indexer.js'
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

export async function changesIn(
  { root, languages }: IndexerSettings,
  { source, graph, index }: Snapshot,
  ref: string,
): Promise<Changes> {
  const { symbols, ...paths } = await changesSince(await commitTree(root, ref), source, index, { languages })
  return { ...paths, symbols: symbols.filter((id) => graph.node(id)) }
}

async function changesSince(
  base: CommitTree,
  current: FileSource,
  { entries }: Index,
  options: ExtractOptions,
): Promise<Changes> {
  const present = new Set(current.paths)
  const deleted = base.paths.filter((path) => !present.has(path))
  const changes: Changes = { files: [...deleted], deleted, symbols: [] }
  const edited = new Map<string, string | undefined>()
  const mayDiffer = (path: string): boolean =>
    (current.blobs?.get(path) ?? entries.get(path)?.key.split(' ')[0] ?? '') !== base.blobs.get(path)
  for await (const content of current.read(current.paths.filter(mayDiffer))) {
    if ('bytes' in content && !isBlob(content.bytes, base.blobs.get(content.path)))
      edited.set(content.path, textOf(content))
  }
  const earlier = new Map<string, string | undefined>()
  for await (const content of base.read([...edited.keys()].filter((path) => base.blobs.has(path))))
    earlier.set(content.path, textOf(content))
  for (const [path, text] of edited) {
    // A checkout may have changed the line endings and nothing else.
    if (text !== undefined && text === earlier.get(path)) continue
    changes.files.push(path)
    if (text === undefined || (languageOf(path, options) ?? 'manifest') === 'manifest') continue
    const [now, then] = await Promise.all(
      [text, earlier.get(path) ?? ''].map((version) => ownTexts(path, version, options)),
    )
    for (const [id, own] of now) if (then.get(id) !== own) changes.symbols.push(id)
  }
  changes.files.sort()
  return changes
}

function isBlob(bytes: Uint8Array, id: string | undefined): boolean {
  return id === blobIdOf(bytes, id?.length === 64 ? 'sha256' : 'sha1')
}

/** The code of each symbol without the symbols inside it, and of the file without its symbols and imports. */
async function ownTexts(path: string, text: string, options: ExtractOptions): Promise<Map<string, string>> {
  const [{ symbols, imports }]: FileFacts[] = (await extractFiles([{ path, text }], options)).files
  const lines = text.split('\n')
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
