/** net/http and gin, and the routers that are written like them: chi, echo, fiber, gorilla/mux. */
import type { Cell, PathNote } from '@codemap/core/internal'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { isString, leadOf } from '../paths.js'
import type { Framework, Reader } from '../reader.js'
import { type Call, callOf, FUNCTIONS, tokenOf } from '../syntax.js'
import { methodsIn, methodsNamed } from './methods.js'

const MAKES = /^(gin\.(Default|New)|(echo|fiber)\.New|(chi|mux)\.New(Router|Mux)|http\.NewServeMux|httprouter\.New)$/
const PACKAGES = { gin: /gin-gonic/, chi: /go-chi/, echo: /labstack/, fiber: /gofiber/, gorilla: /gorilla\/mux/ }

export const go: Framework = {
  languages: ['go'],
  sign: /gin-gonic|go-chi|labstack\/echo|gofiber|gorilla\/mux|httprouter|ServeMux|\.Handle(Func)?\(|\.(GET|POST|Group)\("/,
  call(call, at) {
    const { name, args, receiver } = call
    if (!receiver) return undefined
    if (receiver.type === 'identifier' && MAKES.test(`${receiver.text}.${name}`)) return at.router()
    const methods = /^[A-Z]/.test(name) ? methodsNamed(name) : undefined
    if (!methods && !/^(Group|Route|Mount|PathPrefix|Methods|Handle|HandleFunc|Method|MethodFunc|Match)$/.test(name))
      return undefined
    const router = at.cellOf(receiver) ?? at.group(undefined, [])
    if (name === 'Methods') for (const route of at.routesOf(receiver)) route.methods = methodsIn(...args)
    else if (name === 'Mount') at.mount(router, at.pathOf(args[0]), at.cellOf(args[1]))
    else if (/^(Group|Route|PathPrefix)$/.test(name)) {
      const group = at.group(router, args[0] && !FUNCTIONS.has(args[0].type) ? at.pathOf(args[0]) : [])
      if (name === 'Route' || FUNCTIONS.has(args[0]?.type)) at.enter(group, args.at(-1))
      return group
    } else return declare(call, router, methods, at)
    return router
  },
}

function declare(call: Call, router: Cell, given: string[] | undefined, at: Reader): Cell | undefined {
  const leading = given || call.args.length < 3 ? [] : methodsIn(call.args[0])
  const [written, ...rest] = call.args.slice(Math.min(leading.length, 1))
  if (rest.length === 0) return undefined
  const [lead, ...tail] = at.pathOf(written)
  const [, method, text] = /^(?:([A-Z]+) +)?(.*)/s.exec(leadOf([lead])) as RegExpExecArray
  const parts = lead === undefined ? [] : [typeof lead === 'string' ? text : lead, ...tail]
  if (/^[^/$]/.test(text) && !/^[A-Z]+$/.test(call.name)) return undefined
  const framework = Object.entries(PACKAGES).find(([, sign]) => sign.test(at.file.text))?.[0] ?? 'net/http'
  const path = framework === 'net/http' && !given ? withSubtree(parts) : parts
  // echo takes its middleware after the handler.
  const handler = framework === 'echo' ? rest[0] : rest[rest.length - 1]
  const strips = callOf(handler)?.name === 'StripPrefix' ? callOf(handler) : undefined
  const unless = cellsIn(handler, at)
  for (const child of given ? [] : unless) at.mount(router, at.pathOf(strips?.args[0]), child)
  const isSure = isString(written) && (!given || /^[A-Z]+$/.test(call.name))
  const handlers = at.handlersOf(handler).map((note) => ('cell' in note ? { ...note, orMember: 'ServeHTTP' } : note))
  return at.route(call, {
    framework,
    router,
    methods: given ?? (method ? [method] : leading),
    path,
    handlers,
    ...((!given || given.length === 0) && { unless }),
    ...(!isSure && { needs: isString(written) || !given ? 'function' : 'router' }),
  })
}

/** In net/http a pattern that ends in a slash takes all that is under it, unless `{$}` follows. */
function withSubtree(path: PathNote): PathNote {
  const last = path.at(-1)
  return typeof last === 'string' ? [...path.slice(0, -1), last.replace(/\/$/, '/*').replace(/\{\$\}$/, '')] : path
}

/** The cells of a handler and of all that it wraps, any of which may be another router. */
function cellsIn(node: SyntaxNode, at: Reader, depth = 0): Cell[] {
  if (tokenOf(node)?.text === 'ServeHTTP' && node.first) return cellsIn(node.first, at, depth + 1)
  const inner = callOf(node)?.args ?? (tokenOf(node) === node ? [at.variable(node)?.value ?? []].flat() : [])
  return [
    ...new Set([at.cellOf(node) ?? [], ...(depth < 3 ? inner.map((each) => cellsIn(each, at, depth + 1)) : [])].flat()),
  ]
}
