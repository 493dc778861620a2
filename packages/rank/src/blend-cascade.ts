import { type CoChangeEdge, compareText, parseId, type RankEdge } from '@codemap/core'
import { requireFraction, requirePositiveInteger } from '@codemap/core/internal'
import { requireEdge } from './transitions.js'

/** The evidence for a cascade, as edges between file ids. Either channel may be left out. */
export interface CascadeChannels {
  /** From each file to those that it uses, as `fileEdges` gives them. They count in both directions. */
  graph?: Iterable<RankEdge>
  /** As `mineCoChange` gives them. */
  history?: Iterable<RankEdge | CoChangeEdge>
}

/** Options of `blendCascade`. */
export interface CascadeOptions {
  /** The most files to give. Default 20. */
  limit?: number
  /** 1 uses history alone and 0 the code graph alone. Default 0.6. */
  historyWeight?: number
}

/** The files that are likely to change with some seeds, most likely first. */
export interface Cascade {
  /** `file` is a plain path, `score` is from 0 to 1, and `reasons` are for people. */
  files: { file: string; score: number; reasons: string[] }[]
}

interface Evidence {
  strength: number
  reason: string
}

/** Predicts what else must change when the files with the ids `seeds` do. The seeds themselves are left out. */
export function blendCascade(
  seeds: Iterable<string>,
  { graph = [], history = [] }: CascadeChannels,
  options: CascadeOptions = {},
): Cascade {
  const limit = requirePositiveInteger('limit', options.limit ?? 20, 20)
  const historyWeight = requireFraction('historyWeight', options.historyWeight ?? 0.6, 0.6)
  const seedSet = new Set(seeds)
  const found = new Map<string, { score: number; evidence: Evidence[] }>()
  const channels = [
    { share: historyWeight, evidence: historyWeight > 0 ? historyEvidence(seedSet, history) : [] },
    { share: 1 - historyWeight, evidence: historyWeight < 1 ? graphEvidence(seedSet, graph) : [] },
  ]
  for (const { share, evidence } of channels) {
    for (const [id, { strength, reason }] of evidence) {
      if (seedSet.has(id) || strength === 0) continue
      const entry = found.get(id) ?? { score: 0, evidence: [] }
      // Independent signs add up without ever passing certainty.
      entry.score += (1 - entry.score) * share * strength
      entry.evidence.push({ strength: share * strength, reason })
      found.set(id, entry)
    }
  }
  const files = [...found].map(([id, { score, evidence }]) => ({
    file: parseId(id).file,
    score: Number(score.toPrecision(4)),
    reasons: evidence
      .sort((a, b) => b.strength - a.strength)
      .slice(0, 3)
      .map(({ reason }) => reason),
  }))
  return { files: files.sort((a, b) => b.score - a.score || compareText(a.file, b.file)).slice(0, limit) }
}

function historyEvidence(seeds: Set<string>, edges: Iterable<RankEdge | CoChangeEdge>): [string, Evidence][] {
  const leaving = [...edges].filter((edge) => seeds.has(requireEdge(edge).from))
  const scale = leaving.reduce((most, { weight }) => Math.max(most, weight), 1)
  return leaving.map((edge) => {
    const often =
      'support' in edge ? ` in ${edge.support} of its ${Math.round(edge.support / edge.confidence)} commits` : ''
    return [edge.to, { strength: edge.weight / scale, reason: `changed with ${parseId(edge.from).file}${often}` }]
  })
}

/** A tie counts by its share of all the ties at each of its ends, so that a file which everything uses counts little. */
function graphEvidence(seeds: Set<string>, edges: Iterable<RankEdge>): [string, Evidence][] {
  const list = [...edges].filter((edge) => requireEdge(edge).weight > 0)
  const leaving = new Map<string, number>()
  const arriving = new Map<string, number>()
  for (const { from, to, weight } of list) {
    leaving.set(from, (leaving.get(from) ?? 0) + weight)
    arriving.set(to, (arriving.get(to) ?? 0) + weight)
  }
  return list.flatMap(({ from, to, weight }) => {
    const strength = weight / Math.sqrt((leaving.get(from) as number) * (arriving.get(to) as number))
    const evidence: [string, Evidence][] = []
    if (seeds.has(from)) evidence.push([to, { strength, reason: `used by ${parseId(from).file}` }])
    if (seeds.has(to)) evidence.push([from, { strength, reason: `uses ${parseId(to).file}` }])
    return evidence
  })
}
