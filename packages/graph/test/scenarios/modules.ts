/** By the behaviour that each shows. */
export default {
  'a Rust function may be imported under the name of its module': `
//- Cargo.toml
[package]
name = "shop"
//- src/lib.rs
use crate::weigh::weigh;
mod weigh;
fn sell() { weigh(); }
//          ^ src/weigh.rs#weigh
//- src/weigh.rs
pub fn weigh() {}
`,

  'of two branches in a list of parameters, one counts': `
//- Till.cs
class Till {
  public void Ring(
#if FEATURE_SPAN
    long cents,
#else
    int cents,
#endif
    bool loud) {}
  void Sell(Till till) { till.Ring(1, true); }
//                            ^ Till.cs#Till.Ring
}
`,

  'the aliases of bundlers are read as data, each for its own package': `
//- a/package.json
{}
//- a/vite.config.ts
const shared = path.resolve(__dirname, 'src', 'shared')
export default defineConfig(() => ({
  resolve: { alias: { '@': fileURLToPath(new URL('./src', import.meta.url)), '@shared': shared, kit: '@x/kit', vue: 'vue/dist/vue.js' } },
}))
//- a/src/shared/money.js
export function toEuros() {}
//- a/src/main.js
import { toEuros as one } from '@/shared/money'
import { toEuros as two } from '@shared/money'
import { gone } from '@shared/gone'
import { tool } from 'kit'
import { h } from 'vue'
use(one(), two(), gone(), tool(), h())
//  ^ a/src/shared/money.js#toEuros
//         ^ a/src/shared/money.js#toEuros
//                ^ unresolved
//                        ^ kit/index.js#tool
//                                ^ external
//- kit/package.json
{ "name": "@x/kit" }
//- kit/index.js
export function tool() {}
//- b/package.json
{}
//- b/build/webpack.base.js
module.exports = { resolve: { alias: { '@': path.join(__dirname, '..', 'lib'), till$: \`\${__dirname}/../lib/shared/money.js\` } } }
//- b/vitest.config.js
export default { resolve: { alias: [{ find: /^~(.*)$/, replacement: './lib/$1' }, { find: 'cash', replacement: '/lib/shared' }] } }
//- b/vue.config.js
module.exports = { chainWebpack(config) { config.resolve.alias.set('parts', resolve('lib/shared')) } }
//- b/lib/shared/money.js
export function toEuros() {}
//- b/main.js
import { toEuros as one } from '@/shared/money'
import { toEuros as two } from 'till'
import { toEuros as three } from '~shared/money'
import { toEuros as four } from 'cash/money'
import { toEuros as five } from 'parts/money'
use(one(), two(), three(), four(), five())
//  ^ b/lib/shared/money.js#toEuros
//         ^ b/lib/shared/money.js#toEuros
//                ^ b/lib/shared/money.js#toEuros
//                         ^ b/lib/shared/money.js#toEuros
//                                 ^ b/lib/shared/money.js#toEuros
`,

  'SvelteKit and Nuxt have their aliases without their generated folders': `
//- kit/package.json
{ "devDependencies": { "@sveltejs/kit": "*" } }
//- kit/svelte.config.js
const config = { kit: { alias: { $widgets: 'src/widgets', '$parts/*': 'src/widgets/*' } } }
export default config
//- kit/tsconfig.json
{ "extends": "./.svelte-kit/tsconfig.json" }
//- kit/src/lib/index.ts
export function toEuros() {}
//- kit/src/widgets/Badge.svelte
<b>new</b>
//- kit/src/routes/+page.svelte
<script>
  import { goto } from '$app/navigation'
  import { toEuros } from '$lib'
  import { gone } from '$lib/gone'
  import Part from '$parts/Badge.svelte'
  import Badge from '$widgets/Badge.svelte'
  import Lost from './Lost.svelte'
  use(toEuros(), goto(), gone())
//    ^ kit/src/lib/index.ts#toEuros
//               ^ external
//                       ^ unresolved
</script>
<p><Badge /><Part /><Lost /></p>
//  ^ kit/src/widgets/Badge.svelte
//           ^ kit/src/widgets/Badge.svelte
//                   ^ unresolved
//- nuxt/nuxt.config.js
export default { srcDir: 'client/', alias: { cash: '~/lib/money' } }
//- nuxt/client/lib/money.ts
export function toEuros() {}
//- nuxt/client/pages/index.vue
<script setup>
import { useNuxtApp } from '#app'
import { toEuros as one } from '@/lib/money'
import { toEuros as two } from '~~/client/lib/money'
import { toEuros as three } from 'cash'
use(one(), two(), three(), useNuxtApp())
//  ^ nuxt/client/lib/money.ts#toEuros
//         ^ nuxt/client/lib/money.ts#toEuros
//                ^ nuxt/client/lib/money.ts#toEuros
//                         ^ external
</script>
`,

  'a file has the options of the config that takes it in': `
//- tsconfig.json
{ "files": [], "references": [{ "path": "./tsconfig.node.json" }, { "path": "./configs/web" }] }
//- tsconfig.node.json
{ "include": ["src"], "exclude": ["src/web"], "compilerOptions": { "paths": { "@/*": ["./src/main/*"] } } }
//- configs/web/tsconfig.json
{ "include": ["../../src/web/**/*.ts"], "compilerOptions": { "paths": { "@/*": ["../../src/web/*"] } } }
//- src/main/till.ts
export function open() {}
//- src/web/till.ts
export function open() {}
//- src/main/shop.ts
import { open } from '@/till'
open()
// <- src/main/till.ts#open
//- src/web/shop.ts
import { open } from '@/till'
open()
// <- src/web/till.ts#open
`,

  'a shared config speaks of the folder that extends it, and rootDirs merge folders': `
//- tsconfig.base.json
{ "compilerOptions": { "paths": { "own/*": ["\${configDir}/src/*"] }, "rootDirs": ["\${configDir}/src", "\${configDir}/made"] } }
//- shop/tsconfig.json
{ "extends": "../tsconfig.base.json" }
//- shop/made/deep/prices.ts
export function price() {}
//- shop/src/till.ts
export function open() {}
//- shop/src/deep/main.ts
import { open } from 'own/till'
import { price } from './prices'
use(open(), price())
//  ^ shop/src/till.ts#open
//          ^ shop/made/deep/prices.ts#price
`,

  'a config may extend a file of any name': `
//- tsconfig.json
{ "extends": "./config/paths" }
//- config/paths.json
{ "compilerOptions": { "baseUrl": "..", "paths": { "@app/*": ["src/*"] } } }
//- src/till.ts
export function open() {}
//- src/main.ts
import { open } from '@app/till'
open()
// <- src/till.ts#open
`,

  'declared types are global, and one that adds to the platform is not the whole of it': `
//- globals.d.ts
type Theme = { apply(): void }
interface Window { shop: Theme }
//- more.d.ts
export {}
declare global { interface Till { open(): void } }
//- main.tsx
function run(theme: Theme, till: Till, view: Window) {
//                  ^ globals.d.ts#Theme
  view.open(till.open())
//     ^ external
//               ^ more.d.ts#Till.open
}
const Box = styled.div<{
  pick: () => Theme
//            ^ globals.d.ts#Theme
}>\`color: \${run()}\`
//          ^ main.tsx#run
`,

  'what is declared on the window is followed, and a type may name a package without ending the globals': `
//- bus.ts
export class Bus { emit() {} }
//- window.d.ts
import { Bus } from './bus'
declare global { interface Window { $bus: Bus } }
//- globals.d.ts
type Theme = { modal: typeof import('bootstrap').Modal }
//- page.ts
export function run(theme: Theme) {
//                         ^ globals.d.ts#Theme
  window.$bus.emit()
//            ^ bus.ts#Bus.emit
  window.$other.emit()
//              ^ external
}
`,

  'an import that looks local and finds nothing is unresolved': `
//- package.json
{ "imports": { "#kit": "@x/kit", "#components": "./kit/main.js", "#pad": "left-pad", "#own/*": "./src/*.js" }, "dependencies": { "lib": "*" } }
//- tsconfig.json
{ "compilerOptions": { "baseUrl": "src", "paths": { "@app/*": ["*"], "*": ["types/*"], "old": ["../node_modules/new"] } } }
//- kit/package.json
{ "name": "@x/kit", "exports": "./main.js" }
//- kit/main.js
export function tool() {}
//- src/parts/one.ts
//- src/lib/one.ts
//- src/main.ts
import { tool } from '#kit'
import { tool as same } from '#components'
import { pad } from '#pad'
import { one } from '#own/gone'
import { two } from '@app/gone'
import { three } from 'parts/gone'
import { four } from '~/gone'
import { five } from 'lib/part'
import { six } from 'old'
import { seven } from 'react'
use(tool(), same(), pad(), one(), two(), three(), four(), five(), six(), seven())
//  ^ kit/main.js#tool
//          ^ kit/main.js#tool
//                  ^ external
//                         ^ unresolved
//                                ^ unresolved
//                                       ^ unresolved
//                                                ^ unresolved
//                                                        ^ external
//                                                                ^ external
//                                                                       ^ external
`,

  'patterns and workers load files': `
//- pages/Home.vue
<template><b /></template>
//- pages/deep/Draft.vue
<template><b /></template>
//- words/en.js
export const hello = 1
//- crunch.js
export default function crunch() {}
//- public/offline.js
//- main.js
import Cruncher from './crunch?worker'
//                    ^ imports crunch.js
import.meta.glob(['./pages/**/*.{vue,jsx}', '!**/Draft.vue'])
//                 ^ imports pages/Home.vue
import.meta.glob('./pages/*.vue')
//               ^ guessed pages/Home.vue & imports pages/Home.vue
require.context('./words', false, /\\.js$/)
//              ^ guessed words/en.js#hello & imports words/en.js
const words = (language) => import(\`./words/\${language}.js\`)
//                                  ^ imports words/en.js
new Worker(new URL('./crunch.js', import.meta.url))
//                  ^ imports crunch.js
new SharedWorker('/offline.js')
//                ^ imports public/offline.js
fork(path.join(__dirname, 'crunch.js'))
//   ^ imports crunch.js
require(path.join(__dirname, 'crunch')).default()
//                                      ^ crunch.js#crunch
new Cruncher(new URL('crunch.js', location.href))
//  ^ external
//                    ^ none
`,

  'a lazy component leads to its default export, and a module that is handed on to all of them': `
//- Drawer.jsx
export default function Drawer() {}
export function spare() {}
//- Orders.jsx
export function Component() {}
export function loader() {}
//- main.jsx
import * as orders from './Orders'
const Late = React.lazy(() => import('./Drawer'))
//                                   ^ Drawer.jsx#Drawer & imports Drawer.jsx
const Named = lazy(() => import('./Drawer').then((all) => ({ default: all.spare })))
//                              ^ imports Drawer.jsx
//                                                                        ^ Drawer.jsx#spare
route({ component: () => import('./Drawer') })
//                              ^ Drawer.jsx#Drawer & imports Drawer.jsx
route({ lazy: () => import('./Orders') })
//                         ^ guessed Orders.jsx#Component & guessed Orders.jsx#loader & imports Orders.jsx
import('./Orders')
//     ^ imports Orders.jsx
orders.loader(orders[name])
// <- none
//            ^ guessed Orders.jsx#Component & guessed Orders.jsx#loader
`,

  'a Python namespace package joins its portions': `
//- a/pyproject.toml
//- a/src/acme/till/__init__.py
def open_till(): pass
//- b/pyproject.toml
//- b/src/acme/shop/__init__.py
import acme.till
from acme import till
from ..till import open_till
till.open_till(acme.till.open_till(), open_till())
#    ^ a/src/acme/till/__init__.py#open_till
#                        ^ a/src/acme/till/__init__.py#open_till
#                                     ^ a/src/acme/till/__init__.py#open_till
//- c/pyproject.toml
//- c/old/__init__.py
from pkgutil import extend_path
//- c/old/first.py
from old import second
second.run()
#      ^ d/old/second.py#run
//- d/pyproject.toml
//- d/old/__init__.py
from pkgutil import extend_path
//- d/old/second.py
def run(): pass
`,

  'inside a Python package, no sibling hides the standard library': `
//- app/__init__.py
//- app/tools/logging.py
def getLogger(): pass
//- app/tools/redis.py
import redis
def connect(): redis.connect()
#                    ^ external
//- app/tools/hours.py
def opening(): pass
//- app/tools/main.py
import hours, logging
from . import logging as own
logging.getLogger(own.getLogger(), hours.opening())
#       ^ external
#                     ^ app/tools/logging.py#getLogger
#                                        ^ app/tools/hours.py#opening
//- scripts/calendar.py
def month(): pass
//- scripts/run.py
import calendar
calendar.month()
#        ^ scripts/calendar.py#month
`,

  'a rename in a Cargo workspace holds for the crates that inherit it': `
//- Cargo.toml
[workspace.dependencies]
corelib = { package = "my-core", path = "a" }
//- a/Cargo.toml
[package]
name = "my-core"
[lib]
name = "heart"
//- a/src/lib.rs
pub fn beat() {}
//- b/Cargo.toml
[package]
name = "b"
[target.'cfg(unix)'.dependencies]
corelib.workspace = true
//- b/src/main.rs
fn main() { corelib::beat(); }
//                   ^ a/src/lib.rs#beat
//- c/Cargo.toml
[package]
name = "c"
[dependencies]
corelib = "1"
//- c/src/main.rs
fn main() { corelib::beat(); heart::beat(); }
//                   ^ external
//                                  ^ a/src/lib.rs#beat
`,
}
