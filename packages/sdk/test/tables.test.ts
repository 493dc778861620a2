import * as fs from 'node:fs'
import { join } from 'node:path'
import { exportGraph, openRepo } from '@codemap/sdk'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { commit, makeFolder, makeRepository, write } from '../../../tooling/folders.js'

const APP = `from flask import Flask, render_template
from beds import Bed
app = Flask(__name__)

@app.route('/beds', methods=['POST'])
def add_bed():
    return render_template('bed.html', bed=Bed())
`
const FILES = {
  'app.py': APP,
  'beds.py': 'class Bed:\n    def soil_depth(self):\n        return 1\n',
  'templates/bed.html': '{{ bed.soil_depth() }}\n{% include "row.html" %}\n',
  'templates/row.html': '<form method="post" action="/beds"></form>\n',
  'web/beds.js': "export function saveBed() { return fetch('/beds', { method: 'POST' }) }\n",
}

async function answers(root, options) {
  const repo = await openRepo(root, options)
  try {
    const { text } = await repo.explore('how does saving a bed show its soil depth?')
    return [text.replace(/^seen: .*/m, ''), JSON.stringify(exportGraph(repo.graph))]
  } finally {
    await repo.close()
  }
}
const tableIn = (root, name) => join(root, '.codemap/cache', `table_tree_${name}`)
const inodeOf = (root, name) => fs.statSync(tableIn(root, name)).ino

test('stored tables give what fresh ones do, after each kind of edit', async () => {
  const root = makeFolder(FILES)
  const edits = [
    {},
    { 'app.py': `# Beds.\n\n${APP}` },
    { 'app.py': APP.replace('add_bed', 'new_bed') },
    { 'templates/bed.html': '\n\n{{ bed.soil_depth() }}\n' },
    { 'beds.py': 'def other(): pass\nclass Bed:\n    def soil_depth(self):\n        return 1\n' },
    { 'beds.py': 'class Plot:\n    def soil_depth(self):\n        return 1\nclass Bed(Plot): pass\n' },
    { 'app.py': APP.replace("'/beds'", "'/plots'") },
    { 'app.py': APP.replace('bed.html', 'row.html') },
    { 'templates/new.html': '{% extends "bed.html" %}\n' },
  ]
  for (const edit of edits) {
    write(root, edit)
    const fresh = await answers(root, { cache: false })
    expect([await answers(root), await answers(root)]).toEqual([fresh, fresh])
  }
})

const BED = 'class Bed:\n    def soil_depth(self):\n        return 1\n'
const VIEW = 'class Show:\n    def get(self): pass\n'
const URLS = (names) =>
  `from django.urls import path\nfrom shop import views\nurlpatterns = [${names.map((name) => `path('${name}/', views.Show.as_view(), name='${name}')`)}]\n`
/** What each file may hold. `undefined` deletes it. */
const VERSIONS = {
  'shop/beds.py': [
    BED,
    `def first(): pass\n${BED}`,
    BED.replace('Bed:', 'Bed:\n    def width(self): pass'),
    BED.replace('soil_depth', 'depth'),
    'from shop.plots import Plot\nclass Bed(Plot): pass\n',
    'class Bed: pass\n',
  ],
  'shop/plots.py': [
    BED.replace('Bed', 'Plot'),
    `def water(): pass\n${BED.replace('Bed', 'Plot')}`,
    'class Plot: pass\n',
  ],
  'other/shop/beds.py': [undefined, BED, 'def first(): pass\n'],
  'shop/views.py': [
    VIEW,
    `def first(): pass\n${VIEW}`,
    VIEW.replace('get', 'post'),
    'from shop.pages import Page\nclass Show(Page): pass\n',
  ],
  'shop/pages.py': [
    VIEW.replace('Show', 'Page'),
    `def first(): pass\n${VIEW.replace('Show', 'Page')}`,
    'class Page: pass\n',
  ],
  'shop/urls.py': [URLS(['beds']), URLS(['plots', 'beds']), URLS(['plots'])],
  'shop/settings.py': ['SOIL_DEPTH = 1\n', 'WIDTH = 2\nSOIL_DEPTH = 1\n', 'WIDTH = 2\n'],
  'a_first.py': ['', 'def one(): pass\n', 'def one(): pass\ndef two(): pass\n'],
  'static/beds.js': [undefined, "export function load() { return fetch('/beds/') }\n"],
}
const USERS = {
  'jobs.py': "import os\nMODEL = 'shop.beds.Bed'\nFIRST = 'shop.beds.first'\ndepth = os.environ.get('SOIL_DEPTH')\n",
  'templates/bed.html': '{{ bed.soil_depth() }}\n',
  'templates/link.html': '<a href="{% url \'beds\' %}">Beds</a>\n',
  'templates/script.html': '<script src="/static/beds.js"></script>\n',
}

test('mended tables give what fresh ones do, after any series of edits', async () => {
  const root = makeFolder(USERS)
  const put = (path, text) =>
    text === undefined ? fs.rmSync(join(root, path), { force: true }) : write(root, { [path]: text })
  const exported = async (options) => {
    const repo = await openRepo(root, options)
    const { edges } = exportGraph(repo.graph)
    // Ranking reads the edges by number, and not by id.
    const { text } = await repo.explore('how is the soil depth of a bed shown?')
    const result = { edges, calls: [...repo.graph.openCalls()], text: text.replace(/^seen: .*/m, '') }
    await repo.close()
    return result
  }
  for (const [path, [text]] of Object.entries(VERSIONS)) put(path, text)
  const edits = Object.entries(VERSIONS).flatMap(([path, texts]) => texts.map((text) => [path, text]))
  const vias = new Set()
  for (const [path, text] of fc.sample(fc.constantFrom(...edits), { seed: 7, numRuns: 90 })) {
    put(path, text)
    const mended = await exported()
    expect(mended, `${path}: ${text}`).toEqual(await exported({ cache: false }))
    for (const { via } of mended.edges) vias.add(via)
  }
  expect([...vias]).toEqual(expect.arrayContaining(['symbol', 'setting', 'path', 'link', 'route', 'request']))
})

test('an edit keeps the tables that do not depend on it', async () => {
  const root = makeFolder(FILES)
  await answers(root)
  const names = ['dispatches', 'added', 'all_importance', 'all_paths', 'links']
  const before = names.map((name) => inodeOf(root, name))
  write(root, { 'beds.py': `${FILES['beds.py']}# Measured in centimetres.\n` })
  await answers(root)
  const same = names.map((name, at) => inodeOf(root, name) === before[at])
  expect(same).toEqual([true, true, true, true, false])
})

test('a damaged table is made again', async () => {
  const root = makeFolder(FILES)
  const expected = await answers(root)
  const names = fs.readdirSync(join(root, '.codemap/cache')).flatMap((file) => /^table_tree_(.*)/.exec(file)?.[1] ?? [])
  expect(names).toEqual(
    expect.arrayContaining(['routes', 'dispatches', 'joins', 'links', 'link_sources', 'all_control']),
  )
  const damage = (name) => {
    const bytes = fs.readFileSync(tableIn(root, name))
    bytes[bytes.length - 9] ^= 4
    fs.writeFileSync(tableIn(root, name), bytes)
  }
  for (const name of names) damage(name)
  expect(await answers(root)).toEqual(expected)

  // What tables are mended from is read only after an edit.
  for (const [count, name] of ['joins', 'link_sources', 'links', 'routes'].entries()) {
    damage(name)
    write(root, { 'beds.py': `def first${count}(): pass\n${FILES['beds.py']}` })
    expect(await answers(root)).toEqual(await answers(root, { cache: false }))
  }
})

test('the index of history outlasts an edit, and follows a new commit', async () => {
  const root = makeRepository(FILES)
  commit(root, 'Measure the soil of beds')
  const located = async (options) => {
    const repo = await openRepo(root, options)
    return repo.locate('water the rows').finally(() => repo.close())
  }
  const inode = () => fs.statSync(join(root, '.codemap/cache/table_history_subjects')).ino
  await located()
  const before = inode()
  write(root, { 'beds.py': `${FILES['beds.py']}def weed(): pass\n` })
  expect(await located()).toEqual(await located({ cache: false }))
  expect(inode()).toBe(before)

  commit(root, 'Water the rows')
  const result = await located()
  expect(result).toEqual(await located({ cache: false }))
  expect(result.files[0].file).toBe('beds.py')
})

test('two folders of one repository that share a cache each get their own history', async () => {
  const root = makeRepository()
  commit(root, 'Water the rows', { 'beds/dig.py': 'def dig(): pass\n', 'sheds/lock.py': 'def lock(): pass\n' })
  const cacheDir = makeFolder()
  const found = []
  for (const folder of ['beds', 'sheds']) {
    const repo = await openRepo(join(root, folder), { cacheDir })
    found.push((await repo.locate('water the rows')).files.map(({ file }) => file))
    await repo.close()
  }
  expect(found).toEqual([['dig.py'], ['lock.py']])
})
