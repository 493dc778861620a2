import { join } from 'node:path'
import { CodemapError } from '@codemap/core'
import type { Sections } from '@codemap/graph/records'
import type { Index } from '../indexing/entries.js'
import type { CacheFolder } from './cache-folder.js'
import { fromManifest, type Manifest, type Place, sectionsOf, toManifest } from './manifest.js'
import { openPack, type Pack, StoredSections, writePack } from './pack.js'

/** The working tree and commits have an index each, so that reading a commit leaves the other current. */
export type IndexName = 'tree' | 'commit'

interface Stored {
  pack: Pack
  item: number
}

/** One stored index: a manifest, and the packs that it names. A save adds one pack, of what no other has yet. */
export class IndexStore {
  /** Something that `load` gave has since failed its check. */
  damaged = false
  /** They stay open until `close`, so a graph is readable even after another process has replaced its index. */
  private readonly opened: Pack[] = []
  /** Those that the manifest named when it was last read or written here. */
  private packs: Pack[] = []
  private readonly written = new WeakMap<Sections, Stored>()

  constructor(
    private readonly folder: CacheFolder,
    private readonly name: IndexName,
    private readonly version: string,
  ) {}

  load(): Index | undefined {
    const { folder, name } = this
    for (let identity = folder.identityOf(name); identity !== undefined; ) {
      const manifest = folder.read<Manifest>(name, this.version)
      try {
        if (manifest) return this.open(manifest, identity)
      } catch {
        this.damaged = false
      }
      // Another process may have replaced the manifest, and removed its packs, just as it was read.
      const latest = folder.identityOf(name)
      identity = latest === identity ? undefined : latest
    }
    return undefined
  }

  /** Throws if the index cannot be written, and then leaves the stored one as it was. */
  save(index: Index): void {
    const { folder, name } = this
    folder.create()
    const { kept, loose, size } = this.divide(sectionsOf(index))
    const packName = folder.newName(name, 'pack')
    try {
      const added = loose.length > 0 ? [writePack(join(folder.path, packName), packName, loose, size)] : []
      const packs = [...kept, ...added]
      const items = new Map(loose.map((sections, item) => [sections, item]))
      const placeOf = (sections: Sections): Place => {
        const { pack, item } = items.has(sections)
          ? { pack: added[0], item: items.get(sections) as number }
          : (this.whereIs(sections) as Stored)
        return [packs.indexOf(pack), item]
      }
      const infos = packs.map(({ info }) => info)
      folder.write(name, this.version, toManifest(index, infos, placeOf))
      for (const [sections, item] of items) this.written.set(sections, { pack: added[0], item })
      this.packs = packs
    } catch (error) {
      folder.remove(packName)
      throw error
    }
    this.sweep(folder.identityOf(name))
  }

  /** Forgets what was loaded, so that nothing of it is named again. */
  reset(): void {
    this.packs = []
  }

  close(): void {
    for (const pack of this.opened.splice(0)) pack.close()
  }

  private open(manifest: Manifest, identity: string): Index {
    const onDamage = (): never => {
      this.damaged = true
      if (this.folder.identityOf(this.name) === identity) this.folder.remove(this.name)
      throw new CodemapError(
        'index-damaged',
        `the index in ${this.folder.path} is damaged; call refresh() to rebuild it`,
      )
    }
    const packs = manifest.packs.map((info) => {
      const pack = openPack(join(this.folder.path, info.name), info, onDamage)
      this.opened.push(pack)
      return pack
    })
    this.packs = packs
    this.sweep(identity)
    return fromManifest(manifest, (pack, item) => packs[pack].item(item))
  }

  private whereIs(sections: Sections): Stored | undefined {
    return this.written.get(sections) ?? (sections instanceof StoredSections ? sections : undefined)
  }

  /**
   * The packs to keep, and what must go into a new one. A pack is merged into the new one when half of it is dead, or
   * when it is not much larger, so that packs stay few and an edit seldom rewrites much.
   */
  private divide(all: Set<Sections>): { kept: Pack[]; loose: Sections[]; size: number } {
    const present = this.packs.filter(({ info }) => this.folder.identityOf(info.name) !== undefined)
    const live = new Map(present.map((pack) => [pack, 0]))
    let size = 0
    for (const sections of all) {
      const stored = this.whereIs(sections)
      const before = stored && live.get(stored.pack)
      if (stored && before !== undefined) live.set(stored.pack, before + stored.pack.sizeOf(stored.item))
      else for (let index = 0; index < sections.count; index++) size += sections.read(index).length
    }
    const kept: Pack[] = []
    for (const [pack, bytes] of [...live].sort(([, a], [, b]) => a - b)) {
      if (bytes > 2 * size && 2 * bytes > pack.sizeOf()) kept.push(pack)
      else size += bytes
    }
    return { kept, loose: [...all].filter((sections) => !kept.includes(this.whereIs(sections)?.pack as Pack)), size }
  }

  /** Removes older generations and what a killed process left, unless the manifest is no longer the one known here. */
  private sweep(identity: string | undefined): void {
    const { folder, name, packs } = this
    const unused = folder.finishedFilesOf(name).filter((file) => !packs.some(({ info }) => info.name === file))
    if (folder.identityOf(name) === identity) for (const file of unused) folder.remove(file)
  }
}
