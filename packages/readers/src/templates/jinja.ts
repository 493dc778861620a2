/** Jinja, Django, Twig, Nunjucks and Liquid, which differ little but in the names of their tags and filters. @module */
import { is, lexer, type Token, wordSet } from '../tokens.js'
import { noteKey, readCode, readRange } from './code.js'
import { type Dialect, meanings } from './dialect.js'
import { type Page, scanTags } from './page.js'

const COMMON_TAGS =
  'if elif elseif else for with set do filter autoescape block macro extends include import from trans'
const COMMON_NAMES = `
  and or not in is if else as with only by true false none range abs batch capitalize date default e escape first join
  last length lower map random replace reverse round slice sort trim upper`

/** The tags, and the filters and functions, that come with each. An application may define those of another itself. */
const FAMILIES = {
  jinja: {
    tags: `
      empty without call load spaceless cache csrf_token cycle debug firstof ifchanged ifequal ifnotequal lorem now regroup
      resetcycle templatetag widthratio url static get_static_prefix get_media_prefix translate plural pluralize language
      localize localtime timezone get_current_language get_current_language_bidi get_available_languages get_language_info
      get_language_info_list get_current_timezone break continue partial partialdef`,
    names: `
      True False None dict lipsum cycler joiner namespace super caller min max defined divisibleby add addslashes attr
      capfirst center cut d default_if_none dictsort dictsortreversed escapejs filesizeformat float floatformat force_escape
      forceescape format get_digit groupby indent int iriencode items json_script length_is linebreaks linebreaksbr
      linenumbers list ljust make_list pluralize pprint reject rejectattr rjust safe safeseq select selectattr slugify string
      stringformat striptags sum time timesince timeuntil title tojson truncate truncatechars truncatechars_html
      truncatewords truncatewords_html unique unordered_list urlencode urlize urlizetrunc wordcount wordwrap xmlattr yesno
      intcomma intword naturaltime localize unlocalize`,
  },
  twig: {
    tags: 'use embed apply spaceless sandbox deprecated flush cache form_theme trans_default_domain',
    names: `
      parent block attribute constant cycle dump min max defined format raw json_encode keys merge nl2br number_format split
      striptags title url_encode column filter reduce`,
  },
  liquid: {
    tags: `
      elsif assign capture case when unless increment decrement echo liquid render layout section tablerow include_relative
      cycle break continue`,
    names: `
      append prepend downcase upcase split strip strip_html size plus minus times divided_by remove where truncate
      truncatewords url_encode`,
  },
}

interface JinjaDialect extends Dialect {
  tags: ReadonlySet<string>
}

const DIALECT: Omit<Dialect, 'builtIn'> = {
  tokenize: lexer({ mark: /\?\?|\?:|\|\||[=!<>]=/ }),
  objects: wordSet('forloop loop block self _self perms'),
  takes: meanings({
    path: 'extends include import from embed use render layout section source static asset asset_url',
    message: '_ __ t trans translate gettext ngettext gettext_lazy',
    route: 'url url_for path reverse *.url_for',
    setting: 'config env config.get',
  }),
  options: meanings({ path: 'filename' }),
  filters: true,
  claim(page, key, { text, at }) {
    const isSetting = /^(?:settings|config)\.[A-Z][A-Z\d_]*$/.test(key)
    if (isSetting) page.use('setting', text, at)
    return isSetting
  },
  // Flask serves its assets by a route of this name, which the application does not define.
  complete: (_, meaning, key) => (meaning === 'route' && key === 'static' ? '' : key),
}

const KINDS = new Map([
  ['block', 'block'],
  ['macro', 'macro'],
  ['partialdef', 'partial'],
])

/** Gives the reader of one engine's tags. With no `languages` the engine is a guess, and no tag counts as damage. */
export function jinjaReader(family: keyof typeof FAMILIES, languages?: readonly string[]): (page: Page) => void {
  const { tags, names } = FAMILIES[family]
  const dialect = {
    ...DIALECT,
    languages,
    tags: wordSet(`${COMMON_TAGS} ${tags}`),
    builtIn: wordSet(COMMON_NAMES + names),
  }
  return (page) => readTags(page, dialect)
}

function readTags(page: Page, dialect: JinjaDialect): void {
  const { languages } = dialect
  scanTags(page.text, /\{[{%#]/g, ({ 0: opener, index: start }) => {
    const close = page.find(opener === '{{' ? '}}' : `${opener[1]}}`, start + 2)
    if (close < 0) {
      if (opener === '{%' && languages) throw page.damage('{% is never closed by %}', start)
      return undefined
    }
    // In CSS, `{#id` opens no comment.
    if (opener === '{#' && !languages) return undefined
    const end = page.hide(start, close + 2, opener === '{{')
    if (opener === '{{') readRange(page, dialect, start + 2, close)
    return opener === '{%' ? readStatement(page, dialect, start, end) : end
  })
}

/** Gives where to go on from, which for some tags is past their content. */
function readStatement(page: Page, dialect: JinjaDialect, start: number, end: number): number {
  const tokens = dialect.tokenize(page.text.slice(start + 2, end - 2), start + 2)
  if (tokens[0]?.kind === 'mark') tokens.shift()
  if (/^[-+~]$/.test(tokens.at(-1)?.text ?? '')) tokens.pop()
  const [first, second] = tokens
  if (first?.kind !== 'name') return end
  const tag = first.text
  if (tag === 'comment' || tag === 'raw' || tag === 'verbatim') return page.hide(end, findEndTag(page, tag, end))
  if (tag.startsWith('end')) {
    page.close(tag.slice(3), end)
    return end
  }
  if (tag === 'load') return end

  const taken = new Set<Token>()
  const kind = KINDS.get(tag)
  if (kind && second) {
    const name = /^[\w.-]+/.exec(page.excerpt(second.at, end))?.[0] ?? second.text
    const signature = page.excerpt(first.start, tokens[tokens.length - 1].end)
    page.open(tag, { name, kind, at: second.at, start, end, signature })
    if (tag !== 'macro') return end
    taken.add(second)
  }
  if (/^blocktrans/.test(tag) || (tag === 'trans' && second?.kind !== 'string' && isBlockForm(tokens)))
    noteBlockMessage(
      page,
      end,
      tokens.some((token) => is(token, 'trimmed')),
    )
  else if (!dialect.tags.has(tag)) page.use('symbol', tag, first.at, { call: true, languages: dialect.languages })
  else if (/^include/.test(tag) && second?.kind === 'name') {
    // Jekyll writes the path with no quotes.
    const path = /^[\w/-]+\.(?:html|md|svg|liquid)\b/.exec(page.excerpt(second.at, end))?.[0]
    if (path) noteKey(page, dialect, 'path', { ...second, text: path })
    if (path) return end
  }
  if (!dialect.takes.has(tag)) taken.add(first)
  readCode(page, dialect, tokens, taken)
  return end
}

/** `{% trans %}` and `{% trans count=n %}` enclose their message, and Django's `{% trans name %}` does not. */
function isBlockForm(tokens: Token[]): boolean {
  return tokens.length === 1 || is(tokens[2], '=') || /^(?:trimmed|with|from)$/.test(tokens[1].text)
}

/** Where the tag that ends a comment or a verbatim block ends, or else the end of the text. */
function findEndTag(page: Page, tag: string, from: number): number {
  const pattern = new RegExp(`\\{%[-+~]?\\s{0,9}end${tag}\\b[^%{]{0,99}%\\}`, 'g')
  pattern.lastIndex = from
  return pattern.test(page.text) ? pattern.lastIndex : page.text.length
}

/** The message is the text up to the next tag, written as gettext's tools extract it. */
function noteBlockMessage(page: Page, start: number, trimmed: boolean): void {
  const end = page.find('{%', start)
  if (end < 0) return
  const written = page.text.slice(start, end)
  const message = written.replaceAll('%', '%%').replace(/\{\{ {0,9}(\w{1,99}) {0,9}\}\}/g, '%($1)s')
  const lines = message.split('\n').map((line) => line.trim())
  page.use('message', trimmed ? lines.filter(Boolean).join(' ') : message, end - written.trimStart().length)
}
