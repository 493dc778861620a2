import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { growForest, probabilitiesBy } from '@codemap/rank/fit'
import { expect, test } from 'vitest'
import { commit, makeFolder, makeRepository, projectRoot } from '../../../tooling/folders.js'

function bench(...args) {
  const out = join(makeFolder(), 'out.json')
  const bin = join(projectRoot, 'packages/bench/dist/bin.js')
  const { stderr, stdout } = spawnSync(process.execPath, [bin, ...args, '--name', 'shop', '--out', out], {
    encoding: 'utf8',
  })
  expect(stderr).toBe('')
  return { stdout, figures: () => JSON.parse(readFileSync(out, 'utf8')) }
}

const SHOP = {
  'till.py': 'def total(prices):\n    return sum(prices)\n',
  'shop.py': 'from till import total\ntotal([1])\n',
}

test('breakage counts the call sites that review names, and a wrong truth lowers the count', () => {
  const root = makeRepository()
  commit(root, 'start', { ...SHOP, 'other.py': 'print(1)\n' })
  const data = makeFolder({ 'calls/shop.tsv': 'shop.py\t2\ttotal\ttill.py\t1\nother.py\t1\ttotal\ttill.py\t1\n' })
  const { figures } = bench('breakage', root, '--data', data, '--cases', '1')
  expect(Object.values(figures())).toEqual([0, 1, 2].map(() => ({ sites: 2, named: 1 })))
})

test('false-breaks lists a commit that broke a call, and no other', () => {
  const root = makeRepository()
  commit(root, 'start', SHOP)
  commit(root, 'rename', { 'till.py': SHOP['till.py'].replace('total', 'sum_up') })
  commit(root, 'mend', { 'shop.py': SHOP['shop.py'].replaceAll('total', 'sum_up') })
  const { stdout, figures } = bench('false-breaks', root)
  expect(figures()).toEqual({ 'false-breaks/shop': { broken: 1 } })
  expect(stdout).toContain('shop.py:1: imports `total`')
})

test('fit-changes makes forests from past commits', () => {
  const root = makeRepository()
  commit(root, 'start', { ...SHOP, 'notes.md': '', 'other.md': '' })
  for (let turn = 0; turn < 4; turn++)
    commit(
      root,
      'change the till',
      Object.fromEntries(
        Object.entries({ ...SHOP, 'notes.md': '' }).map(([path, text]) => [path, `${text}rate = ${turn}\n`]),
      ),
    )
  const file = join(makeFolder(), 'forests.json')
  bench('fit-changes', root, '--write', file)
  const { cascade, locate } = JSON.parse(readFileSync(file, 'utf8'))
  expect([cascade.inputs.includes('history.rate'), locate.inputs.includes('first')]).toEqual([true, true])
})

test('a forest learns what marks the right row, and more evidence never lowers one', () => {
  // The right row has the least of the evidence `wrong`, which a forest may not learn.
  const inputs = ['mark', 'mark%', 'wrong', 'wrong%']
  const lessons = Array.from({ length: 200 }, () => ({
    inputs,
    rows: Float32Array.of(1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0.5, 0.5),
    right: 1,
    counts: Float32Array.of(1, 1, 1),
  }))
  const forest = growForest(lessons, { trees: 80, inputs: 1 })
  const [marked, both, neither] = probabilitiesBy(forest, Float32Array.of(1, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0))
  expect([marked > 0.9, both >= marked, neither < 0.1]).toEqual([true, true, true])
})
