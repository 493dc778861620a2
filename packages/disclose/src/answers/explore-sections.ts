/** The lists that an exploration adds to its source, for the tasks `locate` and `impact`. */
import { type AffectedTests, type Impact, type Location, parseId } from '@codemap/core'
import type { Section } from '../source/render-exploration.js'
import { type CascadeAnswer, predictionLine } from './change-answers.js'

export function locationSections({ files }: Location): Section[] {
  return [{ title: 'Where', lines: files.map(({ file, reasons }) => `${file}: ${reasons.join('; ')}`) }]
}

/** `impacts` are by the id that was asked about. */
export function impactSections(
  impacts: Map<string, Impact>,
  { tests }: AffectedTests,
  cascade: CascadeAnswer,
): Section[] {
  const routes = [...impacts.values()].flatMap((impact) => impact.routes.map(({ method, path }) => `${method} ${path}`))
  return [
    {
      title: `Affected by ${[...impacts.keys()].map(shortName).join(', ')}`,
      lines: [...impacts].flatMap(([id, impact]) => impactLines(id, impact)),
    },
    { title: 'Routes that reach it', lines: [...new Set(routes)] },
    { title: 'Tests to run', lines: tests.map(({ file }) => file) },
    { title: 'Likely to change too', lines: cascade.files.map(predictionLine) },
  ]
}

function impactLines(id: string, impact: Impact): string[] {
  const affected = impact.affected.filter(({ node }) => node.role !== 'test')
  if (affected.length === 0) return [`Nothing outside tests is known to use ${shortName(id)}.`]
  return affected.map(
    ({ node, depth, risk, reason }) =>
      `depth ${depth}, ${risk} risk: ${shortName(node.id)} (${node.file}:${reason.site?.file === node.file ? reason.site.line : (node.line ?? 1)}) ${reason.kind ?? reason.relation} ${shortName(reason.of)}`,
  )
}

export function shortName(id: string): string {
  const { file, qualifiedName = file } = parseId(id)
  return qualifiedName
}
