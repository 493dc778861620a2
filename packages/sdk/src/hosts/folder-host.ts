import { createHash } from 'node:crypto'
import { realpathSync } from 'node:fs'
import { isAbsolute, relative } from 'node:path'
import { CodemapError } from '@codemap/core'
import { canonicalBytes } from '@codemap/graph/records'
import { changesIn } from '../changes.js'
import { commitId } from '../files/commit-tree.js'
import type { Indexer } from '../indexing/indexer.js'
import { requireOverlayName } from '../overlays/overlay-folder.js'
import { HistoryReader } from '../store/history-reader.js'
import { FolderWatcher } from '../watch.js'
import type { Host } from './host.js'
import { readVersions } from './versions.js'

/** A working tree or a commit on disk, with its stored index. */
export function folderHost(indexer: Indexer): Host {
  const { root, ref, cache } = indexer.settings
  const history = new HistoryReader(root, cache)
  return {
    root,
    cache,
    wayTo(path) {
      if (!isAbsolute(path)) return undefined
      try {
        return relative(root, realpathSync(path))
      } catch {
        return relative(root, path)
      }
    },
    refresh: (previous, signal) => indexer.refresh(previous, signal),
    history: ({ source }) => history.read(source.repositories),
    async changes(snapshot, base) {
      const { files, deleted, symbols } = await changesIn(indexer, snapshot, base)
      return { files, deleted, symbols: await symbols() }
    },
    versions: (snapshot, diff) => readVersions(indexer, snapshot, diff),
    async freshness(snapshot) {
      const { source, index, stored } = snapshot
      const [changed, commit] = await Promise.all([
        indexer.changedSince(snapshot),
        source.commit ?? commitId(root, 'HEAD').catch(() => undefined),
      ])
      const hash = createHash('sha256')
      for (const bytes of canonicalBytes(index.records)) hash.update(bytes)
      const fresh = changed.length === 0 && (stored || cache?.writable !== false)
      return { root, fresh, changed, commit, signature: hash.digest('hex') }
    },
    async addOverlay(snapshot, kind, file, given) {
      if (given !== undefined) requireOverlayName(given)
      const { importOverlay } = await import('../overlays/import-overlay.js')
      const imported = await importOverlay(snapshot, kind, file)
      const name = given ?? imported.name
      const replaced = indexer.overlays.read().some((stored) => stored.name === name)
      indexer.overlays.write(name, imported.overlay)
      return { name, overlay: imported.overlay, replaced }
    },
    removeOverlay: (name) => indexer.overlays.remove(name),
    withOverlays: (snapshot) => indexer.withOverlays(snapshot),
    watch(watched, options) {
      if (ref === undefined) return new FolderWatcher(watched, options)
      throw new CodemapError('invalid-argument', 'a commit has no files to watch; open the repository without `ref`')
    },
    close() {
      history.close()
      indexer.close()
    },
  }
}
