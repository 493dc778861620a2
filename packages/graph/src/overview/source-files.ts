import type { CodeGraph, CodeNode, Dependencies } from '@codemap/core'
import { findDependencies } from '../queries/dependencies.js'

/** Files are positions in `files`, which also makes them safe as keys of the plain objects that graphology returns. */
export interface SourceDependencies {
  files: CodeNode[]
  /** Strongest first. */
  links: { from: number; to: number; uses: number }[]
  /** For each file, how many others use it, and how many it uses. */
  dependents: Int32Array
  dependencies: Int32Array
  cycles: Dependencies['cycles']
}

const known = new WeakMap<CodeGraph, SourceDependencies>()

/** The files that are not tests, examples, generated or vendored; or all, if there are no others. */
export function sourceFilesOf(graph: CodeGraph): CodeNode[] {
  const all = graph.files()
  const written = all.filter(({ role }) => role === 'source')
  return written.length > 0 ? written : all
}

/** They are those of `findDependencies`, so none rests on a guess. Worked out once, since a graph never changes. */
export function sourceDependenciesOf(graph: CodeGraph): SourceDependencies {
  const kept = known.get(graph)
  if (kept) return kept
  const files = sourceFilesOf(graph)
  const positions = new Map(files.map(({ file }, position) => [file, position]))
  const { dependencies: all, cycles } = findDependencies(graph, { level: 'file' })
  const links = all.flatMap((dependency) => {
    const [from, to] = [positions.get(dependency.from), positions.get(dependency.to)]
    return from === undefined || to === undefined ? [] : { from, to, uses: dependency.uses }
  })
  const [dependents, dependencies] = [new Int32Array(files.length), new Int32Array(files.length)]
  for (const { from, to } of links) {
    dependencies[from]++
    dependents[to]++
  }
  const found = { files, links, dependents, dependencies, cycles }
  known.set(graph, found)
  return found
}
