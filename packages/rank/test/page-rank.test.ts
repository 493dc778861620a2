import { anchoredPageRank, blendEdges, pageRank } from '@codemap/rank'
import fc from 'fast-check'
import Graph from 'graphology'
import oracle from 'graphology-metrics/centrality/pagerank.js'
import { expect, test } from 'vitest'

const edge = (from, to, weight = 1) => ({ from, to, weight, kind: 'test' })
const node = fc.nat(15).map(String)
const edgeLists = fc
  .uniqueArray(fc.tuple(node, node, fc.integer({ min: 1, max: 50 })), {
    minLength: 1,
    maxLength: 60,
    selector: ([from, to]) => `${from} ${to}`,
  })
  .map((list) => list.map((ends) => edge(...ends)))

test('it agrees with graphology-metrics', () => {
  const agrees = fc.property(edgeLists, (edges) => {
    const graph = new Graph({ type: 'directed' })
    for (const { from, to, weight } of edges) graph.mergeEdge(from, to, { weight })
    const expected = oracle(graph, { getEdgeWeight: 'weight', tolerance: 1e-13, maxIterations: 1000 })
    const scores = pageRank(edges)
    expect(scores.size).toBe(graph.order)
    for (const [id, score] of scores) expect(score).toBeCloseTo(expected[id], 8)
  })
  fc.assert(agrees, { seed: 4 })
})

test('personalization takes the restarts and the mass of dead ends', () => {
  // a = 0.5 + 0.5 b and b = 0.5 a.
  const scores = pageRank([edge('a', 'b'), edge('c', 'a')], { personalization: { a: 3 }, damping: 0.5 })
  expect([...scores.keys()]).toEqual(['a', 'b', 'c'])
  expect([...scores.values()]).toEqual([expect.closeTo(2 / 3, 8), expect.closeTo(1 / 3, 8), 0])
})

test('any iterable in any order gives the very same numbers', () => {
  fc.assert(
    fc.property(edgeLists, (edges) => {
      expect([...pageRank(edges.toReversed().values())]).toEqual([...pageRank(edges)])
    }),
    { seed: 5 },
  )
})

test('the anchored variant agrees with the full one, query after query', () => {
  const agrees = fc.property(edgeLists, fc.array(node, { minLength: 2, maxLength: 2 }), (edges, anchors) => {
    const near = anchoredPageRank(edges, { tolerance: 1e-9 })
    for (const personalization of [{ [anchors[0]]: 1 }, { [anchors[0]]: 1, [anchors[1]]: 2 }]) {
      const scores = near(personalization)
      for (const [id, score] of pageRank(edges, { personalization })) expect(scores.get(id) ?? 0).toBeCloseTo(score, 5)
    }
  })
  fc.assert(agrees, { seed: 6 })
})

test('the anchored variant stays local', () => {
  const chain = Array.from({ length: 5000 }, (_, index) => edge(`n${index}`, `n${index + 1}`))
  expect(anchoredPageRank(chain)({ n0: 1 }).size).toBeLessThan(100)
})

test('blending puts channels of any scale on one', () => {
  const blended = blendEdges([
    { edges: [edge('a', 'b', 3000), edge('a', 'c', 1000)], weight: 0.5 },
    { edges: [edge('a', 'd', 0.01)], weight: 0.5 },
    { edges: [edge('a', 'e')], weight: 0 },
  ])
  expect(blended).toEqual([edge('a', 'b', 0.375), edge('a', 'c', 0.125), edge('a', 'd', 0.5)])
})

test('no edges give no scores, and bad numbers are refused', () => {
  expect(pageRank([]).size).toBe(0)
  expect(() => pageRank([edge('a', 'b', -1)])).toThrow('finite weight of 0 or more')
  expect(() => pageRank([], { damping: 1 })).toThrow('pass 0.85')
  expect(() => pageRank([], { personalization: { a: Number.NaN } })).toThrow('personalization of "a"')
})
