import { extractFiles } from '@codemap/extract'
import { describe, expect, test } from 'vitest'

const factsOf = async (path, text) => (await extractFiles([{ path, text }])).files[0]
const rows = ({ symbols }) =>
  symbols.map((s) => `${s.startLine}-${s.endLine} ${s.visibility} ${s.kind} ${s.qualifiedName}: ${s.signature}`)
const docs = ({ symbols }) => Object.fromEntries(symbols.filter((s) => s.doc).map((s) => [s.qualifiedName, s.doc]))
const imports = (facts) =>
  facts.imports.map(
    ({ specifier, names }) => `${specifier}: ${names.map(({ name, alias }) => (alias ? `${name} as ${alias}` : name))}`,
  )
const exported = (facts) => facts.exports.map(({ name, from }) => (from ? `${name} from ${from}` : name))
const calls = ({ references, symbols }) =>
  references
    .filter(({ kind }) => /call|construct|inherit/.test(kind))
    .map((r) => `${symbols[r.owner]?.name} ${r.kind} ${r.receiver ? `${r.receiver}.` : ''}${r.name}`)

describe('TypeScript', () => {
  test('symbols have their kind, range, visibility, whole signature and doc', async () => {
    const facts = await factsOf(
      'a.ts',
      `/** A cash register. */
@Tracked()
export class Till<T> extends Base {
  #count = 0
  constructor(private readonly queue: Queue) { super() }
  /**
   * Opens it.
   */
  protected async open(
    amount: number, // in cents
    note?: { text: string },
  ): Promise<void> {
    if (amount > 0 && note) this.queue.pending().run('secret')
  }
}
export type Coin = Base & { cents: number }
const PASSWORD: string = 'hunter2'
function add(a: number): number
function add(a: any) { const inner = () => {} }
export { add }
enum Mode { Fast = 1 }
namespace Tools { export const size = 1 }
`,
    )
    expect(rows(facts)).toEqual([
      '2-15 public class Till: export class Till<T> extends Base',
      '4-4 private field Till.#count: #count',
      '5-5 public constructor Till.constructor: constructor(private readonly queue: Queue)',
      '5-5 private field Till.queue: private readonly queue: Queue',
      '9-14 protected method Till.open: protected async open(amount: number, note?: { text: string }): Promise<void>',
      '16-16 public type Coin: export type Coin = Base & {…}',
      '16-16 public field Coin.cents: cents: number',
      '17-17 private constant PASSWORD: const PASSWORD: string',
      '19-19 public function add: function add(a: any)',
      '19-19 local function add.inner: const inner = () =>',
      '21-21 private enum Mode: enum Mode',
      '21-21 public variant Mode.Fast: Fast',
      '22-22 private module Tools: namespace Tools',
      '22-22 public constant Tools.size: export const size',
    ])
    expect(docs(facts)).toEqual({ Till: 'A cash register.', 'Till.open': 'Opens it.' })
    expect(facts.symbols[8].declarations).toEqual([
      { startLine: 18, endLine: 18, signature: 'function add(a: number): number' },
    ])
    expect(facts.symbols[4].complexity).toBe(3)
    expect(calls(facts)).toEqual([
      'Till call Tracked',
      'Till inherit Base',
      'constructor construct super',
      'open call this.queue.pending',
      'open call this.queue.pending().run',
    ])
    expect(JSON.stringify(facts)).not.toMatch(/hunter2|secret/)
  })

  test('every form of import and export is listed', async () => {
    const facts = await factsOf(
      'a.ts',
      `import a, { b as c, type D } from './a'
import * as e from './e'
import './f'
import g = require('./g')
const { h } = require('./h')
const later = () => import('./i')
export * from './j'
export * as k from './k'
export { l as m } from './l'
export default function () {}
export const { n, o: [p] } = a
// import './comment'
const text = "require('./string')"
`,
    )
    expect(imports(facts)).toEqual([
      './a: default as a,b as c,D',
      './e: * as e',
      './f: ',
      './g: * as g',
      './h: h',
      './i: *',
      './j: *',
      './k: * as k',
      './l: l as m',
    ])
    expect(exported(facts)).toEqual(['* from ./j', 'k from ./k', 'm from ./l', 'default', 'n', 'p'])
  })

  test('members that only line breaks separate stay apart in a signature', async () => {
    const { symbols } = await factsOf('a.ts', 'function f(o: {\n  a: string\n  b?:\n    | 1\n    | 2\n}) {}')
    expect(symbols[0].signature).toBe('function f(o: { a: string; b?: | 1 | 2 })')
  })

  test('a file that only exports settings is not empty', async () => {
    expect(rows(await factsOf('a.config.js', 'module.exports = { port: 80 }'))).toEqual([
      '1-1 public constant default: module.exports',
    ])
    expect(rows(await factsOf('a.config.mjs', 'export default { port: 80 }'))).toEqual([
      '1-1 public constant default: export default',
    ])
  })
})

test('Python', async () => {
  const facts = await factsOf(
    'a.py',
    `import os.path as p, sys
from ..shop import (a as b, c)
from . import *
__all__ = ["Till"]
LIMIT: int = 3
class Till(Base):
    """A cash register.

    Holds coins.
    """
    @staticmethod
    async def open(
        amount: int,  # in cents
    ) -> None:
        def inner(): pass
    def __init__(self):
        self._queue = Queue()
`,
  )
  expect(rows(facts)).toEqual([
    '4-4 public variable __all__: __all__',
    '5-5 public constant LIMIT: LIMIT: int',
    '6-17 public class Till: class Till(Base)',
    '11-15 public method Till.open: async def open(amount: int) -> None',
    '15-15 local function Till.open.inner: def inner()',
    '16-17 public constructor Till.__init__: def __init__(self)',
    '17-17 private field Till._queue: _queue',
  ])
  expect(docs(facts)).toEqual({ Till: 'A cash register.\n\nHolds coins.' })
  expect(imports(facts)).toEqual(['os.path: * as p', 'sys: * as sys', '..shop: a as b,c', '.: *'])
  expect(exported(facts)).toEqual(['Till'])
})

test('Java', async () => {
  const facts = await factsOf(
    'Till.java',
    `package shop;
import java.util.*;
import static shop.Tools.wipe;
/** A cash register. */
public class Till implements Opens {
  private static final int A = 1, B = 2;
  @Override
  public <T> void open(Map.Entry<String, T> entry,
      int[] codes) throws IOException {}
  void open() { queue.pending().run(); }
  interface Drawer { void pull(); }
}
`,
  )
  expect(rows(facts)).toEqual([
    '5-12 public class Till: public class Till implements Opens',
    '6-6 private constant Till.A: private static final int A',
    '6-6 private constant Till.B: private static final int B',
    '7-9 public method Till.open(Entry,int[]): public <T> void open(Map.Entry<String, T> entry, int[] codes) throws IOException',
    '10-10 internal method Till.open(): void open()',
    '11-11 internal interface Till.Drawer: interface Drawer',
    '11-11 public method Till.Drawer.pull: void pull()',
  ])
  expect(docs(facts)).toEqual({ Till: 'A cash register.' })
  expect(imports(facts)).toEqual(['java.util: *', 'shop.Tools: wipe'])
  expect(calls(facts)).toEqual(['Till inherit Opens', 'open call queue.pending', 'open call queue.pending().run'])
})

test('Go', async () => {
  const facts = await factsOf(
    'till.go',
    `package shop
import ( f "fmt"; _ "embed"; "net/http" )
// Till is a cash register.
// It holds coins.
type Till struct {
	Count int // not a doc
	queue []Job
}
func (t *Till) Open(
	amount int,
) (ok bool, err error) { return }
func (d Door) shut() {}
const Limit = 3
`,
  )
  expect(rows(facts)).toEqual([
    '5-8 public struct Till: type Till struct',
    '6-6 public field Till.Count: Count int',
    '7-7 internal field Till.queue: queue []Job',
    '9-11 public method Till.Open: func (t *Till) Open(amount int) (ok bool, err error)',
    '12-12 internal method Door.shut: func (d Door) shut()',
    '13-13 public constant Limit: const Limit',
  ])
  expect(facts.symbols[3].parent).toBe(0)
  expect(docs(facts)).toEqual({ Till: 'Till is a cash register.\nIt holds coins.' })
  expect(imports(facts)).toEqual(['fmt: * as f', 'embed: ', 'net/http: * as http'])
  expect(exported(facts)).toEqual(['Till', 'Limit'])
})

test('Rust', async () => {
  const facts = await factsOf(
    'lib.rs',
    `pub use crate::{a::B as C, d::*};
/// A cash register.
#[derive(Clone)]
pub struct Till { pub(crate) count: u8 }
impl Till {
    pub fn open<T>(&self) -> T
    where
        T: Default,
    { todo!() }
}
impl Debug for Till { fn fmt(&self) {} }
impl Display for Till { fn fmt(&self) {} }
cfg_rt! {
    /// Starts it.
    fn start() {}
}
#[cfg(test)]
mod tests { fn check() {} }
`,
  )
  expect(rows(facts)).toEqual([
    '3-4 public struct Till: pub struct Till',
    '4-4 internal field Till.count: pub(crate) count: u8',
    '6-9 public method Till.open: pub fn open<T>(&self) -> T where T: Default',
    '11-11 public method Till.fmt(Debug): fn fmt(&self)',
    '12-12 public method Till.fmt(Display): fn fmt(&self)',
    '15-15 private function start: fn start()',
    '17-18 private module tests: mod tests',
    '18-18 private function tests.check: fn check()',
  ])
  expect(docs(facts)).toEqual({ Till: 'A cash register.', start: 'Starts it.' })
  expect(facts.symbols.filter((symbol) => symbol.test).map(({ name }) => name)).toEqual(['tests', 'check'])
  expect(imports(facts)).toEqual(['crate::a: B as C', 'crate::d: *'])
})

test('names that differ a little get distinct ids, which survive a blank line above', async () => {
  const text =
    'function open() {}\nfunction Open() {}\nfunction _open() {}\nclass A { open() {} }\nclass B { open() {} }\n'
  const names = async (source) => (await factsOf('a.js', source)).symbols.map((symbol) => symbol.qualifiedName)
  expect(await names(text)).toEqual(['open', 'Open', '_open', 'A', 'A.open', 'B', 'B.open'])
  expect(await names(`\n${text}`)).toEqual(await names(text))
})
