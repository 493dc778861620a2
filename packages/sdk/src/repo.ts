import { realpathSync } from 'node:fs'
import { isAbsolute, relative } from 'node:path'
import { mineCoChange } from '@codemap/cochange'
import {
  type CallOutcome,
  type CoChangeEdge,
  type CodeGraph,
  CodemapError,
  type CodeNode,
  type Diagnostic,
  formatId,
  isWithin,
  normalizePath,
  parseId,
  type RankEdge,
} from '@codemap/core'
import { type Detail, fitSkeleton, type TokenizerOptions } from '@codemap/disclose'
import { countCallOutcomes, fileEdges, findNode } from '@codemap/graph'
import { blendCascade, type Cascade, type CascadeOptions, type RankSymbolsOptions, rankSymbols } from '@codemap/rank'
import { type Changes, changesSince } from './changes.js'
import { commitId, commitTree } from './files/commit-tree.js'
import type { FileSource } from './files/file-source.js'
import { readHistory } from './history.js'
import type { Snapshot } from './snapshot.js'

/** Options of `repo.outline`. */
export interface OutlineOptions extends TokenizerOptions {
  /** The most tokens that the text may have. Default: 4,000 for a map, and no limit for an outline. */
  budget?: number
  /** Default `signatures`. */
  detail?: Detail
}

/** Options of `repo.map`. */
export interface MapOptions extends OutlineOptions, RankSymbolsOptions {}

/** A map or an outline. */
export interface Skeleton {
  text: string
  /** The exact count of `text`. */
  tokens: number
  /** What counted it: a tiktoken encoding, or `custom`. */
  encoding: string
  /** The ids of the symbols shown, best first. */
  symbols: string[]
  /** How many symbols the budget left out. */
  omitted: number
}

/** The result of `repo.cascade`. */
export interface RepoCascade extends Cascade {
  /** How many commits it drew on, and a note if they were few or none. */
  history: { commits: number; note?: string }
}

/** The result of `repo.status`. */
export interface Status {
  root: string
  /** The commit that was read, or that the working tree is on. */
  commit?: string
  /** By language: its files, and how its call sites were resolved. */
  languages: Record<string, { files: number; calls: Record<CallOutcome, number> }>
  symbols: number
  edges: number
  diagnostics: readonly Diagnostic[]
}

/** A snapshot, and what has been worked out from it so far. */
export interface State extends Snapshot {
  source: FileSource
  channels?: Promise<{ graph: RankEdge[]; history: CoChangeEdge[]; summary: RepoCascade['history'] }>
}

const DEFAULT_BUDGET = 4000

/** An open repository. Paths may be given relative to its root or absolutely, with either kind of slash. */
export class Repo {
  private refreshing: Promise<unknown> = Promise.resolve()

  /** Not exported: use `openRepo`. */
  constructor(
    /** The absolute path of its folder. */
    readonly root: string,
    private readonly ref: string | undefined,
    private readonly load: (previous?: Snapshot) => Promise<State>,
    private current: State | undefined,
  ) {}

  /** The code graph. It is a snapshot: `refresh` makes a new one and leaves this one as it is. */
  get graph(): CodeGraph {
    return this.state.graph
  }

  /** The files that were skipped or only partly read, each with its reason. */
  get diagnostics(): readonly Diagnostic[] {
    return this.state.diagnostics
  }

  /** The repository's most important symbols, as a skeleton that fits the budget. */
  async map({ focus = [], query, budget = DEFAULT_BUDGET, ...rendering }: MapOptions = {}): Promise<Skeleton> {
    const { graph } = this
    const targets = [focus].flat().map((item) => this.sourceAt(item))
    const ranked = rankSymbols(graph, { focus: targets, query }).map(({ node }) => node)
    const bare = graph
      .files()
      .filter(({ file }) => graph.symbolsIn(file).every(({ visibility }) => visibility === 'local'))
    return skeletonOf(graph, [...ranked, ...bare], { ...rendering, budget })
  }

  /** Every symbol in some files or folders, but those local to a function. Under a budget, the most important. */
  async outline(
    paths: string | readonly string[] = '.',
    { budget, ...rendering }: OutlineOptions = {},
  ): Promise<Skeleton> {
    const { graph } = this
    const targets = [paths].flat().map((path) => this.requireSource(path))
    const isAsked = ({ file }: CodeNode): boolean => targets.some((target) => isWithin(file, target))
    const symbols =
      budget === undefined
        ? [...graph.nodes()].filter(({ kind, visibility }) => kind !== 'file' && visibility !== 'local')
        : rankSymbols(graph).map(({ node }) => node)
    return skeletonOf(graph, [...symbols, ...graph.files()].filter(isAsked), {
      ...rendering,
      overloads: true,
      budget: budget ?? Number.MAX_SAFE_INTEGER,
    })
  }

  /** The files that are likely to change along with some files or symbols, from history and the code graph. */
  async cascade(seeds: string | readonly string[], options: CascadeOptions = {}): Promise<RepoCascade> {
    const { state } = this
    const files = [seeds]
      .flat()
      .map((seed) =>
        state.paths.has(this.relative(seed)) ? this.relative(seed) : findNode(state.graph, this.relative(seed)).file,
      )
    state.channels ??= readHistory(this.root, this.ref).then(({ commits, note }) => ({
      graph: fileEdges(state.graph),
      history: mineCoChange(commits).filter(({ to }) => state.paths.has(parseId(to).file)),
      summary: note === undefined ? { commits: commits.length } : { commits: commits.length, note },
    }))
    const { graph, history, summary } = await state.channels
    const historyWeight = options.historyWeight ?? (history.length === 0 ? 0 : undefined)
    return {
      ...blendCascade(
        files.map((file) => formatId(file)),
        { graph, history },
        { ...options, historyWeight },
      ),
      history: summary,
    }
  }

  /** The files and symbols that differ from the commit `ref`. Needs git. */
  async changes(ref = 'HEAD'): Promise<Changes> {
    const { source, graph } = this.state
    const { symbols, ...paths } = await changesSince(await commitTree(this.root, ref), source)
    return { ...paths, symbols: symbols.filter((id) => graph.node(id)) }
  }

  /** What was indexed, and how much of it was resolved. */
  async status(): Promise<Status> {
    const { graph, diagnostics } = this
    const files = graph.files()
    const commit = await commitId(this.root, this.ref ?? 'HEAD')
    const languages = Object.entries(countCallOutcomes(graph)).map(([name, calls]) => [
      name,
      { files: files.filter(({ language }) => language === name).length, calls },
    ])
    return {
      root: this.root,
      ...(commit && { commit }),
      languages: Object.fromEntries(languages),
      symbols: graph.nodeCount - files.length,
      edges: graph.edgeCount,
      diagnostics,
    }
  }

  /** Picks up edits and a moved `HEAD`. Only files whose content changed are parsed again. */
  refresh(): Promise<void> {
    const refreshed = this.refreshing.then(async () => {
      const next = await this.load(this.state)
      if (this.current) this.current = next
    })
    this.refreshing = refreshed.catch(() => {})
    return refreshed
  }

  /** Releases the index. Any later call throws. */
  async close(): Promise<void> {
    this.current = undefined
    await this.refreshing
  }

  private get state(): State {
    if (!this.current) throw new CodemapError('closed', 'this repository was closed; call openRepo again')
    return this.current
  }

  private relative(path: string): string {
    if (typeof path !== 'string')
      throw new CodemapError('invalid-argument', `a path must be a string, got ${JSON.stringify(path)}; pass "src"`)
    if (!isAbsolute(path)) return this.graph.node(path) ? path : normalizePath(path)
    try {
      return normalizePath(relative(this.root, realpathSync(path)))
    } catch {
      return normalizePath(relative(this.root, path))
    }
  }

  /** A path with source in it, or else the id of a symbol. */
  private sourceAt(item: string): string {
    const path = this.relative(item)
    const isPath =
      this.graph.files().some(({ file }) => isWithin(file, path)) ||
      this.state.paths.has(path) ||
      /^[^#:]*\/[^#:]*$/.test(path)
    return isPath ? this.requireSource(path) : findNode(this.graph, path).id
  }

  private requireSource(given: string): string {
    const path = this.relative(given)
    const files = this.graph.files()
    if (path === '' || files.some(({ file }) => isWithin(file, path))) return path
    const skipped = this.diagnostics.find(({ file }) => file === path)?.message
    const why =
      skipped ??
      (this.state.paths.has(path) ? 'not in a supported language' : 'no source file is at or under this path')
    const name = path.slice(path.lastIndexOf('/') + 1)
    const candidates = files
      .map(({ file }) => file)
      .filter((file) => `/${file}`.endsWith(`/${name}`))
      .slice(0, 5)
    throw new CodemapError('unknown-path', `${given}: ${why}; pass a source file or folder under ${this.root}`, {
      candidates,
    })
  }
}

function skeletonOf(graph: CodeGraph, ranked: CodeNode[], options: Parameters<typeof fitSkeleton>[2]): Skeleton {
  const { text, tokens, encoding, included, omitted } = fitSkeleton(graph, ranked, options)
  const isSymbol = ({ kind }: CodeNode): boolean => kind !== 'file'
  return {
    text,
    tokens,
    encoding,
    symbols: included.filter(isSymbol).map(({ id }) => id),
    omitted: omitted.filter(isSymbol).length,
  }
}
