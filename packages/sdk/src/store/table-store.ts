import { createHash } from 'node:crypto'
import type { KeepTable } from '@codemap/cochange/internal'
import type { Shelf } from '@codemap/graph/records'
import type { Config } from '../config.js'
import { attempt } from '../files/attempt.js'
import type { Index } from '../indexing/entries.js'
import { AS_TABLE, type CacheFolder } from './cache-folder.js'

/** Set by the build to a hash of the sources that derive tables. */
declare const TABLES_FINGERPRINT: string | undefined

const VERSION = `${typeof TABLES_FINGERPRINT === 'string' ? TABLES_FINGERPRINT : 'unbuilt'} ${process.versions.v8}`
const digest = (text: string): string => createHash('sha1').update(text).digest('hex')

/** The latest of each table that was derived from an index, or from history. They are written on `close`, to keep that off an answer's way. */
export class TableStore {
  private readonly tables = new Map<string, { version: string; table: unknown; isNew: boolean }>()

  /** `owner` starts the names of its files, and `version` stands for what all its tables depend on. */
  constructor(
    private readonly folder: CacheFolder | undefined,
    private readonly owner: string,
    private readonly version: string,
  ) {}

  shelfFor({ entries, texts, seal, records }: Index, { entryPoints }: Config): Shelf {
    const settings = `${seal} ${JSON.stringify(entryPoints)}`
    const stampOf = (path: string): string | undefined => (entries.get(path) ?? texts.get(path))?.key
    let whole: string | undefined
    return {
      get whole() {
        // The records are in one order, however the index came about.
        whole ??= digest([...records.files, ...records.texts].map(({ path }) => `${path} ${stampOf(path)}`).join('\0'))
        return whole
      },
      stampOf,
      digest,
      get: <Table>(name: string, inputs: string) => this.get<Table>(name, `${settings} ${inputs}`),
      put: (name, inputs, table) => this.put(name, `${settings} ${inputs}`, table),
    }
  }

  /** For tables that depend on `inputs` alone. */
  keeper(inputs: string): KeepTable {
    return <Table>(name: string, make: () => Table): Table => {
      if (this.get(name, inputs) === undefined) this.put(name, inputs, make())
      return this.get(name, inputs) as Table
    }
  }

  get<Table>(name: string, inputs: string): Table | undefined {
    const version = this.versionFor(inputs)
    const known = this.tables.get(name)
    if (known?.version === version) return known.table as Table
    const table = this.folder?.read<Table>(this.fileFor(name), version, AS_TABLE)
    if (table !== undefined) this.tables.set(name, { version, table, isNew: false })
    return table
  }

  put(name: string, inputs: string, table: unknown): void {
    this.tables.set(name, { version: this.versionFor(inputs), table, isNew: true })
  }

  close(): void {
    const { folder } = this
    for (const [name, { version, table, isNew }] of this.tables) {
      if (!isNew || !folder?.writable) continue
      // One that cannot be written is made again next time.
      attempt(() => {
        folder.write(this.fileFor(name), version, table, AS_TABLE)
        for (const draft of folder.finishedFilesOf(this.fileFor(name))) folder.remove(draft)
      })
    }
    this.tables.clear()
  }

  private versionFor(inputs: string): string {
    return `${VERSION} ${this.version} ${inputs}`
  }

  private fileFor(name: string): string {
    return `table_${this.owner}_${name}`
  }
}
