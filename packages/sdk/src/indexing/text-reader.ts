import type { Plugin } from '@codemap/core'
import { decodeSource } from '@codemap/extract'
import { isReadBy, readText } from '@codemap/extract/internal'
import { FactsPacker, type PackedText } from '@codemap/graph/records'
import { readers } from '@codemap/readers'
import type { Skipped } from '../files/file-source.js'
import type { RawFile } from './extract-batch.js'

/** A file for the readers. Source is read only by the plugins that ask for it. */
export interface RawText extends RawFile {
  isSource: boolean
}

/** A packed text as plain data, whose buffer can be handed to another thread. A file that is not text has none. */
export type ReadText = { header: PackedText['header']; bytes: Uint8Array } | undefined

/** They are not opened, so that a repository full of pictures costs nothing. */
const BINARY =
  /\.(png|jpe?g|gif|webp|avif|ico|icns|bmp|tiff?|psd|pdf|woff2?|[ot]tf|eot|mp[34]|m4[av]|mov|web[am]|ogg|wav|flac|zip|gz|tgz|bz2|xz|zst|7z|jar|war|wasm|class|pyc|so|dylib|dll|exe|[ao]|mo|sqlite3?|docx|xlsx|pptx)$/i

export const NOT_TEXT: Skipped = { code: 'binary', message: 'not text, so it was skipped' }

export function isKnownBinary(path: string): boolean {
  return BINARY.test(path)
}

/** Whether a file that the settings let in is to be read as text. */
export function isForReaders(path: string, isSource: boolean, plugins: readonly Plugin[]): boolean {
  return isSource ? plugins.some((plugin) => isReadBy(plugin, path)) : !isKnownBinary(path)
}

/** The user's plugins, which come first, and the built-in readers. */
export function withReaders(plugins: readonly Plugin[] = []): Plugin[] {
  return [...plugins.filter(({ read }) => read), ...readers]
}

/** Readings that were made under another seal are made again. */
export function sealOf(plugins: readonly Plugin[]): string {
  return JSON.stringify(plugins.map(({ name, version }) => [name, version]))
}

/** Makes a function that decodes, reads and packs files. Each thread has one. */
export function textReader(plugins: readonly Plugin[]): (files: RawText[]) => Promise<ReadText[]> {
  const packer = new FactsPacker()
  return async (files) => {
    const batch: ReadText[] = []
    for (const { path, bytes, isSource } of files) {
      const text = decodeSource(bytes)
      const own = plugins.filter((plugin) => isReadBy(plugin, path))
      const packed = text === undefined ? undefined : packer.packText(await readText({ path, text }, own, isSource))
      batch.push(packed && { header: packed.header, bytes: packed.sections.bytes })
    }
    return batch
  }
}
