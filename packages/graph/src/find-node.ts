import { type CodeGraph, CodemapError, type CodeNode, formatId, parseId } from '@codemap/core'
import { checkCall, compareText, normalizePath } from '@codemap/core/internal'
import { definitionOf, prototypesOf } from './queries/prototypes.js'
import { routesMeantBy } from './queries/routes.js'

const MOST_SUGGESTIONS = 5
/** In the own name of a key or a heading. */
const MOST_DOTTED_PARTS = 32

/**
 * The one node that a person means by an id, a path, `open`, `Till.open`, `Till::open`, `src/till.ts#open`,
 * `src/till.ts:42` or `POST /till`. It never picks among several: it throws `ambiguous-symbol` with the candidates, or
 * `unknown-symbol` with suggestions. A name with no file means a function's definition, and not its prototype or
 * its namesake in a test.
 */
export function findNode(graph: CodeGraph, name: string): CodeNode {
  checkCall('findNode', { graph })
  if (typeof name !== 'string' || name.trim() === '') {
    throw new CodemapError('invalid-argument', 'a symbol must be named by a string; pass an id, a name or file:line')
  }
  const text = name.trim()
  const exact = graph.node(text) ?? graph.node(formatId(normalizePath(text)))
  const matches = exact
    ? [exact]
    : (byRequest(graph, text) ?? atPosition(graph, text) ?? byName(graph, text) ?? inTextFiles(graph, text))
  if (matches.length === 1) return matches[0]
  if (matches.length > 1) {
    const message = `"${text}" has ${matches.length} definitions; pass one of their ids, or file:line`
    throw new CodemapError('ambiguous-symbol', message, { candidates: matches.map((node) => node.id) })
  }
  const candidates = suggestions(graph, text)
  const remedy = candidates.length > 0 ? 'check the spelling' : 'to search for it, explore some words that describe it'
  throw new CodemapError('unknown-symbol', `"${text}" was not found; ${remedy}`, { candidates })
}

function byRequest(graph: CodeGraph, text: string): CodeNode[] | undefined {
  const handlers = /^\w+ +\//.test(text) ? routesMeantBy(graph, text).flatMap(({ handler }) => handler ?? []) : []
  return handlers.length > 0 ? [...new Set(handlers)] : undefined
}

/** A name in the code wins over a heading or a key of the same name, which can still be named with its file. */
function sourceOrElse(nodes: CodeNode[]): CodeNode[] {
  const tiers = [
    nodes.filter(({ format }) => format === undefined),
    nodes.filter(({ role }) => role === 'source'),
    nodes,
  ]
  return tiers.find(({ length }) => length > 0) ?? []
}

function filesEndingIn(graph: CodeGraph, written: string): CodeNode[] {
  const path = normalizePath(written)
  const exact = graph.node(formatId(path))
  return exact ? [exact] : sourceOrElse(graph.files({ all: true }).filter(({ file }) => file.endsWith(`/${path}`)))
}

/** The innermost symbol around `file:line`, or the file itself. */
function atPosition(graph: CodeGraph, text: string): CodeNode[] | undefined {
  const [, path, digits] = /^(.+?):(\d+)(?::\d+)?$/.exec(text) ?? []
  if (path === undefined) return undefined
  const line = Number(digits)
  return filesEndingIn(graph, path).flatMap((file) => {
    const around = graph
      .symbolsIn(file.file)
      .filter((node) =>
        [node, ...(node.declarations ?? [])].some((span) => span.startLine <= line && line <= span.endLine),
      )
    // On a line with several, the outermost that is named there is meant: the class, not its first field.
    return around.find((node) => node.line === line) ?? around.at(-1) ?? (line <= file.endLine ? file : [])
  })
}

function byName(graph: CodeGraph, text: string): CodeNode[] | undefined {
  const { file, qualifiedName } =
    /^[^#]*\.\w+#./.test(text) && !text.includes('.#') ? parseId(text) : { file: undefined, qualifiedName: text }
  const wanted = (qualifiedName ?? text)
    .replace(/^::/, '')
    .replace(/::|(?<=\w)#/g, '.')
    .replace(/\s/g, '')
  const bare = withoutKeys(wanted)
  const files = file === undefined ? undefined : filesEndingIn(graph, file).map((node) => node.file)
  const namesakes = graph
    .symbolsNamed(bare.slice(bare.lastIndexOf('.') + 1))
    .filter((node) => !files || files.includes(node.file))
  const endsIn = (full: string, end: string): boolean => full === end || full.endsWith(`.${end}`)
  const ownName = (node: CodeNode): string => parseId(node.id).qualifiedName ?? ''
  // A name may also be qualified by its module: `till.Till.open`, `shop::till::open`.
  const withModule = (node: CodeNode): string =>
    `${node.file.replace(/(\/(mod|index|__init__))?\.\w+$/, '').replaceAll('/', '.')}.${withoutKeys(ownName(node))}`
  const withPackage = (node: CodeNode): string =>
    `${node.file.split('/').slice(0, -1).join('.')}.${withoutKeys(ownName(node))}`
  const tests: ((node: CodeNode) => boolean)[] = [
    (node) => wanted !== bare && endsIn(ownName(node), wanted),
    (node) => (wanted === bare || wanted === `${bare}()`) && endsIn(withoutKeys(ownName(node)), bare),
    (node) => wanted === bare && endsIn(writtenName(graph, node), bare),
    (node) => wanted === bare && (endsIn(withModule(node), bare) || endsIn(withPackage(node), bare)),
  ]
  const matches =
    tests.map((test) => namesakes.filter(test)).find((found) => found.length > 0) ?? filesEndingIn(graph, text)
  if (matches.length === 0) return undefined
  const real = matches.some(({ role }) => role === 'source') ? matches.filter(({ role }) => role !== 'test') : matches
  const meant = files ? matches : [...new Set(real.map((node) => definitionOf(graph, node)))]
  const isOfMatch = ({ parent }: CodeNode): boolean => matches.some(({ id }) => id === parent)
  // Where constructors are named after their class, the bare name means the class.
  return meant.filter((node) => node.kind !== 'constructor' || ![node, ...prototypesOf(graph, node)].some(isOfMatch))
}

/** A symbol that a reader gave. Its own name may have dots and spaces in it, as a key or a heading does. */
function inTextFiles(graph: CodeGraph, text: string): CodeNode[] {
  const [, path, wanted] = /^(?:([^#\s]+)#)?(.+)$/s.exec(text) as string[]
  const files = path === undefined ? undefined : filesEndingIn(graph, path).map(({ file }) => file)
  const names = wanted
    .split('.')
    .slice(-MOST_DOTTED_PARTS)
    .map((_, start, parts) => parts.slice(start).join('.'))
  const isMeant = ({ id, file }: CodeNode): boolean =>
    (!files || files.includes(file)) && `.${parseId(id).qualifiedName?.replace(/~\d+/g, '')}`.endsWith(`.${wanted}`)
  return sourceOrElse(names.flatMap((name) => graph.symbolsNamed(name, { all: true })).filter(isMeant))
}

/** With the qualifiers that it and its parents are declared with, as in `class Admin::Rota`. */
function writtenName(graph: CodeGraph, node: CodeNode): string {
  const parent = node.parent === undefined ? undefined : graph.node(node.parent)
  const path = node.signature?.match(/\w+(::\w+)+/g)?.find((each) => each.endsWith(`::${node.name}`))
  const name = path?.replaceAll('::', '.') ?? node.name
  return parent && parent.kind !== 'file' ? `${writtenName(graph, parent)}.${name}` : name
}

function withoutKeys(qualifiedName: string): string {
  return qualifiedName.replace(/\([^()]*\)|~\d+/g, '')
}

function suggestions(graph: CodeGraph, text: string): string[] {
  const isPath = /[\\/]/.test(text) && !text.includes('#')
  const wanted =
    (isPath ? text.replace(/:\d+$/, '').split(/[\\/]/) : withoutKeys(text).split(/[.:#]/)).at(-1)?.toLowerCase() ?? ''
  const scored: { node: CodeNode; cost: number }[] = []
  for (const node of graph.nodes()) {
    if (isPath && node.kind !== 'file') continue
    const name = node.name.toLowerCase()
    const allowed = Math.min(3, Math.round(wanted.length / 3))
    const distance = Math.abs(name.length - wanted.length) <= allowed ? editDistance(name, wanted) : Infinity
    const cost =
      distance <= allowed
        ? distance
        : wanted.length >= 4 && name.includes(wanted)
          ? allowed + name.length / 100
          : Infinity
    if (cost < Infinity) scored.push({ node, cost: cost + (node.role === 'source' && !node.format ? 0 : 0.5) })
  }
  return scored
    .sort((a, b) => a.cost - b.cost || compareText(a.node.id, b.node.id))
    .slice(0, MOST_SUGGESTIONS)
    .map(({ node }) => node.id)
}

/** Swapping two neighbours is one edit, since it is the commonest typing error. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, index) => index)]
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1]
    for (let j = 0; j < b.length; j++) {
      const swapped = i > 0 && j > 0 && a[i] === b[j - 1] && a[i - 1] === b[j] ? rows[i - 1][j - 1] + 1 : Infinity
      row.push(Math.min(row[j] + 1, rows[i][j + 1] + 1, rows[i][j] + (a[i] === b[j] ? 0 : 1), swapped))
    }
    rows.push(row)
  }
  return rows[a.length][b.length]
}
