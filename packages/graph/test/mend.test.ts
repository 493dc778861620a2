import { createHash } from 'node:crypto'
import { columnsOf } from '@codemap/core/internal'
import { extractFiles } from '@codemap/extract'
import { planUpdate } from '@codemap/graph/internal-link'
import { FactsPacker, type GraphRecords, openGraph, packLanguages } from '@codemap/graph/records'
import { describe, expect, test } from 'vitest'
import { randomEditor } from '../../../tooling/edits.js'
import { filesOf } from '../../../tooling/fixture.js'
import { COMPOSED_APPLICATIONS } from './scenarios/composed-routes.js'
import { APPLICATIONS } from './scenarios/frameworks.js'
import { MORE_APPLICATIONS } from './scenarios/more-frameworks.js'
import { REQUESTS } from './scenarios/requests.js'
import { WORKERS } from './scenarios/workers.js'

const digest = (text) => createHash('sha1').update(text).digest('hex')

/** An index whose tables outlast its updates. `opened` gets the files whose notes or wiring a join unpacks. */
async function indexOf(fixture) {
  const files = new Map(filesOf(fixture).map(({ path, text }) => [path, text]))
  const [tables, opened] = [new Map(), new Set()]
  let records: GraphRecords | undefined
  const watched = (path, { header, sections }) => {
    const read = (section) => {
      // `display` and `wiring`.
      if (section === 3 || section === 6) opened.add(path)
      return sections.read(section)
    }
    return { header, sections: { count: sections.count, isEmpty: (at) => sections.isEmpty(at), read } }
  }
  const update = async (change) => {
    const entries = Object.entries(change)
    for (const [path, text] of entries) text === null ? files.delete(path) : files.set(path, text)
    const facts = await extractFiles(entries.flatMap(([path, text]) => (text === null ? [] : { path, text })))
    const plan = planUpdate(records, {
      version: facts.version,
      languages: packLanguages(facts.languages),
      files: facts.files.map((file) => ({ path: file.path, facts: watched(file.path, new FactsPacker().pack(file)) })),
      removed: entries.flatMap(([path, text]) => (text === null ? path : [])),
    })
    for (const at of plan.stale) plan.files[at] = { ...plan.files[at], links: plan.linker.link(at) }
    records = plan.finish()
    const graph = openGraph(records, undefined, {
      whole: digest(JSON.stringify([...files].sort())),
      stampOf: (path) => files.get(path),
      digest,
      get: (name, inputs) =>
        tables.get(name)?.inputs === inputs ? structuredClone(tables.get(name).table) : undefined,
      put: (name, inputs, table) => tables.set(name, { inputs, table }),
    })
    opened.clear()
    columnsOf(graph).jumps()
    const joinedFrom = [...opened].sort()
    expect(joinsOf(graph), JSON.stringify(change)).toEqual(joinsOf(openGraph(records)))
    return { graph, joinedFrom }
  }
  await update(Object.fromEntries(files))
  return { files, update }
}

function joinsOf(graph) {
  const columns = columnsOf(graph)
  return {
    routes: columns.routes(),
    entries: [...columns.nodes.entry],
    dispatches: [...graph.edges(['dispatches'])],
    unmatched: columns.dispatches.looseEnds(),
  }
}

test.each(Object.entries({ ...APPLICATIONS, ...MORE_APPLICATIONS, ...COMPOSED_APPLICATIONS, ...REQUESTS, ...WORKERS }))(
  '%s: after each of a run of random edits, mended routes and dispatches equal fresh ones',
  async (_, [fixture]) => {
    const { files, update } = await indexOf(fixture)
    const edit = randomEditor(new Map(files), fixture.length)
    for (let step = 0; step < 15; step++) await update(edit())
  },
)

const BASE = `class Base:
    def get(self): return 1
    def get_url(self): return reverse('beds')
    def water(self): return 1
`
const GARDEN = `
//- garden/base.py
${BASE}
//- garden/views.py
from garden.base import Base
class Beds(Base): pass
class Plots(Base): pass
//- garden/urls.py
from django.urls import path
from garden import views
urlpatterns = [path('beds/', views.Beds.as_view(), name='beds'), path('plots/', views.Plots.as_view(), name='plots')]
//- web/paths.js
export const BEDS = '/beds/'
//- web/beds.js
import { BEDS } from './paths'
export function loadBeds() { return fetch(BEDS) }
//- web/plots.js
export function loadPlots() { return fetch('/plots/') }
//- web/each.js
export function each(items, visit) { for (const item of items) visit(item) }
//- web/show.js
import { each } from './each'
function show() {}
function hide() {}
export function showAll(items) { each(items, show) }
`
const targetsOf = (graph, id) => graph.edgesFrom(id, ['dispatches']).map(({ to }) => to.replace(/.*#/, ''))

async function edited(path, from, to) {
  const { files, update } = await indexOf(GARDEN)
  expect(files.get(path)).toContain(from)
  return update({ [path]: files.get(path).replace(from, to) })
}

describe('only the edited file is read again', () => {
  test.each([
    ['a body in the base of the views', 'garden/base.py', 'return 1', 'return self.water()'],
    ['a new method above the handler', 'garden/base.py', '    def get(', '    def weed(self): print(1)\n    def get('],
    ['a new function above a constant that others send', 'web/paths.js', 'export', 'function first() {}\nexport'],
  ])('after %s', async (_, path, from, to) => {
    const { joinedFrom } = await edited(path, from, to)
    expect(joinedFrom.filter((each) => each !== path)).toEqual([])
  })

  test('after a request is sent elsewhere', async () => {
    const { graph, joinedFrom } = await edited('web/plots.js', '/plots/', '/beds/')
    expect([joinedFrom, targetsOf(graph, 'web/plots.js#loadPlots')]).toEqual([['web/plots.js'], ['Base.get', 'Beds']])
  })

  test('after another function is passed', async () => {
    const { graph, joinedFrom } = await edited('web/show.js', 'items, show', 'items, hide')
    expect([joinedFrom, targetsOf(graph, 'web/each.js#each')]).toEqual([['web/show.js'], ['hide']])
  })
})

test("the default values of a protocol's method do not decide what implements it", async () => {
  const method = (size) => `    def water(self, size=(1, ${size})): ...\n`
  const { update } = await indexOf(
    `//- port.py\nfrom typing import Protocol\nclass Waters(Protocol):\n${method(2)}//- can.py\nclass Can:\n${method(2)}`,
  )
  const { graph } = await update({ 'can.py': `class Can:\n${method(3)}` })
  expect(targetsOf(graph, 'port.py#Waters.water')).toEqual(['Can.water'])
})

describe('an edit reaches the files that depend on it', () => {
  test('a constant that another file sends', async () => {
    const { graph } = await edited('web/paths.js', '/beds/', '/plots/')
    expect(targetsOf(graph, 'web/beds.js#loadBeds')).toContain('Plots')
  })

  test('a method that makes new routes of the views', async () => {
    const { graph } = await edited('garden/base.py', '    def water', '    def post(self): pass\n    def water')
    expect(
      columnsOf(graph)
        .routes()
        .map(({ method }) => method),
    ).toEqual(['GET', 'POST', 'GET', 'POST'])
  })
})
