/** What the changed code uses and what uses it. A use counts for less the more files share it. */
import type { CodeGraph } from '@codemap/core'
import {
  appendTo,
  BY_STRUCTURE,
  columnsOf,
  derived,
  EDGE_KINDS,
  type GraphColumns,
  lowerBound,
} from '@codemap/core/internal'
import { usesOf } from '../evidence/file-index.js'
import { filesOf, keysOf, overlaps } from '../evidence/postings.js'
import { describeTie, inward, nodesOf, outward, targetsFrom } from '../evidence/ties.js'
import type { ChangedFile } from './changed-file.js'
import type { SignTable } from './sign-table.js'

/** A use of what more files than this use is no reason. */
const MOST_USERS = 25
const IS_KIN = Uint8Array.from({ length: 2 * BY_STRUCTURE }, (_, kind) =>
  Number(['overrides', 'inherits'].includes(EDGE_KINDS[kind % BY_STRUCTURE])),
)

export function writeUseSigns(table: SignTable, graph: CodeGraph, changed: readonly ChangedFile[]): void {
  const columns = columnsOf(graph)
  const { nodes, paths } = columns
  const uses = derived(columns, usesOf)
  const places = paths.map((path) => table.positions.get(path))
  const write = (name: string, sums: ArrayLike<number>): void => {
    const values = table.column(`uses.${name}`)
    for (const [file, place] of places.entries()) if (place !== undefined) values[place] = Math.log1p(sums[file])
  }
  const positionsOf = (ids: string[]): number[] => [...new Set(ids.flatMap((id) => columns.positionOf(id) ?? []))]
  const files = positionsOf(changed.flatMap(({ node }) => node?.id ?? [])).map((node) => nodes.file[node])
  const all = files.flatMap((file) => nodesOf(columns, file))
  const edited = positionsOf(changed.flatMap(({ symbols }) => symbols.map(({ id }) => id)))
  const named = new Set(edited)
  const isEdited = (node: number): boolean => node >= 0 && (named.has(node) || isEdited(nodes.parent[node]))
  const inner = all.filter(isEdited)
  const owners = [...new Set(edited.map((node) => nodes.parent[node]))].filter((node) => nodes.parent[node] >= 0)

  write('fromFile', outward(columns, uses, targetsFrom(columns, all)))
  write('toFile', inward(uses, all))
  write('fromEdited', outward(columns, uses, targetsFrom(columns, inner)))
  write('toEdited', inward(uses, inner))
  write('toOwner', inward(uses, owners))
  const reshaped = positionsOf(changed.flatMap((file) => file.reshaped.map(({ id }) => id)))
  write('toSignature', inward(uses, reshaped))
  table.context.set('reshaped', Math.log1p(reshaped.length))
  write(
    'alike',
    overlaps(uses, new Set(files.flatMap((file) => [...keysOf(uses, file)])), (_, count) => 1 / count),
  )
  write('kin', kinOf(columns, new Set([...edited, ...owners])))

  // A file that ties several of the changed ones together, or that alone uses one of them.
  const [users, used, sole] = [0, 1, 2].map(() => new Float64Array(paths.length))
  for (const file of files) {
    const own = new Set(nodesOf(columns, file).flatMap((node) => [...filesOf(uses, node)]))
    for (const user of own) {
      users[user] += 1 / Math.sqrt(files.length)
      sole[user] += 1 / own.size
    }
    for (const target of new Set(Array.from(keysOf(uses, file), (node) => nodes.file[node])))
      used[target] += 1 / Math.sqrt(files.length)
  }
  write('users', users)
  write('used', used)
  write('sole', sole)
  write(
    'fanOut',
    paths.map((_, file) => keysOf(uses, file).length / 20),
  )
  const fanIn = new Float64Array(paths.length)
  for (let node = 0; node < nodes.file.length; node++)
    fanIn[nodes.file[node]] = Math.max(fanIn[nodes.file[node]], uses.keyStarts[node + 1] - uses.keyStarts[node])
  write('fanIn', fanIn)

  const tell = (name: string, own: number[], user: string): void => {
    const isTelling = (node: number): boolean => filesOf(uses, node).length <= MOST_USERS
    const targets = new Set(own.filter(isTelling))
    table.reasons.set(name, (place) => {
      const file = nodes.file[columns.positionOf(table.files[place].id) ?? -1]
      if (file === undefined) return undefined
      const back = describeTie(columns, nodesOf(columns, file), (node) => targets.has(node))
      if (back) return `${back.verb} ${back.name}`
      const out = describeTie(columns, own, (node) => nodes.file[node] === file && isTelling(node))
      return out && (out.verb === 'imports' ? `${user} imports it` : `defines ${out.name}, which ${user} ${out.verb}`)
    })
  }
  const user = changed.some(({ edit }) => edit) ? 'the change' : 'the seed'
  tell('editedUses', inner, user)
  tell('uses', all, inner.length === 0 ? user : user === 'the seed' ? "the seed's file" : 'a changed file')
}

/** By file: what overrides or extends some nodes, what they override or extend, and the others that do. */
function kinOf(columns: GraphColumns, own: ReadonlySet<number>): Float64Array {
  const { edges, nodes, paths } = columns
  const bases = new Set(own)
  for (const node of [...own].sort((a, b) => a - b))
    for (let edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++)
      if (IS_KIN[edges.kind[edge]]) bases.add(edges.to[edge])
  const heirs = new Map<number, number[]>()
  for (let edge = 0; edge < edges.to.length; edge++)
    if (IS_KIN[edges.kind[edge]] && bases.has(edges.to[edge]))
      appendTo(heirs, edges.to[edge], lowerBound(edges.starts, edge + 1) - 1)
  const sums = new Float64Array(paths.length)
  for (const base of bases) {
    const family = [base, ...(heirs.get(base) ?? [])]
    for (const node of family) if (!own.has(node)) sums[nodes.file[node]] += 1 / (family.length - 1)
  }
  return sums
}
