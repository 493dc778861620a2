import type { ChannelEdge } from '@codemap/core'
import { appendTo, compareText, requireFraction, requirePositiveInteger } from '@codemap/core/internal'
import { type EvidenceTable, isRead, type Side } from './evidence-table.js'
import { type Model, probabilitiesOf } from './network.js'
import weights from './weights.json'

export type Task = 'cascade' | 'locate'

/** Options of every prediction. */
export interface BlendOptions {
  /** The most files to give. Default 20. */
  limit?: number
  /** 1 uses history alone, 0 the code alone, and 0.5, the default, the fitted blend of both. */
  historyWeight?: number
}

export const MODELS: Record<Task, Record<Side, Model>> = weights
/** A rate of change that rests on this many shared commits counts half. */
const BY_CHANCE = 2

/** The channels with reasons, most concrete first. A caller's own come before them all. */
const CONCRETE =
  'frame mention twin cochange defines editUsedBy editUses editNames usedBy uses siblings names path text subjects'.split(
    ' ',
  )

export function requireOptions({ limit = 20, historyWeight = 0.5 }: BlendOptions): Required<BlendOptions> {
  return {
    limit: requirePositiveInteger('limit', limit, 20),
    historyWeight: requireFraction('historyWeight', historyWeight, 0.5),
  }
}

/** The probability of each file that codemap's own channels tie to `from`. */
export function blend(task: Task, table: EvidenceTable, from: string, historyWeight: number): Map<string, number> {
  const scores = new Map<string, number>()
  const add = (side: Side, share: number, wants: (id: string) => boolean = () => true): void => {
    const candidates = share > 0 ? table.candidates(from, side) : []
    const model = MODELS[task][side]
    const probabilities = probabilitiesOf(model, table.rows(from, candidates, model))
    for (const [row, id] of candidates.entries())
      if (wants(id)) scores.set(id, (scores.get(id) ?? 0) + share * probabilities[row])
  }
  const hasGraph = task === 'locate' || table.isSource(from)
  const lean = 2 * historyWeight - 1
  if (!table.hasHistory || !hasGraph) {
    add('graph', Number(historyWeight < 1))
    add('history', Number(historyWeight > 0))
    return scores
  }
  add('graph', -lean)
  add('history', lean)
  add('both', 1 - Math.abs(lean))
  add('history', 1 - Math.abs(lean), (id) => !table.isSource(id))
  // History's model is fitted on source, where a busy file is a likely one. A lock file is busy for reasons of its own.
  for (const [id, rate] of task === 'cascade' && lean < 1 ? ratesOfChange(table, from) : [])
    if (!table.isSource(id) && rate < (scores.get(id) ?? 0)) scores.set(id, rate)
  return scores
}

/** In what share of the commits of `from` each file changed: of all, or of the small and recent ones if that is more. */
function ratesOfChange(table: EvidenceTable, from: string): [id: string, rate: number][] {
  const edges = table.edgesFrom(from)
  const commits = Math.expm1(table.traitOf('history.commits', from))
  const recent = new Map(edges.get('history.confidence')?.map(({ to, weight }) => [to, weight]))
  return (edges.get('history.cochange') ?? []).map(({ to, weight }) => {
    const together = Math.expm1(weight)
    return [to, (Math.max(together / commits, recent.get(to) ?? 0) * together) / (together + BY_CHANCE)]
  })
}

/** Makes a function that gives the reasons for a file, from the sides that `historyWeight` lets in. */
export function reasonsFrom(
  table: EvidenceTable,
  from: string,
  historyWeight: number,
): (id: string, count: number) => string[] {
  const rankOf = (name: string): number => {
    const rank = CONCRETE.indexOf(name.slice(name.indexOf('.') + 1))
    return !isRead(name, 'both') ? -1 : rank < 0 ? CONCRETE.length : rank
  }
  const found = new Map<string, { family: string; reason: NonNullable<ChannelEdge['reason']> }[]>()
  for (const [name, edges] of [...table.edgesFrom(from)].sort(([a], [b]) => rankOf(a) - rankOf(b))) {
    // A reason about the edited symbols stands in for its like about the whole file.
    const family = name.replace('graph.edit', 'graph.').toLowerCase()
    for (const edge of edges) {
      const reason = edge.reason ?? (isRead(name, 'both') ? undefined : name)
      if (reason && shareOf(name, edge, historyWeight) > 0) appendTo(found, edge.to.split('#')[0], { family, reason })
    }
  }
  return (id, count) => {
    const reasons = new Map<string, string>()
    for (const { family, reason } of found.get(id) ?? []) {
      if (reasons.size >= count || reasons.has(family)) continue
      const text = typeof reason === 'string' ? reason : reason()
      const said = [...reasons.values()].join()
      if (family !== 'graph.names' || !text.match(/`.+?`/g)?.some((name) => said.includes(name)))
        reasons.set(family, text)
    }
    return [...reasons.values()]
  }
}

/** How much `historyWeight` lets a channel count. Edges of `mineCoChange` are history, and those of `fileEdges` code. */
export function shareOf(name: string, { kind }: ChannelEdge, historyWeight: number): number {
  if (isRead(name, 'history') || kind === 'cochanges') return Math.min(1, 2 * historyWeight)
  return isRead(name, 'graph') || kind === 'uses' ? Math.min(1, 2 - 2 * historyWeight) : 1
}

/** The best `limit` entries, with scores rounded. */
export function bestOf(scores: Map<string, number>, limit: number): [string, number][] {
  return [...scores]
    .sort(([a, x], [b, y]) => y - x || compareText(a, b))
    .slice(0, limit)
    .map(([id, score]) => [id, Number(score.toPrecision(4))])
}
