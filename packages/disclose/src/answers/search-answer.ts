/**
 * The text of a search. It starts from the barest form that names every file, and adds detail for as long as tokens
 * remain: first to definitions and source, and last to tests, repeats and translations.
 *
 * @module
 */
import { type CodeGraph, formatId, parseId, type SearchMatch, type Use } from '@codemap/core'
import { appendTo, printable, requirePositiveInteger } from '@codemap/core/internal'
import { fitBudget } from '../fit-budget.js'
import { counterFor } from '../tokenizer.js'
import { type AnswerOptions, count } from './listing.js'

export interface SearchAnswer {
  query: string
  /** Each file's together, the most telling file first. */
  matches: SearchMatch[]
  /** The lines that `git grep -n -w` would print. */
  plain: string[]
  unread: string[]
  /** How many files the settings kept out of the search. */
  excluded: number
  /** Some of the matches are strings that could have made the text. */
  isFormat: boolean
}

/** How much is shown of a file: its name among its folder's, its path and a count, its line numbers, or its lines. */
const Level = { name: 1, path: 2, numbers: 3, lines: 4, repeats: 5 } as const

interface Group {
  file: string
  matches: SearchMatch[]
  /** The heading that it is listed under. */
  section: string
  /** 0 defines it, 1 uses it, 2 mentions it, 3 is a test, a document or an example, and 4 was not written here. */
  tier: number
}

/** With no budget, detail stops at the first of these, and only the paths of more files may take it to the second. */
const [ENOUGH, DEFAULT_BUDGET] = [2000, 4000]
/** From this many lines on, an answer with no budget keeps under this share of their plain list. */
const PLAIN = { lines: 10, share: 0.85 }
const MOST_NUMBERS = 12
const MOST_NAMESAKES = 8
const ASIDE: Record<string, [tier: number, heading: string]> = {
  test: [3, 'Tests'],
  document: [3, 'Documents'],
  example: [3, 'Examples'],
  translation: [4, 'Translations'],
  generated: [4, 'Generated'],
  vendored: [4, 'Vendored'],
}

export function renderSearch(
  graph: CodeGraph,
  answer: SearchAnswer,
  options: AnswerOptions,
): { text: string; tokens: number } {
  const countTokens = counterFor(options)
  const budget = requirePositiveInteger('budget', options.budget ?? DEFAULT_BUDGET, DEFAULT_BUDGET)
  const fit = (groups: Group[], most: number): { text: string; tokens: number; isNamed: boolean } => {
    const steps = stepsFor(groups, options.budget === undefined)
    const render = (taken: [Group, number][]): string => renderGroups(answer, groups, new Map(taken))
    const { text, tokens, included } = fitBudget(steps, { budget: most, render, countTokens })
    return { text, tokens, isNamed: included.length >= (options.budget === undefined ? 2 : 1) * groups.length }
  }
  const { plain } = answer
  const listed =
    plain.length >= PLAIN.lines ? Math.floor(PLAIN.share * countTokens(plain.join('').slice(0, 20 * ENOUGH))) : ENOUGH
  const most = options.budget === undefined ? Math.min(ENOUGH, listed) : budget
  const [apart, together] = [groupsOf(graph, answer.matches, true), groupsOf(graph, answer.matches, false)]
  let fitted = fit(apart, most)
  if (!fitted.isNamed && apart.length > together.length) fitted = fit(together, most)
  if (!fitted.isNamed && most < budget) {
    const paths = renderGroups(answer, together, new Map(together.map((group) => [group, Level.path])))
    fitted = fit(together, Math.min(budget, countTokens(paths)))
  }
  return { text: fitted.text, tokens: fitted.tokens }
}

/** Tells the keys of JSON and the like when several files have one, which makes them data and no definition to start from. */
export function dataKeys(graph: CodeGraph, matches: SearchMatch[]): (id: string | undefined) => boolean {
  const keys = matches.filter(({ use, target = '' }) => use === 'define' && graph.node(target)?.kind === 'key')
  const ids = new Set(new Set(keys.map(({ file }) => file)).size > 3 ? keys.map(({ target }) => target) : [])
  return (id) => ids.has(id)
}

/** With `apart`, each of several definitions that are used gets a section, with its uses. */
function groupsOf(graph: CodeGraph, matches: SearchMatch[], apart: boolean): Group[] {
  const asideOf = (file: string): [number, string] | undefined => {
    const { role = 'generated', format } = graph.node(formatId(file)) ?? {}
    return ASIDE[role] ?? (format === 'markdown' ? ASIDE.document : undefined)
  }
  const used = new Set(matches.flatMap(({ use, target, file }) => (use === 'define' || asideOf(file) ? [] : target)))
  // A setting has a definition in each sample, and those are no namesakes.
  const defined = matches.filter(
    ({ use, file, target = '' }) => use === 'define' && !asideOf(file) && !graph.node(target)?.format,
  )
  const namesakes =
    defined.length > 1 && apart ? defined.filter(({ target }) => used.has(target)).slice(0, MOST_NAMESAKES) : []
  const headings = new Map(
    namesakes.map(({ target = '', file }) => [
      target,
      `${shortName(target)} of ${file.slice(file.lastIndexOf('/') + 1)}`,
    ]),
  )
  const rest = headings.size > 0 ? 'Other definitions, and uses that the graph cannot tie to one' : ''
  const isData = dataKeys(graph, matches)
  const groups = new Map<string, Group>()
  for (const match of matches) {
    const { file, use, target = '' } = match
    const [tier, section] = asideOf(file) ?? [
      use === 'define' && !isData(target) ? 0 : use === 'mention' ? 2 : 1,
      headings.get(target) ?? rest,
    ]
    const key = `${headings.has(target) && tier < 3 ? target : ''}\n${file}`
    const group = groups.get(key) ?? { file, matches: [], section, tier }
    groups.set(key, group)
    group.matches.push(match)
    group.tier = Math.min(group.tier, tier)
  }
  const order = [...headings.values(), rest, ...Object.values(ASIDE).map(([, heading]) => heading)]
  return [...groups.values()].sort((a, b) => order.indexOf(a.section) - order.indexOf(b.section) || a.tier - b.tier)
}

/** Each step raises one group to a level. Under a caller's budget, translations share their folder's path for longer. */
function stepsFor(groups: Group[], allPathsFirst: boolean): [Group, number][] {
  const byTier = groups.toSorted((a, b) => a.tier - b.tier)
  const raise = (level: number, ...tiers: number[]): [Group, number][] =>
    byTier.flatMap((group): [Group, number][] => (tiers.includes(group.tier) ? [[group, level]] : []))
  const [first] = raise(Level.lines, 0)
  // Dozens of translations say the same, however much room there is.
  const last = byTier.filter(({ tier }) => tier === 4).length > 5 && byTier[0].tier < 4 ? [] : [4]
  return [
    ...raise(Level.name, 0, 1, 2, 3, 4),
    ...raise(Level.path, 0, 1, 2, 3, ...(allPathsFirst ? [4] : [])),
    ...(first ? [first] : []),
    ...raise(Level.numbers, 0, 1, 2).filter(([group]) => group !== first?.[0]),
    ...raise(Level.lines, 0, 1, 2),
    ...(allPathsFirst ? [] : raise(Level.path, 4)),
    ...raise(Level.numbers, 3),
    ...raise(Level.lines, 3),
    ...raise(Level.numbers, ...last),
    ...raise(Level.lines, ...last),
    ...raise(Level.repeats, 0, 1, 2, 3, ...last),
  ]
}

function renderGroups(answer: SearchAnswer, groups: Group[], levels: Map<Group, number>): string {
  const lines = [headline(answer)]
  const shown = new Set<string>()
  let section = ''
  let folder: { path: string; names: string[] } | undefined
  for (const group of groups) {
    const level = levels.get(group)
    if (level === undefined) continue
    if (group.section !== section) {
      section = group.section
      folder = undefined
      lines.push(`${section}:`)
    }
    const { file, matches } = group
    const times = matches.length > 1 ? ` ×${matches.length}` : ''
    if (level === Level.name) {
      const path = file.slice(0, file.lastIndexOf('/') + 1)
      if (folder?.path === path) lines.pop()
      else folder = { path, names: [] }
      folder.names.push(file.slice(path.length) + times)
      lines.push(folder.names.length > 1 ? `${path}{${folder.names.join(', ')}}` : file + times)
      continue
    }
    folder = undefined
    if (level === Level.path) lines.push(file + times)
    else if (level === Level.numbers) lines.push(`${file} ${numbersOf(matches)}`)
    else for (const line of linesOf(group, level === Level.repeats ? undefined : shown)) lines.push(line)
  }
  const named = new Set([...levels.keys()].map(({ file }) => file))
  const left = new Set(groups.flatMap(({ file }) => (named.has(file) ? [] : file))).size
  if (left > 0) lines.push(`… ${count(left, 'more file')}; raise the budget, or name a folder`)
  const { unread, excluded } = answer
  if (unread.length > 0)
    lines.push(
      `Could not be read: ${unread.slice(0, 3).join(', ')}${unread.length > 3 ? ` and ${unread.length - 3} more` : ''}`,
    )
  if (excluded > 0) lines.push(`Not searched: ${count(excluded, 'file')} that the settings exclude`)
  return lines.map((line) => `${printable(line)}\n`).join('')
}

function headline({ query, matches, isFormat }: SearchAnswer): string {
  if (matches.length === 0)
    return `No line has ${JSON.stringify(query.length > 80 ? `${query.slice(0, 80)}…` : query)}. For words that describe it, use explore.`
  const files = new Set(matches.map(({ file }) => file)).size
  return `${count(matches.length, 'line')} in ${count(files, 'file')}${isFormat ? ', with the strings that could have made it' : ''}`
}

/** A text that is in `shown` is a repeat, and gives only its number. */
function linesOf({ file, matches }: Group, shown: Set<string> | undefined): string[] {
  const repeats = matches.filter(({ text, use }) => use !== 'define' && shown && (shown.has(text) || !shown.add(text)))
  const isRepeat = new Set(repeats)
  let owner = ''
  const rows = matches.flatMap((match) => {
    if (isRepeat.has(match)) return []
    const { line, use, symbol, text } = match
    const name = shortName(symbol)
    const around = use === 'define' ? name.slice(0, Math.max(0, name.lastIndexOf('.'))) : name
    const label = around === owner ? '' : ` in ${around.slice(0, 60) || 'file'}`
    owner = around
    return ` ${line} ${use}${label}: ${text}`
  })
  if (rows.length === 0) return [`${file} ${numbersOf(repeats)}, as above`]
  return [
    ...(matches.length === 1 ? [file + rows[0]] : [file, ...rows]),
    ...(repeats.length > 0 ? [` ${numbersOf(repeats)}, as above`] : []),
  ]
}

function numbersOf(matches: SearchMatch[]): string {
  const byUse = new Map<Use, number[]>()
  for (const { use, line } of matches) appendTo(byUse, use, line)
  const listed = (lines: number[]): string =>
    lines.slice(0, MOST_NUMBERS).join(',') + (lines.length > MOST_NUMBERS ? `,+${lines.length - MOST_NUMBERS}` : '')
  return Array.from(byUse, ([use, lines]) => `${listed(lines)} ${use}`).join('; ')
}

function shortName(id: string): string {
  const { file, qualifiedName = '' } = parseId(id)
  const name = qualifiedName.replace(/(?<! )\([^()]*\)|~\d+/g, '')
  // A document's headings are long, and the innermost says enough.
  return /\.mdx?$/.test(file) ? name.replace(/.*\.(?=\p{Lu})/u, '') : name
}
