import { CodemapError, formatId, parseId } from '@codemap/core'
import { Field, type GraphColumns } from '@codemap/core/internal'
import { nodesOf } from '../evidence/ties.js'

/** One file that a cascade starts from. */
export interface Seed {
  id: string
  file: number
  /** All of its nodes. */
  nodes: number[]
  /** The symbols that were named, with all that is inside them. None if only the file was. */
  edited: number[]
}

export function requireSeeds(seeds: Iterable<string>): string[] {
  const list = typeof seeds === 'object' && seeds !== null && Symbol.iterator in seeds ? [...seeds] : undefined
  if (list?.every((seed) => typeof seed === 'string')) return list
  throw new CodemapError('invalid-argument', 'seeds must be a list of ids; pass ["src/till.ts"]')
}

export function fileIdOf(id: string): string {
  return formatId(parseId(id).file)
}

/** Ids, gathered by file. Those of files that are not in the graph are left out. */
export function seedsIn(columns: GraphColumns, ids: Iterable<string>): Seed[] {
  const list = requireSeeds(ids)
  const named = new Set(list.flatMap((id) => (id.includes('#') ? (columns.positionOf(id) ?? []) : [])))
  return [...new Set(list.map(fileIdOf))].flatMap((id) => {
    const position = columns.positionOf(id)
    if (position === undefined) return []
    const file = columns.nodes.file[position]
    const nodes = nodesOf(columns, file)
    const isEdited = (node: number): boolean => node >= 0 && (named.has(node) || isEdited(columns.nodes.parent[node]))
    return { id, file, nodes, edited: nodes.filter(isEdited) }
  })
}

/** How often the text of some nodes of a file has each term. */
export function termCountsOf(columns: GraphColumns, file: number, nodes: number[]): Map<number, number> {
  const table = columns.termsOf(file)
  const wanted = new Set(nodes.map((node) => node - columns.fileStarts[file]))
  const counts = new Map<number, number>()
  for (const [index, term] of table.terms.entries())
    table.read(index, (place, fields) => {
      if (wanted.has(place)) counts.set(term, (counts.get(term) ?? 0) + Math.floor(fields / Field.body))
    })
  return counts
}
