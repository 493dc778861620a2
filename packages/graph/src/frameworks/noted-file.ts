/**
 * The notes of one file, and what their cells lead to. It reads records alone and makes no node, since a node's `entry`
 * depends on what is found here. Each part is unpacked when it is first asked for.
 *
 * @module
 */
import { appendTo, type Cell, EDGE_KINDS, type FrameworkNotes, hashText } from '@codemap/core/internal'
import type { CodeReference, FileCode } from '../records/code.js'
import { readFrameworkNotes } from '../records/display.js'
import { FactsSection, Outline } from '../records/records.js'
import { Code, Row, siteOf } from '../records/rows.js'
import type { RecordFiles } from '../store/record-files.js'

export type NoteKind = keyof FrameworkNotes | 'any'

/** The notes that are about one node. */
export type NodeNotes = Pick<FrameworkNotes, 'accepts' | 'constants' | 'hooks' | 'requests' | 'urls'>

const [IMPORTS, INHERITS, OVERRIDES] = (['imports', 'inherits', 'overrides'] as const).map((kind) =>
  EDGE_KINDS.indexOf(kind),
)

export class NotedFile {
  /** The position of its own node. */
  readonly first: number
  private readNotes?: Partial<FrameworkNotes>
  private readOutline?: Int32Array
  private readReferences?: CodeReference[]
  /** By twice the index of a reference, or one more than twice that of an import: the position that it leads to. */
  private targets?: Map<number, number>
  private readBases?: Map<number, number[]>
  private fallbacks?: Map<Cell, Cell>
  private owned?: Map<number, number[]>
  /** By the place of a node, and then by the hash of a name: the places of its members. */
  private members?: Map<number, number[]>[]
  private byNode?: Map<number, NodeNotes>

  constructor(
    readonly rank: number,
    private readonly files: RecordFiles,
  ) {
    this.first = files.starts[rank]
  }

  get notes(): Partial<FrameworkNotes> {
    this.readNotes ??= readFrameworkNotes(this.files.sources[this.rank].facts.sections.read(FactsSection.display))
    return this.readNotes
  }

  get code(): FileCode {
    return this.files.at(this.rank).code
  }

  get outline(): Int32Array {
    this.readOutline ??= this.files.at(this.rank).readOutline()
    return this.readOutline
  }

  get references(): CodeReference[] {
    this.readReferences ??= this.code.readReferences()
    return this.readReferences
  }

  get role(): string {
    return this.files.sources[this.rank].role
  }

  /** It may send requests, jobs or signals, as a test may too. */
  get isAsking(): boolean {
    return this.files.sources[this.rank].facts.header.requests === true && this.role !== 'vendored'
  }

  /** By the position of a type or a method: those that it inherits from or overrides. */
  get bases(): Map<number, number[]> {
    if (this.readBases) return this.readBases
    const { starts, ranks } = this.files
    const rows = this.files.at(this.rank).readRows()
    this.readBases = new Map()
    for (let row = 0; row < rows.length; row += Row.width) {
      const kind = rows[row + Row.code] & Code.kind
      if (kind !== INHERITS && kind !== OVERRIDES) continue
      const base = starts[ranks[rows[row + Row.toFile]]] + rows[row + Row.toNode]
      appendTo(this.readBases, this.first + rows[row + Row.fromNode], base)
    }
    return this.readBases
  }

  /** Whether it has notes of one of some kinds. What tests set up is not what the program serves. */
  has(lists: readonly NoteKind[]): boolean {
    const { frameworks } = this.files.sources[this.rank].facts.header
    return (
      frameworks !== undefined &&
      this.role !== 'test' &&
      lists.some((list) => list === 'any' || frameworks.includes(list))
    )
  }

  /** The position of the node that a cell names. */
  nodeOf(cell: Cell): number | undefined {
    if (cell[0] === 'm') return this.files.starts[this.files.paths.endingIn(cell.slice(1), this.rank) ?? -1]
    const index = Number.parseInt(cell.slice(1), 10)
    if (cell[0] === 'n') return this.first + index
    return cell[0] === 'r' ? this.targetOf(index) : cell[0] === 'i' ? this.targetAt(2 * index + 1) : undefined
  }

  /** The position that a reference leads to. */
  targetOf(reference: number): number | undefined {
    return this.targetAt(2 * reference)
  }

  /** The first symbol of a name directly inside a node of this file. */
  childOf(node: number, name: string, hash = hashText(name)): number | undefined {
    if (!this.members) {
      const { outline } = this
      this.members = []
      for (let row = Outline.width; row < outline.length; row += Outline.width) {
        const parent = outline[row + Outline.parent]
        this.members[parent] ??= new Map()
        appendTo(this.members[parent], outline[row + Outline.nameHash], row / Outline.width)
      }
    }
    const places = this.members[node - this.first]?.get(hash)
    const place = places?.find((each) => this.code.symbols.at(each - 1).name === name)
    return place === undefined ? undefined : this.first + place
  }

  notesOn(node: number): NodeNotes | undefined {
    if (!this.byNode) {
      const byNode = new Map<number, NodeNotes>()
      const at = (place: number): NodeNotes => {
        const notes = byNode.get(this.first + place) ?? {
          accepts: [],
          constants: [],
          hooks: [],
          requests: [],
          urls: [],
        }
        byNode.set(this.first + place, notes)
        return notes
      }
      const { accepts = [], constants = [], hooks = [], requests = [], urls = [] } = this.notes
      for (const note of accepts) at(note[0]).accepts.push(note)
      for (const note of constants) at(note[0]).constants.push(note)
      for (const note of hooks) at(note.controller).hooks.push(note)
      for (const note of requests) at(note.owner).requests.push(note)
      for (const note of urls) at(note[0]).urls.push(note)
      this.byNode = byNode
    }
    return this.byNode.get(node)
  }

  /** A hash of what `notesOn` says, which an edit elsewhere in the file leaves the same. */
  printOfNotesOn(node: number): number | undefined {
    const notes = this.notesOn(node)
    if (!notes) return undefined
    const printAt = (reference: number): number => this.files.prints.nodes[this.targetOf(reference) ?? -1]
    const placeless = [
      [...notes.accepts, ...notes.constants, ...notes.urls].map((note) => note.slice(1)),
      notes.hooks.map(({ controller, ...note }) => note),
      notes.requests.map(({ owner, site, ...note }) => [printAt(site), note]),
    ]
    // In `routes.beds.list`, each of the names has a reference.
    const resolved = (_: string, part: { reference?: number; name: string }): unknown =>
      part?.reference === undefined
        ? part
        : {
            ...part,
            reference: undefined,
            targets: part.name.split('.').map((_, back) => printAt((part.reference as number) - back)),
          }
    return hashText(JSON.stringify(placeless, resolved))
  }

  /** The indices of the references that a node of this file makes itself. */
  referencesBy(node: number): number[] {
    if (!this.owned) {
      this.owned = new Map()
      const { references, first } = this
      for (let index = 0; index < references.length; index++)
        appendTo(this.owned, first + (references[index].owner ?? -1) + 1, index)
    }
    return this.owned.get(node) ?? []
  }

  /** A name for a cell that is the same in every file. */
  keyOf(given: Cell): string {
    this.fallbacks ??= new Map(this.notes.fallbacks)
    let cell = given
    for (let step = 0; step < this.fallbacks.size && this.nodeOf(cell) === undefined; step++)
      cell = this.fallbacks.get(cell) ?? cell
    const node = this.nodeOf(cell)
    if (node === undefined) return cell[0] === 'g' ? cell : `${this.rank} ${cell}`
    return `${node}${cell[0] === 'm' ? '' : cell.replace(/^\w+/, '')}`
  }

  private targetAt(key: number): number | undefined {
    if (!this.targets) {
      const { starts, ranks, sources } = this.files
      const [rows, { id }] = [this.files.at(this.rank).readRows(), sources[this.rank]]
      this.targets = new Map()
      for (let row = 0; row < rows.length; row += Row.width) {
        const code = rows[row + Row.code]
        if (rows[row + Row.fromFile] !== id || code & (Code.synthesized | Code.atOrigin | Code.contradicted)) continue
        const target = starts[ranks[rows[row + Row.toFile]]] + rows[row + Row.toNode]
        this.targets.set(2 * siteOf(code) + Number((code & Code.kind) === IMPORTS), target)
      }
    }
    return this.targets.get(key)
  }
}
