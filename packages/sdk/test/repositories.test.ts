import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openRepo } from '@codemap/sdk'
import { describe, expect, test } from 'vitest'
import { commit, git, makeFolder, makeRepository, write } from '../../../tooling/folders.js'

const CODE = 'export function f() {}\nexport function g() {}\n'
const EDITED = CODE.replace('g() {}', 'g() { f() }')
const listed = (repo) => repo.graph.files().flatMap(({ file }) => (file.endsWith('.ts') ? file : []))
const history = async (repo) =>
  (await repo.commits()).map(({ subject, files }) => `${subject}: ${files.map(({ path }) => path)}`)

function withSubmodule() {
  const [root, library] = [makeRepository(), makeRepository()]
  commit(library, 'library', { 'f.ts': CODE, '.gitignore': 'out\n' })
  commit(root, 'app', { 'a.ts': "import { f } from './lib/f'\nf()\n" })
  git(root, '-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', library, 'lib')
  commit(root, 'add')
  return root
}

function repositoryAt(root, folder, files) {
  write(join(root, folder), files)
  git(join(root, folder), 'init', '--quiet', '--initial-branch=main')
  commit(join(root, folder), folder)
}

describe('a submodule', () => {
  test('is read with its own ignore rules and history, for as long as it is checked out', async () => {
    const root = withSubmodule()
    write(root, { 'lib/out/made.ts': CODE })
    const repo = await openRepo(root)
    expect(listed(repo)).toEqual(['a.ts', 'lib/f.ts'])
    expect(repo.graph.edgesTo('lib/f.ts#f', ['invokes'])).toHaveLength(1)
    expect(await history(repo)).toEqual(['add: .gitmodules,lib', 'app: a.ts', 'library: lib/.gitignore,lib/f.ts'])
    git(root, 'submodule', '--quiet', 'deinit', '--force', 'lib')
    expect((await repo.changes()).files).toEqual([])
    expect([listed(repo), await history(repo)]).toEqual([['a.ts'], ['add: .gitmodules,lib', 'app: a.ts']])
  })

  test('is compared with the commit that was recorded for it, and runs no filter of its own', async () => {
    const root = withSubmodule()
    const repo = await openRepo(root)
    const edit = { files: ['lib/f.ts'], deleted: [], symbols: ['lib/f.ts#g'] }
    write(root, { 'lib/f.ts': EDITED })
    expect(await repo.changes()).toEqual(edit)
    commit(join(root, 'lib'), 'edit')
    expect(await repo.changes()).toEqual(edit)
    commit(root, 'bump')
    expect((await repo.changes()).files).toEqual([])
    expect(await repo.changes('HEAD~')).toEqual(edit)
    expect(await (await openRepo(root, { ref: 'HEAD' })).changes('HEAD~')).toEqual(edit)
    expect((await repo.changes('HEAD~2')).files).toEqual(['.gitmodules', 'lib/.gitignore', 'lib/f.ts'])
    expect(await (await openRepo(root, { ref: 'HEAD~' })).read(['lib/f.ts'])).toMatchObject([{ text: CODE }])

    git(join(root, 'lib'), 'config', 'filter.inner.clean', 'touch ran #')
    write(root, { 'lib/.gitattributes': '* filter=inner\n', 'lib/f.ts': EDITED.replace('{ f() }', '{ g() }') })
    expect((await repo.changes()).files).toEqual(['lib/.gitattributes', 'lib/f.ts'])
    expect(existsSync(join(root, 'lib/ran'))).toBe(false)
  })

  test('that lacks the recorded commit is named as a whole', async () => {
    const root = withSubmodule()
    git(root, 'update-index', '--cacheinfo', `160000,${'1'.repeat(40)},lib`)
    git(root, 'commit', '--quiet', '--message', 'elsewhere')
    expect((await (await openRepo(root)).changes()).files).toEqual(['lib'])
    expect((await openRepo(root, { ref: 'HEAD' })).diagnostics).toMatchObject([{ file: 'lib', code: 'unreadable' }])
  })
})

test('a folder of repositories is read as one, each with its own history and changes', async () => {
  const root = makeFolder({ 'loose.ts': CODE })
  repositoryAt(root, 'web', { 'a.ts': CODE, '.gitignore': 'made.ts\n', 'made.ts': CODE })
  repositoryAt(root, 'services/api', { 'b.ts': CODE })
  git(join(root, 'web'), 'worktree', 'add', '--quiet', '../web-copy')
  const repo = await openRepo(root)
  expect(listed(repo)).toEqual(['loose.ts', 'services/api/b.ts', 'web/a.ts'])
  expect(await history(repo)).toEqual(['services/api: services/api/b.ts', 'web: web/.gitignore,web/a.ts'])
  write(root, { 'web/a.ts': EDITED, 'services/api/b.ts': null })
  expect(await repo.changes('main')).toEqual({
    files: ['services/api/b.ts', 'web/a.ts'],
    deleted: ['services/api/b.ts'],
    symbols: ['web/a.ts#g'],
  })
  expect(listed(await openRepo(root, { ref: 'main' }))).toEqual(['services/api/b.ts', 'web/a.ts'])
  await expect(repo.changes('nope')).rejects.toThrow(/no commit is named "nope" in .*api/)
})

describe('includeIgnored', () => {
  const config = (...includeIgnored) => ({ 'codemap.config.json': JSON.stringify({ includeIgnored }) })

  test('takes in ignored folders and clones, which git still does not count as changes', async () => {
    const root = makeRepository()
    commit(root, 'first', { '.gitignore': 'made\nclone\nother\n', ...config('./made/', 'clone', 'not-built', 'link') })
    write(root, { 'made/.gitignore': '*\n', 'made/client.ts': CODE, 'other/b.ts': CODE })
    repositoryAt(root, 'clone', { 'c.ts': CODE })
    symlinkSync(makeFolder({ 'secret.ts': CODE }), join(root, 'link'))
    write(root, { 'clone/c.ts': EDITED })
    const repo = await openRepo(root)
    expect(listed(repo)).toEqual(['clone/c.ts', 'made/client.ts'])
    expect((await history(repo))[0]).toBe('clone: clone/c.ts')
    expect((await repo.changes()).files).toEqual(['clone/c.ts', 'link'])
  })

  test.each([
    ['../up', 'must be a folder under the root'],
    ['gen/*', 'no pattern'],
    ['node_modules/a', 'is never read'],
  ])('refuses %s', async (folder, message) => {
    await expect(openRepo(makeFolder(config(folder)))).rejects.toThrow(message)
  })
})

test.runIf(process.platform === 'linux').each([makeRepository, makeFolder])(
  'a name that is not UTF-8 is reported (%#)',
  async (make) => {
    const root = make({ 'a.ts': CODE, 'real \ufffd.ts': CODE })
    const latin = (name) => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, 'latin1')])
    mkdirSync(latin('dé'))
    for (const name of ['café.ts', 'dé/b.ts']) writeFileSync(latin(name), CODE)
    const repo = await openRepo(root)
    expect(listed(repo)).toEqual(['a.ts', 'real \ufffd.ts'])
    const message = expect.stringContaining('its name is not UTF-8')
    expect(repo.diagnostics).toMatchObject([
      { file: 'caf\ufffd.ts', message },
      { file: expect.stringMatching(/^d\ufffd/), message },
    ])
  },
)
