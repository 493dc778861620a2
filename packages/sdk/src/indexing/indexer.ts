import { CodemapError, type Diagnostic, type Plugin } from '@codemap/core'
import type { LanguageDefinition } from '@codemap/extract'
import { languageOfPath, mayBeSource } from '@codemap/extract/internal'
import { applyOverlays, RECORDS_VERSION } from '@codemap/graph/records'
import { attempt } from '../files/attempt.js'
import { commitTree } from '../files/commit-tree.js'
import { readConfig } from '../files/config-file.js'
import type { FileSource, Skipped } from '../files/file-source.js'
import { type Patterns, selectorFor } from '../files/patterns.js'
import { workingTree } from '../files/working-tree.js'
import { OVERLAYS_PATH, OverlayFolder } from '../overlays/overlay-folder.js'
import { type Snapshot, type Update, viewOf } from '../snapshot.js'
import type { CacheFolder } from '../store/cache-folder.js'
import { IndexStore } from '../store/index-store.js'
import { KeptBase } from '../store/kept-base.js'
import { TableStore } from '../store/table-store.js'
import { changedPaths, type Index, isComplete, type Scan, scanFiles, skippedEntry } from './entries.js'
import { withExtendedConfigs } from './extended-configs.js'
import { findScripts } from './find-scripts.js'
import { isForReaders, sealOf, withReaders } from './text-reader.js'
import type { Progress } from './update-index.js'

export interface IndexerSettings extends Patterns {
  root: string
  ref?: string
  /** That of the facts. */
  version: string
  cache?: CacheFolder
  /** Those that the user defined, besides the built-in ones. */
  languages?: readonly LanguageDefinition[]
  plugins?: readonly Plugin[]
  onProgress?: (progress: Progress) => void
}

/** Raise it when the layout of a pack or a manifest changes. */
const FORMAT = 2
/** New stamps alone are saved once they spare each later run the reading of this many bytes. */
const WORTH_STAMPING = 1 << 18

/** Takes one snapshot after another of a repository, and keeps its stored index in step. */
export class Indexer {
  readonly overlays: OverlayFolder
  /** Its own, and then the other one of the same cache. */
  private readonly stores: IndexStore[]
  readonly tables: TableStore
  private readonly base: KeptBase
  /** The stored index as it was found, and as it is now. */
  private stored: { first?: Index; last?: Index } = {}
  private lender?: { index: Index | undefined }
  private derived?: Snapshot

  constructor(readonly settings: IndexerSettings) {
    const { ref, cache, version } = settings
    this.overlays = new OverlayFolder(settings.root)
    const names = ref === undefined ? (['tree', 'commit'] as const) : (['commit', 'tree'] as const)
    this.tables = new TableStore(cache, names[0], version)
    const format = `${FORMAT} ${version} ${RECORDS_VERSION}`
    this.base = new KeptBase(cache, format)
    this.stores = cache ? names.map((name) => new IndexStore(cache, name, format)) : []
  }

  /** The first snapshot. With `asStored`, it is the stored index however stale, if there is one. */
  async open(asStored: boolean, signal?: AbortSignal): Promise<Snapshot> {
    // git lists the files while the index is opened.
    const [listing, index] = await Promise.all([this.list(), Promise.resolve().then(() => this.stores[0]?.load())])
    this.stored = { first: index, last: index }
    const stored = index && {
      ...listing,
      ...this.viewOf(index, listing),
      update: NO_UPDATE,
      stored: true,
    }
    const snapshot = stored && asStored ? stored : await this.bringUpToDate(listing, stored, signal)
    return this.withOverlays(withUnlisted(snapshot))
  }

  async refresh(previous: Snapshot, signal?: AbortSignal): Promise<Snapshot> {
    return this.withOverlays(
      withUnlisted(await this.bringUpToDate(await this.list(previous), previous, signal), previous),
    )
  }

  /** A snapshot of another commit's files, made from the last of that commit or else from `near`. */
  async derive(near: Snapshot, source: FileSource): Promise<Snapshot> {
    const { commit } = source
    const { first } = this.stored
    const last = commit !== undefined && this.derived?.source.commit === commit ? this.derived : undefined
    const kept = last?.index ?? (commit !== undefined && first ? this.base.load(commit, first) : undefined)
    const known = kept ?? near.index
    const listing = { ...near, source }
    const code = await scan(listing, known, this.settings)
    const texts = await scanTexts(listing, code, known, this.settings)
    const isSame =
      changedPaths(known.entries, code.entries).length + changedPaths(known.texts, texts.entries).length === 0
    if (last && isSame) return { ...last, source, config: near.config, wants: near.wants }
    let index = known
    if (!kept || !isSame) {
      const { updateIndex } = await import('./update-index.js')
      const settings = { ...this.settings, source, lender: () => near.index, onProgress: undefined }
      index = (await updateIndex(known, code, texts, settings)).index
    }
    const shelf = this.base.shelfFor(commit, index, near.config, this.tables)
    this.derived = { ...listing, ...this.viewOf(index, listing, shelf), update: NO_UPDATE, stored: false }
    return this.derived
  }

  /** A snapshot with the overlays that are stored now. */
  withOverlays(snapshot: Snapshot): Snapshot {
    const overlays = this.overlays.read()
    if (overlays === snapshot.overlays) return snapshot
    const graph = applyOverlays(
      snapshot.graph,
      overlays.flatMap(({ overlay }) => overlay ?? []),
    )
    const problems = overlays.flatMap(({ name, problem }): Diagnostic[] =>
      problem ? [{ file: `${OVERLAYS_PATH}/${name}.json`, code: 'unreadable', message: problem }] : [],
    )
    const others = snapshot.diagnostics.filter(({ file }) => !file.startsWith(`${OVERLAYS_PATH}/`))
    return { ...snapshot, graph, overlays, diagnostics: [...problems, ...others] }
  }

  /** The paths that differ from a snapshot. Nothing is parsed or written. */
  async changedSince({ index }: Snapshot): Promise<string[]> {
    const listing = await this.list()
    // A blob that could not be read has no content's key to compare, and is no reason to call a commit stale.
    const isUnread = (path: string): boolean =>
      listing.source.blobs?.has(path) === true &&
      (index.entries.get(path) ?? index.texts.get(path))?.skipped !== undefined
    const code = await scan(listing, index, this.settings)
    const texts = await scanTexts(listing, code, index, this.settings)
    const changed = [...changedPaths(index.entries, code.entries), ...changedPaths(index.texts, texts.entries)]
    return [...new Set(changed)].filter((path) => !isUnread(path)).sort()
  }

  close(): void {
    const { derived } = this
    const { last } = this.stored
    const commit = derived?.source.commit
    if (derived && commit !== undefined && last) attempt(() => this.base.keep(commit, derived.index, last))
    this.base.close()
    this.tables.close()
    for (const store of this.stores) store.close()
  }

  private viewOf(
    index: Index,
    listing: Listing,
    shelf = this.tables.shelfFor(index, listing.config),
  ): ReturnType<typeof viewOf> {
    return viewOf(index, listing, this.settings.plugins, shelf)
  }

  private async list(previous?: Snapshot): Promise<Listing> {
    const { root, ref } = this.settings
    const config = readConfig(root)
    const wants = selectorFor(config, this.settings)
    return {
      config,
      wants,
      source: await (ref === undefined
        ? workingTree(root, config.includeIgnored, previous?.source)
        : commitTree(root, ref)),
    }
  }

  private async bringUpToDate(
    listing: Listing,
    previous: Snapshot | undefined,
    signal?: AbortSignal,
  ): Promise<Snapshot> {
    const isDamaged = (): boolean => this.stores.some(({ damaged }) => damaged)
    try {
      if (!isDamaged()) return await this.update(listing, previous, signal)
    } catch (error) {
      if (!isDamaged()) throw error
    }
    this.lender = { index: undefined }
    this.derived = undefined
    this.stored = {}
    this.stores[0].reset()
    const rebuilt = await this.update(listing, undefined, signal)
    for (const store of this.stores) store.damaged = false
    return rebuilt
  }

  private async update(listing: Listing, previous: Snapshot | undefined, signal?: AbortSignal): Promise<Snapshot> {
    const { version, languages, plugins, onProgress } = this.settings
    const scanned = await scan(listing, previous?.index, this.settings, signal)
    const { entries } = scanned
    const texts = await scanTexts(listing, scanned, previous?.index, this.settings, signal)
    const changed = changedPaths(previous?.index.entries, entries)
    const changedText = changedPaths(previous?.index.texts, texts.entries)
    const isSame = (): boolean =>
      changed.length + changedText.length === 0 &&
      [...texts.entries.values()].every(({ text, skipped }) => text ?? skipped)
    if (previous && isSame() && [...entries.values()].every(isComplete)) {
      const index = { ...previous.index, entries, texts: texts.entries }
      if (previous.stored && scanned.confirmed + texts.confirmed > WORTH_STAMPING) this.save(index)
      const [before, now] = [previous, listing].map(({ config }) => JSON.stringify(config.entryPoints))
      return {
        ...previous,
        ...listing,
        ...(before !== now && this.viewOf(index, listing)),
        index,
        update: { ...NO_UPDATE, ...(previous.update.notStored && { notStored: previous.update.notStored }) },
      }
    }
    const lender = (): Index | undefined => {
      this.lender ??= { index: this.stores[1]?.load() }
      return this.lender.index
    }
    const settings = { version, languages, plugins, source: listing.source, lender, signal, onProgress }
    const { updateIndex } = await import('./update-index.js')
    const { index, parsed, resolved } = await updateIndex(previous?.index, scanned, texts, settings)
    signal?.throwIfAborted()
    const { stored, ...problem } = this.save(index)
    const others = changedPaths(previous?.index.texts, index.texts).filter(
      (path) => !entries.has(path) && !previous?.index.entries.has(path),
    )
    const update = {
      changed: changedPaths(previous?.index.entries, entries),
      parsed,
      resolved,
      ...(others.length > 0 && { changedText: others }),
      ...problem,
    }
    return { ...listing, ...this.viewOf(index, listing), update, stored }
  }

  private save(index: Index): { stored: boolean; notStored?: string } {
    if (!this.settings.cache?.writable) return { stored: false }
    try {
      this.stores[0].save(index)
      this.stored.last = index
      return { stored: true }
    } catch (error) {
      if (error instanceof CodemapError) throw error
      return { stored: false, notStored: (error as Error).message }
    }
  }
}

type Listing = Pick<Snapshot, 'source' | 'config' | 'wants'>

const AWAY: Skipped = { code: 'unreadable', message: 'it was removed while it was read' }
const NO_UPDATE: Update = { changed: [], parsed: 0, resolved: 0 }

/** With the diagnostics of what its source could not list, in place of those of the previous source. */
function withUnlisted(snapshot: Snapshot, previous?: Snapshot): Snapshot {
  const { source, wants, diagnostics } = snapshot
  const gone = new Set(previous?.source.diagnostics)
  const unlisted = source.diagnostics?.filter(({ file }) => wants(file) || file === '.git') ?? []
  if (gone.size + unlisted.length === 0) return snapshot
  return { ...snapshot, diagnostics: [...unlisted, ...diagnostics.filter((diagnostic) => !gone.has(diagnostic))] }
}

/** Manifests are read whatever the settings say, since the imports of other files depend on them. */
async function scan(
  { source, wants }: Listing,
  previous: Index | undefined,
  { languages }: IndexerSettings,
  signal?: AbortSignal,
): Promise<Scan> {
  const paths: string[] = []
  const others: string[] = []
  for (const path of source.paths) {
    const language = languageOfPath(path, languages)
    if (language === 'manifest' || wants(path)) (language ? paths : others).push(path)
  }
  paths.push(...(await findScripts(source, others, previous)))
  return withExtendedConfigs(
    await scanFiles(source, paths, previous?.entries, signal),
    source,
    previous?.entries,
    signal,
  )
}

async function scanTexts(
  { source, wants }: Listing,
  code: Scan,
  previous: Index | undefined,
  { languages, plugins }: IndexerSettings,
  signal?: AbortSignal,
): Promise<Scan> {
  const all = withReaders(plugins)
  const isSource = (path: string): boolean =>
    code.entries.has(path) && (mayBeSource(path) || (languageOfPath(path, languages) ?? 'manifest') !== 'manifest')
  const known = previous?.seal === sealOf(all) ? previous : undefined
  // The built-in readers go by the path alone, so source that none took last time need not be offered to each again.
  const wasPassedOver = (path: string): boolean =>
    !plugins?.length && known?.entries.get(path)?.facts?.header.layout !== undefined && !known.texts.has(path)
  const paths = source.paths.filter((path) =>
    isSource(path) && wasPassedOver(path) ? false : isForReaders(path, isSource(path), all) && wants(path),
  )
  const texts = await scanFiles(source, paths, known?.texts, signal)
  // One that was away for a moment, as in a checkout, must not count as passed over.
  for (const path of paths) if (isSource(path) && !texts.entries.has(path)) texts.entries.set(path, skippedEntry(AWAY))
  return texts
}
