import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire'
import { extractFiles } from '@codemap/extract'
import {
  applyOverlays,
  buildCodeGraph,
  checkOverlay,
  countCallOutcomes,
  exportGraph,
  findCallers,
  findPaths,
  overlayFromScip,
  parseOverlay,
  updateCodeGraph,
} from '@codemap/graph'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { indexOf, PYTHON, TYPESCRIPT } from './indexes/sources.js'

const listed = (files) => Object.entries(files).map(([path, text]) => ({ path, text }))
const build = async (files) => buildCodeGraph(await extractFiles(listed(files)))
const edited = (from, to, path = 'src/shop.ts') => ({ ...TYPESCRIPT, [path]: TYPESCRIPT[path].replace(from, to) })

async function merge(files = TYPESCRIPT, index = indexOf('typescript')) {
  const plain = await build(files)
  const overlay = await overlayFromScip(plain, index, listed(files))
  return { plain, overlay, graph: applyOverlays(plain, [overlay]) }
}

const callsOf = (graph, id) =>
  graph
    .edgesFrom(id, ['invokes'])
    .filter(({ to }) => !to.endsWith('#inner'))
    .map(({ to, provenance, confidence }) => `${to} ${provenance} ${confidence}`)

/** A protobuf message, from pairs of a field's number and a number, a text or a list of such pairs. */
function encode(fields) {
  const writer = new BinaryWriter()
  for (const [number, value] of fields) {
    if (typeof value === 'number') writer.tag(number, WireType.Varint).int32(value)
    else if (typeof value === 'string') writer.tag(number, WireType.LengthDelimited).string(value)
    else writer.tag(number, WireType.LengthDelimited).bytes(encode(value))
  }
  return writer.finish()
}

test('an index from scip-typescript adds a call, raises a guess, and marks one that it contradicts', async () => {
  const { plain, overlay, graph } = await merge()
  expect(overlay.counts).toMatchObject({ documents: 2, staleDocuments: 0, added: 1, raised: 1, contradicted: 1 })
  expect(callsOf(plain, 'src/shop.ts#start')).toEqual([])
  expect(callsOf(graph, 'src/shop.ts#start')).toEqual(['src/till.ts#Till.open scip 1'])
  expect(callsOf(plain, 'src/shop.ts#close')).toContain('src/till.ts#Till.tally guessed 0.7')
  expect(callsOf(graph, 'src/shop.ts#close')).toContain('src/till.ts#Till.tally scip 1')
  expect(graph.edgesTo('src/shop.ts#Scale.compare', ['invokes'])).toMatchObject([
    { weight: 0, sites: [{ line: 12, provenance: 'guessed', confidence: 0, contradicted: true }] },
  ])
  expect([...graph.openCalls({ name: 'compare' })]).toMatchObject([{ line: 12, outcome: 'external' }])
  expect([...graph.openCalls({ name: 'open' })]).toEqual([])
  expect(countCallOutcomes(graph).typescript).toMatchObject({ guessed: 0, ambiguous: 0 })
  expect(findCallers(graph, 'Till.open').callers.map(({ node }) => node.name)).toEqual(['start', 'close'])
  expect([plain, graph].map((each) => findPaths(each, 'label', 'compare').paths.length)).toEqual([1, 0])
})

test('no edge is dropped, and taking the overlay off gives the graph back', async () => {
  const { plain, graph } = await merge()
  const keys = (each) => [...each.edges()].map(({ from, to, kind }) => `${from} ${kind} ${to}`)
  expect(keys(graph)).toEqual(expect.arrayContaining(keys(plain)))
  expect(graph.edgeCount).toBe(plain.edgeCount + 1)
  expect(exportGraph(applyOverlays(graph, []))).toEqual(exportGraph(await build(TYPESCRIPT)))
})

test('an index from scip-python makes certain a call whose receiver was only guessed', async () => {
  const { plain, graph } = await merge(PYTHON, indexOf('python'))
  const provenances = (each) => each.edgesTo('shop/till.py#Till.open', ['invokes']).map((edge) => edge.provenance)
  expect([plain, graph].map(provenances)).toEqual([['guessed'], ['scip']])
  expect(findCallers(graph, 'Door.open')).toMatchObject({ callers: [], unresolved: [] })
})

test('an index fits under a folder, above the root, and on files saved with CRLF and a byte order mark', async () => {
  const moved = (rename, save = (text) => text) =>
    Object.fromEntries(Object.entries(TYPESCRIPT).map(([path, text]) => [rename(path), save(text)]))
  const { counts } = (await merge()).overlay
  expect((await merge(moved((path) => `apps/web/${path}`))).overlay).toMatchObject({ folder: 'apps/web', counts })
  expect((await merge(moved((path) => path.slice('src/'.length)))).overlay.counts).toEqual(counts)
  const saved = moved(String, (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`)
  expect((await merge(saved)).overlay.counts).toEqual(counts)
})

test('a file that changed after the index was made is left out and counted', async () => {
  const { overlay, graph } = await merge(edited('\nexport function start', '\n\nexport function start'))
  expect(overlay.counts).toMatchObject({ documents: 2, staleDocuments: 1, added: 0 })
  expect(callsOf(graph, 'src/shop.ts#start')).toEqual([])
  const renamed = await merge(edited('inner(till).open()', 'inner(till).shut()'))
  expect(callsOf(renamed.graph, 'src/shop.ts#start')).toEqual([])
})

test.each([
  ['lines added above', edited('\nexport function start', '\n// Opens.\n\nexport function start'), true],
  ['an edit of another function', edited('new Till().open()', ''), true],
  ['another name called', edited('inner(till).open()', 'inner(till).trim()'), false],
  ['another receiver', edited('inner(till).open()', 'inner(till).next.open()'), false],
  ['another signature', edited('start(till: Promise<Till>, door', 'start(door: Promise<Till>, till'), false],
  ['the target gone', edited('  open() {}\n', '', 'src/till.ts'), false],
  ['another static answer', edited(': Inner<T>\n', ': Door\n', 'src/till.ts'), false],
])('after %s, an update equals a rebuild, and the added call holds only if it should', async (_, files, holds) => {
  const { overlay, graph } = await merge()
  const updated = updateCodeGraph(graph, await extractFiles(listed(files)))
  expect(exportGraph(updated)).toEqual(exportGraph(applyOverlays(await build(files), [overlay])))
  expect(callsOf(updated, 'src/shop.ts#start').includes('src/till.ts#Till.open scip 1')).toBe(holds)
  if (!holds)
    expect(checkOverlay(updated, overlay)).toMatchObject({ staleFiles: expect.arrayContaining(['src/shop.ts']) })
})

test('an overlay as the first release stored it still applies', async () => {
  const stored = `{"version":1,"kind":"scip","producer":"scip-python","counts":{},"symbols":["shop/day.py#start",
    "shop/till.py#Till.open"],"entries":[{"from":0,"shape":381115059,
    "corrected":[{"use":4,"receiver":"pick","was":[],"is":[1],"not":[]}]}]}`
  const graph = applyOverlays(await build(PYTHON), [parseOverlay(stored)])
  expect(callsOf(graph, 'shop/day.py#start')).toContain('shop/till.py#Till.open scip 1')
  expect(() => parseOverlay(stored.replace('"version":1', '"version":2'))).toThrow(/version 2.*upgrade/)
})

test.each([
  [1, 21],
  [2, 18],
  [3, 17],
  [0, 21],
])(
  'typed ranges win over plain ones, in position encoding %i, and implementations become overrides',
  async (encoding, start) => {
    const files = { 'a.ts': "class A { go() {} }\nclass B { go() {} }\nf('🛒é', (x) => x.go())\n" }
    const at = (symbol, role, line, from) => [
      2,
      [
        [1, 9],
        [1, 9],
        [1, 9],
        [2, `s npm p 1 ${symbol}`],
        [3, role],
        [
          8,
          [
            [1, line],
            [2, from],
            [3, from + 2],
          ],
        ],
      ],
    ]
    const implementation = [
      3,
      [
        [1, 's npm p 1 B#go().'],
        [
          4,
          [
            [1, 's npm p 1 A#go().'],
            [3, 1],
          ],
        ],
      ],
    ]
    const occurrences = [at('A#go().', 1, 0, 10), at('B#go().', 1, 1, 10), at('B#go().', 0, 2, start)]
    const { graph } = await merge(files, encode([[2, [[1, 'a.ts'], ...occurrences, implementation, [6, encoding]]]]))
    expect(callsOf(graph, 'a.ts')).toEqual(['a.ts#B.go scip 1'])
    expect(graph.edgesFrom('a.ts#B.go', ['overrides'])).toMatchObject([{ to: 'a.ts#A.go', provenance: 'scip' }])
  },
)

test.each([
  [new Uint8Array(), /no documents/],
  [indexOf('typescript').subarray(0, 3000), /cut short in document/],
  [Uint8Array.of(0x1f, 0x8b, 8, 0), /compressed/],
  [new TextEncoder().encode('{"documents":[]}'), /JSON/],
  [indexOf('python'), /no file in the SCIP index/],
])('a bad index is refused by cause: %#', async (bytes, message) => {
  await expect(merge(TYPESCRIPT, bytes)).rejects.toMatchObject({
    code: 'invalid-overlay',
    message: expect.stringMatching(message),
  })
})

test('any bytes give an overlay that applies, or a typed error', async () => {
  const { plain } = await merge()
  const real = indexOf('typescript')
  const mutated = fc
    .array(fc.tuple(fc.nat(real.length - 1), fc.nat(255)), { minLength: 1, maxLength: 6 })
    .map((changes) => {
      const bytes = Uint8Array.from(real)
      for (const [at, byte] of changes) bytes[at] = byte
      return bytes
    })
  const outcomes = new Set()
  await fc.assert(
    fc.asyncProperty(fc.oneof(mutated, mutated, fc.uint8Array()), async (bytes) => {
      const overlay = await overlayFromScip(plain, bytes, listed(TYPESCRIPT)).catch((error) => {
        expect(error.code).toBe('invalid-overlay')
      })
      outcomes.add(Boolean(overlay))
      if (overlay)
        expect(exportGraph(applyOverlays(plain, [overlay])).edges.length).toBeGreaterThanOrEqual(plain.edgeCount)
    }),
    { seed: 8, numRuns: 500 },
  )
  expect(outcomes.size).toBe(2)
})

test('any change to a stored overlay gives a graph that can be read, or a typed error', async () => {
  const { plain, overlay } = await merge()
  const traced = {
    ...overlay,
    kind: 'trace',
    entries: [
      {
        ...overlay.entries[1],
        observed: [
          [4, 2],
          [0, 1],
        ],
      },
    ],
  }
  const tokens = [overlay, traced].map((each) => JSON.stringify(each).split(/(\d+|"[^"]*")/))
  const value = fc.oneof(fc.nat(14).map(String), fc.json({ maxDepth: 2 }))
  const outcomes = new Set()
  fc.assert(
    fc.property(fc.nat(1), fc.array(fc.tuple(fc.nat(), value), { maxLength: 3 }), (which, changes) => {
      const changed = [...tokens[which]]
      for (const [at, text] of changes) changed[1 + 2 * (at % (changed.length >> 1))] = text
      try {
        const graph = applyOverlays(plain, [parseOverlay(changed.join(''))])
        expect(exportGraph(graph).edges).toHaveLength(graph.edgeCount)
        outcomes.add('graph')
      } catch (error) {
        expect(error.code ?? error).toBe('invalid-overlay')
        outcomes.add('error')
      }
    }),
    { seed: 8, numRuns: 1000 },
  )
  expect(outcomes.size).toBe(2)
})
