import { type CodeGraph, type CodeNode, type DeadCode, formatId } from '@codemap/core'
import { checkCall, ownKindsOf } from '@codemap/core/internal'
import { isFoundByConvention } from './found-by-convention.js'
import { childrenOf, cut, type ListOptions, nodeAt, possibleCallsOf } from './listing.js'
import { definitionOf } from './prototypes.js'
import { methodsWithUnseenCallers } from './unseen-callers.js'

/** Options of `findDeadCode`. */
export interface DeadCodeOptions extends ListOptions {
  /**
   * Also report public symbols that nothing in the repository uses, unless a package's entry point exports them.
   * Right for an application; for a library it lists what only outsiders may use. A Vue or Svelte file
   * that nothing renders is reported too. Default `false`.
   */
  includePublic?: boolean
}

/** Data members and variants are reached by serialisers and reflection too often to be judged. */
const UNJUDGED = new Set(['field', 'variant', 'property', 'module'])
/** Those of Astro are left out, since Markdown files render them unseen. */
const COMPONENT = /\.(vue|svelte)$/
const USES = ['invokes', 'references', 'inherits'] as const

/** The hand-written symbols that no entry point, public symbol, test or top-level code can reach. */
export function findDeadCode(graph: CodeGraph, options: DeadCodeOptions = {}): DeadCode {
  options = checkCall('findDeadCode', { graph }, options, ['includePublic', 'limit'])
  const live = new Set<CodeNode>()
  const grow = (roots: CodeNode[]): void => {
    const queue = roots.filter((node) => !live.has(node) && live.add(node))
    for (const node of queue) {
      const reached = [
        ...graph
          .edgesFrom(node.id, [...USES, 'overrides', 'imports', ...ownKindsOf(graph)])
          .filter(({ via }) => via !== 'structure')
          .map(({ to }) => nodeAt(graph, to)),
        ...graph.edgesTo(node.id, ['overrides']).map(({ from }) => nodeAt(graph, from)),
        ...childrenOf(graph, node).filter((child) => child.format === undefined && livesWith(child, node, options)),
        ...(node.parent ? [nodeAt(graph, node.parent)] : []),
      ]
      for (const next of reached) if (!live.has(next) && live.add(next)) queue.push(next)
    }
  }
  const nodes = [...graph.nodes()].filter(
    ({ id, format }) => format === undefined || graph.edgesFrom(id, USES).length > 0,
  )
  grow(nodes.filter((node) => node.format !== undefined || isRoot(node, options)))
  // Imports of a compiled file lead to the source beside it, which is judged in its place.
  grow(nodes.filter(({ file }) => /\.[cm]?js$/.test(file) && graph.node(formatId(file.replace(/js$/, 'ts')))))
  const doubted = nodes.filter((node) => !live.has(node) && possibleCallsOf(graph, [node]).length > 0)
  grow(doubted)
  // What a spared method uses may have such methods too.
  for (let size = 0; size < live.size; ) {
    size = live.size
    grow(methodsWithUnseenCallers(graph, nodes, live))
  }

  const dead = nodes.filter(
    (node) =>
      !live.has(node) && (!node.parent || live.has(nodeAt(graph, node.parent))) && definitionOf(graph, node) === node,
  )
  dead.sort((a, b) => b.endLine - b.startLine - (a.endLine - a.startLine))
  const { items, omitted } = cut(dead, options)
  const symbols = items.map((node) => ({
    node,
    usedBy: [...new Set(graph.edgesTo(node.id, USES).map(({ from }) => from))].filter((id) => id !== node.id),
  }))
  return { symbols, omitted, unresolved: possibleCallsOf(graph, doubted) }
}

/** Any file may be run, except a component, whose code runs only where it is rendered. */
function isRoot({ kind, file, role, entry }: CodeNode, { includePublic }: DeadCodeOptions): boolean {
  if (role !== 'source') return true
  if (kind === 'file') return !includePublic || entry !== undefined || !COMPONENT.test(file)
  return entry !== undefined && entry !== 'implicit'
}

/** Whether `child` may be used whenever its `parent` is, with no edge to show for it. */
function livesWith(child: CodeNode, parent: CodeNode, { includePublic }: DeadCodeOptions): boolean {
  if (UNJUDGED.has(child.kind) || child.kind === 'constructor' || child.entry || child.name === '_') return true
  if ((child.kind === 'type' && child.heading) || isFoundByConvention(child, parent)) return true
  // Object literals and anonymous classes are handed to code that calls their methods unseen.
  const isHandedOn =
    child.kind === 'method' && ['constant', 'variable', 'property', 'field', 'variant'].includes(parent.kind)
  if (child.visibility === 'local' || isHandedOn) return true
  const isPublic = child.visibility === 'public' || child.visibility === 'protected'
  return isPublic && (!includePublic || parent.entry === 'api' || (parent.kind === 'file' && parent.entry === 'main'))
}
