import { type CodeGraph, CodemapError, type Facts } from '@codemap/core'
import { normalizePath } from '@codemap/core/internal'
import type { EntryPoints } from './frameworks/entry-rules.js'
import { applyOverlays } from './overlays/apply-overlays.js'
import { FactsPacker, packLanguages } from './records/pack-facts.js'
import type { GraphRecords } from './records/records.js'
import { RecordGraph } from './store/record-graph.js'
import { planUpdate } from './update/update-records.js'

/** Options of `buildCodeGraph`. */
export interface BuildOptions {
  /** Extends or replaces the table of entry points. Updates keep it. */
  entryPoints?: EntryPoints
}

/** Options of `updateCodeGraph`. */
export interface UpdateOptions {
  /** The paths of the files that are gone. A renamed file is removed under its old path, and added under its new one. */
  removed?: readonly string[]
  /** Called with the path of each file that had to be resolved. */
  onResolve?: (path: string) => void
}

/**
 * Resolves the facts of a set of files into a graph of files and symbols. Pure and synchronous: the same facts give
 * the same graph, in whatever order the files come.
 */
export function buildCodeGraph(facts: Facts, { entryPoints }: BuildOptions = {}): CodeGraph {
  return new RecordGraph(buildRecords(facts), entryPoints)
}

/**
 * The graph that `buildCodeGraph` would give after a change, found by resolving only what the change can affect.
 * `facts` are those of the files that were added or edited. Pure and synchronous: `graph` stays as it is,
 * and its overlays carry over.
 */
export function updateCodeGraph(graph: CodeGraph, facts: Facts, options: UpdateOptions = {}): CodeGraph {
  if (!(graph instanceof RecordGraph)) {
    throw new CodemapError(
      'invalid-argument',
      'this graph does not have the facts that an update needs; pass one from buildCodeGraph, updateCodeGraph or openRepo',
    )
  }
  return applyOverlays(
    new RecordGraph(apply(graph.records, facts, options), graph.entryPoints),
    graph.layers?.overlays ?? [],
  )
}

/** The records of a graph of these facts. */
export function buildRecords(facts: Facts): GraphRecords {
  return apply(undefined, facts, {})
}

function apply(
  previous: GraphRecords | undefined,
  facts: Facts,
  { removed = [], onResolve }: UpdateOptions,
): GraphRecords {
  if (!Array.isArray(facts?.files) || typeof facts.languages !== 'object') {
    throw new CodemapError(
      'invalid-argument',
      'facts must be { version, files, languages }; pass the result of `await extractFiles(...)`',
    )
  }
  if (!Array.isArray(removed) || !removed.every((path) => typeof path === 'string'))
    throw new CodemapError('invalid-argument', 'removed must be a list of paths; pass ["src/old.ts"]')
  const packer = new FactsPacker()
  const { files, stale, linker, finish } = planUpdate(previous, {
    version: facts.version,
    languages: packLanguages(facts.languages),
    files: facts.files.map((file) => ({ path: file.path, facts: packer.pack(file) })),
    removed: removed.map(normalizePath),
  })
  for (const position of stale) {
    files[position] = { ...files[position], links: linker.link(position) }
    onResolve?.(files[position].path)
  }
  return finish()
}
