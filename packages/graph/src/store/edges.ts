import type { CodeEdge, CodeEdgeKind, Site } from '@codemap/core'
import { appendTo, compareText } from '@codemap/core/internal'

/** An edge, with the fields that follow from its sites. */
export function edgeOf(from: string, to: string, kind: CodeEdgeKind, sites: Site[]): CodeEdge {
  let best: Site | undefined
  let weight = 0
  for (const site of sites) {
    weight += site.confidence
    if (!best || site.confidence > best.confidence) best = site
  }
  return {
    from,
    to,
    kind,
    weight: best ? Math.round(weight * 1000) / 1000 : 1,
    provenance: best?.provenance ?? 'resolved',
    confidence: best?.confidence ?? 1,
    sites,
  }
}

export function compareSites(a: Site | undefined, b: Site | undefined): number {
  if (!a || !b) return Number(Boolean(a)) - Number(Boolean(b))
  return compareText(a.file, b.file) || a.line - b.line || a.column - b.column
}

/** One edge for each kind and pair of ends. Its sites are those of all, and a site that several have counts once. */
export function joinEdges(edges: Iterable<CodeEdge>): CodeEdge[] {
  const groups = new Map<string, CodeEdge[]>()
  for (const edge of edges) appendTo(groups, `${edge.from}\0${edge.kind}\0${edge.to}`, edge)
  return Array.from(groups.values(), (group) => {
    if (group.length === 1) return group[0]
    const all = group.flatMap(({ sites }) => sites).sort(compareSites)
    const isRepeat = (site: Site, index: number): boolean => compareSites(all[index - 1], site) === 0
    const repeated = all.filter(isRepeat).reduce((sum, { confidence }) => sum + confidence, 0)
    const weight = group.reduce((sum, edge) => sum + edge.weight, 0) - repeated
    const best = group.reduce((a, b) => (b.confidence > a.confidence ? b : a))
    return {
      ...best,
      weight: Math.max(best.weight, Number(weight.toPrecision(9))),
      sites: all.filter((site, index) => !isRepeat(site, index)),
    }
  })
}
