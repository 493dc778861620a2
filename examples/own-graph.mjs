// A ranked map, and an impact, of symbols and edges that come from no extractor: here, the jobs of a data pipeline.
// Usage: node examples/own-graph.mjs [BUDGET]
import { fitSkeleton, renderAnswer } from '@codemap/disclose'
import { createGraph, findImpact } from '@codemap/graph'
import { rankSymbols } from '@codemap/rank'

const JOBS = {
  'raw.yml#orders': [],
  'raw.yml#weather': [],
  'clean.yml#sales': ['raw.yml#orders'],
  'reports.yml#revenue': ['clean.yml#sales'],
  'reports.yml#forecast': ['clean.yml#sales', 'raw.yml#weather'],
  'reports.yml#refunds': ['clean.yml#sales'],
}

const graph = createGraph({
  nodes: Object.keys(JOBS).map((id, index) => ({
    id,
    kind: 'job',
    line: index + 1,
    signature: `job ${id.split('#')[1]}`,
  })),
  edges: Object.entries(JOBS).flatMap(([from, inputs]) => inputs.map((to) => ({ from, to, weight: 1, kind: 'reads' }))),
})

console.log(fitSkeleton(graph, rankSymbols(graph), { budget: Number(process.argv[2] ?? 100) }).text)
console.log(renderAnswer('impact', findImpact(graph, 'orders')))
