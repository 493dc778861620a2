import { type CodeGraph, type CodeNode, parseId, type SearchMatch } from '@codemap/core'
import type { Hit } from '@codemap/graph/records'
import { textsOf } from '../files/file-source.js'
import type { Snapshot } from '../snapshot.js'

interface Place {
  file: string
  line: number
  column: number
  name: string
}

/**
 * The lines that mean the same without spelling it: for `Site.name` or `errors.not_found`, its definition and its
 * uses; and for the text of a message, the code that asks for it by its key.
 */
export function relatedLines(graph: CodeGraph, query: string, placed: Omit<SearchMatch, 'text'>[]): Place[] {
  const isMeant = ({ id, file }: CodeNode): boolean =>
    `.${file.replace(/\.[^/]*$/, '').replaceAll('/', '.')}.${parseId(id).qualifiedName?.replace(/\(.*|~\d+/g, '')}`.endsWith(
      `.${query}`,
    )
  const [, last] = /^[\w$-]+(?:\.[\w$-]+)*\.([\w$-]+)$/.exec(query) ?? []
  const named = last === undefined ? [] : graph.symbolsNamed(last, { all: true }).filter(isMeant)
  const around = /\s/.test(query)
    ? [...new Set(placed.map(({ symbol }) => symbol))].filter((id) => id.includes('#') && graph.node(id)?.format)
    : []
  return [
    ...named.map(({ file, line = 1, name }) => ({ file, line, column: 0, name })),
    ...named
      .flatMap(({ id }) => graph.edgesTo(id, ['invokes', 'references', 'inherits']))
      .flatMap(({ sites }) => sites),
    ...around
      .flatMap((id) => graph.edgesTo(id, ['references']))
      .flatMap(({ via, sites }) => (via === 'message' ? sites : [])),
  ]
}

/** Tells whether any was new. */
export async function addLines({ source }: Snapshot, found: Map<string, Hit[]>, places: Place[]): Promise<boolean> {
  const fresh = places.filter(({ file, line }) => !found.get(file)?.some((hit) => hit.line === line))
  for (const { path, text } of await textsOf(source, [...new Set(fresh.map(({ file }) => file))])) {
    const lines = text.replace(/^\ufeff/, '').split('\n')
    const offsets = [0]
    for (const { length } of lines) offsets.push(offsets[offsets.length - 1] + length + 1)
    const hits = new Map(found.get(path)?.map((hit) => [hit.line, hit]))
    for (const { line, column, name } of fresh.filter((place) => place.file === path && place.line <= lines.length)) {
      const start = Math.max(column, lines[line - 1].indexOf(name, column))
      hits.set(line, { line, offset: offsets[line - 1], text: lines[line - 1], spans: [[start, start + name.length]] })
    }
    found.set(
      path,
      [...hits.values()].sort((a, b) => a.line - b.line),
    )
  }
  return fresh.length > 0
}
