import { type CodeNode, parseId, type Route } from '@codemap/core'
import { printable } from '@codemap/core/internal'
import { type FitOptions, fitBudget } from '@codemap/disclose'
import type { Community, Cycle, HiddenCoupling } from '@codemap/graph'
import type { Findings } from './findings.js'
import { count, describeHistory, describeSize, numeral, percent, startingPoints } from './wording.js'

interface Section {
  title: string
  /** What its entries are. */
  lead?: string
  entries: string[]
  /** How many more the limit left out. */
  omitted: number
}

/** The most modules of a loop to spell out. */
const LONGEST_LOOP = 6

/** The budget goes to the first entry of each section, then to the second of each, and so on. */
export function fitMarkdown(
  findings: Findings,
  options: Omit<FitOptions<Section>, 'render'>,
): { text: string; tokens: number; encoding: string } {
  const { summary } = findings
  const all = sectionsOf(findings)
  const sections = all.filter(({ entries }) => entries.length > 0)
  const none = all.filter(({ entries }) => entries.length === 0).map(({ title }) => title.toLowerCase())
  const others =
    summary.otherFiles > 0
      ? ` Left out: ${count(summary.otherFiles, 'test, example, generated or vendored file')}.`
      : ''
  const opening = `# Repository report\n\n${describeSize(summary)}; ${describeHistory(summary)}.${others}\n`
  const turns = sections
    .flatMap((section) => section.entries.map((_, rank) => ({ section, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ section }) => section)
  const render = (taken: Section[]): string => {
    const counts = sections.map((section) => taken.filter((turn) => turn === section).length)
    const hidden = counts.filter((shown) => shown === 0).length
    const parts = sections.flatMap((section, index) => (counts[index] > 0 ? renderSection(section, counts[index]) : []))
    if (hidden > 0) parts.push(`… ${count(hidden, 'more section')}\n`)
    else if (none.length > 0) parts.push(`None found: ${none.join(', ')}.\n`)
    return [opening, ...parts].join('\n')
  }
  const { text, tokens, encoding } = fitBudget(turns, { ...options, render })
  return { text, tokens, encoding }
}

function renderSection({ title, lead, entries, omitted }: Section, shown: number): string {
  const left = entries.length - shown + omitted
  const lines = [...entries.slice(0, shown), ...(left > 0 ? [`… ${numeral(left)} more`] : [])]
  return `## ${title}\n\n${lead ? `${lead}\n\n` : ''}${lines.map((line) => `- ${line}\n`).join('')}`
}

function sectionsOf({ summary, omitted, ...found }: Findings): Section[] {
  const entryPoints = startingPoints(found.entryPoints).map(({ title, nodes, omitted }) => ({
    title: `Entry points: ${title.toLowerCase()}`,
    entries: nodes.map(describeEntry),
    omitted,
  }))
  if (found.routes.length > 0)
    entryPoints.push({
      title: 'Entry points: routes',
      entries: found.routes.map(describeRoute),
      omitted: omitted.routes,
    })
  const fromHistory = [
    {
      title: 'Hot spots',
      lead: 'Changed often, and complex.',
      entries: found.hotSpots.map(
        ({ file, commits, complexity }) =>
          `${code(file)}: ${count(commits, 'commit')}, complexity ${numeral(complexity)}`,
      ),
      omitted: omitted.hotSpots,
    },
    {
      title: 'Hidden couplings',
      lead: 'Changed together, with no edge between them.',
      entries: found.hiddenCouplings.map(describeCoupling),
      omitted: omitted.hiddenCouplings,
    },
  ]
  return [
    {
      title: 'Hubs',
      lead: 'The most used files, with their most used symbols.',
      entries: found.hubs.map(({ file, dependents, symbols }) => {
        const names = symbols.map((id) => code(nameOf(id))).join(', ')
        return `${code(file)}: used by ${count(dependents, 'file')}${names && `; ${names}`}`
      }),
      omitted: omitted.hubs,
    },
    {
      title: 'Communities',
      lead: 'Files that use each other more than they use the rest.',
      entries: found.communities.map(describeCommunity),
      omitted: omitted.communities,
    },
    ...(entryPoints.length > 0 ? entryPoints : [{ title: 'Entry points', entries: [], omitted: 0 }]),
    {
      title: 'Bridges',
      lead: `On the most shortest chains of dependencies, among the ${numeral(summary.bridgesAmong)} best-connected files.`,
      entries: found.bridges.map(
        ({ file, betweenness, dependents, dependencies }) =>
          `${code(file)}: between ${percent(betweenness)} of pairs; used by ${numeral(dependents)}, uses ${numeral(dependencies)}`,
      ),
      omitted: omitted.bridges,
    },
    {
      title: 'Cycles',
      lead: 'Sets that all depend on each other, with one loop through each.',
      entries: found.cycles.map(describeCycle),
      omitted: omitted.cycles,
    },
    ...(summary.commits > 0 ? fromHistory : []),
  ]
}

function describeCommunity({ files, folders, cohesion }: Community): string {
  const places = folders.map(
    ({ folder, files }) => `${numeral(files)} in ${folder === '.' ? 'the root' : code(`${folder}/`)}`,
  )
  const core = files.slice(0, 2).map(code).join(' and ')
  return `${count(files.length, 'file')} around ${core}${places.length > 0 ? `: ${places.join(', ')}` : ''}; ${percent(cohesion)} of ties inside`
}

function describeEntry({ id, kind, file, line, startLine }: CodeNode): string {
  return kind === 'file' ? code(file) : `${code(nameOf(id))} at ${code(`${file}:${line ?? startLine}`)}`
}

function describeRoute({ method, path, handler, inline, file, line }: Route): string {
  const target = handler && !inline ? describeEntry(handler) : code(`${file}:${line}`)
  return `${code(`${method} ${path}`)}: ${target}`
}

function describeCycle({ level, modules, loop }: Cycle): string {
  const steps = loop.slice(0, LONGEST_LOOP).map(code)
  if (loop.length > LONGEST_LOOP) steps.push(`… ${count(loop.length - LONGEST_LOOP, 'more step')}`)
  return `${count(modules.length, level)}: ${steps.join(' → ')}`
}

function describeCoupling({ file, partner, support, confidence, bothIndexed }: HiddenCoupling): string {
  const share = `${count(support, 'commit')}, ${percent(confidence)} of the first's`
  return `${code(file)} and ${code(partner)}: ${share}${bothIndexed ? '' : '; one is not indexed'}`
}

function nameOf(id: string): string {
  return parseId(id).qualifiedName ?? id
}

/** Nothing in a code span is markup, as long as it stays on one line and its fence is longer than any run inside. */
function code(text: string): string {
  const line = printable(text)
  const longest = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
  const [fence, gap] = ['`'.repeat(longest + 1), /^[` ]|[` ]$/.test(line) ? ' ' : '']
  return fence + gap + line + gap + fence
}
