import * as fs from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { exportGraph, graphChannels, openRepo, rankSymbols } from '@codemap/sdk'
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
    const scores = rankSymbols(repo.graph).map(({ node, score }) => [node.id, score])
    const result = { edges, scores, calls: [...repo.graph.openCalls()], text: text.replace(/^seen: .*/m, '') }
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

const MODEL = (fields, base = 'models.Model') =>
  `from django.db import models\nfrom shop.bases import Dated\nclass Bed(${base}):\n${fields.map((name) => `    ${name} = models.IntegerField()\n`).join('')}`
const FORM = (model, names) =>
  `from shop.beds import Bed\nfrom shop.plots import Plot\nclass EditForm:\n    width = 1\n    class Meta:\n        model = ${model}\n        fields = [${names.map((name) => `'${name}'`)}]\n`
const QUERY = (from, name) => `from shop.${from} import Bed\ndef find():\n    return Bed.objects.filter(${name}=1)\n`
const SHAPE = (names) => `export interface Bed {\n${names.map((name) => `  ${name}: number\n`).join('')}}\n`
const TABLE = 'CREATE TABLE beds (\n  width INT,\n  depth INT\n);\n'
const PRISMA = 'model Seed {\n  id Int @id\n  depth Int\n}\n'
const THREE = ['width', 'depth', 'length']
const WITH_FIELDS = {
  'shop/beds.py': [
    MODEL(THREE),
    `# Beds.\n\n${MODEL(THREE)}`,
    `def first(): pass\n${MODEL(THREE)}`,
    MODEL(['depth', 'length']),
    MODEL(THREE, 'Dated'),
    MODEL(THREE, 'Dated').replace('shop.bases', 'shop.times'),
  ],
  'shop/bases.py': ['class Dated:\n    sown = 1\n', 'class Dated:\n    reaped = 1\n'],
  'shop/plots.py': [
    MODEL(['depth']).replace('Bed', 'Plot'),
    MODEL(['depth']).replace('Bed', 'Plot') + MODEL(['depth']),
  ],
  'shop/forms.py': [
    FORM('Bed', ['depth', 'sown']),
    `\n\n${FORM('Bed', ['depth', 'sown'])}`,
    FORM('Bed', ['length']),
    FORM('Plot', ['depth', 'sown']),
  ],
  'shop/queries.py': [QUERY('beds', 'depth'), QUERY('beds', 'width'), QUERY('plots', 'depth'), undefined],
  'web/bed.ts': [SHAPE(THREE), `// Beds.\n${SHAPE(THREE)}`, SHAPE(['width']), undefined],
  'schema.sql': [TABLE, `-- Beds.\n${TABLE}`, undefined],
  'schema.prisma': [PRISMA, undefined],
  'web/load.ts': ['export const load = () => prisma.seed.findMany()\n', 'export const load = () => []\n'],
}

test('mended edges to fields equal fresh ones, after any series of edits', async () => {
  const root = makeFolder({
    'shop/times.py': 'class Dated:\n    sown = 2\n',
    'web/use.ts': "import { load } from './load'\nload().map((seed) => seed.depth)\n",
  })
  const toFields = async (options) => {
    const repo = await openRepo(root, options)
    const edges = [...repo.graph.edges(['references'])].filter(({ via }) => via === 'field')
    return repo.close().then(() => edges)
  }
  for (const [path, [text]] of Object.entries(WITH_FIELDS)) write(root, { [path]: text })
  const edits = Object.entries(WITH_FIELDS).flatMap(([path, texts]) => texts.map((text = null) => [path, text]))
  const origins = new Set()
  // Each version after its neighbour, and then any after any.
  for (const [path, text] of [...edits, ...fc.sample(fc.constantFrom(...edits), { seed: 3, numRuns: 100 })]) {
    write(root, { [path]: text })
    const mended = await toFields()
    expect(mended, `${path}: ${text}`).toEqual(await toFields({ cache: false }))
    for (const { sites } of mended) origins.add(sites[0].file)
  }
  const users = ['shop/forms.py', 'shop/queries.py', 'web/bed.ts', 'schema.sql', 'web/use.ts']
  expect([...origins]).toEqual(expect.arrayContaining(users))
})

test('a mended vocabulary gives the channels of a fresh one, as words come and go', async () => {
  const words = ['soilDepth', 'bedWidth', 'rowLength', 'seedCount', 'waterLevel']
  const root = makeFolder({ 'seed.py': `def sow():\n    return [${words}]\n` })
  const channelsOf = async (options) => {
    const repo = await openRepo(root, options)
    const channels = graphChannels(repo.graph, ['seed.py'])
    const edges = Object.entries(channels).flatMap(([name, own]) =>
      [...own].map(({ to, weight }) => ({ name, to, weight })),
    )
    return repo.close().then(() => edges)
  }
  const edit = fc.tuple(fc.constantFrom('a.py', 'row_length.py', 'z.py'), fc.subarray([...words, 'weedCount', 'rake']))
  const scores = new Set()
  for (const [path, own] of fc.sample(edit, { seed: 5, numRuns: 25 })) {
    write(root, { [path]: own.length > 1 ? `def tend():\n    return [${own}]\n` : null })
    const mended = await channelsOf()
    expect(mended).toEqual(await channelsOf({ cache: false }))
    for (const { name, weight } of mended) if (name === 'graph.words') scores.add(weight)
  }
  expect(scores.size).toBeGreaterThan(3)
})

test('a review gives the same whether the graph of its commit is kept, lost or made anew', async () => {
  const root = makeRepository()
  commit(root, 'Add beds', { ...FILES, 'use.py': 'from beds import Bed\nBed().soil_depth()\n' })
  const review = async (options) => {
    const repo = await openRepo(root, options)
    return repo.review().finally(() => repo.close())
  }
  const index = async (options) => (await openRepo(root, options)).close()
  const steps = [
    () => write(root, { 'beds.py': `def first(): pass\n${FILES['beds.py']}` }),
    () => write(root, { 'beds.py': FILES['beds.py'].replace('Bed', 'Plot') }),
    () => write(root, { 'a_new.py': 'from beds import Bed\n', 'web/beds.js': null }),
    () => write(root, { 'web/beds.js': FILES['web/beds.js'], 'app.py': APP.replace("'/beds'", "'/plots'") }),
    () => write(root, { 'beds.py': FILES['beds.py'].replace('(self)', '(self, unit)') }),
    // The same files under other ids.
    () => fs.rmSync(join(root, '.codemap/cache/tree')) ?? index(),
    () => write(root, { 'beds.py': FILES['beds.py'].replace('soil_depth', 'depth') }) ?? index(),
    () => commit(root, 'Rename', {}) && write(root, { 'beds.py': 'class Plot: pass\n' }),
    () => fs.truncateSync(join(root, '.codemap/cache/table_base_index'), 200),
  ]
  const counts = []
  for (const step of steps) {
    await step()
    const fresh = await review({ cache: false })
    expect([await review(), await review()]).toEqual([fresh, fresh])
    counts.push(fresh.findings.length)
  }
  expect(counts.slice(1)).not.toContain(0)
})

test('an edit keeps the tables that do not depend on it', async () => {
  const root = makeFolder(FILES)
  await answers(root)
  const names = ['dispatches', 'added', 'all_importance', 'all_callers', 'all_paths', 'links']
  const before = names.map((name) => inodeOf(root, name))
  write(root, { 'beds.py': `${FILES['beds.py']}# Measured in centimetres.\n` })
  await answers(root)
  const same = names.map((name, at) => inodeOf(root, name) === before[at])
  expect(same).toEqual([true, true, true, true, true, false])
})

test('a new function and call leave the tables of every edge unwritten, and yet change the answer', async () => {
  const root = makeFolder(FILES)
  const [before] = await answers(root)
  const names = ['all_baseline', 'all_arrivals', 'all_counts', 'all_sums']
  const inodes = names.map((name) => inodeOf(root, name))
  write(root, { 'beds.py': `def show_saved_soil(bed): pass\n${BED.replace('return 1', 'show_saved_soil(self)')}` })
  const after = await answers(root)
  expect(after).toEqual(await answers(root, { cache: false }))
  expect([before, after[0]].map((text) => text.includes('show_saved_soil'))).toEqual([false, true])
  expect(names.map((name) => inodeOf(root, name))).toEqual(inodes)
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
  const earlier = ['joins', 'link_sources', 'links', 'links_base', 'routes', 'all_sums', 'all_counts', 'all_baseline']
  for (const [count, name] of earlier.entries()) {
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

test('a picture that was hashed once in a copied checkout is still seen to change', async () => {
  const picture = (last) => new Uint8Array([137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, last])
  const [original, root] = [makeRepository(), makeFolder()]
  commit(original, 'Draw beds', { ...FILES, 'bed.png': picture(1) })
  fs.cpSync(original, root, { recursive: true })
  // Until then, a file's times are not believed.
  await setTimeout(2600)
  const changed = async () => {
    const repo = await openRepo(root)
    return (await repo.changes().finally(() => repo.close())).files
  }
  expect(await changed()).toEqual([])
  const before = inodeOf(root, 'blobs')
  expect([await changed(), inodeOf(root, 'blobs')]).toEqual([[], before])
  write(root, { 'bed.png': picture(2) })
  expect(await changed()).toEqual(['bed.png'])
})
