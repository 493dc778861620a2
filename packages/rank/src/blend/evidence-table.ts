import type { ChannelEdge, Channels } from '@codemap/core'
import { appendTo, requireEdge } from '@codemap/core/internal'
import { type Inputs, widthOf } from './network.js'

/** Which evidence a model reads. `both` reads it only for source files, so `history` also serves the other files. */
export type Side = 'graph' | 'history' | 'both'

/** Channels, arranged by where their edges start. */
export class EvidenceTable {
  private readonly leaving = new Map<string, Map<string, ChannelEdge[]>>()
  private readonly traits = new Map<string, Map<string, number>>()

  constructor(channels: Channels) {
    for (const [name, edges] of Object.entries(channels ?? {})) {
      const [own, others] = [new Map<string, number>(), new Map<string, ChannelEdge[]>()]
      for (const edge of edges) {
        if (requireEdge(edge).from === edge.to) own.set(edge.to, edge.weight)
        else if (edge.weight > 0) appendTo(others, edge.from, edge)
      }
      if (own.size > 0) this.traits.set(name, own)
      for (const [from, list] of others) this.leaving.set(from, (this.leaving.get(from) ?? new Map()).set(name, list))
    }
  }

  /** By the name of their channel. */
  edgesFrom(from: string): Map<string, ChannelEdge[]> {
    return this.leaving.get(from) ?? new Map()
  }

  get hasHistory(): boolean {
    return this.traits.has('history.lastChange')
  }

  traitOf(name: string, id: string): number {
    return this.traits.get(name)?.get(id) ?? 0
  }

  isSource(id: string): boolean {
    return this.traits.get('graph.size')?.has(id) ?? false
  }

  /** The files that one side has a reason to list. */
  candidates(from: string, side: Side): string[] {
    const found = new Set<string>()
    for (const [name, edges] of this.edgesFrom(from))
      if (isRead(name, side)) for (const { to, reason } of edges) if (reason) found.add(to)
    return [...found].filter((id) => side === 'history' || this.isSource(id)).sort()
  }

  /** A row of a model's inputs for each candidate. */
  rows(from: string, candidates: string[], inputs: Inputs): Float32Array {
    const width = widthOf(inputs)
    const rows = new Float32Array(candidates.length * width)
    const positions = new Map(candidates.map((id, row) => [id, row]))
    const values = new Float64Array(candidates.length)
    let column = 0
    const write = (first: (value: number) => number, second: (value: number) => number): void => {
      for (let row = 0; row < values.length; row++) {
        rows[row * width + column] = first(values[row])
        rows[row * width + column + 1] = second(values[row])
      }
      column += 2
    }
    const writeShares = (): void => {
      const most = values.reduce((a, b) => Math.max(a, b), 0) || 1
      write(Math.sqrt, (value) => value / most)
    }
    const readTrait = (name: string): void => {
      const own = this.traits.get(name)
      for (let row = 0; row < values.length; row++) values[row] = own?.get(candidates[row]) ?? 0
    }
    for (const name of inputs.evidence) {
      values.fill(0)
      for (const { to, weight } of this.edgesFrom(from).get(name) ?? []) {
        const row = positions.get(to)
        if (row !== undefined) values[row] += weight
      }
      writeShares()
    }
    for (const name of inputs.traits) {
      readTrait(name)
      writeShares()
    }
    for (const name of inputs.context) {
      readTrait(name)
      const own = Math.sqrt(this.traits.get(name)?.get(from) ?? 0)
      write(
        () => own,
        (value) => Math.abs(Math.sqrt(value) - own),
      )
    }
    return rows
  }
}

/** Whether a channel is one of codemap's own, on this side. */
export function isRead(name: string, side: Side): boolean {
  return (side !== 'history' && name.startsWith('graph.')) || (side !== 'graph' && name.startsWith('history.'))
}
