import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { packageNames } from '../../scripts/workspace.mjs'
import { commit, makeFolder, makeRepository, projectRoot, rxjsSources } from '../../tooling/folders.js'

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

test.each(snippets)('a program in $page runs on rxjs and prints what the page says', ({ code, output }) => {
  const [root, app] = [makeRepository(), makeFolder({ 'snippet.mjs': code })]
  cpSync(rxjsSources, root, { recursive: true })
  commit(root, 'first')
  symlinkSync(join(projectRoot, 'examples/node_modules'), join(app, 'node_modules'), 'junction')
  const printed = execFileSync(process.execPath, [join(app, 'snippet.mjs')], { cwd: root, encoding: 'utf8' }).trim()
  expect(printed).toEqual(output?.trim() ?? expect.stringMatching(/\S/))
})

test('links between pages lead somewhere', () => {
  const links = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\(([^)#:]+)(#[^)]*)?\)/g)].map(([, target]) => join(dirname(page), target)),
  )
  expect(links.length).toBeGreaterThan(20)
  expect(links.filter((target) => !existsSync(join(projectRoot, target)))).toEqual([])
})
