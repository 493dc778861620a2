/**
 * What each argument and option of the public functions must be. A name means the same in every function, so one entry
 * serves them all. The tests go by shape, and deep enough to tell one kind of value from another.
 *
 * @module
 */
import { invalid, requireChoice, requireFraction, requirePositiveInteger } from '../require.js'

/** Throws `invalid-argument` unless the value will do. */
export type Shape = (name: string, value: unknown) => void
type Test = (value: unknown) => boolean

const isText: Test = (value) => typeof value === 'string'
const isNumber: Test = (value) => typeof value === 'number'
const isFunction: Test = (value) => typeof value === 'function'
const isObject = (value: unknown): value is Record<string | symbol, unknown> =>
  typeof value === 'object' && value !== null
const isList: Test = (value) => isObject(value) && Symbol.iterator in value
export const isRecord = (value: unknown): value is Record<string | symbol, unknown> =>
  isObject(value) && !(Symbol.iterator in value) && !(value instanceof Promise)

function either(...tests: Test[]): Test {
  return (value) => tests.some((test) => test(value))
}

function having(fields: Record<string, Test>): Test {
  const entries = Object.entries(fields)
  return (value) => isObject(value) && entries.every(([name, test]) => test(value[name]))
}

function arrayOf(test: Test): Test {
  return (value) => Array.isArray(value) && value.every(test)
}

/** Other iterables than these may be lazy or readable only once, so their items go untested. */
function iterableOf(test: Test): Test {
  return (value) =>
    Array.isArray(value) || value instanceof Set || value instanceof Map ? [...value].every(test) : isList(value)
}

function recordOf(test: Test): Test {
  return (value) => isRecord(value) && Object.values(value).every(test)
}

function shape(test: Test, wanted: string, example: string): Shape {
  return (name, value) => {
    if (!test(value)) throw invalid(name, wanted, value, example)
  }
}

const text = (example: string): Shape => shape(isText, 'a string', JSON.stringify(example))
const callback = (example: string): Shape => shape(isFunction, 'a function', example)
const number = (example: string): Shape => shape(isNumber, 'a number', example)
const texts = (example: string): Shape =>
  shape(either(isText, arrayOf(isText)), 'a string or a list of them', JSON.stringify([example]))
const choice =
  (...choices: string[]): Shape =>
  (name, value) =>
    requireChoice(name, value, choices)
/** Which numbers are in range is the function's to say, since some take `Infinity`. */
const count =
  (example: number): Shape =>
  (name, value) =>
    isNumber(value) || requirePositiveInteger(name, value, example)
const fraction =
  (example: number): Shape =>
  (name, value) =>
    requireFraction(name, value, example)
const flag = shape((value) => typeof value === 'boolean', 'true or false', 'true')

const isGraph = having({ node: isFunction, nodes: isFunction, edgesFrom: isFunction, symbolsIn: isFunction })
const isNode = having({ id: isText, file: isText, startLine: isNumber })
const isFile = having({ path: isText, text: isText })
const isCommit = having({ files: arrayOf(having({ path: isText })) })
const isFacts = having({
  files: arrayOf(having({ path: isText })),
  languages: recordOf(having({ traits: isObject, prelude: isObject })),
})
const isOverlay = having({ kind: isText, symbols: Array.isArray, entries: Array.isArray })
const isPlan = having({
  flows: arrayOf(arrayOf(having({ node: isNode }))),
  highlights: arrayOf(having({ node: isNode })),
  namesakes: arrayOf(isNode),
  blindSpots: Array.isArray,
})

const graph = shape(isGraph, 'a code graph', 'repo.graph, or the result of buildCodeGraph or createGraph')
const commits = shape(iterableOf(isCommit), 'a list of commits', 'the result of `await readCommits(root)`')
const edges = shape(isList, 'a list of edges', '[{ from, to, weight, kind }]')
const channels: Shape = (name, value) => {
  if (!isRecord(value))
    throw invalid(name, 'an object of lists of edges', value, '{ mine: [{ from, to, weight, kind }] }')
  for (const [channel, list] of Object.entries(value)) edges(`the channel "${channel}"`, list)
}
const scores = shape(
  either(isRecord, (value) => value instanceof Map),
  'an object or a Map of weights by id',
  '{ "src/till.ts": 1 }',
)
const sources = shape(having({ get: isFunction }), 'a Map of texts by path', 'new Map([[path, text]])')
const ids = shape(either(isText, iterableOf(isText)), 'a list of ids', '["src/till.ts"]')

export const ARGUMENTS = {
  after: graph,
  anchors: scores,
  base: graph,
  before: graph,
  blended: shape(iterableOf(having({ edges: isList })), 'a list of channels', '[{ edges, weight: 0.5 }]'),
  bytes: shape(ArrayBuffer.isView, 'a Uint8Array', 'the result of `readFileSync(path)`'),
  cases: shape(
    arrayOf(either(having({ truth: Array.isArray }), having({ key: Array.isArray }))),
    'a list of cases',
    'the parsed lines of a file of cases',
  ),
  channels,
  commits,
  count: count(200),
  edges,
  exported: shape(having({ nodes: Array.isArray, edges: Array.isArray }), '{ nodes, edges }', 'exportGraph(graph)'),
  facts: shape(isFacts, 'extracted facts', 'the result of `await extractFiles(...)`'),
  file: text('index.scip'),
  files: shape(iterableOf(isFile), 'a list of files', '[{ path, text }]'),
  folder: text('.'),
  graph,
  graphology: shape(having({ mapNodes: isFunction }), 'a graphology graph', 'the result of toGraphology'),
  id: text('src/till.ts#Till.open'),
  items: shape(either(isText, isList), 'a list', 'the items, best first'),
  kinds: texts('invokes'),
  name: text('open'),
  node: shape(either(isNode, arrayOf(isNode)), 'a node or a list of them', 'findNode(graph, name)'),
  overlay: shape(isOverlay, 'an overlay', 'the result of parseOverlay, overlayFromScip or overlayFromTrace'),
  overlays: shape(arrayOf(isOverlay), 'a list of overlays', '[overlay], or [] for none'),
  path: text('src/till.ts'),
  paths: texts('src/till.ts'),
  plan: shape(isPlan, 'a plan', 'the result of planExploration'),
  query: text('how is a till opened'),
  ref: text('HEAD'),
  reference: shape(having({ name: isText, count: isNumber }), 'a reference', 'the one that `weigh` is given'),
  repo: shape(having({ graph: isGraph, commits: isFunction }), 'a repository', '`await openRepo(root)`'),
  results: shape(recordOf(isRecord), 'an object of figures by subject', 'the parsed file of `--out`'),
  root: text('.'),
  seeds: ids,
  sources,
  symbol: text('Till.open'),
  symbols: texts('Till.open'),
  take: callback('(lesson) => {}'),
  targets: shape(recordOf(recordOf(isRecord)), 'an object of bounds by subject', '{ subject: { figure: { min: 1 } } }'),
  text: text('open'),
  truth: shape(
    arrayOf(having({ declarations: Array.isArray })),
    'a list of call sites',
    'the result of parseCallTruth',
  ),
  use: callback('(repo) => repo.map()'),
} satisfies Record<string, Shape>

export const OPTIONS = {
  accept: callback('(file) => true'),
  all: flag,
  around: texts('Till.open'),
  budget: count(4000),
  cache: shape((value) => value === 'read-only' || typeof value === 'boolean', 'true, false or "read-only"', 'false'),
  cacheDir: text('.codemap/cache'),
  cascades: number('200'),
  cases: ARGUMENTS.cases,
  changed: shape(arrayOf(isText), 'a list of paths', '["src/till.ts"]'),
  channels,
  commits,
  costs: shape(recordOf(isNumber), 'an object of numbers', '{ "src/till.ts": 120 }'),
  countTokens: callback('the result of `await loadTokenizer()`'),
  damping: number('0.85'),
  debounce: number('100'),
  depth: count(2),
  detail: choice('names', 'signatures'),
  diff: text('HEAD'),
  direction: choice('out', 'in', 'both'),
  edgeKinds: texts('invokes'),
  edges,
  encoding: choice('o200k_base', 'cl100k_base'),
  entryPoints: shape(isRecord, 'an object', '{ rules: [{ kind: "handler", name: "on*" }] }'),
  exact: flag,
  exclude: shape(arrayOf(isText), 'a list of patterns', '["fixtures/"]'),
  files: choice('source', 'all'),
  focus: ids,
  footer: callback('(keys) => ""'),
  format: text('text'),
  from: ARGUMENTS.id,
  fs: shape(isObject, 'a file system', 'the `fs` module'),
  full: flag,
  halfLife: number('200'),
  history: shape(having({ channelsFor: isFunction }), 'an index of history', 'indexHistory(commits)'),
  historyWeight: fraction(0.5),
  include: shape(arrayOf(isText), 'a list of patterns', '["src/"]'),
  includePublic: flag,
  known: commits,
  languages: shape(
    arrayOf(having({ name: isText, extensions: arrayOf(isText) })),
    'a list of languages',
    '[await defineLanguage({ … })]',
  ),
  level: text('file'),
  limit: count(20),
  locateGrammar: callback('(fileName) => url'),
  maxCharacters: count(24_000),
  maxFiles: count(30),
  mentioned: ids,
  minConfidence: fraction(0.8),
  minSupport: count(2),
  name: ARGUMENTS.name,
  nodeKinds: texts('function'),
  obligations: shape(isRecord, 'an object of rules', '{ coChange: [{ when, also }] }'),
  onError: callback('(error) => {}'),
  onProgress: callback('(progress) => {}'),
  onResolve: callback('(path) => {}'),
  onUpdate: callback('(update) => {}'),
  overloads: flag,
  path: text('src'),
  paths: texts('src'),
  personalization: scores,
  plugins: shape(Array.isArray, 'a list of plugins', '[{ name, version, files, read }]'),
  query: ARGUMENTS.query,
  ranker: callback('(graph) => rankSymbols(graph)'),
  rankers: shape(recordOf(isFunction), 'an object of functions', '{ mine: (question) => files }'),
  reach: flag,
  ref: ARGUMENTS.ref,
  regex: flag,
  removed: shape(arrayOf(isText), 'a list of paths', '["src/till.ts"]'),
  render: callback("(items) => items.join('\\n')"),
  // Bad roots have an error code of their own.
  roots: () => {},
  sections: shape(
    arrayOf(having({ title: isText, lines: arrayOf(isText) })),
    'a list of sections',
    '[{ title, lines }]',
  ),
  seen: shape(
    either(isText, iterableOf(isText)),
    'a string, or for a renderer a list of them',
    'the one of an earlier answer',
  ),
  signal: shape(having({ throwIfAborted: isFunction }), 'an AbortSignal', 'controller.signal'),
  sources,
  task: choice('understand', 'locate', 'impact', 'debug', 'change'),
  title: text('My project'),
  tolerance: number('1e-6'),
  total: number('the count of all symbols'),
  update: choice('always', 'once', 'never'),
  weigh: callback('aiderWeight'),
  weights: shape(recordOf(isNumber), 'an object of numbers', '{ mine: 1 }'),
  within: shape(arrayOf(isText), 'a list of paths', '["src"]'),
} satisfies Record<string, Shape>
