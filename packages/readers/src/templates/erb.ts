import { BACKQUOTED, either, is, lexer, QUOTED, SLASH_COMMENT, type Token, wordSet } from '../tokens.js'
import { readRange } from './code.js'
import { type Dialect, meanings } from './dialect.js'
import { type Page, scanTags } from './page.js'

const RUBY: Dialect = {
  tokenize: lexer({
    comment: /#[^\n]*/,
    name: /(?<![\w:]):[A-Za-z_]\w*|[@$]{0,2}[A-Za-z_]\w*(?:[?!](?!=))?/,
    mark: /::|&\.|=>|\|\||[=!]=/,
  }),
  languages: ['ruby'],
  builtIn: wordSet(`
    if elsif else unless while until for in case when then do end begin rescue ensure yield return and or not nil true false
    self defined? puts raw h l link_to button_to mail_to content_for content_for? provide content_tag tag form_with form_for
    form_tag csrf_meta_tags csp_meta_tag truncate pluralize sanitize simple_format dom_id cache capture concat url_for
    params flash request session cookies local_assigns next break`),
  objects: wordSet('tag local_assigns params flash request session cookies'),
  takes: meanings({
    path: 'render image_tag image_path image_url asset_path asset_url javascript_include_tag stylesheet_link_tag',
    message: 't translate _ s_ n_ I18n.t I18n.translate',
    setting: 'ENV ENV.fetch',
  }),
  options: meanings({ path: 'partial template layout' }),
  interpolation: /#\{[^{}]{1,200}\}/g,
  bareCalls: true,
  isType: (name) => /^[A-Z]/.test(name),
  claim(page, key, { text, at }) {
    const route = /^(?:(?:main_app|helpers)\.)?([a-z]\w*)_(?:path|url)$/.exec(key.slice(0, 200))?.[1]
    // It may also be a helper of the application's own, so it is noted as a call too.
    if (route) page.use('route', route, at)
    if (/^Settings\.\w+$/.test(key)) page.use('setting', text, at)
    return text.startsWith(':')
  },
  // In `users/_form.html.erb`, `.title` is `users.form.title`.
  complete({ path }, meaning, key) {
    if (meaning !== 'message' || !/^\.\w/.test(key)) return key
    const view = `/${path}`.split(/\/(?:views|components)\//).at(-1) ?? path
    return `/${view}`.split('.', 1)[0].split(/\/_?/).filter(Boolean).join('.') + key
  },
}

const JAVASCRIPT: Dialect = {
  tokenize: lexer({
    comment: SLASH_COMMENT,
    string: either(QUOTED, BACKQUOTED),
    name: /[A-Za-z_$][\w$]*/,
    mark: /\?\.|\?\?|\|\||[=!]==?/,
  }),
  languages: ['javascript', 'typescript'],
  builtIn: wordSet(
    'if for while switch catch function return typeof String Number Boolean Date parseInt encodeURIComponent',
  ),
  objects: wordSet('JSON Math Object Array console'),
  takes: meanings({ path: 'include', message: 't __ _ i18n.t' }),
}

const OPENS = wordSet('if unless case while until for begin')

export function readErb(page: Page): void {
  readTags(page, { ...RUBY, isFunction: findHelpers(page) }, (tokens, start, end) => {
    const [first, second, third] = tokens
    const named = is(second, '(') ? third : second
    if (is(first, 'end')) page.close('end', end)
    const opens = (first?.kind === 'name' && OPENS.has(first.text)) || tokens.some((token) => is(token, 'do'))
    if (!opens || is(tokens.at(-1), 'end')) return
    const name = is(first, 'content_for') && named.text.replace(/^:/, '')
    page.open(
      'end',
      name
        ? {
            name,
            kind: 'section',
            at: named.at + named.text.length - name.length,
            start,
            end,
            signature: `content_for :${name}`,
          }
        : undefined,
    )
  })
}

export function readEjs(page: Page): void {
  readTags(page, JAVASCRIPT)
}

/**
 * A name that the view never assigns is a helper. A partial is handed variables too, and those are mostly named by one
 * word, where helpers are named by several.
 */
function findHelpers({ path, text }: Page): (name: string) => boolean {
  const assignments =
    text.match(/\b\w{1,60}(?:, \w{1,60}){0,4} (?:\|\|)?= |\|[\w, ()]{1,100}\||\bfor \w{1,60} in\b/g) ?? []
  const variables = new Set(assignments.join(' ').split(/\W+/))
  const helper = /(?:^|\/)_[^/]*$/.test(path) ? /^[a-z][a-z\d]*_/ : /^[a-z]/
  return (name) => helper.test(name) && !variables.has(name)
}

function readTags(
  page: Page,
  dialect: Dialect,
  readBlock?: (tokens: Token[], start: number, end: number) => void,
): void {
  scanTags(page.text, /<%(?:%|#|==?|[-_])?/g, ({ 0: opener, index: start }) => {
    if (opener === '<%%') return undefined
    const close = page.find('%>', start + 2)
    if (close < 0) throw page.damage('<% is never closed by %>', start)
    if (opener !== '<%#') {
      const tokens = readRange(page, dialect, start + opener.length, page.text[close - 1] === '-' ? close - 1 : close)
      readBlock?.(tokens, start, close + 2)
    }
    return page.hide(start, close + 2, opener.includes('='))
  })
}
