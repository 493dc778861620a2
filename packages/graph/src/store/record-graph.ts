import {
  type CodeEdge,
  type CodeEdgeKind,
  type CodeGraph,
  type CodeNode,
  type OpenCall,
  parseId,
  type Site,
} from '@codemap/core'
import { appendTo, COLUMNS, checkCall, EDGE_KINDS, hashText, type Shelf } from '@codemap/core/internal'
import { type Observation, Observations, observedWeight } from '../dispatch/observations.js'
import type { EntryPoints } from '../frameworks/entry-rules.js'
import type { Overlay } from '../overlays/overlay.js'
import { readNumbers } from '../records/pack-links.js'
import { type FileRecord, type GraphRecords, Outline } from '../records/records.js'
import { Code, endOfEdge, NO_FILE, OPEN_CALLS, Row, siteOf } from '../records/rows.js'
import { checkLookup } from './check-lookup.js'
import { compareSites, edgeOf } from './edges.js'
import type { FileView } from './file-view.js'
import { HashIndex } from './hash-index.js'
import { RecordColumns } from './record-columns.js'
import { RecordFiles } from './record-files.js'

/** What overlays make of a graph. */
export interface Layers {
  /** The graph without them. */
  base: RecordGraph
  overlays: Overlay[]
  /** Its records, as a compiler corrects them. */
  records: GraphRecords
  observe?(): Observation[]
}

/** A graph that reads its records on demand, wherever they are. Making one reads nothing but their headers. */
export class RecordGraph implements CodeGraph {
  readonly views: RecordFiles
  private readonly observations?: Observations
  private columns?: RecordColumns
  private edgeTotal?: number
  private symbolsByName?: HashIndex
  private callsByName?: HashIndex
  /** By a file, and then by a place in it: the file and first row of each edge that ends there. */
  private readonly arriving = new Map<FileView, Map<number, [FileView, number][]>>()
  private readonly callsByCaller = new Map<FileView, Map<string, OpenCall[]>>()

  constructor(
    readonly records: GraphRecords,
    readonly entryPoints?: EntryPoints,
    readonly layers?: Layers,
    shelf?: Shelf,
  ) {
    this.views = new RecordFiles(layers?.records ?? records, entryPoints, shelf)
    if (layers?.observe) this.observations = new Observations(this.views, layers.observe)
  }

  get sources(): FileRecord[] {
    return this.views.sources
  }

  get nodeCount(): number {
    return this.views.starts[this.sources.length]
  }

  get edgeCount(): number {
    if (this.edgeTotal === undefined) {
      let total = this.nodeCount - this.sources.length + this[COLUMNS].dispatches.count
      for (const view of this.views.all()) {
        const rows = view.readRows()
        for (let start = 0; start < rows.length; start = endOfEdge(rows, start)) total++
      }
      this.edgeTotal = total
    }
    return this.edgeTotal
  }

  get [COLUMNS](): RecordColumns {
    this.columns ??= new RecordColumns(this.views, this.observations)
    return this.columns
  }

  node(id: string): CodeNode | undefined {
    checkLookup(id)
    const [view, place] = this.views.find(id) ?? []
    return view?.nodeAt(place as number)
  }

  *nodes(): Iterable<CodeNode> {
    for (const view of this.views.all()) yield* view.nodes
  }

  files(options: { all?: boolean } = {}): CodeNode[] {
    checkCall('files', {}, options, ['all'])
    return Array.from(this.views.all(), (view) => view.fileNode)
  }

  symbolsIn(file: string): CodeNode[] {
    if (typeof file !== 'string') checkCall('symbolsIn', { path: file })
    return this.views.withPath(file)?.nodes.slice(1) ?? []
  }

  symbolsNamed(name: string, options: { all?: boolean } = {}): CodeNode[] {
    checkCall('symbolsNamed', { name }, options, ['all'])
    return this.symbolsHashed(hashText(name)).filter((node) => node.name === name)
  }

  /** The symbols whose names have this hash. */
  symbolsHashed(hash: number): CodeNode[] {
    this.symbolsByName ??= new HashIndex(this.sources.length, (rank, add) => {
      const outline = this.views.at(rank).readOutline()
      for (let row = Outline.width; row < outline.length; row += Outline.width)
        add(outline[row + Outline.nameHash], row / Outline.width)
    })
    return this.symbolsByName.find(hash).map(([rank, place]) => this.views.at(rank).nodes[place])
  }

  *edges(kinds?: readonly CodeEdgeKind[]): Iterable<CodeEdge> {
    checkLookup('', kinds)
    for (const view of this.views.all()) {
      if (kinds && !kinds.includes('dispatches')) yield* this.edgesBetween(view, 0, view.rows.length, kinds)
      else
        for (let place = 0; place <= view.record.facts.header.symbolCount; place++)
          yield* this.leaving(view, place, kinds)
    }
  }

  edgesFrom(id: string, kinds?: readonly CodeEdgeKind[]): CodeEdge[] {
    checkLookup(id, kinds)
    const [view, place = 0] = this.views.find(id) ?? []
    return view ? this.leaving(view, place, kinds) : []
  }

  edgesTo(id: string, kinds?: readonly CodeEdgeKind[]): CodeEdge[] {
    checkLookup(id, kinds)
    const [view, place = 0] = this.views.find(id) ?? []
    const firstRows = (view && this.arrivingIn(view).get(place)) ?? []
    const stored = firstRows.flatMap(([origin, start]) => this.edgesBetween(origin, start, start + 1, kinds))
    return view ? this.withDispatches(stored, view, place, 'to', kinds) : []
  }

  openCalls(filter: { name?: string; from?: string } = {}): Iterable<OpenCall> {
    const { name, from } = checkCall('openCalls', {}, filter, ['from', 'name'])
    if (from !== undefined) return this.openCallsFrom(from).filter((call) => name === undefined || call.name === name)
    if (name === undefined) return this.allOpenCalls()
    this.callsByName ??= new HashIndex(this.sources.length, (rank, add) => {
      const rows = readNumbers(this.sources[rank].links, 'calls')
      for (let start = 0; start < rows.length; start += Row.width)
        if (rows[start + Row.toFile] === NO_FILE) add(rows[start + Row.toNode], start)
    })
    return this.callsByName
      .find(hashText(name))
      .map(([rank, start]) => this.openCallAt(this.views.at(rank), start))
      .filter((call) => call.name === name)
  }

  private leaving(view: FileView, place: number, kinds?: readonly CodeEdgeKind[]): CodeEdge[] {
    const stored = this.edgesBetween(view, view.firstRowOf(place), view.firstRowOf(place + 1), kinds)
    return this.withDispatches(stored, view, place, 'from', kinds)
  }

  /** Some stored edges of a node, which is their `end`, and its synthesized ones, in canonical order. */
  private withDispatches(
    stored: CodeEdge[],
    view: FileView,
    place: number,
    end: 'from' | 'to',
    kinds?: readonly CodeEdgeKind[],
  ): CodeEdge[] {
    if (kinds && !kinds.includes('dispatches')) return stored
    const columns = this[COLUMNS]
    const more = columns.dispatches[end](this.views.starts[this.views.ranks[view.record.id]] + place)
    if (more.length === 0) return stored
    const orderOf = (edge: CodeEdge): number =>
      (columns.positionOf(end === 'from' ? edge.to : edge.from) ?? 0) * EDGE_KINDS.length +
      EDGE_KINDS.indexOf(edge.kind)
    return [...stored, ...more].sort((a, b) => orderOf(a) - orderOf(b))
  }

  /** The edges whose first rows are from `first` up to `limit`. */
  private edgesBetween(view: FileView, first: number, limit: number, kinds?: readonly CodeEdgeKind[]): CodeEdge[] {
    const { rows } = view
    const edges: CodeEdge[] = []
    for (let start = first, end = 0; start < limit; start = end) {
      end = endOfEdge(rows, start)
      const kind = EDGE_KINDS[rows[start + Row.code] & Code.kind]
      if (kinds && !kinds.includes(kind)) continue
      const origin = rows[start + Row.fromNode]
      const sites: Site[] = []
      let bits = 0
      for (let row = start; row < end && kind !== 'contains'; row += Row.width) {
        sites.push(this.views.withId(rows[row + Row.fromFile]).siteAt(rows[row + Row.code], origin))
        bits |= rows[row + Row.code]
      }
      const distinct = sites.sort(compareSites).filter((site, index) => compareSites(sites[index - 1], site) !== 0)
      const to = this.views.withId(rows[start + Row.toFile]).idAt(rows[start + Row.toNode])
      const edge = edgeOf(view.idAt(origin), to, kind, distinct)
      if (bits & Code.structure) edge.via = 'structure'
      if (this.observations && kind === 'invokes') this.weigh(edge, this.observations)
      edges.push(edge)
    }
    return edges
  }

  private weigh(edge: CodeEdge, observations: Observations): void {
    const [from, to] = [edge.from, edge.to].map((id) => this[COLUMNS].positionOf(id) as number)
    const observed = observations.countOf(from, to, 'invokes')
    if (observed)
      Object.assign(edge, { weight: Math.round(1000 * (edge.weight + observedWeight(observed))) / 1000, observed })
  }

  private arrivingIn(view: FileView): Map<number, [FileView, number][]> {
    let byPlace = this.arriving.get(view)
    if (byPlace) return byPlace
    byPlace = new Map()
    const { id } = view.record
    for (const origin of this.views.referrersOf(id)) {
      const { rows } = origin
      for (let start = 0; start < rows.length; ) {
        const isHere = rows[start + Row.toFile] === id
        if (isHere) appendTo(byPlace, rows[start + Row.toNode], [origin, start])
        start = isHere ? endOfEdge(rows, start) : start + Row.width
      }
    }
    this.arriving.set(view, byPlace)
    return byPlace
  }

  private *allOpenCalls(): Iterable<OpenCall> {
    for (const view of this.views.all()) yield* this.openCallsIn(view)
  }

  private openCallsFrom(id: string): OpenCall[] {
    const view = typeof id === 'string' ? this.views.withPath(parseId(id).file) : undefined
    if (!view) return []
    let byCaller = this.callsByCaller.get(view)
    if (!byCaller) {
      byCaller = new Map()
      for (const call of this.openCallsIn(view)) appendTo(byCaller, call.from, call)
      this.callsByCaller.set(view, byCaller)
    }
    return byCaller.get(id) ?? []
  }

  private *openCallsIn(view: FileView): Iterable<OpenCall> {
    const rows = view.calls
    for (let start = 0; start < rows.length; start += Row.width)
      if (rows[start + Row.toFile] === NO_FILE) yield this.openCallAt(view, start)
  }

  private openCallAt(view: FileView, start: number): OpenCall {
    const rows = view.calls
    const code = rows[start + Row.code]
    const { name, line, column } = view.useAt('references', siteOf(code))
    const from = view.idAt(rows[start + Row.fromNode])
    const call: OpenCall = { from, file: view.record.path, line, column, name, ...OPEN_CALLS[code & Code.kind] }
    if (call.outcome !== 'ambiguous') return call
    call.candidates = []
    for (let row = start + Row.width; row < rows.length && rows[row + Row.toFile] !== NO_FILE; row += Row.width)
      call.candidates.push(this.views.withId(rows[row + Row.toFile]).idAt(rows[row + Row.toNode]))
    return call
  }
}
