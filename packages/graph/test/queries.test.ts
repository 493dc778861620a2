import {
  countCallOutcomes,
  findAffectedTests,
  findCallees,
  findCallers,
  findComplexFunctions,
  findDeadCode,
  findDependencies,
  findHierarchy,
  findImpact,
  findImporters,
  findPaths,
} from '@codemap/graph'
import { expect, test } from 'vitest'
import { graphOf } from '../../../tooling/fixture.js'

const SHOP = `
//- package.json
{ "name": "shop", "main": "src/index.ts" }
//- src/index.ts
export { Shop } from './shop'
export * from './parts/till'
//- src/parts/base.ts
export class Base { open() {} }
//- src/parts/till.ts
import { Base } from './base'
import { format } from '../format'
export class Till extends Base {
  constructor() { super() }
  open() { ring(); Math.abs(1) }
}
export class Door extends Base { open() { super.open() } }
function ring() { if (format() && format()) for (;;) {} }
function orphan() { onlyForOrphan() }
function onlyForOrphan() { orphan() }
//- src/format.ts
export function format() { return true }
export function unusedExport() {}
//- src/shop.ts
import { Till } from './index'
import type { Base } from './parts/base'
export class Shop {
  start(part: Base) { part.open() }
  restock(thing: any) { new Till(); thing.open(); [1].map(this.count) }
  count() {}
  private forgotten() {}
  open() {}
}
//- test/shop.test.ts
import { Shop } from '../src/shop'
test('starts', () => new Shop().start(null))
//- test/till.test.ts
import { Till } from '../src/parts/till'
test('opens', () => new Till().open())
//- test/other.test.ts
test('nothing', () => {})
`
const graph = await graphOf(SHOP)
const short = (id) => id.replace(/.*#/, '')
const names = (entries) => entries.map(({ node }) => short(node.id))

test('callers include calls of the overridden method but not super calls, and count what is unresolved', () => {
  const { callers, unresolved } = findCallers(graph, 'Till.open')
  expect(callers.map(({ node, through }) => [short(node.id), through])).toEqual([
    ['test/till.test.ts', undefined],
    ['Shop.start', 'src/parts/base.ts#Base.open'],
  ])
  expect(unresolved).toMatchObject([{ file: 'src/shop.ts', line: 5, outcome: 'ambiguous' }])
  expect(findCallers(graph, 'Till.open', { limit: 1 }).omitted).toBe(1)
})

test("a class's callers are those that construct it, and a callback is a reference", () => {
  expect(names(findCallers(graph, 'Till').callers)).toEqual(['Shop.restock', 'test/till.test.ts'])
  expect(findCallers(graph, 'count')).toMatchObject({ callers: [], references: [{ node: { name: 'restock' } }] })
})

test('callees count external and unresolved calls, and name overrides', () => {
  expect(findCallees(graph, 'Till.open')).toMatchObject({
    callees: [{ node: { name: 'ring' } }],
    external: 1,
    unresolved: [],
  })
  expect(findCallees(graph, 'start').callees[0].overrides.map(short)).toEqual(['Till.open', 'Door.open'])
  expect(findCallees(graph, 'restock').unresolved).toHaveLength(1)
})

test('importers are found through barrels, and within a package that needs no import', async () => {
  expect(names(findImporters(graph, 'src/parts/till.ts').importers)).toEqual([
    'src/index.ts',
    'src/shop.ts',
    'test/till.test.ts',
  ])
  const java = await graphOf('//- A.java\nclass A {}\n//- B.java\nclass B extends A {}\n//- C.java\nclass C {}\n')
  expect(findImporters(java, 'A').importers).toMatchObject([{ node: { id: 'B.java' }, implicit: true }])
})

test('dependencies come by folder or by file, with their cycles', () => {
  const byFolder = findDependencies(graph)
  expect(byFolder.dependencies.map(({ from, to }) => `${from} ${to}`)).toEqual(['src src/parts', 'src/parts src'])
  expect(byFolder.cycles).toEqual([{ modules: ['src', 'src/parts'], loop: ['src', 'src/parts', 'src'] }])
  expect(findDependencies(graph, { level: 'file' }).cycles.map(({ modules }) => modules)).toEqual([
    ['src/index.ts', 'src/shop.ts'],
  ])
  expect(findDependencies(graph, { path: 'src/parts/till.ts' })).toMatchObject({
    dependencies: { length: 2 },
    cycles: [],
  })
})

test('the hierarchy goes both ways, for types and for methods', () => {
  expect(names(findHierarchy(graph, 'Base').subtypes)).toEqual(['Till', 'Door'])
  expect(names(findHierarchy(graph, 'Door.open').supertypes)).toEqual(['Base.open'])
})

test('a path goes through overrides, but not from a super call to a sibling', () => {
  const hops = findPaths(graph, 'start', 'format').paths.map((path) =>
    path.map(({ node, how }) => `${how} ${short(node.id)}`),
  )
  expect(hops).toEqual([['starts Shop.start', 'calls Base.open', 'dispatches Till.open', 'calls ring', 'calls format']])
  expect(findPaths(graph, 'Door.open', 'ring').paths).toEqual([])
})

test('impact gives depth, reason and risk, through overrides', () => {
  const rows = (options) =>
    findImpact(graph, 'ring', options).affected.map(
      ({ node, depth, reason, risk }) => `${depth} ${risk} ${short(node.id)} ${reason.relation} ${short(reason.of)}`,
    )
  expect(rows()).toEqual([
    '1 high Till.open calls ring',
    '2 low Shop.start may call Till.open',
    '2 medium test/till.test.ts calls Till.open',
    '3 low test/shop.test.ts calls Shop.start',
  ])
  expect(rows({ depth: 1 })).toHaveLength(1)
})

test('affected tests are ranked, and a test that cannot reach the change is left out', () => {
  const { tests, distant } = findAffectedTests(graph, 'Till.open')
  expect(tests[0]).toMatchObject({
    file: 'test/till.test.ts',
    chain: ['test/till.test.ts', 'src/parts/till.ts#Till.open'],
  })
  expect([...tests.map(({ file }) => file), ...distant]).toEqual(['test/till.test.ts', 'test/shop.test.ts'])
})

test('a test reaches code through a fixture, and through a method that is called implicitly', async () => {
  const python = await graphOf(`
//- app.py
def boot(): pass
class App:
    def __call__(self): boot()
//- tests/conftest.py
from app import App
@fixture
def ready(): return App()
//- tests/test_one.py
def test_one(tmp, ready: App): pass
//- tests/test_two.py
def test_two(unready): pass
`)
  expect(findAffectedTests(python, 'boot')).toMatchObject({ tests: [{ file: 'tests/test_one.py' }], distant: [] })
})

test('dead code includes dead cycles, and spares exports unless asked', () => {
  expect(names(findDeadCode(graph).symbols)).toEqual(['orphan', 'onlyForOrphan', 'Shop.forgotten'])
  expect(names(findDeadCode(graph, { includePublic: true }).symbols)).toEqual([
    'unusedExport',
    'orphan',
    'onlyForOrphan',
    'Shop.forgotten',
  ])
})

test('dead code spares entry points, and whatever an unresolved call may reach', async () => {
  const found = findDeadCode(
    await graphOf(`
//- main.go
package main
func main() { used() }
func init() {}
func used() {}
func unusedInGo() {}
//- app.py
@app.route("/")
def _handler(thing): thing._maybe()
def _unused_in_python(): pass
//- other.py
class Other:
    def __repr__(self): pass
    def _maybe(self): pass
`),
  )
  expect(names(found.symbols)).toEqual(['_unused_in_python', 'unusedInGo'])
  expect(found.unresolved).toMatchObject([{ name: '_maybe' }])
})

test('the most complex function comes first', () => {
  expect(findComplexFunctions(graph, { limit: 1 }).functions).toMatchObject([{ name: 'ring', complexity: 4 }])
})

test("every call site's outcome is counted", () => {
  expect(countCallOutcomes(graph)).toEqual({
    typescript: { resolved: 13, guessed: 0, ambiguous: 1, external: 5, unresolved: 0 },
  })
})

test("dead code spares a mapped type's key, and a method called on what a library's generic function returns", async () => {
  const own = await graphOf(`
//- a.ts
type Key<K> = K
type Unused = 1
export type Renamed<T> = { [K in keyof T as Key<K>]: T[K] }
//- main.rs
struct Till;
impl Till { fn open(&self) {} fn shut(&self) {} }
fn main() { toml::from_str::<Till>("").unwrap().open(); }
`)
  expect(findDeadCode(own).symbols.map(({ node }) => node.id)).toEqual(['a.ts#Unused', 'main.rs#Till.shut'])
})
