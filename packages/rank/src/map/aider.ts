/** The edge weighting of aider's repository map, over resolved references instead of matching names. */

import { type CodeGraph, formatId, type RankEdge } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'

/** All of one file's references to one symbol. */
export interface AiderReference {
  name: string
  count: number
  /** How many files define a symbol of this name. */
  definers: number
  /** The name is among those mentioned. */
  mentioned: boolean
  /** The referring file is in focus. */
  focused: boolean
}

/** An edge between file ids. `symbol` is the id of the definition that it stands for. */
export interface AiderEdge extends RankEdge<'references'> {
  symbol: string
}

/** Options of `aiderEdges`. */
export interface AiderOptions {
  /** The paths of the files being worked on. */
  focus?: Iterable<string>
  /** Names that came up in the conversation. */
  mentioned?: Iterable<string>
  /** Replaces `aiderWeight`. */
  weigh?: (reference: AiderReference) => number
}

/** A definition that nothing uses points at its own file with this weight, so that it still gets a rank. */
const UNREFERENCED = 0.1

/** One edge for each referring file, defining file and definition. */
export function aiderEdges(graph: CodeGraph, options: AiderOptions = {}): AiderEdge[] {
  const {
    focus = [],
    mentioned = [],
    weigh = aiderWeight,
  } = checkCall('aiderEdges', { graph }, options, ['focus', 'mentioned', 'weigh'])
  const [files, names] = [new Set(focus), new Set(mentioned)]
  const definers = new Map<string, number>()
  const edges: AiderEdge[] = []
  for (const { id: symbol, kind, name, file, visibility } of [...graph.nodes()].filter(
    ({ format }) => format === undefined,
  )) {
    if (kind === 'file' || visibility === 'local') continue
    const to = formatId(file)
    const counts = new Map<string, number>()
    for (const { sites } of graph.edgesTo(symbol, ['invokes', 'references', 'inherits'])) {
      for (const site of sites) counts.set(site.file, (counts.get(site.file) ?? 0) + 1)
    }
    if (counts.size === 0) edges.push({ from: to, to, kind: 'references', weight: UNREFERENCED, symbol })
    if (!definers.has(name)) definers.set(name, new Set(graph.symbolsNamed(name).map((node) => node.file)).size)
    for (const [referrer, count] of counts) {
      const weight = weigh({
        name,
        count,
        definers: definers.get(name) ?? 1,
        mentioned: names.has(name),
        focused: files.has(referrer),
      })
      edges.push({ from: formatId(referrer), to, kind: 'references', weight, symbol })
    }
  }
  return edges
}

/** aider's weight: the root of the count, raised for telling names and focused files, lowered for private and common names. */
export function aiderWeight(reference: AiderReference): number {
  checkCall('aiderWeight', { reference })
  const { name, count, definers, mentioned, focused } = reference
  const isCompound =
    name.length >= 8 && (/[a-z\d][_-]|[_-][a-z]/i.test(name) || (/[a-z]/.test(name) && /[A-Z]/.test(name)))
  const factors = [
    mentioned ? 10 : 1,
    isCompound ? 10 : 1,
    name.startsWith('_') ? 0.1 : 1,
    definers > 5 ? 0.1 : 1,
    focused ? 50 : 1,
  ]
  return factors.reduce((weight, factor) => weight * factor, Math.sqrt(count))
}
