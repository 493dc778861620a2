/** Flask and FastAPI, which are written alike. */
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { leadOf } from '../paths.js'
import type { Framework, Reader } from '../reader.js'
import { callOf } from '../syntax.js'
import { methodsIn, methodsNamed, nameIn } from './methods.js'

export const flask: Framework = {
  languages: ['python'],
  sign: /flask|fastapi|APIRouter|Blueprint|include_router|@[\w.]+\.(route|get|post|put|patch|delete)\(/,
  call(call, at) {
    const { name, args, named, receiver } = call
    const prefix = named.get('url_prefix') ?? named.get('prefix')
    if (/^(Flask|FastAPI|Blueprint|APIRouter|Quart|Sanic)$/.test(name))
      return at.router(at.pathOf(prefix), name === 'Blueprint' ? nameIn(args[0], at, '.') : undefined)
    // A router's subclass may fix its prefix, or add to the one that it is given.
    if (name === '__init__' && prefix && at.frame.place > 0)
      at.notes.routers.push([`n${at.parentOf(at.frame.place)}`, at.pathOf(prefix)])
    if (!/^(register_blueprint|include_router|mount|add_url_rule|add_api_route|add_resource)$/.test(name))
      return undefined
    const router = at.cellOf(receiver) ?? at.group(undefined, [])
    const [methods, framework] = [methodsIn(named.get('methods')), frameworkOf(at)]
    if (name === 'mount') at.mount(router, at.pathOf(args[0]), at.cellOf(args[1] ?? named.get('app')))
    else if (!name.startsWith('add_'))
      at.mount(router, at.pathOf(prefix), at.cellOf(args[0]), named.has('url_prefix') ? { replaces: true } : {})
    else if (name === 'add_resource')
      for (const path of args.slice(1))
        at.route(call, {
          framework,
          router,
          methods,
          path: at.pathOf(path),
          handlers: at.handlersOf(args[0]),
          view: 'methods',
        })
    else {
      const view = viewOf(named.get('view_func') ?? args[name === 'add_url_rule' ? 2 : 1] ?? named.get('endpoint'), at)
      const all = methods.length > 0 || view.view ? methods : ['GET']
      at.route(call, {
        framework,
        router,
        methods: all,
        path: at.pathOf(args[0] ?? named.get('rule') ?? named.get('path')),
        name: nameIn(named.get('name') ?? named.get('endpoint') ?? args[1], at),
        ...view,
      })
    }
    return router
  },
  annotated(place, annotations, at) {
    for (const call of annotations) {
      const { name, args, named, receiver } = call
      const listed = methodsIn(named.get('methods'))
      const methods = /^(api_)?route$|^websocket$/.test(name)
        ? listed.length > 0
          ? listed
          : ['GET']
        : methodsNamed(name)
      const written = args[0] ?? named.get('path') ?? named.get('rule')
      const path = at.pathOf(written)
      // `@mock.patch('shop.till')` has the same shape.
      if (!methods || !receiver || !written || /^[^/$]/.test(leadOf(path)) || /mock/.test(receiver.text)) continue
      const router = at.cellOf(receiver) ?? at.group(undefined, [])
      const view = at.file.symbols[place - 1].kind === 'class' && { view: 'methods' as const, methods: listed }
      const framework = frameworkOf(at)
      const own = framework === 'flask' ? at.file.symbols[place - 1].name : undefined
      const known = nameIn(named.get('name') ?? named.get('endpoint'), at) ?? own
      at.route(call, { framework, router, methods, path, name: known, handlers: [{ cell: `n${place}` }], ...view })
    }
  },
}

function frameworkOf({ file: { text } }: Reader): string {
  return /fastapi|APIRouter/.test(text) ? 'fastapi' : 'flask'
}

/** A function, or a class through `as_view()`, either of which a decorator may wrap. */
export function viewOf(
  node: SyntaxNode | undefined,
  at: Reader,
): { handlers: ReturnType<Reader['handlersOf']>; view?: 'methods' } {
  let call = callOf(node && (at.variable(node)?.value ?? node))
  while (call && call.name !== 'as_view') call = callOf(call.args[0])
  return call ? { handlers: at.handlersOf(call.receiver), view: 'methods' } : { handlers: at.handlersOf(node) }
}
