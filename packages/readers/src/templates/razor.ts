import { endOfLine, splitLines } from '../findings.js'
import { type Element, findAttribute } from '../markup.js'
import { either, is, lexer, pairBrackets, SLASH_COMMENT, type Token, wordSet } from '../tokens.js'
import { readCode, readRange } from './code.js'
import { type Dialect, meanings } from './dialect.js'
import { type Page, scanTags } from './page.js'

/** A string ends with its line, because blocks of code hold markup too, in which a quote may stand alone. */
const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'(?:\\.|[^'\\\n])'/
const SKIPPED = either(STRING, /(?<!:)\/\/[^\n]*|@\*[\s\S]*?(?:\*@|$)/)

const CSHARP: Dialect = {
  tokenize: lexer({ comment: SLASH_COMMENT, string: STRING, mark: /\?\.|\?\?|=>|\|\||[=!]=/ }),
  languages: ['csharp'],
  builtIn: wordSet(`
    if else for foreach while do switch case try catch finally lock using new var in is as await return typeof nameof
    default RenderBody RenderSection RenderSectionAsync IsSectionDefined StateHasChanged InvokeAsync`),
  objects: wordSet('ViewBag ViewData TempData Context string String Math DateTime Task'),
  takes: meanings({
    path: 'Html.Partial Html.PartialAsync Html.RenderPartial Html.RenderPartialAsync Url.Content Url.Page',
    message: 'Localizer localizer SharedLocalizer Loc L T Localizer.GetString',
    setting: 'Configuration Config Configuration.GetSection Environment.GetEnvironmentVariable',
    route: 'Url.RouteUrl',
  }),
  options: meanings({ path: 'Layout' }),
  isType: (name) => /^[A-Z]/.test(name) && !/^(?:Model|Html|Url|User)$/.test(name),
}

const LINE_DIRECTIVES = wordSet(
  'page model using inject inherits implements layout namespace attribute typeparam addTagHelper removeTagHelper rendermode',
)
const STATEMENTS = wordSet('if for foreach while switch using lock')
const BLAZOR_TAGS =
  /^(?:Input[A-Z]\w*|EditForm|NavLink|PageTitle|HeadContent|Router|RouteView|Found|NotFound|LayoutView|Authorize(?:d|View)|NotAuthorized|ChildContent|Validation(?:Message|Summary)|DataAnnotationsValidator|CascadingValue|Virtualize)$/

export function readRazor(page: Page): void {
  const { text } = page
  const dialect = declareInjected(page)
  /** The code of blocks has been read up to here, and the blocks inside them must not be read again. */
  let readUntil = 0
  let sectionEnd = 0
  const readCondition = (start: number, open: number) => {
    const close = page.findClosingBracket(open, STRING)
    if (close < 0) return undefined
    readRange(page, dialect, open, close + 1)
    return page.hide(start, close + 1, open === start + 1)
  }
  const readBlock = (open: number) => {
    if (open < readUntil) return
    readUntil = page.findClosingBracket(open, SKIPPED)
    if (readUntil > 0) readCodeLines(page, dialect, open + 1, readUntil)
  }

  scanTags(
    text,
    /@@|(?<![\w.])@(?:[({]|(?:await )?[A-Za-z_]\w*)|@[*(]|\belse if ?\(/g,
    ({ 0: opener, index: start }) => {
      const after = start + opener.length
      const word = opener.slice(1)
      const ahead = text.slice(after, after + 200)
      if (opener === '@@') return undefined
      if (opener === '@*') return page.skip(start, '*@')
      if (opener.endsWith('('))
        return opener === '@(' || start >= readUntil ? readCondition(start, after - 1) : undefined
      if (opener === '@{') return void readBlock(after - 1)
      if (STATEMENTS.has(word) && /^\s*\(/.test(ahead)) return readCondition(start, after + ahead.indexOf('('))
      if ((word === 'code' || word === 'functions') && /^\s*\{/.test(ahead)) {
        const close = page.findClosingBracket(after + ahead.indexOf('{'), SKIPPED)
        if (close < 0) throw page.damage(`@${word} is never closed by }`, start)

        readMembers(page, dialect, after + ahead.indexOf('{') + 1, close)
        return page.hide(start, close + 1)
      }
      const section = word === 'section' && /^(\s+)(\w+)\s*\{/.exec(ahead)
      if (section) {
        // Sections do not nest, so one inside another is not searched for its end.
        const close = start < sectionEnd ? -1 : page.findClosingBracket(after + section[0].length - 1, SKIPPED)
        sectionEnd = Math.max(sectionEnd, close)
        const end = Math.max(close + 1, after + section[0].length)
        page.symbol({
          name: section[2],
          kind: 'section',
          at: after + section[1].length,
          start,
          end,
          signature: `@section ${section[2]}`,
        })
        return after + section[0].length
      }
      if (LINE_DIRECTIVES.has(word) && /^(?:[ \n]|$)/.test(ahead) && (start === 0 || text[start - 1] === '\n')) {
        const [head, type] = /^ +([A-Z][\w.]*)/.exec(ahead) ?? []
        if (head && /^(?:model|inject|inherits|implements|layout)$/.test(word))
          page.use(
            word === 'layout' ? 'path' : 'symbol',
            type,
            after + head.length - type.length,
            word === 'layout' ? {} : CSHARP,
          )
        return page.hide(start, endOfLine(text, start))
      }
      // `@onclick="Save"` and `@bind-Value="Name"` are attributes.
      if (/^[\w:-]*="/.test(ahead) && /^[a-z]/.test(word)) return undefined
      const end = findExpressionEnd(page, after)
      readRange(page, dialect, start + 1, end)
      return page.hide(start, end, true)
    },
  )
}

/** Tag helpers, components, and the handlers of events. */
export function readRazorElements(page: Page, elements: Element[]): void {
  const component = /(?:^|\/)([^/]+)\.razor$/i.exec(page.path)?.[1]
  for (const element of elements) {
    const written = (name: string) => {
      const attribute = findAttribute(element, name)
      return attribute && /^[\w~./-]+$/.test(attribute.value) ? attribute : undefined
    }
    const [action, route] = [written('asp-action'), written('asp-route')]
    const path = element.name === 'partial' ? written('name') : written('asp-page')
    const controller = written('asp-controller')?.value ?? /(?:^|\/)Views\/(?!Shared\/)(\w+)\//.exec(page.path)?.[1]
    if (path) page.use('path', path.value, path.at)
    if (route) page.use('route', route.value, route.at)
    if (action && controller) page.use('symbol', `${controller}Controller.${action.value}`, action.at, CSHARP)
    if (!component) continue

    if (/^[A-Z][\w.]*$/.test(element.name) && !BLAZOR_TAGS.test(element.name))
      page.use('path', element.name, element.start + 1)
    for (const [name, { value, at }] of element.attributes) {
      const code = page.text.slice(at, at + value.length)
      if (!name.startsWith('@') && !(/^[A-Z]/.test(element.name) && name.startsWith('on'))) continue
      const handler = /^@?on/.test(name) && /^@?([A-Za-z_]\w*)$/.exec(code)?.[1]
      if (handler)
        page.use('symbol', `${component}.${handler}`, at + code.length - handler.length, { ...CSHARP, call: true })
      else if (code === value) readRange(page, CSHARP, at, at + value.length)
    }
  }
}

/** What `@inject` declares is a variable, though it is spelled as a class is. */
function declareInjected({ text }: Page): Dialect {
  const injected = new Set(Array.from(text.matchAll(/^@inject [^\n]{1,200} (\w{1,99})/gm), (match) => match[1]))
  return { ...CSHARP, isType: (name) => !injected.has(name) && !!CSHARP.isType?.(name) }
}

/** An expression with no brackets round it goes on through members, calls and indexes. */
function findExpressionEnd(page: Page, from: number): number {
  for (let end = from; ; ) {
    const member = /^[?!]?\.[A-Za-z_]\w*/.exec(page.text.slice(end, end + 200))
    const close = /[([]/.test(page.text[end] ?? '') ? page.findClosingBracket(end, STRING) : -1
    if (!member && close < 0) return end
    end = member ? end + member[0].length : close + 1
  }
}

/** Reads the lines of a block that are statements. Those that are markup are left to the scan for tags. */
function readCodeLines(page: Page, dialect: Dialect, from: number, to: number): void {
  const code = page.text.slice(from, to).replace(/@\*[\s\S]*?(?:\*@|$)/g, (comment) => ' '.repeat(comment.length))
  for (const [line, offset] of splitLines(code)) {
    if (/^\s*[<@]/.test(line) || !/[;=(]/.test(line) || /@|<\//.test(line)) continue
    readCode(page, dialect, dialect.tokenize(line, from + offset))
    page.hide(from + offset, from + offset + line.length)
  }
}

/** Each method that `@code` declares is a symbol. */
function readMembers(page: Page, dialect: Dialect, from: number, to: number): void {
  const tokens = dialect.tokenize(page.text.slice(from, to), from)
  const partners = pairBrackets(tokens)
  const taken = new Set<Token>()
  let first = 0
  let name: number | undefined
  let assigned = false
  for (let index = 0; index < tokens.length; index = Math.max(index, partners[index]) + 1) {
    const token = tokens[index]
    assigned ||= is(token, '=') || is(token, '=>')
    if (is(token, '(') && !assigned && index > first + 1 && tokens[index - 1].kind === 'name') name ??= index - 1
    if (!is(token, ';') && !is(token, '{')) continue
    const last = Math.max(index, partners[index])
    if (name !== undefined) {
      const { start } = tokens[first]
      const signature = page.excerpt(start, tokens[Math.max(name + 1, partners[name + 1])].end)
      page.symbol({
        name: tokens[name].text,
        kind: 'method',
        at: tokens[name].at,
        start,
        end: tokens[last].end,
        signature,
      })
      taken.add(tokens[name])
    }
    ;[first, name, assigned] = [last + 1, undefined, false]
  }
  readCode(page, dialect, tokens, taken)
}
