import { extractFiles } from '@codemap/extract'
import { exportGraph, findAffectedTests, findImpact, findPaths, updateCodeGraph } from '@codemap/graph'
import { expect, test } from 'vitest'
import { filesOf, graphOf } from '../../../tooling/fixture.js'
import { REQUESTS } from './scenarios/requests.js'
import { WORKERS } from './scenarios/workers.js'

const VIAS = /^(request|link|rpc|socket|command|job|signal|hook)$/
const short = (id) => id.replace(/.*#/, '')
const linesOf = (graph) =>
  [...graph.edges(['dispatches'])]
    .filter(({ via }) => VIAS.test(via))
    .map(({ from, to, via }) => `${short(from)} -> ${short(to)} (${via})`)
    .sort()

test.each(Object.entries({ ...REQUESTS, ...WORKERS }))('%s', async (_, [fixture, edges]) => {
  expect(linesOf(await graphOf(fixture))).toEqual(edges.trim().split(/\n\s*/).sort())
})

const SHOP = `
//- server/app.js
const app = express()
app.post('/api/beds', () => { dig() })
app.get('/api/tools', () => { count() })
app.get('/api/report', () => fetch('/api/tools'))
function dig() {}
function count() {}
//- web/paths.js
export const BEDS = '/api/beds'
//- web/save.js
import { BEDS } from './paths'
export function save() { return fetch(BEDS, { method: 'POST' }) }
//- tests/digging.test.js
request(app).post('/api/beds')
//- tests/counting.test.js
request(app).get('/api/tools')
`

test('path, impact and tests cross a request, and only into the route that it means', async () => {
  const graph = await graphOf(SHOP)
  expect(findPaths(graph, 'save', 'dig').paths[0].map(({ node, via }) => [node.name, via])).toEqual([
    ['save', undefined],
    ['POST /api/beds', 'request'],
    ['dig', undefined],
  ])
  expect(findPaths(graph, 'save', 'count').paths).toEqual([])
  expect(findImpact(graph, 'dig').affected.map(({ node }) => node.name)).toContain('save')
  expect(findAffectedTests(graph, 'dig').tests.map(({ file }) => file)).toEqual(['tests/digging.test.js'])
})

test('where each package has tests of one name, those of the changed package come first', async () => {
  const files = ['beds', 'sheds', 'tools'].map(
    (name) => `//- ${name}/views.py\ndef show_${name}(): ...\n//- ${name}/tests/test_views.py\ndef test_show(): ...\n`,
  )
  const { tests } = findAffectedTests(await graphOf(files.join('')), 'show_tools')
  expect(tests.map(({ file }) => file)).toEqual(['tools/tests/test_views.py'])
})

test('after an edit to a URL in another file, an update equals a rebuild', async () => {
  const edited = SHOP.replace("BEDS = '/api/beds'", "BEDS = '/api/plots'")
  const changed = filesOf(edited).filter(({ path }) => path === 'web/paths.js')
  const updated = updateCodeGraph(await graphOf(SHOP), await extractFiles(changed))
  expect(linesOf(updated).join()).not.toContain('save')
  expect(exportGraph(updated)).toEqual(exportGraph(await graphOf(edited)))
})

test('secrets stay out of the facts, wherever a request holds them', async () => {
  const facts = await extractFiles(
    filesOf(`
//- client.js
const API_PASSWORD = '/swordfish'
const HOOK_URL = 'https://ada:tangerine@hooks.example.com/marmalade'
function send() {
  const token = 'gooseberry'
  api.post('/bot/' + token + '/send?key=quince', { password: 'damson' })
  api.get(sign('/files/9f86d081884c7d659a2f', 'medlar'))
  cache.get('mulberry')
  queue.add('loganberry')
}
`),
  )
  expect(JSON.stringify(facts)).toContain('/bot/{}/send?')
  expect(JSON.stringify(facts)).not.toMatch(/swordfish|tangerine|marmalade|berry|quince|damson|9f86d0|medlar/)
})

test('code that is cut or spliced anywhere still gives a graph', async () => {
  let seed = 11
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647
    return seed % limit
  }
  for (const [fixture] of Object.values({ ...REQUESTS, ...WORKERS })) {
    for (let round = 0; round < 6; round++) {
      const cut = fixture.replace(/(^\/\/- .*\n)((?:(?!\/\/- ).*\n)*)/gm, (_, head, text) => {
        const at = below(text.length || 1)
        return `${head}${text.slice(0, at)}${text.slice(at + below(14))}\n`
      })
      const { files } = await extractFiles(filesOf(cut))
      const codes = files.flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code))
      expect(codes.filter((code) => code !== 'syntax-error' && code !== 'bad-manifest')).toEqual([])
      const graph = await graphOf(cut)
      for (const { to } of graph.edges(['dispatches'])) expect(graph.node(to)).toBeDefined()
    }
  }
})
