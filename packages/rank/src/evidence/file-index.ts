/** What a graph says of each file, as postings. Each is made when first asked for, through `derived`. */
import type { Channels } from '@codemap/core'
import {
  BY_STRUCTURE,
  ChannelWriter,
  derived,
  EDGE_KINDS,
  type GraphColumns,
  ROLES,
  stored,
  termsOfText,
} from '@codemap/core/internal'
import { cPartOf } from '../conventions/c-headers.js'
import { fileNamesOf } from './file-names.js'
import {
  keysOf,
  type NumberedTerms,
  numberTerms,
  type Postings,
  postingsOf,
  postingsOfTerms,
  type TermPostings,
} from './postings.js'

const [INHERITS, OVERRIDES] = [EDGE_KINDS.indexOf('inherits'), EDGE_KINDS.indexOf('overrides')]
const [SOURCE, TEST] = [ROLES.indexOf('source'), ROLES.indexOf('test')]

/** The nodes of other files that each file uses. */
export function usesOf(columns: GraphColumns): Postings {
  return targetsOf(columns, () => true)
}

/** The nodes of other files that each file inherits from or overrides. */
export function basesOf(columns: GraphColumns): Postings {
  return targetsOf(columns, (kind) => kind === INHERITS || kind === OVERRIDES)
}

export function pathTermsOf(columns: GraphColumns): TermPostings {
  const { paths } = columns
  return postingsOfTerms(
    stored(
      columns,
      'paths',
      () => numberPaths(paths),
      (shelf) => shelf.digest(paths.join('\0')),
    ),
  )
}

export function numberPaths(paths: readonly string[]): NumberedTerms {
  return numberTerms(paths.map(termsOfPath))
}

export function termsOfPath(path: string): number[] {
  return termsOfText(path.replace(/\.\w+$/, ''))
}

export function isTest({ nodes, fileStarts }: GraphColumns, file: number): boolean {
  return nodes.role[fileStarts[file]] === TEST
}

/** For each file, its share in being the test of one, what that one tests, or its header or implementation, by their names. */
export function twinsOf(columns: GraphColumns, file: number): number[] {
  const { stems } = derived(columns, fileNamesOf)
  const stem = stems[file].toLowerCase()
  const namesakes = stems.map((other) => other.length === stem.length && other.toLowerCase() === stem)
  const own = partOf(columns, file)
  const parts = namesakes.map((is, other) => (is && other !== file ? partOf(columns, other) : undefined))
  const others = parts.filter((part) => part !== undefined)
  // A header and its implementation are one subject, and so no rivals.
  const isHalf = (part: Part): boolean => part === 'header' || part === 'implementation'
  const areHalves = [own, ...others].some(isHalf)
  return parts.map((part) => {
    if (!part || part === own || !([own, part].includes('test') || [own, part].every(isHalf))) return 0
    return 1 / others.filter((other) => !areHalves || other === part).length
  })
}

type Part = 'test' | 'header' | 'implementation' | 'subject'

/** What a file is to others of its name. */
export function partOf(columns: GraphColumns, file: number): Part {
  return isTest(columns, file) ? 'test' : (cPartOf(columns.paths[file]) ?? 'subject')
}

/** Every file has a `graph.size`, which is how the blend tells source from other files. */
export function traitsOf(columns: GraphColumns): Channels {
  const { nodes, fileStarts } = columns
  const uses = derived(columns, usesOf)
  const writer = new ChannelWriter('graph', derived(columns, fileNamesOf).ids)
  writer.describe('size', (file) => Math.log(2 + nodes.lineCount[fileStarts[file]]) ** 2 / 50)
  writer.describe('test', (file) => Number(isTest(columns, file)))
  writer.describe('aside', (file) => Number(!isTest(columns, file) && nodes.role[fileStarts[file]] !== SOURCE))
  writer.describe('fanOut', (file) => Math.log1p(keysOf(uses, file).length) ** 2 / 25)
  const users = new Int32Array(columns.paths.length)
  const lastUser = new Int32Array(columns.paths.length).fill(-1)
  for (let file = 0; file < users.length; file++) {
    for (let index = uses.starts[file]; index < uses.starts[file + 1]; index++) {
      const used = nodes.file[uses.keys[index]]
      if (lastUser[used] !== file) users[used]++
      lastUser[used] = file
    }
  }
  writer.describe('fanIn', (file) => users[file] / users.length)
  return writer.channels
}

function targetsOf({ fileStarts, edges, nodes, paths }: GraphColumns, wants: (kind: number) => boolean): Postings {
  const starts = new Int32Array(paths.length + 1)
  const keys = new Int32Array(edges.to.length)
  const lastUser = new Int32Array(nodes.file.length).fill(-1)
  let count = 0
  for (let file = 0; file < paths.length; file++) {
    for (let edge = edges.starts[fileStarts[file]]; edge < edges.starts[fileStarts[file + 1]]; edge++) {
      const to = edges.to[edge]
      if (lastUser[to] === file || nodes.file[to] === file || !wants(edges.kind[edge] % BY_STRUCTURE)) continue
      lastUser[to] = file
      keys[count++] = to
    }
    starts[file + 1] = count
  }
  return postingsOf(starts, keys.slice(0, count), nodes.file.length)
}
