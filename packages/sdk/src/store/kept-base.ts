/**
 * The index of the commit that a review compared the files with. The hook asks for the same one after every edit, and it
 * shares nearly all its records with the stored index. So only the others are kept, beside the places of those.
 *
 * @module
 */
import { createHash } from 'node:crypto'
import { type GraphRecords, JoinedSections, joinSections, type Sections, type Shelf } from '@codemap/graph/records'
import type { Config } from '../config.js'
import { type Index, isComplete } from '../indexing/entries.js'
import type { CacheFolder } from './cache-folder.js'
import { fromManifest, type Manifest, type Place, toManifest } from './manifest.js'
import { TableStore } from './table-store.js'

interface Kept {
  /** As JSON. Its first pack is the other index, and its second is `own`. */
  manifest: string
  own: Uint8Array[]
}

export class KeptBase {
  private readonly tables: TableStore

  /** `version` is that of the stored index. */
  constructor(cache: CacheFolder | undefined, version: string) {
    this.tables = new TableStore(cache, 'base', version)
  }

  /** The index of `commit`, if it was kept beside this very one. */
  load(commit: string, beside: Index): Index | undefined {
    const kept = this.tables.get<Kept>('index', identityOf(commit, beside))
    if (!kept) return undefined
    // A copy starts at a multiple of four.
    const packs = [listSections(beside.records), kept.own.map((bytes) => new JoinedSections(new Uint8Array(bytes)))]
    return fromManifest(JSON.parse(kept.manifest) as Manifest, (pack, item) => packs[pack][item])
  }

  keep(commit: string, base: Index, beside: Index): void {
    if (![...base.entries.values()].every(isComplete)) return
    const places = new Map(listSections(beside.records).map((sections, item) => [sections, item]))
    const own: Uint8Array[] = []
    const placeOf = (sections: Sections): Place => {
      if (places.has(sections)) return [0, places.get(sections) as number]
      const parts = Array.from({ length: sections.count }, (_, part) => sections.read(part))
      return [1, own.push(joinSections(parts).bytes) - 1]
    }
    const manifest = JSON.stringify(toManifest({ ...base, spare: new Map() }, [], placeOf))
    this.tables.put('index', identityOf(commit, beside), { manifest, own } satisfies Kept)
  }

  /** A commit borrows the tables of `lender` that it lacks, and displaces none of them. */
  shelfFor(commit: string | undefined, base: Index, config: Config, lender: TableStore): Shelf {
    const [own, lent] = [this.tables, lender].map((tables) => tables.shelfFor(base, config))
    return {
      get whole() {
        return own.whole
      },
      stampOf: own.stampOf,
      digest: own.digest,
      get: <Table>(name: string, inputs: string) =>
        own.get<Table>(name, `${commit} ${inputs}`) ?? lent.get<Table>(name, inputs),
      put: (name, inputs, table) => own.put(name, `${commit} ${inputs}`, table),
    }
  }

  close(): void {
    this.tables.close()
  }
}

function listSections({ languages, shared, files, texts }: GraphRecords): Sections[] {
  const all = [...Object.values(languages), shared]
  for (const { facts, links } of files) all.push(facts.sections, links)
  for (const { text } of texts) all.push(text.sections)
  return all
}

/** Links name files by ids, which depend on how an index came about and not only on its files. */
function identityOf(
  commit: string,
  { records: { languages, files, texts }, entries, texts: textEntries, seal }: Index,
): string {
  const lines = [
    commit,
    seal,
    ...Object.keys(languages),
    ...files.map(({ path, id, facts }) => `${path} ${id} ${entries.get(path)?.key} ${isComplete({ facts })}`),
    ...texts.map(({ path }) => `${path} ${textEntries.get(path)?.key}`),
  ]
  return createHash('sha1').update(lines.join('\0')).digest('hex')
}
