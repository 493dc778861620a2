import { mergeFacts } from '@codemap/core'
import { extractFiles } from '@codemap/extract'
import { buildCodeGraph, exportGraph, fromGraphology, toGraphology, updateCodeGraph } from '@codemap/graph'
import { describe, expect, test } from 'vitest'
import { randomEditor } from '../../../tooling/edits.js'
import { filesOf } from '../../../tooling/fixture.js'
import c from './scenarios/c.js'
import cpp from './scenarios/cpp.js'
import csharp from './scenarios/csharp.js'
import go from './scenarios/go.js'
import java from './scenarios/java.js'
import kotlin from './scenarios/kotlin.js'
import models from './scenarios/models.js'
import php from './scenarios/php.js'
import python from './scenarios/python.js'
import ruby from './scenarios/ruby.js'
import rust from './scenarios/rust.js'
import swift from './scenarios/swift.js'
import typescript from './scenarios/typescript.js'
import unannotated from './scenarios/unannotated.js'

const factsOf = (entries) => extractFiles([...entries].map(([path, text]) => ({ path, text })))
const bytes = (graph) => JSON.stringify(exportGraph(graph))

async function update(graph, change) {
  const entries = Object.entries(change)
  const removed = entries.filter(([, text]) => text === null).map(([path]) => path)
  const resolved = []
  const facts = await factsOf(entries.filter(([, text]) => text !== null))
  return { graph: updateCodeGraph(graph, facts, { removed, onResolve: (path) => resolved.push(path) }), resolved }
}

/** The files that `change` resolves again, once it is checked against a rebuild. */
async function resolvedBy(files, change) {
  const before = buildCodeGraph(await factsOf(Object.entries(files)))
  const exported = bytes(before)
  const { graph, resolved } = await update(before, change)
  const now = Object.entries({ ...files, ...change }).filter(([, text]) => text !== null)
  expect(bytes(graph)).toBe(bytes(buildCodeGraph(await factsOf(now))))
  expect(bytes(before)).toBe(exported)
  return resolved
}

test.each(
  Object.entries({ typescript, python, java, go, rust, kotlin, swift, csharp, c, cpp, ruby, php, unannotated, models }),
)('after each of a run of random edits to %s, an update equals a rebuild', async (_, fixtures) => {
  for (const [seed, fixture] of Object.values(fixtures).entries()) {
    const files = new Map(filesOf(fixture).map(({ path, text }) => [path, text]))
    const extracted = new Map()
    const allFacts = async () => {
      // Facts depend on their own file alone, so a rebuild need not parse the others again.
      for (const [path, text] of files)
        if (extracted.get(path)?.text !== text) extracted.set(path, { text, facts: await factsOf([[path, text]]) })
      return mergeFacts(await factsOf([]), ...[...files.keys()].map((path) => extracted.get(path).facts))
    }
    let graph = buildCodeGraph(await allFacts())
    const edit = randomEditor(files, seed)
    for (let step = 0; step < 25; step++) {
      const change = edit()
      graph = (await update(graph, change)).graph
      expect(bytes(graph), JSON.stringify(change)).toBe(bytes(buildCodeGraph(await allFacts())))
    }
  }
})

describe('what is resolved again', () => {
  test.each([
    [
      'till.ts',
      (body) => `export class Till {\n  open(): void {${body}}\n  shut() {}\n}`,
      'const ring = () => this.shut(); ring()',
      { 'shop.ts': "import { Till } from './till'\nnew Till().open()\nnew Till().shut()" },
    ],
    [
      'till.py',
      (body) => `class Till:\n  def open(self):\n    pass${body}\n  def shut(self): pass`,
      '\n    other = Till()\n    other.shut()',
      { 'shop.py': 'from till import Till\nTill().open()\nTill().shut()' },
    ],
    [
      'Till.java',
      (body) => `class Till {\n  void open() {${body}}\n  void shut() {}\n}`,
      'new Runnable() { public void run() { shut(); } }.run();',
      { 'Shop.java': 'class Shop { void run(Till till) { till.open(); till.shut(); } }' },
    ],
    [
      'till.go',
      (body) => `package a\ntype Till struct{}\nfunc (t Till) Open() {${body}}\nfunc (t Till) Shut() {}`,
      'other := t; other.Shut()',
      { 'shop.go': 'package a\nfunc run(t Till) { t.Open(); t.Shut() }' },
    ],
    [
      'src/till.rs',
      (body) => `pub struct Till;\nimpl Till {\n  pub fn open(&self) {${body}}\n  pub fn shut(&self) {}\n}`,
      'let other = self; other.shut();',
      { 'src/lib.rs': 'mod till;\nfn run(t: till::Till) { t.open(); t.shut(); }' },
    ],
  ])("for a function's body in %s, that file alone", async (path, till, body, others) => {
    expect(await resolvedBy({ ...others, [path]: till('') }, { [path]: till(body) })).toEqual([path])
  })

  const FILES = {
    'make.ts': 'class A { go() {} }\nclass B { go() {} }\nexport function make() { return new A() }\nexport let other',
    'uses-make.ts': "import { make } from './make'\nmake().go()",
    'uses-other.ts': "import { other } from './make'\nother()",
    'waits.ts': "import { later } from './make'\nlater()",
  }
  const edited = (from, to) => ({ 'make.ts': FILES['make.ts'].replace(from, to) })

  test('for a comment, nothing', async () => {
    expect(await resolvedBy(FILES, edited('class B', '// Two.\n\nclass B'))).toEqual([])
  })

  test('for a result that is inferred from a body, those who use it', async () => {
    expect(await resolvedBy(FILES, edited('new A', 'new B'))).toEqual(['make.ts', 'uses-make.ts'])
  })

  test('for a new caller or a new argument, the function whose parameter is inferred from it', async () => {
    const files = {
      'parts.py': 'class A:\n  def go(self): pass\nclass B:\n  def go(self): pass',
      'run.py': 'def run(thing): thing.go()',
      'main.py': 'from parts import A, B\nfrom run import run\ndef main():\n  pass',
    }
    const calling = (argument) => ({ 'main.py': files['main.py'].replace('pass', `run(${argument})`) })
    expect(await resolvedBy(files, calling('A()'))).toEqual(['main.py', 'run.py'])
    expect(await resolvedBy({ ...files, ...calling('A()') }, calling('B()'))).toEqual(['main.py', 'run.py'])
    expect(await resolvedBy({ ...files, ...calling('A()') }, { 'main.py': null })).toEqual(['run.py'])
  })

  test('for a new export, those who missed it', async () => {
    expect(await resolvedBy(FILES, edited('class A', 'export function later() {}\nclass A'))).toEqual([
      'make.ts',
      'waits.ts',
    ])
  })
})

describe('a barrel of over a hundred files', () => {
  const parts = Array.from({ length: 105 }, (_, at) => `part${at}`)
  const FILES = {
    ...Object.fromEntries(parts.map((name) => [`${name}.ts`, `export function ${name}() {}\nfunction own() {}`])),
    'index.ts': [...parts, 'absent'].map((name) => `export * from './${name}'`).join('\n'),
    'inner.ts': 'export function later() {}',
    'uses.ts': "import { part50 } from './index'\npart50()",
    'waits.ts': "import { later, own } from './index'\nlater()\nown()",
  }

  test.each([
    ['a new export', { 'part7.ts': 'export function later() {}' }, 'waits.ts', 'part7.ts#later'],
    ['a nearer namesake', { 'part7.ts': 'export function part50() {}' }, 'uses.ts', 'part7.ts#part50'],
    ['a new wildcard in a part', { 'part7.ts': "export * from './inner'" }, 'waits.ts', 'inner.ts#later'],
    ['a file that was missing', { 'absent.ts': 'export function later() {}' }, 'waits.ts', 'absent.ts#later'],
  ])('passes on %s', async (_, change, user, callee) => {
    const { graph } = await update(buildCodeGraph(await factsOf(Object.entries(FILES))), change)
    expect(graph.edgesFrom(user, ['invokes']).map(({ to }) => to)).toEqual([callee])
  })

  test('has only the users of a changed name resolved again', async () => {
    const change = { 'part50.ts': 'export class part50 {}\nfunction own() {}' }
    expect(await resolvedBy(FILES, change)).toEqual(['part50.ts', 'uses.ts'])
  })
})

test('a Go type that starts to embed the rarest method of an interface implements it', async () => {
  const files = {
    'store.go': 'package a\ntype Store interface { Close(); Get() }\ntype Base struct{}\nfunc (Base) Get() {}',
    'disk.go': 'package a\ntype Disk struct{}\ntype Other struct{}',
    'close.go': 'package a\nfunc (Disk) Close() {}\nfunc (Other) Close() {}',
  }
  const before = buildCodeGraph(await factsOf(Object.entries(files)))
  const { graph } = await update(before, { 'disk.go': files['disk.go'].replace('{}', '{ Base }') })
  expect(graph.edgesTo('store.go#Store', ['inherits']).map(({ from }) => from)).toEqual(['disk.go#Disk'])
})

test('an update refuses a graph without facts, and facts of another version', async () => {
  const facts = await factsOf([['a.ts', '']])
  const graph = buildCodeGraph(facts)
  expect(() => updateCodeGraph(fromGraphology(toGraphology(graph)), facts)).toThrow('pass one from buildCodeGraph')
  expect(() => updateCodeGraph(graph, { ...facts, version: 'other' })).toThrow('build it again')
  expect(() => updateCodeGraph(graph, facts, { removed: 'a.ts' })).toThrow('removed must be a list')
})
