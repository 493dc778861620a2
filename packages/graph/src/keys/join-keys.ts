/**
 * Joins the keys that files use to those that others define. They depend on files that never name each other, so the
 * edges are in no file's record: they are joined when first asked for.
 *
 * @module
 */
import { type CodeEdge, type CodeNode, formatId, type OpenCall, parseId, type Site } from '@codemap/core'
import { asNumbers, Cue, StringRow, type TextFacts } from '@codemap/core/internal'
import { FactsSection, type PackedText, TextSection } from '../records/records.js'
import { Code, confidenceOf } from '../records/rows.js'
import { decodeJson } from '../records/sections.js'
import { edgeOf, joinEdges } from '../store/edges.js'
import { DefinedKeys } from './defined-keys.js'
import type { Match } from './match.js'
import { isIndirect } from './page-requests.js'
import { PathKeys } from './path-keys.js'
import { procedureEdges, requestEdges, unmatchedForm } from './route-keys.js'
import { SymbolKeys } from './symbol-keys.js'
import type { TextLayer } from './text-layer.js'

export type Keys = Pick<TextFacts, 'defines' | 'uses'>

/** The edges that start in the files that are wanted, their calls that lead nowhere, and the names that they look up. */
export function joinKeys(
  layer: TextLayer,
  keys: Map<string, Keys>,
  isWanted: (path: string) => boolean,
): { edges: CodeEdge[]; calls: OpenCall[]; asked: SymbolKeys['asked'] } {
  const { code, texts } = layer
  const [paths, symbols, defined] = [new PathKeys(layer), new SymbolKeys(layer), new DefinedKeys(layer, keys)]
  const edges: CodeEdge[] = []
  const calls: OpenCall[] = []
  const link = (
    from: CodeNode,
    { line, column }: Pick<Site, 'line' | 'column'>,
    match: Match,
    isCall = false,
  ): void => {
    const { space, key: name, nodes, isCertain, candidates } = match
    const place = { file: from.file, line, column, name }
    if (nodes.length === 0)
      calls.push({
        from: from.id,
        ...place,
        ...(candidates
          ? { outcome: 'ambiguous', candidates: candidates.map(({ id }) => id) }
          : { outcome: 'unresolved', cause: 'unknown-receiver' }),
      })
    const site: Site = {
      ...place,
      provenance: isCertain ? 'resolved' : 'guessed',
      confidence: confidenceOf(isCertain ? 0 : Code.guessed),
    }
    for (const { id } of nodes)
      if (id !== from.id) edges.push({ ...edgeOf(from.id, id, isCall ? 'invokes' : 'references', [site]), via: space })
  }
  const linkStrings = (file: string, bytes: Uint8Array, nodeAt: (place: number, line: number) => CodeNode): void => {
    const rows = asNumbers(bytes)
    for (let row = 0; row < rows.length; row += StringRow.width) {
      const [hash, check, cues] = [rows[row + StringRow.hash], rows[row + StringRow.check], rows[row + StringRow.cues]]
      if (cues & Cue.field) continue
      const match =
        cues & Cue.dotted
          ? symbols.matchValue(hash, check, file)
          : (paths.matchValue(hash, check, cues, file) ?? defined.matchValue(hash, check, cues, file))
      if (!match) continue
      const place = { line: rows[row + StringRow.line], column: rows[row + StringRow.column] }
      link(nodeAt(rows[row + StringRow.node], place.line), place, match)
    }
  }

  for (const [rank, { path, facts, role }] of code.sources.entries()) {
    if (!isWanted(path) || role === 'vendored' || role === 'generated' || facts.sections.isEmpty(FactsSection.strings))
      continue
    // A catalogue that is written as code holds keys, and uses none.
    if (
      texts.get(path)?.header.role === 'translation' ||
      keys.get(path)?.defines.some(({ space }) => space === 'message')
    )
      continue
    const before = edges.length
    linkStrings(path, facts.sections.read(FactsSection.strings), (place) => code.views.at(rank).nodeAt(place))
    edges.push(...edges.slice(before).flatMap((edge) => passedOn(edge, layer)))
  }
  for (const [path, { header, sections }] of texts) {
    const uses = keys.get(path)?.uses ?? []
    if (!isWanted(path) || (uses.length === 0 && sections.isEmpty(TextSection.strings))) continue
    if (['vendored', 'generated'].includes(layer.nodeAt(path, 0).role)) continue
    const userAt = (place: number, line: number): CodeNode => {
      const around = place === 0 && !header.template ? code.symbolsIn(path) : []
      return (
        around.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine) ?? layer.nodeAt(path, place)
      )
    }
    linkStrings(path, sections.read(TextSection.strings), userAt)
    for (const use of uses) {
      const { space, key } = use
      if (space === 'route' && isIndirect(key)) continue
      if (space === 'route') {
        const sent = requestEdges(userAt(use.node, use.line), use, code)
        if (sent.length === 0) calls.push(...unmatchedForm(userAt(use.node, use.line), use, code))
        edges.push(...sent)
      }
      const match =
        space === 'path'
          ? paths.match(key, path)
          : space === 'symbol'
            ? symbols.match(use, path)
            : defined.match(space, key, path)
      if (match) link(userAt(use.node, use.line), use, match, space === 'symbol' && use.call === true)
    }
  }
  if ([...texts.values()].some(({ header }) => header.format === 'protobuf'))
    edges.push(...procedureEdges(code, defined).filter(({ sites }) => isWanted(sites[0].file)))
  return { edges: joinEdges(edges), calls, asked: symbols.asked }
}

/**
 * A template that a field or a constant names is rendered by the functions of that file which read it. If there are none, a
 * library does so for the class.
 */
function passedOn(edge: CodeEdge, { code, texts }: TextLayer): CodeEdge[] {
  if (edge.via !== 'path' || !texts.get(parseId(edge.to).file)?.header.template) return []
  const [{ file, line }] = edge.sites
  const symbols = code.symbolsIn(file)
  const isHolder = ({ kind }: CodeNode): boolean => kind === 'field' || kind === 'constant' || kind === 'variable'
  // A constructor declares the fields that it assigns.
  const holder = symbols.find((node) => isHolder(node) && (node.id === edge.from || node.line === line))
  if (!holder) return []
  const near = holder.parent === formatId(file) ? symbols : symbols.filter(({ parent }) => parent === holder.parent)
  const readers = near
    .flatMap((node) => (isHolder(node) || node.id === edge.from ? [] : code.edgesFrom(node.id, ['references'])))
    .filter(({ to }) => to === holder.id)
  if (readers.length > 0)
    return readers.map(({ from, sites }) => ({ ...edgeOf(from, edge.to, 'references', sites), via: 'path' }))
  return holder.kind === 'field' ? [{ ...edge, from: holder.parent as string }] : []
}

/** Translations repeat the keys of the first language, and are read only where there is none. */
export function keysByPath({ texts }: TextLayer): Map<string, Keys> {
  const keys = new Map<string, Keys>()
  const readAll = (isWanted: (text: PackedText) => boolean): void => {
    for (const [path, text] of texts)
      if (isWanted(text) && !text.sections.isEmpty(TextSection.keys))
        keys.set(path, decodeJson(text.sections.read(TextSection.keys)))
  }
  readAll(({ header }) => header.role !== 'translation')
  if (![...keys.values()].some(({ defines }) => defines.some(({ space }) => space === 'message')))
    readAll(({ header }) => header.role === 'translation')
  return keys
}
