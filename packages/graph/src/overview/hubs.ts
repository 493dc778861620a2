import type { CodeGraph, CodeNode } from '@codemap/core'
import { checkCall, columnsOf, derived } from '@codemap/core/internal'
import { cut, type ListOptions } from '../queries/listing.js'
import { sourceDependenciesOf } from './source-files.js'
import { usersOf } from './symbol-users.js'

/** A file that others use. */
export interface Hub {
  /** A plain path. */
  file: string
  /** The other source files that use it, those that use it most first. */
  dependents: { file: string; uses: number }[]
  /** The ids of its symbols that the most files use, up to three. */
  symbols: string[]
}

/** The answer of `findHubs`. */
export interface Hubs {
  hubs: Hub[]
  omitted: number
}

const MOST_SYMBOLS = 3

/**
 * The source files that other source files use, the most used first. A file that defines nothing comes after the rest:
 * it only passes names on, and its users also count for the files that define them.
 */
export function findHubs(graph: CodeGraph, options: ListOptions = {}): Hubs {
  options = checkCall('findHubs', { graph }, options, ['limit'])
  const { files, links } = sourceDependenciesOf(graph)
  const dependents = files.map((): Hub['dependents'] => [])
  for (const { from, to, uses } of links) dependents[to].push({ file: files[from].file, uses })
  const used = [...files.keys()].filter((file) => dependents[file].length > 0)
  const columns = columnsOf(graph)
  const isBare = files.map(({ id }) => {
    const position = columns.positionOf(id) as number
    return Number(columns.fileStarts[columns.nodes.file[position] + 1] === position + 1)
  })
  const { items, omitted } = cut(
    used.sort((a, b) => isBare[a] - isBare[b] || dependents[b].length - dependents[a].length),
    options,
  )
  const hubs = items.map((file) => ({
    file: files[file].file,
    dependents: dependents[file],
    symbols: mostUsedIn(graph, files[file]),
  }))
  return { hubs, omitted }
}

function mostUsedIn(graph: CodeGraph, { id }: CodeNode): string[] {
  const columns = columnsOf(graph)
  const users = derived(columns, usersOf)
  const first = columns.positionOf(id) as number
  const used: number[] = []
  for (let node = first + 1; node < columns.fileStarts[columns.nodes.file[first] + 1]; node++)
    if (users[node] > 0) used.push(node)
  return used
    .sort((a, b) => users[b] - users[a])
    .map((node) => columns.nodeAt(node))
    .filter(({ kind }) => kind !== 'constructor')
    .slice(0, MOST_SYMBOLS)
    .map((node) => node.id)
}
