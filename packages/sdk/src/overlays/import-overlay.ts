import { readFile } from 'node:fs/promises'
import { parse } from 'node:path'
import { CodemapError } from '@codemap/core'
import { decodeSource } from '@codemap/extract'
import { type Overlay, overlayFromScip, overlayFromTrace } from '@codemap/graph'
import { textsOf } from '../files/file-source.js'
import type { Snapshot } from '../snapshot.js'

/** Reads a file and matches it to a snapshot. Every error names the file. */
export async function importOverlay(
  { graph, source }: Snapshot,
  kind: Overlay['kind'],
  file: string,
): Promise<{ overlay: Overlay; name: string }> {
  if ((kind !== 'scip' && kind !== 'trace') || typeof file !== 'string')
    throw new CodemapError('invalid-argument', 'pass "scip" or "trace", and the path of a file')
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    const problem =
      code === 'ENOENT' ? 'does not exist' : code === 'EISDIR' ? 'is a folder' : `cannot be read (${code})`
    throw new CodemapError('invalid-overlay', `${file} ${problem}; pass the file of an index or of traces`)
  })
  try {
    if (kind === 'trace') {
      const overlay = await overlayFromTrace(graph, textOf(bytes))
      return { overlay, name: nameOf('trace', parse(file).name.replace(/^traces?\b/, '')) }
    }
    const paths = graph.files().map((node) => node.file)
    const overlay = await overlayFromScip(graph, bytes, await textsOf(source, paths))
    return { overlay, name: nameOf(overlay.producer, overlay.folder) }
  } catch (error) {
    if (!(error instanceof CodemapError) || error.code !== 'invalid-overlay') throw error
    throw new CodemapError('invalid-overlay', `${file}: ${error.message}`, { cause: error })
  }
}

/** A string holds about 512 MB. */
const LARGEST_TRACES = 500 * 2 ** 20

function textOf(bytes: Uint8Array): string {
  const isPacked = bytes[0] === 0x1f && bytes[1] === 0x8b
  const text = isPacked || bytes.length > LARGEST_TRACES ? undefined : decodeSource(bytes)
  if (text !== undefined) return text
  const problem = isPacked
    ? 'compressed; unpack it first'
    : bytes.length > LARGEST_TRACES
      ? 'over 500 MB; split it, and import each part'
      : 'not text; export the traces as OTLP JSON or Jaeger JSON'
  throw new CodemapError('invalid-overlay', `the file is ${problem}`)
}

function nameOf(...parts: (string | undefined)[]): string {
  return parts.join(' ').match(/\w+/g)?.join('-').slice(0, 100) ?? 'overlay'
}
