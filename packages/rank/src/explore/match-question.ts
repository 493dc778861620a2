/**
 * How well each function answers each word of a question. Unlike search, it keeps the words apart, so that a flow can
 * be judged by how many of them it covers, and a local function answers for itself. The constants were chosen on the
 * `flows` benchmark.
 *
 * @module
 */
import { derived, type GraphColumns, ROLES, termsOfText } from '@codemap/core/internal'
import { importanceLookup } from '../map/importance.js'
import { shownOf } from '../map/usage.js'
import { type Clauses, clausesOf } from '../question/clauses.js'
import { readQuery } from '../question/read-query.js'
import type { ControlFlow } from './control-flow.js'
import { spellingsOf, type Tallies, tallyWords } from './tally-words.js'

/** What one function has of a question. The lists are by word, each from 0 to 1. */
export interface Answer {
  /** Anywhere: in its name, code, comments, labels or path. */
  words: Float32Array
  /** In its own name. */
  names: Float32Array
  /** In the name of its owner, or in its path. */
  places: Float32Array
  /** The words by their worth, and tempered by how much it matters. The best has 1. */
  score: number
  /** How likely its file is to be the one that the question is about. */
  likelihood: number
}

export interface Match extends Pick<Clauses, 'isByHand' | 'isBehindScreen' | 'endsOnScreen'> {
  /** The term of each word, and those terms with their synonyms. */
  asked: number[]
  terms: Set<number>
  /** By word: its share of the whole question, of the trigger and of the outcome. Rare words have most. */
  worths: Record<'whole' | 'trigger' | 'outcome', Float32Array>
  /** By word: where it stands, from 0 at the start of the trigger to 1 at the end of the outcome. */
  places: Float32Array
  /** By function, best first. */
  answers: Map<number, Answer>
}

/** Words that ask, and say nothing of the code. */
export const ASKING = new Set(
  termsOfText(`my me we our you your get gets got happen happens end up its into that then there their they them can could
    would should has have had after before during through out eventually actually not no any some each other if inside
    including without first way work works once while someone something so about itself automatically become turned lead
    trace explain walk describe come comes reach travel told exactly ever along between within behind scenes really
    one two several another against back being been was were because still only too over onto than those just like rather few
    many more most every everyone everything both own also again already just off down here now enough certain straight right cannot`),
)
/** The powers in which a file's probability and a function's importance count. */
const POWER = { file: 0.12, importance: 0.05 }
/** The log-odds that a file gains for having all of a question. */
const SHARPNESS = 14
const MOST_WORDS = 40
const MOST_ANSWERS = 3000
const SOURCE = ROLES.indexOf('source')

export function noMatch(): Match {
  const none = new Float32Array()
  const worths = { whole: none, trigger: none, outcome: none }
  return {
    asked: [],
    terms: new Set(),
    worths,
    answers: new Map(),
    places: none,
    isByHand: false,
    isBehindScreen: false,
    endsOnScreen: false,
  }
}

export function matchQuestion(flow: ControlFlow, question: string): Match {
  const { nodes } = flow.columns
  const terms = readQuery(question)
    .terms.filter(({ term }) => !ASKING.has(term))
    .slice(0, MOST_WORDS)
  const wantsAll =
    /\b(which tests?|(tests?|examples?) (of|for|that)|tested)\b/i.test(question) || !nodes.role.includes(SOURCE)
  const isWanted = (node: number): boolean => (wantsAll || nodes.role[node] === SOURCE) && flow.runs(node)
  const tallies = tallyWords(flow, terms, isWanted, question)
  const { trigger, outcome, ...manner } = clausesOf(question.slice(0, 2000))
  const sharesOf = (clause?: string): Float32Array => {
    const own = clause?.toLowerCase()
    const worths = terms.map(({ spelling }, word) =>
      own?.includes(spelling.toLowerCase()) === false ? 0 : tallies.rarities[word],
    )
    const total = worths.reduce((sum, worth) => sum + worth, 0) || 1
    return Float32Array.from(worths, (worth) => worth / total)
  }
  const worths = { whole: sharesOf(), trigger: sharesOf(trigger), outcome: sharesOf(outcome) }

  const best = bestOf(flow, tallies, worths.whole)
  const told = `${trigger} ${outcome}`.toLowerCase()
  const most = best[0]?.[1].score || 1
  for (const [, answer] of best) answer.score /= most
  return {
    ...manner,
    asked: terms.map(({ term }) => term),
    terms: new Set(terms.flatMap((word) => [...spellingsOf(word, question).keys()])),
    worths,
    places: Float32Array.from(terms, ({ spelling }) => Math.max(0, told.indexOf(spelling.toLowerCase())) / told.length),
    answers: new Map(best),
  }
}

/** Best first. */
function bestOf(flow: ControlFlow, tallies: Tallies, worths: Float32Array): [node: number, Answer][] {
  const { columns } = flow
  const { nodes, values, width } = tallies
  const likelihoods = likelihoodsOf(columns, tallies, worths)
  const importanceAt = derived(columns, importanceLookup)
  const { shownAs } = shownOf(columns)
  const scores = new Float64Array(nodes.length)
  for (let row = 0; row < nodes.length; row++) {
    let share = 0
    for (let word = 0; word < width; word++) share += values[3 * width * row + word] * worths[word]
    scores[row] =
      share *
      (0.002 + likelihoods[columns.nodes.file[nodes[row]]]) ** POWER.file *
      (1 + importanceAt(shownAs[nodes[row]])) ** POWER.importance *
      (flow.isAbstract(nodes[row]) ? 0.6 : 1)
  }
  const least = scores.toSorted()[nodes.length - MOST_ANSWERS] ?? 0
  const listAt = (list: number): Float32Array => values.subarray(list * width, (list + 1) * width)
  return [...nodes.keys()]
    .filter((row) => scores[row] >= least)
    .sort((a, b) => scores[b] - scores[a] || nodes[a] - nodes[b])
    .slice(0, MOST_ANSWERS)
    .map((row) => [
      nodes[row],
      {
        words: listAt(3 * row),
        names: listAt(3 * row + 1),
        places: listAt(3 * row + 2),
        score: scores[row],
        likelihood: likelihoods[columns.nodes.file[nodes[row]]],
      },
    ])
}

/** By file: a share of 1, by how much of the question its functions have between them, and its path has. */
function likelihoodsOf(columns: GraphColumns, { nodes, values, width }: Tallies, worths: Float32Array): Float64Array {
  const words = new Float32Array(columns.paths.length * width)
  const files = new Set<number>()
  for (let row = 0; row < nodes.length; row++) {
    const file = columns.nodes.file[nodes[row]]
    files.add(file)
    for (let word = 0, at = 3 * width * row; word < width; word++, at++)
      words[file * width + word] = Math.max(words[file * width + word], values[at] + values[at + 2 * width] / 3)
  }
  const odds = new Float64Array(columns.paths.length)
  let total = 0
  for (const file of files) {
    odds[file] = Math.exp(SHARPNESS * weigh(words.subarray(file * width, (file + 1) * width), worths))
    total += odds[file]
  }
  return odds.map((each) => each / total)
}

/** The share of a question, or of one of its clauses, that some words make up. */
export function weigh(words: Float32Array, worths: Float32Array): number {
  let sum = 0
  for (let word = 0; word < words.length; word++) sum += words[word] * worths[word]
  return sum
}
