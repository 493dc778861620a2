import { openRepo } from '@codemap/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { commit, git, makeFolder, makeRepository, write } from '../../../tooling/folders.js'

const TILL = 'export function total(prices: number[]) {\n  return prices.reduce((sum, price) => sum + price, 0)\n}\n'
const SHOP = {
  'src/till.ts': TILL,
  'src/shop.ts': "import { total } from './till'\nexport const checkOut = () => total([1])\n",
  'test/shop.test.ts': "import { checkOut } from '../src/shop'\ntest('pays', () => checkOut())\n",
}
const RENAMED = { 'src/till.ts': TILL.replace('total', 'sumUp') }

async function open(root) {
  const repo = await openRepo(root)
  onTestFinished(() => repo.close())
  return repo
}

async function shop(files: object = SHOP) {
  const root = makeRepository()
  commit(root, 'Open the shop', files)
  return { root, repo: await open(root) }
}

test('it reviews the working tree, and follows each edit', async () => {
  const { root, repo } = await shop()
  expect(await repo.review()).toMatchObject({ ok: true, text: 'Nothing changed since HEAD.\n', findings: [] })
  write(root, RENAMED)
  const review = await repo.review()
  expect(review.ok).toBe(false)
  expect(review.text).toBe(`1 file changed since HEAD: 2 broken uses.
Broken:
  src/shop.ts:1: imports \`total\` from \`./till\`, but \`total\` was renamed to \`sumUp\` in src/till.ts
  src/shop.ts:2: \`total\` was renamed to \`sumUp\` in src/till.ts
Tests to run:
  test/shop.test.ts
Changed:
  renamed function src/till.ts#total to sumUp
`)
  write(root, { 'src/shop.ts': SHOP['src/shop.ts'].replaceAll('total', 'sumUp') })
  expect(await repo.review()).toMatchObject({ ok: true, findings: [], files: ['src/shop.ts', 'src/till.ts'] })
})

test('a change of comments is no change', async () => {
  const { root, repo } = await shop()
  write(root, { 'src/till.ts': `/** Adds up. */\n${TILL.replace('0)', '0) // from nothing')}` })
  expect(await repo.review()).toMatchObject({ files: ['src/till.ts'], changes: [], tests: [] })
})

test('ranges need no checkout, and three dots leave out what the base did since', async () => {
  const { root, repo } = await shop()
  git(root, 'checkout', '-q', '-b', 'rename')
  commit(root, 'Rename', RENAMED)
  git(root, 'checkout', '-q', 'main')
  commit(root, 'Add a sign', { 'src/sign.ts': 'export const sign = 1\n' })
  write(root, { 'src/shop.ts': '' })
  const branch = await repo.review({ diff: 'main...rename' })
  expect(branch.files).toEqual(['src/till.ts'])
  expect(branch.findings.map(({ file, line }) => `${file}:${line}`)).toEqual(['src/shop.ts:1', 'src/shop.ts:2'])
  expect((await repo.review({ diff: 'main..rename' })).files).toEqual(['src/sign.ts', 'src/till.ts'])
  expect((await repo.review({ diff: 'HEAD~1' })).files).toEqual(['src/shop.ts', 'src/sign.ts'])
  expect((await repo.status()).fresh).toBe(true)
})

test('an adopted obligation is a finding', async () => {
  const obligations = { coChange: [{ when: 'src/till.ts', also: 'PRICES.md' }] }
  const { root, repo } = await shop({
    ...SHOP,
    'PRICES.md': '',
    'codemap.config.json': JSON.stringify({ obligations }),
  })
  write(root, { 'src/till.ts': TILL.replace('0)', '1)') })
  expect(await repo.review()).toMatchObject({
    ok: false,
    findings: [{ kind: 'rule', file: 'src/till.ts', message: expect.stringContaining('PRICES.md') }],
  })
})

test('a budget cuts the text and says so, and the findings stay whole', async () => {
  const users = Array.from({ length: 30 }, (_, index) => [`src/user${index}.ts`, SHOP['src/shop.ts']])
  const { root, repo } = await shop({ ...SHOP, ...Object.fromEntries(users) })
  write(root, RENAMED)
  const { text, tokens, findings } = await repo.review({ budget: 120 })
  expect(tokens).toBeLessThanOrEqual(120)
  expect(text).toMatch(/^1 file changed since HEAD: 62 broken uses\.\n.*the same\n… \d+ more; raise the budget/s)
  expect(findings).toHaveLength(62)
})

test('annotations have paths from the top of the repository, and Markdown keeps names in code blocks', async () => {
  const { root } = await shop()
  const repo = await open(`${root}/src`)
  write(root, RENAMED)
  expect((await repo.review({ format: 'github' })).text.split('\n')[2]).toBe(
    '::error file=src/shop.ts,line=2,title=Broken::`total` was renamed to `sumUp` in till.ts',
  )
  expect((await repo.review({ format: 'markdown' })).text).toContain('### Broken\n\n    shop.ts:1: imports `total`')
})

test('bad input names the cause', async () => {
  const { root, repo } = await shop()
  await expect(repo.review({ diff: 'main..nowhere' })).rejects.toThrow(/no commit is named "nowhere"/)
  await expect(repo.review({ format: 'html' as never })).rejects.toThrow(/one of text, markdown, github/)
  await expect(repo.review({ budget: 0 })).rejects.toThrow(/positive integer/)
  git(root, 'checkout', '-q', '--orphan', 'apart')
  commit(root, 'Start again')
  await expect(repo.review({ diff: 'main...apart' })).rejects.toThrow(/no common ancestor/)
  await expect((await open(makeFolder(SHOP))).review()).rejects.toThrow(/commit|git/)
})
