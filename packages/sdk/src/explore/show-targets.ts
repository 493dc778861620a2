import { type CodeGraph, CodemapError, type CodeNode } from '@codemap/core'
import { printable } from '@codemap/core/internal'
import { findNode } from '@codemap/graph/records'
import type { NamedPaths } from '../named-paths.js'

export interface Targets {
  nodes: CodeNode[]
  /** Why each of the others was not found. */
  problems: string[]
}

const MOST_CANDIDATES = 4

/** What `show` is asked for. It throws only if none is found, so that one slip does not cost the whole call. */
export function findTargets(graph: CodeGraph, named: NamedPaths, given: string | readonly string[]): Targets {
  const targets = [...new Set([given].flat())]
  if (targets.length === 0)
    throw new CodemapError('invalid-argument', 'there is nothing to show; pass a symbol, or path:first-last')
  const [nodes, errors]: [CodeNode[], CodemapError[]] = [[], []]
  for (const target of targets) {
    try {
      nodes.push(findTarget(graph, named, target))
    } catch (error) {
      if (!(error instanceof CodemapError) || error.code === 'index-damaged') throw error
      errors.push(error)
    }
  }
  if (nodes.length === 0) throw errors[0]
  const describe = ({ message, candidates = [] }: CodemapError): string =>
    printable(['Not shown:', message, ...candidates.slice(0, MOST_CANDIDATES)].join(' '))
  return { nodes, problems: errors.map(describe) }
}

/** A range, `path:first-last`, is its file's node with those lines. */
function findTarget(graph: CodeGraph, named: NamedPaths, target: string): CodeNode {
  const text = named.relative(target)
  const [, path, first, last] = /^(.+):(\d+)-(\d+)$/.exec(text) ?? []
  if (path === undefined || graph.node(text)) return findNode(graph, text)
  const file = findNode(graph, path)
  const [startLine, endLine] = [Number(first), Number(last)]
  const problem =
    file.kind !== 'file'
      ? `${path} is a symbol; pass lines of its file, ${file.file}`
      : startLine < 1 || startLine > endLine
        ? 'lines count from 1, and the first comes first; pass a range such as 10-20'
        : startLine > file.endLine && `the file ends at line ${file.endLine}; pass lines up to that`
  if (problem) throw new CodemapError('invalid-argument', `${target}: ${problem}`)
  return { ...file, startLine, endLine: Math.min(endLine, file.endLine) }
}
