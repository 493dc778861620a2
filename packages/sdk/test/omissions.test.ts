import { exploreTool, openRepo } from '@codemap/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { commit, makeRepository, write } from '../../../tooling/folders.js'

const model = (...fields) =>
  `from django.db import models\nclass Note(models.Model):\n${fields.map((name) => `    ${name} = models.TextField()\n`).join('')}`
const serializer = (...fields) =>
  `class NoteSerializer:\n    fields = [${fields.map((name) => `'${name}'`).join(', ')}]\n`

async function findings(root, edits) {
  write(root, edits)
  const repo = await openRepo(root, { cache: false })
  onTestFinished(() => repo.close())
  return (await repo.review()).findings.map(({ kind, file, line, message }) => `${kind} ${file}:${line} ${message}`)
}

function repository(files) {
  const root = makeRepository()
  commit(root, 'Begin', files)
  return root
}

test('a field is missing from where its siblings are listed, in any spelling, until it is added', async () => {
  const type = (more = '') => `export interface Note {\n  title: string\n  bodyText: string\n${more}}\n`
  const root = repository({
    'models.py': model('title', 'body_text'),
    'api.py': serializer('title', 'body_text'),
    'note.ts': type(),
  })
  expect(await findings(root, { 'models.py': model('title', 'body_text', 'is_pinned') })).toEqual([
    'missing api.py:2 `title` and `body_text` are both in `NoteSerializer.fields`; `is_pinned` is not (added at models.py:5)',
    'missing note.ts:2 `title` and `body_text` are both in `Note`; `is_pinned` is not (added at models.py:5)',
  ])
  const rest = { 'api.py': serializer('title', 'body_text', 'is_pinned'), 'note.ts': type('  isPinned: boolean\n') }
  expect(await findings(root, rest)).toEqual([])
})

test('a case is missing from a switch in its own file', async () => {
  const code = (more = '') =>
    `export enum Coin {\n  Penny,\n  Shilling,\n${more}}\nexport function worth(coin: Coin) {\n  switch (coin) {\n    case Coin.Penny:\n      return 1\n    case Coin.Shilling:\n      return 12\n  }\n}\n`
  expect(await findings(repository({ 'coin.ts': code() }), { 'coin.ts': code('  Crown,\n') })).toEqual([
    'missing coin.ts:8 `Penny` and `Shilling` are both in `worth`; `Crown` is not (added at coin.ts:4)',
  ])
})

test('a new function is not asked for wherever its neighbours are used', async () => {
  const till = 'export function unlock() {}\nexport function refund() {}\n'
  const root = repository({
    'till.ts': till,
    'shop.ts': "import {\n  refund,\n  unlock,\n} from './till'\nunlock()\nrefund()\n",
  })
  expect(await findings(root, { 'till.ts': `${till}export function audit() {}\n` })).toEqual([])
})

test('a message that is used and not defined is missing from the catalogue, and not from its translations', async () => {
  const page = (...keys) => keys.map((key) => `show(t('till.${key}'))\n`).join('')
  const catalogue = '{\n  "till": {\n    "openDrawer": "Open",\n    "closeDrawer": "Close"\n  }\n}\n'
  const root = repository({
    'page.js': page('openDrawer', 'closeDrawer'),
    'locales/en.json': catalogue,
    'locales/de.json': catalogue,
  })
  expect(await findings(root, { 'page.js': page('openDrawer', 'closeDrawer', 'countCash') })).toEqual([
    expect.stringMatching(/^missing locales\/en\.json:3 .*`countCash` is not/),
  ])
})

test('a setting that was renamed is left behind in a file of another kind', async () => {
  const root = repository({ 'run.sh': 'serve --rows "$MAX_ROWS"\n', 'deploy.ini': '[env]\nMAX_ROWS = 50\n' })
  expect(await findings(root, { 'run.sh': 'serve --rows "$ROW_LIMIT"\n' })).toEqual([
    'missing deploy.ini:2 still has `MAX_ROWS`, which became `ROW_LIMIT` in run.sh:1',
  ])
})

test('a new file is asked for where history added one with each field', async () => {
  const fields = ['title', 'body', 'author']
  const root = repository({ 'models.py': model() })
  for (const [index, name] of fields.entries())
    commit(root, `Add ${name}`, {
      'models.py': model(...fields.slice(0, index + 1)),
      [`migrations/000${index}.sql`]: `ALTER TABLE note ADD COLUMN ${name} TEXT;\n`,
    })
  expect(await findings(root, { 'models.py': model(...fields, 'pinned') })).toEqual([
    expect.stringMatching(
      /^missing migrations\/0002\.sql:1 `pinned` may need a new file like this one in migrations\/: 3 of the 3/,
    ),
  ])
  expect(await findings(root, { 'migrations/0003.sql': 'ALTER TABLE note ADD COLUMN pinned TEXT;\n' })).toEqual([])
})

test('a template and a message that are used and no longer defined are broken', async () => {
  const template = '<h1>{{ note.title }}</h1>\n<p>{{ note.body }}</p>\n'
  const files = {
    'views.py': "from flask import render_template\ndef note():\n    return render_template('notes/one.html')\n",
    'templates/notes/one.html': template,
    'page.js': "show(t('till.openDrawer'))\n",
    'locales/en.json': '{\n  "till": {\n    "openDrawer": "Open"\n  }\n}\n',
  }
  const moved = { 'templates/notes/one.html': null, 'templates/notes/single.html': template }
  const root = repository(files)
  expect(
    await findings(root, { ...moved, 'locales/en.json': files['locales/en.json'].replace('openD', 'pullD') }),
  ).toEqual([
    expect.stringMatching(/^broken page\.js:1 uses `till\.openDrawer`, but .* was renamed to `pullDrawer`/),
    'broken views.py:3 uses `notes/one.html`, but templates/notes/one.html was moved to templates/notes/single.html',
  ])
  const mended = {
    'views.py': files['views.py'].replace('one', 'single'),
    'page.js': files['page.js'].replace('openD', 'pullD'),
  }
  expect(await findings(root, mended)).toEqual([])
})

test('an agent asks the one tool for a review, and can still ask about reviews', async () => {
  const root = repository({ 'a.py': 'def review_order(): ...\n', 'b.py': 'from a import review_order\n' })
  write(root, { 'a.py': 'def review_sale(): ...\n' })
  const tool = await exploreTool({ roots: [root] })
  onTestFinished(() => tool.close())
  expect(await tool.execute({ query: 'review' })).toContain('b.py:1: imports `review_order`')
  expect(await tool.execute({ query: 'review HEAD..HEAD' })).toBe('Nothing changed in HEAD..HEAD.\n')
  expect(await tool.execute({ query: 'review sale' })).toContain('def review_sale')
})

test('a new file is missing from the index that names the others in its folder', async () => {
  const senders = ['mail', 'pager', 'siren']
  const root = repository({
    ...Object.fromEntries(senders.map((name) => [`senders/${name}.js`, 'export const send = () => {}\n'])),
    'senders/index.js': senders.map((name) => `export * as ${name} from './${name}.js'\n`).join(''),
  })
  expect(await findings(root, { 'senders/flare.js': 'export const send = () => {}\n' })).toEqual([
    expect.stringMatching(/^missing senders\/index\.js:1 `mail`, `pager` and `siren` are all in .*; `flare` is not/),
  ])
})

test('a global that was only declared is not broken when its declaration goes', async () => {
  const root = repository({ 'worker.ts': 'declare let clients: object\n', 'page.js': 'console.log(clients)\n' })
  expect(await findings(root, { 'worker.ts': null })).toEqual([])
})
