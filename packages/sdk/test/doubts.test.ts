import {
  findAffectedTests,
  findCallees,
  findCallers,
  findImpact,
  findPaths,
  openFiles,
  renderAnswer,
} from '@codemap/sdk'
import { expect, test } from 'vitest'
import { filesOf } from '../../../tooling/fixture.js'

const open = (fixture) => openFiles(filesOf(fixture))

const GARDEN = `
//- server/app.js
const app = express()
app.post('/api/v2/garden/beds', addBed)
app.get('/api/tools', listTools)
function addBed() { dig() }
function listTools() { axios.post(\`\${weather}/forecast\`) }
function dig() {}
//- web/page.js
function click() { save(); list() }
function save() { return fetch('/old/beds', { method: 'POST' }) }
function list() {
  fetch('https://elsewhere.example/beds')
  return fetch('/api/tools')
}
//- templates/bed.html
{% block body %}<form method="post" action="/gone"></form>{% endblock %}
//- tasks.py
def later(): app.send_task('prune')
`

test('with no path, the answer says where the flow leaves through something that matches nothing', async () => {
  const { graph } = await open(GARDEN)
  const text = (from, to) => renderAnswer('path', findPaths(graph, from, to))
  expect(text('click', 'dig')).toMatch(
    /^No known path.*\n1 sent and matched to no handler: request POST \/old\/beds at web\/page.js:2\n$/s,
  )
  expect(text('templates/bed.html', 'dig')).toContain('request POST /gone at templates/bed.html:1')
  expect(text('later', 'dig')).toContain('job at tasks.py:1')
  expect(text('click', 'listTools')).not.toContain('no handler')
  expect(renderAnswer('callees', findCallees(graph, 'save'))).toContain('POST /old/beds')
})

test('callers, impact and tests name the unmatched requests that may be for their route, and no others', async () => {
  const { graph } = await open(GARDEN)
  for (const answer of [findCallers(graph, 'addBed'), findImpact(graph, 'dig'), findAffectedTests(graph, 'dig')])
    expect(answer.looseEnds).toEqual([
      { from: 'web/page.js#save', file: 'web/page.js', line: 2, via: 'request', name: 'POST /old/beds' },
    ])
  expect(findCallers(graph, 'listTools').looseEnds).toBeUndefined()
})

test('callers and impact list what runs a symbol indirectly, at the line that sets it off', async () => {
  const { graph } = await open(`
//- run.ts
export function run(work) {
  work()
}
export function load() {}
//- main.ts
import { load, run } from './run'


run(load)
`)
  expect(renderAnswer('callers', findCallers(graph, 'load'))).toContain(
    'Run indirectly by\n  run.ts:2 run (argument)\n',
  )
  expect(renderAnswer('impact', findImpact(graph, 'load'))).toContain(' run.ts:2 run may call load (argument)\n')
})

test('the lines that spell a symbol and have no edge leave out comments, variables and what leads to a namesake', async () => {
  const repo = await open(`
//- beds.py
class Bed:
    def mulch(self): ...
class Tree:
    def mulch(self): ...
def known(bed: Bed, tree: Tree):
    bed.mulch()
    tree.mulch()
def by_name(bed):
    # Adds mulch.
    mulch = 1
    return getattr(bed, 'mulch')
def outside():
    compost.mulch()
import compost
//- jobs.yml
note: spread the mulch well
step: mulch
//- README.md
Call \`mulch\`.
`)
  const unlinked = await repo.unlinked('Bed.mulch')
  expect(renderAnswer('callers', { ...findCallers(repo.graph, 'Bed.mulch'), unlinked })).toMatch(
    /\n2 other lines spell mulch with no edge: beds.py:11, jobs.yml:2\n$/,
  )
})

test('a name that very many lines spell is said to be too common, and not to have no other uses', async () => {
  const repo = await open(`//- a.js\nfunction dig() {}\n${'list.push("dig")\n'.repeat(1001)}`)
  const text = renderAnswer('callers', { ...findCallers(repo.graph, 'dig'), unlinked: await repo.unlinked('dig') })
  expect(text).toMatch(/^No resolved callers.*Too many lines spell dig/s)
})

test('a path goes through overloads that a call cannot choose among, and says that it guessed', async () => {
  const { graph } = await open(`
//- A.java
class A {
  void read(Library library) { take(library.next()); }
  void take(String text) { store(); }
  void take(byte[] bytes) {}
  void store() {}
}
`)
  expect(renderAnswer('path', findPaths(graph, 'read', 'store'))).toMatch(/A.take\(String\) at line 2 \(guessed\)/)
})

test('a long impact has a line for each file of direct uses and counts the rest, unless it is asked for in full', async () => {
  const each = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('\n')
  const { graph } = await open(`
//- soil.ts
export function dig() {}
export function sow() { dig() }
export function plant() { dig() }
${each(8, (n) => `//- bed${n}.ts\nimport { sow } from './soil'\nfunction fill() { sow() }`)}
//- soil.test.ts
import { sow } from './soil'
${each(4, (n) => `function test${n}() { sow() }`)}
`)
  const answer = findImpact(graph, 'dig')
  const lines = renderAnswer('impact', answer).split('\n')
  expect(lines.slice(1, 4)).toEqual(['Depth 1', '  high soil.ts:2 sow, 3 plant calls it', 'Depth 2'])
  expect(lines[9]).toBe('  … 3 more, and 4 in tests; --full lists them')
  expect(renderAnswer('impact', answer, { full: true }).match(/ calls (dig|sow)/g)).toHaveLength(14)
})

test('where no path is known, the unresolved calls that may lead on are named, nearest first', async () => {
  const text =
    'function start(a) { step(a); a.turn() }\nfunction step(b) { b.wind() }\nclass Key { turn() {} wind() {} }\nclass Tap { turn() {} wind() {} }\nfunction end() {}\n'
  const { graph } = await openFiles([{ path: 'a.js', text }])
  expect(renderAnswer('path', findPaths(graph, 'start', 'end'))).toContain(
    '2 unresolved calls may lead on: turn() at a.js:1, wind() at a.js:2',
  )
  expect(findPaths(graph, 'start', 'step').stops).toBeUndefined()
})
