import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { openRepo } from '@codemap/sdk'
import fc from 'fast-check'
import { get_encoding } from 'tiktoken'
import { expect, test } from 'vitest'
import { commit, makeFolder, makeRepository, rxjsSources, write } from '../../../tooling/folders.js'

const TILL = 'export class Till {\n  open() {}\n  shut() {}\n}\n'
const SHOP = "import { Till } from './till'\nexport const run = () => new Till().open()\n"

test('on real sources, any budget holds by an independent count, and a large one is filled', async () => {
  const repo = await openRepo(rxjsSources, { cache: false })
  const encoder = get_encoding('o200k_base')
  const budgets = fc.oneof(fc.integer({ min: 1, max: 100 }), fc.integer({ min: 1000, max: 8000 }))
  const holds = fc.asyncProperty(
    budgets,
    fc.constantFrom('names', 'signatures'),
    fc.constantFrom(undefined, 'subscribe'),
    async (budget, detail, query) => {
      const { text, tokens, omitted } = await repo.map({ budget, detail, query })
      expect(encoder.encode_ordinary(text).length).toBe(tokens)
      expect(tokens).toBeLessThanOrEqual(budget)
      if (budget >= 1000 && omitted > 0) expect(tokens).toBeGreaterThanOrEqual(budget * 0.95)
    },
  )
  await fc.assert(holds, { seed: 8, numRuns: 30 })
})

test('the map of real sources leads with their central types, and is the same from another folder', async () => {
  const copy = makeFolder()
  cpSync(rxjsSources, copy, { recursive: true })
  const [map, again] = await Promise.all(
    [rxjsSources, copy].map(async (root) => (await openRepo(root, { cache: false })).map()),
  )
  expect(map.symbols.slice(0, 10)).toEqual(
    expect.arrayContaining(['internal/Observable.ts#Observable', 'internal/Subscriber.ts#Subscriber']),
  )
  expect(again).toEqual(map)
})

test('an outline takes a path however it is spelled', async () => {
  const root = makeFolder({ 'src/till.ts': TILL, 'src/shop.ts': SHOP, 'logo.png': '\0' })
  const repo = await openRepo(root)
  for (const path of ['src/till.ts', './src\\till.ts', join(root, 'src/till.ts')]) {
    expect((await repo.outline(path, { detail: 'names' })).text).toBe(
      'src/till.ts\n1 class Till\n2  open()\n3  shut()\n',
    )
  }
  expect(await repo.outline('src', { budget: 16 })).toMatchObject({ symbols: ['src/till.ts#Till'], omitted: 3 })
  await expect(repo.outline('logo.png')).rejects.toThrow('logo.png: ')
  await expect(repo.outline('till.ts')).rejects.toMatchObject({ code: 'unknown-path', candidates: ['src/till.ts'] })
})

test('an outline shows overloads and setters', async () => {
  const repo = await openRepo(
    makeFolder({ 'a.ts': 'function f(a: 1): 1\nfunction f(a) {}\nclass A {\n  get v() {}\n  set v(x) {}\n}\n' }),
  )
  expect((await repo.outline()).text).toBe(
    'a.ts\n1 function f(a: 1): 1\n2 function f(a)\n3 class A\n4  get v()\n5  set v(x)\n',
  )
})

test('changes name the innermost symbols that differ, and not line endings', async () => {
  const root = makeRepository()
  commit(root, 'first', { 'till.ts': TILL, 'shop.ts': SHOP, 'gone.md': '' })
  write(root, {
    'till.ts': `\n${TILL.replace('shut() {}', 'shut() { return 1 }')}`,
    'shop.ts': SHOP.replaceAll('\n', '\r\n'),
    'gone.md': null,
    'new.py': 'def f(): pass',
  })
  expect(await (await openRepo(root)).changes()).toEqual({
    files: ['gone.md', 'new.py', 'till.ts'],
    deleted: ['gone.md'],
    symbols: ['new.py#f', 'till.ts#Till.shut'],
  })
})

test('indexing reports progress and can be cancelled, and a closed repository says so', async () => {
  const root = makeFolder({ 'till.ts': TILL, 'shop.ts': SHOP })
  const stages = []
  const repo = await openRepo(root, {
    onProgress: ({ stage, done, total }) => stages.push(`${stage} ${done}/${total}`),
  })
  expect(stages).toEqual(['extract 0/2', 'extract 2/2', 'resolve 2/2'])
  const controller = new AbortController()
  await expect(
    openRepo(root, { cache: false, signal: controller.signal, onProgress: () => controller.abort() }),
  ).rejects.toMatchObject({ name: 'AbortError' })
  await repo.close()
  await expect(repo.map()).rejects.toMatchObject({ code: 'closed' })
})
