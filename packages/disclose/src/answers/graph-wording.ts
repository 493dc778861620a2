/** How the answers of graph queries spell a place, a use and a doubt. */
import { type CallEntry, type CodeNode, type Doubt, type LooseEnd, parseId, type Route, type Site } from '@codemap/core'
import { count } from './listing.js'

const MOST_EXAMPLES = 5
const MOST_PLACES = 3

export function routeLine({ method, path, name, handler, inline, file, line }: Route): string {
  const where =
    handler && !inline ? place(handler) : `${file}:${line} (${inline ? 'inline' : 'no handler in this repository'})`
  return `${method} ${path} -> ${where}${name ? `, named ${name}` : ''}`
}

export function place(node: CodeNode, line = node.line): string {
  return node.kind === 'file' ? `${node.file}${line ? `:${line}` : ''}` : `${node.file}:${line} ${nameOf(node.id)}`
}

export function use({ node, sites }: CallEntry, how = guess(sites)): string {
  const owner = node.kind === 'file' ? (node.format ? '' : ' (top level)') : ` ${nameOf(node.id)}`
  return `${node.file}:${linesOf(sites) || (node.line ?? 1)}${owner}${how}`
}

export function nameOf(id: string): string {
  const { file, qualifiedName } = parseId(id)
  return qualifiedName ?? file.slice(file.lastIndexOf('/') + 1)
}

export function linesOf(sites: Site[]): string {
  const lines = [...new Set(sites.map(({ line }) => line))]
  return (
    lines.slice(0, MOST_EXAMPLES).join(',') + (lines.length > MOST_EXAMPLES ? `,+${lines.length - MOST_EXAMPLES}` : '')
  )
}

export function guess(sites: Site[]): string {
  if (sites.length === 0) return ''
  if (sites.every(({ contradicted }) => contradicted)) return ' (contradicted by the compiler)'
  if (sites.every(({ provenance }) => provenance === 'synthesized')) return ' (implicitly)'
  return sites.every(({ provenance }) => provenance === 'guessed') ? ' (guessed)' : ''
}

export function section(title: string, rows: string[]): string[] {
  return rows.length > 0 ? [title, ...rows.map((row) => `  ${row}`)] : []
}

export function more(omitted: number): string[] {
  return omitted > 0 ? [`… ${omitted} more; raise --limit`] : []
}

/** The notes that say where an answer may be short. */
export function doubts({ unresolved, looseEnds = [], unlinked }: Omit<Doubt, 'omitted'>): string[] {
  const at = ({ file, line }: { file: string; line: number }): string => `${file}:${line}`
  const calls = new Set(unresolved.map(at))
  const others = unlinked?.places.map(at).filter((each) => !calls.has(each)) ?? []
  const spelled = `${count(others.length, 'other line')} ${others.length === 1 ? 'spells' : 'spell'} ${unlinked?.name}`
  return [
    `${count(unresolved.length, 'same-named call')} unresolved${listed(unresolved.map(at))}`,
    ...(others.length > 0 ? [`${spelled} with no edge${listed(others, MOST_PLACES)}`] : []),
    ...(unlinked?.isCommon
      ? [`Too many lines spell ${unlinked.name} to tell which have no edge; search lists them`]
      : []),
    ...unmatched(looseEnds),
  ]
}

export function unmatched(looseEnds: LooseEnd[] = []): string[] {
  const ends = looseEnds.map(({ via, name, file, line }) => `${via}${name ? ` ${name}` : ''} at ${file}:${line}`)
  return ends.length > 0 ? [`${ends.length} sent and matched to no handler${listed(ends, MOST_PLACES)}`] : []
}

export function listed(items: string[], most = MOST_EXAMPLES): string {
  return items.length === 0 ? '' : `: ${items.slice(0, most).join(', ')}${items.length > most ? ', …' : ''}`
}
