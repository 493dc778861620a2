/**
 * Decides how much of each symbol an answer shows. The budget is a ceiling: each symbol gets what its part in the answer
 * is worth, and what is left over stays unspent. The sizes were chosen on the `flows` benchmark.
 *
 * @module
 */
import type { ExplorePlan, Highlight } from '@codemap/core'
import { termsOfText } from '@codemap/core/internal'
import type { CountTokens } from '../tokenizer.js'
import { Offer, type Purchase } from './offer.js'
import type { Excerpt, SourceRenderer } from './render-source.js'

export interface Spending {
  /** The signatures of what the query names, which are the last thing to go. */
  first: Purchase[]
  /** For each step of the flow, its signature and the line that leads on. */
  main: Purchase[]
  /** A later excerpt of a symbol replaces an earlier one. */
  rest: Purchase[]
  /** What an earlier answer showed already. */
  seen: Highlight[]
}

/** A symbol's sizes, and the one that its part in the answer is worth. */
interface Priced {
  offer: Offer
  fair: Purchase
  role: Highlight['role']
}

/**
 * The most tokens for a function, whole and cut: on a flow, at its end, as the one subject of the query, and beside
 * them. They grow with a budget that is larger than `USUAL_BUDGET`.
 */
const SIZES = {
  step: { whole: 220, cut: 220 },
  end: { whole: 450, cut: 350 },
  subject: { whole: 1600, cut: 900 },
  near: { whole: 90, cut: 90 },
}
const DOUBTED = 0.45
export const USUAL_BUDGET = 4000
/**
 * What is near is shown from this score on, or a lower one if it has the query's words, and only while the source has
 * fewer tokens than `enough`. The lower one depends on how sure the flow is.
 */
const NEAR = { score: 0.12, matching: 0.06, besideNamed: 0.22, besideGuess: 0.04, enough: 2200 }
/** An answer to where something is, or is to change, has no flow, and this many of its best places get the room of a flow's end. */
const BEST_PLACES = 3
const MOST_NAMESAKES = 2

/** `room` is the tokens that source may take, and `ease` how many times `USUAL_BUDGET` the whole answer may. */
export function spendBudget(
  plan: ExplorePlan,
  renderer: SourceRenderer,
  { room, ease }: { room: number; ease: number },
  countTokens: CountTokens,
  seen: ReadonlySet<string>,
): Spending {
  const words = new Set(termsOfText(plan.query))
  const spending: Spending = { first: [], main: [], rest: [], seen: [] }
  const till = new Till(renderer, countTokens, room)
  const steps = plan.flows.flat()
  const ends = new Set(plan.flows.slice(0, 1).map((flow) => flow.at(-1)?.node))
  // A declaration in an interface says no more than its line in the flow does.
  const declarations = new Set(
    steps.flatMap(({ node }, at) =>
      steps[at + 1]?.via === 'override' && node.endLine - node.startLine < 2 ? node : [],
    ),
  )
  const isMain = ({ role }: Highlight, rank: number): boolean =>
    role !== 'near' || ((plan.task === 'locate' || plan.task === 'change') && rank < BEST_PLACES)
  const subjects = plan.highlights.filter(({ role }) => role === 'named')
  const isGuess = plan.flows.length > 0 && subjects.length === 0 && plan.task === 'understand'
  const least = isGuess
    ? NEAR.besideGuess
    : plan.flows.length > 0 && subjects.length > 1
      ? NEAR.besideNamed
      : NEAR.matching
  const offers = plan.highlights.flatMap((highlight, rank) => {
    const { node, role, score } = highlight
    const source = renderer.sourceOf(node)
    if (!source || (role === 'flow' && declarations.has(node))) return []
    if (node.kind === 'file' && !steps.some((step) => step.node === node)) return []
    if (!isMain(highlight, rank) && score < least / ease) return []
    const part = !isMain(highlight, rank)
      ? 'near'
      : role === 'named' && subjects.length === 1 && plan.task !== 'change'
        ? 'subject'
        : ends.has(node) || role === 'named' || !steps.some((step) => step.node === node)
          ? 'end'
          : 'step'
    const { whole, cut } = SIZES[part]
    // A step that may be no part of the answer gets less.
    const scale = ease * (role === 'flow' ? Math.min(1, DOUBTED + score) : 1)
    const price = (): Priced | undefined => {
      const offer = new Offer(highlight, source, renderer, words)
      if (part === 'near' && score < NEAR.score / ease && !offer.matches) return undefined
      const isBrief = plan.task === 'impact' && part === 'near'
      const fair = isBrief ? offer.least : offer.within(whole * scale, cut * scale, (excerpt) => till.sizeOf(excerpt))
      const isSeen = seen.size > 0 && [offer.whole, offer.code, fair].some((each) => seen.has(renderer.keyOf(each)))
      if (isSeen) spending.seen.push(highlight)
      return isSeen ? undefined : { offer, fair, role }
    }
    // Most of what is near finds no room, and need not be priced unless it may have been seen.
    if (part === 'near' && seen.size === 0) return { isNear: true, price }
    const priced = price()
    return { isNear: part === 'near', price: () => priced }
  })

  const main = offers.flatMap(({ isNear, price }) => (isNear ? [] : (price() ?? [])))
  for (const { offer, role } of main)
    if (role === 'named' && !till.buy(spending.first, offer.head)) spending.first.push(offer.head)
  const namedFirst = main.toSorted((a, b) => Number(b.role === 'named') - Number(a.role === 'named'))
  for (const { offer } of namedFirst) till.buy(spending.main, offer.least)
  for (const { offer, fair } of namedFirst) {
    const left = till.left + till.sizeOf(offer.least)
    if (!till.buy(spending.rest, fair))
      till.buy(
        spending.rest,
        offer.within(0, left / 2, (each) => till.sizeOf(each)),
      )
  }
  // Beside a flow, siblings such as the `send` of each transport get no more than a line once two are shown.
  const shown = main.map(({ fair }) => fair.node.name)
  for (const { isNear, price } of offers) {
    const fair = isNear && room - till.left < NEAR.enough * ease ? price()?.fair : undefined
    const isSibling = plan.flows.length > 0 && shown.filter((name) => name === fair?.node.name).length >= MOST_NAMESAKES
    if (fair && !isSibling && till.buy(spending.rest, fair)) shown.push(fair.node.name)
  }
  return spending
}

/** Keeps count of what is left. A line that two symbols share is paid for once. */
class Till {
  private readonly paid = new Map<string, Set<number>>()
  private readonly prices = new Map<string, number>()

  constructor(
    private readonly renderer: SourceRenderer,
    private readonly countTokens: CountTokens,
    public left: number,
  ) {}

  buy(list: Purchase[], purchase: Purchase): boolean {
    const { file } = purchase.node
    const have = this.paid.get(file)
    const price = this.sizeOf(purchase, have) + (have ? 0 : this.countTokens(file) + OVERHEAD.file)
    if (price > this.left) return false
    this.left -= price
    this.paid.set(file, new Set([...(have ?? []), ...purchase.lines]))
    return list.push(purchase) > 0
  }

  sizeOf({ node, lines }: Excerpt, have?: Set<number>): number {
    let size = 0
    for (const [index, line] of lines.entries()) {
      if (have?.has(line)) continue
      const text = this.renderer.line(node, line)
      if (!this.prices.has(text)) this.prices.set(text, this.countTokens(`${text}\n`))
      size += (this.prices.get(text) ?? 0) + (index > 0 && lines[index - 1] !== line - 1 ? OVERHEAD.gap : 0)
    }
    return size
  }
}

/** In tokens: the line of the type around a symbol, and the mark of lines left out. */
const OVERHEAD = { file: 12, gap: 2 }
