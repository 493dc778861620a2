/** Templates, messages, settings and other keys that are still used and no longer defined. */
import type { CodeEdge, CodeNode, Finding, Site } from '@codemap/core'
import { isTemplate } from '../keys/text-layer.js'
import type { Comparison, Place } from './comparison.js'
import { describeFate } from './fate.js'

export function findLostKeys(comparison: Comparison): Finding[] {
  const { before, after, edited } = comparison
  const nodes = [...edited].flatMap((path) => [before.fileAt(path) ?? [], before.whole.symbolsIn(path)].flat())
  return nodes.flatMap((node) => {
    const fate = node.visibility === 'local' || after.node(node.id) ? undefined : describeFate(comparison, node)
    if (!fate) return []
    return before.whole
      .edgesTo(node.id, ['references', 'invokes'])
      .filter(({ via }) => via !== undefined)
      .flatMap((edge) =>
        edge.sites.flatMap((site): Finding[] => {
          const place = comparison.placeNow(site)
          if (!place || isStillLinked(comparison, edge, site, place)) return []
          const kind = isCertain(comparison, edge, site, node) ? 'broken' : 'missing'
          return [{ kind, ...place, message: `uses \`${site.name}\`, but ${fate}`, cause: comparison.placeOf(node) }]
        }),
      )
  })
}

/** Another file may define the key too, or now does. */
function isStillLinked({ after }: Comparison, { via }: CodeEdge, { name }: Site, { file, line }: Place): boolean {
  const isHere = (site: Pick<Site, 'line' | 'name'>): boolean => site.line === line && site.name === name
  return after
    .nodesAround(file, line)
    .some(
      ({ id }) =>
        after.whole
          .edgesFrom(id, ['references', 'invokes'])
          .some((edge) => edge.via === via && edge.sites.some(isHere)) ||
        [...after.whole.openCalls({ from: id, name })].some((call) => call.outcome === 'ambiguous' && isHere(call)),
    )
}

/** A setting may still come from the environment, and a document breaks nothing. A string that named a template meant it. */
function isCertain({ before }: Comparison, { via }: CodeEdge, { file, provenance }: Site, target: CodeNode): boolean {
  if ((via === 'setting' && target.format !== undefined) || /\.(mdx?|rst|adoc|txt)$/.test(file)) return false
  return provenance === 'resolved' || (via === 'path' && isTemplate(before.whole, target.file))
}
