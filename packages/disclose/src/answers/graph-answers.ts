/** The text of each graph query's answer. Every node is shown as `file:line name`, and either half can be asked about. */
import {
  type AffectedTests,
  type CallEntry,
  type Callees,
  type Callers,
  type CodeNode,
  type ComplexFunctions,
  type DeadCode,
  type Dependencies,
  type Hierarchy,
  type Impact,
  type Importers,
  type OpenCall,
  type Paths,
  parseId,
  type Relative,
  type Route,
  type Routes,
  type Site,
} from '@codemap/core'
import { count, type Listing } from './listing.js'

const MOST_EXAMPLES = 5
/** How many steps are shown at each end of a long chain. */
const CHAIN_ENDS = 2

const UNSEEN: Partial<Record<NonNullable<CodeNode['entry']>, string>> = {
  implicit: 'The language or a library may call it too, with no call in the source',
  annotated: 'It is decorated or annotated, so a framework may call it too',
  route: 'It handles a route, so a framework calls it too',
  handler: 'It handles messages or a schedule, so a framework calls it too',
  conditional: 'It is for another platform or build, whose calls are not all resolved',
}

export function callers({ symbol, callers: found, references, omitted, unresolved }: Callers): Listing {
  const unseen = UNSEEN[symbol.entry ?? 'api']
  const none = unresolved.length + references.length > 0 || unseen ? 'No resolved callers of' : 'No callers of'
  const through = (entry: CallEntry): string => (entry.through ? ` (through ${nameOf(entry.through)})` : '')
  return {
    lines: [
      `${found.length > 0 ? 'Callers of' : none} ${place(symbol)}`,
      ...found.map((entry) => `  ${use(entry)}${through(entry)}`),
      ...section('Used without a call by', references.map(use)),
    ],
    notes: [...more(omitted), ...(unseen ? [unseen] : []), sameNamed(unresolved)],
  }
}

export function callees({ symbol, callees: found, omitted, unresolved, external }: Callees): Listing {
  const row = ({ node, sites, overrides }: Callees['callees'][number]): string =>
    `  ${place(node)} at ${linesOf(sites)}${guess(sites)}${overrides.length > 0 ? ` (${count(overrides.length, 'override')})` : ''}`
  const examples = listed(unresolved.map(({ name, line }) => `${name} at ${line}`))
  return {
    lines: [`${found.length > 0 ? 'Called by' : 'No resolved calls in'} ${place(symbol)}`, ...found.map(row)],
    notes: [...more(omitted), `${count(external, 'external call')}; ${unresolved.length} unresolved${examples}`],
  }
}

export function importers({ file, importers: found, omitted, unresolved }: Importers): Listing {
  const folderOf = (path: string): string => path.replace(/[^/]*$/, '')
  const rows = found.map(({ node, sites, implicit }) => {
    const why = folderOf(node.file) === folderOf(file.file) ? ' (same package)' : ' (with no import)'
    return `  ${node.file}:${sites[0]?.line ?? 1}${implicit ? why : ''}`
  })
  return {
    lines: [`${found.length > 0 ? 'Importers of' : 'No known importers of'} ${file.file}`, ...rows],
    notes: [...more(omitted), sameNamed(unresolved)],
  }
}

export function dependencies({ dependencies: found, cycles, omitted }: Dependencies): Listing {
  const loops = cycles.map(
    ({ modules, loop }) =>
      loop.join(' -> ') + (modules.length >= loop.length ? ` (${modules.length} modules in all)` : ''),
  )
  return {
    lines: [
      ...(loops.length > 0 ? section('Cycles', loops) : ['No cycles']),
      ...section(
        'Dependencies, with their uses',
        found.map(({ from, to, uses }) => `${from} -> ${to} ${uses}`),
      ),
    ],
    notes: more(omitted),
  }
}

export function hierarchy({ symbol, prototypes, supertypes, subtypes, omitted }: Hierarchy): Listing {
  const tree = (relatives: Relative[], of: string): string[] =>
    relatives
      .filter((relative) => relative.of === of)
      .flatMap(({ node, depth }) => [`${'  '.repeat(depth - 1)}${place(node)}`, ...tree(relatives, node.id)])
  const isMember = symbol.kind === 'method' || symbol.kind === 'property'
  const sections = [
    ...section(
      'Declared at',
      prototypes.map((node) => place(node)),
    ),
    ...section(isMember ? 'Overrides' : 'Supertypes', tree(supertypes, symbol.id)),
    ...section(isMember ? 'Overridden by' : 'Subtypes', tree(subtypes, symbol.id)),
  ]
  return {
    lines: [
      `${place(symbol)}: ${symbol.signature ?? ''}`,
      ...(sections.length > 0 ? sections : ['No relatives in this repository']),
    ],
    notes: more(omitted),
  }
}

export function paths({ from, to, paths: found, unresolved }: Paths): Listing {
  const verbs = { starts: '', calls: 'calls ', dispatches: 'may run as ', mentions: 'mentions ', follows: 'then' }
  const steps = found.flatMap((hops, index) =>
    section(
      `Path ${index + 1}`,
      hops.map(({ node, how, site, via }) =>
        via
          ? `runs ${place(node)} (${via === 'trace' ? 'seen in a trace' : `${via}, wired at ${site?.file}:${site?.line}`})`
          : `${verbs[how]}${place(node)}${site && how !== 'dispatches' ? ` at line ${site.line}${guess([site])}` : ''}`,
      ),
    ),
  )
  return {
    lines: found.length > 0 ? steps : [`No known path from ${place(from)} to ${place(to)}`],
    notes: [sameNamed(unresolved)],
  }
}

/** A helper is reached by most routes, and their list would bury its uses. */
const MOST_ROUTES = 10

/** The direct uses come first, since they are what an edit must mend. */
export function impact({ symbol, affected, routes: reaching, omitted, unresolved }: Impact): Listing {
  const rows = affected.flatMap(({ node, depth, reason, risk }, index) => [
    ...(depth === affected[index - 1]?.depth ? [] : [`Depth ${depth}`]),
    `  ${risk} ${place(node, reason.site?.line)} ${reason.kind ?? reason.relation} ${nameOf(reason.of)}`,
  ])
  const direct = rows.includes('Depth 2') ? rows.indexOf('Depth 2') : rows.length
  const unlisted = reaching.length - MOST_ROUTES
  const files = new Set(affected.map(({ node }) => node.file)).size
  return {
    lines: [
      `Impact of ${place(symbol)}: ${omitted > 0 ? 'at least ' : ''}${count(affected.length, 'symbol')} in ${count(files, 'file')}`,
      ...rows.slice(0, direct),
      ...section('Routes that reach it', [
        ...reaching.slice(0, MOST_ROUTES).map(routeLine),
        ...(unlisted > 0 ? [`… ${count(unlisted, 'more route')}; --json lists them`] : []),
      ]),
      ...rows.slice(direct),
    ],
    notes: [...more(omitted), sameNamed(unresolved)],
  }
}

export function tests({ tests: found, distant, omitted, unresolved }: AffectedTests): Listing {
  const why = (path: string[]): string =>
    path.length === 0 ? 'named after it' : path.length === 1 ? 'changed' : shortened(path.map(nameOf)).join(' -> ')
  const rows = found.map(({ file, score, chain }) => `${score.toFixed(2)} ${file}: ${why(chain)}`)
  const faint =
    distant.length > 0 ? [`${count(distant.length, 'more test file')} can reach it distantly; --json lists them`] : []
  return {
    lines: rows.length > 0 ? rows : ['No test is known to reach it'],
    notes: [...more(omitted), ...faint, sameNamed(unresolved)],
  }
}

export function deadCode({ symbols, omitted, unresolved }: DeadCode): Listing {
  const rows = symbols.map(({ node, usedBy }) => {
    const users = usedBy.length > 0 ? `, used only by dead code${listed(usedBy.map(nameOf))}` : ''
    return `${place(node)}: ${node.kind}, ${count(node.endLine - node.startLine + 1, 'line')}${users}`
  })
  return {
    lines: rows.length > 0 ? rows : ['No dead code found'],
    notes: [...more(omitted), `${count(unresolved.length, 'unresolved call')} spared a symbol of the same name`],
  }
}

export function complexity({ functions }: ComplexFunctions): Listing {
  const rows = functions.map(
    (node) => `${node.complexity} ${place(node)}, ${count(node.endLine - node.startLine + 1, 'line')}`,
  )
  return { lines: rows.length > 0 ? rows : ['No functions found'] }
}

export function routes({ routes: found, omitted }: Routes): Listing {
  return { lines: found.length > 0 ? found.map(routeLine) : ['No routes found'], notes: more(omitted) }
}

function shortened(steps: string[]): string[] {
  const skipped = steps.length - 2 * CHAIN_ENDS
  return skipped > 1 ? [...steps.slice(0, CHAIN_ENDS), `(${skipped} more)`, ...steps.slice(-CHAIN_ENDS)] : steps
}

function routeLine({ method, path, name, handler, inline, file, line }: Route): string {
  const where =
    handler && !inline ? place(handler) : `${file}:${line} (${inline ? 'inline' : 'no handler in this repository'})`
  return `${method} ${path} -> ${where}${name ? `, named ${name}` : ''}`
}

function place(node: CodeNode, line = node.line): string {
  return node.kind === 'file' ? `${node.file}${line ? `:${line}` : ''}` : `${node.file}:${line} ${nameOf(node.id)}`
}

function use({ node, sites }: CallEntry): string {
  const owner = node.kind === 'file' ? (node.format ? '' : ' (top level)') : ` ${nameOf(node.id)}`
  return `${node.file}:${linesOf(sites) || (node.line ?? 1)}${owner}${guess(sites)}`
}

function nameOf(id: string): string {
  const { file, qualifiedName } = parseId(id)
  return qualifiedName ?? file.slice(file.lastIndexOf('/') + 1)
}

function linesOf(sites: Site[]): string {
  const lines = [...new Set(sites.map(({ line }) => line))]
  return (
    lines.slice(0, MOST_EXAMPLES).join(',') + (lines.length > MOST_EXAMPLES ? `,+${lines.length - MOST_EXAMPLES}` : '')
  )
}

function guess(sites: Site[]): string {
  if (sites.length === 0) return ''
  if (sites.every(({ contradicted }) => contradicted)) return ' (contradicted by the compiler)'
  if (sites.every(({ provenance }) => provenance === 'synthesized')) return ' (implicitly)'
  return sites.every(({ provenance }) => provenance === 'guessed') ? ' (guessed)' : ''
}

function section(title: string, rows: string[]): string[] {
  return rows.length > 0 ? [title, ...rows.map((row) => `  ${row}`)] : []
}

function more(omitted: number): string[] {
  return omitted > 0 ? [`… ${omitted} more; raise --limit`] : []
}

function sameNamed(unresolved: OpenCall[]): string {
  return `${count(unresolved.length, 'same-named call')} unresolved${listed(unresolved.map(({ file, line }) => `${file}:${line}`))}`
}

function listed(items: string[]): string {
  return items.length === 0
    ? ''
    : `: ${items.slice(0, MOST_EXAMPLES).join(', ')}${items.length > MOST_EXAMPLES ? ', …' : ''}`
}
