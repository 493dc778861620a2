import { createHash } from 'node:crypto'
import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs'
import { delimiter, join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { openRepo } from '@codemap/sdk'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { commit, git, makeFolder, makeRepository, write } from '../../../tooling/folders.js'

const CODE = 'export function f() {}\nexport function g() {}\n'
const EDITED = CODE.replace('g() {}', 'g() { f() }')
const NONE = { files: [], deleted: [], symbols: [] }
const changes = async (root, ref?) => (await openRepo(root, { cache: false })).changes(ref)
const touch = (root, ...paths) => paths.map((path) => utimesSync(join(root, path), 1000, 1000))
const onPosix = test.skipIf(process.platform === 'win32')

function stubEnv(name, value) {
  vi.stubEnv(name, value)
  onTestFinished(() => vi.unstubAllEnvs())
}

function clone(from, ...flags) {
  const root = makeFolder()
  git(from, 'config', 'uploadpack.allowFilter', 'true')
  git(root, 'clone', '--quiet', ...flags, pathToFileURL(from).href, '.')
  return root
}

describe('a tree that git calls clean has no changes', () => {
  test('in a sparse checkout', async () => {
    const root = makeRepository()
    commit(root, 'first', { 'in/a.ts': CODE, 'out/b.ts': CODE })
    git(root, 'sparse-checkout', 'set', 'in')
    expect(await changes(root)).toEqual(NONE)
    write(root, { 'in/a.ts': null })
    expect(await changes(root)).toEqual({ ...NONE, files: ['in/a.ts'], deleted: ['in/a.ts'] })
  })

  test.each(['.', 'src'])('with ident, an encoding and line endings converted, seen from %s', async (folder) => {
    const root = makeRepository()
    const paths = ['src/id.ts', 'src/wide é.ts', 'src/dos.ts']
    commit(root, 'first', {
      '.gitattributes': '/src/id.ts ident\nwide* working-tree-encoding=UTF-16LE\ndos.ts text eol=crlf\n',
      'src/id.ts': `export const id = '$Id$'\n${CODE}`,
      'src/wide é.ts': Buffer.from(CODE, 'utf16le'),
      'src/dos.ts': CODE,
    })
    for (const path of paths) rmSync(join(root, path))
    git(root, 'checkout', '.')
    touch(root, ...paths)
    const filled = readFileSync(join(root, 'src/id.ts'), 'utf8')
    expect(filled).toContain('$Id: ')
    expect(await changes(join(root, folder))).toEqual(NONE)
    write(root, { 'src/id.ts': filled.replace(CODE, EDITED) })
    expect((await changes(join(root, folder))).symbols).toEqual([expect.stringMatching(/id\.ts#g$/)])
  })

  onPosix('with a clean filter, which is not run', async () => {
    const root = makeRepository()
    git(root, 'config', 'filter.my.upper.clean', 'touch .git/ran; tr a-z A-Z')
    git(root, 'config', 'filter.my.upper.required', 'true')
    commit(root, 'first', { '.gitattributes': '*.ts filter=my.upper\n', 'a.ts': CODE, 'b.ts': CODE })
    rmSync(join(root, '.git/ran'))
    // git distrusts the times of files that are no older than its index, and would filter them again.
    touch(root, '.git/index')
    expect(await changes(root)).toEqual(NONE)
    write(root, { 'b.ts': EDITED })
    expect((await changes(root)).files).toEqual(['b.ts'])
    expect(existsSync(join(root, '.git/ran'))).toBe(false)
  })

  test('with files in LFS, even once they are touched', async () => {
    const root = makeRepository()
    const model = Buffer.alloc(5 << 20, 7)
    const oid = createHash('sha256').update(model).digest('hex')
    commit(root, 'first', {
      '.gitattributes': '*.bin filter=lfs -text\n',
      'model.bin': `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize ${model.length}\n`,
    })
    git(root, 'config', 'filter.lfs.process', 'touch ran #')
    write(root, { 'model.bin': model })
    expect(await changes(root)).toEqual(NONE)
    write(root, { 'model.bin': model.fill(8, 0, 1) })
    expect((await changes(root)).files).toEqual(['model.bin'])
    expect(existsSync(join(root, 'ran'))).toBe(false)
  })
})

test.each(['sha1', 'sha256'])('an edit to a file of any size is a change (%s)', async (format) => {
  const root = makeFolder()
  git(root, 'init', '--quiet', `--object-format=${format}`)
  commit(root, 'first', { 'edited.sql': 'a'.repeat(5 << 20), 'touched.sql': 'b'.repeat(5 << 20), 'unstaged.ts': CODE })
  write(root, { 'edited.sql': `${'a'.repeat((5 << 20) - 1)}b` })
  touch(root, 'touched.sql')
  git(root, 'rm', '--quiet', '--cached', 'unstaged.ts')
  expect(await changes(root)).toEqual({ ...NONE, files: ['edited.sql'] })
})

onPosix('so is a new mode or a new target of a link, whatever the name', async () => {
  const root = makeRepository({ 'run.sh': 'ls\n', 'a "b"\n\\c': 'same' })
  for (const link of ['kept', 'moved']) symlinkSync('run.sh', join(root, link))
  commit(root, 'first')
  chmodSync(join(root, 'run.sh'), 0o755)
  touch(root, 'a "b"\n\\c')
  for (const link of ['kept', 'moved']) rmSync(join(root, link))
  symlinkSync('run.sh', join(root, 'kept'))
  symlinkSync('other', join(root, 'moved'))
  expect(await changes(root)).toEqual({ ...NONE, files: ['moved', 'run.sh'] })
})

test('files in a conflict are changed', async () => {
  const root = makeRepository()
  commit(root, 'first', { 'a.ts': CODE })
  git(root, 'checkout', '--quiet', '-b', 'side')
  commit(root, 'side', { 'a.ts': EDITED })
  git(root, 'checkout', '--quiet', 'main')
  commit(root, 'main', { 'a.ts': CODE.replace('g()', 'h()') })
  expect(() => git(root, 'merge', 'side')).toThrow()
  expect(await changes(root)).toMatchObject({ files: ['a.ts'], deleted: [] })
})

test('a blobless clone is compared by file where it lacks a blob, and fetches nothing', async () => {
  const origin = makeRepository()
  commit(origin, 'first', { 'a.ts': CODE, 'b.ts': `${CODE}\n`, 'gone.ts': '// gone\n' })
  commit(origin, 'second', { 'a.ts': EDITED, 'gone.ts': null })
  const root = clone(origin, '--filter=blob:none')
  write(root, { 'b.ts': EDITED })
  expect(await changes(root, 'HEAD~')).toEqual({
    files: ['a.ts', 'b.ts', 'gone.ts'],
    deleted: ['gone.ts'],
    symbols: ['b.ts#g'],
  })
  const { diagnostics } = await openRepo(root, { ref: 'HEAD~' })
  expect(diagnostics.map(({ file }) => file)).toEqual(['a.ts', 'gone.ts'])
})

test('a commit that was opened is compared with another', async () => {
  const root = makeRepository()
  commit(root, 'first', { 'src/a.ts': CODE })
  commit(root, 'second', { 'src/a.ts': EDITED, 'other.ts': CODE })
  write(root, { 'src/b.ts': CODE })
  const repo = await openRepo(join(root, 'src'), { ref: 'HEAD' })
  expect(await repo.changes('HEAD~')).toEqual({ files: ['a.ts'], deleted: [], symbols: ['a.ts#g'] })
})

test('a repository that git distrusts is reported with the remedy', async () => {
  const root = makeRepository()
  commit(root, 'first', { 'a.ts': CODE })
  stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1')
  for (const name of ['GIT_CONFIG_GLOBAL', 'GIT_CONFIG_SYSTEM']) stubEnv(name, join(root, 'none'))
  const repo = await openRepo(root)
  const message = expect.stringMatching(/dubious ownership.*run: git config --global --add safe\.directory /)
  expect(repo.diagnostics).toEqual([{ file: '.git', code: 'unreadable', message }])
  for (const ask of [() => repo.cascade(), () => repo.check(), () => openRepo(root, { ref: 'HEAD' })])
    await expect(ask()).rejects.toMatchObject({ code: 'history-unreadable', message })
})

onPosix('git is never taken from the current folder', async () => {
  const root = makeRepository()
  commit(root, 'first', { 'a.ts': CODE })
  const here = makeFolder({ git: `#!/bin/sh\ntouch "${root}/ran"\n` })
  chmodSync(join(here, 'git'), 0o755)
  stubEnv('PATH', [relative('.', here), process.env.PATH].join(delimiter))
  expect(await changes(root)).toEqual(NONE)
})

test('a subfolder has its own commits', async () => {
  const root = makeRepository()
  commit(root, 'app', { 'app/a.ts': CODE })
  commit(root, 'other', { 'other/b.ts': CODE })
  const commits = await (await openRepo(join(root, 'app'))).commits()
  expect(commits).toMatchObject([{ subject: 'app', files: [{ path: 'a.ts' }] }])
})

test('a clone that was deepened is noticed, in a running process and from the cache', async () => {
  const origin = makeRepository()
  for (const step of [1, 2, 3]) commit(origin, `step ${step}`, { 'a.ts': `${CODE}// ${step}\n` })
  const root = clone(origin, '--depth=1')
  const repo = await openRepo(root)
  expect(await repo.commits()).toHaveLength(1)
  git(root, 'fetch', '--quiet', '--deepen=1')
  expect(await repo.commits()).toHaveLength(2)
  git(root, 'fetch', '--quiet', '--unshallow')
  expect(await (await openRepo(root)).commits()).toEqual(await (await openRepo(origin)).commits())
})
