/** Jinja, Django, Twig, Nunjucks and Liquid, which differ little but in the names of their tags and filters. @module */
import { is, lexer, type Token, wordSet } from '../tokens.js'
import { noteKey, readCode, readRange } from './code.js'
import { type Dialect, meanings } from './dialect.js'
import { type Page, scanTags } from './page.js'

const TAGS = wordSet(`
  if elif elsif elseif else for empty with without set do call filter autoescape block macro extends include import from
  load use embed apply spaceless sandbox deprecated flush cache csrf_token cycle debug firstof ifchanged ifequal
  ifnotequal lorem now querystring regroup resetcycle templatetag widthratio url static get_static_prefix get_media_prefix
  trans translate blocktrans blocktranslate plural pluralize language localize localtime timezone get_current_language
  get_current_language_bidi get_available_languages get_language_info get_language_info_list get_current_timezone break
  continue assign capture case when unless increment decrement echo liquid render layout section tablerow partial
  partialdef include_relative form_theme trans_default_domain`)

const DIALECT: Dialect = {
  tokenize: lexer({ mark: /\?\?|\?:|\|\||[=!<>]=/ }),
  builtIn: wordSet(`
    and or not in is if else as with only by true false none True False None range dict lipsum cycler joiner namespace
    super caller parent block attribute constant dump min max defined divisibleby abs add addslashes attr batch capfirst
    capitalize center cut d date default default_if_none dictsort dictsortreversed e escape escapejs filesizeformat first
    float floatformat force_escape forceescape format get_digit groupby indent int iriencode items join json_script last
    length length_is linebreaks linebreaksbr linenumbers list ljust lower make_list map pluralize pprint random reject
    rejectattr replace reverse rjust round safe safeseq select selectattr slice slugify sort string stringformat striptags
    sum time timesince timeuntil title tojson trim truncate truncatechars truncatechars_html truncatewords
    truncatewords_html unique unordered_list upper urlencode urlize urlizetrunc wordcount wordwrap xmlattr yesno intcomma intword naturaltime localize unlocalize raw json_encode keys merge nl2br number_format split url_encode column filter reduce
    append prepend downcase upcase strip strip_html size plus minus times divided_by remove where`),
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

export function readJinja(page: Page, languages?: readonly string[]): void {
  const dialect = { ...DIALECT, languages }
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
function readStatement(page: Page, dialect: Dialect, start: number, end: number): number {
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
  else if (!TAGS.has(tag)) page.use('symbol', tag, first.at, { call: true, languages: dialect.languages })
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
