import { type CodeNode, formatId, type Site } from '@codemap/core'
import { asNumbers, EDGE_KINDS, ENTRY_KINDS } from '@codemap/core/internal'
import { baseNameOf } from '../folders.js'
import { FileCode } from '../records/code.js'
import { readPositions, readStorageCalls, readSymbolDisplays, readWrites } from '../records/display.js'
import { readNumbers } from '../records/pack-links.js'
import { FactsSection, type FileRecord, Outline } from '../records/records.js'
import { Code, confidenceOf, MARKS, NO_FILE, provenanceOf, Row, siteOf, sortRows } from '../records/rows.js'
import { decodeJson } from '../records/sections.js'

/** The rows that other files, and the shared record, put on one file. An edge's `fromFile` is the file of its site. */
export interface ForeignRows {
  edges: number[]
  marks: number[]
}

const IMPORTS = EDGE_KINDS.indexOf('imports')
const REFERENCES = EDGE_KINDS.indexOf('references')
const ENTRY_OF_MARK = MARKS.map((mark) => ENTRY_KINDS.indexOf(mark))

type Uses = 'references' | 'imports'
type Access = 'call' | 'read' | 'write' | 'type'
const ACCESSES = { call: 'call', construct: 'call', inherit: 'type', type: 'type', value: 'read' } as const

/** One file of a graph. Each part is unpacked on first use and then kept, so a node is always the same object. */
export class FileView {
  private ownNode?: CodeNode
  private readCode?: FileCode
  private allNodes?: CodeNode[]
  private nameColumns: number[] = []
  private places?: Map<string, number>
  private allRows?: Int32Array
  private callRows?: Int32Array
  private origins?: Int32Array
  private allAccesses?: Access[]
  private readonly names: Partial<Record<Uses, string[]>> = {}
  private readonly positions: Partial<Record<Uses, Int32Array>> = {}

  constructor(
    readonly record: FileRecord,
    private readonly foreign: ForeignRows | undefined,
    private readonly ranks: Int32Array,
    private readonly markMore: (entries: Uint8Array) => void,
  ) {}

  get code(): FileCode {
    this.readCode ??= new FileCode(this.record.facts.sections.read(FactsSection.code))
    return this.readCode
  }

  get fileNode(): CodeNode {
    if (!this.ownNode) {
      const { path, role, facts } = this.record
      const { lineCount, language } = facts.header
      const [id, name] = [formatId(path), baseNameOf(path)]
      this.ownNode = { id, kind: 'file', name, file: path, startLine: 1, endLine: lineCount, role, language }
      const entry = this.foreign && MARKS[strongestMarks([this.foreign.marks], 1)[0]]
      if (entry) this.ownNode.entry = entry
    }
    return this.ownNode
  }

  /** The file's own node, and then its symbols. */
  get nodes(): CodeNode[] {
    this.allNodes ??= this.record.facts.header.symbolCount === 0 ? [this.fileNode] : this.readNodes()
    return this.allNodes
  }

  nodeAt(place: number): CodeNode {
    return place === 0 ? this.fileNode : this.nodes[place]
  }

  /** The files that an answer only points to are many, so their nodes are not made for the sake of an id or a name. */
  idAt(place: number): string {
    if (place === 0 || this.allNodes) return this.nodeAt(place).id
    return `${this.fileNode.id}#${this.code.symbols.at(place - 1).qualifiedName}`
  }

  nameAt(place: number): string {
    return place === 0 ? this.fileNode.name : this.code.symbols.at(place - 1).name
  }

  placeOf(id: string): number | undefined {
    if (id === this.fileNode.id) return 0
    if (!this.places) {
      this.places = new Map()
      for (let place = 1; place <= this.record.facts.header.symbolCount; place++)
        this.places.set(this.idAt(place), place)
    }
    return this.places.get(id)
  }

  /** For each node, a position in `ENTRY_KINDS`. */
  readEntries(): Uint8Array {
    const { links, facts } = this.record
    const marks = strongestMarks([readNumbers(links, 'marks'), this.foreign?.marks ?? []], facts.header.symbolCount + 1)
    const entries = marks.map((mark) => ENTRY_OF_MARK[mark])
    this.markMore(entries)
    return entries
  }

  /** The sorted rows of all edges that start here, but `contains`. */
  readRows(): Int32Array {
    const own = readNumbers(this.record.links, 'edges')
    return this.foreign?.edges.length ? sortRows([...own, ...this.foreign.edges], this.ranks) : own
  }

  readOutline(): Int32Array {
    return asNumbers(this.record.facts.sections.read(FactsSection.outline))
  }

  /** The sorted rows of all edges that start here. */
  get rows(): Int32Array {
    if (!this.allRows) {
      const { id, facts } = this.record
      const [stored, outline] = [this.readRows(), this.readOutline()]
      const rows = new Int32Array(stored.length + facts.header.symbolCount * Row.width)
      rows.set(stored)
      for (let node = 1, row = stored.length; row < rows.length; node++, row += Row.width) {
        rows[row + Row.fromFile] = rows[row + Row.toFile] = id
        rows[row + Row.fromNode] = outline[node * Outline.width + Outline.parent]
        rows[row + Row.toNode] = node
      }
      this.allRows = sortRows(rows, this.ranks)
    }
    return this.allRows
  }

  /** The rows of the calls that have no edge. */
  get calls(): Int32Array {
    this.callRows ??= readNumbers(this.record.links, 'calls')
    return this.callRows
  }

  /** The calls of a node that have no edge, and look like a use of a database. */
  storageCallsOf(place: number): Site[] {
    const spellings = readStorageCalls(this.record.facts.sections.read(FactsSection.display))
    const rows = spellings.size > 0 ? this.calls : []
    const sites: Site[] = []
    for (let start = 0; start < rows.length; start += Row.width) {
      const code = rows[start + Row.code]
      const name = spellings.get(siteOf(code))
      if (name === undefined || rows[start + Row.fromNode] !== place || rows[start + Row.toFile] !== NO_FILE) continue
      const { line, column } = this.useAt('references', siteOf(code))
      sites.push({ file: this.record.path, line, column, name, provenance: 'guessed', confidence: 0.5 })
    }
    return sites.sort((a, b) => a.line - b.line || a.column - b.column)
  }

  /** Where the rows that start at a node, or at any after it, begin. */
  firstRowOf(place: number): number {
    if (!this.origins) {
      const { rows } = this
      this.origins = new Int32Array(this.record.facts.header.symbolCount + 2)
      for (let start = 0; start < rows.length; start += Row.width)
        this.origins[rows[start + Row.fromNode] + 1] += Row.width
      for (let node = 1; node < this.origins.length; node++) this.origins[node] += this.origins[node - 1]
    }
    return this.origins[place]
  }

  /** The site of an edge's row. `origin` is the place of the node that it starts from. */
  siteAt(code: number, origin: number): Site {
    const { name, line, column } =
      code & Code.atOrigin
        ? this.nameOf(origin)
        : this.useAt((code & Code.kind) === IMPORTS ? 'imports' : 'references', siteOf(code))
    const [provenance, confidence] = [provenanceOf(code), confidenceOf(code)]
    const site: Site = { file: this.record.path, line, column, name, provenance, confidence }
    const access = (code & Code.kind) === REFERENCES && !(code & Code.atOrigin) && this.accesses[siteOf(code)]
    if (access === 'read' || access === 'write') site.access = access
    if (code & Code.exact) site.exact = true
    if (code & Code.contradicted) site.contradicted = true
    return site
  }

  /** By reference, what it does with its name. */
  get accesses(): Access[] {
    if (!this.allAccesses) {
      const { sections } = this.record.facts
      const writes = readWrites(sections.read(FactsSection.display))
      this.allAccesses = this.code
        .readReferences()
        .map(({ kind }, index) => (writes.has(index) ? 'write' : ACCESSES[kind]))
    }
    return this.allAccesses
  }

  useAt(of: Uses, index: number): Pick<Site, 'name' | 'line' | 'column'> {
    const { code } = this
    const positions = this.positionsOf(of)
    this.names[of] ??=
      of === 'imports' ? code.imports.map(({ specifier }) => specifier) : code.readReferences().map(({ name }) => name)
    return { name: this.names[of][index], line: positions[2 * index], column: positions[2 * index + 1] }
  }

  /** The indexes of the references on some lines. */
  referencesOn(lines: ReadonlySet<number>): number[] {
    const [positions, found] = [this.positionsOf('references'), [] as number[]]
    for (let at = 0; at < positions.length; at += 2) if (lines.has(positions[at])) found.push(at / 2)
    return found
  }

  nameOf(place: number): Pick<Site, 'name' | 'line' | 'column'> {
    const { name, line = 1 } = this.nodes[place]
    return { name, line, column: this.nameColumns[place - 1] ?? 0 }
  }

  private positionsOf(of: Uses): Int32Array {
    this.positions[of] ??= readPositions(this.record.facts.sections.read(FactsSection.display), of)
    return this.positions[of]
  }

  private readNodes(): CodeNode[] {
    const { path: file, role, facts } = this.record
    const symbols = [...this.code.symbols]
    const displays = readSymbolDisplays(facts.sections.read(FactsSection.display))
    const docs = decodeJson<string[]>(facts.sections.read(FactsSection.docs))
    const entries = this.readEntries()
    const { fileNode } = this
    const ids = symbols.map(({ qualifiedName }) => `${fileNode.id}#${qualifiedName}`)
    this.nameColumns = displays.map(({ column }) => column)
    const nodes = symbols.map(({ kind, name, parent, visibility, heading, test }, index) => {
      const { startLine, endLine, line, signature, declarations, complexity } = displays[index]
      const node: CodeNode = {
        id: ids[index],
        kind,
        name,
        file,
        startLine,
        endLine,
        role: test ? 'test' : role,
        parent: parent === undefined ? fileNode.id : ids[parent],
        line,
        signature,
        visibility,
      }
      if (declarations) node.declarations = declarations.map((span) => ({ file, ...span }))
      if (heading) node.heading = heading
      if (docs[index]) node.doc = docs[index]
      if (complexity) node.complexity = complexity
      if (entries[index + 1]) node.entry = ENTRY_KINDS[entries[index + 1]]
      return node
    })
    return [fileNode, ...nodes]
  }
}

function strongestMarks(lists: ArrayLike<number>[], nodeCount: number): Uint8Array {
  const marks = new Uint8Array(nodeCount)
  for (const rows of lists) {
    for (let start = 0; start < rows.length; start += Row.width) {
      const [node, mark] = [rows[start + Row.fromNode], rows[start + Row.code] & Code.kind]
      if (node < nodeCount && (marks[node] === 0 || mark < marks[node])) marks[node] = mark
    }
  }
  return marks
}
