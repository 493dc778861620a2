/** A review as plain text, as Markdown for a pull request, or as annotations for a GitHub workflow. */
import { type Change, type Finding, type GraphComparison, parseId } from '@codemap/core'
import { appendTo, printable } from '@codemap/core/internal'
import { fitBudget } from '../fit-budget.js'
import { type AnswerOptions, count } from './listing.js'

export const REVIEW_FORMATS = ['text', 'markdown', 'github'] as const
export type ReviewFormat = (typeof REVIEW_FORMATS)[number]

interface ReviewAnswer extends GraphComparison {
  files: string[]
  diff: string
}

/** One line of a review. A finding with the same message as the one before it shows only its place. */
interface Entry {
  section: string
  text: string
  finding?: Finding
}

const TITLES = { broken: 'Broken', missing: 'Probably missing', rule: 'Obligations not met' }
/** The JSON has them all. */
const MOST = { routes: 8, tests: 8, changes: 20, notes: 5 }

/** The summary comes first and is never cut, so an answer that lost lines to its budget still counts them all. */
export function renderReview(
  review: ReviewAnswer,
  { format, prefix, ...options }: AnswerOptions & { budget: number; format: ReviewFormat; prefix: string },
): { text: string; tokens: number } {
  const entries = format === 'github' ? findingEntries(review.findings) : entriesIn(review)
  const notes = withRest(review.notes, MOST.notes).map((note) => `Note: ${note}.`)
  const render = (shown: Entry[]): string => {
    const cut =
      shown.length < entries.length ? [`… ${entries.length - shown.length} more; raise the budget to see them.`] : []
    if (format === 'markdown') return markdown(summarize(review), shown, [...cut, ...notes])
    const lines =
      format === 'github' ? shown.map((entry) => annotation(entry.finding as Finding, prefix)) : plainLines(shown)
    return [summarize(review), ...lines, ...cut, ...notes].map((line) => `${printable(line)}\n`).join('')
  }
  const { text, tokens } = fitBudget(entries, { ...options, render })
  return { text, tokens }
}

/** What the edit hook tells an agent. It is empty if there is nothing to tell. */
export function renderEditFindings(
  findings: readonly Finding[],
  { budget = 400, limit, encoding }: AnswerOptions & { limit?: number },
): string {
  if (findings.length === 0) return ''
  const render = (shown: Entry[]): string => {
    const rest = findings.length - shown.length
    const cut = rest > 0 ? [`… ${rest} more; \`codemap review\` lists them.`] : []
    return ['codemap, after this edit:', ...plainLines(shown), ...cut].map((line) => `${printable(line)}\n`).join('')
  }
  return fitBudget(findingEntries(findings).slice(0, limit), { budget, encoding, render }).text
}

function summarize({ files, findings, diff, notes }: ReviewAnswer): string {
  const where = diff.includes('..') ? `in ${diff}` : `since ${diff}`
  if (files.length === 0 && findings.length === 0) return `Nothing changed ${where}.`
  const [broken, missing, rule] = Object.keys(TITLES).map(
    (kind) => findings.filter((each) => each.kind === kind).length,
  )
  const tallies = [
    broken > 0
      ? count(broken, 'broken use')
      : `found nothing broken${notes.length > 0 ? ' in what could be checked' : ''}`,
    ...(missing > 0 ? [count(missing, 'likely omission')] : []),
    ...(rule > 0 ? [`${count(rule, 'obligation')} not met`] : []),
  ]
  return `${count(files.length, 'file')} changed ${where}: ${tallies.join(', ')}.`
}

function entriesIn({ findings, routes, tests, changes }: ReviewAnswer): Entry[] {
  const under = (section: string, texts: string[], most: number): Entry[] =>
    withRest(texts, most).map((text) => ({ section, text }))
  const byWeight = changes.toSorted((a, b) => Number(a.kind === 'body') - Number(b.kind === 'body'))
  return [
    ...findingEntries(findings),
    ...under(
      'Routes reached',
      routes.map(({ method, path, file, line }) => `${method} ${path}  ${file}:${line}`),
      MOST.routes,
    ),
    ...under(
      'Tests to run',
      tests.map(({ file }) => file),
      MOST.tests,
    ),
    ...under('Changed', byWeight.map(describeChange), MOST.changes),
  ]
}

/** Findings with one message come together. */
function findingEntries(findings: readonly Finding[]): Entry[] {
  const groups = new Map<string, Finding[]>()
  for (const finding of findings) appendTo(groups, `${finding.kind} ${finding.message}`, finding)
  return [...groups.values()]
    .flat()
    .map((finding) => ({ section: TITLES[finding.kind], text: finding.message, finding }))
}

function withRest(texts: string[], most: number): string[] {
  return texts.length > most + 1 ? [...texts.slice(0, most), `and ${texts.length - most} more`] : texts
}

function describeChange({ kind, subject, id, previous }: Change): string {
  const signature = subject === 'key' ? 'new value of' : 'new signature of'
  const verb = { body: 'edited', signature }[kind as string] ?? kind
  if (previous === undefined || kind === 'signature' || kind === 'body') return `${verb} ${subject} ${id}`
  const isInPlace = subject !== 'route' && parseId(previous).file === parseId(id).file
  return `${verb} ${subject} ${previous} to ${isInPlace ? parseId(id).qualifiedName : id}`
}

function plainLines(entries: Entry[]): string[] {
  return entries.flatMap(({ section, text, finding }, index) => {
    const title = section === entries[index - 1]?.section ? [] : [`${section}:`]
    if (!finding) return [...title, `  ${text}`]
    const place = `${finding.file}:${finding.line}`
    return [
      ...title,
      title.length === 0 && text === entries[index - 1].text ? `  ${place}: the same` : `  ${place}: ${text}`,
    ]
  })
}

/** All that comes from the repository is in code blocks, where it cannot become a link, a mention or HTML. */
function markdown(summary: string, entries: Entry[], notes: string[]): string {
  const sections = new Map<string, Entry[]>()
  for (const entry of entries) appendTo(sections, entry.section, entry)
  const block = (lines: string[]): string => lines.map((line) => `    ${printable(line.trim())}`).join('\n')
  const parts = [...sections].flatMap(([section, own]) => [`### ${section}`, block(plainLines(own).slice(1))])
  const lead = printable(summary).replace(/[\\`*_<>[\]@#~]/g, '\\$&')
  return `${['## codemap review', lead, ...parts, ...(notes.length > 0 ? ['### Notes', block(notes)] : [])].join('\n\n')}\n`
}

function annotation({ kind, file, line, message }: Finding, prefix: string): string {
  const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent)
  const place = `file=${escaped(prefix + file, /[%\r\n:,]/g)},line=${line},title=${TITLES[kind]}`
  return `::${kind === 'missing' ? 'warning' : 'error'} ${place}::${escaped(message, /[%\r\n]/g)}`
}
