import type { Affected, CodeEdge, CodeGraph, CodeNode, Dependence, Impact } from '@codemap/core'
import { formatId, parseId } from '@codemap/core'
import { checkCall, ownKindsOf, requirePositiveInteger } from '@codemap/core/internal'
import { findNode } from '../find-node.js'
import { isTemplate } from '../keys/text-layer.js'
import {
  cut,
  firstTimeOnly,
  type ListOptions,
  nodeAt,
  overridesOf,
  possibleCallsOf,
  sitesAtStart,
  withConstructors,
  withDescendants,
} from './listing.js'
import { looseEndsTo } from './loose-ends.js'
import { definitionOf, prototypesOf } from './prototypes.js'
import { routesReaching } from './routes.js'

/** Options of `findImpact`. */
export interface ImpactOptions extends ListOptions {
  /** How many uses away to look. Default 3. */
  depth?: number
}

const RISKS = ['high', 'medium', 'low'] as const
const RELATIONS = new Map<string, Dependence>([
  ['invokes', 'calls'],
  ['dispatches', 'may call'],
  ['references', 'uses'],
  ['inherits', 'inherits from'],
  ['overrides', 'overrides'],
])

/** What may break when a symbol or file changes: its users, their users, and so on, through overrides. */
export function findImpact(graph: CodeGraph, symbol: string, options: ImpactOptions = {}): Impact {
  options = checkCall('findImpact', { graph }, options, ['depth', 'limit'])
  const deepest = requirePositiveInteger('depth', options.depth ?? 3, 3)
  const changed = definitionOf(graph, findNode(graph, symbol))
  // A template is rendered as a whole, whichever of its blocks changes.
  const whole =
    changed.kind !== 'file' && changed.format && isTemplate(graph, changed.file)
      ? graph.node(formatId(changed.file))
      : undefined
  const seeds = [...withDescendants(graph, changed), ...(whole ? [whole] : [])]
  const affected = counterpartsOf(
    graph,
    seeds.filter(({ file }) => file === changed.file),
  )
  const seen = new Set([...seeds, ...affected.map(({ node }) => node)])
  let frontier = seeds.map((node) => ({ node, doubts: 0 }))
  const isNew = firstTimeOnly()
  for (let depth = 1; depth <= deepest && frontier.length > 0; depth++) {
    const steps = frontier.flatMap(({ node, doubts }) =>
      [...dependentsOf(graph, node), ...possibleCallersOf(graph, node, isNew)]
        // An override must follow a change of its base, but not a change of something that its base calls.
        .filter(({ relation }) => depth === 1 || relation !== 'overrides')
        .map((step) => ({
          ...step,
          of: node.id,
          doubts: doubts + Number(step.edge.confidence < 1 || step.relation === 'may call' || step.relation === 'uses'),
        })),
    )
    frontier = []
    for (const { node, relation, edge, of, doubts } of steps.sort((a, b) => a.doubts - b.doubts)) {
      if (seen.has(node)) continue
      seen.add(node)
      frontier.push({ node, doubts })
      const [site] = sitesAtStart(edge)
      affected.push({
        node,
        depth,
        reason: {
          relation,
          of,
          ...(site && { site }),
          ...(edge.kind === 'dispatches' && edge.via && { via: edge.via }),
          ...(!RELATIONS.has(edge.kind) && { kind: edge.kind }),
        },
        risk: RISKS[Math.min(2, depth - 1 + doubts)],
      })
    }
  }
  const order = ({ node, risk }: Affected): number => RISKS.indexOf(risk) + (node.role === 'source' ? 0 : RISKS.length)
  const { items, omitted } = cut(
    affected.sort((a, b) => a.depth - b.depth || order(a) - order(b)),
    options,
  )
  const routes = cut(routesReaching(graph, seeds), options)
  return {
    symbol: changed,
    affected: items,
    routes: routes.items,
    omitted: omitted + routes.omitted,
    unresolved: possibleCallsOf(graph, seeds),
    ...looseEndsTo(graph, seen),
  }
}

/** A prototype and its definition must agree. */
function counterpartsOf(graph: CodeGraph, changed: CodeNode[]): Affected[] {
  return changed.flatMap((own) => {
    const entryOf = (node: CodeNode, relation: Dependence): Affected => ({
      node,
      depth: 1,
      reason: { relation, of: own.id },
      risk: 'high',
    })
    const definition = definitionOf(graph, own)
    return definition === own
      ? prototypesOf(graph, own).map((node) => entryOf(node, 'declares'))
      : entryOf(definition, 'defines')
  })
}

interface Dependent {
  node: CodeNode
  relation: Dependence
  edge: CodeEdge
}

/** Everything that names `node`. */
export function dependentsOf(graph: CodeGraph, node: CodeNode): Dependent[] {
  return graph
    .edgesTo(node.id, ['invokes', 'dispatches', 'references', 'inherits', 'overrides', ...ownKindsOf(graph)])
    .filter(({ via }) => via !== 'interface')
    .map((edge) => ({ node: nodeAt(graph, edge.from), relation: relationOf(graph, edge), edge }))
}

/**
 * What may run `node` by way of a method that it overrides, or of its class. All the implementers of a method share
 * these callers, so a search passes `enters` to list them once and not once for each.
 */
export function possibleCallersOf(graph: CodeGraph, node: CodeNode, enters: (id: string) => boolean): Dependent[] {
  // The language or a library calls it on an instance, so whoever makes one may set it off.
  const owner = node.entry === 'implicit' ? graph.node(node.parent ?? '') : undefined
  const makers = owner && enters(owner.id) ? withConstructors(graph, owner) : []
  return [
    ...overridesOf(graph, node, 'out', enters).flatMap(({ id }) => graph.edgesTo(id, ['invokes', 'references'])),
    ...makers.flatMap(({ id }) => graph.edgesTo(id, ['invokes'])),
  ]
    .filter(({ sites }) => !sites.every((site) => site.exact))
    .map((edge) => ({ node: nodeAt(graph, edge.from), relation: 'may call', edge }))
}

function relationOf(graph: CodeGraph, { kind, via, to }: CodeEdge): Dependence {
  return via === 'path' && isTemplate(graph, parseId(to).file) ? 'renders' : (RELATIONS.get(kind) ?? 'uses')
}
