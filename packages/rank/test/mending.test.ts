import { EDGE_KINDS, emptyNodeColumns, NODE_KINDS, ROLES, VISIBILITIES } from '@codemap/core/internal'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Arrivals } from '../src/explore/arrivals.js'
import { callerCountsOf } from '../src/explore/caller-counts.js'
import { demandOf } from '../src/map/demand.js'

/** `files` has, by path, a role and symbols. An edge to a name that no symbol has is left out, as an open call is. */
function columnsFor(files, shelf) {
  const paths = Object.keys(files).sort()
  const all = paths.flatMap((path, file) =>
    [{ name: '', kind: 'file', uses: [] }, ...files[path].symbols].map((node) => ({ ...node, path, file })),
  )
  const positions = new Map(all.map(({ path, name }, position) => [`${path}#${name}`, position]))
  const nodes = emptyNodeColumns(all.length)
  const [starts, edges] = [[0], []]
  for (const [position, { path, file, kind, visibility, parent, complexity = 0, uses }] of all.entries()) {
    nodes.file[position] = file
    nodes.parent[position] = kind === 'file' ? -1 : (positions.get(`${path}#${parent}`) ?? positions.get(`${path}#`))
    nodes.kind[position] = NODE_KINDS.indexOf(kind)
    nodes.visibility[position] = VISIBILITIES.indexOf(visibility)
    nodes.role[position] = ROLES.indexOf(files[path].role)
    nodes.complexity[position] = complexity
    for (const use of uses) if (positions.has(use.to)) edges.push({ ...use, to: positions.get(use.to) })
    starts.push(edges.length)
  }
  return {
    paths,
    fileStarts: Int32Array.from([...paths.map((path) => positions.get(`${path}#`)), all.length]),
    nodes,
    edges: {
      starts: Int32Array.from(starts),
      to: Int32Array.from(edges, ({ to }) => to),
      kind: Uint8Array.from(edges, ({ kind }) => EDGE_KINDS.indexOf(kind)),
      weight: Float32Array.from(edges, ({ weight }) => weight),
    },
    results: new Map(),
    shelved: shelf && { shelf: { ...shelf, whole: JSON.stringify(files) }, prefix: '' },
  }
}

/** Like the one on disk, it holds the latest of each table. */
function makeShelf() {
  const [tables, written] = [new Map(), []]
  const get = (name, inputs) => (tables.get(name)?.inputs === inputs ? tables.get(name).table : undefined)
  const put = (name, inputs, table) => written.push(name) && tables.set(name, { inputs, table })
  return { tables, written, get, put }
}

function tablesOf(columns) {
  const arrivals = new Arrivals(columns)
  const arriving = Array.from(columns.nodes.kind, (_, node) => arrivals.at(node))
  return { arriving, counts: callerCountsOf(columns), demand: demandOf(columns) }
}

const [PATHS, NAMES] = [[...'abcdefgh'], [...'pqrst']]
const use = fc.record({
  to: fc.constantFrom(...PATHS.flatMap((path) => ['', ...NAMES].map((name) => `${path}#${name}`))),
  kind: fc.constantFrom('invokes', 'invokes', 'overrides', 'inherits', 'references', 'imports'),
  weight: fc.constantFrom(1, 1, 0.5, 7, 0),
})
const traits = {
  kind: fc.constantFrom('class', 'method'),
  visibility: fc.constantFrom('public', 'public', 'local'),
  complexity: fc.nat(4),
  uses: fc.array(use, { maxLength: 5 }),
}
// A parent has an earlier name, but may stand anywhere in the file.
const symbol = fc
  .record({ ...traits, name: fc.constantFrom(...NAMES), parent: fc.constantFrom('', 'p', 'q') })
  .map((own) => ({ ...own, parent: own.parent < own.name ? own.parent : '' }))
const role = fc.constantFrom('source', 'source', 'test')
const file = fc.record({ role, symbols: fc.uniqueArray(symbol, { selector: ({ name }) => name }) })
const withFirst = (change) => (old) =>
  old && { ...old, symbols: old.symbols.map((own, at) => (at === 0 ? { ...own, ...change(own) } : own)) }
const edit = fc.oneof(
  fc.option(file, { nil: undefined }).map((next) => () => next),
  role.map((next) => (old) => old && { ...old, role: next }),
  fc.constant((old) => old && { ...old, symbols: old.symbols.toReversed() }),
  fc.constant(withFirst(() => ({ parent: '' }))),
  ...Object.entries(traits).map(([trait, values]) => values.map((value) => withFirst(() => ({ [trait]: value })))),
  ...['to', 'kind', 'weight'].map((part) =>
    use.map((other) => withFirst(({ uses }) => ({ uses: uses.map((own) => ({ ...own, [part]: other[part] })) }))),
  ),
)
const lost = fc.constantFrom(...Array(12), 'baseline', 'drift', 'sums', 'counts', 'arrivals', 'importance')

test('mended importance, counts and lists equal fresh ones exactly, whatever is edited and whichever table is lost', () => {
  const graphs = fc.record(Object.fromEntries(PATHS.map((path) => [path, file])))
  const steps = fc.array(fc.tuple(fc.constantFrom(...PATHS), edit, lost), { minLength: 1, maxLength: 5 })
  const holds = (first, edits) => {
    const [shelf, files] = [makeShelf(), { ...first }]
    tablesOf(columnsFor(files, shelf))
    for (const [path, change, name] of edits) {
      files[path] = change(files[path])
      if (!files[path]) delete files[path]
      const fresh = tablesOf(columnsFor(files))
      expect(tablesOf(columnsFor(files, shelf))).toEqual(fresh)
      shelf.tables.delete(name)
      expect(tablesOf(columnsFor(files, shelf))).toEqual(fresh)
    }
  }
  fc.assert(fc.property(graphs, steps, holds), { seed: 19, numRuns: 300 })
})

const caller = (name, to, count) => ({
  name,
  kind: 'function',
  uses: Array.from({ length: count }, () => ({ to, kind: 'invokes', weight: 1 })),
})

test('a function before a much used one changes only its own file, and a large change makes a new baseline', () => {
  const shelf = makeShelf()
  const hub = { name: 'hub', kind: 'class', uses: [] }
  const files = { a: { role: 'source', symbols: [hub] }, b: { role: 'source', symbols: [caller('f', 'a#hub', 3000)] } }
  const writtenBy = (edited) => {
    shelf.written.length = 0
    const { counts } = tablesOf(columnsFor({ ...files, ...edited }, shelf))
    return [
      Math.max(...counts.callers),
      shelf.written.filter((name) => /baseline|arrivals|sums|counts/.test(name)).length,
    ]
  }
  expect(writtenBy({})).toEqual([3000, 4])
  expect(writtenBy({ a: { role: 'source', symbols: [caller('first', 'a#hub', 1), hub] } })).toEqual([3001, 0])
  expect(shelf.tables.get('drift').table.since.drift).toMatchObject({ gone: [0], come: [0] })
  expect(writtenBy({ b: { role: 'source', symbols: [caller('f', 'a#hub', 2000)] } })).toEqual([2000, 4])
})

test('an edge of any weight leaves importance a number', () => {
  const heavy = { name: 'f', kind: 'function', uses: [{ to: 'a#g', kind: 'invokes', weight: 1e15 }] }
  const demand = demandOf(columnsFor({ a: { role: 'source', symbols: [heavy, caller('g', '', 0)] } }))
  expect([demand.effort[1], demand.received[2]].map(Math.sign)).toEqual([1, 1])
})
