import { parseId } from '@codemap/core'
import { type GraphColumns, NODE_KINDS, ROLES, STOP_WORDS } from '@codemap/core/internal'
import { nodesOf } from '../evidence/ties.js'
import { pathsIn } from './mentions.js'
import { readQuery } from './read-query.js'

/** A name or a path in a query, and the nodes that it may mean. */
export interface Named {
  spelling: string
  nodes: number[]
}

const SOURCE = ROLES.indexOf('source')
const [CLASS, STRUCT, CONSTRUCTOR] = (['class', 'struct', 'constructor'] as const).map((kind) =>
  NODE_KINDS.indexOf(kind),
)
const MOST_NAMES = 8
const JOINS = /^(to|and|from|->|→|=>)$/

/** What a query names outright, in order. A plain word counts only if the query is nothing but names. */
export function namedIn(columns: GraphColumns, query: string): { named: Named[]; unknown: string[]; isBare: boolean } {
  const words = query.split(/\s+/, 400).filter((word) => word !== '' && !JOINS.test(word))
  const found = words.map((word) => {
    const spelling = word.replace(/^[`'"([]+|(\(\))?[`'"\].,;:?!]*$/g, '').replace(/^([^(]*)\)$/, '$1')
    const isCode = /^`|\w\(\)|[a-z]{2}[A-Z]|\w_|_\w|\w\w(\.|::|#|\/)[\w#]/.test(word)
    const mayName = (isCode || words.length <= MOST_NAMES) && !STOP_WORDS.has(spelling) && spelling.length <= 500
    return { spelling, isCode, nodes: mayName ? resolve(columns, spelling) : [] }
  })
  const isBare =
    found.length > 0 && found.length <= MOST_NAMES && found.every(({ isCode, nodes }) => isCode || nodes.length > 0)
  const meant = found.filter(({ isCode }) => isCode || isBare)
  const distinct = [...new Map(meant.map((entry) => [entry.spelling, entry])).values()]
  return {
    named: distinct.filter(({ nodes }) => nodes.length > 0).slice(0, MOST_NAMES),
    unknown: distinct
      .flatMap(({ spelling, nodes }) => (nodes.length > 0 || spelling === '' ? [] : spelling))
      .slice(0, MOST_NAMES),
    isBare,
  }
}

function resolve(columns: GraphColumns, spelling: string): number[] {
  const exact = columns.positionOf(spelling)
  if (exact !== undefined) return [exact]
  const [place, name = ''] = /^[^#]*\.\w+#./.test(spelling) ? spelling.split(/#(.*)/) : ['', spelling]
  const { files, frames } = pathsIn(columns, readQuery(place || name))
  const paths = [...frames, ...files].map(({ node, line }) =>
    line === undefined ? node : handlerAt(columns, node, line),
  )
  if (paths.length > 0 && place === '') return paths
  const parts = name.replace(/\(.*/, '').split(/\.|::/)
  const [own, owner] = [parts[parts.length - 1], parts[parts.length - 2]]
  const { role, file, kind, parent } = columns.nodes
  const all = columns
    .positionsNamed(own)
    .filter((node) => parent[node] >= 0 && columns.nodeAt(node).format === undefined)
    .filter((node) => place === '' || paths.some((path) => file[path] === file[node]))
  const qualified = (node: number): string[] =>
    (parseId(columns.nodeAt(node).id).qualifiedName ?? '').replace(/\([^()]*\)|~\d+/g, '').split('.')
  const tests = [
    (node: number) => owner === undefined || qualified(node).at(-2) === owner,
    (node: number) => columns.paths[file[node]].split(/[/.]/).includes(owner),
  ]
  const owned = tests.map((test) => all.filter(test)).find((nodes) => nodes.length > 0) ?? []
  // Where constructors are named after their class, the bare name means the class.
  const hasClass = owned.some((node) => kind[node] === CLASS || kind[node] === STRUCT)
  const meant = owned.filter((node) =>
    owned.includes(parent[node]) ? kind[parent[node]] === kind[node] : !hasClass || kind[node] !== CONSTRUCTOR,
  )
  return meant.some((node) => role[node] === SOURCE) ? meant.filter((node) => role[node] === SOURCE) : meant
}

/** The line that declares a route or a listener means its handler. A call may name the route on its second line. */
function handlerAt(columns: GraphColumns, around: number, line: number): number {
  const path = columns.paths[columns.nodes.file[around]]
  const route = columns.routes().find((each) => each.file === path && (each.line === line || each.line === line + 1))
  return (route?.handler?.file === path ? columns.positionOf(route.handler.id) : undefined) ?? around
}

/** A node and all that is inside it. */
export function within(columns: GraphColumns, node: number): number[] {
  const { parent, file } = columns.nodes
  const inside = new Set([node])
  for (const other of nodesOf(columns, file[node])) if (inside.has(parent[other])) inside.add(other)
  return [...inside]
}
