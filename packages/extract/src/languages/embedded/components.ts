/**
 * Vue, Svelte and Astro files. Their scripts are read as TypeScript, and so is the code in their markup. The component
 * is the file itself: that is its default export, and a tag that renders it is a call of the file.
 *
 * @module
 */
import { type Ref, Space, UNKNOWN, WHOLE_FILE } from '@codemap/core/lowered'
import { declare } from '../../lowering/declare.js'
import type { Handler, Language } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import { lowerComponentOptions } from '../typescript/component-options.js'
import { tsx, typescript } from '../typescript/index.js'
import { lowerBraceTemplate } from './brace-template.js'
import { callWithAnything, tokenAt } from './markup-code.js'
import { separateParts } from './parts.js'
import { lowerVueTemplate } from './vue-template.js'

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
    unwrap: separateParts,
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
