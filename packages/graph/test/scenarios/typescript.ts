export default {
  imports: `
//- till.ts
export default class Till { open() {} }
export function close() {}
//- decoy.ts
export function close() {}
//- barrel.ts
export { default as Register } from './till.js'
export * from './loop'
//- loop.ts
export * from './barrel'
export * from './till'
//- setup.ts
console.log('loaded')
//- legacy.cjs
exports.wipe = function () {}
module.exports.sweep = () => exports.wipe()
//                                   ^ legacy.cjs#wipe
//- shop.ts
import './setup'
//     ^ imports setup.ts
import { Register, close as shut } from './barrel'
//                                      ^ imports barrel.ts & imports till.ts
import * as all from './barrel'
import { gone } from './nowhere'
const { sweep } = require('./legacy.cjs')
new Register().open()
//  ^ till.ts#Till
//             ^ till.ts#Till.open
shut()
// <- till.ts#close
all.close()
//  ^ till.ts#close
sweep()
// <- legacy.cjs#sweep
gone()
// <- unresolved
import('./till').then((loaded) => loaded.close())
//                                       ^ till.ts#close
`,

  layout: `
//- config/tsconfig.base.json
// Shared by the apps.
{ "compilerOptions": { "baseUrl": "..", "paths": { "@/*": ["apps/web/src/*"], }, }, }
//- apps/web/tsconfig.json
{ "extends": "../../config/tsconfig.base.json" }
//- apps/web/src/cart.ts
export function total() {}
//- apps/web/src/page.ts
import { total } from '@/cart'
import { round } from '@shop/money/math'
total()
// <- apps/web/src/cart.ts#total
round()
// <- libs/money/src/math/round.ts#default
//- apps/admin/tsconfig.json
{ "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }
//- apps/admin/lib/cart.ts
export function total() {}
//- apps/admin/page.ts
import { total } from '@/cart'
total()
// <- apps/admin/lib/cart.ts#total
//- libs/money/package.json
{ "name": "@shop/money", "exports": { "./math": { "types": "./dist/math/index.d.ts", "import": "./dist/math/index.js" } } }
//- libs/money/src/math/index.ts
export * from './all'
//- libs/money/src/math/all.ts
export { default as round } from './round'
//- libs/money/src/math/round.ts
export default () => 1
`,

  definitions: `
//- parts.tsx
import { memo } from 'react'
import { create } from 'zustand'
export function* count() {}
export const Badge = memo(() => <b />)
export const api = { users: { load() {} }, save: () => {} }
export const makeCart = () => ({ clear() {} })
export const useTill = create(() => ({ open: () => {} }))
export function outer(size = count()) {
//                           ^ parts.tsx#count
  const onClick = () => {}
  onClick()
  // <- parts.tsx#outer.onClick
}
export class Shop { stock = count() }
//                          ^ parts.tsx#count
//- old.js
function Till() { this.drawer = new Drawer() }
Till.prototype.open = function () { this.ring() }
//                                       ^ old.js#Till.ring
Till.prototype.ring = function () {}
class Drawer { constructor() { this.till = new Till() } pull() { this.till.open() } }
//                                                                         ^ old.js#Till.open
//- response.js
var res = Object.create(require('http').ServerResponse.prototype)
res.put = res.send = function () {}
res.json = function () { this.send(); this.put(); this.end() }
//                            ^ response.js#res.send
//                                         ^ response.js#res.put
//                                                     ^ external
require('./plugin')({})
// <- plugin.js#default
//- plugin.js
module.exports = function (options) {}
//- page.tsx
import { Badge, api, makeCart, useTill } from './parts'
const view = <Badge />
//            ^ parts.tsx#Badge
api.users.load()
//        ^ parts.tsx#api.users.load
api.save()
//  ^ parts.tsx#api.save
makeCart().clear()
//         ^ parts.tsx#makeCart.clear
useTill.getState().open()
//                 ^ parts.tsx#useTill.open
`,

  receivers: `
//- a.ts
class Till { open() {} static open() {} }
class Door { open() {} }
class Shop {
  constructor(private till: Till) {}
  get door() { return new Door() }
  async find(): Promise<Door | undefined> { return undefined }
  async run(door: Door) {
    door.open()
//       ^ a.ts#Door.open
    this.till.open()
//            ^ a.ts#Till.open
    Till.open()
//       ^ a.ts#Till.open~2
    this.door.open()
//            ^ a.ts#Door.open
    const found = await this.find()
    found?.open()
//         ^ a.ts#Door.open
  }
}
function bound(this: Door) { this.open() }
//                                ^ a.ts#Door.open
`,

  containers: `
//- a.ts
class Job { run() {} }
class Other { run() {} }
class Box<T> { constructor(readonly item: T) {} take(): T { return this.item } }
const first = <T>(items: T[]): T => items[0]
function work(jobs: Job[], byName: Map<string, Job>, table: Record<string, Job>) {
  for (const job of jobs) job.run()
//                            ^ a.ts#Job.run
  for (const [name, job] of byName) job.run()
//                                      ^ a.ts#Job.run
  jobs[0].run()
//        ^ a.ts#Job.run
  table.nightly.run()
//              ^ a.ts#Job.run
  first(jobs).run()
//            ^ a.ts#Job.run
  new Box(new Other()).take().run()
//                            ^ a.ts#Other.run
}
async function both(job: Promise<Job>, other: Promise<Other>) {
  const [first, second] = await Promise.all([job, other])
  second.run()
//       ^ a.ts#Other.run
}
`,

  callbacks: `
//- a.ts
class Job { run() {} owner() { return new User() } }
class User { run() {} }
interface Action { perform(job: Job): void }
function each(visit: (job: Job) => void) { visit(new Job()) }
//                                         ^ unresolved
function register<T extends Action>(action: T) {}
const named: Record<string, (job: Job) => void> = { daily: (job) => job.run() }
//                                                                      ^ a.ts#Job.run
each((job) => job.run())
//                ^ a.ts#Job.run
register({ perform: (job) => job.run() })
//         ^ overrides a.ts#Action.perform
//                               ^ a.ts#Job.run
const owners = [new Job()].map((job) => job.owner())
owners.forEach((user) => user.run())
//                            ^ a.ts#User.run
`,

  patterns: `
//- a.ts
class Till { open() {} }
class Door { open() {} }
const isTill = (thing: unknown): thing is Till => true
function either(part: Till | Door) {
  if (isTill(part)) part.open()
//                       ^ a.ts#Till.open
  if (Boolean(part)) part.open()
//                        ^ a.ts#Door.open & a.ts#Till.open
}
function visit(thing: unknown, { till }: { till: Till }, pair: [Till, Door]) {
  till.open()
//     ^ a.ts#Till.open
  const [_, door] = pair
  door.open()
//     ^ a.ts#Door.open
  const [/* a till, unused */, second] = pair
  second.open()
//       ^ a.ts#Door.open
  if (thing instanceof Till) thing.open()
//                                 ^ a.ts#Till.open
  if (!(thing instanceof Door)) return
  thing.open()
//      ^ a.ts#Door.open
}
`,

  inheritance: `
//- a.ts
interface Opens { open(): void }
class Base { ring() {} self(): this { return this } }
class Till extends Base implements Opens {
//                 ^ inherits a.ts#Base
//                                 ^ inherits a.ts#Opens
  open() { this.self().count() }
  // <- overrides a.ts#Opens.open
//                     ^ a.ts#Till.count
  ring() { super.ring() }
  // <- overrides a.ts#Base.ring
//               ^ a.ts#Base.ring
  count() {}
}
class Drawer { constructor() {} }
class Tray extends Drawer {}
//    ^ a.ts#Drawer.constructor
function use(thing: Opens) { thing.open() }
//                                 ^ a.ts#Opens.open
`,

  overloads: `
//- a.ts
class Till { open() {} }
class Door { open() {} }
function make(): Till
function make(name: string): Door
function make(name?: string): any {}
make().open()
// <- a.ts#make
//     ^ a.ts#Till.open
make('back').open()
// <- a.ts#make
//           ^ a.ts#Door.open
`,

  namesakes: `
//- stack.ts
export function push() {}
export enum Palette { Color }
//- a.ts
import * as stack from './stack'
import { Color } from 'paint'
stack.push()
//    ^ stack.ts#push
const items: number[] = []
items.push(1)
//    ^ external
Color()
// <- external
window.push()
//     ^ external
`,

  shadowing: `
//- store.ts
export class Store { save() {} }
export function notify() {}
//- a.ts
import { Store } from './store'
class Wrapper {
  store = new Store()
  save(notify: () => void) {
    this.store.save()
//             ^ store.ts#Store.save
    notify()
//  ^ unresolved
  }
}
`,

  guesses: `
//- seen.ts
export class Till { ring() {} shut() {} }
export class Door { shut() {} }
//- unseen.ts
export class Alarm { sound() {} }
//- a.ts
import { Till } from './seen'
class Wrapper { close(inner: any) { inner.close() } }
//                                        ^ unresolved
function poke(thing: any) {
  thing.ring()
//      ^ guessed seen.ts#Till.ring
  thing.shut()
//      ^ ambiguous
  thing.sound()
//      ^ unresolved
}
`,
}
