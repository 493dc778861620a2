/** The text of each graph query's answer. Every node is shown as `file:line name`, and either half can be asked about. */
import type {
  AffectedTests,
  CallEntry,
  Callees,
  Callers,
  CodeNode,
  ComplexFunctions,
  DeadCode,
  Dependencies,
  Hierarchy,
  Importers,
  Paths,
  Relative,
  Routes,
} from '@codemap/core'
import {
  doubts,
  guess,
  linesOf,
  listed,
  more,
  nameOf,
  place,
  routeLine,
  section,
  unmatched,
  use,
} from './graph-wording.js'
import { count, type Listing } from './listing.js'

/** How many steps are shown at each end of a long chain. */
const CHAIN_ENDS = 2

const UNSEEN: Partial<Record<NonNullable<CodeNode['entry']>, string>> = {
  implicit: 'The language or a library may call it too, with no call in the source',
  annotated: 'It is decorated or annotated, so a framework may call it too',
  route: 'It handles a route, so a framework calls it too',
  handler: 'It handles messages or a schedule, so a framework calls it too',
  conditional: 'It is for another platform or build, whose calls are not all resolved',
}

export function callers(answer: Callers): Listing {
  const { symbol, callers: found, references, dispatchers = [], omitted, unresolved, unlinked } = answer
  const unseen = UNSEEN[symbol.entry ?? 'api']
  const isOpen =
    [unresolved, references, dispatchers, unlinked?.places].some((list) => list?.length) || unlinked?.isCommon
  const none = isOpen || unseen ? 'No resolved callers of' : 'No callers of'
  const through = (entry: CallEntry): string => (entry.through ? ` (through ${nameOf(entry.through)})` : '')
  return {
    lines: [
      `${found.length > 0 ? 'Callers of' : none} ${place(symbol)}`,
      ...found.map((entry) => `  ${use(entry)}${through(entry)}`),
      ...section(
        'Run indirectly by',
        dispatchers.map((entry) => use(entry, ` (${entry.via})`)),
      ),
      ...section(
        'Used without a call by',
        references.map((entry) => use(entry)),
      ),
    ],
    notes: [...more(omitted), ...(unseen ? [unseen] : []), ...doubts(answer)],
  }
}

export function callees({ symbol, callees: found, omitted, unresolved, external, looseEnds }: Callees): Listing {
  const row = ({ node, sites, overrides }: Callees['callees'][number]): string =>
    `  ${place(node)} at ${linesOf(sites)}${guess(sites)}${overrides.length > 0 ? ` (${count(overrides.length, 'override')})` : ''}`
  const examples = listed(unresolved.map(({ name, line }) => `${name} at ${line}`))
  return {
    lines: [`${found.length > 0 ? 'Called by' : 'No resolved calls in'} ${place(symbol)}`, ...found.map(row)],
    notes: [
      ...more(omitted),
      `${count(external, 'external call')}; ${unresolved.length} unresolved${examples}`,
      ...unmatched(looseEnds),
    ],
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
    notes: [...more(omitted), ...doubts({ unresolved })],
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

export function paths(answer: Paths): Listing {
  const { from, to, paths: found, stops = [] } = answer
  const open = stops.map(({ name, file, line }) => `${name}() at ${file}:${line}`)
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
    notes: [
      ...(open.length > 0 ? [`${count(open.length, 'unresolved call')} may lead on${listed(open)}`] : []),
      ...doubts(answer),
    ],
  }
}

export function tests(answer: AffectedTests): Listing {
  const { tests: found, distant, omitted } = answer
  const why = (path: string[]): string =>
    path.length === 0 ? 'named after it' : path.length === 1 ? 'changed' : shortened(path.map(nameOf)).join(' -> ')
  const rows = found.map(({ file, score, chain }) => `${score.toFixed(2)} ${file}: ${why(chain)}`)
  const faint =
    distant.length > 0 ? [`${count(distant.length, 'more test file')} can reach it distantly; --json lists them`] : []
  return {
    lines: rows.length > 0 ? rows : ['No test is known to reach it'],
    notes: [...more(omitted), ...faint, ...doubts(answer)],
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
