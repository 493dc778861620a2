import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { exportGraph, loadTokenizer, openRepo } from '@codemap/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { commit, makeFolder, makeRepository, projectRoot, rxjsSources, write } from '../../../tooling/folders.js'

const FILES = {
  'src/till.ts':
    'export class Till {\n  open() { ring() }\n}\nexport class Big extends Till {}\nfunction ring() {}\nfunction unused() {}\n',
  'src/shop.ts':
    "import { Till } from './till'\nexport function open(till: Till, other) {\n  till.open()\n  other.ring()\n}\n",
  'test/till.test.ts': "import { Till } from '../src/till'\nnew Till().open()\n",
}

function codemap(cwd, args, env = process.env) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(projectRoot, 'packages/cli/dist/bin.js'), ...args],
    { cwd, env, encoding: 'utf8', maxBuffer: Infinity },
  )
  return { status, stdout, stderr }
}

test.each([
  ['outline src/shop.ts --detail names', 'src/shop.ts\n2 function open\n'],
  [
    'callers ring',
    'Callers of src/till.ts:5 ring\n  src/till.ts:2 Till.open\n1 same-named call unresolved: src/shop.ts:4\n',
  ],
  ['callers unused', 'No callers of src/till.ts:6 unused\n0 same-named calls unresolved\n'],
  [
    'callees src/shop.ts:3',
    'Called by src/shop.ts:2 open\n  src/till.ts:2 Till.open at 3\n0 external calls; 1 unresolved: ring at 4\n',
  ],
  [
    'importers src/till.ts --limit 1',
    'Importers of src/till.ts\n  src/shop.ts:1\n… 1 more; raise --limit\n1 same-named call unresolved: src/shop.ts:4\n',
  ],
  ['dependencies --level file', 'No cycles\nDependencies, with their uses\n  src/shop.ts -> src/till.ts 3\n'],
  ['hierarchy Till', 'src/till.ts:1 Till: export class Till\nSubtypes\n  src/till.ts:4 Big\n'],
  [
    'path src/shop.ts#open ring',
    'Path 1\n  src/shop.ts:2 open\n  calls src/till.ts:2 Till.open at line 3\n  calls src/till.ts:5 ring at line 2\n1 same-named call unresolved: src/shop.ts:4\n',
  ],
  [
    'impact ring --depth 1',
    'Impact of src/till.ts:5 ring: 1 symbol in 1 file\nDepth 1\n  high src/till.ts:2 Till.open calls ring\n1 same-named call unresolved: src/shop.ts:4\n',
  ],
  ['dead-code', 'src/till.ts:6 unused: function, 1 line\n0 unresolved calls spared a symbol of the same name\n'],
  ['complexity src/shop.ts', '1 src/shop.ts:2 open, 4 lines\n'],
])('%s', (args, stdout) => {
  expect(codemap(makeFolder(FILES), args.split(' '))).toEqual({ status: 0, stdout, stderr: '' })
})

test("--json is the SDK's result, in any locale and from any folder", async () => {
  const root = makeFolder(FILES)
  const expected = await (await openRepo(root)).map({ budget: 40, focus: ['src/shop.ts'], query: 'ring' })
  const args = ['map', '--root', '..', '--budget', '40', '--focus', 'shop.ts', '--query', 'ring', '--json']
  expect(JSON.parse(codemap(join(root, 'src'), args, { ...process.env, LC_ALL: 'tr_TR.UTF-8' }).stdout)).toEqual(
    expected,
  )
})

test('export is the whole graph, and status leaves the cache alone', () => {
  const root = makeFolder(FILES)
  expect(codemap(root, ['status']).stdout).toContain(
    'typescript: 3 files, 5 calls: 80.0% resolved, 0.0% guessed, 0.0% ambiguous, 0.0% external, 20.0% unresolved',
  )
  const { version, nodes, edges } = JSON.parse(codemap(root, ['export', '--no-cache']).stdout)
  expect([version, nodes.length, edges.filter(({ kind }) => kind === 'invokes').length]).toEqual([1, 9, 4])
  expect(existsSync(join(root, '.codemap'))).toBe(false)
})

test('cascade and tests start from the working tree by default', () => {
  const root = makeRepository()
  commit(root, 'first', FILES)
  expect(codemap(root, ['tests'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('no code differs from HEAD'),
  })
  write(root, { 'src/till.ts': FILES['src/till.ts'].replace('ring() {}', 'ring() { return 1 }') })
  expect(codemap(root, ['tests']).stdout).toContain('test/till.test.ts: till.test.ts -> Till.open -> ring')
  expect(codemap(root, ['cascade']).stdout).toMatch(/src\/shop.ts: .*calls `open`/)
})

test('locate takes words or stdin, and check exits with 1 when it names what is missing', () => {
  const root = makeRepository()
  const obligations = { coChange: [{ when: 'src/till.ts', also: 'till.md' }] }
  commit(root, 'first', { ...FILES, 'till.md': '', 'codemap.config.json': JSON.stringify({ obligations }) })
  const located = codemap(root, ['locate', 'ring', 'the', 'till'])
  expect(located.stdout).toMatch(/^0\.\d\d src\/till.ts: .*\n +ring, /)
  const bin = join(projectRoot, 'packages/cli/dist/bin.js')
  const piped = spawnSync(process.execPath, [bin, 'locate', '-'], {
    cwd: root,
    input: 'ring the till',
    encoding: 'utf8',
  })
  expect(piped.stdout).toBe(located.stdout)
  expect(codemap(root, ['check'])).toMatchObject({
    status: 0,
    stdout: '0 failures from 1 rule, with 0 files changed.\n',
  })
  commit(root, 'second', { 'src/till.ts': `${FILES['src/till.ts']}function more() {}\n` })
  expect(codemap(root, ['check', '--diff', 'HEAD^'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Failed: src/till.ts changed, but till.md did not'),
  })
  expect(codemap(root, ['check', '--diff', 'HEAD^', '--json']).status).toBe(1)
})

test.each([[[]], [['--no-cache']]])('with %j, a seen handle carries from one process to the next', (flags) => {
  const root = makeFolder(FILES)
  const first = codemap(root, ['explore', 'Till.open', 'ring', ...flags]).stdout
  expect(first).toMatch(/^Flow:\n1. Till.open .*\n2. ring .*, called at src\/till.ts:2\n[\s\S]*5 function ring/)
  const seen = ['--seen', /seen: (\w+)/.exec(first)[1], ...flags]
  expect(codemap(root, ['show', 'ring', ...seen]).stdout).toContain('was shown before')
  expect(codemap(root, ['expand', 'ring', '--direction', 'in', ...seen]).stdout).toContain(
    'called by src/till.ts:2 open()',
  )
})

test('without git on the PATH, files are walked and history is still read', () => {
  const root = makeRepository()
  commit(root, 'first', FILES)
  expect(JSON.parse(codemap(root, ['cascade', 'src/till.ts', '--json'], { PATH: '' }).stdout)).toEqual(
    JSON.parse(codemap(root, ['cascade', 'src/till.ts', '--json']).stdout),
  )
})

test('under a budget a query keeps its note of what is unresolved', async () => {
  const { stdout } = codemap(makeFolder(FILES), ['impact', 'ring', '--budget', '40'])
  expect((await loadTokenizer())(stdout)).toBeLessThanOrEqual(40)
  expect(stdout).toMatch(/more lines\n1 same-named call unresolved/)
})

test.each([
  ['map --root missing', /missing does not exist; pass the repository's folder/],
  ['map --root src/till.ts', /is a file; pass/],
  ['map --budget 4k', /--budget must be a positive integer, got "4k"; pass 4000/],
  ['map --focus src/nowhere', /no source file is at or under this path; pass/],
  ['outline --detail all', /names, signatures/],
  ['cascade a --history-weight 2', /from 0 to 1/],
  ['mpa', /Did you mean map/],
])('%s is a one-line error that names the remedy', (args, message) => {
  const { status, stdout, stderr } = codemap(makeFolder(FILES), args.split(' '))
  expect([status, stdout, stderr.trimEnd().split('\n')]).toEqual([2, '', [expect.stringMatching(message)]])
})

test('an ambiguous or unknown symbol exits with 1 and lists what to try', () => {
  const root = makeFolder(FILES)
  expect(codemap(root, ['callers', 'open'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('\n  src/shop.ts#open\n  src/till.ts#Till.open\n'),
  })
  expect(JSON.parse(codemap(root, ['callers', 'rign', '--json']).stdout).error).toMatchObject({
    code: 'unknown-symbol',
    candidates: ['src/till.ts#ring'],
  })
})

test('an empty folder, no commits, a syntax error and a binary file each give a result and a note', () => {
  expect(codemap(makeFolder(), ['map'])).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringMatching(/^codemap: no source files of a supported language.*--root\n$/),
  })
  const root = makeRepository({ 'a.py': 'def fine(): pass\nx = = 1\n', 'b.js': Buffer.alloc(300, '\0\x01\0\0') })
  const { status, stdout, stderr } = codemap(root, ['map'])
  expect([status, stdout]).toEqual([0, expect.stringContaining('1 def fine()')])
  expect(stderr).toMatch(/^codemap: a.py:2: syntax error.*\ncodemap: b.js: not text.*\n$/)
  expect(codemap(root, ['cascade', 'a.py'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('no commits yet'),
  })
})

test('a minified bundle is named once, and after that by status alone', () => {
  const root = makeFolder({ 'a.js': 'function a() {}\n', 'b.min.js': 'b();'.repeat(30_000) })
  expect(codemap(root, ['map']).stderr).toBe('codemap: b.min.js: a minified bundle, so it was skipped\n')
  expect(codemap(root, ['map']).stderr).toBe('')
  expect(codemap(root, ['status']).stdout).toContain('b.min.js: a minified bundle')
})

test('worker threads give the graph that one thread gives', async () => {
  const root = makeFolder()
  for (const copy of ['one', 'two']) cpSync(rxjsSources, join(root, copy), { recursive: true })
  // Imported from its sources, the sdk has no worker file to start, so this also shows that the main thread takes over.
  const { graph } = await openRepo(root, { cache: false })
  expect(JSON.parse(codemap(root, ['export']).stdout)).toEqual(exportGraph(graph))
})

test('--version and --help work', () => {
  expect(codemap('.', ['--version'])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/) })
  expect(codemap('.', ['map', '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/--focus[\s\S]*--root/),
  })
})

test('index says what it did, and status tells stale from fresh without updating', () => {
  const root = makeRepository(FILES)
  const freshness = () => codemap(root, ['status']).stdout.split('\n')[1]
  expect(freshness()).toMatch(/^stale: no usable index/)
  expect(codemap(root, ['index']).stdout).toBe(
    `Indexed ${Object.keys(FILES).sort().join(', ')}: 3 parsed, 3 resolved.\n`,
  )
  expect([freshness(), codemap(root, ['index']).stdout]).toEqual(['fresh', 'The index is current.\n'])
  write(root, { 'src/shop.ts': '' })
  expect([freshness(), freshness()]).toEqual(Array(2).fill(expect.stringMatching(/^stale: src\/shop.ts changed/)))
  write(root, { 'codemap.config.json': '{\n"exclude": 1}' })
  expect(codemap(root, ['index'])).toMatchObject({ status: 2, stderr: expect.stringContaining('json, line 2: ') })
})

test('watch prints each update, and exits cleanly when it is stopped', async () => {
  const root = makeRepository(FILES)
  const child = spawn(process.execPath, [join(projectRoot, 'packages/cli/dist/bin.js'), 'watch', '--json'], {
    cwd: root,
  })
  onTestFinished(() => child.kill('SIGKILL'))
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  expect(JSON.parse((await lines.next()).value).parsed).toBe(3)
  write(root, { 'src/new.ts': 'export let a' })
  expect(JSON.parse((await lines.next()).value).changed).toEqual(['src/new.ts'])
  child.kill('SIGTERM')
  // Windows ends a process without letting it hear the signal.
  expect(await once(child, 'exit')).toEqual(process.platform === 'win32' ? [null, 'SIGTERM'] : [0, null])
})

test('an absolute path may have a # in it', () => {
  const root = makeFolder({ '#draft.py': 'def sketch(): pass\n', 'c#/a.py': 'def plan(): pass\n' })
  const run = (...args) =>
    spawnSync(process.execPath, [join(projectRoot, 'packages/cli/dist/bin.js'), ...args, '--root', root], {
      encoding: 'utf8',
    }).stdout
  expect(run('outline', join(root, '#draft.py'), join(root, 'c#'))).toMatch(/sketch.*plan|plan.*sketch/s)
  expect(run('show', `${join(root, '#draft.py')}#sketch`)).toContain('def sketch')
  expect(run('show', `${join(root, 'c#/a.py')}:1`)).toContain('def plan')
})

test.each(['callers sweep', 'impact sweep', 'tests sweep', 'path tidy sweep'])(
  '%s names the line that spells the symbol and has no edge',
  (command) => {
    const root = makeFolder({ 'a.py': 'def sweep(): ...\ndef tidy(): ...\nSTEPS = ["sweep"]\n' })
    expect(codemap(root, command.split(' ')).stdout).toContain('1 other line spells sweep with no edge: a.py:3\n')
  },
)
