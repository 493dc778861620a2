import type { ChannelEdge, Channels, HistoryIndex } from '@codemap/core'
import { ChannelWriter, derived, type GraphColumns } from '@codemap/core/internal'
import { searchTerms } from '../evidence/bm25.js'
import { traitsOf, twinsOf, usesOf } from '../evidence/file-index.js'
import { fileNamesOf } from '../evidence/file-names.js'
import { keysOf } from '../evidence/postings.js'
import { inward, nodesOf, outward } from '../evidence/ties.js'
import { type Mention, namesIn, pathsIn, stemsIn } from '../question/mentions.js'
import { readQuery } from '../question/read-query.js'

/** All that points from a text to files, as edges from `''`, and what points to symbols. */
export interface QueryEvidence {
  channels: Channels
  /** BM25 by node. */
  symbols: Float64Array
  names: Mention[]
  frames: Mention[]
}

/** A rough first ranking picks the files to spread from. It was chosen on the `history` benchmark. */
const LEADING = {
  'graph.text': 2.5,
  'graph.path': 1.3,
  'graph.bestSymbol': 2,
  'graph.wholeNames': 1.3,
  'graph.defines': 0.7,
  'graph.stem': 0.7,
  'graph.size': 1.3,
  'history.subjects': 1.3,
  'history.wordCover': 1.3,
  'history.freshActivity': 2,
}
const LEADERS = 5

export function queryEvidence(columns: GraphColumns, text: string, history?: HistoryIndex): QueryEvidence {
  const query = readQuery(text)
  const { paths, nodes } = columns
  const writer = new ChannelWriter('graph', derived(columns, fileNamesOf).ids)
  const matches = searchTerms(columns, query, history)
  writer.add('text', '', matches.text, matches.reasonFor)
  writer.add('path', '', matches.path, () => 'its path matches', 0.2)
  for (const name of ['title', 'cover', 'density'] as const) writer.add(name, '', matches[name])
  writer.add('wholeNames', '', matches.names)
  writer.add('stem', '', stemsIn(columns, query))
  const leading = paths.map((_, file) =>
    topThree(matches.symbols, columns.fileStarts[file], columns.fileStarts[file + 1]),
  )
  writer.add(
    'bestSymbol',
    '',
    leading.map(([first]) => first / 15),
  )
  writer.add(
    'nextSymbols',
    '',
    leading.map(([, second, third]) => (second + third) / 30),
  )

  const write = (
    name: string,
    mentions: Mention[],
    most: number,
    reason: (spelling: string) => string,
    telling = 0,
  ): void => {
    const sums = new Float64Array(paths.length)
    const first = new Map<number, string>()
    const counted = new Set<string>()
    for (const { node, weight, spelling } of mentions.toSorted((a, b) => b.weight - a.weight)) {
      const file = nodes.file[node]
      if (counted.has(`${file} ${spelling}`)) continue
      counted.add(`${file} ${spelling}`)
      sums[file] = Math.min(most, sums[file] + weight)
      if (!first.has(file)) first.set(file, spelling)
    }
    writer.add(name, '', sums, (file) => reason(first.get(file) ?? ''), telling)
  }
  const [names, { files, frames }] = [namesIn(columns, query), pathsIn(columns, query)]
  write('defines', names, 5, (name) => `defines \`${name}\``, 0.1)
  write('mention', files, 1, () => 'is named')
  write('frame', frames, 1, (line) => `is in the stack trace, at ${line}`)

  const length = { from: '', to: '', kind: 'graph.length', weight: Math.log1p(query.terms.length) ** 2 / 16 }
  const direct = {
    ...writer.channels,
    ...derived(columns, traitsOf),
    [length.kind]: [length],
    ...history?.channelsFor(query.text),
  }
  return { channels: { ...direct, ...spreadFrom(columns, direct, history) }, symbols: matches.symbols, names, frames }
}

/** The neighbours of the leading files: by uses, as tests, and in history. */
function spreadFrom(columns: GraphColumns, direct: Channels, history?: HistoryIndex): Channels {
  const { ids, positions } = derived(columns, fileNamesOf)
  const leaders = leadersOf(direct, positions)
  const uses = derived(columns, usesOf)
  const coupled = [...(history?.channelsFrom(leaders.map(({ file }) => ids[file]))['history.confidence'] ?? [])]
  const spread = (
    writer: ChannelWriter,
    name: string,
    phrase: string,
    tiesOf: (file: number) => ArrayLike<number>,
  ): void => {
    const ties = leaders.map(({ file, share }) => Float64Array.from(tiesOf(file), (tie) => tie * share))
    const sums = Float64Array.from(ids, (_, file) => ties.reduce((sum, each) => sum + each[file], 0))
    const nearest = (file: number): number =>
      ties.reduce((best, each, index) => (each[file] > ties[best][file] ? index : best), 0)
    writer.add(name, '', sums, (file) => `${phrase} ${columns.paths[leaders[nearest(file)].file]}`, 0.02)
  }
  const [code, past] = [new ChannelWriter('graph', ids), new ChannelWriter('history', ids)]
  spread(code, 'nearUses', 'is used by', (file) => outward(columns, uses, keysOf(uses, file)).map(Math.log1p))
  spread(code, 'nearUsedBy', 'uses', (file) => inward(uses, nodesOf(columns, file)).map(Math.log1p))
  spread(code, 'nearTwin', 'is paired by name with', (file) => twinsOf(columns, file))
  if (history)
    spread(past, 'nearCochange', 'changes with', (file) =>
      byPosition(
        coupled.filter(({ from }) => from === ids[file]),
        positions,
      ),
    )
  return { ...code.channels, ...past.channels }
}

/** Only a file that the text matches can lead. */
function leadersOf(direct: Channels, positions: Map<string, number>): { file: number; share: number }[] {
  const scores = new Float64Array(positions.size)
  for (const [name, worth] of Object.entries(LEADING)) {
    const values = byPosition(direct[name] ?? [], positions)
    const most = values.reduce((a, b) => Math.max(a, b), 0) || 1
    for (let file = 0; file < scores.length; file++) scores[file] += (worth * values[file]) / most
  }
  const matched = new Set(
    [...direct['graph.text'], ...direct['graph.path']].map(({ to }) => positions.get(to) as number),
  )
  const files = [...matched].sort((a, b) => scores[b] - scores[a] || a - b).slice(0, LEADERS)
  const total = files.reduce((sum, file) => sum + Math.exp(scores[file]), 0)
  return files.map((file) => ({ file, share: Math.exp(scores[file]) / total }))
}

function topThree(values: Float64Array, start: number, end: number): number[] {
  let top = [0, 0, 0]
  for (let at = start; at < end; at++) if (values[at] > top[2]) top = [top[0], top[1], values[at]].sort((a, b) => b - a)
  return top
}

function byPosition(edges: Iterable<ChannelEdge>, positions: Map<string, number>): Float64Array {
  const values = new Float64Array(positions.size)
  for (const { to, weight } of edges) {
    const file = positions.get(to)
    if (file !== undefined) values[file] = weight
  }
  return values
}
