/** axum, actix-web and Rocket. */
import type { Cell, PathNote } from '@codemap/core/internal'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { isString } from '../paths.js'
import type { Framework, Reader } from '../reader.js'
import { callOf } from '../syntax.js'
import { methodsNamed } from './methods.js'

export const rust: Framework = {
  languages: ['rust'],
  sign: /\bRouter\b|\.route\(|#\[(\w+::)?(get|post|put|patch|delete)\("|actix_web|web::(scope|resource)|routes!|\.mount\(/,
  call(call, at) {
    const { name, args, receiver } = call
    const start = receiver?.text.slice(0, 40) ?? ''
    if (name === 'new' && /^(\w+::)?(\w*Router|App)\b/.test(start)) return at.router()
    if (/^(scope|resource)$/.test(name) && args.length === 1 && /^((actix_web::)?web)?$/.test(start))
      return at.router(at.pathOf(args[0]))
    const isGathered = /^(append|extend)$/.test(name) && /rout/i.test(start)
    if (!isGathered && !/^(route|nest|mount|merge|service|configure|to)$/.test(name)) return undefined
    if (args.length === 0 || (name === 'to' && !at.isKnown(at.cellOf(receiver)))) return undefined
    const router = at.cellOf(receiver) ?? at.group(undefined, [])
    const path = args.length > 1 ? at.pathOf(args[0]) : []
    if (name === 'configure') at.enter(router, args[0])
    else if (name === 'to')
      at.route(call, { framework: 'actix-web', router, methods: [], path, handlers: at.handlersOf(args[0]) })
    else if (name === 'route') declare(args[args.length - 1], router, path, at)
    else at.mount(router, path, at.cellOf(args.at(-1)))
    return router
  },
  /** Rocket's `routes![show, admin::list]`. */
  value(node, at) {
    if (node.type !== 'macro_invocation' || !/^(\w+::)?routes!/.test(node.text.slice(0, 20))) return undefined
    const group = at.group(undefined, [])
    for (const reference of at.referencesIn(node.last ?? node)) at.mount(group, [], `r${reference}`)
    return group
  },
  annotated(place, annotations, at) {
    const framework = /rocket|routes!/.test(at.file.text) ? 'rocket' : 'actix-web'
    for (const call of annotations) {
      const methods = methodsNamed(call.name)
      if (!methods || !isString(call.args[0])) continue
      // Rocket lists a route's query parameters after its path.
      const path = at.pathOf(call.args[0]).map((part) => (typeof part === 'string' ? part.replace(/\?<.*/, '') : part))
      at.route(call, { framework, router: `n${place}`, methods, path, handlers: [{ cell: `n${place}` }] })
    }
  },
}

/** axum's `get(show).post(create)`, or actix-web's `web::get().to(show)`. */
function declare(chain: SyntaxNode, router: Cell, path: PathNote, at: Reader): void {
  for (let link = callOf(at.variable(chain)?.value ?? chain); link; link = callOf(link.receiver)) {
    const isActix = link.name === 'to'
    let verb = link
    while (isActix && !methodsNamed(verb.name) && callOf(verb.receiver)) verb = callOf(verb.receiver) ?? verb
    const methods = methodsNamed(verb.name.replace(/_service$/, '')) ?? (isActix ? [] : undefined)
    const handlers = methods && link.args.length === 1 && at.handlersOf(link.args[0])
    if (handlers) at.route(link, { framework: isActix ? 'actix-web' : 'axum', router, methods, path, handlers })
  }
}
