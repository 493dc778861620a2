/**
 * Files that say the same things change together, even where no edge joins them: a key that is a string in one and a
 * field in another, or a test that reaches its subject through a fixture. The constants were chosen on the `history`
 * benchmark.
 *
 * @module
 */
import type { CodeGraph } from '@codemap/core'
import {
  type ChannelWriter,
  derived,
  type GraphColumns,
  lowerBound,
  termsOfText,
  termsOfToken,
} from '@codemap/core/internal'
import { fileNamesOf } from '../evidence/file-names.js'
import { cosines, filesOf, overlaps, type TermPostings } from '../evidence/postings.js'
import { vocabularyOf } from '../evidence/vocabulary.js'
import { type Seed, termCountsOf } from './seeds.js'

/** How many words make a file's subject. */
const KEY_WORDS = 20

const isName = (term: number): boolean => term % 2 === 1
const isWord = (term: number): boolean => term % 2 === 0

export function writeSharedText(graph: CodeGraph, columns: GraphColumns, seed: Seed, writer: ChannelWriter): void {
  const { id, file } = seed
  const vocabulary = derived(columns, vocabularyOf)
  const counts = termCountsOf(columns, file, seed.nodes)
  const edited = termCountsOf(columns, file, seed.edited)
  let spellings: Map<number, string> | undefined
  for (const [names, words, own] of [
    ['names', 'keyWords', counts],
    ['editNames', 'editWords', edited],
  ] as const) {
    const terms = [...own.keys()].filter(isName)
    const shared = overlaps(vocabulary, vocabulary.keysFor(terms), (_, files) => 1 / Math.max(1, files - 1))
    const describe = (other: number): string => {
      spellings ??= spellingsOf(graph, columns, seed)
      return describeNames(vocabulary, terms, other, spellings)
    }
    writer.add(names, id, shared.map(Math.log1p), describe, 0.05)
    writer.add(words, id, cosines(vocabulary, keyWordsOf(vocabulary, own)))
  }
  const words = vocabulary.keysFor([...counts.keys()].filter(isWord))
  writer.add('words', id, cosines(vocabulary, words), () => 'uses many of the same words', 0.08)

  const stems = derived(columns, stemWordsOf)
  const { worth } = vocabulary
  writer.add(
    'namesSeed',
    id,
    overlaps(vocabulary, stems[file].keys, (key) => worth[key] / 25),
  )
  const named = stems.map(({ terms, keys }) => {
    const fewest = terms.reduce(
      (least, term) => Math.min(least, counts.get(term) ?? 0),
      terms.length > 0 ? Infinity : 0,
    )
    return fewest && (Math.log1p(fewest) * Math.sqrt(Math.max(...keys.map((key) => worth[key])))) / 10
  })
  writer.add('namedBySeed', id, named)
}

/** The words of each file's name. */
function stemWordsOf(columns: GraphColumns): { terms: number[]; keys: number[] }[] {
  const { keysFor } = derived(columns, vocabularyOf)
  return derived(columns, fileNamesOf).stems.map((stem) => {
    const terms = termsOfText(stem).filter(isWord)
    return { terms, keys: keysFor(terms) }
  })
}

function keyWordsOf({ keysFor, worth }: TermPostings, counts: Map<number, number>): number[] {
  const terms = [...counts.keys()].filter(isWord)
  return keysFor(terms)
    .map((key, index) => ({ key, weight: Math.log1p(counts.get(terms[index]) ?? 0) * Math.sqrt(worth[key]) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, KEY_WORDS)
    .map(({ key }) => key)
}

/** Terms are hashes, so only the names that the graph has for a file can be spelled. */
function spellingsOf(graph: CodeGraph, columns: GraphColumns, { nodes }: Seed): Map<number, string> {
  const names = nodes.flatMap((position) => {
    const { id, name } = columns.nodeAt(position)
    const uses = [
      ...graph.edgesFrom(id, ['invokes', 'references', 'inherits']).flatMap(({ sites }) => sites),
      ...graph.openCalls({ from: id }),
    ]
    return [name, ...uses.map((use) => use.name)]
  })
  const identifiers = [...new Set(names)].filter((name) => /^[\w$]+$/.test(name))
  return new Map(
    identifiers.flatMap((name) =>
      termsOfToken(name)
        .filter(isName)
        .map((term) => [term, name]),
    ),
  )
}

function describeNames(
  vocabulary: TermPostings,
  terms: number[],
  other: number,
  spellings: Map<number, string>,
): string {
  const shared = vocabulary
    .keysFor(terms)
    .map((key, index) => ({ files: filesOf(vocabulary, key), name: spellings.get(terms[index]) }))
    .filter(({ files }) => files[lowerBound(files, other)] === other)
    .sort((a, b) => a.files.length - b.files.length)
  const spelled = shared.flatMap(({ name }) => (name === undefined ? [] : `\`${name}\``)).slice(0, 2)
  return spelled.length > 0
    ? `also names ${spelled.join(' and ')}`
    : `shares ${shared.length === 1 ? 'a name' : `${shared.length} names`}`
}
