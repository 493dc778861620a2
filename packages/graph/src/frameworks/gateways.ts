/** The HTTP routes that a protobuf schema binds to its procedures. The code that a gateway generates from them is not read. */
import { appendTo, type TextFacts } from '@codemap/core/internal'
import { TextSection } from '../records/records.js'
import { decodeJson } from '../records/sections.js'
import type { FoundRoute } from './find-routes.js'
import type { NotedFiles } from './noted-files.js'

/** Only a procedure that some of `routes` implements is served. */
export function gatewayRoutes(all: NotedFiles, routes: FoundRoute[]): FoundRoute[] {
  const served = new Map<string, FoundRoute[]>()
  for (const route of routes) if (route.method === 'RPC') appendTo(served, route.path.replace('/', '.'), route)
  return (served.size === 0 ? [] : all.files.texts).flatMap(({ path: file, text: { header, sections } }) => {
    if (header.format !== 'protobuf' || sections.isEmpty(TextSection.keys)) return []
    const { defines } = decodeJson<Pick<TextFacts, 'defines'>>(sections.read(TextSection.keys))
    const procedures = new Map(defines.flatMap(({ space, node, key }) => (space === 'rpc' ? [[node, key]] : [])))
    return defines.flatMap(({ space, key, node, line }) => {
      const found = (space === 'route' && served.get(procedures.get(node) ?? '')) || []
      const [method, path] = key.split(' ')
      // A gateway calls the gRPC server, where there is one beside a Connect handler.
      const own = found.some(({ framework }) => framework === 'grpc')
        ? found.filter(({ framework }) => framework === 'grpc')
        : found
      return own.map((route) => ({ ...route, method, path, framework: 'grpc-gateway', file, line }))
    })
  })
}
