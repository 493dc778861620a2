import { type CodeGraph, formatId, type RankEdge } from '@codemap/core'
import { checkCall, columnsOf, compareText } from '@codemap/core/internal'

/**
 * One edge from each file to each other file that it uses, between file ids. Every pair of symbols adds the square
 * root of its uses, so that many ties between two files count for more than one that is repeated.
 */
export function fileEdges(graph: CodeGraph): RankEdge<'uses'>[] {
  checkCall('fileEdges', { graph })
  const { paths, fileStarts, nodes, edges } = columnsOf(graph)
  const ids = paths.map((path) => formatId(path))
  const found = ids.flatMap((from, file) => {
    const weights = new Map<number, number>()
    for (let edge = edges.starts[fileStarts[file]]; edge < edges.starts[fileStarts[file + 1]]; edge++) {
      const target = nodes.file[edges.to[edge]]
      if (target !== file) weights.set(target, (weights.get(target) ?? 0) + Math.sqrt(edges.weight[edge]))
    }
    return Array.from(
      weights,
      ([target, weight]): RankEdge<'uses'> => ({ from, to: ids[target], weight, kind: 'uses' }),
    )
  })
  return found.sort((a, b) => compareText(a.from, b.from) || compareText(a.to, b.to))
}
