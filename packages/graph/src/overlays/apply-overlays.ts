import { type CodeGraph, parseId } from '@codemap/core'
import { appendTo, checkCall } from '@codemap/core/internal'
import type { Observation } from '../dispatch/observations.js'
import { withCore } from '../layers/layered-graph.js'
import { RecordGraph } from '../store/record-graph.js'
import { CorrectedLinks } from './corrected-links.js'
import { type Claims, currentClaims, type Stored } from './current-claims.js'
import { type Overlay, parseOverlay } from './overlay.js'
import { FileUses, staticGraphOf } from './uses.js'

/** The result of `checkOverlay`. A claim is one use, override or observed edge. */
export interface OverlayCheck {
  current: number
  /** Claims that are set aside, since their code has changed or gone. */
  stale: number
  /** The files that those claims are about, by path. */
  staleFiles: string[]
}

/**
 * The graph with these overlays in place of any that it had. Pure and lazy: a file's claims are checked against its
 * code when it is first read, and stale ones are set aside. `updateCodeGraph` keeps the overlays.
 */
export function applyOverlays(graph: CodeGraph, overlays: readonly Overlay[]): CodeGraph {
  checkCall('applyOverlays', { graph, overlays })
  const base = staticGraphOf(graph)
  if (overlays.length === 0) return withCore(graph, base)
  const checked = overlays.map(parseOverlay)
  const [compiled, traced] = ['scip', 'trace'].map((kind) => byFile(checked.filter((each) => each.kind === kind)))
  const files = base.records.files.map((record) => {
    const stored = compiled.get(record.path)
    return stored ? { ...record, links: new CorrectedLinks(record, base.views, stored) } : record
  })
  const observe = (): Observation[] =>
    [...traced].flatMap(([path, stored]) => claimsIn(base, path, stored)?.observed ?? [])
  const layers = { base, overlays: checked, records: { ...base.records, files } }
  return withCore(
    graph,
    new RecordGraph(base.records, base.entryPoints, traced.size > 0 ? { ...layers, observe } : layers),
  )
}

/** How much of an overlay still holds for the code of a graph. */
export function checkOverlay(graph: CodeGraph, overlay: Overlay): OverlayCheck {
  checkCall('checkOverlay', { graph, overlay })
  const base = staticGraphOf(graph)
  const check: OverlayCheck = { current: 0, stale: 0, staleFiles: [] }
  for (const [path, stored] of byFile([parseOverlay(overlay)])) {
    const { uses = [], overrides = [], observed = [] } = claimsIn(base, path, stored) ?? {}
    const current = uses.length + overrides.length + observed.length
    const all = stored.flatMap(({ entry }) => [entry.confirmed, entry.corrected, entry.overrides, entry.observed])
    const stale = all.reduce((sum, list) => sum + (list?.length ?? 0), 0) - current
    check.current += current
    check.stale += stale
    if (stale > 0) check.staleFiles.push(path)
  }
  check.staleFiles.sort()
  return check
}

function claimsIn({ views }: RecordGraph, path: string, stored: Stored[]): Claims | undefined {
  const view = views.withPath(path)
  return view && currentClaims(new FileUses(view, views), views, stored)
}

function byFile(overlays: readonly Overlay[]): Map<string, Stored[]> {
  const files = new Map<string, Stored[]>()
  for (const { symbols, entries } of overlays)
    for (const entry of entries) appendTo(files, parseId(symbols[entry.from]).file, { entry, symbols })
  return files
}
