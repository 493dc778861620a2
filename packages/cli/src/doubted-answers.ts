/** The answers of the graph that may be short, with the lines that spell their symbol and have no edge. */

import { findAffectedTests, findCallers, findImpact, findPaths } from '@codemap/graph/internal-queries'
import type { AffectedTests, Callers, Impact, ImpactOptions, ListOptions, Paths, Repo } from '@codemap/sdk'

/** In a repository with more source files than this, reading them all is worth it only for an empty answer. */
const MOST_FILES = 5000

export function callersIn(repo: Repo, symbol: string, options?: ListOptions): Promise<Callers> {
  const answer = findCallers(repo.graph, symbol, options)
  return withUnlinked(repo, answer, answer.symbol.id, answer.callers)
}

export function impactIn(repo: Repo, symbol: string, options?: ImpactOptions): Promise<Impact> {
  const answer = findImpact(repo.graph, symbol, options)
  return withUnlinked(repo, answer, answer.symbol.id, answer.affected)
}

export async function pathsIn(repo: Repo, from: string, to: string, options?: ListOptions): Promise<Paths> {
  const answer = findPaths(repo.graph, from, to, options)
  return answer.paths.length > 0 ? answer : withUnlinked(repo, answer, answer.to.id, [])
}

export async function testsIn(repo: Repo, seeds: string[], options?: ListOptions): Promise<AffectedTests> {
  const answer = findAffectedTests(repo.graph, seeds, options)
  const reaching = answer.tests.filter(({ chain }) => chain.length > 0)
  return seeds.length === 1 && reaching.length === 0 ? withUnlinked(repo, answer, seeds[0], []) : answer
}

async function withUnlinked<Answer>(repo: Repo, answer: Answer, symbol: string, found: unknown[]): Promise<Answer> {
  if (found.length > 0 && repo.graph.files().length > MOST_FILES) return answer
  return { ...answer, unlinked: await repo.unlinked(symbol) }
}
