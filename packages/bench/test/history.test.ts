import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { measureHistory, measureIssues, mineCases } from '@codemap/bench'
import { expect, test } from 'vitest'
import { commit, git, makeFolder, makeRepository, projectRoot, write } from '../../../tooling/folders.js'

const bench = (...args) =>
  spawnSync(process.execPath, [join(projectRoot, 'packages/bench/dist/bin.js'), ...args], { encoding: 'utf8' })

/** The two files share nothing until the last two commits, each of which would give the other away. */
function makeStrangers() {
  const root = makeRepository()
  const early = [
    commit(root, 'one', { 'north/apple.ts': 'export const apple = 1\n', 'west/cherry.go': 'package west\n' }),
    commit(root, 'two', { 'south/banana.py': 'banana = 1\n' }),
  ]
  const [tested] = [1, 2].map((turn) =>
    commit(root, 'Teach the zebra', {
      'north/apple.ts': `export const zebraStripe = ${turn}\n`,
      'south/banana.py': `zebraStripe = ${turn}\n`,
      [`new${turn}.ts`]: '',
    }),
  )
  return { root, early, tested }
}

test('a case sees neither its own commit nor a later one, in history, in the files or in any arm', async () => {
  const { root, early, tested } = makeStrangers()
  const all = await mineCases(root)
  const seen = []
  const spy = async ({ repo, candidates }) => {
    const files = repo.graph.files().map(({ file }) => file)
    seen.push({ ids: (await repo.commits()).map(({ id }) => id), text: JSON.stringify(await repo.read(files)) })
    return candidates
  }
  const run = (wanted) => measureHistory(root, { cases: all.filter(wanted), rankers: { spy } })
  const blind = await run(({ commit }) => commit === tested)
  expect(seen).toEqual([0, 1].map(() => ({ ids: early.toReversed(), text: expect.not.stringMatching(/zebra|new\d/) })))
  const informed = await run(({ commit }) => commit !== tested)
  for (const arm of ['codemap', 'graph', 'history', 'bm25']) {
    for (const task of ['cascade', 'locate'].filter((name) => `${name}/${arm}` !== 'cascade/bm25'))
      expect([blind, informed].map((results) => results[`${task}/${arm}`][0].recall10)).toEqual([0, 1])
  }
})

test('cases leave out bots, reverts, merges and added files', async () => {
  const root = makeRepository()
  commit(root, 'start', { 'a.ts': '0', 'b.py': '0' })
  const wanted = commit(root, 'edit', { 'a.ts': '1', 'b.py': null, 'c.ts': '', 'notes.md': '' })
  commit(root, 'Revert "edit"', { 'a.ts': '2' })
  write(root, { 'a.ts': '3' })
  git(root, 'commit', '--all', '--message', 'bump', '--author', 'updater[bot] <bot@example.com>')
  const [cascade, locate, ...others] = await mineCases(root)
  expect([locate, others]).toEqual([{ task: 'locate', commit: wanted, truth: ['a.ts', 'b.py'] }, []])
  expect([cascade.seed, ...cascade.truth].sort()).toEqual(['a.ts', 'b.py'])
})

test('a budget holds the longest prefix that fits, and covering goes on past the ranking', async () => {
  const { root, tested } = makeStrangers()
  const costs = { 'north/apple.ts': 3000, 'south/banana.py': 10, 'west/cherry.go': 2000 }
  const cases = [{ task: 'locate', commit: tested, truth: ['north/apple.ts', 'south/banana.py'] }]
  const mine = () => ['README.md', 'west/cherry.go', 'north/apple.ts', 'north/apple.ts']
  expect((await measureHistory(root, { cases, costs, rankers: { mine } }))['locate/mine']).toEqual([
    { recall10: 0.5, mrr: 0.5, recall4k: 0, recall8k: 0.5, tokensToCover: 5010 },
  ])
})

test('an issue is right only when all its files are in, and tests do not stand in its way', async () => {
  const root = makeRepository()
  const id = commit(root, 'start', { 'a.py': '', 'b.py': '', 'tests/c.py': '' })
  const cases = [['a.py'], ['a.py', 'b.py']].map((truth) => ({ commit: id, query: 'x', truth }))
  const results = await measureIssues(root, cases, { rankers: { mine: () => ['tests/c.py', 'a.py', 'b.py'] } })
  expect(results['locate/mine']).toEqual([
    { rightAt1: 1, rightAt5: 1 },
    { rightAt1: 0, rightAt5: 1 },
  ])
})

test("the command takes a user's ranker, and fitting twice gives the same weights", () => {
  const { root } = makeStrangers()
  const folder = makeFolder({ 'mine.mjs': 'export default ({ candidates }) => candidates.toReversed()' })
  expect(bench('history', root, '--name', 'shop', '--ranker', join(folder, 'mine.mjs')).stdout).toMatch(
    /^history\/shop\/cascade\/yours cases 2, recall10 1 \[1, 1\], mrr /m,
  )
  const [first, second] = ['a.json', 'b.json'].map((name) => {
    expect(bench('fit', root, '--write', join(folder, name)).status).toBe(0)
    return readFileSync(join(folder, name), 'utf8')
  })
  expect(first).toBe(second)
  expect(JSON.parse(first).cascade.both.units.flat().every(Number.isFinite)).toBe(true)
})
