/** A caller's own channels. They count as independent signs beside the fitted blend, and one that would not is refused. */
import { type Channels, CodemapError } from '@codemap/core'
import { requireEdge, requireFraction } from '@codemap/core/internal'
import { fileIdOf } from '../cascade/seeds.js'
import { MODELS, shareOf } from './blend.js'
import { type EvidenceTable, isRead } from './evidence-table.js'

type Weights = Readonly<Record<string, number>>

/** Raises `scores` by the edges from `from`, each channel scaled down if need be so that its strongest weighs 1. */
export function addOwnSigns(
  scores: Map<string, number>,
  table: EvidenceTable,
  from: string,
  weights: Weights,
  historyWeight: number,
): void {
  for (const [name, edges] of table.edgesFrom(from)) {
    if (isRead(name, 'both')) continue
    const scale =
      (Object.hasOwn(weights, name) ? weights[name] : 0.5) /
      edges.reduce((most, { weight }) => Math.max(most, weight), 1)
    for (const edge of edges) {
      const [id, sign] = [fileIdOf(edge.to), scale * edge.weight * shareOf(name, edge, historyWeight)]
      if (sign > 0) scores.set(id, sign + (1 - sign) * (scores.get(id) ?? 0))
    }
  }
}

/** For channels that are to stand beside all of codemap's own, whose names they must not take. Each is read once. */
export function requireOwnChannels(channels: Channels): Channels {
  return Object.fromEntries(
    Object.entries(channels).map(([name, edges]) => {
      if (isRead(name, 'both')) refuseName(name)
      return [name, Array.from(edges, (edge) => ({ ...edge, ...requireEdge(edge) }))]
    }),
  )
}

/** A name that starts as codemap's own do is read only by the fitted models, so it must be one of theirs. */
export function requireKnownChannels(channels: Channels): void {
  const models = Object.values(MODELS).flatMap((sides) => Object.values(sides))
  const known = new Set([...models.flatMap(({ evidence, traits, context }) => [...evidence, ...traits, ...context])])
  for (const name of Object.keys(channels)) if (isRead(name, 'both') && !known.has(name)) refuseName(name)
}

export function requireWeights(weights: Weights, channels: Channels): Weights {
  for (const [name, weight] of Object.entries(weights)) {
    requireFraction(`weights.${name}`, weight, 0.5)
    if (isRead(name, 'both') && Object.hasOwn(channels, name))
      throw new CodemapError(
        'invalid-argument',
        `weights.${name} would be ignored, since that channel's weight is fitted; use historyWeight`,
      )
  }
  return weights
}

function refuseName(name: string): never {
  throw new CodemapError(
    'invalid-argument',
    `the channel "${name}" would be ignored, since names that start with "graph." or "history." are codemap's own; call it "${name.slice(name.indexOf('.') + 1)}"`,
  )
}
