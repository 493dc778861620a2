import { join } from 'node:path'
import * as bench from '@codemap/bench'
import { readCommits } from '@codemap/cochange/git'
import { readCommits as readWithoutGit } from '@codemap/cochange/isomorphic-git'
import * as sdk from '@codemap/sdk'
import { expect, onTestFinished, test, vi } from 'vitest'
import { commit, makeFolder, makeRepository } from '../../../tooling/folders.js'

const FILES = {
  'till.ts': 'export class Till {\n  open() {}\n}\n',
  'shop.ts': "import { Till } from './till'\nexport function run() {\n  new Till().open()\n}\n",
}
const files = Object.entries(FILES).map(([path, text]) => ({ path, text }))

/** For each owner of public functions, the arguments of a good call of each. A last `{}` stands for its options. */
async function goodCalls(root) {
  const repo = await sdk.openRepo(root, { cache: false, update: 'once' })
  const tool = await sdk.exploreTool({ roots: [root], cache: false })
  onTestFinished(() => Promise.all([repo.close(), tool.close()]))
  const facts = await sdk.extractFiles(files)
  const graph = sdk.buildCodeGraph(facts)
  const [commits, edges, data] = [await repo.commits(), sdk.fileEdges(graph), sdk.exportGraph(graph)]
  const [node, countTokens] = [sdk.findNode(graph, 'open'), await sdk.loadTokenizer()]
  const overlay = { version: 1, kind: 'trace', producer: 'test', counts: {}, symbols: [], entries: [] }
  const sources = new Map(Object.entries(FILES))
  const each = (names, ...args) => Object.fromEntries(names.split(/\s+/).map((name) => [name, args]))
  const lookups = {
    ...each('node symbolsIn', 'till.ts'),
    ...each('edgesFrom edgesTo', 'till.ts', ['imports']),
    ...each('files openCalls', {}),
    symbolsNamed: ['open', {}],
    edges: [['imports']],
  }
  const functions = {
    ...each('countCallOutcomes exportGraph fileEdges toGraphology', graph),
    ...each(
      `aiderEdges findBridges findCommunities findComplexFunctions findCycles findDeadCode findDependencies
      findEntryPoints findHubs findRoutes rankSymbols subgraph`,
      graph,
      {},
    ),
    ...each(
      'findAffectedTests findCallees findCallers findHierarchy findImpact locate planExploration traverse',
      graph,
      'open',
      {},
    ),
    ...each('anchoredPageRank pageRank', edges, {}),
    ...each('buildHtmlReport buildReport', repo, {}),
    ...each('extractFiles openFiles', files, {}),
    ...each('importGraph validateExport', data),
    ...each('mineCoChange mineRules', commits, {}),
    aiderWeight: [{ name: 'open', count: 1, definers: 1, mentioned: false, focused: false }],
    applyOverlays: [graph, [overlay]],
    blendCascade: [['till.ts'], sdk.graphChannels(graph, ['till.ts']), {}],
    blendEdges: [[{ edges, weight: 1 }]],
    buildCodeGraph: [facts, {}],
    checkOverlay: [graph, overlay],
    chunkFile: [files[0], { countTokens }],
    compareGraphs: [graph, graph, [{ path: 'till.ts', before: FILES['till.ts'], after: FILES['till.ts'] }], {}],
    copyAssets: [''],
    createGraph: [{ nodes: [{ id: 'a' }, { id: 'b' }], edges: [{ from: 'a', to: 'b', weight: 1, kind: 'uses' }] }],
    decodeSource: [new Uint8Array([97])],
    defineLanguage: [{ name: 'mine', extensions: ['.mine'], grammar: new Uint8Array(1), tags: '' }],
    exploreTool: [{ roots: [root] }],
    extendGraph: [graph, { nodes: [{ id: 'a' }] }],
    findHiddenCouplings: [graph, sdk.mineCoChange(commits), {}],
    findHotSpots: [graph, commits, {}],
    findImporters: [graph, 'till.ts', {}],
    findNode: [graph, 'open'],
    findPaths: [graph, 'run', 'open', {}],
    fitBudget: [['a'], { budget: 10, render: (items) => items.join() }],
    fitSkeleton: [graph, [node], { budget: 100 }],
    formatId: ['till.ts', 'Till'],
    fromGraphology: [sdk.toGraphology(graph)],
    graphChannels: [graph, ['till.ts']],
    indexHistory: [commits],
    languageOf: ['till.ts', {}],
    loadTokenizer: ['o200k_base'],
    mergeFacts: [facts, facts],
    openRepo: [root, { cache: false }],
    overlayFromScip: [graph, new Uint8Array(0), files],
    overlayFromTrace: [graph, '{}'],
    parseId: ['till.ts'],
    parseOverlay: [overlay],
    readGraph: [[JSON.stringify(data)]],
    renderAnswer: ['callers', sdk.findCallers(graph, 'open'), {}],
    renderExploration: [graph, sdk.planExploration(graph, 'run open'), { sources }],
    renderSkeleton: [graph, [node], {}],
    renderSymbol: [graph, node, { sources }],
    serializeGraph: [graph, 'dot'],
    updateCodeGraph: [graph, facts, {}],
  }
  const methods = {
    ...each('check map refresh review watch', {}),
    ...each('cascade expand explore locate outline search show', 'till.ts', {}),
    addOverlay: ['trace', join(root, 'till.ts'), {}],
    changes: ['HEAD'],
    read: [['till.ts']],
    removeOverlay: ['absent'],
  }
  const measures = {
    ...each('measureFlows measureIssues', root, [], {}),
    compare: [{ map: { fill: 1 } }, { map: { fill: { min: 1 } } }],
    measureHistory: [root, { cases: [] }],
    measureMap: [join(root, 'absent'), '.'],
    mineCases: [root, 1, 'HEAD'],
    parseCallTruth: [''],
    scoreCalls: [[], data],
    typescriptCallTruth: [root, []],
  }
  expect(Object.keys({ ...sdk, ...bench }).filter((name) => !(name in { ...functions, ...measures }))).toEqual([
    'CodemapError',
    'exportSchema',
  ])
  return [
    [sdk, functions],
    [repo, methods],
    [bench, measures],
    [tool, { execute: [{ query: 'open' }, {}], withRepo: [undefined, () => {}, {}] }],
    [sdk.indexHistory(commits), { channelsFrom: [['till.ts']], channelsFor: ['open'] }],
    [{ readCommits, readWithoutGit }, each('readCommits readWithoutGit', root, {})],
    [
      { countTokens, rank: sdk.anchoredPageRank(edges) },
      { countTokens: ['open'], rank: [{ 'till.ts': 1 }] },
    ],
    ...[graph, sdk.importGraph(data), sdk.extendGraph(graph, {})].map((owner) => [owner, lookups]),
  ]
}

/** The error of a call, if any, once its result has been awaited and read. */
async function errorOf(owner, name, args) {
  try {
    const result = await owner[name](...args)
    if (typeof result?.next === 'function') Array.from(result)
    await result?.close?.()
    return undefined
  } catch (error) {
    return error
  }
}

test('a wrong argument or option never throws anything but a CodemapError', async () => {
  const root = makeRepository()
  commit(root, 'Open the till', FILES)
  const absent = join(makeFolder(), 'absent')
  const junk = [undefined, null, true, 7, -1.5, Number.NaN, absent, Symbol('junk'), () => 7, [], [null], [7], [{}], {}]
  junk.push({ junk: 7 }, new Map([[7, null]]), Promise.resolve())
  vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => vi.restoreAllMocks())
  let state = 1
  const isDrawn = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return state < 2 ** 31
  }

  const escaped = new Map()
  const unchecked = []
  for (const [owner, calls] of await goodCalls(root)) {
    for (const [name, good] of Object.entries(calls)) {
      // The remedy for options that are no object lists them all.
      const refusal = await errorOf(owner, name, good.with(-1, 7))
      const options = /^the options of .*; pass \{ (.*) \}$/.exec(refusal?.message)?.[1].split(', ') ?? []
      const slots = [
        ...good.map((_, at) => [at, (value) => good.with(at, value)]),
        ...options.map((option) => [option, (value) => good.with(-1, { ...good.at(-1), [option]: value })]),
      ]
      for (const [slot, put] of slots) {
        if (!(await errorOf(owner, name, put(Symbol('junk'))))) unchecked.push(`${name} ${slot}`)
        // With no root, or with a good folder, these would read the current folder or write a hundred megabytes.
        const isSafe = (value) =>
          !(slot === 'roots' || (slot === 0 && /^(openRepo|copyAssets)$/.test(name))) ||
          (value != null && value !== absent)
        for (const value of junk.filter(isSafe).filter(isDrawn)) {
          const error = await errorOf(owner, name, put(value))
          if (error && !(error instanceof sdk.CodemapError))
            escaped.set(`${name} ${slot}`, `junk[${junk.indexOf(value)}]: ${error}`)
        }
      }
    }
  }
  expect(Object.fromEntries(escaped)).toEqual({})
  expect(unchecked).toEqual(['validateExport 0', 'execute 1'])
})

test('an error names the argument, what it was, and what to pass', async () => {
  const opening = sdk.openFiles(files)
  expect(() => sdk.findCallers(opening, 'open')).toThrow(
    'graph must be a code graph, got a promise, which must be awaited; pass repo.graph',
  )
  await expect((await opening).search('open', { exact: 'yes' })).rejects.toMatchObject({
    code: 'invalid-argument',
    message: 'exact must be true or false, got "yes"; pass true',
  })
})

test('an unknown option warns once, names the right one, and changes nothing', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const repo = await sdk.openFiles(files, { excludes: ['till.ts'] })
  const whole = await repo.map({ budget: null })
  for (const _ of [1, 2]) expect(await repo.map({ maxTokens: 5 })).toEqual(whole)
  await repo.cascade('till.ts', { budget: 100, colour: 'red' })
  expect(warn.mock.calls.flat()).toEqual([
    'codemap: openFiles has no option "excludes", and ignores it; use exclude',
    'codemap: map has no option "maxTokens", and ignores it; use budget',
    expect.stringMatching(/^codemap: cascade has no option "colour", and ignores it; its options are budget, channels/),
  ])
})
