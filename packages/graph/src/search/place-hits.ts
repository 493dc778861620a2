/** Says what each line that a search found does: what the graph knows of it first, and else what its punctuation shows. */
import { type CodeGraph, type CodeNode, formatId, type SearchMatch, type Site, type Use } from '@codemap/core'
import { appendTo, lowerBound } from '@codemap/core/internal'
import { isTemplate } from '../keys/text-layer.js'
import { coreOf } from '../layers/layered-graph.js'
import { FactsSection } from '../records/records.js'
import { unpackSteps } from '../records/sections.js'
import { RecordGraph } from '../store/record-graph.js'

/** A line, and the start and end column of each match in it. */
export interface Hit {
  line: number
  /** Where the line starts in its file. */
  offset: number
  text: string
  spans: [start: number, end: number][]
}

export type Placed = Omit<SearchMatch, 'text'>

/** The one that tells most stands for a line with several. */
const USES: Use[] = ['define', 'write', 'call', 'read', 'mention']
const USE_KINDS = ['invokes', 'references', 'inherits']
const ASSIGNED = /^\s*(?:(?:[-+*/%&|^.:]|<<|>>|\?\?|\|\||&&)?=(?![=~>])|\+\+|--)/
const IMPORT = /^\s*(import|use|using|from\s+\S+\s+import|#\s*include|export\s.*\sfrom)\b/
/** They name a part of a document, and define nothing. */
const PROSE_KINDS = ['heading', 'rule']

/** The hits of one file, in their order. With `findsTargets` off, no edge is read. */
export function placeHits(graph: CodeGraph, file: string, hits: Hit[], findsTargets: boolean): Placed[] {
  const fileNode = graph.node(formatId(file))
  const symbols = fileNode ? graph.symbolsIn(file) : []
  const lines = new Set(hits.map(({ line }) => line))
  const code = codeOf(graph, file, lines)
  const isMarkup = isTemplate(graph, file)
  const sitesOf = siteFinder(graph, lines)
  let [next, open]: [number, CodeNode[]] = [0, []]
  return hits.map((hit) => {
    const { line, text } = hit
    for (; next < symbols.length && symbols[next].startLine <= line; next++) open.push(symbols[next])
    open = open.filter(({ endLine }) => endLine >= line)
    const owner = open.at(-1)?.id ?? formatId(file)
    const owners = findsTargets && fileNode ? [fileNode, ...open] : []
    const placed = hit.spans.map(([start, end]): Placed => {
      const at = { file, line, column: start }
      const spelled = plain(text.slice(start, end))
      const isProse = code ? code.isProse(hit.offset + start) : true
      const defined = open.find(
        (node) => node.line === line && isNamed(node, spelled) && (node.format !== undefined || !isProse),
      )
      if (defined) return { ...at, symbol: defined.id, use: 'define', target: defined.id }
      const isHere = ({ column, name }: Pick<Site, 'column' | 'name'>): boolean =>
        column < end && start < column + Math.max(1, name.length)
      // The innermost symbol nearly always has it, and then the edges of its class and its file are not read.
      let site: Found | undefined
      for (let depth = owners.length - 1; depth >= 0 && !site; depth--)
        site = sitesOf(owners[depth].id)
          .get(line)
          ?.findLast((each) => isHere(each) && !(each.via && each.name.length > end - start))
      const access =
        code?.references.get(line)?.findLast(isHere)?.access ?? (site && (site.kind === 'invokes' ? 'call' : 'read'))
      const [before, after] = [text.slice(Math.max(0, start - 200), start), text.slice(end, end + 40)]
      const isCode = isMarkup ? isInTemplateCode(before) : !isProse
      const use =
        IMPORT.test(text) && code
          ? 'mention'
          : access === 'type'
            ? 'read'
            : (access ?? (isCode ? useInCode(before, after) : useInProse(before, after, code !== undefined)))
      return { ...at, symbol: owner, use, ...(site && { target: site.to }) }
    })
    return placed.reduce((a, b) => (USES.indexOf(b.use) < USES.indexOf(a.use) ? b : a))
  })
}

interface Code {
  references: Map<number, { column: number; name: string; access: Use | 'type' }[]>
  isProse(offset: number): boolean
}

function codeOf(graph: CodeGraph, file: string, lines: Set<number>): Code | undefined {
  const core = coreOf(graph)
  const view = core instanceof RecordGraph ? core.views.withPath(file) : undefined
  if (!view) return undefined
  const references: Code['references'] = new Map()
  for (const index of view.referencesOn(lines)) {
    const { line, column, name } = view.useAt('references', index)
    appendTo(references, line, { column, name, access: view.accesses[index] })
  }
  const bounds = unpackSteps(view.record.facts.sections.read(FactsSection.prose))
  return { references, isProse: (offset) => lowerBound(bounds, offset + 1) % 2 === 1 }
}

type Found = Site & { to: string; kind: string; via?: string }
type SitesByLine = Map<number, Found[]>

/** Makes a function that gives the sites of a node's edges on some lines. */
function siteFinder(graph: CodeGraph, lines: Set<number>): (id: string) => SitesByLine {
  const known = new Map<string, SitesByLine>()
  return (id) => {
    let byLine = known.get(id)
    if (!byLine) {
      byLine = new Map()
      for (const { to, kind, via, sites } of graph.edgesFrom(id, USE_KINDS))
        for (const site of sites)
          if (lines.has(site.line) && site.provenance !== 'synthesized')
            appendTo(byLine, site.line, { ...site, to, kind, via })
      known.set(id, byLine)
    }
    return byLine
  }
}

function isNamed({ name, kind, format }: CodeNode, spelled: string): boolean {
  if (format === undefined) return plain(name) === spelled
  return (
    !PROSE_KINDS.includes(kind) && [name, name.slice(name.lastIndexOf('.') + 1)].some((each) => plain(each) === spelled)
  )
}

function plain(name: string): string {
  return name.replace(/[_$@#-]/g, '').toLowerCase()
}

function useInCode(before: string, after: string): Use {
  const isKey = /^\??:(?!:)/.test(after) && /(^|[{(,])\s*$/.test(before)
  if (ASSIGNED.test(after) || isKey) return 'write'
  return after.startsWith('(') ? 'call' : 'read'
}

/** A string that is all a key, as in `row["name"]` or `{ "name": value }`, is as good as a member. */
function useInProse(before: string, after: string, isSource: boolean): Use {
  if (!isSource || !/["']$/.test(before) || !/^["']/.test(after)) return 'mention'
  if (/^.\s*(:(?!:)|=>)/.test(after) && /(^|[{(,[])\s*.$/.test(before)) return 'write'
  if (/[\w)\]]\[.$/.test(before) && after[1] === ']') return ASSIGNED.test(after.slice(2)) ? 'write' : 'read'
  return /(get(attr|env)?|fetch|env)\((\w+, *)?.$/i.test(before) ? 'read' : 'mention'
}

function isInTemplateCode(before: string): boolean {
  const opened = Math.max(...['{{', '{%', '<%', '{!!'].map((mark) => before.lastIndexOf(mark)))
  const closed = Math.max(...['}}', '%}', '%>', '!!}'].map((mark) => before.lastIndexOf(mark)))
  return opened > closed && !/["']$/.test(before)
}
