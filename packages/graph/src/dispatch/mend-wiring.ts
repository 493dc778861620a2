import type { NodeColumns } from '@codemap/core/internal'
import type { Difference } from '../mend/difference.js'
import type { RecordFiles } from '../store/record-files.js'
import { resolveWiring } from './resolve-wiring.js'
import { Column, type WiringTable } from './wiring.js'

const POSITIONS = [Column.owner, Column.from, Column.to, Column.value]

/** The wiring of all files. Where there is an `earlier` table, only the files that differ are resolved again. */
export function wiringTable(
  files: RecordFiles,
  nodes: NodeColumns,
  earlier?: { table: WiringTable; difference: Difference },
): WiringTable {
  const reuse = earlier && reuser(earlier.table, earlier.difference)
  const parts = files.sources.map((_, rank) => reuse?.(rank) ?? resolveWiring(files, nodes, rank))
  const starts = new Int32Array(parts.length + 1)
  for (let rank = 0; rank < parts.length; rank++) starts[rank + 1] = starts[rank] + parts[rank].length
  const rows = new Int32Array(starts[parts.length])
  for (let rank = 0; rank < parts.length; rank++) if (parts[rank].length > 0) rows.set(parts[rank], starts[rank])
  return { rows, starts }
}

/** Gives a file's earlier rows by present positions, if they still stand. */
function reuser(
  { rows: old, starts }: WiringTable,
  { changed, earlierRanks, moved }: Difference,
): (rank: number) => Int32Array | undefined {
  const rows = old.slice()
  return (rank) => {
    if (changed.has(rank)) return undefined
    const [first, end] = [starts[earlierRanks[rank]], starts[earlierRanks[rank] + 1]]
    for (let row = first; row < end; row += Column.width) {
      for (let index = 0; index < POSITIONS.length; index++) {
        const at = row + POSITIONS[index]
        if (rows[at] < 0) continue
        rows[at] = moved[rows[at]]
        if (rows[at] < 0) return undefined
      }
    }
    return rows.subarray(first, end)
  }
}
