/** The evidence for a text as a table of signs, with a first ranking and what that says of each file's neighbours. */
import { derived, type GraphColumns } from '@codemap/core/internal'
import type { EvidenceTable } from '../blend/evidence-table.js'
import { groupsOf, writeTraits } from '../change/path-signs.js'
import { FileList, SignTable } from '../change/sign-table.js'
import { fileNamesOf } from '../evidence/file-names.js'

const TRAITS = ['fanOut', 'fanIn'].map((name) => `graph.${name}`)
const PAST = 'activity recentActivity freshActivity commits lastChange youth'
  .split(' ')
  .map((name) => `history.${name}`)

function listOf(columns: GraphColumns): FileList {
  return new FileList(columns.paths.map((_, file) => columns.nodeAt(columns.fileStarts[file])))
}

/** `first` has a probability for some files, by id. */
export function locateSigns(columns: GraphColumns, evidence: EvidenceTable, first: Map<string, number>): SignTable {
  const table = new SignTable(derived(columns, listOf))
  const { ids, positions } = derived(columns, fileNamesOf)
  writeTraits(table)
  for (const [name, edges] of evidence.edgesFrom('')) {
    const values = table.column(name)
    for (const { to, weight } of edges) values[positions.get(to) ?? -1] += weight
  }
  for (const name of [...TRAITS, ...PAST]) table.fill(name, (file) => evidence.traitOf(name, ids[file]))
  table.context.set('length', evidence.traitOf('graph.length', ''))
  table.context.set('repository', Math.log(ids.length))
  table.fill('first', (file) => first.get(ids[file]) ?? 0)
  const own = table.column('first')
  table.context.set(
    'sureness',
    own.reduce((a, b) => Math.max(a, b), 0),
  )
  for (const [name, groups] of Object.entries(table.list.derived(groupsOf))) {
    const [sums, sizes] = [new Map<string, number>(), new Map<string, number>()]
    for (const [file, group] of groups.entries()) {
      sums.set(group, (sums.get(group) ?? 0) + own[file])
      sizes.set(group, (sizes.get(group) ?? 0) + 1)
    }
    table.fill(`first.${name}`, (file) => {
      const others = Math.max(0, (sums.get(groups[file]) ?? 0) - own[file])
      return others / Math.sqrt(sizes.get(groups[file]) ?? 1)
    })
  }
  return table
}
