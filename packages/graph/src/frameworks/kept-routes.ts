/**
 * Keeps the joined routes. They are made from the few files that declare routes or are reached from those, so they
 * outlast an edit of any other file, and only their positions are mended.
 *
 * @module
 */
import type { EntryKind } from '@codemap/core'
import { hashText, lowerBound, mixHashes } from '@codemap/core/internal'
import { Row } from '../records/rows.js'
import type { RecordFiles } from '../store/record-files.js'
import type { FoundRoute } from './find-routes.js'
import type { NotedFiles } from './noted-files.js'

export interface JoinedRoutes {
  routes: FoundRoute[]
  /** By the rank of a file, and then by a place in it. */
  entries: Map<number, Map<number, EntryKind>>
}

interface Kept extends JoinedRoutes {
  code: string
  /** The ranks of the files that the join read, and a hash of what it could see in them. */
  read: number[]
  seen: string
  starts: Int32Array
}

export function keptRoutes(files: RecordFiles, notes: () => NotedFiles, join: () => JoinedRoutes): JoinedRoutes {
  const { shelf, starts } = files
  if (!shelf) return join()
  const inputs = files.digestOf(({ header }) => `${header.language} ${header.frameworks} ${header.layout?.namespace}`)
  const earlier = shelf.get<Kept>('routes', inputs)
  if (earlier?.code === files.codeDigest) return earlier
  let kept: Omit<Kept, 'code' | 'starts'>
  if (earlier && seenIn(files, earlier.read) === earlier.seen) {
    const moved = (node: number): number => {
      const rank = lowerBound(earlier.starts, node + 1) - 1
      return starts[rank] + node - earlier.starts[rank]
    }
    const routes = earlier.routes.map(({ owner, handler, inherited, ...rest }) => ({
      ...rest,
      owner: moved(owner),
      handler: handler === undefined ? undefined : moved(handler),
      inherited: inherited === undefined ? undefined : moved(inherited),
    }))
    kept = { ...earlier, routes }
  } else {
    const joined = join()
    for (const { owner, handler = owner } of joined.routes) for (const node of [owner, handler]) notes().around(node)
    const read = notes().openedRanks
    kept = { ...joined, read, seen: seenIn(files, read) }
  }
  shelf.put('routes', inputs, { ...kept, code: files.codeDigest, starts } satisfies Kept)
  return kept
}

/** The code of some files and where its uses lead. Of a node in another file, all that shows is which uses share it. */
function seenIn(files: RecordFiles, read: number[]): string {
  const isRead = new Uint8Array(files.sources.length)
  for (const rank of read) isRead[rank] = 1
  const others = new Int32Array(files.starts[files.sources.length])
  let count = 0
  const hashes = read.map((rank) => {
    const { id, facts } = files.sources[rank]
    const rows = files.at(rank).readRows()
    let hash = hashText(`${facts.header.code}`)
    for (let row = 0; row < rows.length; row += Row.width) {
      const home = files.ranks[rows[row + Row.toFile]]
      const target = files.starts[home] + rows[row + Row.toNode]
      if (!isRead[home]) others[target] ||= ++count
      hash = mixHashes(mixHashes(hash, home), isRead[home] ? rows[row + Row.toNode] : others[target])
      hash = mixHashes(hash, 2 * rows[row + Row.fromNode] + Number(rows[row + Row.fromFile] === id))
      hash = mixHashes(hash, rows[row + Row.code])
    }
    return hash
  })
  return hashes.join()
}
