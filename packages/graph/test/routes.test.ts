import { extractFiles } from '@codemap/extract'
import { buildCodeGraph, exportGraph, findNode, findRoutes, updateCodeGraph } from '@codemap/graph'
import { expect, test } from 'vitest'
import { filesOf, graphOf } from '../../../tooling/fixture.js'
import { COMPOSED_APPLICATIONS } from './scenarios/composed-routes.js'
import { APPLICATIONS } from './scenarios/frameworks.js'
import { MORE_APPLICATIONS } from './scenarios/more-frameworks.js'

const linesOf = (graph, query) =>
  findRoutes(graph, { query }).routes.map(
    ({ method, path, handler, inline }) =>
      `${method} ${path} ${inline ? `line ${inline.startLine}` : (handler?.id.replace(/.*#/, '') ?? 'none')}`,
  )

test.each(Object.entries({ ...APPLICATIONS, ...MORE_APPLICATIONS }))(
  'the routes of %s are found, and nothing else',
  async (_, [fixture, routes]) => {
    const facts = await extractFiles(filesOf(fixture))
    expect(facts.files.flatMap(({ diagnostics }) => diagnostics)).toEqual([])
    expect(linesOf(buildCodeGraph(JSON.parse(JSON.stringify(facts))))).toEqual(routes.trim().split(/\n\s*/))
  },
)

test.each(Object.entries(COMPOSED_APPLICATIONS))('%s: the routes and their names', async (_, [fixture, routes]) => {
  const graph = await graphOf(fixture)
  const names = findRoutes(graph).routes.map(({ name }) => (name ? ` as ${name}` : ''))
  expect(linesOf(graph).map((line, index) => line + names[index])).toEqual(routes.trim().split(/\n\s*/))
})

test('a handler that is written in place is a symbol, which makes its own calls', async () => {
  const graph = await graphOf(`
//- app.js
const app = express()
app.post('/beds', guard(), () => { dig() })
app.get('/beds', () => {})
function dig() {}
function guard() {}
`)
  for (const name of ['dig', 'guard'])
    expect(graph.edgesTo(`app.js#${name}`, ['invokes']).map(({ from }) => from)).toEqual(['app.js#POST /beds'])
  expect(findNode(graph, 'POST /beds')).toMatchObject({ id: 'app.js#POST /beds', entry: 'route' })
})

test('after an edit to a prefix in another file, an update equals a rebuild', async () => {
  const [fixture] = APPLICATIONS.Express
  const edited = fixture.replace("API = '/api'", "API = '/v2'")
  const changed = filesOf(edited).filter(({ path }) => path === 'paths.ts')
  const [updated, rebuilt] = [
    updateCodeGraph(await graphOf(fixture), await extractFiles(changed)),
    await graphOf(edited),
  ]
  expect(linesOf(updated)).toContain('GET /v2/users/:id show')
  expect([findRoutes(updated), exportGraph(updated)]).toEqual([findRoutes(rebuilt), exportGraph(rebuilt)])
})

test.each([
  ['GET /api/users/7', ['GET /api/users/:id show']],
  ['get /api/users/{userId}/', ['GET /api/users/:id show']],
  ['GET /api/users/me?full=1', ['GET /api/users/me line 5']],
  ['/users/7', ['DELETE /api/users/:id remove', 'GET /api/users/:id show']],
  ['remove', ['DELETE /api/users/:id remove']],
  ['PUT /api/users/7', []],
])('the query %s finds its routes', async (query, routes) => {
  expect(linesOf(await graphOf(APPLICATIONS.Express[0]), query)).toEqual(routes)
})

test('secrets stay out of the facts, even in the path of a route', async () => {
  const facts = await extractFiles(
    filesOf(`
//- app.js
const express = require('express')
const BOT_TOKEN = 'hunter2'
export const PASSWORD = '/swordfish'
export const SLACK = '/services/T0A1B2C3D/xq7Zp9LmW2aa'
export const NAME = 'marmalade'
const app = express()
app.post('/bot' + BOT_TOKEN, () => {})
app.post('/hooks/9f86d081884c7d659a2f', () => {})
app.get('/reset-password', check('tangerine'), () => {})
`),
  )
  expect(JSON.stringify(facts)).not.toMatch(/hunter2|swordfish|xq7Zp9|T0A1B2|marmalade|9f86d0|tangerine/)
  expect(linesOf(buildCodeGraph(facts)).join()).toMatch(
    /^POST \/bot\$\{BOT_TOKEN\} .*POST \/hooks\/\$\{…\} .*GET \/reset-password/,
  )
})

test('routers that are mounted in a circle, or in very many ways, still give an answer', async () => {
  const levels = Array.from(
    { length: 40 },
    (_, n) => `const r${n + 1} = Router(); r${n + 1}.use('/a', r${n}); r${n + 1}.use('/b', r${n})`,
  )
  const graph = await graphOf(
    `//- app.js\nconst r0 = Router().get('/x', () => {})\n${levels.join('\n')}\nr0.use('/c', r40)\n`,
  )
  expect(findRoutes(graph).routes).toHaveLength(8)
})

test.each([
  ['GET /top', 'a'],
  ['GET /top/7', 'a'],
  ['GET /top/7/page/2', 'a'],
  ['GET /~ada', 'b'],
  ['GET /ada', undefined],
  ['GET /c/7.json', 'c'],
  ['GET /c/7', 'd'],
  ['GET /files', 'e'],
  ['GET /files/x/y', 'e'],
])('%s is matched across optional parts and the text around a parameter', async (query, handler) => {
  const paths = ['/top(/:length(/page/:page))', '/~:name', '/c/:id.json', '/c/:id', '/files/*']
  const lines = paths.map((path, index) => `app.get('${path}', ${'abcde'[index]}); function ${'abcde'[index]}() {}`)
  const graph = await graphOf(`//- app.js\nconst app = express()\n${lines.join('\n')}\n`)
  const find = () => findNode(graph, query).name
  if (handler) expect(find()).toBe(handler)
  else expect(find).toThrow(/GET \/ada/)
})

test('an application that is cut or spliced anywhere gives its routes, and at worst a syntax error', async () => {
  let seed = 7
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647
    return seed % limit
  }
  for (const [fixture] of Object.values({ ...APPLICATIONS, ...MORE_APPLICATIONS, ...COMPOSED_APPLICATIONS })) {
    for (let round = 0; round < 8; round++) {
      const files = filesOf(fixture).map(({ path, text }) => {
        const at = below(text.length)
        return { path, text: text.slice(0, at) + text.slice(round % 2 ? below(text.length) : at + below(12)) }
      })
      const facts = await extractFiles(files)
      const codes = facts.files.flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code))
      expect(codes.filter((code) => code !== 'syntax-error' && code !== 'bad-manifest')).toEqual([])
      const graph = buildCodeGraph(facts)
      for (const { method, path } of findRoutes(graph).routes)
        expect(`${method} ${path}`).toMatch(/^(\w+ \/|QUERY|MUTATION|EVENT|COMMAND)(?!.*undefined)/s)
      for (const { to } of graph.edges(['dispatches'])) expect(graph.node(to)).toBeDefined()
    }
  }
})

test.each(Object.entries({ ...APPLICATIONS, ...MORE_APPLICATIONS }))(
  'the routes of %s are the same in files saved with CRLF and a byte order mark',
  async (_, [fixture, routes]) => {
    const files = filesOf(fixture).map(({ path, text }) => ({ path, text: `\ufeff${text.replaceAll('\n', '\r\n')}` }))
    expect(linesOf(buildCodeGraph(await extractFiles(files)))).toEqual(routes.trim().split(/\n\s*/))
  },
)
