import { type CodeGraph, type CodeNode, parseId } from '@codemap/core'
import { appendTo, checkCall, compareText, printable, requireChoice } from '@codemap/core/internal'
import { nodesFor, type Ranked } from './ranked-nodes.js'

/** How much of each symbol a skeleton shows: its kind and name, or its whole signature. */
export type Detail = 'names' | 'signatures'

/** Options of `renderSkeleton`. */
export interface SkeletonOptions {
  /** Default `signatures`. */
  detail?: Detail
  /** With `signatures`, also show a symbol's other declarations, such as overloads and setters. Default `false`. */
  overloads?: boolean
}

/** Far above any signature that people write. It stops a generated one from taking a whole budget. */
const LONGEST_LINE = 4000

/** Kinds that their place in a type, and for methods a pair of brackets, already shows. */
const MEMBER_MARKS: Record<string, string> = { method: '()', constructor: '()', field: '', property: '', variant: '' }

/**
 * Renders nodes as a skeleton: each file's path, then a numbered line for each symbol, indented under its parent.
 * Parents are shown with their members; a file node shows just its path. Files are sorted by path and symbols by line.
 */
export function renderSkeleton(graph: CodeGraph, nodes: Iterable<Ranked>, options: SkeletonOptions = {}): string {
  const { detail = 'signatures', overloads = false } = checkCall('renderSkeleton', { graph }, options, [
    'detail',
    'overloads',
  ])
  requireChoice('detail', detail, ['names', 'signatures'])
  const shown = new Set<string>()
  const children = new Map<string | undefined, CodeNode[]>()
  for (const start of nodesFor(graph, nodes)) {
    for (let node: CodeNode | undefined = start; node && !shown.has(node.id); node = graph.node(node.parent ?? '')) {
      shown.add(node.id)
      appendTo(children, node.parent, node)
    }
  }
  const lines: string[] = []
  const visit = (parent: CodeNode, depth: number): void => {
    const members = (children.get(parent.id) ?? []).sort(
      (a, b) => lineOf(a) - lineOf(b) || a.startLine - b.startLine || compareText(a.id, b.id),
    )
    for (const node of members) {
      const own = {
        startLine: lineOf(node),
        signature: detail === 'names' ? nameOf(node, parent) : signatureOf(node, parent),
      }
      const others = overloads && detail === 'signatures' ? (node.declarations ?? []) : []
      for (const { startLine, signature = node.name } of [own, ...others].sort((a, b) => a.startLine - b.startLine)) {
        lines.push(`${startLine}${' '.repeat(depth + 1)}${oneLine(signature)}`)
      }
      visit(node, depth + 1)
    }
  }
  for (const file of (children.get(undefined) ?? []).sort((a, b) => compareText(a.file, b.file))) {
    lines.push(oneLine(file.file))
    visit(file, 0)
  }
  return lines.map((line) => `${line}\n`).join('')
}

function lineOf(node: CodeNode): number {
  return node.line ?? node.startLine
}

/** A member of a type from another file has no parent above it, so it takes its type's name. */
function nameOf(node: CodeNode, parent: CodeNode): string {
  const mark = Object.hasOwn(MEMBER_MARKS, node.kind) ? MEMBER_MARKS[node.kind] : undefined
  if (mark === undefined) return `${node.kind === 'constant' ? 'const' : node.kind} ${node.name}`
  return (
    (parent.kind === 'file' ? (parseId(node.id).qualifiedName ?? node.name).replace(/[(~].*/, '') : node.name) + mark
  )
}

/** The heading is needed where the nesting does not already say it: for a trait, or a type from another file. */
function signatureOf({ signature, name, heading }: CodeNode, parent: CodeNode): string {
  const isTelling =
    heading !== undefined && (parent.kind === 'file' || parent.kind === 'module' || heading.includes(' for '))
  return isTelling ? `${heading} { ${signature ?? name} }` : (signature ?? name)
}

/** Text from a repository must not be able to start a line of its own, or to drive a terminal. */
function oneLine(text: string): string {
  const clipped = text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE).replace(/[\ud800-\udbff]$/, '')}…` : text
  return printable(clipped)
}
