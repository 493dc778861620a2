import { aiderEdges, aiderWeight, rankSymbols } from '@codemap/rank'
import { describe, expect, test } from 'vitest'
import { graphOf } from '../../../tooling/fixture.js'

const screens = ['cart', 'receipt', 'refund'].map(
  (name) => `//- src/${name}.ts
import { Ledger } from './ledger'
import { same } from './same'
export function ${name}Screen(ledger: Ledger) { ledger.post(same(1)) }
`,
)
const SHOP = `${screens.join('')}//- src/same.ts
export const same = (a) => a
//- src/ledger.ts
import { same } from './same'
export class Ledger {
  constructor() {}
  post(amount) { if (amount > 0 && this.check()) for (const row of []) this.write(same(row)) }
  private check() {}
  private write(row) {}
}
//- src/tax.ts
/** Rounds value added tax. */
export function levy() {}
//- src/api.gen.ts
export function levyTax() {}
//- test/ledger.test.ts
import { Ledger } from '../src/ledger'
export function bigHelper() { if (1 && 2 && 3) new Ledger().post(1) }
`
const graph = await graphOf(SHOP)
const order = (options) => rankSymbols(graph, options).map(({ node }) => node.name)

describe('rankSymbols', () => {
  test('the central type leads, ahead of a helper that is used more; tests and generated code come last', () => {
    expect(order().slice(0, 2).sort()).toEqual(['Ledger', 'post'])
    expect(order().slice(-2).sort()).toEqual(['bigHelper', 'levyTax'])
    expect(rankSymbols(graph).every(({ score }) => score > 0)).toBe(true)
  })

  test('focus and query move it, and can ask for tests', () => {
    expect(order({ focus: ['src/refund.ts'] })[0]).toBe('refundScreen')
    expect(order({ query: 'how is tax rounded?' })[0]).toBe('levy')
    expect(order({ focus: ['test'] })[0]).toBe('bigHelper')
    expect(order({ query: 'bigHelper' })[0]).toBe('bigHelper')
    expect(() => order({ focus: ['nowhere'] })).toThrow(expect.objectContaining({ code: 'unknown-path' }))
  })
})

describe("aider's weighting", () => {
  test.each([
    [{}, 2],
    [{ mentioned: true }, 20],
    [{ name: 'openDrawer' }, 20],
    [{ name: '_open' }, 0.2],
    [{ definers: 6 }, 0.2],
    [{ focused: true }, 100],
  ])('%o weighs %d', (changes, weight) => {
    expect(
      aiderWeight({ name: 'open', count: 4, definers: 1, mentioned: false, focused: false, ...changes }),
    ).toBeCloseTo(weight)
  })

  test('it can be replaced, and an unused definition points at its own file', () => {
    const edges = aiderEdges(graph, { focus: ['src/cart.ts'], weigh: ({ focused }) => (focused ? 9 : 1) })
    const into = (symbol) =>
      edges.filter((edge) => edge.symbol === symbol).map(({ from, weight }) => `${from} ${weight}`)
    expect(into('src/same.ts#same')).toEqual([
      'src/cart.ts 9',
      'src/ledger.ts 1',
      'src/receipt.ts 1',
      'src/refund.ts 1',
    ])
    expect(into('src/tax.ts#levy')).toEqual(['src/tax.ts 0.1'])
  })
})
