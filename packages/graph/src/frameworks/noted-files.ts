/**
 * The notes of each file, and what their cells lead to. It reads records alone and makes no node, since a node's
 * `entry` depends on what is found here.
 *
 * @module
 */
import {
  appendTo,
  type Cell,
  EDGE_KINDS,
  type FrameworkNotes,
  lowerBound,
  type PathNote,
  type UrlNote,
} from '@codemap/core/internal'
import { type CodeReference, type CodeSymbol, FileCode } from '../records/code.js'
import { readFrameworkNotes } from '../records/display.js'
import { FactsSection } from '../records/records.js'
import { Code, Row, siteOf } from '../records/rows.js'
import type { RecordFiles } from '../store/record-files.js'

const [IMPORTS, INHERITS, OVERRIDES] = (['imports', 'inherits', 'overrides'] as const).map((kind) =>
  EDGE_KINDS.indexOf(kind),
)
const DEEPEST = 12

export class NotedFile {
  readonly notes: Partial<FrameworkNotes>
  readonly code: FileCode
  /** The position of its own node. */
  readonly first: number
  /** By `r` or `i` cell, the position that it leads to. */
  private readonly targets = new Map<Cell, number>()
  /** By the position of a type or a method: those that it inherits from or overrides. */
  readonly bases = new Map<number, number[]>()
  private readonly fallbacks: Map<Cell, Cell>
  private unpacked?: CodeReference[]
  private owned?: Map<number, number[]>
  private members?: Map<string, number>
  private urls?: Map<number, NonNullable<FrameworkNotes['urls']>>

  constructor(
    readonly rank: number,
    private readonly all: NotedFiles,
  ) {
    const { files } = all
    const { sections } = files.sources[rank].facts
    this.notes = readFrameworkNotes(sections.read(FactsSection.display))
    this.code = new FileCode(sections.read(FactsSection.code))
    this.first = files.starts[rank]
    this.fallbacks = new Map(this.notes.fallbacks)
    const rows = files.at(rank).readRows()
    for (let row = 0; row < rows.length; row += Row.width) {
      const code = rows[row + Row.code]
      const kind = code & Code.kind
      const target = files.starts[files.ranks[rows[row + Row.toFile]]] + rows[row + Row.toNode]
      if (kind === INHERITS || kind === OVERRIDES) appendTo(this.bases, this.first + rows[row + Row.fromNode], target)
      const isOwn = rows[row + Row.fromFile] === files.sources[rank].id
      if (isOwn && !(code & (Code.synthesized | Code.atOrigin | Code.contradicted)))
        this.targets.set(`${kind === IMPORTS ? 'i' : 'r'}${siteOf(code)}`, target)
    }
  }

  get references(): CodeReference[] {
    this.unpacked ??= this.code.readReferences()
    return this.unpacked
  }

  get role(): string {
    return this.all.files.sources[this.rank].role
  }

  /** The position of the node that a cell names. */
  nodeOf(cell: Cell): number | undefined {
    if (cell[0] === 'n') return this.first + Number.parseInt(cell.slice(1), 10)
    return cell[0] === 'm' ? this.all.fileEndingIn(cell.slice(1), this.rank) : this.targets.get(cell.split('.')[0])
  }

  /** The first symbol of a name directly inside a node of this file. */
  childOf(node: number, name: string): number | undefined {
    this.members ??= new Map(
      [...this.code.symbols]
        .map(({ name, parent = -1 }, index) => [`${parent + 1} ${name}`, index + 1] as const)
        .reverse(),
    )
    const place = this.members.get(`${node - this.first} ${name}`)
    return place === undefined ? undefined : this.first + place
  }

  /** The URLs that a node of this file holds under some keys. */
  urlsIn(node: number, keys: string): UrlNote[] {
    if (!this.urls) {
      this.urls = new Map()
      for (const note of this.notes.urls ?? []) appendTo(this.urls, this.first + note[0], note)
    }
    return this.urls.get(node)?.flatMap((note) => (note[1] === keys ? [note[2]] : [])) ?? []
  }

  /** The indices of the references that a node of this file makes itself. */
  referencesBy(node: number): number[] {
    if (!this.owned) {
      this.owned = new Map()
      for (const [index, { owner = -1 }] of this.references.entries())
        appendTo(this.owned, this.first + owner + 1, index)
    }
    return this.owned.get(node) ?? []
  }

  /** A name for a cell that is the same in every file. */
  keyOf(given: Cell): string {
    let cell = given
    for (let step = 0; step < this.fallbacks.size && this.nodeOf(cell) === undefined; step++)
      cell = this.fallbacks.get(cell) ?? cell
    const node = this.nodeOf(cell)
    if (node === undefined) return cell[0] === 'g' ? cell : `${this.rank} ${cell}`
    return `${node}${cell[0] === 'm' ? '' : cell.replace(/^\w+/, '')}`
  }

  textOf(path: PathNote, depth = 0): string {
    const constantOf = (reference: number): string | undefined => {
      const node = depth < DEEPEST ? this.nodeOf(`r${reference}`) : undefined
      const file = node === undefined ? undefined : this.all.around(node)
      const value = file?.notes.constants?.find(([place]) => file.first + place === node)
      return value && file?.textOf(value[1], depth + 4)
    }
    return path
      .map((part) => (typeof part === 'string' ? part : (constantOf(part.reference) ?? `\${${part.name}}`)))
      .join('')
  }
}

export class NotedFiles {
  /** The files that have routes, beans or messages. What tests set up is not what the program serves. */
  readonly noted: NotedFile[]
  readonly flags: Set<string>
  private readonly opened = new Map<number, NotedFile>()
  private readonly lines = new Map<number, number[]>()
  private readonly declarers = new Map<string, Map<number, number | undefined>>()
  private overriders?: Map<number, number[]>
  private byName?: Map<string, number[]>

  constructor(readonly files: RecordFiles) {
    this.noted = files.sources.flatMap(({ facts, role }, rank) =>
      facts.header.frameworks && role !== 'test' ? this.at(rank) : [],
    )
    this.flags = new Set(this.noted.flatMap(({ notes }) => notes.flags ?? []))
  }

  /** The files that may send requests, jobs or signals, tests among them. */
  get asking(): NotedFile[] {
    return this.files.sources.flatMap(({ facts, role }, rank) =>
      facts.header.requests && role !== 'vendored' ? this.at(rank) : [],
    )
  }

  /** The files that have been read so far. */
  get openedRanks(): number[] {
    return [...this.opened.keys()]
  }

  at(rank: number): NotedFile {
    if (!this.opened.has(rank)) this.opened.set(rank, new NotedFile(rank, this))
    return this.opened.get(rank) as NotedFile
  }

  around(node: number): NotedFile {
    return this.at(lowerBound(this.files.starts, node + 1) - 1)
  }

  /** `undefined` for a file. */
  symbolAt(node: number): CodeSymbol | undefined {
    const { code, first } = this.around(node)
    return node === first ? undefined : code.symbols.at(node - first - 1)
  }

  parentOf(node: number): number {
    return this.around(node).first + (this.symbolAt(node)?.parent ?? -1) + 1
  }

  /** The type that a construction makes, or the class that a file is there for. */
  typeOf(node: number): number {
    const symbol = this.symbolAt(node)
    if (symbol) return symbol.kind === 'constructor' ? this.parentOf(node) : node
    const { code, rank } = this.around(node)
    const plain = (name: string): string => name.replace(/.*[/:]|\.\w+$|_/g, '').toLowerCase()
    const names = [...code.symbols].map(({ kind, name }) => (kind === 'class' ? plain(name) : undefined))
    const named = names.indexOf(plain(this.files.sources[rank].path))
    return node + (named < 0 ? names.findIndex((name) => name !== undefined) : named) + 1
  }

  /** A node and all that it inherits from or overrides, nearest first. */
  lineOf(node: number): readonly number[] {
    if (!this.lines.has(node)) {
      const line = new Set([node])
      for (const each of line) for (const base of this.around(each).bases.get(each) ?? []) line.add(base)
      this.lines.set(node, [...line])
    }
    return this.lines.get(node) as number[]
  }

  /** The methods, in files with notes, that override one directly. */
  overridersOf(method: number): number[] {
    if (!this.overriders) {
      this.overriders = new Map()
      for (const { bases } of this.noted)
        for (const [node, above] of bases) for (const base of above) appendTo(this.overriders, base, node)
    }
    return this.overriders.get(method) ?? []
  }

  memberOf(type: number, name: string): number | undefined {
    for (const owner of this.lineOf(type)) {
      const member = this.around(owner).childOf(owner, name)
      if (member !== undefined) return member
    }
    return undefined
  }

  /** The nearest class in a type's line that declares a member, or that assigns a URL to it. */
  declarerOf(type: number, name: string): number | undefined {
    const known = this.declarers.get(name) ?? new Map<number, number | undefined>()
    if (!known.has(type)) {
      const declarer = this.lineOf(type).find((owner) => {
        const file = this.around(owner)
        return file.childOf(owner, name) !== undefined || file.urlsIn(owner, `.${name}`).length > 0
      })
      this.declarers.set(name, known.set(type, declarer))
    }
    return known.get(type)
  }

  /** The names of all that a type inherits from, in the repository or not. */
  baseNamesOf(type: number): string[] {
    return this.lineOf(type).flatMap((owner) => {
      return this.referencesOf(owner).flatMap(({ kind, name }) => (kind === 'inherit' ? name : []))
    })
  }

  /** The other nodes that a symbol's own references lead to. */
  targetsOf(node: number): number[] {
    const file = this.around(node)
    return file
      .referencesBy(node)
      .flatMap((index) => file.nodeOf(`r${index}`) ?? [])
      .filter((each) => each !== node)
  }

  /** The references that a symbol makes itself. */
  referencesOf(node: number): CodeReference[] {
    const file = this.around(node)
    return file.referencesBy(node).map((index) => file.references[index])
  }

  /** The node of the file whose path ends so, but for its extension. Of several, the nearest to the file `from`. */
  fileEndingIn(end: string, from: number): number | undefined {
    const stemOf = (rank: number): string => this.files.sources[rank].path.replace(/(\/__init__)?\.\w+$/, '')
    if (!this.byName) {
      this.byName = new Map()
      for (const rank of this.files.sources.keys()) appendTo(this.byName, stemOf(rank).replace(/.*\//, ''), rank)
    }
    const found = (this.byName.get(end.replace(/.*\//, '')) ?? []).filter((rank) =>
      `/${stemOf(rank)}`.endsWith(`/${end}`),
    )
    const [best] = found.sort(
      (a, b) => this.nearness(b, from) - this.nearness(a, from) || stemOf(a).length - stemOf(b).length,
    )
    return best === undefined ? undefined : this.files.starts[best]
  }

  /** How many folders two files share. */
  nearness(first: number, second: number): number {
    const [own, other] = [first, second].map((rank) => this.files.sources[rank].path.split('/').slice(0, -1))
    const differs = own.findIndex((folder, index) => folder !== other[index])
    return differs < 0 ? own.length : differs
  }
}
