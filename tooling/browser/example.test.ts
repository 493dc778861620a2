import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { extname, join } from 'node:path'
import { loadTokenizer, openFiles } from '@codemap/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { makeFolder, projectRoot } from '../folders.js'
import { openPage } from './chromium.js'

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' }

const FILES = {
  'src/till.ts': "export class Till {\n  open(tag: '</script><img src=x>') {}\n  close() {}\n}\n",
  'src/shop.ts': "import { Till } from './till'\nexport function sell(till: Till) {\n  till.close()\n}\n",
  'stock/count.py': 'def count_shelves(在庫): pass\n\ndef restock():\n    count_shelves(1)\n',
  'ship/ship.go': `package ship\n${Array.from({ length: 40 }, (_, n) => `func Send${n}(parcel string) {}\n`).join('')}`,
}

async function serveExample() {
  const site = makeFolder()
  execFileSync(process.execPath, [join(projectRoot, 'examples/browser/build.mjs'), site])
  const server = createServer(({ url }, response) => {
    const file = join(site, url)
    if (!existsSync(file)) response.writeHead(404).end()
    else response.writeHead(200, { 'content-type': TYPES[extname(file)] }).end(readFileSync(file))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return `http://127.0.0.1:${server.address().port}`
}

test('the browser example maps and explores as Node does, from static files alone', async () => {
  const origin = await serveExample()
  const { page, requests } = await openPage(`${origin}/index.html`)
  const repo = await openFiles(Object.entries(FILES).map(([path, text]) => ({ path, text })))
  const expectMap = async (budget, query) => {
    const { text, tokens } = await (query ? repo.explore(query, { budget }) : repo.map({ budget }))
    await expect.poll(() => page.textContent('pre'), { timeout: 30_000 }).toBe(text)
    expect(await page.textContent('[role=status]')).toBe(`${tokens} tokens for 4 files.`)
    expect((await loadTokenizer())(text)).toBeLessThanOrEqual(budget)
    return text
  }

  const saved = {
    ...FILES,
    'src/shop.ts': Buffer.from(`\ufeff${FILES['src/shop.ts'].replaceAll('\n', '\r\n')}`, 'utf16le'),
    'node_modules/other/index.js': 'export function other() {}',
    'notes.txt': 'not code',
    'site.yml': 'title: Shop\n',
  }
  await page.getByLabel('Folder').setInputFiles(makeFolder(saved))
  expect(await expectMap(1000)).toContain("open(tag: '</script><img src=x>')")
  expect(await page.locator('img').count()).toBe(0)

  await page.getByLabel('Tokens').fill('30')
  expect(await expectMap(30)).not.toContain('restock')
  await page.getByLabel('Tokens').fill('300')
  await page.getByLabel('Explore').fill('restock count_shelves')
  expect(await expectMap(300, 'restock count_shelves')).toContain('count_shelves(1)')

  await page.getByLabel('Tokens').fill('0')
  await expect.poll(() => page.textContent('[role=status]')).toMatch(/^budget must be a positive integer/)
  expect(requests.filter((request) => !request.startsWith(`GET ${origin}/`) || request.includes('?'))).toEqual([])
  expect(requests).toContain(`GET ${origin}/grammars/python.wasm`)
  expect(requests).not.toContain(`GET ${origin}/grammars/java.wasm`)
})
