/**
 * A base class often sends the requests of all its subclasses, each of which supplies its own path. Such a request is
 * tied to the subclass, and to the code that calls the method on an object of that subclass.
 *
 * @module
 */
import { appendTo, EDGE_KINDS, type GraphColumns, originsOf } from '@codemap/core/internal'
import { modelKey } from '@codemap/core/lowered'
import { Column, Says, type Wiring } from '../../dispatch/wiring.js'
import { Read } from '../../mend/reads.js'
import type { NotedFiles } from '../noted-files.js'

const [INHERITS, INVOKES] = [EDGE_KINDS.indexOf('inherits'), EDGE_KINDS.indexOf('invokes')]
const MOST_SUBCLASSES = 200
/** How many methods of base classes a call may pass through on its way to the one that sends. */
const DEEPEST_RELAY = 2
const ROLE_IN_A_NAME = /(Store|Api|API|Service|Client|Resource|Repository|Model)+$/

interface Call {
  from: number
  file: number
  reference: number
  types: number[]
}

export class Lineage {
  /** By the position of a method: the rows of the writes that call it. */
  private writes?: Map<number, number[]>

  constructor(
    private readonly all: NotedFiles,
    private readonly columns: GraphColumns,
    private readonly wiring: Wiring,
  ) {}

  /** The class that a node is in. */
  classAround(node: number): number | undefined {
    let inner = node
    while (this.all.symbolAt(inner) && this.all.symbolAt(inner)?.kind !== 'class') inner = this.all.parentOf(inner)
    return this.all.symbolAt(inner) && inner
  }

  subclassesOf(type: number): number[] {
    const found = new Set([type])
    for (const each of found) for (const heir of this.heirs.get(each) ?? []) found.add(heir)
    return [...found].slice(1, MOST_SUBCLASSES)
  }

  /** The calls of a method, each with the classes that its receiver may have. */
  callsOf(method: number): Call[] {
    const { all } = this
    return this.callersOf(method).flatMap((from) => {
      const file = all.around(from)
      return file.referencesBy(from).flatMap((reference) => {
        if (file.targetOf(reference) !== method) return []
        // The reference before a method's is that of its receiver, unless that is the object itself or a local.
        const receiver = file.targetOf(reference - 1)
        const isHolder =
          receiver !== undefined && /^(field|property|constant|variable)$/.test(all.symbolAt(receiver)?.kind ?? '')
        const named = isHolder ? all.targetsOf(receiver) : [receiver]
        const types = [...named, this.classAround(from)].flatMap((node) => (node === undefined ? [] : all.typeOf(node)))
        return { from, file: file.rank, reference, types }
      })
    })
  }

  /** Calls such as `bed.save()` that reach a method through those of base classes, on what is named after one of `heirs`. */
  writesThrough(method: number, heirs: number[]): Call[] {
    const relays = new Set([method])
    const isInBase = (node: number): boolean => this.heirs.has(this.all.parentOf(node))
    for (let depth = 0; depth < DEEPEST_RELAY; depth++)
      for (const caller of [...relays].flatMap((each) => this.callersOf(each))) if (isInBase(caller)) relays.add(caller)
    const named = new Map(heirs.map((heir) => [modelKey(this.all.symbolAt(heir)?.name ?? ''), heir]))
    if (!this.writes) {
      this.writes = new Map()
      for (const row of this.wiring.where(Says.writes))
        appendTo(this.writes, this.wiring.table.rows[row + Column.value], row)
    }
    // A file that writes through a relay calls it, and so is noted as read.
    for (const relay of relays) this.callersOf(relay)
    const rows = [...relays].flatMap((relay) => this.writes?.get(relay) ?? []).sort((a, b) => a - b)
    return rows.flatMap((row) => {
      const { file, owner, site, fromSlot: model } = this.wiring.at(row)
      const heir = named.get(model)
      return heir === undefined ? [] : { from: owner, file, reference: site, types: [heir] }
    })
  }

  /** How a path may spell the name of a class: `seedPackets`, `seed-packets` and so on for `SeedPacketStore`. */
  spellingsOf(type: number): string[] {
    const stem = (this.all.symbolAt(type)?.name ?? '').replace(ROLE_IN_A_NAME, '')
    const forms = [stem, `${stem}s`, `${stem}es`, stem.replace(/y$/, 'ies')]
    return [...new Set(forms.flatMap((form) => ['', '-', '_'].map((gap) => form.replace(/(?<=[a-z])(?=[A-Z])/g, gap))))]
  }

  /** Which nodes call one depends on all of their files. */
  private callersOf(node: number): number[] {
    const callers = originsOf(this.columns, INVOKES).get(node) ?? []
    this.all.reads.marks[node] |= Read.callers
    for (const caller of callers) this.all.around(caller)
    return callers
  }

  private get heirs(): ReadonlyMap<number, number[]> {
    return originsOf(this.columns, INHERITS)
  }
}
