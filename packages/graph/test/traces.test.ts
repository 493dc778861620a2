import { applyOverlays, checkOverlay, exportGraph, findImpact, findPaths, overlayFromTrace } from '@codemap/graph'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { graphOf } from '../../../tooling/fixture.js'

const CODE = `
//- src/shop/till.py
class Till:
    def open(self):
        self.unlock()

    def unlock(self):
        ring()

def ring():
    pass

def audit():
    pass
//- src/shop/door.py
class Door:
    def open(self):
        pass

def index():
    pass
`
const graph = await graphOf(CODE)
const [OPEN, AUDIT] = ['src/shop/till.py#Till.open', 'src/shop/till.py#audit']

const span = (id, parent, attributes, name = 'work') => ({
  traceId: 'AB01',
  spanId: id,
  parentSpanId: parent,
  name,
  attributes: Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === 'number' ? { intValue: `${value}` } : { stringValue: value },
  })),
})
const named = (name) => ({ 'code.function.name': name })
const otlp = (...spans) => JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] })
const observedIn = async (json) =>
  [...applyOverlays(graph, [await overlayFromTrace(graph, json)]).edges()].flatMap(({ from, to, kind, observed }) =>
    observed ? `${from.split('#')[1]} ${kind} ${to.split('#')[1]} ${observed}` : [],
  )

test.each([
  [{ 'code.function.name': 'shop.till.Till.open' }, 'Till.open'],
  [{ 'code.function.name': 'shop.(*Door).open.func1' }, 'Door.open'],
  [{ 'code.namespace': 'Shop\\Door', 'code.function': 'open' }, 'Door.open'],
  [{ 'code.function': 'open', 'code.filepath': 'C:\\build\\src\\shop\\door.py' }, 'Door.open'],
  [{ 'code.function.name': 'open', 'code.file.path': '/venv/site-packages/shop/till.py' }, 'Till.open'],
  [
    { 'code.function.name': '<lambda>', 'code.file.path': '/app/src/shop/till.py', 'code.line.number': 6 },
    'Till.unlock',
  ],
  [{ 'code.function.name': 'open' }, undefined],
  [{ 'code.function.name': 'open', 'code.file.path': '/venv/site-packages/other/door.py' }, undefined],
  [{ 'code.function.name': 'gone', 'code.file.path': '/app/src/shop/till.py', 'code.line.number': 6 }, undefined],
])('a span with %o is %s', async (attributes, name) => {
  const json = otlp(span('1', '', named('shop.till.audit')), span('2', '1', attributes))
  expect(await observedIn(json)).toEqual(name ? [`audit dispatches ${name} 1`] : [])
})

test('a span with no attributes counts only if its name looks like code', async () => {
  const json = otlp(span('1', '', {}, 'Door.open'), span('2', '1', {}, 'index'), span('3', '2', {}, 'till.audit'))
  expect(await observedIn(json)).toEqual(['Door.open dispatches audit 1'])
})

test("Go's names for generic code are read, and so is Jaeger's envelope", async () => {
  const names = ['example.com/shop.(*Door[...]).open', 'shop.Door[map[string]a/b.C].open']
  for (const name of names)
    for (const child of [span('2', '1', named(name)), span('2', '1', {}, name)]) {
      const lines = [span('1', '', named('till.audit[...]')), child].map((each) => `{"result":${otlp(each)}}`)
      expect(await observedIn(lines.join('\n'))).toEqual(['audit dispatches Door.open 1'])
    }
})

test('a pair that the static graph explains weighs the calls between, and adds no shortcut', async () => {
  const json = otlp(span('1', '', named('Till.open')), span('2', '1', named('ring')), span('3', '1', named('ring')))
  expect(await observedIn(json)).toEqual(['Till.open invokes Till.unlock 2', 'Till.unlock invokes ring 2'])
  const overlay = await overlayFromTrace(graph, json)
  expect(overlay.counts).toEqual({ spans: 3, matchedSpans: 3, pairs: 1, explained: 1, added: 0 })
  expect(applyOverlays(graph, [overlay, overlay]).edgesFrom(OPEN, ['invokes'])).toMatchObject([
    { observed: 4, weight: 3.322 },
  ])
})

test('JSON Lines in any order and case, with repeats, missing parents and loops, and Jaeger, give the same edge', async () => {
  const lines = [
    otlp(span('0c', 'B', named('audit')), span('7', '8', {}), span('8', '7', {}), span('9', '7', named('ring'))),
    otlp(span('0C', 'b', named('audit')), span('b', 'a', {}, 'SELECT 1')),
    otlp(span('A', 'ff', named('Till.open'))),
  ]
  const jaegerSpan = (spanID, name, refType, parent) => ({
    traceID: '1',
    spanID,
    tags: [{ key: 'code.function.name', type: 'string', value: name }],
    references: refType ? [{ refType, traceID: '1', spanID: parent }] : null,
  })
  const spans = [
    jaegerSpan('a', 'Till.open'),
    jaegerSpan('b', 'audit', 'CHILD_OF', 'a'),
    jaegerSpan('c', 'Door.open', 'FOLLOWS_FROM', 'a'),
  ]
  for (const json of [`\ufeff${lines.join('\r\n')}\r\n\r\n`, JSON.stringify({ data: [{ spans }] }, null, 2)])
    expect(await observedIn(json)).toEqual(['Till.open dispatches audit 1'])
})

test('an observed edge leads paths and impact, until its caller is edited', async () => {
  const overlay = await overlayFromTrace(graph, otlp(span('1', '', named('Till.open')), span('2', '1', named('audit'))))
  const traced = applyOverlays(graph, [overlay])
  expect(traced.edgesTo(AUDIT, ['dispatches'])).toMatchObject([{ from: OPEN, via: 'trace', provenance: 'trace' }])
  expect([graph, traced].map((each) => findPaths(each, OPEN, AUDIT).paths.length)).toEqual([0, 1])
  expect(findImpact(traced, AUDIT).affected.map(({ node }) => node.id)).toEqual([OPEN])
  const moved = await graphOf(CODE.replace('class Till', '\n\nclass Till'))
  expect(checkOverlay(moved, overlay)).toEqual({ current: 1, stale: 0, staleFiles: [] })
  const changed = await graphOf(CODE.replace('self.unlock()', 'ring()'))
  expect(checkOverlay(changed, overlay)).toEqual({ current: 0, stale: 1, staleFiles: ['src/shop/till.py'] })
  expect(exportGraph(applyOverlays(changed, [overlay]))).toEqual(exportGraph(changed))
})

test.each([
  ['', /empty/],
  ['spans', /not JSON/],
  [otlp(span('1', '', {})).slice(0, -9), /cut short/],
  [`${otlp()}\n{"resourceSpans":`, /line 2/],
  ['{"name":"shop"}', /neither/],
  ['{"resourceSpans":[7]}', /"resourceSpans" is not a list/],
  [otlp(), /no spans/],
  [otlp({ name: 'work' }), /no id/],
  [otlp(span('1', '', named('nobody'))), /no span names a function/],
])('bad traces are refused by cause: %#', async (json, message) => {
  await expect(overlayFromTrace(graph, json)).rejects.toMatchObject({
    code: 'invalid-overlay',
    message: expect.stringMatching(message),
  })
})

test('any text gives an overlay that applies, or a typed error', async () => {
  const attributes = { ...named('audit'), 'code.file.path': '/a/till.py', 'code.line.number': 11 }
  const tokens = otlp(span('1', '', named('Till.open')), span('2', '1', attributes)).split(/("[^"]*")/)
  const mutated = fc
    .array(
      fc.tuple(
        fc.nat(),
        fc.oneof(
          fc.json({ maxDepth: 2 }),
          fc.string().map((text) => JSON.stringify(text)),
        ),
      ),
      { maxLength: 3 },
    )
    .map((changes) => {
      const changed = [...tokens]
      for (const [at, text] of changes) changed[1 + 2 * (at % (changed.length >> 1))] = text
      return changed.join('')
    })
  const outcomes = new Set()
  await fc.assert(
    fc.asyncProperty(fc.oneof(mutated, mutated, fc.json(), fc.string()), async (json) => {
      const overlay = await overlayFromTrace(graph, json).catch((error) => {
        expect(error.code ?? error).toBe('invalid-overlay')
      })
      outcomes.add(Boolean(overlay))
      if (overlay) expect(checkOverlay(graph, overlay).stale).toBe(0)
    }),
    { seed: 8, numRuns: 1000 },
  )
  expect(outcomes.size).toBe(2)
})
