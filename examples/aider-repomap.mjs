// An aider-style repository map, composed from the five pipeline packages without the sdk.
// Usage: node examples/aider-repomap.mjs ROOT BUDGET [FILE_IN_FOCUS...]
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { mineCoChange } from '@codemap/cochange'
import { readCommits } from '@codemap/cochange/git'
import { fitBudget, renderSkeleton } from '@codemap/disclose'
import { decodeSource, extractFiles, languageOf } from '@codemap/extract'
import { buildCodeGraph } from '@codemap/graph'
import { aiderEdges, blendEdges, pageRank } from '@codemap/rank'

const [root = '.', budget = '1000', ...focus] = process.argv.slice(2)

const files = execFileSync('git', ['-C', root, 'ls-files', '-z'], { encoding: 'utf8', maxBuffer: Infinity })
  .split('\0')
  .filter((path) => languageOf(path) && existsSync(join(root, path)))
  .map((path) => ({ path, text: decodeSource(readFileSync(join(root, path))) ?? '' }))
const graph = buildCodeGraph(await extractFiles(files))

// Rank the files. History is this example's one addition to aider's recipe.
const references = aiderEdges(graph, { focus })
const edges = blendEdges([
  { edges: references, weight: 0.8 },
  { edges: mineCoChange(await readCommits(root)), weight: 0.2 },
])
const fileRanks = pageRank(edges, { personalization: new Map(focus.map((path) => [path, 1])) })

// Split each file's rank over its references, to rank the definitions.
const outgoing = new Map()
for (const { from, weight } of references) outgoing.set(from, (outgoing.get(from) ?? 0) + weight)
const symbolRanks = new Map()
for (const { from, weight, symbol } of references) {
  symbolRanks.set(symbol, (symbolRanks.get(symbol) ?? 0) + (fileRanks.get(from) * weight) / outgoing.get(from))
}

// The files in focus steer the ranking, but the model has them already.
const ranked = [...symbolRanks]
  .sort(([, a], [, b]) => b - a)
  .map(([id]) => graph.node(id))
  .filter(({ file }) => !focus.includes(file))
const { text } = fitBudget(ranked, { budget: Number(budget), render: (nodes) => renderSkeleton(graph, nodes) })
process.stdout.write(text)
