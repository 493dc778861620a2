import { type CodeNode, parseId } from '@codemap/core'
import type { Comparison } from './comparison.js'

/** A symbol's name in a message: `Till.open`, between backticks. A file has its path. */
export function quote({ id, file, kind }: CodeNode): string {
  return kind === 'file' ? file : `\`${parseId(id).qualifiedName?.replace(/\([^()]*\)/g, '')}\``
}

/** What became of a node of the earlier graph, if it is no longer where it was under the same name. */
export function describeFate(comparison: Comparison, node: CodeNode): string | undefined {
  const now = comparison.later(node)
  if (node.kind === 'file')
    return now?.id === node.id ? undefined : `${node.file} was ${now ? `moved to ${now.file}` : 'deleted'}`
  if (!now) {
    const isDeleted = comparison.after.fileAt(node.file) === undefined
    return `${quote(node)} was ${isDeleted ? 'deleted with' : 'removed from'} ${node.file}`
  }
  if (now.name !== node.name) return `${quote(node)} was renamed to \`${now.name}\` in ${now.file}`
  if (now.file !== node.file) return `${quote(node)} was moved to ${now.file}`
  return quote(now) === quote(node) ? undefined : `${quote(node)} is now ${quote(now)}`
}

/** The outermost thing that went with a node: itself, its type or its file. */
export function outermostLost(comparison: Comparison, node: CodeNode): CodeNode {
  const parent = comparison.before.graph.node(node.parent ?? '')
  return parent && !comparison.later(parent) ? outermostLost(comparison, parent) : node
}
