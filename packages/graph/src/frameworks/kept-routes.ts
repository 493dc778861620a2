/**
 * Keeps the joined routes. They outlast any edit that touches nothing which the join read, and only their positions are
 * mended.
 *
 * @module
 */
import type { EntryKind } from '@codemap/core'
import { Difference } from '../mend/difference.js'
import type { Prints } from '../mend/prints.js'
import { Read, type Reads, stillTrue } from '../mend/reads.js'
import type { RecordFiles } from '../store/record-files.js'
import type { FoundRoute } from './find-routes.js'
import { NotedFiles } from './noted-files.js'

export interface JoinedRoutes {
  routes: FoundRoute[]
  /** The nodes that frameworks run, by position. */
  entries: Map<number, EntryKind>
}

interface Kept extends JoinedRoutes {
  code: string
  prints: Prints
  reads: Reads
}

export function keptRoutes(files: RecordFiles, join: (all: NotedFiles) => JoinedRoutes): JoinedRoutes {
  const { shelf } = files
  if (!shelf) return join(new NotedFiles(files))
  const inputs = files.digestOf(({ header }) => `${Boolean(header.layout)} ${header.layout?.namespace}`)
  const earlier = shelf.get<Kept>('routes', inputs)
  if (earlier?.code === files.codeDigest) return earlier
  let joined = earlier && mend(earlier, files)
  if (!joined) {
    const all = new NotedFiles(files)
    joined = { ...join(all), reads: all.reads }
    for (const node of nodesIn(joined)) all.reads.marks[node] |= Read.symbol
  }
  shelf.put('routes', inputs, { ...joined, code: files.codeDigest, prints: files.prints } satisfies Kept)
  return joined
}

function mend(earlier: Kept, files: RecordFiles): Omit<Kept, 'code' | 'prints'> | undefined {
  const difference = new Difference(earlier.prints, files.prints)
  const reads = stillTrue(earlier.reads, difference, files)
  const { moved } = difference
  return (
    reads && {
      reads,
      routes: earlier.routes.map((route) => ({
        ...route,
        owner: moved[route.owner],
        handler: moved[route.handler ?? -1],
        inherited: moved[route.inherited ?? -1],
      })),
      entries: new Map(Array.from(earlier.entries, ([node, kind]) => [moved[node], kind])),
    }
  )
}

function nodesIn({ routes, entries }: JoinedRoutes): number[] {
  return [
    ...entries.keys(),
    ...routes.flatMap(({ owner, handler = owner, inherited = owner }) => [owner, handler, inherited]),
  ]
}
