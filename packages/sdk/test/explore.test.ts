import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { chunkFile, loadTokenizer, openRepo } from '@codemap/sdk'
import { expect, test } from 'vitest'
import { makeFolder, rxjsSources, write } from '../../../tooling/folders.js'

const filler = (name) =>
  Array.from({ length: 60 }, (_, index) => `  const ${name}${index} = [\n    ${index},\n  ]`).join('\n')
const SHOP = {
  'till.ts': `// Licence: all rights reserved
export class Till {
  private listeners = []
  onSale(listener) { this.listeners.push(listener) }
  /** Takes the customer's payment. */
  sell(amount) {
    this.listeners.forEach((listener) => listener(amount))
  }
}
`,
  'books.ts': `import { Till } from './till'
export function record(amount) {
${filler('before')}
  if (amount > 0) {
${filler('inside')}
    printReceipt(
      amount,
    )
  }
}
export function printReceipt(amount) {
  throw new Error('paper')
}
export function open(till: Till) { till.onSale(record) }
`,
  'toy.ts': 'export function sell() {}\n',
  'books.test.ts': "import { printReceipt } from './books'\nprintReceipt(1)\n",
}
const namesOf = ({ flow }) => flow.map(({ node }) => node.name)

test('two names give the flow through what was not named, with long functions cut between statements', async () => {
  const repo = await openRepo(makeFolder(SHOP))
  const answer = await repo.explore('sell printReceipt', { budget: 600 })
  expect(namesOf(answer)).toEqual(['sell', 'record', 'printReceipt'])
  expect(answer.text).toContain('2. record (books.ts:2), run via callback-list, wired at books.ts:372')
  expect(answer.text).toContain(
    '2 export function record(amount) {\n…\n183   if (amount > 0) {\n…\n364     printReceipt(\n365       amount,\n366     )\n367   }\n368 }',
  )
  expect(answer.text).toContain('Other definitions:\nsell (toy.ts:1)')
  expect(answer.text).not.toMatch(/Licence|import /)
  expect(answer.slices).toContainEqual(expect.objectContaining({ id: 'till.ts#Till.sell', detail: 'whole' }))
  expect(namesOf(await repo.explore("How does a customer's payment get a receipt printed?"))).toEqual(namesOf(answer))
})

test('the task is inferred, and each has its own findings', async () => {
  const repo = await openRepo(makeFolder(SHOP))
  expect(await repo.explore('What breaks if I change printReceipt?')).toMatchObject({
    task: 'impact',
    text: expect.stringMatching(
      /depth 1, high risk: record \(books.ts:364\)[\s\S]*Tests to run:\nbooks.test.ts[\s\S]*Likely to change/,
    ),
  })
  expect((await repo.explore('Where is the receipt printed?')).text).toMatch(/^Where:\nbooks/)
  expect(namesOf(await repo.explore('printReceipt', { task: 'debug' }))).toEqual(['sell', 'record', 'printReceipt'])
  const traced = await repo.explore('Error: paper\n    at x (/app/books.ts:370:9)\n    at y (/app/books.ts:364:5)')
  expect([traced.task, ...namesOf(traced)]).toEqual(['debug', 'record', 'printReceipt'])
  expect((await repo.explore('printReceipt noSuchThing')).blindSpots).toContain('Nothing is named noSuchThing.')
  expect((await repo.explore('')).text).toContain('Nothing in the code matches')
  await expect(repo.explore('sell', { task: 'fix' })).rejects.toThrow('task must be one of')
})

test('what was seen is left out until its text changes, and not when it only moves', async () => {
  const root = makeFolder(SHOP)
  const repo = await openRepo(root)
  const { seen } = await repo.explore('Till.sell printReceipt')
  const shownAgain = async () => (await repo.explore('Till.sell printReceipt', { seen })).slices.map(({ id }) => id)
  write(root, { 'till.ts': `\n\n${SHOP['till.ts']}` })
  expect(await shownAgain()).not.toContain('till.ts#Till.sell')
  write(root, { 'till.ts': SHOP['till.ts'].replace('listener(amount)', 'listener(-amount)') })
  expect(await shownAgain()).toContain('till.ts#Till.sell')
  expect((await repo.explore('sell', { seen: 's0123456789' })).text).toContain("not in this repository's cache")
  await expect(repo.explore('sell', { seen: '../x' })).rejects.toThrow('is not a seen handle')
})

test('show cuts after a statement, and expand lists signatures to a depth of two', async () => {
  const repo = await openRepo(makeFolder(SHOP))
  expect((await repo.show('printReceipt')).text).toMatch(
    /^books.ts\n369 export function printReceipt.*\n370 .*\n371 }\nseen/,
  )
  expect((await repo.show('record', { budget: 100 })).text).toMatch(/\d+ {3}\]\n… to 368\n/)
  const { text } = await repo.expand('printReceipt', {
    direction: 'in',
    depth: 2,
    edgeKinds: ['invokes', 'dispatches'],
  })
  expect(text).toContain(
    '  called by books.ts:2 export function record(amount)\n    run by (callback-list) till.ts:6 sell(amount)',
  )
  await expect(repo.expand('record', { depth: 3 })).rejects.toThrow('depth must be 1 or 2')
})

test('on real sources every limit holds, every line is verbatim, and the named symbol goes last', async () => {
  const repo = await openRepo(rxjsSources, { cache: false, update: 'once' })
  const countTokens = await loadTokenizer()
  for (const budget of [1, 20, 60, 150, 400, 1500, 4000, 50_000]) {
    const { text, tokens, slices } = await repo.explore('Observable.subscribe Subscription.add', { budget })
    expect([countTokens(text), tokens <= budget, text.length <= 24_000]).toEqual([tokens, true, true])
    if (text !== '') expect(slices[0].id).toMatch(/#(Observable.subscribe|Subscription.add)$/)
    for (const { file, ranges } of slices) {
      const lines = readFileSync(join(rxjsSources, file), 'utf8').split('\n')
      for (const { startLine } of ranges) expect(text).toContain(`\n${startLine} ${lines[startLine - 1]}`.trimEnd())
    }
  }
  expect((await repo.explore('Observable.subscribe', { maxCharacters: 900 })).text.length).toBeLessThanOrEqual(900)
})

test('chunks add up to the file, fit their size, and keep a function that fits with its comment', async () => {
  const countTokens = await loadTokenizer()
  const real = readFileSync(join(rxjsSources, 'internal/Subscription.ts'), 'utf8')
  for (const file of [
    { path: 'a.ts', text: real },
    { path: 'a.md', text: `${'字 '.repeat(900)}\nend\n` },
  ]) {
    for (const budget of [20, 200]) {
      const chunks = await chunkFile(file, { budget, countTokens })
      expect(chunks.map(({ text }) => text).join('')).toBe(file.text)
      expect(chunks.filter(({ text }) => countTokens(text) > budget)).toEqual([])
    }
  }
  const functions = ['a', 'b', 'c', 'd'].map((name) => `# About ${name}.\ndef ${name}():\n    x = 1\n    return x\n`)
  const budget = countTokens(functions[0]) * 2 + 5
  const chunks = await chunkFile({ path: 'a.py', text: functions.join('') }, { budget, countTokens })
  expect(chunks.map(({ startLine, endLine }) => [startLine, endLine])).toEqual([
    [1, 8],
    [9, 16],
  ])
})

test('expand says that a field holds the function that is called', async () => {
  const text = 'package shop\ntype Till struct { onSale func() }\nfunc (t *Till) Sell() { t.onSale() }\n'
  const repo = await openRepo(makeFolder({ 'till.go': text }))
  expect((await repo.expand('Sell')).text).toContain('calls a function held in till.go:2')
  expect((await repo.expand('onSale')).text).toContain('holds a function called by till.go:3')
})

test('only source that was not indexed is a blind spot', async () => {
  const nested = `function f() {${'if (a) {'.repeat(2000)}${'}'.repeat(2000)}}`
  const repo = await openRepo(makeFolder({ ...SHOP, 'blob.ts': nested, 'test/fixtures/blob.ts': nested }))
  expect(repo.diagnostics).toHaveLength(2)
  expect((await repo.explore('printReceipt')).blindSpots).toContain('Not indexed: blob.ts.')
})

test('a flow starts at the entry point rather than at a side door, unless that is named', async () => {
  const repo = await openRepo(
    makeFolder({
      'shop.go': `package shop
type Shop struct{}
// ServeHTTP takes a request.
func (s *Shop) ServeHTTP() { s.route() }
// HandleAgain handles a rewritten request.
func (s *Shop) HandleAgain() { s.route() }
func (s *Shop) route() { findHandler() }
func findHandler() {}
`,
    }),
  )
  expect(namesOf(await repo.explore('how is a rewritten request routed?'))[0]).toBe('HandleAgain')
  expect(namesOf(await repo.explore('how is a request handled and routed?')).slice(0, 2)).toEqual([
    'ServeHTTP',
    'route',
  ])
  expect(namesOf(await repo.explore('how does HandleAgain route a request?'))[0]).toBe('HandleAgain')
})

test('of the definitions of a name, a question means the one that leads to the rest of its words', async () => {
  const repo = await openRepo(
    makeFolder({
      'box.ts': 'export class Box {\n  /** The wrapped gift. */\n  takeOut() { return this.gift }\n}\n',
      'shop.ts': `export class Shop {
  takeOut() { return fetchStock() }
}
function fetchStock() { return tieRibbon() }
function tieRibbon() {}
`,
    }),
  )
  expect(namesOf(await repo.explore('how does takeOut tie a ribbon on a gift?'))).toEqual([
    'takeOut',
    'fetchStock',
    'tieRibbon',
  ])
})

test('a question of where shows the code that does it first, and says which words no source has', async () => {
  const branches = Array.from({ length: 9 }, (_, at) => `  if (size === ${at}) spawn(options.pager, ${at})`).join('\n')
  const repo = await openRepo(
    makeFolder({
      'output.ts': `export interface Options { pager: string }\nexport function openPager(options, size) {\n${branches}\n}\n`,
      'todo.ts': '// Not implemented.\nexport function later() { throw new Error("not implemented") }\n',
    }),
  )
  const answer = await repo.explore('where is the pager implemented?')
  expect(answer.slices[0]).toMatchObject({ id: 'output.ts#openPager', detail: 'whole' })
  expect(answer.text).not.toContain('todo.ts')
  expect(answer.blindSpots).toEqual([])
  expect((await repo.explore('where is the pager scrollbar?')).blindSpots).toEqual([
    'No indexed source has the word scrollbar; search the other files.',
  ])
})
