import { CodemapError, type Commit } from '@codemap/core'
import { canonicalBytes } from '@codemap/graph/records'
import { historyOf } from '../history.js'
import type { Host } from './host.js'

/** Files that were handed over as text. They never change. */
export function memoryHost(commits: Commit[]): Host {
  const history = historyOf(commits)
  const refuse = (problem: string): never => {
    throw new CodemapError('invalid-argument', `files in memory ${problem}`)
  }
  const refuseOverlays = (): never => refuse('have no stored overlays; use applyOverlays on repo.graph')
  return {
    root: '/',
    wayTo: () => undefined,
    refresh: async (previous) => ({ ...previous, update: { changed: [], parsed: 0, resolved: 0 } }),
    history: async () => history,
    changes: async () => refuse('have no commit to compare with; name the changed files or symbols'),
    versions: async () => refuse('have no commit to compare with; pass two graphs to compareGraphs'),
    async freshness({ index }) {
      const bytes = await new Blob([...canonicalBytes(index.records)] as BlobPart[]).arrayBuffer()
      const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))
      const signature = Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('')
      return { root: '/', fresh: true, changed: [], signature }
    },
    addOverlay: async () => refuseOverlays(),
    removeOverlay: refuseOverlays,
    withOverlays: (snapshot) => snapshot,
    watch: () => refuse('cannot be watched; call openFiles again with the new text'),
    close() {},
  }
}
