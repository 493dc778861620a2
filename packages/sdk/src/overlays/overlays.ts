import type { CodeGraph } from '@codemap/core'
import type { Overlay, OverlayCheck } from '@codemap/graph'
import { checkOverlay } from '@codemap/graph/records'
import type { StoredOverlay } from './overlay-folder.js'

/** Options of `repo.addOverlay`. */
export interface OverlayOptions {
  /** An overlay of the same name is replaced. Default: the indexer and its folder, or `trace-` and the file's name. */
  name?: string
}

/** A stored overlay, and how much of it holds now. One that cannot be read has only a name and a `problem`. */
export interface OverlayStatus
  extends Partial<OverlayCheck>,
    Partial<Pick<Overlay, 'kind' | 'producer' | 'folder' | 'counts'>> {
  name: string
  problem?: string
}

/** The result of `repo.addOverlay`. */
export interface AddedOverlay extends OverlayStatus {
  /** There was one of this name before. */
  replaced: boolean
}

export function overlayStatusOf(graph: CodeGraph, { name, overlay, problem }: StoredOverlay): OverlayStatus {
  if (!overlay) return { name, problem }
  const { kind, producer, folder, counts } = overlay
  return { name, kind, producer, ...(folder && { folder }), counts, ...checkOverlay(graph, overlay) }
}
