import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commit, git, makeFolder, makeRepository, projectRoot } from '../../tooling/folders.js'

const examples = join(projectRoot, 'examples')
const node = (...args) => spawnSync(process.execPath, args, { cwd: examples, encoding: 'utf8' })

test('the agent loop starts with an outline of the flow, and then asks for what was left out', () => {
  const checks = Array.from({ length: 80 }, (_, index) => `  if (order.total > ${index}) order.points += ${index}\n`)
  const root = makeFolder({
    'shop.ts': `export function sell(order) {\n${checks.join('')}  charge(order)\n}\nfunction charge(order) {\n  log()\n}\nfunction log() {}\n`,
  })
  const turns = node('agent-loop.mjs', root, 'sell charge')
    .stdout.split(/^> explore /m)
    .slice(1)
  expect(turns.map((turn) => JSON.parse(turn.split('\n')[0]))).toEqual([
    { query: 'sell charge', max_tokens: 600 },
    { query: 'show shop.ts:1', seen: expect.any(String), max_tokens: 1500 },
    { query: 'expand shop.ts:84', seen: expect.any(String), max_tokens: 1500 },
  ])
  expect(turns.map((turn) => turn.includes('order.points += 60'))).toEqual([false, true, false])
  expect(turns[2]).toContain('calls shop.ts:87 function log()')
})

test('the pull-request check names the file that a branch forgot, and fails on what it broke', () => {
  const root = makeRepository()
  const [price, table] = [
    (rate) => ({ 'price.ts': `export const rate = () => ${rate}\n` }),
    (rate) => ({ 'rates.sql': `-- ${rate}\n` }),
  ]
  for (let rate = 0; rate < 12; rate++) {
    commit(root, 'Change the rate', { ...price(rate), ...table(rate) })
    commit(root, 'Other work', { [`other/m${rate}.py`]: `x${rate} = 1\n` })
  }
  commit(root, 'Add a bill', { 'bill.ts': "import { rate } from './price'\n" })
  git(root, 'branch', 'feature')
  commit(root, 'Later work on the base', table('later'))
  git(root, 'checkout', '--quiet', 'feature')
  commit(root, 'Raise the rate', price(99))
  expect(node('pull-request-check.mjs', root, 'main')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(
      '### Probably missing\n\n    rates.sql:1: changed in 12 of the 12 commits that changed price.ts\n',
    ),
  })
  commit(root, 'And its table', table(99))
  expect(node('pull-request-check.mjs', root, 'main').stdout).toContain('found nothing broken.')
  commit(root, 'Rename the rate', { 'price.ts': 'export const charge = () => 99\n' })
  expect(node('pull-request-check.mjs', root, 'main')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('### Broken\n\n    bill.ts:1: imports `rate`'),
  })
})

test("the custom ranker is scored beside codemap's arms, and wins where only its channel ties the files", () => {
  const root = makeRepository()
  const pairOf = (at, version) => ({
    [`web/page${at}.ts`]: `export const view${at} = () => get('/a/b/${at}/c', ${version})\n`,
    [`api/handler${7 - at}.py`]: `def serve${7 - at}():\n    return route('/a/b/${at}/c', ${version})\n`,
  })
  commit(root, 'first', Object.assign({}, ...[0, 1, 2, 3, 4, 5, 6, 7].map((at) => pairOf(at, 1))))
  for (const at of [1, 4, 7]) commit(root, 'Change a route', pairOf(at, 2))
  const { stdout } = node('custom-ranker.mjs', root)
  const mrrOf = (arm) => Number(new RegExp(`^${arm} .* MRR (.*)$`, 'm').exec(stdout)[1])
  expect(stdout).toMatch(/^3 commits\n/)
  expect(mrrOf('literals')).toBeGreaterThan(mrrOf('codemap'))
})

test("the notebook's cells run in order", () => {
  const { cells } = JSON.parse(readFileSync(join(examples, 'notebook.ipynb'), 'utf8'))
  const code = cells.flatMap(({ cell_type, source }) => (cell_type === 'code' ? source.join('') : [])).join('\n')
  const { status, stdout } = node('--input-type=module', '--eval', code)
  expect(status).toBe(0)
  expect(stdout).toMatch(/^\d{3} files, \d+ edges\n.*class Observable.*│ complexity │.*^seen: .*│ score .*'0\.\d\d'/ms)
})

test('the README lists every example', () => {
  const listed = readFileSync(join(examples, 'README.md'), 'utf8')
  const names = readdirSync(examples).filter(
    (name) => !/^(\.|node_modules$|test$|package\.json$|README\.md$)/.test(name),
  )
  expect(names.filter((name) => !listed.includes(`](${name}`))).toEqual([])
})

test('the plugin, in under 40 lines, gives a new kind of file symbols and edges', () => {
  const root = makeFolder({
    'garden/pump.py': 'def open_valve(): pass\n',
    'beds.machine': 'state idle\n  on dry -> watering do garden.pump.open_valve\nstate watering\n  on wet -> idle\n',
  })
  const codemap = (...args) => node('../packages/cli/dist/bin.js', '--root', root, ...args).stdout
  expect(readFileSync(join(examples, 'plugin.mjs'), 'utf8').split('\n').length).toBeLessThan(40)
  expect(codemap('callers', 'open_valve')).toContain('No callers')
  expect(codemap('--plugin', 'plugin.mjs', 'outline', 'beds.machine')).toBe(
    'beds.machine\n1 state idle\n3 state watering\n',
  )
  expect(codemap('--plugin', 'plugin.mjs', 'impact', 'open_valve')).toMatch(
    /:2 idle calls open_valve\n[\s\S]*:4 watering uses idle/,
  )
  expect(codemap('callers', 'open_valve')).toContain('No callers')
})

test('a map of your own symbols leads with the one that most others read', () => {
  const { stdout } = node('own-graph.mjs', '16')
  expect(stdout).toMatch(/^clean\.yml\n3 job sales\n… 5 more symbols\n/)
  expect(stdout).toContain('reports.yml:5 forecast reads sales')
})

test('files in memory are explored and searched', () => {
  const { stdout } = node('in-memory.mjs')
  expect(stdout).toMatch(/sell[\s\S]*charge[\s\S]*record[\s\S]*3 lines in 3 files\nschema\.sql 2 define/)
})
