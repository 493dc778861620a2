import { mineCoChange } from '@codemap/cochange'
import { type CodeGraph, CodemapError, type Diagnostic, formatId, parseId } from '@codemap/core'
import { fileEdges, findNode } from '@codemap/graph'
import { blendCascade, type Cascade, type CascadeOptions } from '@codemap/rank'
import { type Changes, changesSince } from './changes.js'
import { closedError } from './closed-error.js'
import { commitTree } from './files/commit-tree.js'
import { HistoryReader } from './history.js'
import type { Indexer, Snapshot, Update } from './indexing/indexer.js'
import { NamedPaths } from './named-paths.js'
import { type MapOptions, mapOf, type OutlineOptions, outlineOf, type Skeleton } from './skeletons.js'
import { type Status, statusOf } from './status.js'
import { FolderWatcher, type Watcher, type WatchOptions } from './watch.js'

/** The result of `repo.cascade`. */
export interface RepoCascade extends Cascade {
  /** How many commits it drew on, and a note if they were few or none. */
  history: { commits: number; note?: string }
}

/** An open repository. Paths may be given relative to its root or absolutely, with either kind of slash. */
export class Repo {
  /** The absolute path of its folder. */
  readonly root: string
  private readonly history: HistoryReader
  private readonly closing = new AbortController()
  private readonly watchers = new Map<Watcher, WatchOptions>()
  private refreshing: Promise<unknown> = Promise.resolve()

  /** Not exported: use `openRepo`. */
  constructor(
    private readonly indexer: Indexer,
    private readonly refreshesFirst: boolean,
    private current: Snapshot | undefined,
  ) {
    this.root = indexer.settings.root
    this.history = new HistoryReader(this.root, indexer.settings.cache)
  }

  /** The code graph. It is a snapshot: an update makes a new one and leaves this one as it is, until `close`. */
  get graph(): CodeGraph {
    return this.snapshot.graph
  }

  /** The files that were skipped or only partly read, each with its reason. */
  get diagnostics(): readonly Diagnostic[] {
    return this.snapshot.diagnostics
  }

  /** What it took to open the repository, or to bring it up to date when that was last done. */
  get lastUpdate(): Update {
    return this.snapshot.update
  }

  /** The repository's most important symbols, as a skeleton that fits the budget. */
  map({ focus = [], ...options }: MapOptions = {}): Promise<Skeleton> {
    return this.answer(({ graph }, named) =>
      mapOf(graph, { ...options, focus: [focus].flat().map((item) => named.sourceOrSymbol(item)) }),
    )
  }

  /** Every symbol in some files or folders, but those local to a function. Under a budget, the most important. */
  outline(paths: string | readonly string[] = '.', options: OutlineOptions = {}): Promise<Skeleton> {
    return this.answer(({ graph }, named) =>
      outlineOf(
        graph,
        [paths].flat().map((path) => named.source(path)),
        options,
      ),
    )
  }

  /** The files that are likely to change along with some files or symbols, from history and the code graph. */
  cascade(seeds: string | readonly string[], options: CascadeOptions = {}): Promise<RepoCascade> {
    return this.answer(async ({ graph, source, wants }, named) => {
      const files = [seeds]
        .flat()
        .map((seed) => named.relative(seed))
        .map((seed) => (named.isFile(seed) ? seed : findNode(graph, seed).file))
      const { commits, note } = await this.history.read(source.commit)
      const paths = new Set(source.paths.filter(wants))
      const history = mineCoChange(commits).filter(({ to }) => paths.has(parseId(to).file))
      const historyWeight = options.historyWeight ?? (history.length === 0 ? 0 : undefined)
      return {
        ...blendCascade(
          files.map((file) => formatId(file)),
          { graph: fileEdges(graph), history },
          { ...options, historyWeight },
        ),
        history: note === undefined ? { commits: commits.length } : { commits: commits.length, note },
      }
    })
  }

  /** The files and symbols that differ from the commit `ref`. Needs git. */
  changes(ref = 'HEAD'): Promise<Changes> {
    return this.answer(async ({ source, graph, index }) => {
      const { symbols, ...paths } = await changesSince(await commitTree(this.root, ref), source, index)
      return { ...paths, symbols: symbols.filter((id) => graph.node(id)) }
    })
  }

  /** Whether the index is current, what is in it, and how much of that was resolved. It does not update the index. */
  status(): Promise<Status> {
    return this.answer((snapshot) => statusOf(snapshot, this.indexer), false)
  }

  /** Picks up edits and a moved `HEAD`. If `signal` stops it, the repository stays as it was. */
  refresh({ signal }: { signal?: AbortSignal } = {}): Promise<Update> {
    const refreshed = this.refreshing.then(async () => {
      const either = signal ? AbortSignal.any([this.closing.signal, signal]) : this.closing.signal
      either.throwIfAborted()
      const next = await this.indexer.refresh(this.snapshot, either)
      this.closing.signal.throwIfAborted()
      this.current = next
      // A query may be the first to see a change, and watchers must hear of it all the same.
      if (next.update.changed.length > 0) for (const { onUpdate } of this.watchers.values()) onUpdate?.(next.update)
      return next.update
    })
    this.refreshing = refreshed.catch(() => {})
    return refreshed
  }

  /** Keeps the index current as files change, and the process alive, until the watcher or the repository is closed. */
  watch(options: WatchOptions = {}): Watcher {
    this.closing.signal.throwIfAborted()
    if (this.indexer.settings.ref !== undefined)
      throw new CodemapError('invalid-argument', 'a commit has no files to watch; open the repository without `ref`')
    const watcher: Watcher = new FolderWatcher(
      {
        root: this.root,
        paths: () => this.snapshot.source.paths,
        refresh: () => this.refresh(),
        onClose: () => this.watchers.delete(watcher),
      },
      options,
    )
    this.watchers.set(watcher, options)
    return watcher
  }

  /** Stops any watching and updating, and releases the index. Any later call throws. */
  async close(): Promise<void> {
    this.current = undefined
    this.closing.abort(closedError())
    for (const watcher of this.watchers.keys()) watcher.close()
    await this.refreshing
    this.indexer.close()
  }

  private get snapshot(): Snapshot {
    if (!this.current) throw closedError()
    return this.current
  }

  private async answer<Result>(
    ask: (snapshot: Snapshot, named: NamedPaths) => Result | Promise<Result>,
    refreshesFirst = this.refreshesFirst,
  ): Promise<Result> {
    const attempt = async (): Promise<Result> => ask(this.snapshot, new NamedPaths(this.root, this.snapshot))
    if (refreshesFirst) await this.refresh()
    return attempt().catch(async (error) => {
      if (error?.code !== 'index-damaged') throw error
      await this.refresh()
      return attempt()
    })
  }
}
