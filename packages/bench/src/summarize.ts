import { basename, join } from 'node:path'
import type { Measurements } from './history/measure-history.js'
import type { Report } from './report.js'
import { type Estimate, estimate, mean, median } from './statistics.js'

/** Counts of tokens are medians over a repository's cases, and the rest means. Repositories count alike. */
export function summarize(report: Report, prefix: string, repositories: Measurements[]): void {
  for (const arm of [...new Set(repositories.flatMap(Object.keys))].sort()) {
    const groups = repositories.flatMap((results) => (results[arm]?.length ? [results[arm]] : []))
    const figures: Record<string, number | Estimate> = { cases: groups.flat().length }
    for (const name of Object.keys(groups[0]?.[0] ?? {})) {
      const values = groups.map((cases) => cases.map((scores) => scores[name]))
      figures[name] = estimate(values, name.startsWith('tokens') ? median : mean)
    }
    report.add(`${prefix}/${arm}`, figures)
  }
}

/** Measures the cases of each repository, and then reports them all with each case counting alike. */
export async function summarizePooled<Case extends { repo: string }>(
  report: Report,
  suite: string,
  cases: Case[],
  measure: (repo: string, own: Case[]) => Promise<Measurements>,
): Promise<void> {
  const pooled: Measurements = {}
  for (const name of new Set(cases.map(({ repo }) => repo))) {
    const results = await measure(
      name,
      cases.filter(({ repo }) => repo === name),
    )
    summarize(report, `${suite}/${basename(name)}`, [results])
    for (const [arm, scores] of Object.entries(results)) pooled[arm] = [...(pooled[arm] ?? []), ...scores]
  }
  summarize(report, `${suite}/all`, [pooled])
}

/** The folder of `owner/Name`. */
export function checkoutOf(repo: string, corpus: string): string {
  return join(corpus, basename(repo).toLowerCase())
}
