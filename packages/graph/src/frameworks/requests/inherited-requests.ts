/**
 * A base class often sends the requests of all its subclasses, each of which supplies its own path. Such a request is
 * tied to the subclass, and to the code that calls the method on an object of that subclass.
 *
 * @module
 */
import { appendTo, BY_STRUCTURE, EDGE_KINDS, type GraphColumns } from '@codemap/core/internal'
import { modelKey, Wire } from '@codemap/core/lowered'
import type { Wired } from '../../dispatch/wiring.js'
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
  /** By the position of a node: those that inherit from it, and those that call it. */
  private arriving?: Record<'heirs' | 'callers', Map<number, number[]>>
  private writes?: Wired[]

  constructor(
    private readonly all: NotedFiles,
    private readonly columns: GraphColumns,
    private readonly wiring: Wired[],
  ) {}

  /** The class that a node is in. */
  classAround(node: number): number | undefined {
    let inner = node
    while (this.all.symbolAt(inner) && this.all.symbolAt(inner)?.kind !== 'class') inner = this.all.parentOf(inner)
    return this.all.symbolAt(inner) && inner
  }

  subclassesOf(type: number): number[] {
    const found = new Set([type])
    for (const each of found) for (const heir of this.edges.heirs.get(each) ?? []) found.add(heir)
    return [...found].slice(1, MOST_SUBCLASSES)
  }

  /** The calls of a method, each with the classes that its receiver may have. */
  callsOf(method: number): Call[] {
    const { all } = this
    return (this.edges.callers.get(method) ?? []).flatMap((from) => {
      const file = all.around(from)
      return file.referencesBy(from).flatMap((reference) => {
        if (file.nodeOf(`r${reference}`) !== method) return []
        // The reference before a method's is that of its receiver, unless that is the object itself or a local.
        const receiver = file.nodeOf(`r${reference - 1}`)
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
    const isInBase = (node: number): boolean => this.edges.heirs.has(this.all.parentOf(node))
    for (let depth = 0; depth < DEEPEST_RELAY; depth++)
      for (const caller of [...relays].flatMap((each) => this.edges.callers.get(each) ?? []))
        if (isInBase(caller)) relays.add(caller)
    const named = new Map(heirs.map((heir) => [modelKey(this.all.symbolAt(heir)?.name ?? ''), heir]))
    this.writes ??= this.wiring.filter(({ wire }) => wire === Wire.writes)
    return this.writes.flatMap(({ file, owner, site, first }) => {
      const heir = relays.has(file.targetOf(site) ?? -1) ? named.get(first[2]) : undefined
      return heir === undefined ? [] : { from: owner, file: file.rank, reference: site, types: [heir] }
    })
  }

  /** How a path may spell the name of a class: `seedPackets`, `seed-packets` and so on for `SeedPacketStore`. */
  spellingsOf(type: number): string[] {
    const stem = (this.all.symbolAt(type)?.name ?? '').replace(ROLE_IN_A_NAME, '')
    const forms = [stem, `${stem}s`, `${stem}es`, stem.replace(/y$/, 'ies')]
    return [...new Set(forms.flatMap((form) => ['', '-', '_'].map((gap) => form.replace(/(?<=[a-z])(?=[A-Z])/g, gap))))]
  }

  private get edges(): NonNullable<Lineage['arriving']> {
    if (this.arriving) return this.arriving
    this.arriving = { heirs: new Map(), callers: new Map() }
    const { edges, nodes } = this.columns
    for (let from = 0; from < nodes.kind.length; from++) {
      for (let edge = edges.starts[from]; edge < edges.starts[from + 1]; edge++) {
        const [kind, to] = [edges.kind[edge] % BY_STRUCTURE, edges.to[edge]]
        if (kind === INHERITS) appendTo(this.arriving.heirs, to, from)
        else if (kind === INVOKES) appendTo(this.arriving.callers, to, from)
      }
    }
    return this.arriving
  }
}
