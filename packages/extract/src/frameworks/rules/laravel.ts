import type { Cell, HandlerNote } from '@codemap/core/internal'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { isString, leadOf } from '../paths.js'
import type { Framework, Reader } from '../reader.js'
import { type Call, callOf, entriesOf, FUNCTIONS, isList, itemsOf, tokenOf, wordOf } from '../syntax.js'
import { methodsIn, methodsNamed, nameIn } from './methods.js'
import { ACTIONS, singular } from './resources.js'

/** The controller of each group that has one. */
const controllers = new WeakMap<Reader, Map<Cell, Cell | undefined>>()

export const laravel: Framework = {
  languages: ['php'],
  sign: /Route::|withRouting|\$router->/,
  call(call, at) {
    const { name, args, named, receiver } = call
    if (name === 'withRouting')
      at.mount(
        undefined,
        named.has('apiPrefix') ? at.pathOf(named.get('apiPrefix')) : ['api'],
        fileIn(named.get('api')),
      )
    const isStart = /^(Route|\$router)$/.test(tokenOf(receiver)?.text ?? '')
    const router = isStart ? at.frame.router : callOf(receiver) && at.cellOf(receiver)
    if (router === undefined || !(isStart || at.isKnown(router))) return undefined
    const known = controllers.get(at) ?? new Map<Cell, Cell | undefined>()
    controllers.set(at, known)
    const options = entriesOf(args[0])
    const prefix = name === 'prefix' ? args[0] : name === 'group' ? options.get('prefix') : undefined
    const label = name === 'name' || name === 'as' ? args[0] : name === 'group' ? options.get('as') : undefined
    const declared = name === 'name' ? at.routesOf(receiver) : []
    if (declared.length === 1) declared[0].name = nameIn(label, at)
    const group = at.group(router, at.pathOf(prefix), { name: nameIn(label, at) })
    const controller = name === 'controller' ? args[0] : name === 'group' ? options.get('controller') : undefined
    known.set(group, controller ? classIn(controller, at) : known.get(router))
    const methods =
      name === 'match' ? methodsIn(args[0]) : methodsNamed(name === 'view' ? 'get' : name === 'redirect' ? 'any' : name)
    const [path, action] = args.slice(Number(name === 'match'))
    if (name === 'group') {
      const body = args.at(-1)
      if (body && FUNCTIONS.has(body.type)) at.enter(group, body)
      const required = body?.field('body')?.children.filter(({ first }) => /^(require|include)/.test(first?.type ?? ''))
      for (const file of required ?? [body]) at.mount(group, [], fileIn(file))
    } else if (methods && path) {
      const handlers = name === 'view' || name === 'redirect' ? [] : handlersOf(action, known.get(group), at)
      at.route(call, {
        framework: 'laravel',
        router,
        methods,
        path: at.pathOf(path),
        handlers,
        name: nameIn(entriesOf(action).get('as'), at),
      })
    } else if (name === 'fallback') {
      const handlers = handlersOf(args[0], known.get(group), at)
      at.route(call, { framework: 'laravel', router, methods: ['GET'], path: ['*'], handlers })
    } else if (/^(apiR|r)esource$/.test(name)) resource(call, router, at)
    else if (name === 'only' || name === 'except') narrow(name, args.flatMap(itemsOf), receiver, at)
    return group
  },
}

function resource(call: Call, router: Cell, at: Reader): void {
  const { name, args } = call
  const names = leadOf(at.pathOf(args[0])).split('.')
  const parameterOf = (word: string): string => `{${singular(word.replace(/.*\//, '')).replaceAll('-', '_')}}`
  const member = names.map((word) => `${word}/${parameterOf(word)}`).join('/')
  for (const [method, ofMember, suffix, , action] of ACTIONS) {
    if (name === 'apiResource' && suffix !== '') continue
    const path = [ofMember ? member : member.slice(0, member.lastIndexOf('/')), ...(suffix ? [action] : [])].join('/')
    at.route(call, {
      framework: 'laravel',
      router,
      methods: [method],
      path: [path],
      name: `${names.map((word) => word.replace(/.*\//, '')).join('.')}.${action}`,
      handlers: [{ cell: classIn(args[1], at) ?? '', member: action }],
    })
  }
  for (const [key, value] of entriesOf(args[2]))
    if (key === 'only' || key === 'except') narrow(key, itemsOf(value), call.node, at)
}

function narrow(how: string, listed: SyntaxNode[], chain: SyntaxNode | undefined, at: Reader): void {
  const actions = listed.map(wordOf)
  const dropped = at
    .routesOf(chain)
    .filter(
      ({ handlers: [first] }) =>
        first && 'cell' in first && actions.includes(first.member ?? '') === (how === 'except'),
    )
  at.notes.routes = at.notes.routes.filter((route) => !dropped.includes(route))
}

/** `[Till::class, 'open']`, `'Till@open'`, `'open'` in a controller's group, `Till::class`, or a function. */
function handlersOf(given: SyntaxNode | undefined, controller: Cell | undefined, at: Reader): HandlerNote[] {
  const action = entriesOf(given).get('uses') ?? (given && at.meaningOf(given))
  if (!action || FUNCTIONS.has(action.type)) return at.handlersOf(action)
  const [first, second] = isList(action) ? itemsOf(action) : [action]
  const [own, named] = isString(action) ? wordOf(action).split('@') : []
  if (own !== undefined && named === undefined && controller) return [{ cell: controller, member: own }]
  return [{ cell: classIn(first, at) ?? '', member: named ?? (second ? wordOf(second) : '__invoke') }]
}

function classIn(node: SyntaxNode | undefined, at: Reader): Cell | undefined {
  if (isString(node))
    return `m${wordOf(node)
      .replace(/@.*/, '')
      .replace(/^\\*App\\+|^\\+/, '')
      .replace(/\\+/g, '/')}`
  const token = tokenOf(node)
  const reference = [at.referenceAt(token), ...(node ? at.referencesIn(node) : [])].find((index) => index >= 0)
  return reference === undefined ? token && `m${token.text}` : `r${reference}`
}

/** The file in `base_path('routes/api.php')` or `__DIR__.'/../routes/api.php'`. */
function fileIn(node: SyntaxNode | undefined): Cell | undefined {
  const [, path] = /(\w[\w/-]*)\.php['"]/.exec(node?.text.slice(0, 300) ?? '') ?? []
  return path && `m${path}`
}
