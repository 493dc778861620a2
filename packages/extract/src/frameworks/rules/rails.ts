/** The routing language of Rails, with the routes that Devise adds, and Sinatra's blocks. */
import type { RouteNote } from '@codemap/core/internal'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { isString, leadOf } from '../paths.js'
import type { Framework, Reader } from '../reader.js'
import { type Call, callOf, entriesOf, itemsOf, wordOf } from '../syntax.js'
import { methodsIn, methodsNamed } from './methods.js'
import { ACTIONS, plural, singular } from './resources.js'

/** What the blocks around a call have set. */
interface Scope {
  path: string
  /** What the names of its routes start with, with an underscore at the end. */
  as: string
  /** Inside a resource: the names of its collection and of a member, and which of the two its routes are on. */
  names?: Record<string, string>
  side?: string
  /** The folder of its controllers, with a slash at the end. */
  module: string
  controller?: string
  /** Inside a resource: the paths of its collection and of a member. */
  on?: Record<string, string>
  /** With `shallow`: the path that members hang from. */
  shallow?: string
  concerns: Map<string, SyntaxNode>
}

/** By the module of Devise that has them: a method, a path or the name of one, a controller and an action. */
const DEVISE: Record<string, string> = {
  database_authenticatable: 'GET sign_in sessions new,POST sign_in sessions create,DELETE sign_out sessions destroy',
  recoverable:
    'GET password/new passwords new,GET password/edit passwords edit,PATCH password passwords update,PUT password passwords update,POST password passwords create',
  registerable:
    'GET cancel registrations cancel,GET sign_up registrations new,GET edit registrations edit,PATCH  registrations update,PUT  registrations update,DELETE  registrations destroy,POST  registrations create',
  confirmable:
    'GET confirmation/new confirmations new,GET confirmation confirmations show,POST confirmation confirmations create',
  lockable: 'GET unlock/new unlocks new,GET unlock unlocks show,POST unlock unlocks create',
}
const DEEPEST = 40

export const rails: Framework = {
  languages: ['ruby'],
  sign: /routes\.draw|^(namespace|scope|resources?|get|post) [:'"]|(before|around)_action|^[ \t]*(devise\s+:|(get|post|put|patch|delete)[ (]+["']\/.*(\bdo\b|\{))/m,
  call(call, at) {
    const { name, args, receiver } = call
    const [methods, block] = [methodsNamed(name), blockOf(call)]
    if (name === 'draw' && block) draw(block, { path: '', as: '', module: '', concerns: new Map() }, at, 0)
    else if (name === 'before_action' || name === 'around_action') hook(call, at)
    else if (name === 'devise') at.notes.flags.push(...args.map(wordOf).filter((word) => Object.hasOwn(DEVISE, word)))
    else if (
      methods &&
      block &&
      !receiver &&
      !at.file.text.includes('routes.draw') &&
      leadOf(at.pathOf(args[0])).startsWith('/')
    )
      at.route(call, {
        framework: 'sinatra',
        router: 'n0',
        methods,
        path: at.pathOf(args[0]),
        handlers: at.handlersOf(block),
      })
    return undefined
  },
  /** A file that `draw :name` includes has routes at its top, which count only if it is included. */
  finish(at) {
    if (at.file.text.includes('routes.draw')) return
    const before = at.notes.routes.length
    draw(at.file.root, { path: '', as: '', module: '', concerns: new Map() }, at, 0)
    for (const route of at.notes.routes.slice(before)) route.needs = 'router'
  },
}

function hook({ args, named, token }: Call, at: Reader): void {
  const [only, except] = ['only', 'except'].map((key) => named.get(key) && itemsOf(named.get(key)).map(wordOf))
  for (const method of args.filter(isString).map(wordOf))
    at.notes.hooks.push({ controller: at.ownerAt(token.start), method, site: at.referenceAt(token), only, except })
}

function draw(node: SyntaxNode | undefined, scope: Scope, at: Reader, depth: number): void {
  for (const child of depth > DEEPEST ? [] : (node?.children ?? [])) {
    const call = callOf(child)
    if (!call) draw(child, scope, at, depth + 1)
    else for (const inner of scopesIn(call, scope, at, depth)) draw(blockOf(call), inner, at, depth + 1)
  }
}

/** Notes the routes of one call, and gives the scopes in which its block runs. */
function scopesIn(call: Call, scope: Scope, at: Reader, depth: number): Scope[] {
  const { name, args, named } = call
  const text = (node: SyntaxNode | undefined): string | undefined =>
    isString(node) ? leadOf(at.pathOf(node)) : undefined
  const option = (key: string): string | undefined => text(named.get(key))
  const [first, block] = [text(args[0]), blockOf(call)]
  const under = (folder: string | undefined): string => (folder ? `${scope.module}${folder}/` : scope.module)
  if (name === 'namespace' || name === 'scope') {
    const path = `${scope.path}/${option('path') ?? first ?? ''}`
    const module = under(option('module') ?? (name === 'namespace' ? first : undefined))
    const shallow = named.has('shallow') || scope.shallow !== undefined ? path : undefined
    const label = option('as') ?? (name === 'namespace' ? first : undefined)
    const as = label ? `${scope.as}${label}_` : scope.as
    return [{ ...scope, path, as, module, shallow, controller: option('controller') ?? scope.controller }]
  }
  if (name === 'draw' && first) at.mount(at.router(), [scope.path], `mroutes/${first}`)
  if (name === 'mount' && option('at')) note(call, [], `${scope.path}/${option('at')}/*`, '', '', at)
  if (name === 'controller') return [{ ...scope, controller: first }]
  if (name === 'member' || name === 'collection')
    return [{ ...scope, side: name, path: scope.on?.[name] ?? scope.path }]
  if (name === 'concern' && block) {
    scope.concerns.set(first ?? '', block)
    return []
  }
  const isResource = name === 'resources' || name === 'resource'
  const inner = isResource
    ? args
        .flatMap((node) => text(node) ?? [])
        .map((own) => resource(call, own, { ...scope, module: under(option('module')) }, option, at))
    : [scope]
  for (const concern of name === 'concerns' ? args : itemsOf(named.get('concerns')))
    for (const each of inner) draw(scope.concerns.get(wordOf(concern)), { ...each, concerns: new Map() }, at, depth + 1)
  if (name === 'devise_for') devise(call, scope, option('path') ?? first ?? '', at)
  const methods = name === 'match' ? methodsIn(named.get('via')) : methodsNamed(name === 'root' ? 'get' : name)
  if (!methods) return inner
  const pair = [...named.keys()].find(
    (key) => !/^(to|as|on|via|action|controller|constraints|defaults|format|path)$/.test(key),
  )
  const own = name === 'root' ? '' : (first ?? pair ?? '')
  const target = named.get('to') ?? (name === 'root' ? args[0] : first === undefined ? named.get(own) : undefined)
  const words = own.split('/').filter(Boolean)
  const implied = scope.controller || option('controller') ? '' : words.slice(0, -1).join('/')
  const [action, controller = option('controller') ?? scope.controller ?? implied] = (
    text(target) ??
    option('action') ??
    words.at(-1) ??
    ''
  )
    .split('#')
    .reverse()
  const base = scope.on?.[option('on') ?? ''] ?? scope.path
  const label =
    option('as') ?? (name === 'root' ? name : /^[\w/-]+$/.test(own) ? words.join('_').replaceAll('-', '_') : '')
  const subject = scope.names?.[option('on') ?? scope.side ?? '']
  const served = target && !isString(target) ? '' : scope.module + controller
  note(call, methods, `${base}/${option('path') ?? own}`, served, action, at, {
    name: label ? (subject ? `${label}_${subject}` : scope.as + label) : undefined,
  })
  return []
}

function resource(
  call: Call,
  name: string,
  scope: Scope,
  option: (key: string) => string | undefined,
  at: Reader,
): Scope {
  const isOne = call.name === 'resource'
  const [only, except] = ['only', 'except'].map((key) => itemsOf(call.named.get(key)).map(wordOf))
  const [own, parameter] = [option('path') ?? name, option('param') ?? 'id']
  const shallow = scope.shallow ?? (call.named.has('shallow') ? (scope.on?.root ?? scope.path) : undefined)
  const collection = `${scope.path}/${own}`
  const base = isOne ? collection : `${shallow ?? scope.path}/${own}`
  const member = isOne ? base : `${base}/:${parameter}`
  const controller = option('controller') ?? (isOne ? plural(name) : name)
  const label = option('as') ?? name
  const one = `${shallow === undefined || isOne ? scope.as : (scope.names?.root ?? scope.as)}${singular(label)}`
  const all = isOne ? one : `${scope.as}${label}${singular(label) === label ? '_index' : ''}`
  for (const [method, ofMember, suffix, action] of ACTIONS) {
    const isWanted = (!call.named.has('only') || only.includes(action)) && !except.includes(action)
    if (isWanted && !(isOne && action === 'index'))
      note(call, [method], `${ofMember ? member : collection}/${suffix}`, scope.module + controller, action, at, {
        name: suffix ? `${suffix}_${ofMember ? one : scope.as + singular(label)}` : ofMember ? one : all,
      })
  }
  const path = isOne ? base : `${base}/:${singular(name)}_${parameter}`
  const on = { collection, member, root: scope.on?.root ?? scope.path }
  const names = { collection: all, member: one, root: scope.names?.root ?? scope.as }
  return { ...scope, path, as: `${one}_`, names, side: undefined, controller, shallow, on }
}

function devise(call: Call, scope: Scope, own: string, at: Reader): void {
  const [names, controllers] = ['path_names', 'controllers'].map((key) => entriesOf(call.named.get(key)))
  const [only, skipped] = ['only', 'skip'].map((key) => itemsOf(call.named.get(key)).map(wordOf))
  for (const [when, routes] of Object.entries(DEVISE)) {
    for (const [method, path, controller, action] of routes.split(',').map((route) => route.split(' '))) {
      if (skipped.includes(controller) || skipped.includes('all') || (only.length > 0 && !only.includes(controller)))
        continue
      const named = path.replace(/^\w+/, (word) => (names.has(word) ? wordOf(names.get(word)) : word))
      note(call, [method], `${scope.path}/${own}/${named}`, wordOf(controllers.get(controller)), action, at, { when })
    }
  }
}

function note(
  call: Call,
  methods: string[],
  path: string,
  controller: string,
  member: string,
  at: Reader,
  terms: Pick<RouteNote, 'when' | 'name'> = {},
): void {
  const handlers = controller
    ? [{ cell: `mcontrollers/${controller.replace(/^.*\/\/|^\//, '')}_controller`, member }]
    : []
  at.route(call, { framework: 'rails', router: 'n0', methods, path: [path.replace(/\/+$/, '')], handlers, ...terms })
}

function blockOf({ node }: Call): SyntaxNode | undefined {
  return node.field('block')
}
