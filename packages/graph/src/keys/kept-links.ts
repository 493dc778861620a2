/**
 * Keeps the edges that keys make. A file's edges depend on its own text and on what the other files offer: their paths,
 * symbols, keys, routes and inheritance. So after an edit that leaves those alone, only the edited files are joined again.
 *
 * @module
 */
import { BY_STRUCTURE, columnsOf, compareText, EDGE_KINDS, mixHashes, type Shelf } from '@codemap/core/internal'
import { joinKeys } from './join-keys.js'
import { type FileLinks, packLinks } from './packed-links.js'
import type { TextLayer } from './text-layer.js'

interface Kept {
  whole: string
  offers: string
  /** By path, for every file. */
  stamps: Map<string, string | undefined>
  files: Map<string, FileLinks>
}

const INHERITING = [EDGE_KINDS.indexOf('inherits'), EDGE_KINDS.indexOf('overrides')]

/** By the path of the file that they start in. */
export function linksByFile(layer: TextLayer): Map<string, FileLinks> {
  const join = (isWanted: (path: string) => boolean): Map<string, FileLinks> => {
    const { edges, calls } = joinKeys(layer, isWanted)
    return packLinks(edges, calls, (id) => layer.placeOf(id))
  }
  const { shelf } = layer.code.views
  if (!shelf) return sorted(join(() => true))
  const earlier = shelf.get<Kept>('links', '')
  if (earlier?.whole === shelf.whole) return earlier.files
  const offers = offersOf(layer, shelf)
  const paths = [...layer.code.sources.map(({ path }) => path), ...layer.paths]
  const stamps = new Map(paths.map((path) => [path, shelf.stampOf(path)]))
  const base = earlier?.offers === offers ? earlier : undefined
  const isStale = (path: string): boolean => !base || base.stamps.get(path) !== stamps.get(path)
  const files = sorted([...[...(base?.files ?? [])].filter(([path]) => !isStale(path)), ...join(isStale)])
  shelf.put('links', '', { whole: shelf.whole, offers, stamps, files } satisfies Kept)
  return files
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
