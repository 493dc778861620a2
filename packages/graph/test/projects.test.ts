import { extractFiles } from '@codemap/extract'
import { buildCodeGraph, exportGraph, findDeadCode, findImpact, findImporters, updateCodeGraph } from '@codemap/graph'
import { describe, expect, test } from 'vitest'
import { randomEditor } from '../../../tooling/edits.js'
import { check, filesOf, graphOf } from '../../../tooling/fixture.js'
import components from './scenarios/components.js'
import modules from './scenarios/modules.js'

const FIXTURES = Object.entries({ ...components, ...modules })
const factsOf = (entries) => extractFiles([...entries].map(([path, text]) => ({ path, text })))
const bytes = (graph) => JSON.stringify(exportGraph(graph))
const deadIn = async (fixture, options = { includePublic: true }) =>
  findDeadCode(await graphOf(fixture), options)
    .symbols.map(({ node }) => node.id)
    .sort()

test.each(FIXTURES)('%s', (_, fixture) => check(fixture))

test.each(FIXTURES)('an update equals a rebuild where %s', async (_, fixture) => {
  const original = filesOf(fixture)
  const files = new Map(original.map(({ path, text }) => [path, text]))
  let graph = buildCodeGraph(await factsOf(files))
  const apply = async (change) => {
    const entries = Object.entries(change)
    const removed = entries.filter(([, text]) => text === null).map(([path]) => path)
    graph = updateCodeGraph(graph, await factsOf(entries.filter(([, text]) => text !== null)), { removed })
    expect(bytes(graph), JSON.stringify(change)).toBe(bytes(buildCodeGraph(await factsOf(files))))
  }
  for (const { path, text } of original) {
    files.delete(path)
    await apply({ [path]: null })
    for (const next of ['', text]) {
      files.set(path, next)
      await apply({ [path]: next })
    }
  }
  const edit = randomEditor(files, 1)
  for (let step = 0; step < 10; step++) await apply(edit())
})

describe('components', () => {
  const NUXT = `
//- nuxt.config.ts
export default defineNuxtConfig({})
//- utils/money.ts
export function toEuros() {}
export function round() {}
//- components/PriceTag.vue
<script>export default { mounted() { toEuros() } }</script>
//- components/Shelf.vue
<template><price-tag /></template>
//- components/Spare.vue
<template>{{ round() }}</template>
//- pages/index.vue
<template><Shelf /></template>
`

  test('a change reaches those that render it, and those that render them', async () => {
    const { affected } = findImpact(await graphOf(NUXT), 'toEuros', { depth: 5 })
    expect(affected.map(({ node }) => node.id)).toEqual([
      'components/PriceTag.vue#default.mounted',
      'components/PriceTag.vue',
      'components/Shelf.vue',
      'pages/index.vue',
    ])
  })

  test('a file for which a framework imports is an importer', async () => {
    const graph = await graphOf(NUXT)
    const importers = (path) => findImporters(graph, path).importers.map(({ node, implicit }) => [node.id, implicit])
    expect(importers('components/Shelf.vue')).toEqual([['pages/index.vue', true]])
    expect(importers('toEuros')).toEqual([['components/PriceTag.vue', true]])
  })

  test('one that nothing renders is dead when public symbols are judged, with what only it uses', async () => {
    expect(await deadIn(NUXT)).toEqual(['components/Spare.vue', 'utils/money.ts#round'])
    expect(await deadIn(NUXT, {})).toEqual([])
  })
})

test.each([
  ['@sveltejs/kit', 'src/routes/shop/+page.server.ts', 'load'],
  ['@sveltejs/kit', 'src/hooks.server.ts', 'handle'],
  ['nuxt', 'server/api/rows.get.ts', 'default'],
  ['nuxt', 'app/middleware/auth.ts', 'default'],
  ['nuxt', 'store/index.js', 'actions'],
  ['@remix-run/react', 'app/routes/shop.tsx', 'loader'],
  ['@react-router/dev', 'app/root.tsx', 'default'],
  ['astro', 'src/pages/feed.xml.ts', 'GET'],
  ['astro', 'src/middleware.ts', 'onRequest'],
  ['next', 'mdx-components.tsx', 'useMDXComponents'],
  ['gatsby', 'gatsby-node.js', 'createPages'],
  ['expo-router', 'app/shop.tsx', 'default'],
  ['knex', 'db/migrations/1-tills.js', 'up'],
])('with %s, %s has its export %s called by name', async (dependency, path, name) => {
  const fixture = (dependencies) => `
//- web/package.json
${JSON.stringify({ dependencies })}
//- web/app/app.vue
//- web/${dependency === 'nuxt' ? path.replace(/^store/, 'app/store') : path}
function helper() {}
function run() { helper() }
export { run as ${name} }
//- web/other.ts
function spare() {}
export { spare as ${name} }
`
  const functionsIn = async (dependencies) =>
    (await deadIn(fixture(dependencies))).flatMap((id) => id.split('#')[1] ?? [])
  expect(await functionsIn({ [dependency]: '*' })).toEqual(['spare'])
  expect((await functionsIn({})).sort()).toEqual(['helper', 'run', 'spare'])
})

test.each([
  [
    'the methods that `this[name]()` may call',
    'blocks.ts',
    'class Blocks { static read(kind) { this[kind]() } private static quote() {} }\nBlocks.read()',
  ],
  [
    'the methods of an object that a migration exports',
    'migrations/1.js',
    'module.exports = { up: async () => {}, down() {} }\n//- package.json\n{ "dependencies": { "umzug": "*" } }',
  ],
  [
    "the methods of an object among a library's options",
    'main.ts',
    'class Store { verify() {} }\nconnect({ store: new Store() })',
  ],
  [
    'an export that a lazy wrapper is told to take',
    'main.ts',
    "show(lazy(() => import('./page'), 'Page'))\n//- page.ts\nexport function Page() {}",
  ],
  ['what Alembic reads', 'alembic/versions/1.py', 'revision = "1"\ndef upgrade(): pass'],
  [
    'a method that a protocol stands for',
    'hash.py',
    'class Hasher(Protocol):\n  def hash(self): ...\nclass Fake:\n  def hash(self): pass\ndef make() -> Hasher: return Fake()\nmake().hash()',
  ],
  [
    'methods that seal an interface, or serve one from outside',
    'main.go',
    `package main
import "x/ast"
type Term interface { isTerm() }
type Word struct { ast.Base }
func (Word) isTerm() {}
func (Word) Kind() {}
type plugin struct{}
func (plugin) Extend() { ast.Use(pass{}) }
type pass struct{}
func (pass) Run() {}
func main() { var term Term = Word{}; ast.Use(term, plugin{}) }`,
  ],
  ['a file that is compiled from the one beside it', 'till.js', 'exports.open = () => {}\n//- till.ts\n'],
  ['a `require` of its own making', 'main.mjs', "const require = createRequire(import.meta.url)\nrequire('fs')"],
  [
    'a method given to an object from outside',
    'main.js',
    'const socket = connect()\nsocket.onerror = () => {}\nsocket.go()',
  ],
])('dead code leaves out %s', async (_, path, text) => {
  expect(await deadIn(`//- ${path}\n${text}\n//- other.ts\nexport class Shop { hash() {} }\nnew Shop()`)).toEqual([
    'other.ts#Shop.hash',
  ])
})
