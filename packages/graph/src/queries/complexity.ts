import type { CodeGraph, ComplexFunctions } from '@codemap/core'
import { checkCall, isWithin, normalizePath } from '@codemap/core/internal'
import { cut, type ListOptions } from './listing.js'

/** Options of `findComplexFunctions`. */
export interface ComplexityOptions extends ListOptions {
  /** Only functions in this file or folder. Default: all hand-written source. */
  path?: string
}

/** The functions with the highest cyclomatic complexity; twenty unless `limit` says otherwise. */
export function findComplexFunctions(graph: CodeGraph, options: ComplexityOptions = {}): ComplexFunctions {
  const { path, limit = 20 } = checkCall('findComplexFunctions', { graph }, options, ['limit', 'path'])
  const within = normalizePath(path ?? '')
  const measured = [...graph.nodes()].filter(
    ({ complexity, file }) => complexity !== undefined && isWithin(file, within),
  )
  const written = measured.filter(({ role }) => role === 'source')
  const ranked = (written.length > 0 ? written : measured).sort((a, b) => (b.complexity ?? 0) - (a.complexity ?? 0))
  const { items, omitted } = cut(ranked, { limit })
  return { functions: items, omitted }
}
