/** Every line that names something, with what the graph knows of each. It reads the files, so no index can make it miss. */

import { type CodeGraph, CodemapError, formatId, type SearchMatch } from '@codemap/core'
import { compareText, isWithin } from '@codemap/core/internal'
import type { TokenizerOptions } from '@codemap/disclose'
import { dataKeys, renderSearch } from '@codemap/disclose/internal'
import { holdsSettings, maskSecrets } from '@codemap/extract/internal'
import { type Hit, type Placed, placeHits } from '@codemap/graph/records'
import { textsOf } from '../files/file-source.js'
import { isKnownBinary } from '../indexing/text-reader.js'
import type { Snapshot } from '../snapshot.js'
import { findLines, isWholeWordIn, patternFor } from './find-lines.js'
import { FormatStrings } from './format-strings.js'
import { LARGEST_FILE, readTexts } from './read-texts.js'
import { addLines, relatedLines } from './related-lines.js'

/** Options of `repo.search`. */
export interface SearchOptions extends TokenizerOptions {
  /** Only this spelling, as a whole word: the lines of `git grep -w -F`. */
  exact?: boolean
  /** The text is a regular expression, in the syntax of RE2. */
  regex?: boolean
  /** Only these files and folders. */
  paths?: string | readonly string[]
  /** The most `matches`. Default: all. */
  limit?: number
  /** The most tokens of `text`. Default: 4,000, and less than the plain list of the lines would take. */
  budget?: number
}

/** The result of `repo.search`. */
export interface Search {
  text: string
  /** The exact count of `text`. */
  tokens: number
  /** How many lines were found, whatever `limit` and `budget` left out. */
  total: number
  /** One for each line: definitions first, and then by file, with source before tests and translations. */
  matches: SearchMatch[]
  /** The files that could not be searched. */
  unread: string[]
}

/** Past this many lines, the edges that tell namesakes apart are not read. */
const MOST_TARGETED = 5000
/** In characters: the most of a line that is shown, and how much of that comes before the match. */
const CLIP = { length: 120, before: 40 }
const ROLE_ORDER = ['source', 'example', 'test', 'generated', 'translation', 'vendored']

export async function search(
  snapshot: Snapshot,
  query: string,
  within: string[],
  options: SearchOptions,
): Promise<Search> {
  const { graph, source, wants } = snapshot
  const { exact, regex, limit, ...size } = options
  if (limit !== undefined && !(Number.isSafeInteger(limit) && limit > 0))
    throw new CodemapError(
      'invalid-argument',
      `limit must be a positive integer, got ${JSON.stringify(limit)}; pass 100`,
    )
  const pattern = await patternFor(query, options)
  const formats = exact || regex || !/\S\s+\S/.test(query) ? undefined : new FormatStrings(query)
  const inside = source.paths.filter((path) => within.some((folder) => isWithin(path, folder)))
  const found = new Map<string, Hit[]>()
  const masked = new Map<string, string[]>()
  const searched = inside.filter((path) => wants(path) && !isKnownBinary(path))
  const unread = await readTexts(snapshot, searched, regex || formats ? '' : query, (path, text, parts) => {
    const hits = findLines(text, pattern, parts)
    if (hits.length > 0) found.set(path, hits)
    else if (formats && graph.node(formatId(path))?.role === 'source') formats.read(path, text)
  })

  const isInSource = [...found.keys()].some((file) => {
    const node = graph.node(formatId(file))
    return node?.role === 'source' && node.format !== 'markdown'
  })
  const made = isInSource ? [] : (formats?.best() ?? [])
  for (const { file, hit } of made) found.set(file, [...(found.get(file) ?? []), hit])
  const count = [...found.values()].reduce((sum, { length }) => sum + length, 0)
  const byFile = new Map<string, Placed[]>()
  const place = (): Placed[] =>
    [...found].flatMap(([file, hits]) => {
      if (!byFile.has(file)) byFile.set(file, placeHits(graph, file, hits, count <= MOST_TARGETED))
      return byFile.get(file) as Placed[]
    })
  let placed = place()
  if (!exact && !regex && count <= MOST_TARGETED) {
    const related = relatedLines(graph, query.trim(), placed).filter(({ file }) =>
      within.some((folder) => isWithin(file, folder)),
    )
    for (const { file } of related) byFile.delete(file)
    if (await addLines(snapshot, found, related)) placed = place()
  }
  for (const { path, text } of await textsOf(source, [...found.keys()].filter(holdsSettings), LARGEST_FILE))
    masked.set(path, maskSecrets(path, text.replace(/^\ufeff/, '')).split('\n'))

  const hits = [...found.values()].flat()
  const matches = placed.map((match, index) => ({
    ...match,
    text: clip(
      masked.get(match.file)?.[match.line - 1] ?? (holdsSettings(match.file) ? '' : hits[index].text),
      match.column,
    ),
  }))
  const isPlain = regex ? () => true : isWholeWordIn(query)
  const plain = placed.flatMap(({ file, line }, index) =>
    isPlain(hits[index].text) ? `${file}:${line}:${hits[index].text}\n` : [],
  )
  const ordered = inOrder(graph, matches)
  const excluded = inside.filter((path) => !wants(path)).length
  const answer = { query, matches: ordered, plain, unread, excluded, isFormat: made.length > 0 }
  return { ...renderSearch(graph, answer, size), total: matches.length, matches: ordered.slice(0, limit), unread }
}

function clip(line: string, column: number): string {
  const indent = line.length - line.trimStart().length
  const start =
    line.trimEnd().length - indent > CLIP.length && column - indent > CLIP.length / 2 ? column - CLIP.before : indent
  const part = line.slice(start, start + CLIP.length).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '')
  return `${start > indent ? '…' : ''}${part.trim()}${start + CLIP.length < line.trimEnd().length ? '…' : ''}`
}

/** Files that define it come first, and among them the one whose definition is used most. */
function inOrder(graph: CodeGraph, matches: SearchMatch[]): SearchMatch[] {
  const uses = new Map<string | undefined, number>()
  for (const { target } of matches) uses.set(target, (uses.get(target) ?? 0) + 1)
  // Of a model's field and its copies in forms and filters, the model is the one that others use.
  const weightOf = (id = ''): number => {
    const { parent = '' } = graph.node(id) ?? {}
    const users = matches.length <= MOST_TARGETED && parent.includes('#') ? countUsers(graph, parent) : 0
    return (uses.get(id) ?? 0) + Math.log2(1 + users)
  }
  const isData = dataKeys(graph, matches)
  const ranks = new Map<string, number[]>()
  for (const { file, use, target } of matches) {
    const { role = 'generated', format } = graph.node(formatId(file)) ?? {}
    const isDefinition = use === 'define' && !isData(target)
    const rank = [
      ROLE_ORDER.indexOf(role),
      isDefinition ? 0 : use === 'mention' ? 2 : 1,
      Number(format !== undefined) + Number(format === 'markdown'),
      isDefinition && role === 'source' ? -weightOf(target) : 0,
    ]
    if (compareRanks(rank, ranks.get(file) ?? [Infinity]) < 0) ranks.set(file, rank)
  }
  const rankOf = ({ file }: SearchMatch): number[] => ranks.get(file) as number[]
  return matches.toSorted(
    (a, b) =>
      compareRanks(rankOf(a), rankOf(b)) ||
      compareText(a.file, b.file) ||
      Number(b.use === 'define') - Number(a.use === 'define') ||
      a.line - b.line,
  )
}

const userCounts = new WeakMap<CodeGraph, Map<string, number>>()

/** A class has thousands of users, and is asked about for each of its members. */
function countUsers(graph: CodeGraph, id: string): number {
  const counts = userCounts.get(graph) ?? new Map<string, number>()
  userCounts.set(graph, counts)
  if (!counts.has(id)) counts.set(id, graph.edgesTo(id, ['invokes', 'references']).length)
  return counts.get(id) as number
}

function compareRanks(a: number[], b: number[]): number {
  const index = a.findIndex((value, at) => value !== b[at])
  return index < 0 ? 0 : a[index] - b[index]
}
