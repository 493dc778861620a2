import { lexer, wordSet } from '../tokens.js'
import { readRange } from './code.js'
import { type Dialect, meanings } from './dialect.js'
import { type Page, scanTags } from './page.js'

const HANDLEBARS: Dialect = {
  tokenize: lexer({ comment: /\bas \|[^|]{0,200}\|/, name: /@?[A-Za-z_][\w-]*/ }),
  languages: ['javascript', 'typescript'],
  builtIn: wordSet('if unless each with else lookup log this true false null undefined yield outlet let'),
  takes: meanings({
    path: 'asset partial',
    message: 't __ _ i18n translate',
    route: 'link-to url_for route',
    setting: 'config env',
  }),
  bareCalls: true,
}

/** Handlebars and Mustache. */
export function readHandlebars(page: Page): void {
  scanTags(
    page.text,
    /\\\{\{|\{\{\{\{(?!\/)|\{\{~?(!--|!<?|#>|#\*|[#^/>{&<$])?/g,
    ({ 0: opener, 1: sigil = '', index: start }) => {
      if (opener.startsWith('\\')) return undefined
      if (opener === '{{{{') return page.skip(start, '{{{{/')
      if (sigil === '!--') return page.skip(start, '--}}')
      if (sigil === '!') return page.skip(start, '}}')
      const from = start + opener.length
      const close = page.find('}}', from)
      if (close < 0) throw page.damage('{{ is never closed by }}', start)
      const end = close + (page.text[close + 2] === '}' && sigil === '{' ? 3 : 2)
      const [head = '', name = ''] = /^\s*(?:inline\s+)?["']?([\w@./-]+)["']?/.exec(page.excerpt(from, close)) ?? []
      const at = from + head.lastIndexOf(name)

      if (sigil === '/') page.close(name || 'inline', end)
      else if (sigil === '#*')
        page.open('inline', { name, kind: 'partial', at, start, end, signature: `inline "${name}"` })
      else if (/[<>]/.test(sigil)) {
        if (!name.startsWith('@')) page.use('path', name, at)
        readRange(page, HANDLEBARS, from + head.length, close)
      } else {
        const isSection = /^[#^$]$/.test(sigil) && !HANDLEBARS.builtIn.has(name)
        if (isSection)
          page.open(name, { name, kind: 'section', at, start, end, signature: sigil + page.excerpt(from, close) })
        readRange(page, HANDLEBARS, from, close)
      }
      return page.hide(start, end, /^[{&]?$/.test(sigil))
    },
  )
}
