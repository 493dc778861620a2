/**
 * What a stored index is built from: a graph as runs of bytes, and the functions that read them.
 * The bytes are opaque, and valid only for the `RECORDS_VERSION` that made them.
 *
 * @module
 */

import type { CodeGraph } from '@codemap/core'
import type { Shelf } from '@codemap/core/internal'
import type { EntryPoints } from './frameworks/entry-rules.js'
import { withTexts } from './keys/text-layer.js'
import type { GraphRecords } from './records/records.js'
import { RecordGraph } from './store/record-graph.js'

export { extendGraph } from './create-graph.js'
export { findNode } from './find-node.js'
export { linksOf } from './layers/links-of.js'
export { applyOverlays, checkOverlay } from './overlays/apply-overlays.js'
export { parseOverlay } from './overlays/overlay.js'
export { wordsByFile } from './records/file-words.js'
export { FactsPacker, packLanguages } from './records/pack-facts.js'
export {
  type FileRecord,
  type GraphRecords,
  isScanned,
  type PackedFacts,
  type PackedText,
  RECORDS_VERSION,
  type TextRecord,
} from './records/records.js'
export { JoinedSections, joinSections, type Sections } from './records/sections.js'
export { canonicalBytes } from './store/summaries.js'

/** The graph that some records hold. It reads each section when a question first needs it. */
export function openGraph(records: GraphRecords, entryPoints?: EntryPoints, shelf?: Shelf): CodeGraph {
  return withTexts(new RecordGraph(records, entryPoints, undefined, shelf))
}
export { filesHolding, ownKindsOf, type Shelf } from '@codemap/core/internal'
export { looseEndsFrom } from './queries/loose-ends.js'
export { type Hit, type Placed, placeHits } from './search/place-hits.js'
