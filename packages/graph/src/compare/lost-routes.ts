/** The routes that differ, and the requests and links that no route serves any more. */
import type { CodeEdge, Finding, Route } from '@codemap/core'
import { columnsOf } from '@codemap/core/internal'
import type { Comparison, Place } from './comparison.js'

/** With both, its handler has a new path. */
export interface RouteChange {
  old?: Route
  now?: Route
}

export function nameRoute({ method, path }: Route): string {
  return `${method} ${path}`
}

export function compareRoutes(comparison: Comparison): RouteChange[] {
  if (!comparison.mayChangeRoutes()) return []
  const [had, has] = [comparison.before, comparison.after].map(
    ({ graph }) =>
      new Map(
        columnsOf(graph)
          .routes()
          .map((route) => [nameRoute(route), route]),
      ),
  )
  const gone = new Set([...had.values()].filter((route) => !has.has(nameRoute(route))))
  const arrived = [...has.values()]
    .filter((route) => !had.has(nameRoute(route)))
    .map((now) => {
      const isSame = ({ handler, inline, method, line }: Route): boolean =>
        handler !== undefined &&
        method === now.method &&
        comparison.later(handler)?.id === now.handler?.id &&
        (!inline || line === now.line)
      const old = [...gone].find(isSame)
      if (old) gone.delete(old)
      return { old, now }
    })
  return [...arrived, ...[...gone].map((old) => ({ old }))]
}

export function findLostRoutes(comparison: Comparison, changes: readonly RouteChange[]): Finding[] {
  const findings = new Map<string, Finding>()
  for (const { old, now } of changes) {
    if (!old?.handler) continue
    for (const edge of comparison.before.whole.edgesTo(old.handler.id, ['dispatches']).filter(isRequest)) {
      const file = comparison.before.node(edge.from)?.file as string
      for (const line of linesAsking(edge, file)) {
        const place = comparison.placeNow({ file, line })
        if (!place || isServed(comparison, place)) continue
        const message = `asks for \`${nameRoute(old)}\`, which ${now ? `is now \`${nameRoute(now)}\`` : 'was removed'}`
        const cause = { file: (now ?? old).file, line: (now ?? old).line }
        const kind = now || !isRewritten(comparison, old) ? 'broken' : 'missing'
        findings.set(`${place.file}:${place.line}`, { kind, ...place, message, cause })
      }
    }
  }
  return [...findings.values()]
}

function isRequest({ via }: CodeEdge): boolean {
  return via === 'request' || via === 'link'
}

function linesAsking({ line, sites }: CodeEdge, file: string): number[] {
  const lines = sites.filter((site) => site.file === file).map((site) => site.line)
  return lines.length > 0 || line === undefined ? lines : [line]
}

function isServed({ after }: Comparison, { file, line }: Place): boolean {
  return after
    .nodesAround(file, line)
    .flatMap(({ id }) => after.whole.edgesFrom(id, ['dispatches']))
    .some((edge) => isRequest(edge) && linesAsking(edge, file).includes(line))
}

/** A route whose path is on a new line may still be declared, in a way that is not recognized. */
function isRewritten({ before, after, edited }: Comparison, { path }: Route): boolean {
  const word = path.split('/').findLast((segment) => /^[\w.-]+$/.test(segment))
  return [...edited].some((file) => {
    const old = new Set(before.linesOf(file))
    return after
      .linesOf(file)
      .some((line) => !old.has(line) && [`${word}'`, `${word}"`, `${word}/`].some((end) => line.includes(end)))
  })
}
