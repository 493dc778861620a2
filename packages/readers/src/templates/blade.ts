import type { Element } from '../markup.js'
import { either, lexer, pairBrackets, QUOTED, SLASH_COMMENT, splitList, type Token, wordSet } from '../tokens.js'
import { findArgument, noteKey, readCode, readRange } from './code.js'
import { type Dialect, meanings } from './dialect.js'
import { type Page, scanTags } from './page.js'

const PHP: Dialect = {
  tokenize: lexer({
    comment: either(SLASH_COMMENT, /#[^\n]*/),
    name: /[$\\]?[A-Za-z_][\w\\]*/,
    mark: /\?->|->|::|=>|\?\?|\?:|\|\||[=!]==?/,
  }),
  languages: ['php'],
  builtIn: wordSet(`
    if elseif else for foreach while switch match case as fn function use return echo print new and or instanceof isset
    empty unset array list count in_array array_key_exists array_keys array_values array_merge array_map array_filter
    array_slice is_null is_array is_string is_numeric intval floatval strval boolval implode explode trim strlen substr
    strpos str_replace str_contains str_starts_with sprintf strtolower strtoupper ucfirst nl2br htmlspecialchars urlencode
    json_encode number_format round floor ceil min max date time compact e old session request auth app collect now
    csrf_token csrf_field optional redirect dd dump`),
  objects: wordSet('$loop $errors $slot $attributes'),
  takes: meanings({
    path: 'view asset secure_asset mix Vite.asset',
    message: '__ trans trans_choice Lang.get Lang.choice',
    setting: 'config env getenv Config.get',
    route: 'route to_route URL.route Route.has',
    url: 'url secure_url URL.to',
    method: 'method_field',
  }),
  interpolation: /\{\$[^{}]{1,200}\}|\$[A-Za-z_]\w*(?:->\w+)?/g,
  dotJoins: true,
  isType: (name) => !name.startsWith('$'),
  claim: (_, __, { text }) => text === 'class',
}

const TAKES = meanings({
  path: 'extends extendsFirst include includeIf includeFirst includeWhen includeUnless component each vite',
  message: 'lang choice',
  method: 'method',
})
const OPENS = wordSet('section push prepend pushOnce prependOnce slot fragment')
const CLOSES_SECTION = wordSet('stop show append overwrite')
/** Rules of CSS, which Blade leaves as they are. */
const AT_RULES = wordSet('media supports import container layer')
const SKIPPED = either(QUOTED, SLASH_COMMENT)

export function readBlade(page: Page): void {
  scanTags(page.text, /@?\{\{(?:--)?|@?\{!!|<\?(?:php\b|=)|(?<!\w)@@?\w+/g, ({ 0: opener, index: start }) => {
    const from = start + opener.length
    if (opener === '{{--') return page.skip(start, '--}}')
    if (opener.startsWith('@{')) return page.find(opener[2] === '{' ? '}}' : '!!}', from)
    if (opener.startsWith('@@')) return undefined
    if (opener.startsWith('@')) return readDirective(page, opener.slice(1), start)
    if (opener.startsWith('<')) return readPhp(page, start, from, '?>')
    const closer = opener === '{{' ? '}}' : '!!}'
    return page.find(closer, from) < 0 ? undefined : readPhp(page, start, from, closer)
  })
}

/** `<x-forms.field :label="trans('a')">` uses `components.forms.field`, and its bound attributes are code. */
export function readBladeElements(page: Page, elements: Element[]): void {
  for (const { name, start, attributes } of elements) {
    const [, prefix, owner = '', component] = /^(x[-:]|livewire:)([\w-]+::)?([\w.-]+)$/.exec(name) ?? []
    if (!prefix) continue
    if (component !== 'slot' && component !== 'dynamic-component')
      page.use('path', `${owner}${prefix === 'livewire:' ? 'livewire' : 'components'}.${component}`, start + 1)
    for (const [attribute, { value, at }] of attributes)
      if (/^:\w/.test(attribute)) readRange(page, PHP, at, at + value.length)
  }
}

function readPhp(page: Page, start: number, from: number, closer: string): number {
  const close = page.find(closer, from)
  readRange(page, PHP, from, close < 0 ? page.text.length : close)
  return page.hide(start, close < 0 ? page.text.length : close + closer.length, closer !== '@endphp')
}

function readDirective(page: Page, name: string, start: number): number | undefined {
  if (AT_RULES.has(name)) return undefined
  const after = start + 1 + name.length
  const open = after + (/^[ \t]*\(/.exec(page.text.slice(after, after + 9))?.[0].length ?? 0) - 1
  const close = open < after ? -1 : page.findClosingBracket(open, SKIPPED)
  if (close < 0) {
    if (name === 'php') return readPhp(page, start, after, '@endphp')
    if (name === 'verbatim') return page.skip(start, '@endverbatim')
    const closes = name.startsWith('end') ? name.slice(3) : CLOSES_SECTION.has(name) && 'section'
    if (closes) page.close(closes.toLowerCase(), after)
    return closes ? page.hide(start, after) : undefined
  }

  const end = page.hide(start, close + 1)
  const tokens = PHP.tokenize(page.text.slice(start + 1, end), start + 1)
  const partners = pairBrackets(tokens)
  const taken = new Set<Token>([tokens[0]])
  const meaning = TAKES.get(name)
  const strings = findArgument(tokens, partners, 0, /^include(?:When|Unless)$/.test(name) ? 1 : 0)
  if (meaning) for (const string of strings) if (noteKey(page, PHP, meaning, string)) taken.add(string)
  if (strings[0] && (OPENS.has(name) || name === 'yield' || name === 'stack')) {
    const [{ text, at }] = strings
    const part = {
      name: text,
      kind: name === 'yield' || name === 'stack' ? 'slot' : 'section',
      at,
      start,
      end,
      signature: `@${name}('${text}')`,
    }
    // With a second argument, that is all its content.
    if (OPENS.has(name) && splitList(tokens, partners, 2, tokens.length - 1).length === 1)
      page.open(name.toLowerCase(), part)
    else page.symbol(part)
    taken.add(strings[0])
  }
  readCode(page, PHP, tokens, taken)
  return end
}
