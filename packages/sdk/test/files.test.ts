import { cpSync, existsSync, readFileSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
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
  test('the files are those that git would list, without dependencies or nested repositories', async () => {
    const root = make({
      '.gitignore': '\ufeff*.gen.ts\r\n/build/\r\n',
      'src/.gitignore': '!kept.gen.ts\n',
      ...Object.fromEntries(
        [
          'root.ts',
          'a b/c#店.ts',
          'test/t.ts',
          'x.gen.ts',
          'X.GEN.ts',
          'src/kept.gen.ts',
          'build/b.ts',
          'src/build/b.ts',
          'node_modules/m/i.js',
          'nested/n.ts',
        ].map((path) => [path, CODE]),
      ),
    })
    git(join(root, 'nested'), 'init', '--quiet')
    expect(await listed(root)).toEqual([
      'X.GEN.ts',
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

describe('the cache', () => {
  const FILES = {
    'a.ts': "import { g } from './b'\ng()\nconst KEY = 'hunter2'\n",
    'b.ts': CODE,
    'c.py': 'x = = 1',
    '.env': 'KEY=hunter2',
  }

  test('after each edit, a refresh and a cached open both equal a fresh build', async () => {
    const root = makeRepository(FILES)
    const repo = await openRepo(root)
    const first = repo.graph
    const { mtime } = statSync(join(root, 'b.ts'))
    const edits = [
      { 'b.ts': CODE.replace('f()', 'g()') },
      { 'c.py': null, 'd.py': FILES['c.py'] },
      { 'b.ts': null },
      { 'b/index.ts': 'export const g = () => {}' },
    ]
    for (const edit of edits) {
      write(root, edit)
      if (edit['b.ts']) utimesSync(join(root, 'b.ts'), mtime, mtime)
      const before = bytes(repo)
      await repo.refresh()
      expect(bytes(repo)).not.toBe(before)
      expect([bytes(repo), bytes(await openRepo(root))]).toEqual(Array(2).fill(await fresh(root)))
    }
    expect(first.node('b.ts#f')).toBeDefined()
    expect(git(root, 'status', '--short')).not.toContain('.codemap')
  })

  test('it is reused, holds no secret, and is rebuilt when damaged or brought from elsewhere', async () => {
    const [root, copy] = [makeFolder(FILES), makeFolder()]
    const fileIn = (folder) => join(folder, '.codemap/cache/facts')
    const rewrites = async (folder) => {
      const { ino } = statSync(fileIn(folder))
      expect(bytes(await openRepo(folder))).toBe(await fresh(folder))
      return statSync(fileIn(folder)).ino !== ino
    }
    await openRepo(root)
    expect(await rewrites(root)).toBe(false)
    expect(readFileSync(fileIn(root), 'utf8')).not.toContain('hunter2')
    cpSync(root, copy, { recursive: true })
    expect(await rewrites(copy)).toBe(true)
    writeFileSync(fileIn(root), readFileSync(fileIn(root), 'utf8').replace('"KEY"', '"BAD"'))
    expect(await rewrites(root)).toBe(true)
  })

  test('it can be moved or switched off, and one that cannot be written is no error', async () => {
    const [root, elsewhere] = [makeFolder(FILES), makeFolder({ file: '' })]
    for (const options of [
      { cache: false },
      { cache: 'read-only' },
      { cacheDir: elsewhere },
      { cacheDir: join(elsewhere, 'file/under') },
    ]) {
      expect(await listed(root, options)).toHaveLength(3)
    }
    expect([existsSync(join(root, '.codemap')), existsSync(join(elsewhere, 'facts'))]).toEqual([false, true])
  })
})
