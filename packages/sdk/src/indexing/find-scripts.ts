import { extensionByContent, mayBeSource } from '@codemap/extract/internal'
import { type FileSource, textOf } from '../files/file-source.js'
import type { Entry, Index } from './entries.js'

/** Those of `paths` that only their text shows to be source, as by a `#!` line. A file that is as it was is not read. */
export async function findScripts(source: FileSource, paths: string[], previous: Index | undefined): Promise<string[]> {
  const isCurrent = (path: string, entry: Entry | undefined): boolean =>
    source.blobs
      ? entry?.key.startsWith(`${source.blobs.get(path)} `) === true
      : entry?.stamp !== undefined && entry.stamp === source.stampOf(path)
  const scripts: string[] = []
  const unknown: string[] = []
  for (const path of paths.filter(mayBeSource)) {
    const code = previous?.entries.get(path)
    if (!isCurrent(path, code ?? previous?.texts.get(path))) unknown.push(path)
    else if (code) scripts.push(path)
  }
  for await (const content of source.read(unknown))
    if (extensionByContent(content.path, textOf(content) ?? '')) scripts.push(content.path)
  return scripts
}
