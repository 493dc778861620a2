import { BACKQUOTED, either, is, lexer, QUOTED, type Token, wordSet } from '../tokens.js'
import { readCode } from './code.js'
import { type Dialect, meanings } from './dialect.js'
import { type Page, scanTags } from './page.js'

const GO: Dialect = {
  tokenize: lexer({ string: either(QUOTED, BACKQUOTED), name: /\$?[A-Za-z_]\w*/, mark: /:=/ }),
  languages: ['go'],
  builtIn: wordSet(`
    if else end range with define block template break continue nil true false and or not len index slice print printf
    println html js urlquery call eq ne lt le gt ge`),
  takes: meanings({
    path: 'template partial partialCached asset',
    message: 'T t tr Tr i18n translate *.T *.Tr *.TrString *.Translate',
    setting: 'env getenv',
    route: 'route urlfor url_for',
  }),
  filters: true,
  bareCalls: true,
}

const OPENS = wordSet('if range with define block')

export function readGo(page: Page): void {
  scanTags(page.text, /\{\{(?:-\s)?(\s?\/\*)?/g, ({ 0: opener, 1: comment, index: start }) => {
    const from = start + opener.length
    const close = page.find('}}', comment ? Math.max(from, page.find('*/', from)) : from)
    if (close < 0) throw page.damage('{{ is never closed by }}', start)
    const end = close + 2
    if (comment) return page.hide(start, end)

    const tokens = GO.tokenize(page.text.slice(from, close), from)
    const [first, second] = tokens
    const tag = first?.kind === 'name' ? first.text : ''
    const named = second?.kind === 'string' ? second : undefined
    const taken = new Set<Token>()
    if (named && (tag === 'define' || tag === 'block')) {
      page.open('end', { name: named.text, kind: tag, at: named.at, start, end, signature: `${tag} "${named.text}"` })
      page.define('template', named.text, named.at)
      taken.add(named)
    } else if (OPENS.has(tag)) page.open('end')
    else if (tag === 'end') page.close('end', end)
    // A template is named by a `define` or by its file. Helm has `include` for the first of these.
    tokens.forEach((token, index) => {
      if (token.kind !== 'string' || !(is(tokens[index - 1], 'template') || is(tokens[index - 1], 'include'))) return
      page.use('template', token.text, token.at)
      if (is(tokens[index - 1], 'include')) taken.add(token).add(tokens[index - 1])
    })
    readCode(page, GO, tokens, taken)
    return page.hide(start, end, !OPENS.has(tag) && tag !== 'end' && tag !== 'else')
  })
}
