/** The lists that follow the code in an answer about a place, or about what a change reaches. */
import type { ExplorePlan } from '@codemap/core'
import { impactSections, locationSections, type Section } from '@codemap/disclose/internal'
import { findAffectedTests, findImpact } from '@codemap/graph/internal-queries'
import { locate } from '@codemap/rank/internal'
import { cascadeOf } from '../cascades.js'
import type { History } from '../history.js'
import type { Snapshot } from '../snapshot.js'

export async function sectionsOf(snapshot: Snapshot, history: History, plan: ExplorePlan): Promise<Section[]> {
  const { task, query, highlights } = plan
  const { graph } = snapshot
  if (task === 'locate') return locationSections(locate(graph, query, { history: history.index(), limit: 8 }))
  const ids = highlights.flatMap(({ node, role }) => (role === 'named' ? node.id : []))
  if (ids.length === 0) return []
  return impactSections(
    new Map(ids.map((id) => [id, findImpact(graph, id)])),
    findAffectedTests(graph, ids, { limit: 8 }),
    await cascadeOf(snapshot, history, ids, { limit: 8 }),
  )
}
