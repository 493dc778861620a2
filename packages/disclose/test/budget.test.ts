import { fitBudget, fitSkeleton, loadTokenizer, renderSkeleton } from '@codemap/disclose'
import fc from 'fast-check'
import { get_encoding } from 'tiktoken'
import { describe, expect, test } from 'vitest'
import { graphOf } from '../../../tooling/fixture.js'

const encoders = { o200k_base: get_encoding('o200k_base'), cl100k_base: get_encoding('cl100k_base') }
const independent = (text, encoding = 'o200k_base') => encoders[encoding].encode_ordinary(text).length
const render = (items) => `# ${items.length} items\n${items.join('\n')}`

describe('fitBudget', () => {
  test('for any items and budget, the text fits by an independent count and one more item would not', () => {
    const item = fc.oneof(
      fc.string({ unit: 'grapheme', minLength: 1 }),
      fc.constantFrom('<|endoftext|>', '収銀機を開く', 'function open()'),
    )
    const fits = fc.property(
      fc.array(item, { maxLength: 40 }),
      fc.integer({ min: 1, max: 400 }),
      fc.constantFrom(...Object.keys(encoders)),
      (items, budget, encoding) => {
        const { text, tokens, included, omitted } = fitBudget(items, { budget, render, encoding })
        expect(independent(text, encoding)).toBe(tokens)
        expect(tokens).toBeLessThanOrEqual(budget)
        expect([...included, ...omitted]).toEqual(items)
        if (omitted.length > 0) expect(independent(render([...included, omitted[0]]), encoding)).toBeGreaterThan(budget)
      },
    )
    fc.assert(fits, { seed: 7, numRuns: 300 })
  })

  test("it takes the caller's counter, and names what counted", async () => {
    const options = { budget: 3, render: (items) => items.join('') }
    expect(fitBudget(['a', 'bc', 'd'], { ...options, countTokens: (text) => text.length })).toEqual({
      text: 'abc',
      tokens: 3,
      encoding: 'custom',
      included: ['a', 'bc'],
      omitted: ['d'],
    })
    expect(fitBudget([], { ...options, countTokens: await loadTokenizer('cl100k_base') }).encoding).toBe('cl100k_base')
  })

  test('it renders a logarithmic number of times, and never far past the budget', () => {
    const sizes = []
    fitBudget(Array(100_000).fill('x'), {
      budget: 100,
      countTokens: (text) => text.length,
      render: (items) => 'x'.repeat(sizes[sizes.push(items.length) - 1]),
    })
    expect(sizes.length).toBeLessThan(20)
    expect(Math.max(...sizes)).toBeLessThanOrEqual(200)
  })

  test('a run of a million characters is left out instead of hanging the tokenizer', () => {
    expect(fitBudget(['a', 'b'.repeat(1_000_000)], { budget: 4000, render }).included).toEqual(['a'])
  })

  test('bad options name the remedy', () => {
    expect(() => fitBudget([], { budget: '4k', render })).toThrow(
      'budget must be a positive integer, got "4k"; pass 4000',
    )
    expect(() => fitBudget([], { budget: 5, render, encoding: 'gpt' })).toThrow('one of o200k_base, cl100k_base')
    expect(() => fitBudget([1], { budget: 5, render: async () => '' })).toThrow('neither may be async')
  })
})

describe('skeletons', () => {
  const SHOP = `
//- b.ts
export class Till {
  収銀: number
  open(
    amount: number,
  ): void {}
}
export function 開く(text = '<|endoftext|>') {}
//- a.rs
impl Drop for Door { fn drop(&mut self) {} }
//- empty.py
`

  test('a member is shown under its parent, at either level of detail', async () => {
    const graph = await graphOf(SHOP)
    const nodes = ['b.ts#Till.open', 'a.rs#Door.drop', 'empty.py'].map((id) => graph.node(id))
    expect(renderSkeleton(graph, nodes)).toBe(
      'a.rs\n1 impl Drop for Door { fn drop(&mut self) }\nb.ts\n1 export class Till\n3  open(amount: number): void\nempty.py\n',
    )
    expect(renderSkeleton(graph, nodes, { detail: 'names' })).toBe(
      'a.rs\n1 Door.drop()\nb.ts\n1 class Till\n3  open()\nempty.py\n',
    )
  })

  test('at every budget it fits, and what was left out is counted exactly', async () => {
    const graph = await graphOf(SHOP)
    const symbols = [...graph.nodes()].filter(({ kind }) => kind !== 'file').reverse()
    for (let budget = 1; budget < 90; budget++) {
      const { text, tokens, included, omitted } = fitSkeleton(graph, symbols, { budget })
      expect([independent(text), tokens <= budget]).toEqual([tokens, true])
      expect(text.match(/^\d+ /gm) ?? []).toHaveLength(included.length)
      expect(included.length + omitted.length).toBe(symbols.length)
      if (text !== '') expect(Number(/… (\d+) more/.exec(text)?.[1] ?? 0)).toBe(omitted.length)
    }
    expect(fitSkeleton(graph, symbols, { budget: 90 }).omitted).toEqual([])
  })

  test('a symbol too large for the budget gives way, and a huge one is clipped', async () => {
    const graph = await graphOf(`//- a.ts\nfunction big(a = '${'x'.repeat(200_000)}') {}\nfunction small() {}\n`)
    expect(fitSkeleton(graph, graph.symbolsIn('a.ts'), { budget: 50 }).text).toBe(
      'a.ts\n2 function small()\n… 1 more symbol\n',
    )
    expect(renderSkeleton(graph, graph.nodes()).length).toBeLessThan(4100)
  })
})

test.each(Object.keys(encoders))(
  '%s counts as tiktoken does, for every character and for mixtures',
  async (encoding) => {
    const countTokens = await loadTokenizer(encoding)
    const characters = [
      [0, 0x600],
      [0x2000, 0x3100],
      [0x9f00, 0xa000],
      [0xfe00, 0xffff],
      [0x1f300, 0x1fb00],
    ].flatMap(([first, end]) =>
      Array.from({ length: end - first }, (_, offset) => String.fromCodePoint(first + offset)),
    )
    const differs = (text) => countTokens(text) !== independent(text, encoding)
    expect(characters.filter((one) => differs(`a${one}B ${one}${one}1${one}'${one} \n${one}  x`))).toEqual([])
    const parts = fc.constantFrom(
      ..." |  |\n|\r\n|\t|'S|'ll|parse|HTTP|Élan|_|/|//|()|=>|1234|店長|…|😀|====|aaa".split('|'),
    )
    fc.assert(
      fc.property(fc.array(fc.oneof(parts, fc.string()), { maxLength: 40 }), (list) => !differs(list.join(''))),
      { seed: 3, numRuns: 1000 },
    )
  },
)

test('a count is exact however the lines of a text end and begin', async () => {
  const part = fc.constantFrom('\n', '\n', '\r', ' ', '\t', '/', ';', '}', 'bed', "'s", '12', '\u00a0')
  for (const encoding of Object.keys(encoders)) {
    const count = await loadTokenizer(encoding)
    const isExact = fc.property(fc.string({ unit: part }), (text) => count(text) === independent(text, encoding))
    fc.assert(isExact, { seed: 7, numRuns: 3000 })
  }
})
