import { extractFiles } from '@codemap/extract'
import { buildCodeGraph, compareGraphs } from '@codemap/graph'
import { describe, expect, test } from 'vitest'
import { filesOf } from '../../../tooling/fixture.js'

/** `edit` gives for each path its new text, `null` to delete it, or pairs of what to replace and with what. */
async function compare(fixture, edit) {
  const before = new Map(filesOf(fixture).map(({ path, text }) => [path, text]))
  const after = new Map(before)
  for (const [path, change] of Object.entries<string | string[] | null>(edit)) {
    if (change === null) after.delete(path)
    else if (typeof change === 'string') after.set(path, change)
    else
      for (let at = 0; at < change.length; at += 2) {
        expect(after.get(path)).toContain(change[at])
        after.set(path, after.get(path).replace(change[at], change[at + 1]))
      }
  }
  const graphOf = async (files) =>
    buildCodeGraph(await extractFiles([...files].map(([path, text]) => ({ path, text }))))
  const edits = Object.keys(edit).map((path) => ({ path, before: before.get(path), after: after.get(path) }))
  return compareGraphs(await graphOf(before), await graphOf(after), edits)
}

const findings = async (fixture, edit) =>
  (await compare(fixture, edit)).findings.map(({ kind, file, line, message }) => `${kind} ${file}:${line} ${message}`)
const places = async (fixture, edit) => [
  ...new Set((await compare(fixture, edit)).findings.map(({ kind, file, line }) => `${kind} ${file}:${line}`)),
]
const changes = async (fixture, edit) =>
  (await compare(fixture, edit)).changes.map(({ kind, id, previous }) => [kind, previous, id].filter(Boolean).join(' '))

const TYPESCRIPT = `
//- till.ts
export interface Drawer {
  slide(): void
}
export class Till {
  float = 0
  open(key: string) {
    return key.length > 3 ? this.float : -1
  }
}
export function total(prices: number[]) {
  return prices.reduce((sum, price) => sum + price, 0)
}
//- shop.ts
import { type Drawer, Till, total } from './till'
const till = new Till()
till.open('brass')
total([1, 2])
export class Tray implements Drawer {
  slide() {}
}
`

describe('changes', () => {
  test('layout is no change', async () => {
    const layout = ['(prices: number[]) {', '(\n  prices: number[],\n)\n{', 'float = 0', 'float =  0;']
    expect(await changes(TYPESCRIPT, { 'till.ts': layout, 'shop.ts': ["'brass'", '"brass"'] })).toEqual([])
    expect(
      await changes('//- a.ts\nenum Coin { Penny, Pound }\n', { 'a.ts': 'enum Coin {\n Penny,\n Pound,\n}\n' }),
    ).toEqual([])
  })

  test('indentation is one where it has meaning', async () => {
    const code = '//- a.py\ndef pay(due):\n    if due:\n        ring()\n        close()\n'
    expect(await changes(code, { 'a.py': ['        close', '    close'] })).toEqual(['body a.py#pay'])
    expect(await changes(code, { 'a.py': 'def pay(due):\n  if due:\n    ring()\n    close()\n' })).toEqual([])
  })

  test('only the innermost symbol is listed, by how it differs', async () => {
    const edit = [
      '> 3',
      '> 4',
      'total(prices',
      'sumUp(prices',
      'float = 0',
      'float = 0\n  locked = true',
      'slide()',
      'slide(far: boolean)',
    ]
    expect(await changes(TYPESCRIPT, { 'till.ts': edit })).toEqual([
      'signature till.ts#Drawer.slide',
      'added till.ts#Till.locked',
      'body till.ts#Till.open',
      'renamed till.ts#total till.ts#sumUp',
    ])
  })

  test('a file and a function that moved are followed', async () => {
    const [till] = filesOf(TYPESCRIPT)
    expect(await changes(TYPESCRIPT, { 'till.ts': null, 'cash/box.ts': till.text })).toEqual([
      'moved till.ts cash/box.ts',
    ])
    const at = till.text.indexOf('export function')
    expect(await changes(TYPESCRIPT, { 'till.ts': till.text.slice(0, at), 'sums.ts': till.text.slice(at) })).toEqual([
      'added sums.ts',
      'moved till.ts#total sums.ts#total',
    ])
  })

  test('a route with a new path is renamed, and the routes that reach a change are given', async () => {
    const app = `//- app.py\nfrom flask import Flask\napp = Flask(__name__)\n@app.get('/beds')\ndef beds():\n    return []\n`
    const result = await compare(app, { 'app.py': ['/beds', '/plots'] })
    expect(result.changes).toContainEqual(
      expect.objectContaining({ kind: 'renamed', id: 'GET /plots', previous: 'GET /beds' }),
    )
    expect(result.routes.map(({ path }) => path)).toEqual(['/plots'])
  })
})

describe('broken', () => {
  test('a rename gives each use with its line and the new name', async () => {
    expect(await findings(TYPESCRIPT, { 'till.ts': ['total(', 'sumUp(', 'open(', 'unlock('] })).toEqual([
      'broken shop.ts:1 imports `total` from `./till`, but `total` was renamed to `sumUp` in till.ts',
      'broken shop.ts:3 `Till.open` was renamed to `unlock` in till.ts',
      'broken shop.ts:4 `total` was renamed to `sumUp` in till.ts',
    ])
  })

  test.each([
    ['its export is taken away', { 'till.ts': ['export function total', 'function total'] }],
    ['a barrel stops passing it on', { 'index.ts': ["export * from './till'\n", ''] }],
  ])('an import is broken when %s, though every symbol stays', async (_, edit) => {
    const fixture = `
//- till.ts
export function total() {
  return 1
}
//- lamp.ts
export const lamp = 1
//- index.ts
export * from './lamp'
export * from './till'
export const shop = 1
//- shop.ts
import { total } from './index'
total()
`
    expect(await places(fixture, edit)).toContain('broken shop.ts:1')
  })

  test('a Rust function that calls its namesake in the standard library overrides nothing', async () => {
    const fixture = `
//- Cargo.toml
[package]
name = "shed"
//- src/lib.rs
mod crates;
pub fn fill() -> crates::Crate { crates::Crate::with_capacity(3) }
//- src/crates.rs
#[derive(Debug, Default)]
pub struct Crate { pots: Vec<u8> }
impl std::fmt::Display for Crate {
    fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { Ok(()) }
}
impl Crate {
    pub fn with_capacity(count: usize) -> Crate { Crate { pots: Vec::with_capacity(count) } }
}
`
    expect(await places(fixture, { 'src/crates.rs': ['fn with_capacity', 'fn holding'] })).toEqual([
      'broken src/lib.rs:2',
    ])
  })

  test('an import that led nowhere is not broken by an edit, though its twin in an inner module leads somewhere', async () => {
    const fixture = `
//- Cargo.toml
[package]
name = "shed"
//- tests/all/main.rs
automod::dir!("tests/all");
//- tests/all/pots.rs
use super::helpers;
fn count() -> u8 { 1 }
mod inner {
    use super::count;
}
`
    expect(await places(fixture, { 'tests/all/pots.rs': ['{ 1 }', '{ 2 }'] })).toEqual([])
  })

  test('a rename that is carried through, or kept under an alias, breaks nothing', async () => {
    const renamed = ['total(', 'sumUp(']
    expect(await findings(TYPESCRIPT, { 'till.ts': renamed, 'shop.ts': ['total }', 'sumUp }', ...renamed] })).toEqual(
      [],
    )
    expect(
      await findings(TYPESCRIPT, { 'till.ts': ['function total(', '{ sumUp as total }\nfunction sumUp('] }),
    ).toEqual([])
  })

  test('a deleted file takes the calls of its methods with it, unless a package replaces it', async () => {
    expect(await places(TYPESCRIPT, { 'till.ts': null })).toEqual(
      [1, 2, 3, 4, 5].map((line) => `broken shop.ts:${line}`),
    )
    expect(await findings(TYPESCRIPT, { 'till.ts': null, 'shop.ts': ['./till', 'tills'] })).toEqual([])
  })

  test('an export or an import that was taken away', async () => {
    expect(await places(TYPESCRIPT, { 'till.ts': ['export function', 'function'] })).toEqual([
      'broken shop.ts:1',
      'broken shop.ts:4',
    ])
    expect(await findings(TYPESCRIPT, { 'shop.ts': [', total }', ' }'] })).toEqual([
      'broken shop.ts:4 `total` is no longer in scope here; it is in till.ts',
    ])
  })

  test('a new parameter breaks calls only if it is required', async () => {
    expect(await findings(TYPESCRIPT, { 'till.ts': ['key: string', 'key: string, clerk: string'] })).toEqual([
      'broken shop.ts:3 calls `Till.open` without `clerk`; it is now `open(key: string, clerk: string)`',
    ])
    expect(await findings(TYPESCRIPT, { 'till.ts': ['key: string', 'key: string, clerk?: string'] })).toEqual([])
    expect(await places(TYPESCRIPT, { 'till.ts': ['float = 0', 'constructor(public float: number) {}'] })).toEqual([
      'broken shop.ts:2',
    ])
    const typed = "//- a.ts\nexport const ring: Bell = (bell) => {}\n//- b.ts\nimport { ring } from './a'\nring(1)\n"
    expect(await places(typed, { 'a.ts': ['(bell', '(bell, times'] })).toEqual([])
    const script = "//- a.js\nexport function ring(bell) {}\n//- b.js\nimport { ring } from './a.js'\nring(1)\n"
    expect(await places(script, { 'a.js': ['bell', 'bell, times'] })).toEqual([])
    expect(await places(script, { 'a.js': ['bell', ''] })).toEqual(['missing b.js:2'])
  })

  test('an implementation that lacks a new member', async () => {
    expect(
      await findings(TYPESCRIPT, { 'till.ts': ['slide(): void', 'slide(): void\n  lock(): void\n  oil?(): void'] }),
    ).toEqual(['broken shop.ts:5 `Tray` lacks `lock(): void`, which `Drawer` requires'])
  })

  test('a request for a route that is gone, until it follows', async () => {
    const code = `
//- app.py
from flask import Flask
app = Flask(__name__)
@app.get('/api/beds')
def beds():
    return []
//- page.js
export const load = () => fetch('/api/beds')
`
    const path = ['/beds', '/plots']
    expect(await findings(code, { 'app.py': path })).toEqual([
      'broken page.js:1 asks for `GET /api/beds`, which is now `GET /api/plots`',
    ])
    expect(await findings(code, { 'app.py': path, 'page.js': path })).toEqual([])
    expect(await places(code, { 'app.py': ["@app.get('/api/beds')\n", ''] })).toEqual(['broken page.js:1'])
    expect(await places(code, { 'app.py': ['@app.get(', '@serve(app, '] })).not.toContain('broken page.js:1')
  })

  test('a file that stops parsing is said to be unchecked', async () => {
    const result = await compare(TYPESCRIPT, { 'till.ts': ['export function total', 'export funtcion total'] })
    expect(result.findings).toEqual([])
    expect(result.notes).toEqual([expect.stringContaining('till.ts was not checked')])
  })

  test('Python: keywords, abstract methods, and overrides of a library', async () => {
    const code = `
//- till.py
from abc import ABC, abstractmethod
from django.db import models
class Drawer(ABC):
    @abstractmethod
    def slide(self): ...
class Sale(models.Model):
    def save(self):
        super().save()
    def refund_all(self, reason):
        return [line.refund(reason) for line in self.lines]
//- shop.py
from till import Drawer, Sale
Sale().save()
Sale().refund_all(reason='torn')
class Tray(Drawer):
    def slide(self): pass
`
    expect(await places(code, { 'till.py': ['    def save(self):\n        super().save()\n', ''] })).toEqual([])
    expect(await places(code, { 'till.py': ['refund_all', 'give_back'] })).toEqual(['broken shop.py:3'])
    expect(await places(code, { 'till.py': ['self, reason', 'self, why'] })).toEqual(['broken shop.py:3'])
    expect(await places(code, { 'till.py': ['slide', 'glide'] })).toEqual(['broken shop.py:4'])
    expect(await places(code, { 'till.py': null })).toEqual([1, 2, 3, 4].map((line) => `broken shop.py:${line}`))
  })

  test('Java: overloads, and classes of the same package', async () => {
    const code = `
//- shop/Till.java
package shop;
class Till {
  void open(String key) { System.out.println("opened with " + key); }
  void open(int code) { System.out.println(code); }
}
//- shop/Drawer.java
package shop;
interface Drawer { void slide(); }
//- shop/Shop.java
package shop;
class Shop implements Drawer {
  public void slide() {
    Till till = new Till();
    till.open("brass");
    till.open(7);
  }
}
`
    expect(await places(code, { 'shop/Till.java': ['open(String', 'unlock(String'] })).toEqual([
      'broken shop/Shop.java:5',
    ])
    expect(await places(code, { 'shop/Till.java': ['int code', 'int code, int tries'] })).toEqual([
      'broken shop/Shop.java:6',
    ])
    expect(await places(code, { 'shop/Till.java': ['String key', 'Object key'] })).toEqual([])
    expect(await places(code, { 'shop/Till.java': null })).toEqual(
      [4, 5, 6].map((line) => `broken shop/Shop.java:${line}`),
    )
    expect(await places(code, { 'shop/Drawer.java': ['slide();', 'slide(int far);'] })).toEqual([
      'broken shop/Shop.java:2',
    ])
    expect(await places(code, { 'shop/Drawer.java': ['slide();', 'slide(); default void oil() {}'] })).toEqual([])
  })

  test('Go: a type lacks a member only if it is used as the interface', async () => {
    const code = `
//- go.mod
module shop
//- drawer.go
package shop
type Drawer interface {
	Slide()
}
func min(a, b int) int { return a }
//- tray.go
package shop
type Tray struct{}
func (Tray) Slide() { min(1, 2) }
func NewDrawer() Drawer { return Tray{} }
type Sledge struct{}
func (Sledge) Slide() {}
`
    expect(await places(code, { 'drawer.go': ['Slide()', 'Slide()\n\tLock()'] })).toEqual(['broken tray.go:2'])
    expect(await places(code, { 'drawer.go': ['func min(a, b int) int { return a }\n', ''] })).toEqual([])
  })
})

test('what new code uses and nothing defines is missing from the file that should define it', async () => {
  const edit = [
    'total }',
    'total, refund }',
    "till.open('brass')",
    "till.open('brass')\ntill.audit()\ntill.open('tin', 2)",
  ]
  expect(await findings(TYPESCRIPT, { 'shop.ts': edit })).toEqual([
    'broken shop.ts:5 passes 2 arguments to `Till.open`; it is `open(key: string)`',
    'missing till.ts:1 does not export `refund`, which shop.ts:1 imports',
    'missing till.ts:4 `Till` has no `audit`, which shop.ts:4 uses',
    'missing till.ts:6 shop.ts:5 passes 2 arguments to `Till.open`; it is still `open(key: string)`',
  ])
})

test('a new option or attribute is missing from the function that knows the others', async () => {
  const code = `
//- sign.tsx
export function Sign({ caption, isLit }) {
  return <b className={isLit}>{caption}</b>
}
export function log(details) {}
//- shop.tsx
import { log, Sign } from './sign'
log({ shopName: 'Corner' })
export const front = <Sign caption="Open" isLit={true} />
`
  const edit = { 'shop.tsx': ['isLit=', 'blinkRate={2} isLit=', 'shopName', 'floorArea: 3, shopName'] }
  expect(await findings(code, edit)).toEqual(['missing sign.tsx:1 `Sign` has no `blinkRate`, which shop.tsx:3 passes'])
  expect(await findings(code, { ...edit, 'sign.tsx': ['isLit }', 'isLit, blinkRate }'] })).toEqual([])
})

test('bad arguments name the remedy', () => {
  expect(() => compareGraphs({} as never, {} as never, [])).toThrow(/buildCodeGraph/)
})
