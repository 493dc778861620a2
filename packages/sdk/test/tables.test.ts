import * as fs from 'node:fs'
import { join } from 'node:path'
import { exportGraph, openRepo } from '@codemap/sdk'
import { expect, test } from 'vitest'
import { makeFolder, write } from '../../../tooling/folders.js'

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

test('an edit keeps the tables that do not depend on it', async () => {
  const root = makeFolder(FILES)
  await answers(root)
  const before = ['dispatches', 'added', 'links'].map((name) => inodeOf(root, name))
  write(root, { 'beds.py': `${FILES['beds.py']}# Measured in centimetres.\n` })
  await answers(root)
  const same = ['dispatches', 'added', 'links'].map((name, at) => inodeOf(root, name) === before[at])
  expect(same).toEqual([true, true, false])
})

test('a damaged table is made again', async () => {
  const root = makeFolder(FILES)
  const expected = await answers(root)
  for (const name of ['routes', 'dispatches', 'links', 'added', 'fields']) {
    const bytes = fs.readFileSync(tableIn(root, name))
    bytes[bytes.length - 9] ^= 4
    fs.writeFileSync(tableIn(root, name), bytes)
  }
  expect(await answers(root)).toEqual(expected)
})
