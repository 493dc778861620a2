import type { CodeNode } from '@codemap/core'
import { type Rendered, type RenderOptions, renderSymbol } from '@codemap/disclose'
import { maskSecrets } from '@codemap/extract/internal'
import { textsOf } from '../files/file-source.js'
import type { NamedPaths } from '../named-paths.js'
import type { Snapshot } from '../snapshot.js'
import type { Seen } from './seen.js'
import { findTargets } from './show-targets.js'

/** Options of `repo.show`. */
export interface ShowOptions extends Pick<RenderOptions, 'encoding' | 'countTokens'> {
  /** The most tokens. Default: 4,000 for `explore`, and otherwise no limit. */
  budget?: number
  /** The handle of an earlier answer. What that and its forerunners showed is left out, unless it has changed. */
  seen?: string
}

/** The result of `repo.show`. */
export interface Shown extends Omit<Rendered, 'blindSpots'> {
  /** The handle to pass to the next call. */
  seen: string
}

export async function show(
  snapshot: Snapshot,
  named: NamedPaths,
  symbols: string | readonly string[],
  seen: Seen,
  options: ShowOptions,
): Promise<Shown> {
  const { nodes, problems } = findTargets(snapshot.graph, named, symbols)
  const rendered = renderSymbol(snapshot.graph, nodes, {
    ...options,
    ...(await sourcesFor(snapshot, nodes, seen, problems)),
  })
  return { ...rendered, seen: seen.save(rendered.slices.map(({ key }) => key)) }
}

/** What a renderer needs to show the source of some nodes. */
export async function sourcesFor(
  { source }: Snapshot,
  nodes: CodeNode[],
  seen: Seen,
  notes: string[] = [],
): Promise<Pick<RenderOptions, 'sources' | 'seen' | 'footer'>> {
  const files = await textsOf(source, [...new Set(nodes.map(({ file }) => file))])
  return {
    sources: new Map(files.map(({ path, text }) => [path, maskSecrets(path, text)])),
    seen: seen.keys,
    footer: (keys) => [...notes, `seen: ${seen.handleWith(keys)}`].join('\n'),
  }
}
