import { type CodeGraph, CodemapError, type Facts, type FileFacts } from '@codemap/core'
import { checkCall, normalizePath, sealFacts } from '@codemap/core/internal'
import type { EntryPoints } from './frameworks/entry-rules.js'
import { withTexts } from './keys/text-layer.js'
import { coreOf, withCore } from './layers/layered-graph.js'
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
export function buildCodeGraph(facts: Facts, options: BuildOptions = {}): CodeGraph {
  const { entryPoints } = checkCall('buildCodeGraph', { facts }, options, ['entryPoints'])
  return withTexts(new RecordGraph(buildRecords(facts), entryPoints))
}

/**
 * The graph that `buildCodeGraph` would give after a change, found by resolving only what the change can affect.
 * `facts` are those of the files that were added or edited. Pure and synchronous: `graph` stays as it is,
 * and its overlays and additions carry over.
 */
export function updateCodeGraph(graph: CodeGraph, facts: Facts, options: UpdateOptions = {}): CodeGraph {
  options = checkCall('updateCodeGraph', { graph, facts }, options, ['onResolve', 'removed'])
  const core = coreOf(graph)
  if (!(core instanceof RecordGraph)) {
    throw new CodemapError(
      'invalid-argument',
      'this graph does not have the facts that an update needs; pass one from buildCodeGraph, updateCodeGraph or openRepo',
    )
  }
  const updated = new RecordGraph(apply(core.records, facts, options), core.entryPoints)
  return withCore(graph, applyOverlays(updated, core.layers?.overlays ?? []))
}

/** The records of a graph of these facts. */
export function buildRecords(facts: Facts, texts?: GraphRecords['texts']): GraphRecords {
  return apply(undefined, facts, {}, texts)
}

function apply(
  previous: GraphRecords | undefined,
  facts: Facts,
  { removed = [], onResolve }: UpdateOptions,
  texts?: GraphRecords['texts'],
): GraphRecords {
  for (const file of facts.files) requireUntouched(file)
  const packer = new FactsPacker()
  const { files, stale, linker, finish } = planUpdate(previous, {
    version: facts.version,
    languages: packLanguages(facts.languages),
    files: facts.files.map((file) => ({ path: file.path, facts: packer.pack(file) })),
    removed: removed.map(normalizePath),
    texts,
  })
  for (const position of stale) {
    files[position] = { ...files[position], links: linker.link(position) }
    onResolve?.(files[position].path)
  }
  return finish()
}

function requireUntouched(file: FileFacts): void {
  const hasLists = [file?.symbols, file?.references, file?.imports].every(
    (list) => Array.isArray(list) && list.every(Boolean),
  )
  const isNamed = hasLists && [...file.symbols, ...file.references].every(({ name }) => typeof name === 'string')
  if (isNamed && file.seal === sealFacts(file)) return
  const problem =
    file?.seal === undefined
      ? 'did not come from extractFiles'
      : 'have had their symbols, references or imports changed, which would give wrong edges'
  throw new CodemapError(
    'invalid-argument',
    `the facts of ${file?.path} ${problem}; to bring your own symbols or edges, use createGraph, extendGraph or a plugin`,
  )
}
