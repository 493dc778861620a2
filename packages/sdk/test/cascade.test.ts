import { blendCascade, fileEdges, findAffectedTests, loadTokenizer, mineCoChange, openRepo } from '@codemap/sdk'
import { expect, test } from 'vitest'
import { commit, makeFolder, makeRepository, write } from '../../../tooling/folders.js'

const TILL = 'export class Till {\n  open() {}\n  shut() {}\n}\n'
const SHOP = {
  'src/till.ts': TILL,
  'src/morning.ts':
    "import { Till } from './till'\nexport function sweep(floor) { return floor.dust + floor.crumbs }\nexport function begin(till: Till) { till.open() }\n",
  'src/evening.ts': "import { Till } from './till'\nexport function finish(till: Till) { till.shut() }\n",
  'test/till.test.ts': "import { Till } from '../src/till'\nnew Till()\n",
  'tools/weather.py': 'def forecast(): pass\n',
}
const pathsOf = ({ files }) => files.map(({ file }) => file)

function makeShop() {
  const root = makeRepository()
  commit(root, 'start', { ...SHOP, 'src/till.ts': null, 'src/old.ts': TILL })
  for (let turn = 0; turn < 6; turn++) {
    commit(root, 'till', { 'src/old.ts': `${TILL}// ${turn}\n`, 'c#.md': `${turn}`, 'gone.md': `${turn}` })
    commit(root, 'weather', { 'tools/weather.py': `def forecast(): return ${turn}\n`, 'weather.md': `${turn}` })
  }
  commit(root, 'rename', { 'src/old.ts': null, 'src/till.ts': `${TILL}// 5\n` })
  write(root, { 'gone.md': null })
  return root
}

test('a cascade joins history, across a rename, with the code, and historyWeight isolates either', async () => {
  const repo = await openRepo(makeShop())
  const { files, history } = await repo.cascade('src/till.ts')
  const entry = (path) => files.find(({ file }) => file === path)
  expect(entry('c#.md').reasons).toEqual(['changed together in 6 of 8 commits'])
  expect(entry('test/till.test.ts').reasons).toContain('its test')
  expect(entry('src/morning.ts')).toMatchObject({ reasons: expect.arrayContaining(['calls `open`']) })
  expect(entry('src/morning.ts').symbols[0]).toBe('src/morning.ts#begin')
  expect(files[0].file).toBe('c#.md')
  expect(['gone.md', 'tools/weather.py', 'weather.md', 'src/till.ts'].filter(entry)).toEqual([])
  expect(files.map(({ score }) => score)).toEqual(files.map(({ score }) => score).sort((a, b) => b - a))
  expect(history).toEqual({ commits: 14, note: 'history is thin: 14 commits' })

  const byCode = await repo.cascade('src/till.ts', { historyWeight: 0 })
  expect(pathsOf(byCode).sort()).toEqual(['src/evening.ts', 'src/morning.ts', 'test/till.test.ts'])
  expect(JSON.stringify(byCode.files)).not.toContain('changed together')
  const byHistory = await repo.cascade('src/till.ts', { historyWeight: 1 })
  expect(pathsOf(byHistory)[0]).toBe('c#.md')
  expect(byHistory.files.flatMap(({ reasons }) => reasons).filter((text) => !text.startsWith('changed'))).toEqual([])
  expect(pathsOf(await repo.cascade('c#.md'))).toEqual(['src/till.ts'])
})

test('the symbol that changes, named or found in the working tree, picks among the users of its file', async () => {
  const root = makeRepository()
  commit(root, 'start', SHOP)
  const repo = await openRepo(root)
  const users = (cascade) => pathsOf(cascade).filter((file) => /morning|evening/.test(file))
  expect(users(await repo.cascade('Till.open'))).toEqual(['src/morning.ts', 'src/evening.ts'])
  expect(users(await repo.cascade('Till.shut'))).toEqual(['src/evening.ts', 'src/morning.ts'])
  expect(await repo.cascade()).toMatchObject({ files: [], seeds: [] })
  write(root, { 'src/till.ts': TILL.replace('shut() {}', 'shut() { return }') })
  expect(await repo.cascade()).toMatchObject({ seeds: ['src/till.ts#Till.shut'] })
  expect(users(await repo.cascade())).toEqual(['src/evening.ts', 'src/morning.ts'])
})

test('a file that was never committed has a cascade, and a deleted one still has its history', async () => {
  const root = makeShop()
  write(root, { 'src/noon.ts': "import { finish } from './evening'\nfinish()\n", 'tools/weather.py': null })
  const repo = await openRepo(root)
  expect((await repo.cascade('src/noon.ts')).files[0].reasons).toContain('defines `finish`, which the seed calls')
  const { files } = await repo.cascade()
  expect(files.find(({ file }) => file === 'weather.md').reasons).toEqual([
    'changed together in 6 of 7 commits (tools/weather.py)',
  ])
})

test.each([
  ['no commits', makeRepository],
  ['no history', makeFolder],
])('with %s a cascade uses the graph and says so', async (note, make) => {
  const cascade = await (await openRepo(make(SHOP))).cascade(['src/till.ts'])
  expect(pathsOf(cascade).sort()).toEqual(['src/evening.ts', 'src/morning.ts', 'test/till.test.ts'])
  expect(cascade.history.note).toContain(note)
})

test('a budget holds the likely symbols before the others, and is never passed', async () => {
  const repo = await openRepo(makeFolder(SHOP))
  const countTokens = await loadTokenizer()
  const texts = []
  for (let budget = 1; budget < 260; budget += 7) {
    const { text, tokens } = await repo.cascade('Till.open', { budget })
    expect([countTokens(text), tokens <= budget]).toEqual([tokens, true])
    texts.push(text)
  }
  const firstWith = (words) => texts.findIndex((text) => text.includes(words))
  expect(firstWith('3 export function begin(till: Till)')).toBeGreaterThan(0)
  expect(firstWith('2 export function sweep(floor)')).toBeGreaterThan(firstWith('function begin'))
})

test("a channel of one's own adds files and reasons, by its weight", async () => {
  const repo = await openRepo(makeShop())
  const owners = [{ from: 'src/till.ts', to: 'weather.md', weight: 1, kind: 'owner', reason: 'has the same owner' }]
  const { files } = await repo.cascade('Till.open', { channels: { owners }, weights: { owners: 0.99 } })
  expect(files[0]).toEqual({
    file: 'weather.md',
    score: expect.closeTo(0.99),
    reasons: ['has the same owner'],
    symbols: [],
  })

  const plain = { imports: fileEdges(repo.graph), past: mineCoChange(await repo.commits()) }
  const blended = (historyWeight) => blendCascade(['src/morning.ts'], plain, { historyWeight }).files
  expect(blended(0)).toEqual([{ file: 'src/till.ts', score: 0.5, reasons: ['imports'] }])
  expect(new Set(blended(1).flatMap(({ reasons }) => reasons))).toEqual(new Set(['past']))
  expect(() => blended(2)).toThrow('historyWeight must be a number from 0 to 1')
  expect(() => blendCascade('a.ts', {})).toThrow('seeds must be a list')
  expect(() => blendCascade([], { mine: 3 })).toThrow('the channel "mine" must be a list of edges')
})

test('a busy file that is not source ranks no higher than its shared commits warrant', async () => {
  const root = makeRepository()
  commit(root, 'start', SHOP)
  for (let turn = 0; turn < 30; turn++) {
    const evening = turn < 3 ? { 'src/evening.ts': `${SHOP['src/evening.ts']}// ${turn}\n` } : {}
    commit(root, 'till', { 'src/till.ts': `${TILL}// ${turn}\n`, ...evening })
  }
  for (let turn = 0; turn < 15; turn++) commit(root, 'bump', { 'deps.lock': `${turn}`, 'deps.txt': `${turn}` })
  commit(root, 'both', { 'src/till.ts': TILL, 'deps.lock': 'first' })
  const repo = await openRepo(root)
  const orderAt = async (historyWeight) =>
    pathsOf(await repo.cascade('src/till.ts', { historyWeight })).filter((path) => /evening|lock/.test(path))
  expect(await orderAt(0.5)).toEqual(['src/evening.ts'])
  expect(await orderAt(1)).toEqual(['deps.lock', 'src/evening.ts'])
})

test.each([
  ['src/till.cc', 'include/till.h', 'its header'],
  ['include/till.h', 'src/till.cc', 'its implementation'],
  ['src/till.cc', 'src/till_unittest.cc', 'its test'],
  ['src/Till.kt', 'src/test/TillSpec.kt', 'its test'],
  ['Sources/Till.swift', 'Tests/TillSpec.swift', 'its test'],
  ['Shop/Till.cs', 'Shop.Tests/TillTests.cs', 'its test'],
  ['lib/till.rb', 'spec/till_spec.rb', 'its test'],
  ['src/Till.php', 'tests/TillTest.php', 'its test'],
])('%s is paired with %s', async (seed, twin, reason) => {
  const repo = await openRepo(makeFolder({ [seed]: '\n', [twin]: '\n' }))
  expect((await repo.cascade(seed)).files[0]).toMatchObject({ file: twin, reasons: expect.arrayContaining([reason]) })
  const tests = findAffectedTests(repo.graph, seed).tests.map(({ file }) => file)
  expect(tests).toEqual(reason === 'its test' ? [twin] : [])
})

test('a cascade reads the diff: a broken use leads, and a new setting goes where its neighbour is', async () => {
  const settings = (more = '') => `MAX_ROWS = 5\nMAX_COLUMNS = 6\n${more}\n\ndef total():\n    return 1 + 2\n`
  const root = makeRepository()
  commit(root, 'start', {
    'settings.py': settings(),
    'shop.py': 'from settings import total\ntotal()\n',
    'deploy.yaml': 'MAX_ROWS: 9\nMAX_COLUMNS: 9\n',
    'other.yaml': 'colour: red\n',
  })
  write(root, { 'settings.py': settings('MAX_PAGES = 7\n').replace('total', 'sum_up') })
  const { files } = await (await openRepo(root)).cascade()
  expect(files.map(({ file, reasons }) => `${file}: ${reasons[0]}`)).toEqual([
    expect.stringMatching(/^shop\.py: line 1: imports `total`/),
    expect.stringMatching(/^deploy\.yaml: `MAX_ROWS` and `MAX_COLUMNS` are both in .*`MAX_PAGES`/),
  ])
})

test('a field is followed across layers, and its sibling models are not', async () => {
  const model = (name, field) => `from base import Model\nclass ${name}(Model):\n    ${field} = 1\n    title = 2\n`
  const repo = await openRepo(
    makeFolder({
      'base.py': 'class Model: pass\n',
      'models/bed.py': model('Bed', 'soil_depth'),
      'models/shed.py': model('Shed', 'floor_area'),
      'api.py':
        "from models.bed import Bed\nclass BedSerializer:\n    class Meta:\n        model = Bed\n        fields = ['soil_depth']\n",
      'templates/bed.html': '{{ bed.soil_depth }}\n',
    }),
  )
  const { files } = await repo.cascade('Bed.soil_depth')
  expect(
    files
      .filter(({ score }) => score > 0.1)
      .map(({ file }) => file)
      .sort(),
  ).toEqual(['api.py', 'templates/bed.html'])
})

test('a file that nearly always changes with the seed scores high, and a lock file never leads', async () => {
  const root = makeRepository()
  commit(root, 'start', SHOP)
  for (let turn = 0; turn < 30; turn++) {
    const notes = turn % 15 === 7 ? {} : { 'notes.md': `${turn}` }
    commit(root, 'till', { 'src/till.ts': `${TILL}// ${turn}\n`, 'deps.lock': `${turn}`, ...notes })
  }
  const { files } = await (await openRepo(root)).cascade('src/till.ts')
  expect(files[0]).toMatchObject({ file: 'notes.md', reasons: ['changed together in 28 of 31 commits'] })
  expect(files[0].score).toBeGreaterThan(0.7)
  expect(pathsOf({ files })).toContain('deps.lock')
})
