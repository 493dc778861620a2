/** Templates, messages, settings and other keys that are still used and no longer defined. */
import type { CodeEdge, CodeNode, Finding, Site } from '@codemap/core'
import { isTemplate } from '../keys/text-layer.js'
import type { Comparison } from './comparison.js'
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
          const place = placeNow(comparison, site)
          if (!place || isStillLinked(comparison, edge, site, place)) return []
          const kind = isCertain(comparison, edge, site, node) ? 'broken' : 'missing'
          return [{ kind, ...place, message: `uses \`${site.name}\`, but ${fate}`, cause: comparison.placeOf(node) }]
        }),
      )
  })
}

type Place = Pick<Site, 'file' | 'line'>

/** Where a use is after the change: in an edited file, the nearest line that reads the same. */
function placeNow(comparison: Comparison, { file, line }: Site): Place | undefined {
  const { before, after, edited } = comparison
  if (!edited.has(file)) return { file, line }
  const old = before.fileAt(file)
  const now = old && comparison.later(old)?.file
  const written = before.linesOf(file)[line - 1]?.trim()
  if (!now || !written) return undefined
  const same = after.linesOf(now).flatMap((text, index) => (text.trim() === written ? index + 1 : []))
  const [nearest] = same.sort((a, b) => Math.abs(a - line) - Math.abs(b - line))
  return nearest === undefined ? undefined : { file: now, line: nearest }
}

/** Another file may define the key too, or now does. */
function isStillLinked({ after }: Comparison, { via }: CodeEdge, { name }: Site, { file, line }: Place): boolean {
  const around = after.whole.symbolsIn(file).filter(({ startLine, endLine }) => startLine <= line && line <= endLine)
  const isHere = (site: Pick<Site, 'line' | 'name'>): boolean => site.line === line && site.name === name
  return [after.fileAt(file) ?? [], around]
    .flat()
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
