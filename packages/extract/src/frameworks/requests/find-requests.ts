/**
 * Notes the requests and jobs that one file may send, and the URLs that its constants, fields and functions hold. No client
 * library is known by name: the graph matches each URL against the routes that exist.
 *
 * @module
 */
import { appendTo, type UrlNote } from '@codemap/core/internal'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { isString } from '../paths.js'
import type { Reader } from '../reader.js'
import { methodsIn } from '../rules/methods.js'
import {
  ASSIGNMENTS,
  bare,
  CALLS,
  type Call,
  callOf,
  entriesOf,
  FUNCTIONS,
  parametersOf,
  sidesOf,
  tokenOf,
} from '../syntax.js'
import { notePosts } from './posts.js'
import { type Asked, namesAskedBy, requestBy } from './senders.js'
import { holdsPath, isWorthKeeping, OWN, UrlReader } from './urls.js'

/** A file is walked only if its text matches. */
export const MAY_ASK =
  /["'`}]\/[a-z{$]|\b(fetch|axios|reverse|reverse_lazy|url_for|route|invoke|gql|graphql)[(<`]|([cC]lient|[sS]tub|[hH]ttp|[aA]pi|[rR]equests?|[sS]ocket(\(\))?|\bio)\s*(\.|->)\w+[(<.]|[.>](post|patch)(Json)?[(<]|\$this->(get|put|delete)(Json)?\(|_(path|url)\b[()]|\btrpc\.|(implode|join)\(.\/|\.emit\(|([uU]rl|URL|[rR]oute|[eE]ndpoint)\w*(: \w+)? = /

interface Scope {
  outer?: Scope
  /** The place of the symbol that the function defines, and the keys that lead to it if it is inside that symbol's value. */
  home?: Home
  parameters: string[]
  values: Map<string, { value: SyntaxNode; adds: boolean }[]>
}

type Home = [place: number, keys: string]

const NAMED_LIKE_A_URL = /url|uri|path|route|endpoint|prefix|base|href|api|resource/i
const OTHER_ASSIGNMENTS = new Set(['augmented_assignment_expression', 'property_element'])
const HANDING = new Set(['pair', 'keyword_argument', 'array_element_initializer', 'keyed_element'])
const DEEPEST = 400

export function findRequests(at: Reader): void {
  const walker = new Walker(at)
  walker.visit(at.file.root, 0)
  for (const [node, note] of walker.links)
    if (!walker.sent.has(node)) walker.add(note.token, { url: note.url, kind: 'link' })
}

class Walker {
  /** The calls that name a route, and those of them whose URL is sent. */
  readonly links = new Map<SyntaxNode, { token: SyntaxNode; url: UrlNote }>()
  readonly sent = new Set<SyntaxNode>()
  private readonly urls: UrlReader
  private readonly homes = new Map<SyntaxNode, Home>()
  private scope: Scope = { parameters: [], values: new Map() }

  constructor(private readonly at: Reader) {
    this.urls = new UrlReader(at, (name) => this.lookUp(name))
  }

  visit(node: SyntaxNode, depth: number): void {
    const { type, children } = node
    if (depth > DEEPEST || type === 'decorator') return
    const outer = this.scope
    if (FUNCTIONS.has(type) || type === 'method') this.enter(node)
    else if (CALLS.has(type)) this.call(node)
    else if (ASSIGNMENTS.has(type) || OTHER_ASSIGNMENTS.has(type)) this.assign(node)
    else if (HANDING.has(type)) this.hand(node.first, node.last)
    else if (type === 'return_statement') this.hold(this.scope.home, node.first)
    else if (type === 'jsx_opening_element' || type === 'jsx_self_closing_element') this.element(node)
    if (type === 'switch_statement') this.visitCases(node, depth + 1)
    else for (const child of children) if (child.children.length > 0) this.visit(child, depth + 1)
    this.scope = outer
  }

  /** In a case, the subject of the switch is that case's text, or that of an empty case before it. */
  private visitCases(node: SyntaxNode, depth: number): void {
    const { narrowed } = this.urls
    const [subject, body] = [node.field('value'), node.field('body')]
    const key = subject && bare(subject).text
    const outer = key && narrowed.get(key)
    let labels: SyntaxNode[] = []
    for (const child of node.children.flatMap((each) => (each === body ? each.children : each))) {
      const label = child.type === 'switch_case' ? child.field('value') : undefined
      labels = label && isString(label) ? [...labels, label] : []
      if (key) narrowed.set(key, labels)
      this.visit(child, depth + 1)
      if (child.children.length > 1) labels = []
    }
    if (key) narrowed.set(key, outer || [])
  }

  add(token: SyntaxNode, asked: Asked): void {
    const { at } = this
    at.notes.requests.push({ site: at.referenceAt(token), owner: at.ownerAt(token.start), ...asked })
  }

  private enter(node: SyntaxNode): void {
    const place = this.at.named.get((node.field('name') ?? node.child('simple_identifier'))?.start ?? -1)
    const home = place === undefined ? this.homes.get(node) : ([place, ''] as Home)
    const parameters = parametersOf(node).map(({ name }) => name.text)
    this.scope = { outer: this.scope, home, parameters, values: new Map() }
    if (node.type === 'arrow_function') this.hold(home, node.field('body'))
  }

  private call(node: SyntaxNode): void {
    const call = callOf(node)
    if (!call || this.declaresRoute(call)) return
    notePosts(call, this.at, (each) => this.urls.valueOf(each))
    const names = namesAskedBy(call, this.urls)
    for (const asked of names) this.add(call.token, asked)
    const asked = call.args.length + call.named.size > 0 ? requestBy(call, this.urls) : undefined
    if (asked) {
      this.add(call.token, asked)
      if (!asked.kind) for (const reversal of this.urls.reversals) this.sent.add(reversal)
    } else if (isString(call.args[0]) && /reverse|url|route/i.test(call.name)) {
      const url = this.urls.read(node)
      if (this.urls.reversals[0] === node) this.links.set(node, { token: call.token, url })
    }
  }

  /** Where the rules could not tell a route from a request, both are noted and the graph decides. */
  private declaresRoute({ node }: Call): boolean {
    const { at } = this
    return at
      .routesAt(node)
      .some(({ needs, router, handlers: [first] }) => !needs || at.isKnown(router) || (first && 'lines' in first))
  }

  private assign(node: SyntaxNode): void {
    const [target, value] = sidesOf(node)
    const token = tokenOf(target)
    this.hand(target, value)
    if (!token || !value) return
    // PHP names a field without its dollar sign.
    const place = this.at.named.get(token.start) ?? this.at.named.get(token.start + 1)
    if (place !== undefined) this.hold([place, ''], value)
    else if (OWN.test(target?.first?.text ?? '')) this.hold([this.classAround(node), `.${token.text}`], value)
    if (token === target) appendTo(this.scope.values, token.text, { value, adds: node.type.startsWith('augmented') })
  }

  /** Notes a URL that a function puts under a name, by which a template that it renders may ask for it. */
  private hand(target: SyntaxNode | undefined, value: SyntaxNode | undefined): void {
    if (!target || !value || target === value || !this.scope.outer || target.end - target.start > 100) return
    const [, name] = /\b(\w*(?:url|uri|path|action|endpoint))\W*$/i.exec(target.text) ?? []
    if (name === undefined || !/\/|reverse|url|route|_path/.test(value.text.slice(0, 400))) return
    const url = this.urls.read(value)
    if (holdsPath(url) && isWorthKeeping(name, url))
      this.at.notes.urls.push([this.at.ownerAt(target.start), `{${name}}`, url])
  }

  private classAround({ start }: SyntaxNode): number {
    let place = this.at.ownerAt(start)
    while (place > 0 && this.at.file.symbols[place - 1].kind !== 'class') place = this.at.parentOf(place)
    return place
  }

  /** Notes the URL that a symbol, or a key inside it, holds or returns. */
  private hold(home: Home | undefined, expression: SyntaxNode | undefined): void {
    if (!home?.[0] || !expression) return
    const [place, keys] = home
    const value = bare(expression)
    const entries = entriesOf(callOf(value)?.name === 'freeze' ? callOf(value)?.args[0] : value)
    for (const [key, inner] of keys.length < 100 ? entries : []) {
      // An entry that holds a function is a symbol of its own.
      const own = this.at.ownerAt(inner.start)
      if (/^\w{1,60}$/.test(key)) this.hold(own === place ? [place, `${keys}.${key}`] : [own, ''], inner)
    }
    if (FUNCTIONS.has(value.type)) this.homes.set(value, home)
    if (entries.size > 0 || FUNCTIONS.has(value.type) || value.end - value.start > 400) return
    const name = keys === '' ? this.at.file.symbols[place - 1].name : keys.slice(keys.lastIndexOf('.') + 1)
    const isNamedSo = NAMED_LIKE_A_URL.test(name)
    if (!isNamedSo && !/\/|reverse|url_for/.test(value.text)) return
    const url = this.urls.read(value, true)
    if ((isNamedSo ? url.join('') !== '{}' : holdsPath(url)) && isWorthKeeping(name, url))
      this.at.notes.urls.push([place, keys, url])
  }

  /** `<form action method>`, and `<a href>`. */
  private element(node: SyntaxNode): void {
    const given = new Map(node.fields('attribute').map(({ first, last }) => [first?.text, last]))
    const written = given.get('action') ?? given.get('href')
    const value = written?.type === 'jsx_expression' ? written.first : written
    const url = value ? this.urls.read(value) : []
    const method = given.has('action') ? (methodsIn(given.get('method'))[0] ?? 'GET') : undefined
    if (value && holdsPath(url)) this.add(node.first ?? value, method ? { method, url } : { url, kind: 'link' })
  }

  private lookUp({ text, start }: SyntaxNode): SyntaxNode[] | number | undefined {
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.outer) {
      const before = scope.values.get(text)?.filter(({ value }) => value.end <= start) ?? []
      const last = before.findLastIndex(({ adds }) => !adds)
      if (last >= 0) return before.slice(last).map(({ value }) => value)
      if (scope.parameters.includes(text)) return scope.home ? scope.parameters.indexOf(text) : undefined
    }
    return undefined
  }
}
