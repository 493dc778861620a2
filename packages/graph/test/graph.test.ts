import { mergeFacts } from '@codemap/core'
import { extractFiles } from '@codemap/extract'
import {
  buildCodeGraph,
  exportGraph,
  fileEdges,
  findNode,
  fromGraphology,
  toGraphology,
  traverse,
} from '@codemap/graph'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { check, filesOf, graphOf } from '../../../tooling/fixture.js'
import go from './scenarios/go.js'
import java from './scenarios/java.js'
import python from './scenarios/python.js'
import rust from './scenarios/rust.js'
import typescript from './scenarios/typescript.js'

const SHOP = `
//- src/till.ts
export class Till {
  open() { ring(); ring() }
}
function ring() {}
//- src/c#/shop.ts
import { Till } from '../till'
export function open(till: Till) { till.open() }
//- A.java
class A {
  A() {}
  void add(int a) {}
  void add(String a) {}
}
`
const allFixtures = [go, java, python, rust, typescript].flatMap((language) => Object.values(language))
const ids = (visits) => visits.map(({ node }) => node.id)

test('an edge has its sites, weight, provenance and confidence', async () => {
  const site = (column) => ({
    file: 'src/till.ts',
    line: 2,
    column,
    name: 'ring',
    provenance: 'resolved',
    confidence: 1,
  })
  expect((await graphOf(SHOP)).edgesTo('src/till.ts#ring', ['invokes'])).toEqual([
    {
      from: 'src/till.ts#Till.open',
      to: 'src/till.ts#ring',
      kind: 'invokes',
      weight: 2,
      provenance: 'resolved',
      confidence: 1,
      sites: [site(11), site(19)],
    },
  ])
})

test('file edges join file ids', async () => {
  expect(fileEdges(await graphOf(SHOP))).toEqual([
    { from: 'src/c%23/shop.ts', to: 'src/till.ts', kind: 'uses', weight: 3 },
  ])
})

test('traversal goes by direction, depth, edge kind and node kind', async () => {
  const graph = await graphOf(SHOP)
  const [shop, open, ring] = ['src/c%23/shop.ts#open', 'src/till.ts#Till.open', 'src/till.ts#ring']
  expect(ids(traverse(graph, shop))).toEqual(['src/till.ts#Till', open])
  expect(ids(traverse(graph, shop, { depth: 2, edgeKinds: ['invokes'] }))).toEqual([open, ring])
  expect(traverse(graph, ring, { direction: 'in', depth: Infinity, nodeKinds: ['function'] })).toMatchObject([
    { node: { id: shop }, depth: 2 },
  ])
  expect(ids(traverse(graph, open, { direction: 'both', edgeKinds: ['invokes'] }))).toEqual([ring, shop])
  expect(() => traverse(graph, shop, { direction: 'up' })).toThrow('direction must be one of out, in, both')
})

test('a graph survives the trip through graphology, with what was added there', async () => {
  const graph = await graphOf(SHOP + go.inheritance + typescript.guesses)
  const copy = toGraphology(graph)
  expect([copy.order, copy.size]).toEqual([graph.nodeCount, graph.edgeCount])
  expect(exportGraph(fromGraphology(copy))).toEqual(exportGraph(graph))
  copy.addEdge('src/till.ts#ring', 'A.java#A', { kind: 'references', weight: 7 })
  expect(fromGraphology(copy).edgesFrom('src/till.ts#ring')).toMatchObject([{ to: 'A.java#A', weight: 7 }])
})

describe('naming a symbol', () => {
  test.each([
    [
      'src/till.ts#Till.open',
      ['Till.open', 'Till::open', 'src/till.ts:2', './src\\till.ts:2', 'till.ts:2', 'till.ts#open', 'till.Till.open'],
    ],
    ['src/c%23/shop.ts', ['src/c#/shop.ts', 'shop.ts']],
    ['A.java#A.add(String)', ['A.java:4', 'A.add(String)', 'add(String)']],
    ['A.java#A', ['A']],
  ])('%s', async (id, names) => {
    const graph = await graphOf(SHOP)
    expect(names.map((name) => findNode(graph, name).id)).toEqual(names.map(() => id))
  })

  test('an ambiguous name lists its candidates, and an unknown one gets suggestions', async () => {
    const graph = await graphOf(SHOP)
    const failure = (code, candidates) => expect.objectContaining({ code, candidates })
    expect(() => findNode(graph, 'open')).toThrow(
      failure('ambiguous-symbol', ['src/c%23/shop.ts#open', 'src/till.ts#Till.open']),
    )
    expect(() => findNode(graph, 'Tilll')).toThrow(failure('unknown-symbol', ['src/till.ts#Till']))
    expect(() => findNode(graph, 'Door.open')).toThrow(expect.objectContaining({ code: 'unknown-symbol' }))
  })
})

test('the graph is the same bytes in any file order, from merged sets, and after a trip through JSON', async () => {
  const files = allFixtures.flatMap((fixture, index) =>
    filesOf(fixture).map((file) => ({ ...file, path: `${index}/${file.path}` })),
  )
  const facts = await extractFiles(files)
  const bytesOf = (set) => JSON.stringify(exportGraph(buildCodeGraph(set)))
  const expected = bytesOf(facts)
  const shuffles = fc.shuffledSubarray(facts.files, { minLength: facts.files.length })
  fc.assert(
    fc.property(shuffles, (shuffled) => bytesOf({ ...facts, files: shuffled }) === expected),
    { seed: 2, numRuns: 4 },
  )
  const halves = mergeFacts(await extractFiles(files.slice(50)), await extractFiles(files.slice(0, 60)))
  expect(bytesOf(JSON.parse(JSON.stringify(halves)))).toBe(expected)
})

test('source cut or spliced anywhere gives a graph, and at worst a syntax error', async () => {
  const damaged = fc.asyncProperty(
    fc.constantFrom(...allFixtures),
    fc.nat(),
    fc.nat(),
    fc.nat(60),
    async (fixture, pick, at, length) => {
      const files = filesOf(fixture)
      const file = files[pick % files.length]
      const start = at % (file.text.length + 1)
      file.text = file.text.slice(0, start) + file.text.slice(start + length)
      const facts = await extractFiles(files)
      expect(
        facts.files
          .flatMap(({ diagnostics }) => diagnostics)
          .filter(({ code }) => code !== 'syntax-error' && code !== 'bad-manifest'),
      ).toEqual([])
      const graph = buildCodeGraph(facts)
      expect(new Set([...graph.nodes()].map(({ id }) => id)).size).toBe(graph.nodeCount)
    },
  )
  await fc.assert(damaged, { seed: 3, numRuns: 300 })
})

test('a name passes through 10,000 star exports, and types that refer to themselves end', async () => {
  const chain = Array.from(
    { length: 10_000 },
    (_, index) => `//- m${index}.ts\nexport * from './m${index + 1}'\n`,
  ).join('')
  await check(`${chain}//- m10000.ts
export function deep() {}
//- a.ts
import { deep } from './m0'
type Loop = Loop[] | Other
type Other = Loop
class Self extends Self { again() { return this.again() } }
void deep()
//   ^ m10000.ts#deep
new Self().again().again()
//         ^ a.ts#Self.again
`)
})

test('a chain of re-exports past the depth limit ends as unresolved, without exhausting the stack', async () => {
  const chain = Array.from(
    { length: 1000 },
    (_, index) => `//- m${index}.ts\nexport { deep } from './m${index + 1}'\n`,
  ).join('')
  await check(`${chain}//- m1000.ts
export function deep() {}
//- a.ts
import { deep } from './m0'
void deep()
//   ^ unresolved
`)
})

test('a chain of 20,000 calls ends', async () => {
  const graph = await graphOf(`//- a.ts\nclass A { go(): A { return this } }\nnew A()${'.go()'.repeat(20_000)}`)
  expect(graph.edgesTo('a.ts#A.go', ['invokes'])[0].sites).toHaveLength(20_000)
})

test('known gaps', () =>
  check(`
//- lib.rs
struct Till;
trait Opens { fn open(&self); }
impl Opens for Till { fn open(&self) {} }
fn run(till: Till) {
    Opens::open(&till);
    //     ^ lib.rs#Opens.open, want lib.rs#Till.open
}
`))

test('a Go type implements an interface that embeds a generic one, if the type arguments fit', async () => {
  const graph = await graphOf(`
//- store.go
package store
type Bed struct{}
type Pot struct{}
type Finder[T any] interface { Find(like T) (T, error) }
type Beds interface { Finder[Bed]; Clear() }
type sqlBeds struct{}
func (sqlBeds) Find(like Bed) (Bed, error) { return like, nil }
func (sqlBeds) Clear() {}
type sqlPots struct{}
func (sqlPots) Find(like Pot) (Pot, error) { return like, nil }
func (sqlPots) Clear() {}
`)
  expect(graph.edgesTo('store.go#Beds.Clear', ['overrides']).map(({ from }) => from)).toEqual([
    'store.go#sqlBeds.Clear',
  ])
})
