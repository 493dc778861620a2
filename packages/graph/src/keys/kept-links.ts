/**
 * Keeps the edges that keys make. A file's edges depend on its own text and on what the other files offer: their paths,
 * symbols, keys, routes and inheritance. So after an edit that leaves those alone, only the edited files are joined again.
 *
 * @module
 */
import { BY_STRUCTURE, columnsOf, compareText, EDGE_KINDS, mixHashes, type Shelf } from '@codemap/core/internal'
import { joinEdges } from '../store/edges.js'
import { joinKeys, type Keys, keysByPath } from './join-keys.js'
import { type FileLinks, PackedLinks, packLinks } from './packed-links.js'
import { pageRequests } from './page-requests.js'
import type { TextLayer } from './text-layer.js'

interface Kept {
  whole: string
  offers: string
  /** By path, for every file. */
  stamps: Map<string, string | undefined>
  files: Map<string, FileLinks>
  /** What stands in for some of `files`, with the edges that are joined afresh each time. */
  extended: Map<string, FileLinks>
}

const INHERITING = [EDGE_KINDS.indexOf('inherits'), EDGE_KINDS.indexOf('overrides')]

/** By the path of the file that they start in. */
export function linksByFile(layer: TextLayer): Map<string, FileLinks> {
  const { shelf } = layer.code.views
  const earlier = shelf?.get<Kept>('links', '')
  if (earlier && earlier.whole === shelf?.whole) return sorted([...earlier.files, ...earlier.extended])
  const keys = keysByPath(layer)
  const join = (isWanted: (path: string) => boolean): Map<string, FileLinks> => {
    const { edges, calls } = joinKeys(layer, keys, isWanted)
    return packLinks(edges, calls, (id) => layer.placeOf(id))
  }
  if (!shelf) {
    const all = sorted(join(() => true))
    return sorted([...all, ...extend(layer, keys, all)])
  }
  const offers = offersOf(layer, shelf)
  const paths = [...layer.code.sources.map(({ path }) => path), ...layer.paths]
  const stamps = new Map(paths.map((path) => [path, shelf.stampOf(path)]))
  const base = earlier?.offers === offers ? earlier : undefined
  const isStale = (path: string): boolean => !base || base.stamps.get(path) !== stamps.get(path)
  const files = sorted([...[...(base?.files ?? [])].filter(([path]) => !isStale(path)), ...join(isStale)])
  const extended = extend(layer, keys, files)
  shelf.put('links', '', { whole: shelf.whole, offers, stamps, files, extended } satisfies Kept)
  return sorted([...files, ...extended])
}

function extend(layer: TextLayer, keys: Map<string, Keys>, files: Map<string, FileLinks>): Map<string, FileLinks> {
  const { edges, calls } = pageRequests(layer, keys, files)
  const paths = new Set([...edges.map(({ sites }) => sites[0]), ...calls].map(({ file }) => file))
  const old = new PackedLinks(new Map([...files].filter(([path]) => paths.has(path))))
  return packLinks(joinEdges([...old.edges, ...edges]), [...old.calls({}), ...calls], (id) => layer.placeOf(id))
}

function offersOf({ code, texts }: TextLayer, shelf: Shelf): string {
  const { starts, to, kind } = columnsOf(code).edges
  let inheritance = 0
  for (let node = 0; node + 1 < starts.length; node++)
    for (let edge = starts[node]; edge < starts[node + 1]; edge++)
      if (INHERITING.includes(kind[edge] % BY_STRUCTURE))
        inheritance = mixHashes(mixHashes(inheritance, node), to[edge])
  return shelf.digest(
    [
      ...code.sources.map(({ path, role, facts: { header } }) => `${path} ${role} ${header.language} ${header.offers}`),
      ...Array.from(texts, ([path, { header }]) => [path, header.format, header.role, header.template, header.offers]),
      code.views.frameworks.routesAsText,
      inheritance,
    ].join('\0'),
  )
}

function sorted(files: Iterable<[string, FileLinks]>): Map<string, FileLinks> {
  return new Map([...files].sort(([a], [b]) => compareText(a, b)))
}
