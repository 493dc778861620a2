import type { CodeGraph, CodeNode, ExplorePlan } from '@codemap/core'
import { appendTo, checkCall, printable, requirePositiveInteger } from '@codemap/core/internal'
import { fitBudget } from '../fit-budget.js'
import { type CountTokens, counterFor, type TokenizerOptions } from '../tokenizer.js'
import { flowLines, nameOf, placeOf } from './flow-lines.js'
import type { Purchase } from './offer.js'
import { type Slice, SourceRenderer, type Sources } from './render-source.js'
import { spendBudget, USUAL_BUDGET } from './spend-budget.js'

/** Options of `renderExploration`. */
export interface RenderOptions extends TokenizerOptions {
  /** The text of the files of the plan's highlights, by plain path. A symbol with no text gets its signature. */
  sources: Sources
  /** The most tokens. Default 4,000. */
  budget?: number
  /** The most characters, since agents' tools cut longer output. Default 24,000; `Infinity` lifts it. */
  maxCharacters?: number
  /** The keys of slices that were shown before, which are not shown again. */
  seen?: Iterable<string>
  /** More findings, to print before the source. They share half the budget, or most of it for a `change`. */
  sections?: { title: string; lines: string[] }[]
  /** Makes the text's last line from the keys of its slices. */
  footer?: (keys: string[]) => string
}

/** A rendered answer. */
export interface Rendered {
  text: string
  /** The exact count of `text`. */
  tokens: number
  /** What counted it: a tiktoken encoding, or `custom`. */
  encoding: string
  slices: Slice[]
  /** Where the answer may be incomplete, whether or not the text had room to say so. */
  blindSpots: string[]
}

export type Section = NonNullable<RenderOptions['sections']>[number]

type Item = { purchase: Purchase } | { title: string; line: string } | { nearby: CodeNode }

/** The share of the budget that is kept for signatures, how many are listed, and the least score of one. */
const NEARBY = { share: 0.03, most: 6, score: 0.08 }
/** The share of the budget that sections may take. */
const SECTIONS = { change: 0.85, other: 0.5 }
const MOST_NAMED = 6
const LONGEST_SIGNATURE = 160
const [FLOW, BLIND] = ['Flow', 'Blind spots']

/** Prints a plan: the numbered flow, then source by file, then signatures of what is near, then blind spots. */
export function renderExploration(graph: CodeGraph, plan: ExplorePlan, options: RenderOptions): Rendered {
  options = checkCall('renderExploration', { graph, plan, sources: options?.sources }, options, [
    'budget',
    'countTokens',
    'encoding',
    'footer',
    'maxCharacters',
    'sections',
    'seen',
    'sources',
  ])
  const { sources, seen = [], sections = [], footer, maxCharacters = 24_000 } = options
  const budget = requirePositiveInteger('budget', options.budget ?? USUAL_BUDGET, USUAL_BUDGET)
  if (maxCharacters !== Infinity) requirePositiveInteger('maxCharacters', maxCharacters, 24_000)
  const count = counterFor(options)
  const renderer = new SourceRenderer(graph, sources)
  const blindSpots = blindSpotsOf(graph, plan)
  if (plan.highlights.length === 0 && sections.every(({ lines }) => lines.length === 0))
    blindSpots.push('Nothing in the code matches the query.')
  const titled = (title: string, lines: string[]): Item[] => lines.map((line) => ({ title, line }))
  const fitted = fitSections(sections, budget * SECTIONS[plan.task === 'change' ? 'change' : 'other'], count).map(
    ({ title, lines }) => titled(title, lines),
  )
  const lead = [...titled(FLOW, flowLines(graph, plan.flows)), ...fitted.flat()]
  const notes = titled(BLIND, blindSpots)
  const fixed = count([...lead, ...notes].map((item) => ('line' in item ? item.line : '')).join('\n')) + 60
  const room = Math.max(budget / 4, Math.min(budget, maxCharacters / 3.9) * (1 - NEARBY.share) - fixed)
  const ease = Math.max(1, budget / USUAL_BUDGET)
  const spending = spendBudget(plan, renderer, { room, ease }, count, new Set(seen))
  const bought = (purchases: Purchase[]): Item[] => purchases.map((purchase) => ({ purchase }))
  const shown = new Set(
    [...spending.first, ...spending.main, ...spending.rest, ...spending.seen].map(({ node }) => node),
  )
  const items = [
    ...bought(spending.first),
    ...lead,
    ...bought(spending.main),
    ...notes,
    ...titled('Shown before', listOf(spending.seen.map(({ node }) => nameOf(node)))),
    ...titled('Other definitions', listOf(plan.namesakes.map(placeOf))),
    ...bought(spending.rest),
    ...plan.highlights
      .filter(({ node, role, score }) => role !== 'flow' && score >= NEARBY.score / ease && node.kind !== 'file')
      .flatMap(({ node }) => (shown.has(node) ? [] : { nearby: node }))
      .slice(0, NEARBY.most * ease),
  ]
  const purchasesIn = (some: Item[]): Purchase[] => [
    ...new Map(some.flatMap((item) => ('purchase' in item ? [[item.purchase.node, item.purchase]] : []))).values(),
  ]
  const slicesIn = (some: Item[]): Slice[] =>
    purchasesIn(some).map((purchase) => renderer.sliceOf(purchase, purchase.signature))

  const render = (some: Item[]): string => {
    const lines = new Map<string, string[]>()
    for (const item of some) if ('line' in item) appendTo(lines, item.title, printable(item.line))
    const block = (title: string, own = lines.get(title) ?? []): string[] =>
      own.length > 0 ? ['', `${title}:`, ...own] : []
    const slices = slicesIn(some)
    const order = plan.flows.flat().map(({ node }) => node.file)
    const rankOf = ({ node }: Purchase): number => (order.includes(node.file) ? order.indexOf(node.file) : order.length)
    const isFull = some.length > spending.first.length + lead.length
    const all = [
      ...[FLOW, ...sections.map(({ title }) => title)].flatMap((title) => block(title)),
      ...renderer.render(purchasesIn(some).sort((a, b) => rankOf(a) - rankOf(b))),
      ...block('Nearby', nearbyLines(some.flatMap((item) => ('nearby' in item ? item.nearby : [])))),
      ...['Other definitions', 'Shown before', BLIND].flatMap((title) => block(title)),
      ...(isFull ? ['', ...nextOf(plan, slices), ...(footer ? [footer(slices.map(({ key }) => key))] : [])] : []),
    ]
    return all.length > 0 ? `${all.join('\n').trim()}\n` : ''
  }
  const countTokens = Object.assign((text: string) => (text.length > maxCharacters ? budget + 1 : count(text)), {
    encoding: count.encoding,
  })
  const { text, tokens, encoding, included } = fitBudget(items, { budget, render, countTokens })
  return { text, tokens, encoding, slices: slicesIn(included), blindSpots }
}

/** Each has an equal part, and what a short one leaves goes to the longer ones. */
function fitSections(sections: Section[], budget: number, countTokens: CountTokens): Section[] {
  const fitted = new Map<Section, string[]>()
  const render = (shown: string[]): string => shown.join('\n')
  let left = budget
  for (const section of sections.toSorted((a, b) => render(a.lines).length - render(b.lines).length)) {
    const part = Math.max(1, Math.ceil(left / (sections.length - fitted.size)))
    const { included, omitted, tokens } = fitBudget(section.lines, { budget: part, render, countTokens })
    fitted.set(section, omitted.length > 0 ? [...included, `… ${omitted.length} more`] : included)
    left -= tokens
  }
  return sections.map((section) => ({ title: section.title, lines: fitted.get(section) ?? [] }))
}

function nearbyLines(nodes: CodeNode[]): string[] {
  const byFile = new Map<string, CodeNode[]>()
  for (const node of nodes) appendTo(byFile, node.file, node)
  const lineOf = (node: CodeNode): string => {
    const signature = node.signature ?? node.name
    return printable(`${node.line} ${signature.length > LONGEST_SIGNATURE ? nameOf(node) : signature}`)
  }
  return [...byFile].flatMap(([file, own]) => [
    printable(file),
    ...own.sort((a, b) => a.startLine - b.startLine).map(lineOf),
  ])
}

function blindSpotsOf(graph: CodeGraph, { blindSpots, highlights, flows }: ExplorePlan): string[] {
  const ends = new Set(flows.map((flow) => flow.at(-1)?.node))
  const open = highlights.flatMap(({ node, role }) => {
    if (role !== 'named' && !ends.has(node)) return []
    const calls = [...graph.openCalls({ from: node.id })].filter(({ outcome }) => outcome !== 'external')
    const followed = new Set(calls.length > 0 ? graph.edgesFrom(node.id, ['dispatches']).map(({ line }) => line) : [])
    const names = [
      ...new Map(
        calls.filter(({ line }) => !followed.has(line)).map(({ name, line }) => [name, `${name}() at ${line}`]),
      ).values(),
    ]
    return names.length > 0 ? `The static path ends in ${nameOf(node)}, at unresolved calls: ${listOf(names, 3)}.` : []
  })
  return [...blindSpots, ...open.slice(0, 2)]
}

function nextOf({ highlights, flows }: ExplorePlan, slices: Slice[]): string[] {
  const cut = highlights.find(
    ({ node, role }) =>
      role !== 'near' && node.kind !== 'file' && slices.some(({ id, detail }) => id === node.id && detail !== 'whole'),
  )
  const last = flows[0]?.at(-1)?.node ?? highlights[0]?.node
  const asks = [
    ...(cut ? [`show ${cut.node.file}:${cut.node.line}`] : []),
    ...(last ? [`expand ${last.file}:${last.line ?? 1}`] : []),
  ]
  return asks.length > 0 ? [printable(`Next: ${asks.join('; ')}`)] : []
}

function listOf(items: string[], most = MOST_NAMED): string[] {
  const more = items.length > most ? [`${items.length - most} more`] : []
  return items.length > 0 ? [[...items.slice(0, most), ...more].join(', ')] : []
}
