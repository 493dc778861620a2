/** A Vue file's template. It sees the names of `<script setup>`, and the members of the options that the file exports. */
import { type Ref, Registered, Space, UNKNOWN } from '@codemap/core/lowered'
import { boundSymbol, declare, enterBody, openMembers } from '../../lowering/declare.js'
import type { Place } from '../../lowering/place.js'
import type { ComponentOptions } from '../typescript/component-options.js'
import { pascalCase } from '../typescript/globals.js'
import { type Attribute, type Piece, type Span, scanMarkup, scanPug, type Tag } from './markup.js'
import {
  bindPatterns,
  callWithAnything,
  lowerExpression,
  lowerHandler,
  lowerStatements,
  Nesting,
  textAt,
  tokenAt,
} from './markup-code.js'

/** The elements of HTML and SVG, and Vue's own. A component may be named like one, and never takes its tag. */
const ELEMENTS = new Set(
  `a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption cite code col colgroup
  data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head
  header hgroup hr html i iframe img input ins kbd label legend li link main map mark math menu meta meter nav noscript
  object ol optgroup option output p picture pre progress q rp rt ruby s samp section select small source span strong sub
  summary sup table tbody td textarea tfoot th thead time title tr track u ul var video wbr
  svg animate circle clipPath defs desc ellipse filter foreignObject g image line linearGradient marker mask path pattern
  polygon polyline radialGradient rect stop switch symbol text textPath tspan use view
  template slot component Component`.split(/\s+/),
)
const BUILT_IN_DIRECTIVE = /^(bind|cloak|else|else-if|for|html|if|memo|model|on|once|pre|show|slot|text)$/
const LISTENER = /^(?:@|v-on:)([^.]+)/
const SLOT = /^(#|v-slot\b|slot-scope$)/

interface Template {
  options: ComponentOptions | undefined
  /** Where the names of the scripts are bound, if the template sees them. */
  script: Place | undefined
  /** The place in which to bind the members of `$refs`. */
  refs: Place
}

export function lowerVueTemplate(file: Place, options: ComponentOptions | undefined, instance: Ref): void {
  const { draft } = file
  const { markup = '', hasSetup } = draft.unwrapped
  const seesScript = hasSetup || !options
  const { body } = enterBody(file.with({ scope: draft.addScope(seesScript ? 0 : -1), self: instance }))
  const props = draft.references.find(({ kind, name }) => kind === 'call' && name === 'defineProps')?.value
  for (const members of [instance, props]) if (members) body.open(members)
  const refs = openMembers(declare(file, 'type'), file)
  for (const place of [file, body]) place.bind('$refs', refs.context.self ?? UNKNOWN)

  const template: Template = { options, script: seesScript ? file : undefined, refs }
  const nesting = new Nesting(body)
  /** The element whose content is no code: one with `v-pre`, or a block such as `<docs>` beside the template. */
  let inert: { depth: number } | undefined
  for (const piece of piecesOf(markup)) {
    if (piece.kind === 'end') nesting.leave(piece.name)
    if (inert && nesting.depth <= inert.depth) inert = undefined
    if (piece.kind === 'code' && !inert) lowerExpression(piece, nesting.at)
    if (piece.kind !== 'tag') continue
    const isBlock = nesting.depth === 0 && !ELEMENTS.has(piece.name)
    if (!piece.isEmpty && (isBlock || piece.attributes.some(({ name }) => name === 'v-pre')))
      inert ??= { depth: nesting.depth }
    const inside = inert ? nesting.at : lowerTag(piece, nesting.at, template)
    if (!piece.isEmpty) nesting.enter(piece.name, inside)
  }
  for (const span of draft.unwrapped.styleCode ?? []) lowerExpression(span, body)
}

function* piecesOf(markup: string): Iterable<Piece> {
  const pug = /^<template\s+lang=["']?(pug|jade)["']?\s*>/m.exec(markup)
  if (!pug) return yield* scanMarkup(markup, '{{')
  yield { kind: 'tag', name: 'template', start: pug.index, attributes: [], isEmpty: false }
  yield* scanPug(markup, pug.index + pug[0].length, markup.indexOf('</template>', pug.index))
}

/** Gives the place inside the element. */
function lowerTag(tag: Tag, outer: Place, template: Template): Place {
  const valueNamed = (pattern: RegExp): Span | undefined => tag.attributes.find(({ name }) => pattern.test(name))?.value
  const [loop, slot, ref, is] = [/^v-for$/, SLOT, /^ref$/, /^is$/].map(valueNamed)
  const at = loop ? lowerLoop(loop, outer) : outer
  const named = is && /^component$/i.test(tag.name) ? { name: textAt(is, at), start: is.start } : tag
  if (!ELEMENTS.has(named.name)) {
    const component = callWithAnything(lowerComponent(named, at, template), at)
    if (ref) nameInstance(textAt(ref, at), at.draft.instance(component), template)
  }
  const inside = slot ? at.block() : at
  if (slot) bindPatterns(slot, UNKNOWN, inside)
  // In Vue 2, an element with `slot-scope` sees its own slot's names.
  const ownPlace = valueNamed(/^slot-scope$/) ? inside : at
  for (const attribute of tag.attributes) lowerAttribute(attribute, ownPlace, template)
  for (const { name, value } of tag.attributes) {
    const [, event] = LISTENER.exec(name) ?? []
    if (event && value)
      at.draft.listeners.push({ tag: named.start, event, start: value.start, code: textAt(value, at) })
  }
  if (ref && template.script && at.draft.bindingIn(0, textAt(ref, at))) lowerExpression(ref, template.script)
  return inside
}

/** `ref="till"` puts a component's instance in `$refs`, and in the script's variable of that name. */
function nameInstance(name: string, instance: Ref, { refs, script }: Template): void {
  refs.bind(name, instance)
  const variable = script && boundSymbol(script, name)?.declaration
  if (variable?.role === 'value') variable.type = refs.draft.builtin('Ref', instance)
}

function lowerLoop(span: Span, outer: Place): Place {
  const [head, opening, patterns] = /^(\s*\(?)([\s\S]*?)\)?\s(?:in|of)\s/.exec(textAt(span, outer)) ?? []
  if (head === undefined) return outer
  const collection = lowerExpression({ start: span.start + head.length, end: span.end }, outer)
  const at = outer.block()
  const start = span.start + opening.length
  bindPatterns({ start, end: start + patterns.length }, at.draft.member(collection, '$element'), at)
  return at
}

function lowerComponent({ name, start }: { name: string; start: number }, at: Place, template: Template): Ref {
  if (name.includes('.')) return lowerExpression({ start, end: start + name.length }, at)
  const pascal = pascalCase(name)
  const spellings = [name, pascal[0].toLowerCase() + pascal.slice(1), pascal]
  return at.use('value', tokenAt(start, name, at), registered(spellings, 'components', pascal, at, template))
}

/** A component or directive: one that the script names, one in the options, or else one of the whole application. */
function registered(
  spellings: string[],
  option: 'components' | 'directives',
  name: string,
  at: Place,
  { script, options }: Template,
): Ref {
  const bound = spellings.find((spelling) => at.draft.bindingIn(0, spelling))
  if (script && bound) return script.name(bound)
  const prefix = option === 'components' ? Registered.component : Registered.directive
  return options?.[option].get(name) ?? at.name(prefix + name, Space.value)
}

function lowerAttribute({ name, start, value }: Attribute, at: Place, template: Template): void {
  const [, directive] = /^v-([\w-]+)/.exec(name) ?? []
  if (directive === undefined && !/^[:.@#]/.test(name)) return
  const [, computed] = /\[(.+)\]/.exec(name) ?? []
  const argumentStart = start + name.search(/[:[][^:[]*$/) + 1
  if (computed) lowerExpression({ start: argumentStart, end: argumentStart + computed.length }, at)
  if (directive !== undefined && !BUILT_IN_DIRECTIVE.test(directive)) {
    const pascal = pascalCase(directive)
    const token = tokenAt(start, `v-${directive}`, at)
    at.use('value', token, registered([`v${pascal}`], 'directives', pascal, at, template))
  }
  if (directive === 'for' || SLOT.test(name)) return
  if (value && /^(@|v-on:)/.test(name)) lowerHandler(value, at, lowerStatements)
  else if (value) lowerExpression(value, at)
  // `:price` alone is short for `:price="price"`.
  else if (/^(v-bind)?:\w+$/.test(name)) lowerExpression({ start: argumentStart, end: start + name.length }, at)
}
