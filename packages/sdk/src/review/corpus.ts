import type { CodeGraph } from '@codemap/core'
import { linksOf, wordsByFile } from '@codemap/graph/records'
import type { Corpus } from '@codemap/rank/internal'
import { textsOf } from '../files/file-source.js'
import type { Snapshot } from '../snapshot.js'

export function corpusAt({ graph, source, wants }: Snapshot): Corpus {
  return corpusOf(graph, source.paths.filter(wants), (paths) => textsOf(source, paths))
}

/** A repository's text files, for predicting the rest of a change. */
export function corpusOf(graph: CodeGraph, paths: readonly string[], read: Corpus['read']): Corpus {
  return { graph, paths, read, words: wordsByFile(graph), linksOf: (id) => linksOf(graph, id) }
}
