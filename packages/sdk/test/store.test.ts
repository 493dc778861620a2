import { execFile, spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { columnsOf, deriveColumns } from '@codemap/core/internal'
import { exportGraph, findCallers, fromGraphology, openRepo, rankSymbols, toGraphology } from '@codemap/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { makeFolder, projectRoot, rxjsSources, write } from '../../../tooling/folders.js'
import { CacheFolder } from '../src/store/cache-folder.js'

const FILES = {
  'a.ts': "import { g } from './b'\nexport class A { constructor() { g() } }\nconst KEY = 'hunter2'\n",
  'b.ts': 'export function g() {}\n',
  'password_reset.py': "TOKEN = 'hunter2'\ndef reset(): pass\n",
  '.env': 'KEY=hunter2',
  'settings.yaml': 'password: hunter2',
}
const BIN = join(projectRoot, 'packages/cli/dist/bin.js')

async function open(root, options) {
  const repo = await openRepo(root, options)
  onTestFinished(() => repo.close())
  return repo
}
const exported = async (root, options) => JSON.stringify(exportGraph((await open(root, options)).graph))
const clean = (root) => exported(root, { cache: false })
const cacheOf = (root) => join(root, '.codemap/cache')
const namesIn = (root) => fs.readdirSync(cacheOf(root))
/** The files of the index itself, and any drafts. */
const filesIn = (root) => namesIn(root).flatMap((name) => (/^table_\w+$/.test(name) ? [] : join(cacheOf(root), name)))
const wasRebuilt = async (root) => {
  const repo = await open(root)
  expect(JSON.stringify(exportGraph(repo.graph))).toBe(await clean(root))
  return repo.lastUpdate.parsed === 3
}
function flip(file, share) {
  const bytes = fs.readFileSync(file)
  bytes[Math.floor(bytes.length * share)] ^= 4
  fs.writeFileSync(file, bytes)
}

test('a graph gives the same answers from memory, from disk and through graphology', async () => {
  const cacheDir = makeFolder()
  const built = (await open(rxjsSources, { cacheDir })).graph
  const stored = await open(rxjsSources, { cacheDir })
  expect(stored.lastUpdate.parsed).toBe(0)
  const answers = (graph) => ({
    counts: [graph.nodeCount, graph.edgeCount],
    files: graph.files(),
    named: graph.symbolsNamed('subscribe'),
    inFile: graph.symbolsIn('internal/Subject.ts'),
    edges: graph.symbolsNamed('next').map(({ id }) => [graph.edgesFrom(id), graph.edgesTo(id, ['invokes'])]),
    open: [...graph.openCalls({ name: 'push' })],
    callers: findCallers(graph, 'Subscription.add'),
    ranked: rankSymbols(graph, { focus: ['internal/Scheduler.ts'] }).map(({ node, score }) => [node.id, score > 0]),
  })
  const expected = answers(built)
  expect(expected.ranked.filter(([, isScored]) => !isScored)).toEqual([])
  expect(answers(stored.graph)).toEqual(expected)
  const copied = fromGraphology(toGraphology(built))
  expect(answers(copied)).toEqual(expected)
  const found = (graph) => rankSymbols(graph, { query: 'schedule action' }).map(({ node }) => node.id)
  expect(found(stored.graph)).toEqual(found(built))
  // Graphology does not carry the words of comments and strings, so there search is only close.
  expect(found(copied).slice(0, 10)).toContain(found(built)[0])
  const [own, derived] = [columnsOf(stored.graph), deriveColumns(built)]
  expect({ ...own.nodes, termCount: 0 }).toEqual({ ...derived.nodes, termCount: 0 })
  expect(own.edges).toEqual(derived.edges)
})

test('no secret is in the index or the map, and a source file named for one is', async () => {
  const root = makeFolder(FILES)
  const { text } = await (await open(root)).map()
  expect(text).toContain('def reset()')
  const stored = filesIn(root)
    .map((file) => fs.readFileSync(file, 'latin1'))
    .join('')
  expect(stored).toContain('def reset()')
  expect(text + stored).not.toContain('hunter2')
})

test('an index with any file cut, flipped or missing is rebuilt', async () => {
  const root = makeFolder(FILES)
  expect([await wasRebuilt(root), await wasRebuilt(root)]).toEqual([true, false])
  const damages = [0, 0.01, 0.3, 0.7, 0.999].flatMap((share) => [
    (file) => flip(file, share),
    (file) => fs.truncateSync(file, Math.floor(fs.statSync(file).size * share)),
  ])
  for (const damage of [...damages, fs.rmSync]) {
    for (const which of [0, 1]) {
      damage(filesIn(root)[which])
      expect(await wasRebuilt(root)).toBe(true)
      expect(filesIn(root)).toHaveLength(2)
    }
  }
})

test('damage that comes after opening is an error for a graph, and a query rebuilds and answers', async () => {
  const root = makeFolder(FILES)
  const { text } = await (await open(root)).map()
  const [direct, queried] = [await open(root), await open(root)]
  fs.truncateSync(filesIn(root)[1], 10)
  expect(() => exportGraph(direct.graph)).toThrow(expect.objectContaining({ code: 'index-damaged' }))
  expect((await queried.map()).text).toBe(text)
  expect(await wasRebuilt(root)).toBe(false)
})

test('an index that came with the repository, or from another version, is not believed', async () => {
  const [root, copy] = [makeFolder(FILES), makeFolder()]
  await open(root)
  fs.cpSync(root, copy, { recursive: true, preserveTimestamps: true })
  expect(await wasRebuilt(copy)).toBe(true)
  const folder = new CacheFolder(cacheOf(root), true, true)
  const manifest = JSON.parse(fs.readFileSync(filesIn(root)[0], 'utf8').split('\n')[1])
  folder.write('tree', 'another', manifest)
  expect(folder.read('tree', 'another')).toEqual(manifest)
  expect(await wasRebuilt(root)).toBe(true)
})

test('the cache can be moved or switched off, and leaves other files in its folder alone', async () => {
  const [root, elsewhere] = [makeFolder(FILES), makeFolder({ 'mine.pack': '' })]
  const expected = await clean(root)
  for (const options of [{ cache: 'read-only' }, { cacheDir: elsewhere }])
    expect(await exported(root, options)).toBe(expected)
  expect(fs.existsSync(join(root, '.codemap'))).toBe(false)
  expect(fs.readdirSync(elsewhere)).toEqual(['mine.pack', 'tree', expect.stringMatching(/^tree-.*pack$/)])
})

// These two need a limit on file size, and signals.
const posixTest = test.skipIf(process.platform === 'win32')

posixTest('a folder that cannot be written, or a disk that fills, gives right answers and a warning', async () => {
  const root = makeFolder(FILES)
  const run = (limit, ...args) =>
    spawnSync('sh', ['-c', `ulimit -f ${limit}; exec "$@"`, '-', process.execPath, BIN, 'export', ...args], {
      cwd: root,
      encoding: 'utf8',
    })
  const expected = await clean(root)
  // File modes do not bind root, so a path under a file stands in for a read-only folder.
  for (const { status, stdout, stderr } of [run('unlimited', '--cache-dir', 'a.ts/under'), run(0), run(8)]) {
    expect([status, JSON.stringify(JSON.parse(stdout))]).toEqual([0, expected])
    expect(stderr).toMatch(/the index was not stored \((ENOTDIR|EFBIG)/)
  }
  expect(filesIn(root)).toEqual([])
  expect([await wasRebuilt(root), fs.readFileSync(join(root, '.codemap/.gitignore'), 'utf8')]).toEqual([true, '*\n'])
})

/** Loaded before the command, it kills the process at its nth step of writing. */
const killer = (step) =>
  `data:text/javascript,${encodeURIComponent(`
  import fs from 'node:fs'
  import { syncBuiltinESMExports } from 'node:module'
  let steps = 0
  for (const name of ['writeFileSync', 'fsyncSync', 'renameSync', 'unlinkSync']) {
    const real = fs[name]
    fs[name] = (...args) => {
      if (args[1]?.length !== 0 && ++steps === ${step}) process.kill(process.pid, 'SIGKILL')
      return real(...args)
    }
  }
  syncBuiltinESMExports()`)}`

posixTest('a kill at each step of a write leaves the old index or the new one, and no litter', async () => {
  const root = makeFolder(FILES)
  // The build and the sources are two versions, so every reader here is the command.
  const run = (...args) => spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' })
  run(BIN, 'index')
  let step = 1
  for (; ; step++) {
    write(root, { 'b.ts': `export function g() {}\nfunction step${step}() { g() }\n` })
    const { signal } = run('--import', killer(step), BIN, 'index')
    expect(JSON.parse(run(BIN, 'index', '--json').stdout).parsed).toBeLessThan(2)
    expect(JSON.stringify(JSON.parse(run(BIN, 'export').stdout))).toBe(await clean(root))
    expect(filesIn(root).filter((file) => !/(tree|\.pack)$/.test(file))).toEqual([])
    expect(filesIn(root).length).toBeLessThan(6)
    if (signal !== 'SIGKILL') break
  }
  expect(step).toBeGreaterThan(8)
})

test('four processes at once all answer rightly, from nothing and after edits', async () => {
  const root = makeFolder(FILES)
  for (let round = 0; round < 3; round++) {
    write(root, { [`new${round}.ts`]: "import { g } from './b'\ng()" })
    const runs = [1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, [BIN, 'export'], { cwd: root }))
    const answers = (await Promise.all(runs)).map(({ stdout }) => JSON.stringify(JSON.parse(stdout)))
    expect(answers).toEqual(Array(4).fill(await clean(root)))
  }
  expect(await exported(root)).toBe(await clean(root))
  expect(filesIn(root).length).toBeLessThan(5)
})

test('a question that was asked before closing gets its answer from the stored index', async () => {
  const root = makeFolder({ 'till.ts': 'export function openTill() {}\n' })
  await (await openRepo(root)).close()
  const repo = await openRepo(root, { update: 'once' })
  const [{ text }] = await Promise.all([repo.outline(), repo.close()])
  expect(text).toContain('openTill')
})
