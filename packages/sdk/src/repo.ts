import { type CodeGraph, type Commit, type Diagnostic, formatId, parseId, type Unlinked } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'
import type { SourceFile } from '@codemap/extract'
import type { Overlay } from '@codemap/graph'
import { findNode } from '@codemap/graph/records'
import type { RepoCascade, RepoCascadeOptions } from './cascades.js'
import type { Changes } from './changes.js'
import { closedError } from './closed-error.js'
import { requireObligations } from './config.js'
import type { ExpandOptions, Expansion } from './explore/expand.js'
import type { Exploration, ExploreOptions } from './explore/explore.js'
import { Seen } from './explore/seen.js'
import type { Shown, ShowOptions } from './explore/show.js'
import { textsOf } from './files/file-source.js'
import type { Host } from './hosts/host.js'
import type { RepoLocateOptions, RepoLocation } from './locations.js'
import { NamedPaths } from './named-paths.js'
import type { Check, CheckOptions } from './obligations/check.js'
import { type AddedOverlay, type OverlayOptions, type OverlayStatus, overlayStatusOf } from './overlays/overlays.js'
import type { Review, ReviewOptions } from './review/review.js'
import type { Search, SearchOptions } from './search/search.js'
import type { MapOptions, OutlineOptions, Skeleton } from './skeletons.js'
import type { Snapshot, Update } from './snapshot.js'
import type { Status } from './status.js'
import type { Watcher, WatchOptions } from './watch.js'

/** An open repository. Paths may be given relative to its root or absolutely, with either kind of slash. */
export class Repo {
  /** The absolute path of its folder, or `/` for files in memory. */
  readonly root: string
  private readonly closing = new AbortController()
  private readonly watchers = new Map<Watcher, WatchOptions>()
  private readonly answering = new Set<Promise<unknown>>()
  private refreshing: Promise<unknown> = Promise.resolve()

  /** Not exported: use `openRepo` or `openFiles`. */
  constructor(
    private readonly host: Host,
    private readonly refreshesFirst: boolean,
    private current: Snapshot | undefined,
  ) {
    this.root = host.root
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
  async map(options: MapOptions = {}): Promise<Skeleton> {
    const { focus = [], ...rest } = checkCall('map', {}, options, [
      'budget',
      'countTokens',
      'detail',
      'edges',
      'encoding',
      'focus',
      'query',
      'ranker',
    ])
    return this.answer(async (snapshot, named) => {
      const history = rest.query ? (await this.host.history(snapshot)).index() : undefined
      const { mapOf } = await import('./skeletons.js')
      return mapOf(
        snapshot.graph,
        { ...rest, focus: [focus].flat().map((item) => named.sourceOrSymbol(item)) },
        history,
      )
    })
  }

  /** Every symbol in some files or folders, but those local to a function. Under a budget, the most important. */
  async outline(paths: string | readonly string[] = '.', options: OutlineOptions = {}): Promise<Skeleton> {
    options = checkCall('outline', { paths }, options, ['budget', 'countTokens', 'detail', 'encoding', 'files'])
    return this.answer(async ({ graph }, named) => {
      const outlined = [paths].flat().map((path) => named.outlined(path))
      const { outlineOf } = await import('./skeletons.js')
      return outlineOf(graph, outlined, options)
    })
  }

  /** The flow and the code that answer a question, some names or paths, or a stack trace, within a budget. */
  async explore(query: string, options: ExploreOptions = {}): Promise<Exploration> {
    options = checkCall('explore', { query }, options, [
      'budget',
      'countTokens',
      'encoding',
      'maxCharacters',
      'seen',
      'task',
    ])
    return this.answer(async (snapshot) => {
      const { explore } = await import('./explore/explore.js')
      return explore(snapshot, () => this.host.history(snapshot), query, this.seen(options), options)
    })
  }

  /** The numbered source of one symbol or several. `path:first-last` is a range of lines. */
  async show(symbol: string | readonly string[], options: ShowOptions = {}): Promise<Shown> {
    options = checkCall('show', { symbols: symbol }, options, ['budget', 'countTokens', 'encoding', 'seen'])
    return this.answer(async (snapshot, named) => {
      const { show } = await import('./explore/show.js')
      return show(snapshot, named, symbol, this.seen(options), options)
    })
  }

  /** The signatures of a symbol's neighbours. */
  async expand(symbol: string, options: ExpandOptions = {}): Promise<Expansion> {
    options = checkCall('expand', { symbol }, options, [
      'budget',
      'countTokens',
      'depth',
      'direction',
      'edgeKinds',
      'encoding',
      'limit',
      'seen',
    ])
    return this.answer(async ({ graph }, named) => {
      const { expand } = await import('./explore/expand.js')
      return expand(graph, findNode(graph, named.relative(symbol)), this.seen(options), options)
    })
  }

  /** Every line, in every kind of file, that has a name in any of its spellings, a phrase or a regular expression. */
  async search(text: string, options: SearchOptions = {}): Promise<Search> {
    options = checkCall('search', { text }, options, [
      'budget',
      'countTokens',
      'encoding',
      'exact',
      'limit',
      'paths',
      'regex',
    ])
    return this.answer(async (snapshot, named) => {
      const { search } = await import('./search/search.js')
      const paths = [options.paths ?? []].flat().map((path) => named.fileOrFolder(path))
      return search(snapshot, text, paths.length > 0 ? paths : [''], options)
    })
  }

  /** The lines that spell a symbol's name and have no edge to it or to a namesake: what `findCallers` and its like may miss. */
  unlinked(symbol: string): Promise<Unlinked> {
    checkCall('unlinked', { symbol })
    return this.answer(async (snapshot, named) => {
      const { findUnlinked } = await import('./search/unlinked.js')
      return findUnlinked(snapshot, findNode(snapshot.graph, named.relative(symbol)))
    })
  }

  /** The source files and symbols that a sentence, an issue or a stack trace is about, or with `files: 'all'`, any files. */
  async locate(text: string, options: RepoLocateOptions = {}): Promise<RepoLocation> {
    options = checkCall('locate', { text }, options, [
      'channels',
      'edges',
      'files',
      'historyWeight',
      'limit',
      'weights',
    ])
    return this.answer(async (snapshot) => {
      const [history, { locateIn }] = await Promise.all([this.host.history(snapshot), import('./locations.js')])
      return locateIn(snapshot, history, text, options)
    })
  }

  /** The files that are likely to change along with some files, folders or symbols, or with the uncommitted changes. */
  async cascade(seeds?: string | readonly string[], options: RepoCascadeOptions = {}): Promise<RepoCascade> {
    options = checkCall('cascade', { seeds: seeds ?? [] }, options, [
      'budget',
      'channels',
      'countTokens',
      'diff',
      'encoding',
      'historyWeight',
      'limit',
      'weights',
    ])
    return this.answer(async (snapshot, named) => {
      const ids = [seeds ?? []].flat().flatMap((seed) => named.seeds(seed))
      const diff = options.diff ?? (seeds === undefined ? 'HEAD' : undefined)
      const change = diff === undefined ? undefined : await this.host.versions(snapshot, diff)
      const { files = [], after = snapshot } = change ?? {}
      const symbols = (await change?.symbols?.()) ?? []
      const detailed = new Set(symbols.map((id) => parseId(id).file))
      ids.push(...symbols, ...files.filter((file) => !detailed.has(file)).map((file) => formatId(file)))
      const history = await this.host.history(after === snapshot || !change ? snapshot : change.before)
      const { cascadeOf } = await import('./cascades.js')
      return cascadeOf(after, history, [...new Set(ids)], options, change)
    })
  }

  /** Enforces the obligations in codemap.config.json, or the given ones, and gives the advice of history. */
  async check(options: CheckOptions = {}): Promise<Check> {
    const { diff, changed, obligations } = checkCall('check', {}, options, ['changed', 'diff', 'obligations'])
    return this.answer(async (snapshot, named) => {
      const { graph, source, config } = snapshot
      const rules = obligations ? requireObligations(obligations) : (config.obligations ?? {})
      const { commits } = await this.host.history(snapshot)
      // Completeness needs no commit, and so works in any folder.
      const compares = diff !== undefined || commits.length > 0 || Boolean(rules.coChange?.length)
      const files =
        changed?.map((path) => named.relative(path)) ??
        (compares ? (await this.host.changes(snapshot, diff ?? 'HEAD')).files : [])
      const { check } = await import('./obligations/check.js')
      return check(rules, {
        graph,
        paths: source.paths,
        changed: files,
        commits,
        read: (paths) => textsOf(source, paths),
      })
    })
  }

  /** What the uncommitted changes, or those of `diff`, broke and probably forgot, and what to test. Needs git. */
  async review(options: ReviewOptions = {}): Promise<Review> {
    options = checkCall('review', {}, options, ['budget', 'countTokens', 'diff', 'encoding', 'format', 'reach'])
    return this.answer(async (snapshot) => {
      const { review } = await import('./review/review.js')
      return review(this.host, snapshot, options)
    })
  }

  /** The files and symbols that differ from the commit `ref`. Needs git. */
  async changes(ref = 'HEAD'): Promise<Changes> {
    checkCall('changes', { ref })
    return this.answer((snapshot) => this.host.changes(snapshot, ref))
  }

  /** The latest 2,000 commits that lead to `HEAD` or to `ref`, newest first and without merges. */
  commits(): Promise<readonly Commit[]> {
    return this.answer(async (snapshot) => (await this.host.history(snapshot)).commits, false)
  }

  /** The text of some files, with `\n` line endings. One that is not text, or is over the size limit, is left out. */
  async read(paths: readonly string[]): Promise<SourceFile[]> {
    checkCall('read', { paths })
    return this.answer(({ source }, named) =>
      textsOf(
        source,
        [paths].flat().map((path) => named.file(path)),
      ),
    )
  }

  /** Whether the index is current, what is in it, and how much of that was resolved. It does not update the index. */
  status(): Promise<Status> {
    return this.answer(async (snapshot) => {
      const { statusOf } = await import('./status.js')
      return statusOf(snapshot, await this.host.freshness(snapshot))
    }, false)
  }

  /**
   * Matches a SCIP index, or traces in OTLP JSON or Jaeger JSON, to the code, and keeps the result in
   * `.codemap/overlays`. `file` is from the current folder. If it is refused, nothing changes.
   */
  async addOverlay(kind: Overlay['kind'], file: string, options: OverlayOptions = {}): Promise<AddedOverlay> {
    options = checkCall('addOverlay', { file }, options, ['name'])
    const { replaced, ...added } = await this.answer((snapshot) =>
      this.host.addOverlay(snapshot, kind, file, options.name),
    )
    this.current = this.host.withOverlays(this.snapshot)
    return { ...overlayStatusOf(this.graph, added), replaced }
  }

  /** The stored overlays, by name, each with how much of it edits have made stale. */
  overlays(): Promise<OverlayStatus[]> {
    return this.answer(({ graph, overlays }) => overlays.map((overlay) => overlayStatusOf(graph, overlay)))
  }

  /** Deletes a stored overlay, and takes it off the graph. */
  async removeOverlay(name: string): Promise<void> {
    checkCall('removeOverlay', { name })
    const { snapshot } = this
    this.host.removeOverlay(name)
    this.current = this.host.withOverlays(snapshot)
  }

  /** Picks up edits and a moved `HEAD`. If `signal` stops it, the repository stays as it was. */
  async refresh(options: { signal?: AbortSignal } = {}): Promise<Update> {
    const { signal } = checkCall('refresh', {}, options, ['signal'])
    const refreshed = this.refreshing.then(async () => {
      const either = signal ? AbortSignal.any([this.closing.signal, signal]) : this.closing.signal
      either.throwIfAborted()
      const next = await this.host.refresh(this.snapshot, either)
      this.closing.signal.throwIfAborted()
      this.current = next
      // A query may be the first to see a change, and watchers must hear of it all the same.
      if (next.update.changed.length > 0 || next.update.changedText)
        for (const { onUpdate } of this.watchers.values()) onUpdate?.(next.update)
      return next.update
    })
    this.refreshing = refreshed.catch(() => {})
    return refreshed
  }

  /** Keeps the index current as files change, and the process alive, until the watcher or the repository is closed. */
  watch(options: WatchOptions = {}): Watcher {
    options = checkCall('watch', {}, options, ['debounce', 'onError', 'onUpdate', 'signal'])
    this.closing.signal.throwIfAborted()
    const watcher: Watcher = this.host.watch(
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

  /** Stops any watching and updating, lets running queries end, and releases the index. Any later call throws. */
  async close(): Promise<void> {
    this.current = undefined
    this.closing.abort(closedError())
    for (const watcher of this.watchers.keys()) watcher.close()
    await Promise.allSettled([this.refreshing, ...this.answering])
    this.host.close()
  }

  private seen({ seen }: ShowOptions): Seen {
    return new Seen(seen, this.host.cache)
  }

  private get snapshot(): Snapshot {
    if (!this.current) throw closedError()
    return this.current
  }

  private async answer<Result>(
    ask: (snapshot: Snapshot, named: NamedPaths) => Result | Promise<Result>,
    refreshesFirst = this.refreshesFirst,
  ): Promise<Result> {
    // A query loads its code when it is first asked, so the index must stay open until it has its answer.
    const attempt = async (): Promise<Result> => {
      const answer = Promise.resolve(ask(this.snapshot, new NamedPaths(this.host, this.snapshot)))
      this.answering.add(answer)
      return answer.finally(() => this.answering.delete(answer))
    }
    if (refreshesFirst) await this.refresh()
    return attempt().catch(async (error) => {
      if (error?.code !== 'index-damaged') throw error
      await this.refresh()
      return attempt()
    })
  }
}
