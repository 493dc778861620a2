import { existsSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { exportGraph, openRepo } from '@codemap/sdk'
import { describe, expect, test } from 'vitest'
import { commit, git, makeFolder, makeRepository, write } from '../../../tooling/folders.js'

const CODE = 'export function f() {}\n'
const listed = async (root, options) => (await openRepo(root, options)).graph.files().map(({ file }) => file)
const bytes = (repo) => JSON.stringify([exportGraph(repo.graph), repo.diagnostics])
const fresh = async (root) => bytes(await openRepo(root, { cache: false }))

describe.each([
  ['with git', makeRepository],
  ['without git', makeFolder],
])('%s', (_, make) => {
  test('the files are those that git would list, without dependencies', async () => {
    const root = make({
      '.gitignore': '\ufeff*.gen.ts\r\n/build/\r\n',
      'src/.gitignore': '!kept.gen.ts\n',
      ...Object.fromEntries(
        [
          'root.ts',
          'a b/c#店.ts',
          'test/t.ts',
          'x.gen.ts',
          'Y.GEN.ts',
          'src/kept.gen.ts',
          'build/b.ts',
          'src/build/b.ts',
          'node_modules/m/i.js',
        ].map((path) => [path, CODE]),
      ),
    })
    if (make === makeRepository) git(root, 'config', 'core.ignoreCase', 'false')
    expect(await listed(root)).toEqual([
      'Y.GEN.ts',
      'a b/c#店.ts',
      'root.ts',
      'src/build/b.ts',
      'src/kept.gen.ts',
      'test/t.ts',
    ])
    expect(await listed(root, { include: ['src/**'], exclude: ['build'] })).toEqual(['src/kept.gen.ts'])
  })

  test('links are not followed, so nothing outside is shown', async () => {
    const [root, outside] = [make({ 'a.ts': CODE }), makeFolder({ 'secret.ts': CODE })]
    symlinkSync(outside, join(root, 'out'))
    symlinkSync(outside, join(root, '.codemap'))
    symlinkSync(join(outside, 'secret.ts'), join(root, 'file.ts'))
    symlinkSync(root, join(root, 'cycle'))
    symlinkSync('nowhere', join(root, 'dangling.ts'))
    expect(await listed(root)).toEqual(['a.ts'])
    expect(existsSync(join(outside, 'cache'))).toBe(false)
  })
})

test('binary and huge files are skipped by name', async () => {
  const repo = await openRepo(
    makeFolder({ 'a.ts': CODE, 'video.ts': Buffer.alloc(999, '\0\0\0\x01G'), 'huge.js': ' '.repeat(5 << 20) }),
  )
  expect(repo.diagnostics.map(({ file, code }) => `${file} ${code}`)).toEqual(['huge.js too-large', 'video.ts binary'])
  await expect(repo.outline('video.ts')).rejects.toThrow('video.ts: not text')
})

test('a large minified bundle is listed and searched but not parsed, unlike a small one or embedded data', async () => {
  const minified = (count) => Array.from({ length: count }, (_, n) => `function a${n}(b){return c(b)}`).join('')
  const repo = await openRepo(
    makeFolder({
      'bundle.js': `${minified(5000)}needle()`,
      'named.min.js': minified(5000).replaceAll('}', '}\n'),
      'small.min.js': 'export function small(){}',
      'picture.js': `export const picture = '${'QUJD'.repeat(50_000)}'\n`,
    }),
  )
  expect(repo.diagnostics.map(({ file, message }) => `${file}: ${message}`)).toEqual([
    'bundle.js: a minified bundle, so it was skipped',
    'named.min.js: a minified bundle, so it was skipped',
  ])
  expect(repo.graph.files().find(({ file }) => file === 'bundle.js').role).toBe('generated')
  expect(['a7', 'small', 'picture'].map((name) => repo.graph.symbolsNamed(name).length)).toEqual([0, 1, 1])
  expect((await repo.search('needle')).text).toContain('bundle.js')
})

test("listing files runs nothing that the repository's config names", async () => {
  const root = makeRepository()
  commit(root, 'first', { 'a.ts': CODE, '.gitattributes': '* filter=evil\n' })
  for (const key of ['core.fsmonitor', 'filter.evil.clean']) git(root, 'config', key, 'touch ran #')
  write(root, { 'a.ts': `${CODE}f()\n` })
  expect((await (await openRepo(root)).changes()).files).toEqual(['a.ts'])
  expect(existsSync(join(root, 'ran'))).toBe(false)
})

test('a ref is read with no checkout', async () => {
  const root = makeRepository()
  commit(root, 'first', { 'src/a.ts': CODE })
  const before = await fresh(root)
  commit(root, 'second', { 'src/a.ts': null, 'src/b.ts': CODE })
  expect(bytes(await openRepo(root, { ref: 'HEAD~' }))).toBe(before)
  expect(await listed(join(root, 'src'), { ref: 'HEAD~' })).toEqual(['a.ts'])
  await expect(openRepo(root, { ref: 'nope' })).rejects.toThrow('no commit is named "nope"')
})

test('a clone and a worktree inside the repository are left out, and the worktree opens by itself', async () => {
  const root = makeRepository()
  commit(root, 'first', { 'a.ts': CODE })
  git(root, 'worktree', 'add', '--quiet', 'inner')
  git(root, 'clone', '--quiet', '.', 'clone')
  write(root, { 'inner/b.ts': CODE })
  expect([await listed(root), await listed(join(root, 'inner'))]).toEqual([['a.ts'], ['a.ts', 'b.ts']])
})

test('source saved in any usual encoding gives the same graph', async () => {
  const text = "// café\nimport { f } from './b'\nexport class Café {\n  open() { f() }\n}\n"
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le')
  const forms = [
    `\ufeff${text}`,
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('\n', '\r'),
    Buffer.from(text, 'latin1'),
  ]
  const clean = await fresh(makeFolder({ 'a.ts': text, 'b.ts': CODE }))
  expect(clean).toContain('a.ts#Café.open')
  for (const form of [...forms, utf16, Buffer.from(utf16).swap16()])
    expect(await fresh(makeFolder({ 'a.ts': form, 'b.ts': CODE }))).toBe(clean)
  expect(await listed(makeFolder({ 'A.TS': CODE, 'B.Py': '' }))).toEqual(['A.TS', 'B.Py'])
})

describe('codemap.config.json', () => {
  const FILES = { 'src/a.ts': CODE, 'src/b.tsx': CODE, 'src/c.js': CODE, 'src/made/d.ts': CODE, 'e.ts': CODE }
  const CONFIG = '{\n  "include": ["src/**/*.{ts,tsx}"],\n  "exclude": ["made/"]\n}\n'

  test.each([CONFIG, `\ufeff${CONFIG.replaceAll('\n', '\r\n')}`, Buffer.from(`\ufeff${CONFIG}`, 'utf16le')])(
    'leaves out tracked files, however it was saved (%#)',
    async (config) => {
      const root = makeRepository()
      commit(root, 'first', { ...FILES, 'codemap.config.json': config })
      expect(await listed(root)).toEqual(['src/a.ts', 'src/b.tsx'])
      expect(await listed(root, { include: ['*.ts'], exclude: ['a.ts'] })).toEqual(['e.ts'])
    },
  )

  test('a change to it is picked up by the next query', async () => {
    const root = makeFolder(FILES)
    const repo = await openRepo(root)
    write(root, { 'codemap.config.json': CONFIG })
    expect((await repo.map()).symbols).toEqual(['src/a.ts#f', 'src/b.tsx#f'])
  })

  test.each([
    ['{\n"include": ["a"]\n"exclude": []}', 'line 3: not valid JSON: comma expected at "exclude"'],
    ['{\r\n"include": ["a",\r\n]}', 'line 3: not valid JSON: remove the comma before ]'],
    ['{\n"include": ["a"', 'line 2: not valid JSON: close bracket expected at the end of the file'],
    ['', 'line 1: not valid JSON: value expected'],
    ['{\n\n"exlude": []}', 'line 3: "exlude" is not a setting'],
    ['{"include": [],\n"include": []}', 'line 2: "include" is given twice'],
    ['{\n"include": "src"}', 'line 2: "include" must be a list'],
    ['{"exclude": [\n1]}', 'line 2: each entry of "exclude" must be a string'],
    ['[]', 'line 1: the file must be an object'],
  ])('%j is refused with its line and cause', async (text, message) => {
    await expect(openRepo(makeFolder({ 'codemap.config.json': text }))).rejects.toMatchObject({
      code: 'invalid-config',
      message: expect.stringContaining(`codemap.config.json, ${message}`),
    })
  })

  test('a link to a file outside is refused unread', async () => {
    const [root, outside] = [makeFolder(), makeFolder({ 'other.json': '{"secret": 1}' })]
    symlinkSync(join(outside, 'other.json'), join(root, 'codemap.config.json'))
    await expect(openRepo(root)).rejects.toThrow('is a link that leads out of the repository')
  })
})

test('a file of any name that a tsconfig.json extends is read, for as long as it is extended', async () => {
  const aliases = (folder) => JSON.stringify({ compilerOptions: { paths: { '@app/*': [`../${folder}/*`] } } })
  const root = makeRepository()
  commit(root, 'Start', {
    'tsconfig.json': '{ "extends": ["./settings/first", "./settings/empty.json"] }',
    'settings/first.json': '{ "extends": "./aliases.json" }',
    'settings/aliases.json': aliases('a'),
    'settings/empty.json': '{}',
    'a/till.ts': CODE,
    'b/till.ts': CODE,
    'main.ts': "import { f } from '@app/till'\nf()",
  })
  const called = ({ graph }) => graph.edgesFrom('main.ts', ['invokes']).map(({ to }) => to)
  expect(called(await openRepo(root, { ref: 'HEAD', cache: false }))).toEqual(['a/till.ts#f'])
  for (const [change, expected] of [
    [{}, ['a/till.ts#f']],
    [{ 'settings/aliases.json': aliases('b') }, ['b/till.ts#f']],
    [{ 'tsconfig.json': '{}' }, []],
  ]) {
    write(root, change)
    const repo = await openRepo(root)
    expect([called(repo), repo.diagnostics]).toEqual([expected, []])
    expect(bytes(repo)).toBe(await fresh(root))
  }
})
