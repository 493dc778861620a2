/** Reads an expression as a URL. Only words between slashes are kept as text, so that no secret is stored. */
import type { UrlNote, UrlPart } from '@codemap/core/internal'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { isString, NAMES_A_SECRET, partsOf, withoutTokens } from '../paths.js'
import type { Reader } from '../reader.js'
import { bare, type Call, callOf, isList, itemsOf, NAMES, tokenOf } from '../syntax.js'

/** What a local name holds where it is used: its values, of which each adds to the one before, or a parameter's position. */
export type Locals = (name: SyntaxNode) => SyntaxNode[] | number | undefined

const HOLE = '{}'
const OPERATOR = /^(binary_expression|binary_operator|additive_expression|binary|boolean_operator)$/
const CHOICE = /^(ternary_expression|conditional_expression|conditional)$/
/** These give back the text that they are called on, or that they are given first, near enough. */
const SAME_AS_RECEIVER =
  /^(toString|ToString|to_string|to_owned|String|format|formatted|replace|trim\w*|[lr]?strip|as_str|freeze)$/
const SAME_AS_ARGUMENT = /^([sS]printf|[fF]ormat|[lr]?trim|str|String|encodeURI|URL|URI|Uri|create|parse|freeze)$/
const JOINS = /^(urljoin|joinURL|joinUrl|urlJoin|JoinPath)$/
/** Each builds the URL of the route that it is given the name of. */
const REVERSES = /^(reverse|reverse_lazy|resolve_url|url_for|url_path_for|route|to_route|generateUrl|redirectToRoute)$/
export const OWN = /^(this|self|cls|static|\$this)$/
const LOCAL_HOST = /^(https?:|wss?:)?\/\/(localhost|127\.0\.0\.1|0\.0\.0\.0|testserver|test\b|\{\})[^/]*/
const MOST = { depth: 8, steps: 200, length: 400 }

export class UrlReader {
  /** The calls that named a route while the last URL was read. */
  reversals: SyntaxNode[] = []
  /** By the text of an expression: the strings that it is known to be one of. */
  readonly narrowed = new Map<string, SyntaxNode[]>()
  private steps = 0
  private isShared = false

  constructor(
    private readonly at: Reader,
    private readonly locals: Locals,
  ) {}

  /** Of a URL that `isShared` by many callers, a variant that some flag turns on is left out, since few of them mean it. */
  read(node: SyntaxNode, isShared = false): UrlNote {
    this.isShared = isShared
    this.steps = 0
    this.reversals = []
    return withoutSecrets(this.partsOf(node, 0))
  }

  /** What a local variable holds, or else the expression itself. */
  valueOf(expression: SyntaxNode): SyntaxNode {
    const node = expression.type === 'dictionary_splat' ? (expression.first ?? expression) : expression
    const local = NAMES.has(node.type) ? this.locals(node) : undefined
    return Array.isArray(local) ? local[0] : node
  }

  private partsOf(expression: SyntaxNode | undefined, depth: number): UrlNote {
    const node = expression && bare(expression)
    if (!node || depth > MOST.depth || this.steps++ > MOST.steps || node.end - node.start > MOST.length) return [HOLE]
    const read = (inner: SyntaxNode | undefined): UrlNote => this.partsOf(inner, depth + 1)
    if (isString(node)) return partsOf(node, read)
    const known = this.narrowed.size > 0 ? this.narrowed.get(node.text) : undefined
    if (known?.length) return [{ either: known.map(read) }]
    if (node.type === 'concatenated_string') return node.children.flatMap(read)
    if (node.type === 'macro_invocation') return read(node.last?.first)
    if (CHOICE.test(node.type)) {
      const [first, second, last] = node.children
      const [condition, then] = this.at.file.language === 'python' ? [second, first] : [first, second]
      return this.isShared && tokenOf(condition) && condition.type !== 'unary_expression'
        ? read(last)
        : [{ either: [read(then), read(last)] }]
    }
    if (OPERATOR.test(node.type) && node.first && node.last) {
      const sign = this.at.file.text.slice(node.first.end, node.last.start).trim()
      // A long sum is as deep as it is long.
      if (sign === '+' || sign === '.') return [...this.partsOf(node.first, depth), ...read(node.last)]
      if (sign === '%') return filled(read(node.first), itemsOf(node.last).map(read))
      return /^(\|\||\?\?|or)$/.test(sign) ? [{ either: [read(node.first), read(node.last)] }] : [HOLE]
    }
    const call = callOf(node)
    if (call) return this.resultOf(call, read)
    const token = tokenOf(node)
    const local = token === node ? this.locals(node) : undefined
    if (!token) return [HOLE]
    if (this.at.referenceAt(token) >= 0 || local === undefined)
      return this.helperName(token) ?? this.memberOf(node, token)
    if (typeof local === 'number') return [{ parameter: local }]
    const value = local.flatMap(read)
    return isWorthKeeping(token.text, value) ? value : [HOLE]
  }

  private resultOf(call: Call, read: (inner: SyntaxNode | undefined) => UrlNote): UrlNote {
    const { name, args, named, receiver, token, node } = call
    const first = args[0] ?? named.get('viewname')
    const text = isString(first) ? read(first) : []
    if (
      REVERSES.test(name) &&
      text.length > 0 &&
      !text.some((part) => typeof part === 'string' && part.includes('/'))
    ) {
      this.reversals.push(node)
      return ['@', ...text, '?']
    }
    const list =
      /^(join|implode)$/.test(name) && [receiver, ...args].map((each) => each && this.listOf(each)).find(Boolean)
    if (list) return list.flatMap((item, index) => [index > 0 ? '/' : '', ...read(item)])
    if (JOINS.test(name)) return args.flatMap((item, index) => [index > 0 ? '/' : '', ...read(item)])
    const isStatic = !receiver || /^(fmt|[sS]tring|URI|Object)$/.test(receiver.text)
    if (SAME_AS_ARGUMENT.test(name) && isStatic)
      return filled(read(first), /format|printf/i.test(name) ? args.slice(1).map(read) : [])
    if (SAME_AS_RECEIVER.test(name) && receiver)
      return filled(read(receiver), name.startsWith('format') ? args.map(read) : [])
    const [part] = this.helperName(token) ?? this.memberOf(receiver && node, token, receiver)
    if (typeof part === 'string' || !('reference' in part)) return [part]
    // Of the arguments only paths matter. Any other fills a parameter of the route.
    const isEnding = (url: UrlNote): boolean => /^(get)?_?url$/i.test(name) && /^[a-z-]{0,20}$/.test(url.join(''))
    const given = args
      .slice(0, 4)
      .map(read)
      .map((url) => (mayBePath(url) || isEnding(url) ? url : [HOLE]))
    const wraps =
      (!receiver || /url|uri/i.test(name)) && (!receiver || OWN.test(receiver.text) || receiver.text === 'window')
    return [{ ...part, args: given, ...(wraps && { wraps }) }]
  }

  /** Rails makes a method such as `edit_bed_path` for each route's name. */
  private helperName(token: SyntaxNode): UrlNote | undefined {
    const [, name] = (this.at.file.language === 'ruby' && /^(\w+)_(path|url)$/.exec(token.text)) || []
    return name === undefined ? undefined : [`@${name}?`]
  }

  private memberOf(node: SyntaxNode | undefined, token: SyntaxNode, given?: SyntaxNode): UrlNote {
    const reference = this.at.referenceAt(token)
    const names = [token.text]
    let holder = given ?? (node === token ? undefined : node?.first)
    const own = holder !== undefined && OWN.test(holder.text)
    for (
      ;
      holder && names.length < 5 && !OWN.test(holder.text);
      holder = NAMES.has(holder.type) ? undefined : holder.first
    ) {
      const name = tokenOf(holder)?.text
      if (name === undefined) break
      names.unshift(name)
    }
    return reference < 0 ? [HOLE] : [{ reference, name: names.join('.'), ...(own && { own }) }]
  }

  private listOf(node: SyntaxNode): SyntaxNode[] | undefined {
    const list = this.valueOf(node)
    return isList(list) ? itemsOf(list) : undefined
  }
}

/** Whether it has a slash or a route's name in its own text. */
export function holdsPath(url: UrlNote): boolean {
  return url.some((part) =>
    typeof part === 'string'
      ? /^[@!]|\/(\w|\{|$)|\w\//.test(part)
      : ('either' in part ? part.either : 'args' in part ? (part.args ?? []) : []).some(holdsPath),
  )
}

/** Whether it holds a path, or is something from elsewhere that may. */
export function mayBePath(url: UrlNote): boolean {
  const [first] = url
  return holdsPath(url) || (typeof first === 'object' && ('either' in first ? first.either.some(mayBePath) : true))
}

/** Whether the value of a variable may be stored. A secret is told by the variable's name, unless the value is plainly a path. */
export function isWorthKeeping(name: string, url: UrlNote): boolean {
  const secret = NAMES_A_SECRET.exec(name)?.[0].toLowerCase()
  const text = url.filter((part) => typeof part === 'string').join('')
  const isPath = /\/[a-z]+\/|^\/.*\/$/.test(text) || (text.startsWith('/') && text.toLowerCase().includes(secret ?? ''))
  if (secret && !isPath) return text === '' && /url|path|route/i.test(name)
  return mayBePath(url) || /prefix|endpoint|resource|path|route|url|version/i.test(name)
}

/** Puts the arguments of a format that may be paths in the places that it has for them. */
function filled(format: UrlNote, args: UrlNote[]): UrlNote {
  const [text] = format
  if (format.length > 1 || typeof text !== 'string' || args.length === 0) return format
  return text.split(/\{\d?\}|%[sdv]/).flatMap((piece, index) => {
    const before = index === 0 ? [] : (args[index - 1] ?? [])
    return [...(index === 0 || mayBePath(before) ? before : [HOLE]), piece]
  })
}

function withoutSecrets(parts: UrlNote): UrlNote {
  const url: UrlNote = []
  for (const part of parts) {
    if (typeof part === 'string' && typeof url.at(-1) === 'string') url[url.length - 1] += part
    else if (part !== '') url.push(part)
  }
  const end = url.findIndex((part) => typeof part === 'string' && /[?#]/.test(part.replace(/\{[^}]*\}/g, '')))
  return url.slice(0, end < 0 ? url.length : end + 1).map((part): UrlPart => {
    if (typeof part === 'string') return plainText(part)
    if ('either' in part) return { either: part.either.map(withoutSecrets) }
    return 'args' in part ? { ...part, args: part.args?.map(withoutSecrets) } : part
  })
}

function plainText(written: string): string {
  const text = written.replace(/\$?\{[^}]*\}|%[sdv]|(?<=\/):\w+/g, HOLE).replace(LOCAL_HOST, '')
  if (/^\w+:\/\//.test(text)) return /^\w+:\/\/$/.test(text) ? HOLE : '!'
  const [path, rest] = text.split(/([?#])/)
  const isPlain = (segment: string): boolean =>
    segment === '' || (segment.length < 64 && isWords(segment) && withoutTokens(segment) === segment)
  return (
    path
      .split('/')
      .map((segment) => (isPlain(segment) ? segment : '0'))
      .join('/') + (rest ? '?' : '')
  )
}

/** Letters and punctuation, with at most one short number, as in `v2` or `users.add_group`. */
function isWords(segment: string): boolean {
  return /^[\w.:@{}-]+$/.test(segment) && !/[a-z]{21}|\d{3}|\d\D+\d|^\d+$/.test(segment)
}
