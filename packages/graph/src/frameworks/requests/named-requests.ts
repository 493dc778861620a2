/** Finds the procedure, field, event or command that a call asks for by name. */
import { appendTo, NAMED_METHODS, type RequestNote } from '@codemap/core/internal'
import type { FoundRoute } from '../find-routes.js'
import type { NotedFile } from '../noted-file.js'
import type { NotedFiles } from '../noted-files.js'
import { valuesOf } from './url-values.js'

export class NamedRoutes {
  /** Those of `NAMED_METHODS` that some route has. */
  readonly methods = new Set<string>()
  private readonly routes = new Map<string, FoundRoute[]>()

  constructor(
    routes: FoundRoute[],
    private readonly all: NotedFiles,
  ) {
    for (const route of routes) {
      const { method, path } = route
      this.methods.add(method)
      if (NAMED_METHODS.includes(method))
        appendTo(this.routes, method === 'RPC' ? procedureKey(path) : `${method} ${path}`, route)
    }
  }

  askedBy({ method, url, site }: RequestNote, file: NotedFile): FoundRoute[] {
    if (this.routes.size === 0) return []
    return valuesOf(url, file, this.all, {}).flatMap((name) => {
      if (method === 'RPC') return this.procedures(name, file.nodeOf(`r${site}`))
      // A tRPC client's own names come before those of the procedure.
      const names = name.split('.')
      const ends = /^[QMS]/.test(method ?? '') ? [0, 1, 2].map((skipped) => names.slice(skipped).join('.')) : [name]
      const found = ends.map((end) => this.routes.get(`${method} ${end}`)).find(Boolean) ?? []
      return method === 'EVENT' ? this.across(found, file) : found
    })
  }

  /** The call is of a generated client's method, and the client's name tells services with the same method apart. */
  private procedures(call: string, callee: number | undefined): FoundRoute[] {
    if (callee !== undefined && this.all.roleOf(callee) !== 'generated') return []
    const found = this.routes.get(procedureKey(call)) ?? []
    const serviceOf = ({ path }: FoundRoute): string => plain(path.replace(/^.*\.|(Service)?\/.*/g, ''))
    const client = plain(call.slice(0, call.indexOf('.')))
    const own = found.filter((route) => client.includes(serviceOf(route)))
    const isUnnamed = callee !== undefined || /^(grpc|rpc)?(client|stub)$/.test(client)
    const meant = own.length > 0 ? own : isUnnamed && new Set(found.map(serviceOf)).size === 1 ? found : []
    // Where one transport's handler passes the call on to another's, the call arrives at the first.
    const passedTo = meant.flatMap(({ handler }) => (handler === undefined ? [] : this.all.targetsOf(handler)))
    return meant.filter(({ handler }) => !passedTo.includes(handler as number))
  }

  /** Both ends of a socket may listen for an event. The other end is the one in the farther folder. */
  private across(found: FoundRoute[], file: NotedFile): FoundRoute[] {
    const nearness = found.map(({ owner }) => this.all.files.paths.nearness(file.rank, this.all.files.rankOf(owner)))
    return found.filter((_, index) => nearness[index] === Math.min(...nearness))
  }
}

function procedureKey(name: string): string {
  return `RPC ${plain(name.replace(/^.*[./]|Async$/g, ''))}`
}

function plain(name: string): string {
  return name.replace(/[_$]/g, '').toLowerCase()
}
