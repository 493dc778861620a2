import { type CodeGraph, CodemapError, type CodeNode } from '@codemap/core'
import { findNode } from '@codemap/graph'
import type { NamedPaths } from '../named-paths.js'

/** What `show` is asked for. A range, `path:first-last`, is its file's node with those lines. */
export function findTargets(graph: CodeGraph, named: NamedPaths, given: string | readonly string[]): CodeNode[] {
  const targets = [...new Set([given].flat())]
  if (targets.length === 0)
    throw new CodemapError('invalid-argument', 'there is nothing to show; pass a symbol, or path:first-last')
  return targets.map((target) => {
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
  })
}
