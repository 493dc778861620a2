/** The text of `impact`. The direct uses come first, since they are what an edit must mend. */
import type { Affected, Impact } from '@codemap/core'
import { appendTo } from '@codemap/core/internal'
import { doubts, more, nameOf, place, routeLine, section } from './graph-wording.js'
import { type AnswerOptions, count, type Listing } from './listing.js'

/** A helper is reached by most routes, and their list would bury its uses. */
const MOST_ROUTES = 5
/** An answer with no more entries than this has a line for each. */
const SHORT = 12
/** In a longer one: the lines for direct uses, for each further depth and for direct uses in tests, and the names in a line. */
const MOST = { direct: 20, indirect: 5, names: 4, tests: 3 }

export function impact(answer: Impact, { full }: AnswerOptions = {}): Listing {
  const { symbol, affected, routes, omitted } = answer
  const byDepth = new Map<number, Affected[]>()
  for (const entry of affected) appendTo(byDepth, entry.depth, entry)
  const isWhole = full || affected.length <= SHORT
  const depths = [...byDepth].map(([depth, entries]) =>
    section(`Depth ${depth}`, isWhole ? entries.map((entry) => row([entry])) : briefly(entries, depth, symbol.id)),
  )
  const listed = full ? routes : routes.slice(0, MOST_ROUTES)
  const unlisted = routes.length - listed.length
  const files = new Set(affected.map(({ node }) => node.file)).size
  return {
    lines: [
      `Impact of ${place(symbol)}: ${omitted > 0 ? 'at least ' : ''}${count(affected.length, 'symbol')} in ${count(files, 'file')}`,
      ...(depths[0] ?? []),
      ...section('Routes that reach it', [
        ...listed.map(routeLine),
        ...(unlisted > 0 ? [`… ${count(unlisted, 'more route')}; --full lists them`] : []),
      ]),
      ...depths.slice(1).flat(),
    ],
    notes: [...more(omitted), ...doubts(answer)],
  }
}

/** The uses of one kind in one file share a line. */
function briefly(entries: Affected[], depth: number, changed: string): string[] {
  const groups = new Map<string, Affected[]>()
  for (const entry of entries) {
    const { node, risk, reason } = entry
    appendTo(groups, `${node.file} ${risk} ${reason.kind ?? reason.relation} ${reason.via} ${reason.of}`, entry)
  }
  const isTest = ([{ node }]: Affected[]): boolean => node.role === 'test'
  const [tests, others] = [[...groups.values()].filter(isTest), [...groups.values()].filter((group) => !isTest(group))]
  const shown =
    depth === 1 ? [...others.slice(0, MOST.direct), ...tests.slice(0, MOST.tests)] : others.slice(0, MOST.indirect)
  const rest = [...groups.values()].filter((group) => !shown.includes(group))
  const [inTests, elsewhere] = [rest.filter(isTest).flat().length, rest.filter((group) => !isTest(group)).flat().length]
  const counts = [elsewhere > 0 && `${elsewhere} more`, inTests > 0 && `${inTests} in tests`].filter(Boolean)
  return [
    ...shown.map((group) => row(group, changed)),
    ...(rest.length > 0 ? [`… ${counts.join(', and ')}; --full lists them`] : []),
  ]
}

/** What they all do to `implied` needs no saying. */
function row([first, ...others]: Affected[], implied?: string): string {
  const { node, risk, reason } = first
  const named = others
    .slice(0, MOST.names - 1)
    .map((each) => `, ${each.reason.site?.line ?? each.node.line ?? 1} ${nameOf(each.node.id)}`)
  const rest = others.length > named.length ? `, +${others.length - named.length}` : ''
  const of = reason.of === implied ? 'it' : nameOf(reason.of)
  return `${risk} ${place(node, reason.site?.line)}${named.join('')}${rest} ${reason.kind ?? reason.relation} ${of}${reason.via ? ` (${reason.via})` : ''}`
}
