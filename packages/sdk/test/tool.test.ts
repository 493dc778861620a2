import { existsSync, readdirSync, renameSync, symlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { exploreTool, loadTokenizer } from '@codemap/sdk'
import Ajv from 'ajv'
import { expect, onTestFinished, test } from 'vitest'
import { commit, git, makeFolder, makeRepository, write } from '../../../tooling/folders.js'

const FILES = {
  'src/till.ts': 'export function open() {\n  ring()\n}\nfunction ring() {\n  return "ding"\n}\n',
  'src/my shop.ts': "import { open } from './till'\nexport function sell() {\n  open()\n}\n",
}
const marked = (word) => ({ 'main.ts': `export function main() {\n  return "${word}"\n}\n` })

async function toolFor(roots, options = {}) {
  const tool = await exploreTool({ roots: [roots].flat(), ...options })
  onTestFinished(tool.close)
  return tool
}

test('it is a plain definition with a valid schema, and indexes nothing until it is called', async () => {
  const root = makeFolder(FILES)
  const { name, description, inputSchema, execute } = await toolFor(root)
  expect([name, ...Object.keys(inputSchema.properties)].join(' ')).toBe('explore query task repo max_tokens seen')
  const isValid = new Ajv({ strict: true }).compile(inputSchema)
  expect([{ query: 'a', task: 'debug', max_tokens: 9 }, {}].map((input) => isValid(input))).toEqual([true, false])
  expect(description).toContain('Use it in place of searching')
  expect(existsSync(join(root, '.codemap'))).toBe(false)
  expect(await execute({ query: 'sell ring' })).toMatch(/1\. sell .*\n2\. open .*\n3\. ring /)
})

test('a larger repository is given more calls, with or without git, and the same size of answer', async () => {
  const many = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`src/m${index}.py`, '']))
  const [small, walked, tracked] = [makeFolder({ ...FILES, 'a.txt': '' }), makeFolder(many), makeRepository()]
  commit(tracked, 'first', many)
  const tools = await Promise.all([small, walked, tracked].map((root) => toolFor(root)))
  expect(tools.map(({ description }) => /need (.*) calls/.exec(description)[1])).toEqual(['1 or 2', '2 to 4', '2 to 4'])
  expect(tools[1].inputSchema).toEqual(tools[0].inputSchema)
})

test('the steps that an answer suggests are queries too, and `seen` leaves out what was shown', async () => {
  const { execute } = await toolFor(makeFolder({ ...FILES, 'other.ts': 'export function ring() {}\n' }))
  const first = await execute({ query: 'sell open' })
  const [, step] = /^Next: (.*)$/m.exec(first)
  expect(await execute({ query: step })).toContain('calls src/till.ts:4 function ring()')
  expect(await execute({ query: 'show src/my shop.ts:2' })).toMatch(/^src\/my shop.ts\n2 export function sell/)
  expect(await execute({ query: 'show sell', seen: first.trim().split('\n').at(-1) })).toContain('was shown before')
  await expect(execute({ query: 'show ring' })).rejects.toThrow(
    '"ring" has 2 definitions; show one of other.ts#ring, src/till.ts#ring; or leave out "show" to search for it',
  )
  await expect(execute({ query: 'expand sel' })).rejects.toThrow('names no symbol; expand one of src/my shop.ts#sell;')
})

test('an answer keeps to max_tokens, and stays under 24,000 characters however many are asked for', async () => {
  const body = Array.from(
    { length: 900 },
    (_, index) => `  internationalization.configuration.representation(${index})`,
  )
  const { execute } = await toolFor(makeFolder({ 'long.ts': `export function long() {\n${body.join('\n')}\n}\n` }))
  const countTokens = await loadTokenizer()
  for (const query of ['long', 'show long']) {
    expect(countTokens(await execute({ query, max_tokens: 300 }))).toBeLessThanOrEqual(300)
    expect((await execute({ query, max_tokens: 1e9 })).length).toBeLessThan(24_000)
  }
  expect((await execute({ query: 'show long', max_tokens: 1e9 })).length).toBeGreaterThan(23_000)
})

test('arguments are taken as models write them, and a bad one is refused with the remedy', async () => {
  const { execute } = await toolFor(makeFolder(FILES))
  expect(await execute({ query: 'sell', task: null, repo: '', seen: null, max_tokens: '500' })).toBe(
    await execute({ query: 'sell', max_tokens: 500 }),
  )
  for (const [input, message] of [
    ['sell', /must be an object/],
    [{ query: ' ' }, /query must be some text.*; pass names/],
    [{ query: 'sell', budget: 5 }, /no such argument, got "budget"; pass only query, task/],
    [{ query: 'sell', task: 'fix' }, /task must be one of understand/],
    [{ query: 'sell', repo: 7 }, /repo must be/],
    [{ query: 'sell', max_tokens: '4k' }, /max_tokens must be a positive integer, got "4k"; pass 4000/],
    [{ query: 'sell', max_tokens: 1 }, /no room for even one line/],
    [{ query: 'sell', seen: '../x' }, /not a seen handle/],
  ])
    await expect(execute(input)).rejects.toMatchObject({
      code: 'invalid-argument',
      message: expect.stringMatching(message),
    })
  await expect(exploreTool({ roots: [join(makeFolder(), 'gone')] })).rejects.toMatchObject({ code: 'invalid-root' })
})

test('a repository is named by its folder, its path or a folder in it, and a folder of them lists them', async () => {
  const [first, parent] = [makeFolder(marked('first')), makeFolder()]
  const names = ['a', 'b', 'c', 'd', 'e']
  for (const name of names) {
    write(join(parent, name), { ...marked(`in-${name}`), 'src/more.ts': '' })
    git(join(parent, name), 'init', '--quiet')
  }
  const cacheDir = makeFolder()
  const { description, execute } = await toolFor([first, parent], { cacheDir })
  expect(description).toContain(`- "${basename(first)}", the default, has under 500`)
  expect(description).toContain('- "e" has')
  const wordIn = async (repo) => /return "(.*)"/.exec(await execute({ query: 'main', repo }))[1]
  // More than stay open at once, and then again the first that was closed.
  const asked = [undefined, basename(first), ...names, join(parent, 'a'), 'b/src', 'c\\src\\..']
  expect(await Promise.all(asked.map(wordIn))).toEqual([
    'first',
    'first',
    ...[...'abcdeabc'].map((name) => `in-${name}`),
  ])
  expect(await wordIn('.')).toBe('first')
  expect(readdirSync(cacheDir).filter((name) => name.startsWith('repo-'))).toHaveLength(5)
  expect(await wordIn(parent)).toBe('in-a')
})

test('nothing outside the roots is read, by any spelling or link, and a refusal does not tell what exists', async () => {
  const parent = makeFolder()
  const [root, outside] = [join(parent, 'app'), join(parent, 'app-private')]
  write(root, { ...marked('inside'), 'lib/lib.ts': 'export function lib() {}\n' })
  write(outside, marked('outside'))
  symlinkSync(outside, join(root, 'link'), 'junction')
  symlinkSync(root, join(parent, 'alias'), 'junction')
  const { execute } = await toolFor(join(parent, 'alias'))
  const refusalOf = (repo) =>
    execute({ query: 'main', repo }).then(expect.unreachable, ({ message }) =>
      message.replace(JSON.stringify(repo), ''),
    )
  const escapes = ['..', '../app-private', '..\\app-private', 'lib/../..', outside, 'link', '../gone', 'a\0b']
  expect([...new Set(await Promise.all(escapes.map(refusalOf)))]).toEqual([
    expect.stringContaining('not a folder under'),
  ])
  expect(await execute({ query: 'main', repo: join(parent, 'alias') })).not.toContain('outside')
  await expect(execute({ query: `show ${join(outside, 'main.ts')}:1` })).rejects.toThrow('names no symbol')

  // A folder that was served is checked again when it has become a link.
  expect(await execute({ query: 'lib', repo: 'lib' })).toContain('function lib')
  renameSync(join(root, 'lib'), join(root, 'old'))
  symlinkSync(outside, join(root, 'lib'), 'junction')
  expect(await refusalOf('lib')).toContain('not a folder under')
  expect(readdirSync(outside)).toEqual(['main.ts'])
})

test('a cancelled call rejects at once and is not run, while the calls around it are answered', async () => {
  const { withRepo, execute, close } = await toolFor(makeFolder(FILES))
  const [controller, ran, stages] = [new AbortController(), [], new Set()]
  let release = (_) => {}
  const held = new Promise((resolve) => {
    release = resolve
  })
  const before = withRepo(undefined, () => held, { onProgress: ({ stage }) => stages.add(stage) })
  const cancelled = withRepo(undefined, () => ran.push('cancelled'), { signal: controller.signal })
  const after = execute({ query: 'sell' })
  controller.abort(new Error('no longer wanted'))
  await expect(cancelled).rejects.toThrow('no longer wanted')
  release('done')
  expect([await before, await after, ran]).toEqual(['done', expect.stringContaining('function sell'), []])
  expect([...stages]).toEqual(['extract', 'resolve'])
  await close()
  await expect(execute({ query: 'sell' })).rejects.toMatchObject({ code: 'closed' })
})

test('a repository that could not be opened is tried again by the next call', async () => {
  const root = makeFolder({ ...FILES, 'codemap.config.json': '{' })
  const { execute } = await toolFor(root)
  await expect(execute({ query: 'sell' })).rejects.toMatchObject({ code: 'invalid-config' })
  write(root, { 'codemap.config.json': null })
  expect(await execute({ query: 'sell' })).toContain('function sell')
})
