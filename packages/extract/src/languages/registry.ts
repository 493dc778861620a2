import { CodemapError } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'
import type { Language } from '../lowering/language.js'
import { manifestFormatOf } from '../manifest-names.js'
import { extensionByContent } from './by-content.js'

/** A language of your own, for `defineLanguage`. */
export interface LanguageDefinition {
  /** Lower case, such as `zig`. Nodes and `status` give it as their language. */
  readonly name: string
  /** Each with its dot. They are taken from any built-in language that has them. */
  readonly extensions: readonly string[]
  /** The bytes of a tree-sitter grammar's .wasm file. */
  readonly grammar: Uint8Array
  /** A tree-sitter tags query: `@name` inside `@definition.function`, `@reference.call` and so on. */
  readonly tags: string
}

/** A language by its extensions, which are in lower case. Its code is loaded only for a file that is in it. */
interface Listed {
  name: string
  extensions: string[]
  load(): Promise<Language>
}

const BUILT_IN: Listed[] = [
  ...listed(() => import('./typescript/index.js'), {
    typescript: '.ts .mts .cts',
    tsx: '.tsx',
    javascript: '.js .jsx .mjs .cjs .es6 .jsm',
  }),
  ...listed(() => import('./python/index.js'), { python: '.py .pyi .pyw .wsgi' }),
  ...listed(() => import('./java/index.js'), { java: '.java' }),
  ...listed(() => import('./go/index.js'), { go: '.go' }),
  ...listed(() => import('./rust/index.js'), { rust: '.rs' }),
  ...listed(() => import('./kotlin/index.js'), { kotlin: '.kt .kts' }),
  ...listed(() => import('./swift/index.js'), { swift: '.swift' }),
  ...listed(() => import('./csharp/index.js'), { csharp: '.cs .csx' }),
  ...listed(() => import('./c/index.js'), {
    c: '.c .h',
    cpp: '.cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .inl .tpp .tcc .txx .cppm .ixx .cu .cuh .hip .ino',
  }),
  ...listed(() => import('./ruby/index.js'), { ruby: '.rb .rake .ru .gemspec .rbw .podspec .thor .jbuilder' }),
  ...listed(() => import('./php/index.js'), { php: '.php .phtml .php5 .php7 .ctp' }),
  ...listed(() => import('./embedded/components.js'), { vue: '.vue', svelte: '.svelte', astro: '.astro' }),
  ...listed(() => import('./embedded/notebook.js'), { notebook: '.ipynb' }),
  ...listed(() => import('./tagged/index.js'), {
    scala: '.scala .sc',
    dart: '.dart',
    lua: '.lua',
    elixir: '.ex .exs',
    bash: '.sh .bash .ksh',
  }),
]
const BY_EXTENSION = new Map(
  BUILT_IN.flatMap((language) => language.extensions.map((extension) => [extension, language])),
)
const defined = new WeakMap<LanguageDefinition, Listed>()

/**
 * The language that `extractFiles` reads this path as: a name such as `python`, `manifest` for files such as
 * tsconfig.json, or `undefined` if the path does not tell. A `.h` file counts as `c` until it is read, and a script
 * that is known by its `#!` line counts as none.
 */
export function languageOf(
  path: string,
  options: { languages?: readonly LanguageDefinition[] } = {},
): string | undefined {
  // As the callback of `filter` or `map`, it is given an index.
  const { languages } = checkCall('languageOf', { path }, typeof options === 'number' ? {} : options, ['languages'])
  return languageOfPath(path, languages)
}

/** `languageOf` without the check of its arguments, which takes most of its time. */
export function languageOfPath(path: string, languages?: readonly LanguageDefinition[]): string | undefined {
  return listedFor(path, languages)?.name ?? (manifestFormatOf(path) ? 'manifest' : undefined)
}

export async function sourceLanguageOf(
  path: string,
  definitions: readonly LanguageDefinition[] | undefined,
  text: string,
): Promise<Language | undefined> {
  const name = listedFor(path, definitions) ? path : path + (extensionByContent(path, text) ?? '')
  const language = await listedFor(name, definitions)?.load()
  return language?.dialectOf?.(name, text) ?? language
}

function listedFor(path: string, definitions: readonly LanguageDefinition[] | undefined): Listed | undefined {
  const extension = path.slice(path.lastIndexOf('.')).toLowerCase()
  const own = definitions && languagesOf(definitions).find(({ extensions }) => extensions.includes(extension))
  return own ?? BY_EXTENSION.get(extension)
}

/** The languages that one module exports under their own names. */
function listed<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, Language>>,
  extensions: Record<Name, string>,
): Listed[] {
  return (Object.keys(extensions) as Name[]).map((name) => ({
    name,
    extensions: extensions[name].split(' '),
    load: once(async () => (await load())[name]),
  }))
}

function once(load: () => Promise<Language>): () => Promise<Language> {
  let language: Language | undefined
  return async () => {
    const loaded = language ?? (await load())
    language ??= loaded
    return language
  }
}

/** Checks what can be checked without loading a grammar. */
export function languagesOf(definitions: readonly LanguageDefinition[]): Listed[] {
  if (!Array.isArray(definitions)) refuse('languages must be a list; pass [await defineLanguage({ … })]')
  return definitions.map((definition: LanguageDefinition) => {
    const known = defined.get(definition)
    if (known) return known
    const { name, extensions, grammar, tags } = definition ?? {}
    if (typeof name !== 'string' || !/^[a-z][a-z\d+#-]*$/.test(name))
      refuse('a language needs a name in lower case; pass the result of `await defineLanguage({ name: "zig", … })`')
    if (name === 'manifest' || BUILT_IN.some((language) => language.name === name))
      refuse(`"${name}" is the name of a built-in language; choose another`)
    if (!Array.isArray(extensions) || extensions.length === 0 || !extensions.every((each) => /^\.[^./\\]+$/.test(each)))
      refuse(`the extensions of ${name} must be a list, each with one dot; pass [".${name}"]`)
    if (!(grammar instanceof Uint8Array))
      refuse(`the grammar of ${name} must be bytes; pass the contents of its .wasm file`)
    if (typeof tags !== 'string' || !/@name\b/.test(tags) || !/@definition\./.test(tags))
      refuse(`the tags of ${name} must be a query that captures @name and @definition.*; pass the text of its tags.scm`)
    const load = once(async () =>
      (await import('./tagged/from-tags.js')).languageFromTags({ name, source: grammar, tags, isCostly: true }),
    )
    const language = { name, extensions: extensions.map((each) => each.toLowerCase()), load }
    defined.set(definition, language)
    return language
  })
}

function refuse(message: string): never {
  throw new CodemapError('invalid-argument', message)
}
