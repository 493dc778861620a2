import {
  applyOverlays,
  buildCodeGraph,
  createGraph,
  exploreTool,
  exportGraph,
  extendGraph,
  extractFiles,
  findCallers,
  findDeadCode,
  findImpact,
  findRoutes,
  fitSkeleton,
  fromGraphology,
  importGraph,
  locate,
  openFiles,
  openRepo,
  pageRank,
  rankSymbols,
  serializeGraph,
  subgraph,
  toGraphology,
  traverse,
  updateCodeGraph,
} from '@codemap/sdk'
import { expect, test } from 'vitest'
import { makeFolder } from '../../../tooling/folders.js'
import { asFiles } from '../../../tooling/garden.js'

const edge = (from, to, kind = 'triggers') => ({ from, to, weight: 1, kind })
const CODE = {
  'app.py': 'from flask import Flask\napp = Flask(__name__)\n\n@app.get("/beds")\ndef beds():\n    return 1\n',
  'pump.py': 'def _prime():\n    pass\n\ndef drain():\n    """Empties the tank."""\n',
}
const factsOf = (files) => extractFiles(asFiles(files))

test('a graph of bare edges goes through every stage', () => {
  const graph = createGraph({
    edges: [edge('siren', 'fire'), edge('sprinkler', 'fire'), edge('drill', 'siren', 'tests')],
  })
  expect(findImpact(graph, 'fire').affected.map(({ node, depth, reason }) => [node.id, depth, reason.kind])).toEqual([
    ['siren', 1, 'triggers'],
    ['sprinkler', 1, 'triggers'],
    ['drill', 2, 'tests'],
  ])
  expect(traverse(graph, 'drill', { depth: 9, edgeKinds: ['tests'] }).map(({ node }) => node.id)).toEqual(['siren'])
  expect(rankSymbols(graph)[0].node.id).toBe('fire')
  expect(locate(graph, 'sprinkler').symbols[0].id).toBe('sprinkler')
  const exported = exportGraph(graph)
  for (const copy of [importGraph(JSON.parse(JSON.stringify(exported))), fromGraphology(toGraphology(graph))]) {
    expect(exportGraph(copy)).toEqual(exported)
    expect(findImpact(copy, 'fire').affected).toHaveLength(3)
  }
  expect([...serializeGraph(subgraph(graph, { edgeKinds: ['tests'] }), 'dot')].join('')).toContain('tests')
})

test('a skeleton takes what any stage gives', () => {
  const graph = createGraph({
    nodes: [
      { id: 'a.yml#Bed', kind: 'group', line: 1 },
      { id: 'a.yml#Bed.water', line: 2, signature: 'water()' },
    ],
    edges: [edge('b.yml#timer', 'a.yml#Bed.water')],
  })
  const ranked = rankSymbols(graph)
  for (const ranking of [
    ranked,
    ranked.map(({ node }) => node.id),
    pageRank(graph.edges()),
    pageRank(graph.edges()).keys(),
  ])
    expect(fitSkeleton(graph, ranking, { budget: 99 }).text).toBe('a.yml\n1 Bed\n2  water()\nb.yml\n1 timer\n')
  expect(fitSkeleton(graph, locate(graph, 'timer').symbols, { budget: 99 }).text).toBe('b.yml\n1 timer\n')
  expect(() => fitSkeleton(graph, ['nothing'], { budget: 99 })).toThrow('no node "nothing"')
  const files = createGraph({ edges: [edge('a.ts', 'b.ts'), edge('c.ts', 'b.ts')] })
  expect(rankSymbols(files)[0].node.id).toBe('b.ts')
})

test('an extended graph keeps its search, routes, updates and overlays, and its base is unchanged', async () => {
  const base = buildCodeGraph(await factsOf(CODE))
  const parts = {
    nodes: [{ id: 'pump.py#Tank', kind: 'part', line: 9 }],
    edges: [edge('app.py#beds', 'pump.py#_prime')],
  }
  const graph = extendGraph(base, parts)
  expect(locate(graph, 'empties').symbols[0].id).toBe('pump.py#drain')
  expect(locate(graph, 'tank').symbols[0].id).toBe('pump.py#Tank')
  expect(findRoutes(graph).routes).toHaveLength(1)
  expect(findImpact(graph, '_prime').routes).toMatchObject([{ path: '/beds' }])
  expect(findCallers(graph, '_prime').references).toHaveLength(1)
  expect([base, graph].map((each) => findDeadCode(each).symbols.some(({ node }) => node.name === '_prime'))).toEqual([
    true,
    false,
  ])
  const edited = { 'pump.py': `\n${CODE['pump.py']}def fill():\n    _prime()\n` }
  const rebuilt = extendGraph(buildCodeGraph(await factsOf({ ...CODE, ...edited })), parts)
  expect(exportGraph(applyOverlays(updateCodeGraph(graph, await factsOf(edited)), []))).toEqual(exportGraph(rebuilt))
  const twice = extendGraph(rebuilt, { edges: [edge('pump.py#fill', 'pump.py#_prime', 'invokes')] })
  expect(twice.edgesFrom('pump.py#fill', ['invokes'])).toMatchObject([{ weight: 2, sites: [{ name: '_prime' }] }])
  expect(twice.edgeCount).toBe(rebuilt.edgeCount)
})

test.each([
  [undefined, 'must be lists'],
  [{ edges: [{ from: 'a', to: 'b', weight: 1 }] }, 'needs two ids and a kind'],
  [{ edges: [{ ...edge('a', 'b'), weight: -1 }] }, 'finite weight'],
  [{ nodes: [{ id: 'a' }, { id: 'a' }] }, 'given twice'],
  [{ nodes: [{ id: 'a.ts#b', line: 0 }] }, 'counted from 1'],
  [
    {
      nodes: [
        { id: 'a', parent: 'b' },
        { id: 'b', parent: 'a' },
      ],
    },
    'must be another node',
  ],
])('bad parts are refused by cause: %j', (parts, cause) => {
  expect(() => createGraph(parts)).toThrow(
    expect.objectContaining({ code: 'invalid-argument', message: expect.stringContaining(cause) }),
  )
})

test('facts that were edited or made by hand are refused, and those that were copied or filtered by file are not', async () => {
  const facts = await factsOf(CODE)
  const [file] = facts.files
  const build = (each) => () => buildCodeGraph({ ...facts, files: [each] })
  expect(build(JSON.parse(JSON.stringify(file)))().files()).toHaveLength(1)
  expect(build({ ...file, references: file.references.slice(1) })).toThrow(/app.py have had .* changed.*createGraph/)
  expect(build({ ...file, symbols: file.symbols.toReversed() })).toThrow(/changed/)
  expect(build({ path: 'a.x', symbols: [] })).toThrow(/a.x did not come from extractFiles/)
})

test('map and locate take edges, a ranker and channels, and refuse a channel that would be ignored', async () => {
  const repo = await openFiles(asFiles({ ...CODE, 'a.md': '# A\n', 'z.py': 'def plow(): pass\ndef reap(): pass\n' }))
  const edges = ['app.py#beds', 'app.py#app'].map((from) => edge(from, 'z.py#reap'))
  const firstOfTwo = async (options) => (await repo.map(options)).symbols.find((id) => id.startsWith('z.py'))
  expect([await firstOfTwo({}), await firstOfTwo({ edges })]).toEqual(['z.py#plow', 'z.py#reap'])
  expect((await repo.map({ ranker: () => ['pump.py#drain'] })).text).toBe('pump.py\n4 def drain()\n')
  const channels = { owner: [{ ...edge('ticket', 'app.py#beds'), reason: 'is yours' }] }
  expect((await repo.locate('tank', { channels, weights: { owner: 0.99 } })).files[0]).toMatchObject({
    file: 'app.py',
    reasons: ['is yours'],
  })
  await expect(repo.locate('tank', { channels: { mine: [edge('', 'a.md')] } })).rejects.toThrow(
    /"mine" would be ignored/,
  )
  await expect(repo.cascade('app.py', { channels: { 'graph.mine': [] } })).rejects.toThrow(
    /"graph.mine" would be ignored/,
  )
})

test('a reading is stored until its plugin has another version, and a throw costs one file', async () => {
  const root = makeFolder({ ...CODE, 'a.plan': 'sow\n', 'b.plan': 'boom\n', 'c.plan': 'odd\n' })
  const read = []
  const plugin = (version) => ({
    name: 'plan',
    version,
    files: ['.plan'],
    read({ path, text }) {
      read.push(path)
      if (text.includes('boom')) throw new Error('cannot read this')
      return { symbols: [{ name: text.trim() + version, kind: 'step', line: text.includes('odd') ? 99 : 1 }] }
    },
    extend: (graph) => ({ edges: graph.symbolsIn('a.plan').map(({ id }) => edge(id, 'pump.py#drain')) }),
  })
  for (const [version, reads] of [
    ['1', 3],
    ['1', 3],
    ['2', 6],
  ]) {
    const repo = await openRepo(root, { plugins: [plugin(version)] })
    expect(findImpact(repo.graph, 'drain').affected[0].node.id).toBe(`a.plan#sow${version}`)
    expect(repo.diagnostics.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^plan: cannot read this/),
      expect.stringContaining('symbols[0] needs a line'),
    ])
    expect([read.length, repo.lastUpdate.parsed > 0]).toEqual([reads, repo.lastUpdate.changed.length > 0])
    await repo.close()
  }
  const tool = await exploreTool({ roots: [root], plugins: [plugin('3')] })
  expect(await tool.execute({ query: 'expand drain' })).toContain('triggers, from a.plan:1 sow3')
  await tool.close()
  await expect(openRepo(root, { plugins: [{ name: 'x', version: '1', read() {} }] })).rejects.toThrow(
    'which files it reads',
  )
})

test('files in memory answer as the same files on disk do, and draw on the commits that are given', async () => {
  const commits = Array.from({ length: 12 }, (_, at) => ({
    id: `${at}`,
    time: 1_700_000_000 - at * 9999,
    subject: 'Water',
    files: (at % 2 ? ['app.py', 'pump.py'] : ['other']).map((path) => ({ path, status: 'modified' })),
  }))
  const [memory, disk] = [
    await openFiles(asFiles(CODE), { commits }),
    await openRepo(makeFolder(CODE), { cache: false }),
  ]
  for (const ask of [(repo) => repo.map(), (repo) => repo.explore('drain'), (repo) => repo.expand('beds')])
    expect((await ask(memory)).text).toBe((await ask(disk)).text)
  expect((await memory.status()).signature).toBe((await disk.status()).signature)
  expect((await memory.cascade('app.py')).files[0].reasons.join()).toContain('changed together')
  await expect(memory.changes()).rejects.toThrow('no commit to compare with')
  await expect(openFiles([{ path: 'a' }])).rejects.toThrow('a path and a text')
})
