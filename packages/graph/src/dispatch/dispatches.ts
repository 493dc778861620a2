/**
 * The `dispatches` edges of a graph. They depend on files that never name each other, so they are not stored: they are
 * joined from every file's wiring when first asked for, which keeps an update equal to a rebuild.
 *
 * @module
 */
import type { CodeEdge, Site } from '@codemap/core'
import { appendTo, type GraphColumns, type Jump, lowerBound } from '@codemap/core/internal'
import { Code } from '../records/rows.js'
import { compareSites, edgeOf } from '../store/edges.js'
import type { RecordFiles } from '../store/record-files.js'
import { callbackDispatches } from './callbacks.js'
import { interfaceDispatches } from './interfaces.js'
import { type Observations, observedWeight } from './observations.js'
import { renderDispatches } from './react-render.js'
import { actionDispatches } from './store-actions.js'
import { type Dispatch, type Place, readWiring } from './wiring.js'

/** A rough weight: the edge is real for some of the calls of its source. */
const CONFIDENCE = 0.8
const TRACE = 'trace'

export class Dispatches {
  private wiredOnes?: Dispatch[]
  /** Each list has the dispatches between two nodes. */
  private grouped?: { all: Dispatch[][]; leaving: Map<number, Dispatch[][]>; arriving: Map<number, Dispatch[][]> }

  constructor(
    private readonly files: RecordFiles,
    private readonly columns: GraphColumns,
    private readonly observations?: Observations,
  ) {}

  /** All but those from an interface, which `overrides` edges also give. */
  get wired(): readonly Jump[] {
    if (!this.wiredOnes) {
      const wiring = readWiring(this.files)
      this.wiredOnes = [
        ...this.files.frameworks.dispatches(this.columns),
        ...[callbackDispatches, renderDispatches, actionDispatches].flatMap((rule) => rule(this.columns, wiring)),
      ]
    }
    return this.wiredOnes
  }

  get count(): number {
    return this.groups.all.length
  }

  from(position: number): CodeEdge[] {
    return (this.groups.leaving.get(position) ?? []).map((group) => this.edgeOf(group))
  }

  to(position: number): CodeEdge[] {
    return (this.groups.arriving.get(position) ?? []).map((group) => this.edgeOf(group))
  }

  private get groups(): NonNullable<Dispatches['grouped']> {
    if (this.grouped) return this.grouped
    const observed = (this.observations?.all ?? []).flatMap(({ from, to, isCall }): Dispatch[] =>
      isCall ? [] : [{ from, to, via: TRACE, site: { node: to } }],
    )
    const sorted = [...(this.wired as Dispatch[]), ...interfaceDispatches(this.columns), ...observed].sort(
      (a, b) => a.from - b.from || a.to - b.to,
    )
    this.grouped = { all: [], leaving: new Map(), arriving: new Map() }
    const { all, leaving, arriving } = this.grouped
    for (const dispatch of sorted) {
      const last = all.at(-1)
      if (last?.[0].from === dispatch.from && last[0].to === dispatch.to) last.push(dispatch)
      else all.push([dispatch])
    }
    for (const group of all) {
      appendTo(leaving, group[0].from, group)
      appendTo(arriving, group[0].to, group)
    }
    return this.grouped
  }

  private edgeOf(group: Dispatch[]): CodeEdge {
    const [{ from, to, via, call }] = group
    const observed = this.observations?.countOf(from, to, 'dispatches')
    // Where a rule tells how an observed edge is wired, its sites say more than the name of the target.
    const sites = group
      .filter((dispatch) => dispatch.via === via || dispatch.via !== TRACE)
      .map(
        ({ site }): Site =>
          observed ? { ...this.siteAt(site), provenance: 'trace', confidence: 1 } : this.siteAt(site),
      )
      .sort(compareSites)
    const distinct = sites.filter((site, index) => compareSites(sites[index - 1], site) !== 0)
    const edge: CodeEdge = {
      ...edgeOf(this.columns.nodeAt(from).id, this.columns.nodeAt(to).id, 'dispatches', distinct),
      via,
    }
    if (observed) Object.assign(edge, { weight: observedWeight(observed), observed })
    return call ? { ...edge, line: this.siteAt(call).line } : edge
  }

  private siteAt(place: Place): Site {
    const { files } = this
    const rank = 'node' in place ? lowerBound(files.starts, place.node + 1) - 1 : place.file
    const [code, origin] =
      'node' in place ? [Code.atOrigin, place.node - files.starts[rank]] : [place.reference << Code.siteShift, 0]
    return { ...files.at(rank).siteAt(code, origin), provenance: 'synthesized', confidence: CONFIDENCE }
  }
}
