import { renderExploration, renderSymbol } from '@codemap/disclose'
import { expect, test } from 'vitest'
import { filesOf, graphOf } from '../../../tooling/fixture.js'

const filler = (name) =>
  Array.from({ length: 40 }, (_, at) => `  const ${name}${at} = Math.max(${at}, amount)`).join('\n')
const helpers = Array.from({ length: 30 }, (_, at) => `export function helper${at}(amount) {\n${filler('h')}\n}\n`)
const SHOP = `//- till.ts
export function sell(amount) {
${filler('before')}
  const voucher = amount / 2
${filler('between')}
  record(amount)
${filler('after')}
}
function record(amount) {
  return amount + 1
}
function refund(amount) {
  return -amount
}
//- helpers.ts
${helpers.join('')}`

async function shop() {
  const graph = await graphOf(SHOP)
  const sources = new Map(filesOf(SHOP).map(({ path, text }) => [path, text]))
  const [sell, record, refund] = ['sell', 'record', 'refund'].map((name) => graph.node(`till.ts#${name}`))
  const stepTo = (node) => ({ node, how: 'calls', site: { file: 'till.ts', line: 83 } })
  const plan = {
    task: 'understand',
    query: 'how is a voucher counted?',
    flows: [[{ node: sell, how: 'starts' }, stepTo(record)]],
    highlights: [
      { node: sell, role: 'flow', score: 1, lines: [83] },
      { node: record, role: 'flow', score: 1, lines: [] },
      ...graph
        .symbolsIn('helpers.ts')
        .flatMap((node) => (node.kind === 'function' ? { node, role: 'near', score: 0.1, lines: [] } : [])),
    ],
    namesakes: [],
    blindSpots: [],
  }
  return { graph, sources, plan, sell, record, refund, stepTo }
}

test('the budget is a ceiling: a long step keeps its call and the line that was asked about, and helpers get a line', async () => {
  const { graph, sources, plan } = await shop()
  const { text, tokens, slices } = renderExploration(graph, plan, { sources })
  expect(text).toContain('…\n42   const voucher = amount / 2\n…\n83   record(amount)\n')
  expect(slices.map(({ id, detail }) => [id, detail])).toEqual([
    ['till.ts#sell', 'cut'],
    ['till.ts#record', 'whole'],
  ])
  expect(text).toMatch(/Nearby:\nhelpers.ts\n1 export function helper0/)
  expect(tokens).toBeLessThan(500)
})

test('of many siblings beside a flow, two are shown and the rest get a line', async () => {
  const { plan } = await shop()
  const tills = ['A', 'B', 'C', 'D'].map((name) => `class ${name} {\n  count() {\n    return voucher${name}\n  }\n}\n`)
  const fixture = `${SHOP}//- tills.ts\n${tills.join('')}`
  const graph = await graphOf(fixture)
  const siblings = graph.symbolsNamed('count').map((node) => ({ node, role: 'near', score: 0.5, lines: [] }))
  const sources = new Map(filesOf(fixture).map(({ path, text }) => [path, text]))
  const { text } = renderExploration(
    graph,
    { ...plan, highlights: [...plan.highlights.slice(0, 2), ...siblings] },
    { sources },
  )
  expect(text.match(/voucher[A-D]/g)).toEqual(['voucherA', 'voucherB'])
  expect(text).toContain('Nearby:\ntills.ts\n12 count()\n17 count()')
})

test('under a small budget every step still has the line that leads on', async () => {
  const { graph, sources, plan } = await shop()
  const { text, tokens } = renderExploration(graph, plan, { sources, budget: 220 })
  expect([text.includes('83   record(amount)'), text.includes('function record'), tokens <= 220]).toEqual([
    true,
    true,
    true,
  ])
})

test('a branch says which step it leaves, and goes on with the numbers', async () => {
  const { graph, sources, plan, sell, refund, stepTo } = await shop()
  plan.flows.push([{ node: sell, how: 'starts' }, stepTo(refund)])
  expect(renderExploration(graph, plan, { sources }).text).toContain(
    '\nAlso, from 1:\n3. refund (till.ts:128), called at',
  )
})

test('of several symbols, a long one does not crowd out the next, and one with no room is counted', async () => {
  const { graph, sources, sell, record, refund } = await shop()
  const { slices } = renderSymbol(graph, [sell, record], { sources, budget: 150 })
  expect(slices.map(({ detail }) => detail)).toEqual(['cut', 'whole'])
  expect(renderSymbol(graph, [sell, record, refund], { sources, budget: 26 }).text).toMatch(
    /no room for \d more target/,
  )
})
