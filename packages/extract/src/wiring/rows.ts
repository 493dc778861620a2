/** The wiring rows of one file, as they are written. */
import { Term, Wire } from '@codemap/core/lowered'
import type { SymbolDraft } from '../lowering/draft.js'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import type { Origin } from './origins.js'

const NONE: Origin = [Term.none, 0, 0]

export class Rows {
  readonly numbers: number[] = []
  /** The symbol that was entered last. */
  private latest = 0

  constructor(private readonly symbols: readonly SymbolDraft[]) {}

  /** Says that each of some places may hold each of some functions. */
  flow(at: SyntaxNode, held: readonly Origin[], places: readonly Origin[], site = -1, wire: number = Wire.flows): void {
    if (held.length === 0) return
    for (const place of places) for (const origin of held) this.add(wire, this.ownerAt(at.start), site, origin, place)
  }

  add(wire: number, owner: number, site: number, first: Origin, second = NONE): void {
    this.numbers.push(wire, owner, site, first[0], first[1], first[2], second[0], second[1], second[2])
  }

  /** The node of the innermost symbol around an offset. Offsets come nearly in order. */
  ownerAt(offset: number): number {
    const { symbols } = this
    while (this.latest < symbols.length && symbols[this.latest].start <= offset) this.latest++
    while (this.latest > 0 && symbols[this.latest - 1].start > offset) this.latest--
    let owner = this.latest
    while (owner > 0 && symbols[owner - 1].end <= offset) owner = (symbols[owner - 1].parent ?? -1) + 1
    return owner
  }
}
