import type { CodeGraph, CodeNode, EntryKind } from '@codemap/core'
import { appendTo, checkCall, columnsOf, compareText, derived } from '@codemap/core/internal'
import { cut, type ListOptions } from '../queries/listing.js'
import { sourceFilesOf } from './source-files.js'
import { usersOf } from './symbol-users.js'

/** The entry points of one kind. */
export interface EntryGroup {
  kind: EntryKind
  /** Of the public interface, the most used first. Of other kinds, those that no other file uses. Then the nearest to the root. */
  nodes: CodeNode[]
  omitted: number
}

/** These say less and less about where to start reading. Any other kind, such as a program's start, comes before. */
const LAST: readonly EntryKind[] = ['api', 'annotated', 'implicit', 'conditional', 'test']
const TOOL_SETTINGS = /\.config\.\w+$/

/**
 * The source's entry points by `CodeNode.entry`, whatever kinds the graph has. `limit` applies to each kind. The
 * settings of tools, such as `vite.config.ts`, are run but are left out.
 */
export function findEntryPoints(graph: CodeGraph, options: ListOptions = {}): EntryGroup[] {
  options = checkCall('findEntryPoints', { graph }, options, ['limit'])
  const columns = columnsOf(graph)
  const users = derived(columns, usersOf)
  const groups = new Map<EntryKind, { node: CodeNode; users: number; depth: number }[]>()
  for (const file of sourceFilesOf(graph)) {
    const first = columns.positionOf(file.id) as number
    const depth = file.file.split('/').length
    for (const [place, node] of [file, ...graph.symbolsIn(file.file)].entries()) {
      // A test may sit in a source file.
      if (node.entry && node.role === file.role && !(node === file && TOOL_SETTINGS.test(file.name)))
        appendTo(groups, node.entry, { node, users: users[first + place], depth })
    }
  }
  return [...groups]
    .sort(([a], [b]) => LAST.indexOf(a) - LAST.indexOf(b) || compareText(a, b))
    .map(([kind, entries]) => {
      const rankOf = ({ users }: { users: number }): number => (kind === 'api' ? -users : Math.sign(users))
      const { items, omitted } = cut(
        entries.sort((a, b) => rankOf(a) - rankOf(b) || a.depth - b.depth),
        options,
      )
      return { kind, nodes: items.map(({ node }) => node), omitted }
    })
}
