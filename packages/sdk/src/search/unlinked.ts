/** The lines that spell a symbol's name and have no edge, which is where an answer of the graph may be short. */
import { type CodeGraph, type CodeNode, formatId, type Unlinked } from '@codemap/core'
import { compareText } from '@codemap/core/internal'
import { type Hit, type Placed, placeHits } from '@codemap/graph/records'
import { textOf } from '../files/file-source.js'
import type { Snapshot } from '../snapshot.js'
import { findLines, patternFor } from './find-lines.js'

/** Past this many lines a name is a common word, and telling its uses apart would take seconds. */
const MOST_LINES = 1000
const ROLE_ORDER = ['source', 'example', 'test']
const PROSE = ['markdown', 'text', 'gettext']
const MEMBERS = ['method', 'field', 'property']
/** There a receiver is only inferred to be a library's, and a long name speaks against that. */
const UNTYPED = /\.(py|rb|php|[cm]?jsx?)$/
const TELLING_LENGTH = 10
const LARGEST_FILE = 2 ** 20

export async function findUnlinked({ graph, source }: Snapshot, symbol: CodeNode): Promise<Unlinked> {
  const name = symbol.kind === 'constructor' ? (graph.node(symbol.parent ?? '')?.name ?? symbol.name) : symbol.name
  if (symbol.kind === 'file' || !/^\S{1,200}$/.test(name)) return { name, places: [] }
  const pattern = await patternFor(name, { exact: true })
  const files = graph
    .files({ all: true })
    .filter(({ role, format = '' }) => ROLE_ORDER.includes(role) && !PROSE.includes(format))
    .filter(({ file }) => symbol.visibility !== 'local' || file === symbol.file)
    .sort((a, b) => orderOf(a) - orderOf(b) || compareText(a.file, b.file))
    .map(({ file }) => file)
  const found = new Map<string, Hit[]>()
  let count = 0
  for await (const content of source.read(files, LARGEST_FILE)) {
    const text = textOf(content)?.replace(/^\ufeff/, '')
    const hits = text?.includes(name) ? findLines(text, pattern) : []
    if (hits.length > 0) found.set(content.path, hits)
    count += hits.length
    if (count > MOST_LINES) return { name, places: [], isCommon: true }
  }
  const linked = new Set(
    graph.edgesTo(symbol.id).flatMap(({ sites }) => sites.map(({ file, line }) => `${file}:${line}`)),
  )
  const places = files.flatMap((file) => {
    const hits = found.get(file) ?? []
    return (hits.length > 0 ? placeHits(graph, file, hits, true) : [])
      .filter(
        (match, index) => !linked.has(`${file}:${match.line}`) && mayMean(graph, symbol, name, match, hits[index]),
      )
      .map(({ line }) => ({ file, line }))
  })
  return { name, places }
}

function orderOf({ role, format }: CodeNode): number {
  return 2 * ROLE_ORDER.indexOf(role) + Number(format !== undefined)
}

/** Comments, imports and variables are left out, and so is what the resolver knows to be something else. */
function mayMean(graph: CodeGraph, symbol: CodeNode, name: string, match: Placed, { text }: Hit): boolean {
  const { file, line, column, use, target } = match
  if (target !== undefined || (file === symbol.file && symbol.startLine <= line && line <= symbol.endLine)) return false
  const [before, after] = [text.slice(0, column), text.slice(column + name.length)]
  const isInSentence = /[a-z,] $/.test(before) && /^( [a-z]|[.,]?$|[.,] )/.test(after)
  if (graph.node(formatId(file))?.format !== undefined)
    return use !== 'mention' || !(isInSentence || /^\s*#/.test(text))
  if (/(["'`][\w.:@#/\\]*|[ (]:)$/.test(before) && /^(["'`,)]|$)/.test(after))
    return !/^\s*(import|from|export)\b/.test(text)
  if (use === 'mention') return false
  // A call that may be one of the symbol is among an answer's unresolved calls, and the rest were taken for a library's.
  if (use === 'call') return symbol.kind === 'method' && UNTYPED.test(file) && name.length >= TELLING_LENGTH
  return MEMBERS.includes(symbol.kind) && (/(\.|->)$/.test(before) || (use === 'write' && symbol.kind !== 'method'))
}
