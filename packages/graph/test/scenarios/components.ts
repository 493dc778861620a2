/** By the behaviour that each shows. */
export default {
  'a Vue template sees the names of its script, and its code is typed as any other': `
//- basket.ts
export class Line { cost() { return 1 } }
export class Basket { lines: Line[] = []; total() { return 1 } }
export function halve() {}
//- PriceTag.vue
<template><b><price-tag v-if="more" /></b></template>
//            ^ PriceTag.vue
//- Button.vue
<script setup>
function shake() {}
defineExpose({ shake })
</script>
//- Cart.vue
<template>
  <price-tag :cents="basket.total()" @click="pay" v-glow />
// ^ PriceTag.vue
//                          ^ basket.ts#Basket.total
//                                           ^ Cart.vue#pay
//                                                ^ Cart.vue#vGlow
  <button @click.stop="paid = true; maths.halve()">pay {{ first.cost() }}</button>
// ^ none
//                                        ^ basket.ts#halve
//                                                 ^ none
//                                                              ^ basket.ts#Line.cost
  <Button ref="till" :paid @close="$refs.till.shake()" :[paid]="1" />
// ^ Button.vue
//                    ^ Cart.vue#paid
//                                            ^ Button.vue#shake
//                                                       ^ Cart.vue#paid
  <li v-for="(pay, index) in basket.lines" :key="pay.id">{{ pay.cost() }}<br></li>
//                                               ^ none
//                                                              ^ basket.ts#Line.cost
  <v-card #default="{ paid }">{{ paid }}</v-card>
// ^ external
//                               ^ none
  <p v-pre>{{ paid }}</p>
//            ^ none
  <p :title="a > b ? '}}' : paid">{{ sum.cost() }}</p>
//                          ^ Cart.vue#paid
//                                       ^ basket.ts#Line.cost
</template>
<script setup lang="ts">
import { computed, ref } from 'vue'
import * as maths from './basket'
import { Basket, type Line } from './basket'
import Button from './Button.vue'
import PriceTag from './PriceTag.vue'
defineProps<{ first: Line }>()
const basket = ref(new Basket())
const sum = computed(() => basket.value.lines[0])
let paid = false
const vGlow = () => {}
const till = ref()
till.value.shake()
//         ^ Button.vue#shake
function pay() { basket.value.total() }
//                            ^ basket.ts#Basket.total
</script>
<style>p { color: v-bind(paid) }</style>
//                       ^ Cart.vue#paid
<docs>{{ paid }}</docs>
//       ^ none
`,

  'the options of a Vue component make one instance, with its mixins and its root': `
//- till.js
export class Till { open() {} }
export function ring() {}
//- mixins/socket.js
export default {
  data() { return { ready: false } },
  created() { this.connect() },
//                 ^ mixins/socket.js#default.methods.connect
  methods: { connect() {} },
}
//- main.js
import { createApp } from 'vue'
import socket from './mixins/socket'
import Badge from './Badge.vue'
createApp({ mixins: [socket] }).component('ShopBadge', Badge).directive('focus', focus)
function focus() {}
//- Badge.vue
<script>
export default { methods: { show() {} } }
</script>
//- Shop.vue
<template>
  <tag ref="tag" @click="save" :text="current.open()" v-focus />
// ^ Badge.vue
//                       ^ Shop.vue#default.methods.save
//                                    ^ Shop.vue#default.computed.current
//                                            ^ till.js#Till.open
//                                                    ^ main.js#focus
  <shop-badge @click="count(); $root.connect()" :sound="ring" />
// ^ Badge.vue
//                    ^ Shop.vue#default.setup.count
//                                   ^ mixins/socket.js#default.methods.connect
//                                                      ^ none
  <component is="Tag" />
//               ^ Badge.vue
</template>
<script>
import { defineComponent } from 'vue'
import Tag from './Badge'
import socket from './mixins/socket'
import { ring, Till } from './till'
export default defineComponent({
  components: { Tag },
  mixins: [socket],
  props: { ring: String, spare: Till },
  setup() {
    function count() {}
    return { count }
  },
  data: () => ({ till: new Till() }),
  computed: {
    current() { return this.till },
    other: { get() { return this.current }, set() { this.save() } },
//                                                       ^ Shop.vue#default.methods.save
  },
  watch: { till: { handler() { this.other.open() } } },
//                                        ^ till.js#Till.open
  mounted() { this.save(); this.connect(); this.spare.open() },
  // <- Shop.vue#default.mounted
//                 ^ Shop.vue#default.methods.save
//                              ^ mixins/socket.js#default.methods.connect
//                                                    ^ till.js#Till.open
  methods: {
    save() { this.$refs.tag.show(); this.$root.connect(); this.$emit('saved') },
//                          ^ Badge.vue#default.methods.show
//                                             ^ mixins/socket.js#default.methods.connect
//                                                             ^ external
  },
})
</script>
`,

  'a template may be in Pug, and a script in another file': `
//- shelf.js
import Row from './Row.vue'
export default { methods: { stock() {} } }
//- Row.vue
<template lang="pug">
ul.rows
  shelf(v-for="item in items", @click="pick(item)") {{ items }}
  // <- Shelf.vue
//                                     ^ Row.vue#pick
//                                          ^ none
//                                                     ^ Row.vue#items
  li {{ item }}
//      ^ Row.vue#item
</template>
<script setup>
import Shelf from './Shelf.vue'
const items = [], item = 1
function pick() {}
</script>
//- Shelf.vue
<template><p @click="stock" /></template>
//                   ^ shelf.js#default.methods.stock
<script src="./shelf.js"></script>
`,

  'a Pinia store has its actions, whichever way it is written': `
//- stores.ts
import { defineStore } from 'pinia'
export const useCart = defineStore('cart', {
  state: () => ({ count: 0 }),
  getters: { double() { return 2 } },
  actions: { add() { return this.double } },
//                               ^ stores.ts#useCart.getters.double
})
export const useUser = defineStore('user', () => {
  function leave() {}
  return { leave }
})
//- shop.ts
import { useCart, useUser } from './stores'
useCart().add()
//        ^ stores.ts#useCart.actions.add
useUser().leave()
//        ^ stores.ts#useUser.leave
`,

  'Svelte markup has blocks, directives and stores': `
//- basket.ts
import { writable } from 'svelte/store'
export class Line { cost() { return 1 } }
export const lines = writable<Line[]>([])
export async function latest() { return new Line() }
export function glow() {}
//- Chart.svelte
<svg></svg>
//- Row.svelte
<script>let { line } = $props()</script>
//- Cart.svelte
<script lang="ts">
  import { glow, latest, lines } from './basket'
  import Row from './Row.svelte'
  let line = $state(0)
  function pay() { $lines[0].cost() }
//                 ^ basket.ts#lines
//                           ^ basket.ts#Line.cost
</script>
{#each $lines as line, index (line.cost())}
//     ^ basket.ts#lines
//                                 ^ basket.ts#Line.cost
  {@const same = line}
  <Row {line} title="it's {same.cost()}" on:click={pay} />
// ^ Row.svelte
//      ^ none
//                              ^ basket.ts#Line.cost
//                                                 ^ Cart.svelte#pay
{:else}
  <p>Don't pay</p>
//         ^ none
{/each}
<input use:glow bind:line onblur={() => { if (line > 1) pay('}') }}>
//         ^ basket.ts#glow
//                   ^ Cart.svelte#line
//                                                      ^ Cart.svelte#pay
{#await latest()}…{:then found}{found.cost()}{/await}
//                                    ^ basket.ts#Line.cost
{#await import('./Chart.svelte') then chart}<chart.default />{/await}
//              ^ imports Chart.svelte
//                                                 ^ Chart.svelte
{#snippet cell(pay)}{pay}{/snippet}
//                   ^ none
{#if line}{@html pay()}{:else if line}<svelte:component this={Row} />{/if}
//               ^ Cart.svelte#pay
//                               ^ Cart.svelte#line
//                                                            ^ Row.svelte
`,

  'an Astro file has code in its front matter, its markup and its scripts': `
//- money.ts
export function toEuros(cents: number) { return cents / 100 }
//- Card.astro
---
interface Props { price: number }
//        ^ Card.astro#Props
---
<slot />
//- index.astro
---
import Card from './Card.astro'
import { toEuros } from './money'
const prices = [toEuros(5)]
//              ^ money.ts#toEuros
---
<main><Card price={toEuros(1)} transition:name="prices" /></main>
//     ^ Card.astro
//                 ^ money.ts#toEuros
//                                              ^ none
<ul>{prices.map((price) => <Card>It's {toEuros(price)}</Card>)}</ul>
//   ^ index.astro#prices
//                          ^ Card.astro
//                                     ^ money.ts#toEuros
<script data-all={prices}>toEuros(2)</script>
//                ^ index.astro#prices
//                        ^ money.ts#toEuros
`,

  'Nuxt imports components and functions by itself, in its server and its layers too': `
//- web/nuxt.config.ts
export default defineNuxtConfig({ extends: ['../base'], imports: { dirs: ['~/extra'] } })
//- base/nuxt.config.ts
export default defineNuxtConfig({ components: [{ path: '~/widgets', prefix: 'Ui', pathPrefix: false }] })
//- base/widgets/deep/Knob.vue
<template><b /></template>
//- base/composables/theme.ts
export const useTheme = () => 1
//- web/app/components/shop/till/TillKey.vue
<template><b /></template>
//- web/app/components/shop/index.vue
<template><b /></template>
//- web/app/components/global/Map.client.vue
<template><b /></template>
//- web/app/composables/basket.ts
export function useBasket() { return { add() {} } }
//- web/app/composables/index.ts
export * from './deep/passed'
//- web/app/composables/deep/passed.ts
export function usePassed() {}
//- web/app/composables/deep/hidden.ts
export function useHidden() {}
//- web/app/utils/to-euros.ts
export default function () {}
//- web/app/extra/more.ts
export function more() {}
//- web/shared/utils/round.ts
export function round() {}
//- web/server/utils/store/rows.ts
export function readRows() {}
//- web/server/api/rows.get.ts
export default defineEventHandler(() => readRows(round(), useBasket()))
//                                      ^ web/server/utils/store/rows.ts#readRows
//                                               ^ web/shared/utils/round.ts#round
//                                                        ^ external
//- web/app/pages/index.vue
<script setup lang="ts">
import { useBasket as named } from '#imports'
import { Shop as Front } from '#components'
import { useHidden as hidden } from '~/composables/deep/hidden'
import { readRows as rows } from '~~/server/utils/store/rows'
useBasket().add(named(), useTheme(), usePassed(), more())
// <- web/app/composables/basket.ts#useBasket
//          ^ web/app/composables/basket.ts#useBasket.add
//              ^ web/app/composables/basket.ts#useBasket
//                       ^ base/composables/theme.ts#useTheme
//                                   ^ web/app/composables/deep/passed.ts#usePassed
//                                                ^ web/app/extra/more.ts#more
resolveComponent('shop')
//               ^ web/app/components/shop/index.vue
console.log(useHidden(), hidden(), readRows(), rows())
//          ^ external
//                       ^ web/app/composables/deep/hidden.ts#useHidden
//                                 ^ external
//                                             ^ web/server/utils/store/rows.ts#readRows
</script>
<template>
  <ShopTillKey /><lazy-shop-till-key /><TillKey /><Shop /><Front />
// ^ web/app/components/shop/till/TillKey.vue
//                ^ web/app/components/shop/till/TillKey.vue
//                                      ^ external
//                                                 ^ web/app/components/shop/index.vue
//                                                         ^ web/app/components/shop/index.vue
  <Map /><UiKnob>{{ toEuros(round()) }}</UiKnob>
// ^ web/app/components/global/Map.client.vue
//        ^ base/widgets/deep/Knob.vue
//                  ^ web/app/utils/to-euros.ts#default
//                          ^ web/shared/utils/round.ts#round
</template>
//- other/main.ts
useBasket()
// <- external
`,

  'declarations and plugins register globals, within their package': `
//- shop/package.json
{ "devDependencies": { "unplugin-vue-components": "*" } }
//- shop/vite.config.ts
import AutoImport from 'unplugin-auto-import/vite'
export default { plugins: [AutoImport({ dirs: ['./src/hooks'] })] }
//- shop/globals.d.ts
import type { Till } from './src/till'
declare global {
  const count: typeof import('./src/till')['count']
}
declare module 'vue' {
  export interface GlobalComponents {
    PriceTag: typeof import('./src/parts/Tag.vue')['default']
  }
  interface ComponentCustomProperties { $till: Till }
}
//- shop/src/till.ts
export function count() {}
export class Till { open() {} }
//- shop/src/hooks/hours.ts
export function useHours() {}
//- shop/src/parts/Tag.vue
<template><b /></template>
//- shop/src/components/forms/Field.vue
<template><b /></template>
//- shop/src/Shelf.vue
<template>
  <PriceTag :cents="count()" @click="$till.open()" /><Field :hours="useHours()" />
// ^ shop/src/parts/Tag.vue
//                  ^ shop/src/till.ts#count
//                                         ^ shop/src/till.ts#Till.open
//                                                    ^ shop/src/components/forms/Field.vue
//                                                                  ^ shop/src/hooks/hours.ts#useHours
</template>
//- other/package.json
{}
//- other/Shelf.vue
<template><PriceTag /></template>
//         ^ external
`,
}
