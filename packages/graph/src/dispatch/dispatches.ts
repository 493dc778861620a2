/**
 * The `dispatches` edges of a graph. They depend on files that never name each other, so they are in no file's record:
 * they are joined from every file's wiring when first asked for, which keeps an update equal to a rebuild.
 *
 * @module
 */
import type { CodeEdge, LooseEnd, Site } from '@codemap/core'
import { type GraphColumns, type Jump, kept, type Link, lowerBound } from '@codemap/core/internal'
import { Code } from '../records/rows.js'
import { compareSites, edgeOf } from '../store/edges.js'
import type { RecordFiles } from '../store/record-files.js'
import { callbackDispatches } from './callbacks.js'
import { type DispatchTable, dispatchesAt, packDispatches } from './dispatch-table.js'
import { interfaceDispatches, protocolDispatches } from './interfaces.js'
import { type Observations, observedWeight } from './observations.js'
import { renderDispatches } from './react-render.js'
import { actionDispatches } from './store-actions.js'
import { type Dispatch, type Place, readWiring, type Unmatched } from './wiring.js'

/** A rough weight: the edge is real for some of the calls of its source. */
const CONFIDENCE = 0.8
const TRACE = 'trace'

export class Dispatches {
  private packed?: DispatchTable & { unmatched: Unmatched[] }
  private jumps?: Jump[]

  constructor(
    private readonly files: RecordFiles,
    private readonly columns: GraphColumns,
    private readonly observations?: Observations,
  ) {}

  /** All but those from an interface, which `overrides` edges also give. */
  get wired(): readonly Jump[] {
    if (!this.jumps) {
      const { from, to, via, vias } = this.table
      const isWired = vias.map((each) => each !== 'interface' && each !== TRACE)
      this.jumps = []
      for (let row = 0; row < from.length; row++)
        if (isWired[via[row]]) this.jumps.push({ from: from[row], to: to[row], via: vias[via[row]] })
    }
    return this.jumps
  }

  get count(): number {
    const { from, to } = this.table
    return from.filter((origin, row) => origin !== from[row - 1] || to[row] !== to[row - 1]).length
  }

  from(position: number): CodeEdge[] {
    return dispatchesAt(this.table, 'from', position).map((group) => this.edgeOf(group))
  }

  to(position: number): CodeEdge[] {
    return dispatchesAt(this.table, 'to', position).map((group) => this.edgeOf(group))
  }

  linksOf(id: string): Link[] {
    const position = this.columns.positionOf(id) ?? -1
    return (['from', 'to'] as const).flatMap((end) =>
      dispatchesAt(this.table, end, position).map(([{ from, to, via }]) => ({
        other: this.columns.nodeAt(end === 'from' ? to : from).id,
        via,
        isLeaving: end === 'from',
      })),
    )
  }

  /** With `ids`, only those that these nodes send. */
  looseEnds(ids?: string[]): LooseEnd[] {
    const senders = ids && new Set(ids.map((id) => this.columns.positionOf(id)))
    return this.table.unmatched
      .filter(({ from }) => senders?.has(from) ?? true)
      .map(({ from, via, site, name }) => {
        const { file, line } = this.siteAt(site)
        return { from: this.columns.nodeAt(from).id, file, line, via, ...(name !== undefined && { name }) }
      })
  }

  private get table(): NonNullable<Dispatches['packed']> {
    const { files } = this
    const make = (): NonNullable<Dispatches['packed']> => {
      const unmatched: Unmatched[] = []
      return { ...packDispatches(this.join(unmatched)), unmatched }
    }
    this.packed ??= kept(files.shelf, 'dispatches', make, () => files.codeDigest)
    return this.packed
  }

  private join(unmatched: Unmatched[]): Dispatch[] {
    const { files, columns } = this
    const wiring = readWiring(files)
    const rules = [callbackDispatches, renderDispatches, actionDispatches, protocolDispatches]
    return [
      ...files.frameworks.dispatches(columns, wiring, unmatched),
      ...rules.flatMap((rule) => rule(columns, wiring)),
      ...interfaceDispatches(columns),
      ...(this.observations?.all ?? []).flatMap(({ from, to, isCall }): Dispatch[] =>
        isCall ? [] : [{ from, to, via: TRACE, site: { node: to } }],
      ),
    ]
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
