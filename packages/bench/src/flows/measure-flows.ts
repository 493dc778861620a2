import { type FlowStep, findPaths, loadTokenizer, openRepo, type Repo } from '@codemap/sdk'
import { checkCall } from '@codemap/sdk/internal'
import type { Measurements } from '../history/measure-history.js'
import { searchAndRead } from './search-and-read.js'

/** A question of the form "how does X reach Y?", and the functions that answer it. */
export interface FlowCase {
  question: string
  from: string
  to: string
  /** Whether running `from` leads to `to`. */
  connected: boolean
  /** `line` declares the function, and `step` is its line that carries the flow. */
  key: { file: string; line: number; step: number }[]
}

/** Scores `explore` on the plain questions and on their two names, beside searching and reading. */
export async function measureFlows(
  root: string,
  cases: FlowCase[],
  options: { budget?: number; ref?: string } = {},
): Promise<Measurements> {
  const { budget = 6000, ref } = checkCall('measureFlows', { root, cases }, options, ['budget', 'ref'])
  const repo = await openRepo(root, { cache: false, update: 'once', ref })
  try {
    const files = await linesOf(repo, repo.graph.files())
    const lines = await linesOf(
      repo,
      cases.flatMap(({ key }) => key),
    )
    const read = searchAndRead(files, await loadTokenizer())
    const results: Measurements = { question: [], names: [], searchAndRead: [], path: [] }
    for (const each of cases) {
      for (const [arm, query] of Object.entries({ question: each.question, names: `${each.from} ${each.to}` })) {
        const { text, slices, flow, tokens } = await repo.explore(query, { budget })
        const linesIn = (some: typeof slices): number =>
          new Set(
            some.flatMap(({ file, ranges }) =>
              ranges.flatMap(({ startLine, endLine }) =>
                Array.from({ length: endLine - startLine + 1 }, (_, at) => `${file} ${startLine + at}`),
              ),
            ),
          ).size
        results[arm].push({
          coverage: coverageOf(each, text, lines),
          chain: chainOf(each, flow),
          meanTokens: tokens,
          wholeShare: linesIn(slices.filter(({ detail }) => detail === 'whole')) / (linesIn(slices) || 1),
        })
      }
      results.searchAndRead.push({ coverage: coverageOf(each, read(each.question, budget), lines) })
      if (each.connected) results.path.push({ connected: Number(connects(repo, each)) })
    }
    return results
  } finally {
    await repo.close()
  }
}

/** The share of key functions whose file, declaration and step a text shows, whatever its layout. */
function coverageOf({ key }: FlowCase, text: string, lines: Map<string, string[]>): number {
  const bare = (some: string): string => some.replace(/\s/g, '')
  const answer = bare(text)
  const shows = (file: string, line: number): boolean => {
    const wanted = lines.get(file)?.[line - 1]
    if (wanted === undefined)
      throw new Error(`${file} has no line ${line}; check out the commit that the questions are about`)
    return answer.includes(bare(wanted).replace(/[{:]$/, ''))
  }
  return (
    key.filter(({ file, line, step }) => text.includes(file) && shows(file, line) && shows(file, step)).length /
    key.length
  )
}

/** The share of key functions that are among the first twelve numbered steps. */
function chainOf({ key }: FlowCase, flow: FlowStep[]): number {
  const steps = flow.slice(0, 12).map(({ node }) => node)
  const isStep = ({ file, line, step }: FlowCase['key'][number]): boolean =>
    steps.some(
      (node) =>
        node.file === file &&
        (node.kind === 'file'
          ? line === step
          : node.kind !== 'class' && node.startLine <= step && step <= node.endLine),
    )
  return key.filter(isStep).length / key.length
}

async function linesOf(repo: Repo, places: { file: string }[]): Promise<Map<string, string[]>> {
  const wanted = new Set(places.map(({ file }) => file))
  const files = await repo.read(repo.graph.files({ all: true }).flatMap(({ file }) => (wanted.has(file) ? file : [])))
  return new Map(files.map(({ path, text }) => [path, text.split('\n')]))
}

/** A name that `path` refuses counts as not connected. */
function connects({ graph }: Repo, { from, to }: FlowCase): boolean {
  try {
    return findPaths(graph, from, to, { limit: 1 }).paths.length > 0
  } catch {
    return false
  }
}
