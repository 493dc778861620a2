/** The words that the Markdown and the page have in common. It is bundled into the page, so it imports only types. */
import type { EntryGroup } from '@codemap/graph'
import type { Findings } from './findings.js'

/** Fewer commits than this couple few files, and those by chance. */
const THIN = 30

const ENTRY_TITLES = new Map([
  ['main', 'Programs'],
  ['api', 'Public interface'],
  ['test', 'Tests'],
])

/** With commas, in every locale. */
export function numeral(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ',')
}

export function count(amount: number, noun: string): string {
  return `${numeral(amount)} ${noun}${amount === 1 ? '' : 's'}`
}

export function percent(share: number): string {
  return `${Number((share * 100).toPrecision(2))}%`
}

export function describeSize({ files, lines, languages }: Findings['summary']): string {
  const names = languages.map(({ language, files }) =>
    languages.length > 1 ? `${language} ${numeral(files)}` : language,
  )
  return `${count(files, 'source file')}${files > 0 ? ` (${names.join(', ')})` : ''}, ${count(lines, 'line')}`
}

export function describeHistory({ commits }: Findings['summary']): string {
  if (commits === 0) return 'no history to read'
  return `${count(commits, 'commit')} read${commits < THIN ? ', which is thin' : ''}`
}

/** These spare a symbol from being called dead, but most are no place to start reading. */
const INCIDENTAL = ['annotated', 'implicit', 'conditional']

/** The groups to show, each with its title. Routes have a list of their own, with their paths. */
export function startingPoints(groups: EntryGroup[]): (EntryGroup & { title: string })[] {
  return groups
    .filter(({ kind }) => kind !== 'route' && !INCIDENTAL.includes(kind))
    .map((group) => {
      const { kind } = group
      return { ...group, title: ENTRY_TITLES.get(kind) ?? `${kind.charAt(0).toUpperCase()}${kind.slice(1)}s` }
    })
}
