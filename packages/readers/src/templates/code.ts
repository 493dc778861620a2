/**
 * Finds what the code inside a template names. It reads tokens and not a grammar, because a tag often holds only a piece
 * of a statement, and because calls and members look much the same in every template language.
 *
 * @module
 */
import { is, pairBrackets, splitList, type Token } from '../tokens.js'
import type { Dialect, Meaning } from './dialect.js'
import { COMPUTED, type Page } from './page.js'

interface Chain {
  parts: string[]
  /** The type of what it starts with is not known. */
  member: boolean
  builtIn: boolean
}

const LONGEST_CHAIN = 8
const LONGEST_STRING = 200
const MEMBER_MARK = /^(?:\.|\?\.|&\.|->|\?->|::)$/
const BEFORE_CHOICE = /^(?:\?|:|\?\?|\?:|\|\||else|or|,|\[)$/
const AFTER_CHOICE = /^(?::|if|,|\])$/
const BUILDS_A_URL = /^(get|to)?_?(url|uri|path|link|href)$/i
const JOINS = /^(?:\.|\+|~|%)$/

export function readRange(page: Page, dialect: Dialect, start: number, end: number): Token[] {
  const tokens = dialect.tokenize(page.text.slice(start, end), start)
  readCode(page, dialect, tokens)
  return tokens
}

/** Notes the calls, members and strings among the tokens, except for those that the caller has `taken`. */
export function readCode(page: Page, dialect: Dialect, tokens: Token[], taken = new Set<Token>()): void {
  new CodeReader(page, dialect, tokens, taken).read()
}

/** The strings that an argument of the function at `index` may be: itself, or each choice of `a ? 'b' : 'c'`. */
export function findArgument(tokens: Token[], partners: Int32Array, index: number, position = 0): Token[] {
  const open = index + 1
  if (!(partners[open] > open)) return wholeString(tokens, open)
  let [from, to] = splitList(tokens, partners, open + 1, partners[open])[position] ?? [0, 0]
  if (is(tokens[from], '[') && partners[from] === to - 1) [from, to] = [from + 1, to - 1]
  const strings: Token[] = []
  for (let at = from; at < to; at = Math.max(at, partners[at]) + 1) {
    const starts = at === from || BEFORE_CHOICE.test(tokens[at - 1].text)
    if (tokens[at].kind === 'string' && starts && (at === to - 1 || AFTER_CHOICE.test(tokens[at + 1].text)))
      strings.push(tokens[at])
  }
  return strings
}

/** Notes a string as what it means, unless part of it is computed. */
export function noteKey(page: Page, dialect: Dialect, meaning: Meaning, token: Token): boolean {
  if (isComputed(page, dialect, token)) return false
  const key = dialect.complete?.(page, meaning, token.text) ?? token.text
  if (meaning === 'method') page.methods.push({ method: key, at: token.at })
  else page.use(meaning, key, token.at)
  return true
}

class CodeReader {
  private readonly partners: Int32Array
  /** For each name and closing bracket, the chain of members that ends with it. */
  private readonly chains: (Chain | undefined)[] = []

  constructor(
    private readonly page: Page,
    private readonly dialect: Dialect,
    private readonly tokens: Token[],
    private readonly taken: Set<Token>,
  ) {
    this.partners = pairBrackets(tokens)
  }

  read(): void {
    const { tokens, partners, chains, taken } = this
    for (const [index, token] of tokens.entries()) {
      const called = partners[index] >= 0 && partners[index] < index ? chains[partners[index] - 1] : undefined
      if (called) chains[index] = { ...called, member: true }
      else if (token.kind === 'name' && !taken.has(token)) this.readName(index)
    }
    for (const token of tokens) if (token.kind === 'string' && !taken.has(token)) this.readString(token)
  }

  private readName(index: number): void {
    const { page, dialect, tokens } = this
    const [token, next] = [tokens[index], tokens[index + 1]]
    const follows = this.isMemberMark(tokens[index - 1])
    const chain = this.extendChain(index, follows)
    const key = chain.parts.join('.')
    const isFilter = !!dialect.filters && is(tokens[index - 1], '|')
    if (/^[$@]/.test(token.text) || this.readArguments(index, key, follows, isFilter)) return
    if (dialect.claim?.(page, key, token) || chain.builtIn || (!follows && dialect.builtIn.has(token.text))) return

    const call = isFilter || is(next, '(') || (!!dialect.bareCalls && !follows && this.takesValue(token, next))
    if (follows && is(next, '(') && BUILDS_A_URL.test(token.text))
      this.readUrl(index + 1, `${chain.parts.at(-2) ?? ''}.${token.text}`)
    // Of `Shop::Till::open`, only the whole names anything.
    const isNamespace = !chain.member && this.isMemberMark(next) && /^[A-Z]/.test(token.text)
    if (call || (follows && !isNamespace))
      page.use('symbol', key, token.at, { call, member: follows && chain.member, languages: dialect.languages })
  }

  /** Notes the keys that are passed to a function or an option of the dialect, and says whether the name is one. */
  private readArguments(index: number, key: string, follows: boolean, isFilter: boolean): boolean {
    const { dialect, tokens } = this
    const [{ text }, next] = [tokens[index], tokens[index + 1]]
    const option = !follows && /^(?::|=|=>)$/.test(next?.text ?? '') && dialect.options?.get(key)
    if (option) return this.take(option, wholeString(tokens, index + 2))
    const meaning = follows
      ? ((key === text ? undefined : dialect.takes.get(key)) ?? dialect.takes.get(`*.${text}`))
      : dialect.takes.get(key)
    // `config['A']` reads a setting, but `path['a']` only indexes a variable.
    if (!meaning || (is(next, '[') && meaning !== 'setting' && meaning !== 'message')) return false
    if (isFilter) {
      const strings = JOINS.test(tokens[index - 3]?.text ?? '') ? [] : wholeString(tokens, index - 2)
      return strings.length > 0 && this.take(meaning, strings)
    }
    if (meaning === 'url') this.readUrl(index + 1)
    else this.take(meaning, findArgument(tokens, this.partners, index))
    return true
  }

  private take(meaning: Meaning, strings: Token[]): true {
    for (const string of strings) if (noteKey(this.page, this.dialect, meaning, string)) this.taken.add(string)
    return true
  }

  /** `url('/beds/' . $id)` is `/beds/{}`. */
  private readUrl(open: number, maker?: string): void {
    const { page, dialect, tokens, partners } = this
    const [from, to] = splitList(tokens, partners, open + 1, partners[open])[0] ?? [0, 0]
    if (maker && to <= from) page.urls.push({ pattern: '', at: tokens[open].start, maker })
    if (to <= from || tokens[from].kind !== 'string') return
    let pattern = ''
    for (let at = from; at < to; at = Math.max(at, partners[at]) + 1) {
      const token = tokens[at]
      if (token.kind !== 'string') pattern += JOINS.test(token.text) ? '' : COMPUTED
      else if (dialect.interpolation && isComputed(page, dialect, token))
        pattern += token.text.replace(dialect.interpolation, COMPUTED)
      else {
        pattern += token.text
        this.taken.add(token)
      }
    }
    page.urls.push({ pattern, at: tokens[from].at, maker })
  }

  private readString(token: Token): void {
    const { page, dialect } = this
    const { text, at, end } = token
    if (dialect.interpolation && isComputed(page, dialect, token)) {
      const inner = { ...dialect, interpolation: undefined }
      for (const { 0: code, index } of page.text.slice(at, end).matchAll(dialect.interpolation))
        readRange(page, inner, at + index + (code[0] === '#' ? 1 : 0), at + index + code.length)
    } else if (text.length <= LONGEST_STRING && /[A-Za-z]/.test(text)) page.use(undefined, text, at)
  }

  private extendChain(index: number, follows: boolean): Chain {
    const { dialect, tokens } = this
    const { text } = tokens[index]
    const parts = text
      .slice(0, LONGEST_STRING)
      .replace(/^[$@]+/, '')
      .split('\\')
      .filter(Boolean)
    // Where calls need no brackets, `price .Total` passes a member of the context, and is no member of `price`.
    const isApart = dialect.bareCalls && tokens[index - 2]?.end !== tokens[index - 1]?.start
    const before = follows && !isApart ? this.chains[index - 2] : undefined
    const chain = before
      ? { ...before, parts: [...before.parts, ...parts].slice(-LONGEST_CHAIN) }
      : { parts, member: follows || !dialect.isType?.(text), builtIn: !follows && !!dialect.objects?.has(text) }
    this.chains[index] = chain
    return chain
  }

  private isMemberMark(token: Token | undefined): boolean {
    return token?.kind === 'mark' && MEMBER_MARK.test(token.text) && !(this.dialect.dotJoins && token.text === '.')
  }

  /** Whether a name with no brackets after it is called all the same. */
  private takesValue(token: Token, next: Token | undefined): boolean {
    if (is(next, ':') && next?.start === token.end) return false
    if (/[?!]$/.test(token.text) || this.dialect.isFunction?.(token.text)) return true
    if (!next || next.start === token.end) return false
    if (next.kind === 'mark') return next.text === '.' || next.text === '$'
    return next.kind !== 'name' || !this.dialect.builtIn.has(next.text) || /^(?:this|true|false)$/.test(next.text)
  }
}

function wholeString(tokens: Token[], index: number): Token[] {
  const [token, next] = [tokens[index], tokens[index + 1]]
  const joined = next?.kind === 'mark' && JOINS.test(next.text) && (next.text !== '.' || next.start === token.end)
  return token?.kind === 'string' && !joined ? [token] : []
}

function isComputed(page: Page, { interpolation }: Dialect, token: Token): boolean {
  return !!interpolation && page.text[token.start] === '"' && token.text.search(interpolation) >= 0
}
