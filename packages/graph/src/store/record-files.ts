import { parseId } from '@codemap/core'
import { appendTo, listsRoutes, lowerBound, type Shelf } from '@codemap/core/internal'
import type { EntryPoints } from '../frameworks/entry-rules.js'
import { FilePaths } from '../frameworks/file-paths.js'
import { Frameworks } from '../frameworks/frameworks.js'
import { NotedFile } from '../frameworks/noted-file.js'
import { type Prints, printsOf } from '../mend/prints.js'
import { readNumbers } from '../records/pack-links.js'
import { type FileRecord, type GraphRecords, LinksSection, type PackedFacts } from '../records/records.js'
import { Code, NO_FILE, Row, ranksOf } from '../records/rows.js'
import { FileView, type ForeignRows } from './file-view.js'

/** The source files of a graph, and the few tables that span them. A file's rank is its position in `sources`. */
export class RecordFiles {
  readonly sources: FileRecord[]
  readonly manifests: FileRecord[]
  readonly frameworks: Frameworks
  readonly paths: FilePaths
  /** By id. */
  readonly ranks: Int32Array
  /** The position of each file's own node, and last the count of nodes. */
  readonly starts: Int32Array
  private readonly views: (FileView | undefined)[]
  private readonly noted: (NotedFile | undefined)[]
  private byPath?: Map<string, number>
  private foreign?: Map<number, ForeignRows>
  private referrers?: Map<number, number[]>
  private code?: string
  private notedRanks?: number[]
  private allPrints?: Prints

  constructor(
    private readonly records: GraphRecords,
    entryPoints?: EntryPoints,
    readonly shelf?: Shelf,
  ) {
    this.frameworks = new Frameworks(this, entryPoints)
    this.manifests = records.files.filter(({ facts }) => facts.header.language === 'manifest')
    this.sources = records.files.filter(({ facts }) => facts.header.language !== 'manifest')
    this.ranks = ranksOf(this.sources)
    this.views = new Array(this.sources.length)
    this.noted = new Array(this.sources.length)
    this.paths = new FilePaths(this.sources)
    this.starts = new Int32Array(this.sources.length + 1)
    for (let rank = 0; rank < this.sources.length; rank++)
      this.starts[rank + 1] = this.starts[rank] + this.sources[rank].facts.header.symbolCount + 1
  }

  get texts(): GraphRecords['texts'] {
    return this.records.texts
  }

  /** The ranks of the files that have routes, beans or messages. */
  get withNotes(): number[] {
    this.notedRanks ??= [...this.sources.keys()].filter((rank) => this.sources[rank].facts.header.frameworks)
    return this.notedRanks
  }

  get prints(): Prints {
    this.allPrints ??= printsOf(this)
    return this.allPrints
  }

  /** Stands for the code alone, and so outlasts an edit of comments, layout, text or templates. */
  get codeDigest(): string {
    this.code ??= this.digestOf(({ header }) => `${header.code}`)
    return this.code
  }

  /** Stands for the manifests, the text files that declare routes, the paths and roles of the source files, and a part of their facts. */
  digestOf(partOf: (facts: PackedFacts) => string): string {
    const { shelf } = this
    const schemas = this.texts.filter(({ path, text }) => text.header.format === 'protobuf' || listsRoutes(path))
    const lines = [
      ...this.sources.map(({ path, role, facts }) => `${path} ${role} ${partOf(facts)}`),
      ...[...this.manifests, ...schemas].map(({ path }) => `${path} ${shelf?.stampOf(path)}`),
    ]
    return shelf?.digest(lines.join('\0')) ?? ''
  }

  at(rank: number): FileView {
    const record = this.sources[rank]
    this.views[rank] ??= new FileView(record, this.foreignRows().get(record.id), this.ranks, (entries) =>
      this.frameworks.mark(rank, entries),
    )
    return this.views[rank]
  }

  notedAt(rank: number): NotedFile {
    this.noted[rank] ??= new NotedFile(rank, this)
    return this.noted[rank]
  }

  /** The file of the node at a position. */
  rankOf(position: number): number {
    return lowerBound(this.starts, position + 1) - 1
  }

  withId(id: number): FileView {
    return this.at(this.ranks[id])
  }

  withPath(path: string): FileView | undefined {
    return this.has(path) ? this.at(this.byPath?.get(path) as number) : undefined
  }

  has(path: string): boolean {
    this.byPath ??= new Map(this.sources.map((record, rank) => [record.path, rank]))
    return this.byPath.has(path)
  }

  /** The file of a node, and the node's place in it. */
  find(id: string): [view: FileView, place: number] | undefined {
    const view = typeof id === 'string' ? this.withPath(parseId(id).file) : undefined
    const place = view?.placeOf(id)
    return view && place !== undefined ? [view, place] : undefined
  }

  *all(): Iterable<FileView> {
    for (let rank = 0; rank < this.sources.length; rank++) yield this.at(rank)
  }

  /** In order, the files in which an edge to the file `id` may start. */
  referrersOf(id: number): FileView[] {
    if (!this.referrers) {
      this.referrers = new Map()
      for (const [rank, record] of this.sources.entries()) {
        const targets = new Set(readNumbers(record.links, 'targets')).add(record.id)
        const edges = this.foreignRows().get(record.id)?.edges ?? []
        for (let start = 0; start < edges.length; start += Row.width) targets.add(edges[start + Row.toFile])
        for (const target of targets) appendTo(this.referrers, target, rank)
      }
    }
    return (this.referrers.get(id) ?? []).map((rank) => this.at(rank))
  }

  private foreignRows(): Map<number, ForeignRows> {
    if (this.foreign) return this.foreign
    const foreign = new Map<number, ForeignRows>()
    for (const { id, links } of [...this.sources, { id: NO_FILE, links: this.records.shared }]) {
      if (links.isEmpty(LinksSection.foreign)) continue
      const rows = readNumbers(links, 'foreign')
      for (let start = 0; start < rows.length; start += Row.width) {
        const [origin, node, toFile, toNode, code] = rows.subarray(start, start + Row.width)
        const own = foreign.get(origin) ?? { edges: [], marks: [] }
        foreign.set(origin, own)
        own[code & Code.mark ? 'marks' : 'edges'].push(code & Code.atOrigin ? origin : id, node, toFile, toNode, code)
      }
    }
    this.foreign = foreign
    return foreign
  }
}
