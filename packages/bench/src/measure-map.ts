import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { decodeSource, loadTokenizer, openRepo } from '@codemap/sdk'
import { checkCall } from '@codemap/sdk/internal'

const BUDGETS = [1000, 1500, 2000, 3000, 4000, 5000, 6000, 7000, 8000]

/**
 * Measures a repository's map and the outline of `path` in it. `names` and `signatures` are how many times smaller the
 * outline is than the source, in tokens. `leastFill` and `mostFill` are shares of budgets from 1,000 to 8,000.
 * `indexRatio` is the time of a cold index over that of counting the same files' tokens, which cancels out the machine.
 */
export async function measureMap(root: string, path = '.'): Promise<Record<string, number>> {
  checkCall('measureMap', { root, path })
  const countTokens = await loadTokenizer()
  const [repo, indexMs] = await timed(() => openRepo(root, { cache: false }))
  const files = repo.graph
    .files()
    .map(({ file }) => ({ file, text: decodeSource(readFileSync(join(root, file))) ?? '' }))
  const [counts, countMs] = await timed(async () => files.map(({ text }) => countTokens(text)))
  const [names, signatures] = [await repo.outline(path, { detail: 'names' }), await repo.outline(path)]
  const outlined = new Set(names.text.split('\n'))
  const sourceTokens = counts.reduce((sum, count, index) => sum + (outlined.has(files[index].file) ? count : 0), 0)

  const [maps, mapsMs] = await timed(() => Promise.all(BUDGETS.map((budget) => repo.map({ budget }))))
  // A map that shows everything has no budget left to fill.
  const fills = maps.map(({ text, omitted }, index) => (omitted > 0 ? countTokens(text) / BUDGETS[index] : 1))
  await repo.close()
  return {
    files: files.length,
    sourceTokens,
    names: sourceTokens / names.tokens,
    signatures: sourceTokens / signatures.tokens,
    leastFill: Math.min(...fills),
    mostFill: Math.max(...fills),
    indexMs,
    mapMs: mapsMs / BUDGETS.length,
    indexRatio: indexMs / countMs,
  }
}

async function timed<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const start = performance.now()
  return [await work(), performance.now() - start]
}
