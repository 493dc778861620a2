/** Joins the routes of all files to their prefixes and their handlers. */
import { compareText, type HandlerNote, NAMED_METHODS, type RouteNote } from '@codemap/core/internal'
import { actionsOf, servedBy } from './class-views.js'
import { fileRoutes } from './file-routes.js'
import { gatewayRoutes } from './gateways.js'
import { goServiceRoutes } from './go-services.js'
import { listedRoutes } from './listed-routes.js'
import type { NotedFile } from './noted-file.js'
import type { NotedFiles } from './noted-files.js'
import { razorRoutes } from './razor-pages.js'
import { joinPaths, type Prefix, Routers } from './routers.js'

/** A route, by position. */
export interface FoundRoute {
  method: string
  path: string
  framework: string
  name?: string
  handler?: number
  inherited?: number
  inline?: [startLine: number, endLine: number]
  /** The node that declares it, and the reference of the call that does, or -1. */
  owner: number
  site: number
  /** Where it is declared, if not at its owner. */
  file?: string
  line?: number
}

type Handler = Pick<FoundRoute, 'handler' | 'inherited' | 'inline'>

const FUNCTIONS = new Set<string | undefined>(['function', 'method'])

/** By path and method. */
export function joinRoutes(all: NotedFiles): FoundRoute[] {
  const routers = new Routers(all)
  const found = all.noted.flatMap((file) =>
    (file.notes.routes ?? []).flatMap((note) =>
      (note.when && !all.flags.has(note.when)) || note.unless?.some((cell) => routers.serves(file, cell))
        ? []
        : routesOf(note, file, all, routers),
    ),
  )
  found.push(...fileRoutes(all), ...razorRoutes(all), ...goServiceRoutes(all), ...listedRoutes(all))
  const distinct = new Map(
    [...found, ...gatewayRoutes(all, found)].map((route) => [
      `${route.method} ${route.path} ${route.handler} ${route.inline}`,
      route,
    ]),
  )
  return [...distinct.values()].sort(
    (a, b) => compareText(a.path, b.path) || compareText(a.method, b.method) || a.owner - b.owner,
  )
}

function routesOf(note: RouteNote, file: NotedFile, all: NotedFiles, routers: Routers): FoundRoute[] {
  const { framework, router, needs, otherwise, site, line } = note
  const owner = file.first + note.owner
  const options = note.handlers.flatMap((each) => handlerOf(each, owner, file, all) ?? [])
  const isFunction = ({ handler, inline, inherited }: Handler): boolean =>
    inline !== undefined || FUNCTIONS.has(all.symbolAt(inherited ?? (handler as number))?.kind)
  const best: Handler = options.find(isFunction) ?? options.at(-1) ?? {}
  const own = all.textOf(file, note.path)
  // It is a function that declares routes for its callers, or a generated gateway.
  if ((best.handler === undefined || file.role === 'generated') && /^\$\{[^}]*\}$/.test(own)) return []
  const accepted = best.handler === undefined || best.inline ? undefined : acceptedBy(best.handler, all)
  const methods = note.methods.length > 0 ? note.methods : (accepted ?? ['ANY'])
  const actions =
    (note.view && best.handler !== undefined && actionsOf(note, best.handler, all)) ||
    methods.map((method) => ({ method, suffix: '', name: note.name, ...best }))
  const isSure =
    !needs || needs === 'prefix' || routers.isMade(file, router) || (needs === 'function' && options.some(isFunction))
  const routes = (isSure ? actions : []).flatMap(({ method, suffix, name, ...action }) =>
    servingsOf(action, note, file, all, routers).flatMap(({ prefixes, ...found }) =>
      prefixes.flatMap((prefix): FoundRoute[] => {
        if (needs === 'prefix' && prefix.path === '') return []
        const path = NAMED_METHODS.includes(method)
          ? [...prefix.path.split('/').filter(Boolean), own].join('.')
          : withNames(joinPaths(prefix.path, own, suffix), found, all) || '/'
        return [{ method, path, framework, ...(name && { name: prefix.name + name }), ...found, owner, site, line }]
      }),
    ),
  )
  return routes.length === 0 && otherwise
    ? routesOf({ ...note, router: otherwise, needs: 'router', otherwise: undefined }, file, all, routers)
    : routes
}

function handlerOf(note: HandlerNote, owner: number, file: NotedFile, all: NotedFiles): Handler | undefined {
  if ('lines' in note) return { handler: note.place ? file.first + note.place : owner, inline: note.lines }
  const node = file.nodeOf(note.cell)
  if (node === undefined || isPlainValue(node, all)) return undefined
  const member = note.member ?? (FUNCTIONS.has(all.symbolAt(node)?.kind) ? undefined : note.orMember)
  return member === undefined
    ? { handler: node }
    : servedBy(all.typeOf(node), all.memberOf(all.typeOf(node), member), all)
}

/** A number or a text that is passed along with a handler. A constant that holds a function gets it from a call. */
function isPlainValue(node: number, all: NotedFiles): boolean {
  const { kind = '', name = '' } = all.symbolAt(node) ?? {}
  if (!/^(constant|variant)$/.test(kind)) return false
  return /^[A-Z\d_]{8,}$/.test(name) || !all.referencesOf(node).some((use) => use.kind !== 'type')
}

/**
 * Who serves a route, and under which prefixes. One that an interface declares is served by the controllers that
 * implement it, and one that a base class declares by each mounted class that inherits it.
 */
function servingsOf(
  own: Handler,
  { router }: RouteNote,
  file: NotedFile,
  all: NotedFiles,
  routers: Routers,
): (Handler & { prefixes: Prefix[] })[] {
  const plain = { ...own, prefixes: routers.prefixesOf(file, router) }
  const { handler } = own
  if (handler === undefined || own.inline) return [plain]
  const type = all.parentOf(handler)
  const under = (heir: number, found: Handler): Handler & { prefixes: Prefix[] } => {
    const home = all.around(heir)
    return { ...found, prefixes: routers.prefixesOf(home, `n${heir - home.first}`) }
  }
  if (all.symbolAt(type)?.kind === 'interface') {
    const found = all.overridersOf(handler).map((node) => under(all.parentOf(node), { handler: node }))
    return found.length > 0 ? found : [plain]
  }
  const heirs = router === `n${type - file.first}` ? routers.heirsOf(type) : []
  const name = all.symbolAt(handler)?.name ?? ''
  const inherited = heirs.map((heir) => under(heir, servedBy(heir, all.memberOf(heir, name), all)))
  return heirs.length > 0 && plain.prefixes[0].path === '' ? inherited : [plain, ...inherited]
}

function acceptedBy(handler: number, all: NotedFiles): string[] | undefined {
  return all.notesOn(handler)?.accepts[0]?.[1]
}

/** Fills in ASP.NET's `[controller]` and `[action]`. */
function withNames(path: string, { handler, inherited }: Handler, all: NotedFiles): string {
  if (handler === undefined) return path
  return path.replace(/\[(controller|action)\]/g, (_, part) =>
    (
      all.symbolAt(part === 'action' ? (inherited ?? handler) : inherited ? handler : all.parentOf(handler))?.name ??
      part
    ).replace(/(Controller|Async)$/, ''),
  )
}
