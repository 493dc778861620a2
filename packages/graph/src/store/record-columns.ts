import type { CodeNode, Route, Site } from '@codemap/core'
import {
  BY_STRUCTURE,
  type EdgeColumns,
  emptyNodeColumns,
  type GraphColumns,
  hashText,
  type Jump,
  type NodeColumns,
  ROLES,
  stored,
  TermTable,
} from '@codemap/core/internal'
import { Dispatches } from '../dispatch/dispatches.js'
import type { Observations } from '../dispatch/observations.js'
import { FactsSection, Outline } from '../records/records.js'
import { Code, confidenceOf, Row } from '../records/rows.js'
import { unpackSteps } from '../records/sections.js'
import type { RecordFiles } from './record-files.js'

const TEST = ROLES.indexOf('test')

interface NodeTables {
  nodes: NodeColumns
  nameHashes: Int32Array
}

/** A graph's columns, copied from the rows of its records. */
export class RecordColumns implements GraphColumns {
  readonly paths: string[]
  readonly fileStarts: Int32Array
  readonly results = new Map<unknown, unknown>()
  readonly dispatches: Dispatches
  readonly shelved: GraphColumns['shelved']
  private allRoutes?: Route[]
  private nodeTables?: NodeTables
  private edgeColumns?: EdgeColumns

  constructor(
    private readonly files: RecordFiles,
    private readonly observations?: Observations,
  ) {
    this.paths = files.sources.map(({ path }) => path)
    this.fileStarts = files.starts
    this.shelved = files.shelf && { shelf: files.shelf, prefix: 'source_' }
    this.dispatches = new Dispatches(files, this, observations)
  }

  get nodes(): NodeColumns {
    return this.tables.nodes
  }

  get edges(): EdgeColumns {
    if (!this.edgeColumns) {
      const edges = stored(
        this,
        'edges',
        () => this.readEdges(),
        () => this.files.codeDigest,
      )
      this.edgeColumns = this.observations?.addTo(edges) ?? edges
    }
    return this.edgeColumns
  }

  jumps(): readonly Jump[] {
    return this.dispatches.wired
  }

  observed(): readonly Jump[] {
    return this.observations?.all ?? []
  }

  routes(): Route[] {
    this.allRoutes ??= this.files.frameworks.routes(this)
    return this.allRoutes
  }

  handlers(): [path: string, handler: number][] {
    return this.files.frameworks.found.flatMap(({ path, handler }): [string, number][] =>
      handler === undefined ? [] : [[path, handler]],
    )
  }

  storageCallsOf(position: number): Site[] {
    const rank = this.nodes.file[position]
    return this.files.at(rank).storageCallsOf(position - this.fileStarts[rank])
  }

  statementsOf(file: number): Int32Array {
    return unpackSteps(this.files.sources[file].facts.sections.read(FactsSection.statements))
  }

  termsOf(file: number): TermTable {
    return new TermTable(this.files.sources[file].facts.sections.read(FactsSection.terms))
  }

  nodeAt(position: number): CodeNode {
    const rank = this.files.rankOf(position)
    return this.files.at(rank).nodeAt(position - this.fileStarts[rank])
  }

  idAt(position: number): string {
    const rank = this.files.rankOf(position)
    return this.files.at(rank).idAt(position - this.fileStarts[rank])
  }

  nameAt(position: number): string {
    const rank = this.files.rankOf(position)
    return this.files.at(rank).nameAt(position - this.fileStarts[rank])
  }

  positionOf(id: string): number | undefined {
    const [view, place = 0] = this.files.find(id) ?? []
    return view && this.fileStarts[this.files.ranks[view.record.id]] + place
  }

  positionsNamed(name: string): number[] {
    const hashes = this.tables.nameHashes
    const hash = hashText(name)
    const found: number[] = []
    for (let position = hashes.indexOf(hash); position >= 0; position = hashes.indexOf(hash, position + 1))
      found.push(position)
    return found
  }

  private get tables(): NodeTables {
    this.nodeTables ??= stored(this, 'nodes', () => this.readNodes())
    return this.nodeTables
  }

  private readNodes(): NodeTables {
    const count = this.fileStarts[this.paths.length]
    const tables = { nodes: emptyNodeColumns(count), nameHashes: new Int32Array(count) }
    for (let rank = 0; rank < this.paths.length; rank++) this.copyNodes(rank, tables)
    return tables
  }

  private readEdges(): EdgeColumns {
    const all = Array.from(this.files.all(), (view) => view.readRows())
    const most = all.reduce((sum, rows) => sum + rows.length / Row.width, 0)
    const starts = new Int32Array(this.fileStarts[this.paths.length] + 1)
    const edges = { starts, to: new Int32Array(most), kind: new Uint8Array(most), weight: new Float32Array(most) }
    let count = 0
    for (let rank = 0; rank < all.length; rank++) count = this.copyEdges(rank, all[rank], edges, count)
    const { to, kind, weight } = edges
    return { starts, to: to.subarray(0, count), kind: kind.subarray(0, count), weight: weight.subarray(0, count) }
  }

  private copyNodes(rank: number, { nodes, nameHashes }: NodeTables): void {
    const view = this.files.at(rank)
    const first = this.fileStarts[rank]
    const outline = view.readOutline()
    const entries = view.readEntries()
    const role = ROLES.indexOf(view.record.role)
    for (let place = 0, row = 0; row < outline.length; place++, row += Outline.width) {
      const position = first + place
      const traits = outline[row + Outline.traits]
      nameHashes[position] = outline[row + Outline.nameHash]
      nodes.file[position] = rank
      nodes.parent[position] = place === 0 ? -1 : first + outline[row + Outline.parent]
      nodes.kind[position] = traits & 31
      nodes.visibility[position] = (traits >> 5) & 7
      nodes.role[position] = traits & 256 ? TEST : role
      nodes.entry[position] = entries[place]
      nodes.complexity[position] = outline[row + Outline.complexity]
      nodes.lineCount[position] = outline[row + Outline.lineCount]
      nodes.docLength[position] = outline[row + Outline.docLength]
      nodes.signatureLength[position] = outline[row + Outline.signatureLength]
      nodes.termCount[position] = outline[row + Outline.termCount]
    }
  }

  /** Gives the count of edges after those of this file. */
  private copyEdges(rank: number, rows: Int32Array, { starts, to, kind, weight }: EdgeColumns, before: number): number {
    const { fileStarts } = this
    const { ranks } = this.files
    let count = before
    let row = 0
    for (let position = fileStarts[rank], place = 0; position < fileStarts[rank + 1]; position++, place++) {
      let sum = 0
      for (const first = count; row < rows.length && rows[row + Row.fromNode] === place; row += Row.width) {
        const target = fileStarts[ranks[rows[row + Row.toFile]]] + rows[row + Row.toNode]
        const code = rows[row + Row.code]
        if (count === first || to[count - 1] !== target || ((kind[count - 1] ^ code) & Code.kind) !== 0) {
          to[count++] = target
          sum = 0
        }
        sum += confidenceOf(code)
        kind[count - 1] |= (code & Code.kind) | (code & Code.structure ? BY_STRUCTURE : 0)
        weight[count - 1] = sum
      }
      starts[position + 1] = count
    }
    return count
  }
}
