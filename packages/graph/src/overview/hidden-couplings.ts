import { type CoChangeEdge, type CodeGraph, CodemapError, formatId, parseId } from '@codemap/core'
import { checkCall, compareText } from '@codemap/core/internal'
import { cut, type ListOptions } from '../queries/listing.js'
import { sourceFilesOf } from './source-files.js'

/** Two files that change together, though no edge joins them. */
export interface HiddenCoupling {
  /** Plain paths. `file` is the one that is more seldom changed without the other. */
  file: string
  partner: string
  /** How many commits changed both. */
  support: number
  /** The share of `file`'s commits that changed `partner` too. */
  confidence: number
  /** False if one of them is not in the graph, as a style sheet is not, so that it could have had no edge. */
  bothIndexed: boolean
}

/** The answer of `findHiddenCouplings`. */
export interface HiddenCouplings {
  /** Pairs of indexed files first, and then the strongest first. */
  couplings: HiddenCoupling[]
  omitted: number
}

const LEAST_SUPPORT = 3
const LEAST_CONFIDENCE = 0.5

/**
 * The pairs of files that shared at least three commits, and at least half of the commits of one of them, with no edge
 * of any kind between them either way. One is source, and the other source too or outside the graph. `coChanges` are
 * those of `mineCoChange`.
 */
export function findHiddenCouplings(
  graph: CodeGraph,
  coChanges: Iterable<CoChangeEdge>,
  options: ListOptions = {},
): HiddenCouplings {
  options = checkCall('findHiddenCouplings', { graph }, options, ['limit'])
  const edges = Symbol.iterator in Object(coChanges) ? [...coChanges] : undefined
  if (!edges?.every((edge) => edge?.kind === 'cochanges'))
    throw new CodemapError('invalid-argument', 'coChanges must be co-change edges; pass `mineCoChange(commits)`')
  const source = new Set(sourceFilesOf(graph).map(({ id }) => id))
  const confidences = new Map(edges.map(({ from, to, confidence }) => [`${from}#${to}`, confidence]))
  const uses = usesIn(graph)
  const found = edges.flatMap(({ from, to, support, confidence }) => {
    const back = confidences.get(`${to}#${from}`) ?? 0
    const isStrongerWay = confidence > back || (confidence === back && compareText(from, to) < 0)
    if (!isStrongerWay || support < LEAST_SUPPORT || confidence < LEAST_CONFIDENCE) return []
    const indexed = [from, to].filter((id) => graph.node(id))
    if (indexed.length === 0 || !indexed.every((id) => source.has(id))) return []
    const [file, partner, bothIndexed] = [parseId(from).file, parseId(to).file, indexed.length === 2]
    if (bothIndexed && (uses(file, partner) || uses(partner, file))) return []
    // A file that is in most commits shares some with any other by chance, and `back` is then small.
    const strength = support * confidence * back
    return { strength, coupling: { file, partner, support, confidence: Number(confidence.toFixed(2)), bothIndexed } }
  })
  found.sort((a, b) => Number(b.coupling.bothIndexed) - Number(a.coupling.bothIndexed) || b.strength - a.strength)
  const { items, omitted } = cut(found, options)
  return { couplings: items.map(({ coupling }) => coupling), omitted }
}

/** Makes a function that says whether any edge, even a guess or a dispatch, leads from one file to another. */
function usesIn(graph: CodeGraph): (user: string, used: string) => boolean {
  const targets = new Map<string, Set<string>>()
  return (user, used) => {
    if (!targets.has(user)) {
      const ids = [formatId(user), ...graph.symbolsIn(user).map(({ id }) => id)]
      targets.set(user, new Set(ids.flatMap((id) => graph.edgesFrom(id).map(({ to }) => parseId(to).file))))
    }
    return targets.get(user)?.has(used) === true
  }
}
