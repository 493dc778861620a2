import type { Overlay } from '@codemap/graph'
import type { Changes } from '../changes.js'
import type { History } from '../history.js'
import type { Snapshot } from '../snapshot.js'
import type { Freshness } from '../status.js'
import type { CacheFolder } from '../store/cache-folder.js'
import type { Watched, Watcher, WatchOptions } from '../watch.js'

/** The two ends of a change. */
export interface Versions {
  before: Snapshot
  after: Snapshot
  /** The paths that were added, edited or deleted. */
  files: string[]
  /** As in `Changes`, where the later end is the files as they are. */
  symbols?(): Promise<string[]>
  /** The root's path from the top of its git repository, with a slash at its end unless it is empty. */
  prefix: string
}

/** Where a repository's files are: in a folder, or in memory. A `Repo` touches a disk or a process only through this. */
export interface Host {
  readonly root: string
  readonly cache?: CacheFolder
  /** The way from the root to an absolute path, or `undefined` for a path that is not absolute. */
  wayTo(path: string): string | undefined
  refresh(previous: Snapshot, signal: AbortSignal): Promise<Snapshot>
  history(snapshot: Snapshot): Promise<History>
  changes(snapshot: Snapshot, ref: string): Promise<Changes>
  /** `diff` is a commit to compare the snapshot with, or a range. */
  versions(snapshot: Snapshot, diff: string): Promise<Versions>
  freshness(snapshot: Snapshot): Promise<Freshness>
  addOverlay(
    snapshot: Snapshot,
    kind: Overlay['kind'],
    file: string,
    name: string | undefined,
  ): Promise<{ name: string; overlay: Overlay; replaced: boolean }>
  removeOverlay(name: string): void
  /** A snapshot with the overlays that are stored now. */
  withOverlays(snapshot: Snapshot): Snapshot
  watch(watched: Watched, options: WatchOptions): Watcher
  close(): void
}
