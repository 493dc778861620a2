/** Overlays: what a compiler or a run knows, laid over a graph. The readers are loaded when they are first used. */
import { type CodeGraph, CodemapError } from '@codemap/core'
import { checkCall, normalizePath } from '@codemap/core/internal'
import type { Overlay } from './overlay.js'
import { staticGraphOf } from './uses.js'

export { applyOverlays, checkOverlay, type OverlayCheck } from './apply-overlays.js'
export { type Overlay, parseOverlay } from './overlay.js'

/**
 * Matches a SCIP index to a graph. `files` are the texts that the graph was built from, by which a stale index is told.
 * Throws `invalid-overlay` if the index is damaged, or if none of it fits.
 */
export async function overlayFromScip(
  graph: CodeGraph,
  index: Uint8Array,
  files: Iterable<{ path: string; text: string }>,
): Promise<Overlay> {
  checkCall('overlayFromScip', { graph, files })
  if (!(index instanceof Uint8Array) || !files?.[Symbol.iterator])
    throw new CodemapError('invalid-argument', 'pass the bytes of the index, and the files as [{ path, text }]')
  const texts = new Map(Array.from(files, ({ path, text }) => [normalizePath(path), text]))
  const { matchIndex } = await import('./scip/match-index.js')
  return matchIndex(staticGraphOf(graph), index, texts)
}

/** Matches OTLP JSON or Jaeger JSON to a graph. Throws `invalid-overlay` if it is damaged, or if no span fits. */
export async function overlayFromTrace(graph: CodeGraph, json: string): Promise<Overlay> {
  checkCall('overlayFromTrace', { graph })
  if (typeof json !== 'string')
    throw new CodemapError('invalid-argument', 'traces must be text; pass the JSON unparsed')
  const { matchSpans } = await import('./traces/match-spans.js')
  return matchSpans(staticGraphOf(graph), json)
}
