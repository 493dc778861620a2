import { execFileSync, spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import * as sdk from '@codemap/sdk'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { packageNames } from '../../scripts/workspace.mjs'
import { commit, git, makeFolder, projectRoot, rxjsSources } from '../../tooling/folders.js'

const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(projectRoot, 'docs')).map((name) => `docs/${name}`),
  ...packageNames.map((name) => `packages/${name}/README.md`),
]
const read = (page) => readFileSync(join(projectRoot, page), 'utf8')

/** Each `js` block, with the `text` block that follows it if there is one. */
const snippets = pages.flatMap((page) => {
  const blocks = [...read(page).matchAll(/^```(\w+)\n([\s\S]*?)^```/gm)]
  return blocks.flatMap(([, language, code], index) =>
    language === 'js'
      ? [{ page, code, output: blocks[index + 1]?.[1] === 'text' ? blocks[index + 1][2] : undefined }]
      : [],
  )
})

/** One copy of rxjs serves every program, so that it is indexed once. */
const rxjs = realpathSync.native(mkdtempSync(join(tmpdir(), 'codemap-test-')))
beforeAll(() => {
  cpSync(rxjsSources, rxjs, { recursive: true })
  git(rxjs, 'init', '--quiet', '--initial-branch=main')
  commit(rxjs, 'first')
  git(rxjs, 'tag', 'first')
})
afterAll(() => rmSync(rxjs, { recursive: true, force: true, maxRetries: 5 }))

test.each(snippets)('a program in $page runs on rxjs and prints what the page says', ({ code, output }) => {
  git(rxjs, 'reset', '--quiet', '--hard', 'first')
  git(rxjs, 'clean', '--quiet', '-dx', '--force', '--exclude=.codemap')
  rmSync(join(rxjs, '.codemap/overlays'), { recursive: true, force: true })
  const app = makeFolder({ 'snippet.mjs': code })
  symlinkSync(join(projectRoot, 'examples/node_modules'), join(app, 'node_modules'), 'junction')
  const { stdout, stderr, status } = spawnSync(process.execPath, [join(app, 'snippet.mjs')], {
    cwd: rxjs,
    encoding: 'utf8',
  })
  expect([status, stderr]).toEqual([0, ''])
  expect(stdout.trim()).toEqual(output?.trim() ?? expect.stringMatching(/\S/))
})

test('the command in the README of its package prints what that says', () => {
  const [, args, output] = /```sh\ncodemap (.*)\n```\s+```text\n([^`]*)/.exec(read('packages/cli/README.md'))
  const command = [join(projectRoot, 'packages/cli/dist/bin.js'), ...args.split(' '), '--no-cache']
  const root = makeFolder()
  cpSync(join(rxjsSources, 'internal/util'), join(root, 'internal/util'), { recursive: true })
  expect(execFileSync(process.execPath, command, { cwd: root, encoding: 'utf8' })).toBe(output)
})

test('links between pages lead to a file, and to a heading in it', () => {
  const links = [...pages, 'examples/README.md'].flatMap((page) =>
    [...read(page).matchAll(/\]\(([^)#:]*)(?:#([^)]*))?\)/g)].map(([, path, heading]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      heading,
    })),
  )
  const headingsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const leadsNowhere = ({ target, heading }) =>
    !existsSync(join(projectRoot, target)) || (heading && !headingsOf(target).includes(heading))
  expect(links.length).toBeGreaterThan(20)
  expect(links.filter(leadsNowhere)).toEqual([])
})

test('the README lists every page of the docs', () => {
  expect(pages.filter((page) => page.startsWith('docs/') && !read('README.md').includes(`](${page})`))).toEqual([])
})

test('the API page names every function of the sdk and every error code', () => {
  const functions = Object.keys(sdk)
  const codes = /CodemapErrorCode = (.*)/.exec(read('api/core.md'))[1].match(/[a-z-]+/g)
  expect([...functions, ...codes].filter((name) => !RegExp(`\`${name}[\`(]`).test(read('docs/api.md')))).toEqual([])
})

test('the command page names every command and flag', () => {
  const names = [...read('api/cli.md').matchAll(/^codemap (\S+)|^ +(--\S+)/gm)].map(([, name, flag]) => name ?? flag)
  expect(names.length).toBeGreaterThan(20)
  expect(names.filter((name) => !RegExp(`[\`[]${name}\\b`).test(read('docs/command.md')))).toEqual([])
})

test('codemap accepts the settings that the pages show', async () => {
  const shown = pages.flatMap((page) => [
    ...read(page).matchAll(/^```json\n(\{\s*"(?:include|obligations|entryPoints)"[\s\S]*?)^```/gm),
  ])
  expect(shown.length).toBeGreaterThan(2)
  for (const [, settings] of shown)
    await (await sdk.openRepo(makeFolder({ 'codemap.config.json': settings }), { cache: false })).close()
})
