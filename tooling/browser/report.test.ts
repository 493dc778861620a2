import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { blendCascade, graphChannels, indexHistory, openRepo } from '@codemap/sdk'
import { expect, test } from 'vitest'
import { makeFolder, projectRoot, rxjsSources } from '../folders.js'
import { makeShop } from '../shop.js'
import { openPage } from './chromium.js'

function writeReport(root, ...flags) {
  const file = join(makeFolder(), 'report.html')
  const command = [join(projectRoot, 'packages/cli/dist/bin.js'), 'report', '--root', root, '--no-cache']
  execFileSync(process.execPath, [...command, '--html', file, ...flags], { stdio: 'pipe' })
  return file
}

async function openReport(file) {
  const { page, requests } = await openPage(pathToFileURL(file).href)
  await page.locator('.cell, .empty').first().waitFor()
  const cell = (name) => page.locator('.map > a').filter({ has: page.locator('b').getByText(name, { exact: true }) })
  const section = (title) => page.locator('section').filter({ has: page.getByRole('heading', { name: title }) })
  const rows = (title) => section(title).locator('.subject > :first-child').allTextContents()
  const heading = (name) => page.getByRole('heading', { name, exact: true }).waitFor()
  return { page, requests, cell, section, rows, heading }
}

test('the page leads from folders to files to symbols, and asks for nothing but itself', async () => {
  const file = writeReport(makeShop(), '--title', 'Shop')
  const { page, requests, cell, rows, heading } = await openReport(file)
  expect(await page.title()).toBe('Shop')
  expect(await page.textContent('.headlines')).toMatch(/Most used: money.ts \(by 3 files\).*Hottest spot: till.ts/)
  expect(await rows('Entry points: programs')).toEqual(['main'])
  expect(await cell('till.test.ts').count()).toBe(0)

  await cell('till/').click({ position: { x: 10, y: 8 } })
  await heading('till/')
  expect(await page.locator('.cell > b').allTextContents()).toEqual(['till.ts', 'drawer.ts', 'receipt.ts'])
  await cell('till.ts').click()
  await heading('till.ts')
  await cell('till.ts').click()
  await cell('open').click()
  expect(await page.textContent('.chosen')).toBe('method Till.open, at line 4')

  await page.reload()
  expect(await page.textContent('.chosen')).toBe('method Till.open, at line 4')
  await page.goBack()
  await page.getByRole('link', { name: 'All', exact: true }).click()
  await page.getByRole('link', { name: 'Show 1 test or other file' }).click()
  await cell('till.test.ts').waitFor()
  expect(new Set(requests.map((request) => request.replace(/#.*/, '')))).toEqual(
    new Set([`GET ${pathToFileURL(file)}`]),
  )
})

test('a click on a file shows its dependents, and the cascade that the blender predicts', async () => {
  const root = makeShop()
  const { page, cell, rows, heading } = await openReport(writeReport(root))
  await cell('till.ts').click()
  await heading('till.ts')
  expect(await rows('Dependents')).toEqual(['drawer.ts', 'receipt.ts'])
  expect(await rows('Tests and other users')).toEqual(['till.test.ts'])
  const colourOf = (locator) => locator.evaluate((element) => getComputedStyle(element).backgroundColor)
  const [user, other, used, stranger] = await Promise.all(
    ['drawer.ts', 'receipt.ts', 'money.ts', 'cli.ts'].map((name) => colourOf(cell(name))),
  )
  expect([user === other, new Set([user, used, stranger]).size]).toEqual([true, 3])

  const repo = await openRepo(root, { cache: false })
  const seeds = ['till/till.ts']
  const channels = { ...graphChannels(repo.graph, seeds), ...indexHistory(await repo.commits()).channelsFrom(seeds) }
  const { files } = blendCascade(seeds, channels, { limit: 5 })
  expect(files[0].file).toBe('till/drawer.ts')
  expect(await rows('Cascade')).toEqual(files.map(({ file }) => file.split('/').at(-1)))
  expect(await cell('drawer.ts').getAttribute('class')).toContain('ringed')

  await page.keyboard.press('Escape')
  await heading('Hubs')
})

test('a file whose cascade is not in the page says so', async () => {
  const { cell, section, rows, heading } = await openReport(writeReport(makeShop(), '--cascades', '1'))
  await cell('count.py').click()
  await heading('count.py')
  expect(await section('Closest ties').textContent()).toContain('Its cascade is not in this page')
  expect(await rows('Closest ties')).toEqual(['shelf.py'])
})

test('search finds files and members, and Enter opens the first', async () => {
  const { page, rows } = await openReport(writeReport(makeShop()))
  const search = page.getByRole('searchbox')
  await search.fill('TILL\\dr')
  expect(await rows('Files')).toEqual(['drawer.ts'])
  await search.fill('nowhere')
  expect(await page.textContent('aside')).toBe('No path or name has “nowhere” in it.')
  await search.fill('Money::add')
  await search.press('Enter')
  expect(await page.textContent('.chosen')).toBe('method Money.add, at line 2')
})

test('a route leads to its handler', async () => {
  const app = "from flask import Flask\napp = Flask(__name__)\n\n@app.post('/sales/<id>')\ndef sell(id): pass\n"
  const { page } = await openReport(writeReport(makeFolder({ 'app.py': app })))
  await page.getByRole('link', { name: 'POST /sales/<id>' }).click()
  expect(await page.textContent('.chosen')).toBe('function sell, at line 5')
})

test('a path, a symbol and a title with markup in them show as text', async () => {
  const markup = '</script><img src=x><!--<script>'
  const root = makeFolder({
    [`${markup}&#%.ts`]: `export class Odd {\n  '${markup}'() {}\n}\n`,
    '__proto__/constructor.ts': `import { Odd } from '../${markup}&#%'\nexport const odd = new Odd()\n`,
  })
  const title = `</title>${markup}&amp;`
  const { page, cell, rows, heading } = await openReport(writeReport(root, '--title', title))
  expect(await page.textContent('h1')).toBe(title)
  await page.getByRole('searchbox').fill('</script>')
  expect(await rows('Symbols')).toEqual([expect.stringContaining(markup)])
  await page.getByRole('searchbox').press('Enter')
  await heading('script><img src=x><!--<script>&#%.ts')
  expect(await page.textContent('aside')).toContain(`${markup}&#%.ts`)
  expect(await rows('Dependents')).toEqual(['constructor.ts'])
  await page.getByRole('link', { name: 'Show its symbols on the map' }).click()
  await cell('Odd').waitFor()
  expect(await page.textContent('.map')).toContain(markup)
  expect([await page.locator('img').count(), await page.locator('script').count()]).toEqual([0, 2])
})

test('the first view of a real library has few cells, and most of its area has a name', async () => {
  const { page } = await openReport(writeReport(rxjsSources, '--cascades', '1'))
  const cells = await page
    .locator('.cell')
    .evaluateAll((all) => all.map((cell) => ({ area: cell.offsetWidth * cell.offsetHeight, text: cell.textContent })))
  const areaOf = (some) => some.reduce((sum, { area }) => sum + area, 0)
  expect(cells.length).toSatisfy((count) => count > 30 && count < 200)
  expect(areaOf(cells.filter(({ text }) => text !== '')) / areaOf(cells)).toBeGreaterThan(0.95)
})

test('a type is as large as its methods, where they are written outside it', async () => {
  const body = `{\n${'\tprintln()\n'.repeat(20)}}\n`
  const root = makeFolder({ 'a.go': `package a\ntype T int\nfunc (T) A() ${body}func (T) B() ${body}func F() ${body}` })
  const { page, cell } = await openReport(writeReport(root))
  await page.evaluate(() => location.assign('#in=a.go'))
  const [type, alone] = [await cell('T').boundingBox(), await cell('F').boundingBox()]
  expect((type.width * type.height) / (alone.width * alone.height)).toBeCloseTo(2, 1)
})

test('a large page is compressed and still works, and one that is cut or empty says so', async () => {
  const source = (file) => Array.from({ length: 400 }, (_, n) => `def ${'long_'.repeat(50)}${file}_${n}(): pass\n`)
  const root = makeFolder(Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`m${n}.py`, source(n).join('')])))
  const file = writeReport(root, '--cascades', '1')
  const text = readFileSync(file, 'utf8')
  expect(text).toContain('type="application/gzip"')
  const { page, rows } = await openReport(file)
  await page.getByRole('searchbox').fill('_19_399')
  expect(await rows('Symbols')).toHaveLength(1)

  writeFileSync(file, text.replace(/(gzip">.{400}).{400}/, '$1'))
  expect(await (await openReport(file)).page.textContent('.empty')).toContain('This page is damaged')
  expect(await (await openReport(writeReport(makeFolder()))).page.textContent('.empty')).toBe('No files here.')
})
