/**
 * The `dispatches` edges of a graph. They depend on files that never name each other, so they are in no file's record:
 * they are joined when first asked for. After an edit, only the files that differ are read again. Functions are then
 * spread through the cells from the start, since which of them a full cell holds depends on the order in which they came.
 *
 * @module
 */
import type { CodeEdge, LooseEnd, Site } from '@codemap/core'
import { type GraphColumns, type Jump, kept, type Link } from '@codemap/core/internal'
import type { KeptDispatches } from '../frameworks/kept-dispatches.js'
import { Difference } from '../mend/difference.js'
import type { Prints } from '../mend/prints.js'
import { Code } from '../records/rows.js'
import { compareSites, edgeOf } from '../store/edges.js'
import type { RecordFiles } from '../store/record-files.js'
import { callbackDispatches } from './callbacks.js'
import { type DispatchTable, dispatchesAt, packDispatches } from './dispatch-table.js'
import { interfaceDispatches, protocolDispatches } from './interfaces.js'
import { wiringTable } from './mend-wiring.js'
import { type Observations, observedWeight } from './observations.js'
import { renderDispatches } from './react-render.js'
import { actionDispatches } from './store-actions.js'
import { type Dispatch, type Place, type Unmatched, Wiring, type WiringTable } from './wiring.js'

/** A rough weight: the edge is real for some of the calls of its source. */
const CONFIDENCE = 0.8
const TRACE = 'trace'

/** What the edges were joined from. It is read only to mend them. */
interface Joins {
  prints: Prints
  wiring: WiringTable
  frameworks: KeptDispatches
}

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
        other: this.columns.idAt(end === 'from' ? to : from),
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
        return { from: this.columns.idAt(from), file, line, via, ...(name !== undefined && { name }) }
      })
  }

  private get table(): NonNullable<Dispatches['packed']> {
    const { files } = this
    this.packed ??= kept(
      files.shelf,
      'dispatches',
      () => this.join(),
      () => files.codeDigest,
    )
    return this.packed
  }

  private join(): NonNullable<Dispatches['packed']> {
    const { files, columns } = this
    const earlier = files.shelf?.get<Joins>('joins', '')
    const difference = earlier && new Difference(earlier.prints, files.prints)
    const table = wiringTable(files, columns.nodes, difference && { table: earlier.wiring, difference })
    const wiring = new Wiring(table)
    const frameworks = files.frameworks.dispatches(
      columns,
      wiring,
      difference && { kept: earlier.frameworks, difference },
    )
    files.shelf?.put('joins', '', { prints: files.prints, wiring: table, frameworks } satisfies Joins)
    const rules = [callbackDispatches, renderDispatches, actionDispatches, protocolDispatches]
    const dispatches = [
      files.frameworks.declared,
      ...frameworks.found.map((found) => found.dispatches),
      ...rules.map((rule) => rule(columns, wiring)),
      interfaceDispatches(columns),
      (this.observations?.all ?? []).flatMap(({ from, to, isCall }): Dispatch[] =>
        isCall ? [] : [{ from, to, via: TRACE, site: { node: to } }],
      ),
    ]
    return { ...packDispatches(dispatches.flat()), unmatched: frameworks.found.flatMap((found) => found.unmatched) }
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
      ...edgeOf(this.columns.idAt(from), this.columns.idAt(to), 'dispatches', distinct),
      via,
    }
    if (observed) Object.assign(edge, { weight: observedWeight(observed), observed })
    return call ? { ...edge, line: this.siteAt(call).line } : edge
  }

  private siteAt(place: Place): Site {
    const { files } = this
    const rank = 'node' in place ? files.rankOf(place.node) : place.file
    const [code, origin] =
      'node' in place ? [Code.atOrigin, place.node - files.starts[rank]] : [place.reference << Code.siteShift, 0]
    return { ...files.at(rank).siteAt(code, origin), provenance: 'synthesized', confidence: CONFIDENCE }
  }
}
