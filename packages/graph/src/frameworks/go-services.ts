/** The procedures of gRPC, Connect and Twirp services in Go: the methods that implement a generated server's interface. */
import type { Dispatch } from '../dispatch/wiring.js'
import type { FoundRoute } from './find-routes.js'
import type { NotedFiles } from './noted-files.js'

const GENERATED = /(\.pb|\.connect|\.twirp)\.go$/
const SERVER = /^(?:Unimplemented)?(\w+?)(Server|Handler)$/

export function goServiceRoutes(all: NotedFiles): FoundRoute[] {
  const { files } = all
  const generated = files.sources.filter(({ path }) => GENERATED.test(path))
  const users = new Set(
    generated.flatMap(({ id }) => files.referrersOf(id).map(({ record }) => files.ranks[record.id])),
  )
  return [...users].flatMap((rank) =>
    [...(files.sources[rank].role === 'source' ? all.at(rank).bases : [])].flatMap(([handler, bases]) =>
      bases.flatMap((base): FoundRoute[] => {
        const { kind, name = '' } = all.symbolAt(base) ?? {}
        const [, kindOfFile] = (kind === 'method' && GENERATED.exec(files.sources[all.files.rankOf(base)].path)) || []
        const holder = all.symbolAt(all.parentOf(base))?.name ?? ''
        const service = kindOfFile === '.twirp' ? holder : SERVER.exec(holder)?.[1]
        if (!kindOfFile || !service || !/^[A-Z]/.test(name) || service.includes('_')) return []
        const framework = kindOfFile === '.pb' ? 'grpc' : kindOfFile.slice(1)
        return [{ method: 'RPC', path: `${service}/${name}`, framework, handler, owner: handler, site: -1 }]
      }),
    ),
  )
}

/** A generated client's method stands for the procedure, whatever the variable that it is called on. */
export function goClientDispatches(routes: FoundRoute[], all: NotedFiles): Dispatch[] {
  return routes.flatMap(({ method, path, handler }) => {
    if (method !== 'RPC' || handler === undefined) return []
    const [service, name] = path.split('/')
    return all.lineOf(handler).flatMap((base): Dispatch[] => {
      const rank = all.files.rankOf(base)
      const isGenerated = all.files.sources[rank].path.endsWith('.pb.go')
      const client = isGenerated ? all.childOf(all.files.starts[rank], `${service}Client`) : undefined
      const from = client === undefined ? undefined : all.childOf(client, name)
      return from === undefined ? [] : [{ from, to: handler, via: 'rpc', site: { node: from } }]
    })
  })
}
