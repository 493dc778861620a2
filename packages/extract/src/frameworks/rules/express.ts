/** Express, and the routers that are written like it: Koa, Fastify, Hono, restify. */
import type { Cell } from '@codemap/core/internal'
import { isString, leadOf } from '../paths.js'
import type { Framework, Reader } from '../reader.js'
import { type Call, callOf, entriesOf, FUNCTIONS, itemsOf, tokenOf } from '../syntax.js'
import { methodsIn, methodsNamed, SCRIPTS } from './methods.js'

const MAKES = /^(express|Router|Hono|OpenAPIHono|Koa|KoaRouter|[fF]astify|polka|Elysia)$/
/** These send requests, or mock them, with calls of the same shape. */
const CLIENT = /axios|client|https?\b|request|agent|fetch|nock|mock|\b(ky|got|rest|cy|page|cache|map)\b|^\$/i

export const express: Framework = {
  languages: SCRIPTS,
  sign: /\.(get|post|put|patch|delete|all|use|route)\(\s*["'`]\/|\bRouter\(|\b(express|[fF]astify|Hono|Koa)\b|koa-(mount|router)/,
  call(call, at) {
    const { name, args, receiver } = call
    const made = MAKES.test(name) || /^require\(.(express|fastify).\)\(/.test(call.node.text.slice(0, 30))
    if (made) return at.router(at.pathOf(entriesOf(args[0]).get('prefix')))
    if (name === 'mount' && !receiver && at.file.text.includes('koa-mount')) {
      const group = at.group(undefined, [])
      at.mount(group, args.length > 1 ? at.pathOf(args[0]) : [], at.cellOf(args.at(-1)))
      return group
    }
    const methods = methodsNamed(name === 'del' ? 'delete' : name)
    if (!receiver || !(methods || /^(use|route|register|basePath|prefix)$/.test(name))) return undefined
    const router = at.cellOf(receiver) ?? at.group(undefined, [])
    if (methods) return declare(call, router, methods, at)
    const prefix = at.pathOf(args[0])
    const options = entriesOf(args[name === 'register' ? 1 : 0])
    const listed = name === 'register' && args.length > 2 ? methodsIn(args[1]) : []
    if (listed.length > 0) return declare(call, router, listed, at)
    if (name === 'register') at.enter(at.group(router, at.pathOf(options.get('prefix'))), args[0])
    else if (name === 'prefix' && args.length === 1) at.notes.routers.push([router, prefix])
    else if (options.has('handler')) {
      const [path, handlers] = [
        at.pathOf(options.get('url') ?? options.get('path')),
        at.handlersOf(options.get('handler')),
      ]
      at.route(call, { framework: 'express', router, methods: methodsIn(options.get('method')), path, handlers })
    } else if (name !== 'use' && args.length === 1) return at.group(router, prefix)
    else {
      const isPrefixed = args.length > 1 && startsWithPath(call, at)
      for (const child of args.slice(Number(isPrefixed)).flatMap(itemsOf))
        at.mount(router, isPrefixed ? prefix : [], at.cellOf(child))
    }
    return router
  },
}

function declare(call: Call, router: Cell, methods: string[], at: Reader): Cell | undefined {
  const { args, receiver } = call
  const last = args.at(-1)
  let start = callOf(receiver)
  while (start && methodsNamed(start.name)) start = callOf(start.receiver)
  const hasPath = args.length > 1 && startsWithPath(call, at)
  const isChained = start?.name === 'route' && start.args.length === 1
  const handlers = at.handlersOf(entriesOf(last).get('handler') ?? last)
  if (!last || !(hasPath || isChained) || handlers.length === 0) return undefined
  const holder = (start ? start.token : tokenOf(receiver))?.text ?? ''
  if (!at.isKnown(at.cellOf(receiver)) && CLIENT.test(holder)) return undefined
  // Unless the router is known, a wrapped handler cannot be told from the data of a request.
  const isPlain =
    FUNCTIONS.has(last.type) || tokenOf(last) !== undefined || /rout|^app$|^server$|^fastify$/i.test(holder)
  const needs = isPlain && /^["'`][/*]/.test(args[0].text) ? 'function' : 'router'
  // In Koa a route's name may come before its path.
  const name = args.length > 2 && isString(args[0]) && isString(args[1]) ? leadOf(at.pathOf(args[0])) : undefined
  for (const path of hasPath ? itemsOf(args[name ? 1 : 0]).map((item) => at.pathOf(item)) : [[]])
    at.route(call, { framework: 'express', router, methods, path, handlers, needs, name })
  return router
}

/** A name may be a path or middleware. It is taken for a path if it holds text, or is named like one. */
function startsWithPath({ args }: Call, at: Reader): boolean {
  const [first] = itemsOf(args[0] && at.meaningOf(args[0]))
  if (!first || isString(first) || first.type === 'binary_expression') return first !== undefined
  const name = tokenOf(first)?.text ?? ''
  return leadOf(at.pathOf(first)).startsWith('/') || /path|prefix|url|base/i.test(name) || /^[A-Z_\d]+$/.test(name)
}
