/**
 * Vue, Svelte and Astro files. Their scripts are read as TypeScript, and so is the code in their markup. The component
 * is the file itself: that is its default export, and a tag that renders it is a call of the file.
 *
 * @module
 */
import { type Ref, Space, UNKNOWN, WHOLE_FILE } from '@codemap/core/lowered'
import { declare } from '../../lowering/declare.js'
import type { Handler, Language, Unwrapped } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import { blank } from '../../syntax/grammar.js'
import { lowerComponentOptions } from '../typescript/component-options.js'
import { tsx, typescript } from '../typescript/index.js'
import { lowerBraceTemplate } from './brace-template.js'
import { callWithAnything, tokenAt } from './markup-code.js'
import { lowerVueTemplate } from './vue-template.js'

const BLOCK =
  /^\s*---[ \t]*\n(?<front>[\s\S]*?\n)??---|<!--[\s\S]*?(?:-->|$)|<(?<tag>script|style)(?<attributes>\s(?:"[^"]*"|'[^']*'|[^>"'])*)?(?:(?<=\/)>|>(?<content>[\s\S]*?)(?<close><\/\k<tag>\s*>|$))/g
const NOT_CODE = /\btype\s*=\s*["']?(?!module|(text|application)\/(java|type)script)[\w/+]+["'\s]/
/** The value of a plain attribute, unless it is text for people to read. It may be a secret, and is seldom a word. */
const PLAIN_VALUE = /(?<=\s(?!v-|slot-scope=|(?:alt|label|placeholder|title)=)[a-z][\w-]{0,40}=")[^"{]*(?=")/g

/** `$basket` reads the store `basket`. */
const storeOrName: Handler = (node, at, expected) => {
  const store = /^\$([^$].*)/.exec(node.text)?.[1]
  if (!store || RUNE.test(store) || at.draft.bindingIn(0, node.text))
    return typescript.handlers.identifier(node, at, expected)
  return at.draft.member(at.use('value', node, at.name(store)), '$current')
}
const RUNE = /^(state|derived|effect|props|bindable|inspect|host)$/

export const vue = component('vue', typescript, lowerVue)
export const svelte = component(
  'svelte',
  { ...typescript, handlers: { ...typescript.handlers, identifier: storeOrName } },
  lowerBraceTemplate,
)
export const astro = component('astro', tsx, lowerBraceTemplate)

/** `lowerMarkup` is given what the scripts export by default, and may say what an instance of the component is. */
function component(name: string, base: Language, lowerMarkup: (at: Place, exported: Ref) => unknown): Language {
  const language: Language = {
    ...base,
    name,
    preludeGrammar: typescript.grammar,
    unwrap: separate,
    dialectOf: (_, text) => (/<script\s[^>]{0,200}\blang=["']?[jt]sx/.test(text) ? withJsx : language),
    lowerRoot(root, at) {
      base.lowerRoot(root, at)
      const { draft } = at
      if (draft.unwrapped.markup === undefined) return
      const exports = at.with({ scope: draft.lowered.exported })
      const written = draft.bindingIn(exports.scope, 'default')
      const instance = lowerMarkup(at, written?.value ?? lowerScriptSource(at))
      const { declaration, ref } = declare(at, 'value')
      Object.assign(declaration, { name: WHOLE_FILE, type: instance })
      if (written) written.value = ref
      else exports.bindAlias('default', ref, { private: true })
    },
  }
  const withJsx: Language = { ...language, grammar: tsx.grammar }
  return language
}

function lowerVue(at: Place, exported: Ref): Ref {
  const { draft } = at
  const options = lowerComponentOptions(at, exported)
  const instance = options?.instance ?? (exported === UNKNOWN ? UNKNOWN : draft.instance(exported))
  lowerVueTemplate(at, options, instance)
  // Whoever renders the component sets off its options.
  const symbol = draft.symbols.find(({ name, parent }) => name === 'default' && parent === undefined)
  if (symbol) at.use('value', tokenAt(symbol.start, 'export', at), exported, 'default')
  for (const { name, start, ref } of options?.hooks ?? [])
    callWithAnything(at.use('value', tokenAt(start, name, at), ref, name), at)
  const exposed = draft.references.find(({ kind, name }) => kind === 'call' && name === 'defineExpose')
  return exposed ? (draft.argumentsOf(exposed.value)[0] ?? UNKNOWN) : instance
}

/** The default export of the file that `<script src="…">` names. */
function lowerScriptSource(at: Place): Ref {
  const { scriptSource } = at.draft.unwrapped
  if (!scriptSource) return UNKNOWN
  const token = tokenAt(scriptSource.start, scriptSource.path, at)
  const module = at.module(scriptSource.path)
  const value = at.draft.member(module, 'default', Space.any)
  at.recordImport(token, scriptSource.path, [], [module])
  return at.use('value', token, value, scriptSource.path)
}

/** Each text that it gives is as long as the file, with all else blanked. */
function separate(text: string): Unwrapped {
  const parts: Unwrapped = { code: '' }
  let [code, markup, both] = ['', '', '']
  for (const { 0: whole, groups = {}, index } of text.matchAll(BLOCK)) {
    const { front, tag, attributes = '', content = front ?? '', close = '---' } = groups
    const start = index + whole.length - close.length - content.length
    const between = text.slice(markup.length, index)
    let [inMarkup, inCode] = [blank(whole), blank(whole)]
    if (front !== undefined || (tag === 'script' && content !== '' && !NOT_CODE.test(attributes)))
      inCode = inCode.slice(0, start - index) + content + inCode.slice(start - index + content.length)
    for (const { 1: bound, index: offset } of tag === 'style' ? content.matchAll(/(?<=v-bind\(['"]?)([\w$.]+)/g) : []) {
      const at = start - index + offset
      inMarkup = inMarkup.slice(0, at) + bound + inMarkup.slice(at + bound.length)
      parts.styleCode = [...(parts.styleCode ?? []), { start: index + at, end: index + at + bound.length }]
    }
    const source = tag === 'script' ? /(?<=\ssrc=["'])\.[^"']+/.exec(attributes) : null
    if (source) parts.scriptSource = { path: source[0], start: index + '<script'.length + source.index }
    if (tag === 'script' && /\ssetup\b/.test(attributes)) parts.hasSetup = true
    code += blank(between) + inCode
    markup += between + inMarkup
    both += between.replace(PLAIN_VALUE, blank) + (tag === 'style' ? inMarkup : inCode)
  }
  const rest = text.slice(markup.length)
  return { ...parts, code: code + blank(rest), markup: markup + rest, whole: both + rest.replace(PLAIN_VALUE, blank) }
}
