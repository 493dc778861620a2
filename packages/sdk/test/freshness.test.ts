import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { exportGraph, openRepo } from '@codemap/sdk'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { randomEditor } from '../../../tooling/edits.js'
import { filesOf } from '../../../tooling/fixture.js'
import { commit, git, makeFolder, makeRepository, write } from '../../../tooling/folders.js'
import go from '../../graph/test/scenarios/go.js'
import java from '../../graph/test/scenarios/java.js'
import python from '../../graph/test/scenarios/python.js'
import rust from '../../graph/test/scenarios/rust.js'
import typescript from '../../graph/test/scenarios/typescript.js'

async function open(root, options) {
  const repo = await openRepo(root, options)
  onTestFinished(() => repo.close())
  return repo
}
const bytes = (repo) => JSON.stringify([exportGraph(repo.graph), repo.diagnostics])
const clean = async (root) => bytes(await open(root, { cache: false }))

const alias = (folder) => JSON.stringify({ compilerOptions: { paths: { '@/*': [`./${folder}/*`] } } })
const FILES = {
  'tsconfig.json': alias('one'),
  'a.ts': "import { g } from '@/b'\ng()\n",
  'one/b.ts': 'export function f() {}\n',
  'two/b.ts': 'export function g() {}\n',
  'c.py': 'x = = 1',
}

test.each(Object.entries({ typescript, python, java, go, rust }))(
  'through random edits to %s, a running process and a new one both equal a clean build',
  async (_, fixtures) => {
    const [largest] = Object.values(fixtures).sort((a, b) => filesOf(b).length - filesOf(a).length)
    const files = new Map(filesOf(largest).map(({ path, text }) => [path, text]))
    const [root, cacheDir] = [makeFolder(Object.fromEntries(files)), makeFolder()]
    const running = await open(root)
    const edit = randomEditor(files, 7)
    for (let step = 0; step < 25; step++) {
      write(root, edit())
      await running.refresh()
      const repos = [running, await open(root, { cacheDir }), await open(root, { cache: false })]
      const seen = await Promise.all(repos.map(async (repo) => (await repo.status()).signature + bytes(repo)))
      expect(seen.slice(0, 2)).toEqual([seen[2], seen[2]])
    }
    expect(readdirSync(cacheDir).length).toBeLessThan(7)
  },
)

test('a new export, an alias, a rename and a deletion each give a new graph, and leave the old one whole', async () => {
  const root = makeRepository(FILES)
  const original = await clean(root)
  await open(root)
  const repo = await open(root)
  const first = repo.graph
  const edits = [
    { 'one/b.ts': 'export function g() {}\n' },
    { 'tsconfig.json': alias('two') },
    { 'c.py': null, 'd.py': FILES['c.py'] },
    { 'two/b.ts': null },
  ]
  const seen = new Set([original])
  for (const edit of edits) {
    write(root, edit)
    expect((await repo.refresh()).changed).toEqual(Object.keys(edit))
    expect(bytes(repo)).toBe(await clean(root))
    seen.add(bytes(repo))
  }
  expect(seen.size).toBe(5)
  rmSync(join(root, '.codemap/cache'), { recursive: true })
  expect(JSON.stringify(exportGraph(first))).toBe(JSON.stringify(JSON.parse(original)[0]))
  expect(git(root, 'status', '--short')).not.toContain('.codemap')
})

test.each([0, 2600])(
  'an edit that keeps the size and mtime of a file %i ms old is seen by the next query',
  async (age) => {
    const root = makeFolder(FILES)
    const file = join(root, 'one/b.ts')
    utimesSync(file, 1e9, 1e9)
    await setTimeout(age)
    const repo = await open(root)
    write(root, { 'one/b.ts': FILES['one/b.ts'].replace('f()', 'h()') })
    utimesSync(file, 1e9, 1e9)
    expect((await (await open(root, { cache: 'read-only' })).outline('one')).symbols).toEqual(['one/b.ts#h'])
    expect((await repo.outline('one')).symbols).toEqual(['one/b.ts#h'])
  },
)

test('a body edit resolves one file, a comment none, and a branch that was seen before is not parsed again', async () => {
  const root = makeRepository()
  commit(root, 'first', { ...FILES, 'one/b.ts': 'export function g(): void {}\n' })
  const update = async () => (await open(root)).lastUpdate
  expect(await update()).toMatchObject({ parsed: 5, resolved: 4 })
  expect(await update()).toEqual({ changed: [], parsed: 0, resolved: 0 })
  git(root, 'switch', '--quiet', '--create', 'other')
  commit(root, 'second', { 'one/b.ts': 'export function g(): void { g() }\n' })
  expect(await update()).toEqual({ changed: ['one/b.ts'], parsed: 1, resolved: 1 })
  git(root, 'switch', '--quiet', 'main')
  expect(await update()).toEqual({ changed: ['one/b.ts'], parsed: 0, resolved: 1 })
  write(root, { 'one/b.ts': '// note\nexport function g(): void {}\n' })
  expect(await update()).toEqual({ changed: ['one/b.ts'], parsed: 1, resolved: 0 })
  expect(bytes(await open(root))).toBe(await clean(root))
})

test('commits take facts from the working tree and from each other, and leave its index current', async () => {
  const root = makeRepository()
  commit(root, 'first', Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`${n}.ts`, `export let v${n}`])))
  const first = await clean(root)
  commit(root, 'second', { '0.ts': 'export function f() {}' })
  await open(root)
  const earlier = await open(root, { ref: 'HEAD~' })
  expect([earlier.lastUpdate.parsed, bytes(earlier)]).toEqual([1, first])
  expect((await open(root, { ref: 'HEAD' })).lastUpdate.changed).toEqual(['0.ts'])
  expect((await open(root)).lastUpdate.changed).toEqual([])
})

test('status tells fresh from stale, and changes nothing', async () => {
  const root = makeRepository()
  const head = commit(root, 'first', FILES)
  const status = async () => (await open(root, { cache: 'read-only', update: 'never' })).status()
  expect(await status()).toMatchObject({ fresh: false, stored: false })
  expect(existsSync(join(root, '.codemap'))).toBe(false)
  const repo = await open(root)
  const { signature, ...rest } = await status()
  expect(rest).toMatchObject({ fresh: true, stored: true, commit: head, diagnostics: [{ file: 'c.py' }] })
  write(root, { 'a.ts': FILES['a.ts'] })
  expect((await status()).fresh).toBe(true)
  write(root, { 'a.ts': '', 'c.py': null })
  const { ino } = statSync(join(root, '.codemap/cache/tree'))
  for (const stale of [await repo.status(), await status()])
    expect(stale).toMatchObject({ fresh: false, changed: ['a.ts', 'c.py'], signature })
  expect(statSync(join(root, '.codemap/cache/tree')).ino).toBe(ino)
  await repo.refresh()
  expect(await status()).toMatchObject({ fresh: true, signature: expect.not.stringContaining(signature) })
})

test('a cancelled refresh leaves the repository as it was, and the next one is whole', async () => {
  const root = makeFolder(FILES)
  let controller = new AbortController()
  const repo = await open(root, { onProgress: ({ stage }) => stage === 'resolve' && controller.abort() })
  const before = repo.graph
  write(root, { 'a.ts': 'export class A {}' })
  controller = new AbortController()
  await expect(repo.refresh({ signal: controller.signal })).rejects.toMatchObject({ name: 'AbortError' })
  expect(repo.graph).toBe(before)
  await repo.refresh()
  expect(bytes(repo)).toBe(await clean(root))
})

describe('watching', () => {
  const soon = (check) => vi.waitFor(check, { timeout: 30_000 })

  test('a burst of edits is one update, and new and replaced folders are followed', async () => {
    const root = makeRepository(FILES)
    const repo = await open(root)
    const updates = []
    repo.watch({ onUpdate: ({ changed }) => updates.push(changed), debounce: 20 })
    write(root, { 'a.ts': '', 'c.py': '', 'node_modules/m.js': '' })
    await soon(() => expect(updates).toEqual([['a.ts', 'c.py']]))
    mkdirSync(join(root, 'new/empty'), { recursive: true })
    renameSync(join(root, 'one'), join(root, 'old'))
    write(root, { 'one/b.ts': '' })
    await soon(() => expect(repo.graph.node('old/b.ts#f')).toBeDefined())
    for (const path of ['new/empty/d.ts', 'one/b.ts']) {
      await setTimeout(200)
      write(root, { [path]: 'function late() {}' })
      await soon(() => expect(repo.graph.node(`${path}#late`)).toBeDefined())
    }
    expect((await open(root)).lastUpdate.changed).toEqual([])
  })

  test.each([process.platform, 'win32'])(
    'it follows new folders in a submodule and in an ignored folder that is read (%s)',
    async (platform) => {
      const [root, library] = [makeRepository(), makeRepository()]
      commit(library, 'first', { 'a.ts': '' })
      git(root, '-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', library, 'lib')
      write(root, { '.gitignore': 'made\n', 'made/a.ts': '', 'codemap.config.json': '{"includeIgnored": ["made"]}' })
      for (const folder of ['lib/new', 'made/new']) mkdirSync(join(root, folder))
      const repo = await open(root)
      // git has been found by now, so only the watching takes this for another system.
      const system = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform)
      onTestFinished(() => system.mockRestore())
      repo.watch({ debounce: 20 })
      for (const path of ['lib/new/b.ts', 'made/new/b.ts']) {
        await setTimeout(200)
        write(root, { [path]: 'function late() {}' })
        await soon(() => expect(repo.graph.node(`${path}#late`)).toBeDefined())
      }
      await repo.close()
    },
  )

  test('it reports a damaged configuration and goes on, until its signal stops it', async () => {
    const root = makeFolder(FILES)
    const repo = await open(root)
    const [errors, controller] = [[], new AbortController()]
    repo.watch({ onError: ({ code }) => errors.push(code), debounce: 10, signal: controller.signal })
    write(root, { 'codemap.config.json': '{' })
    await soon(() => expect(errors[0]).toBe('invalid-config'))
    write(root, { 'codemap.config.json': '{"exclude": ["*.py"]}' })
    await soon(() => expect(repo.graph.node('c.py')).toBeUndefined())
    controller.abort()
    await repo.refresh()
    write(root, { 'late.ts': '' })
    await setTimeout(300)
    expect(repo.graph.node('late.ts')).toBeUndefined()
  })
})
