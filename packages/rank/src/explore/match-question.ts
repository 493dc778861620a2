/**
 * How well each function answers each word of a question. Unlike search, it keeps the words apart, so that a flow can
 * be judged by how many of them it covers, and a local function answers for itself. The constants were chosen on the
 * `flows` benchmark.
 *
 * @module
 */
import { appendTo, derived, Field, type GraphColumns, ROLES, stored, termsOfText } from '@codemap/core/internal'
import { abbreviationsOf, formsOfWord, phrasesWith, synonymsOf } from '../conventions/synonyms.js'
import { pathTermsOf } from '../evidence/file-index.js'
import { filesOf } from '../evidence/postings.js'
import { importanceLookup } from '../map/importance.js'
import { shownOf } from '../map/usage.js'
import { type Clauses, clausesOf } from '../question/clauses.js'
import { type QueryTerm, readQuery } from '../question/read-query.js'
import { blanksOf } from './blanks.js'
import type { ControlFlow } from './control-flow.js'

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
const PARTS = { name: 3, owner: 1, signature: 0.6, doc: 1.8, ownerDoc: 0.7, path: 1, body: 0.7, label: 0.7 }
/** The powers in which a file's probability and a function's importance count. */
const POWER = { file: 0.12, importance: 0.05 }
/** The tally at which a word counts half. */
const HALF = 2
/** What a word counts for when it is there in another form, or only as one of like meaning. */
const SHARE = { form: 0.9, synonym: 0.5 }
/** The log-odds that a file gains for having all of a question. */
const SHARPNESS = 14
/**
 * A word that no name or path has is mostly the asker's own, and seldom in the code that answers. So it counts for a share
 * of its rarity, as does a pair of words, and no rarity counts past a limit.
 */
const WORTH = { unnamed: 0.4, pair: 0.4, rarest: 5 }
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
  const { columns } = flow
  const { nodes } = columns
  const terms = readQuery(question)
    .terms.filter(({ term }) => !ASKING.has(term))
    .slice(0, MOST_WORDS)
  const wantsAll =
    /\b(which tests?|(tests?|examples?) (of|for|that)|tested)\b/i.test(question) || !nodes.role.includes(SOURCE)
  const isWanted = (node: number): boolean => (wantsAll || nodes.role[node] === SOURCE) && flow.runs(node)
  const { answers, rarities } = tallyWords(columns, flow, terms, isWanted, question)
  const { trigger, outcome, ...manner } = clausesOf(question.slice(0, 2000))
  const sharesOf = (clause?: string): Float32Array => {
    const own = clause?.toLowerCase()
    const worths = terms.map(({ spelling }, word) =>
      own?.includes(spelling.toLowerCase()) === false ? 0 : rarities[word],
    )
    const total = worths.reduce((sum, worth) => sum + worth, 0) || 1
    return Float32Array.from(worths, (worth) => worth / total)
  }
  const worths = { whole: sharesOf(), trigger: sharesOf(trigger), outcome: sharesOf(outcome) }

  const files = likelihoodsOf(columns, answers, worths.whole)
  const importanceAt = derived(columns, importanceLookup)
  const { shownAs } = shownOf(columns)
  answers.forEach((answer, node) => {
    answer.likelihood = files.get(nodes.file[node]) ?? 0
    answer.score =
      weigh(answer.words, worths.whole) *
      (0.002 + answer.likelihood) ** POWER.file *
      (1 + importanceAt(shownAs[node])) ** POWER.importance *
      (flow.isAbstract(node) ? 0.6 : 1)
  })
  const best = bestOf(answers)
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

/** Best first. A common word is in tens of thousands of functions, so those that cannot be among the best are not sorted. */
function bestOf(answers: Map<number, Answer>): [node: number, Answer][] {
  const scores = Float64Array.from(answers.values(), ({ score }) => score).sort()
  const least = scores[scores.length - MOST_ANSWERS] ?? 0
  const best: [number, Answer][] = []
  answers.forEach((answer, node) => {
    if (answer.score >= least) best.push([node, answer])
  })
  return best.sort((a, b) => b[1].score - a[1].score || a[0] - b[0]).slice(0, MOST_ANSWERS)
}

/** By file: a share of 1, by how much of the question its functions have between them, and its path has. */
function likelihoodsOf(
  { nodes }: GraphColumns,
  answers: Map<number, Answer>,
  worths: Float32Array,
): Map<number, number> {
  const words = new Map<number, Float32Array>()
  answers.forEach((answer, node) => {
    const own = words.get(nodes.file[node]) ?? new Float32Array(worths.length)
    words.set(nodes.file[node], own)
    for (let word = 0; word < own.length; word++)
      own[word] = Math.max(own[word], answer.words[word] + answer.places[word] / 3)
  })
  const odds = Array.from(words.values(), (own) => Math.exp(SHARPNESS * weigh(own, worths)))
  const total = odds.reduce((a, b) => a + b, 0)
  return new Map(Array.from(words.keys(), (file, at) => [file, odds[at] / total]))
}

/** The share of a question, or of one of its clauses, that some words make up. */
export function weigh(words: Float32Array, worths: Float32Array): number {
  let sum = 0
  for (let word = 0; word < words.length; word++) sum += words[word] * worths[word]
  return sum
}

function tallyWords(
  columns: GraphColumns,
  flow: ControlFlow,
  terms: QueryTerm[],
  isWanted: (node: number) => boolean,
  question: string,
): { answers: Map<number, Answer>; rarities: number[] } {
  const { nodes } = columns
  const spellings = terms.map((asked) => spellingsOf(asked, question))
  const mentions = mentionsOf(flow, new Set(spellings.flatMap((each) => [...each.keys()])))
  const pathTerms = derived(columns, pathTermsOf)
  const handlers = stored(columns, 'handlers', handlersByTerm)
  const answers = new Map<number, Answer>()
  const blank = blanksOf(terms.length)
  const credit = (node: number, word: number, tally: number, name: number, place: number): void => {
    let answer = answers.get(node)
    if (!answer) {
      answer = { words: blank(), names: blank(), places: blank(), score: 0, likelihood: 0 }
      answers.set(node, answer)
    }
    answer.words[word] = Math.max(answer.words[word], tally)
    answer.names[word] = Math.max(answer.names[word], name)
    answer.places[word] = Math.max(answer.places[word], place)
  }
  const rarities = terms.map((asked, word) => {
    let [holders, naming] = [0, 0]
    for (const [spelled, share] of spellings[word]) {
      for (const node of handlers.get(spelled) ?? [])
        if (isWanted(node)) credit(node, word, share * PARTS.name, share / 2, share)
      const found = mentions.get(spelled) ?? []
      for (let at = 0; at < found.length; at += 2) {
        const holder = found[at]
        const fields = found[at + 1]
        if (share <= SHARE.synonym && !(fields & (Field.name | Field.owner))) continue
        // A prototype's comment speaks for its definition, and a label or a setting for the code that uses it.
        const node = flow.definitionOf(flow.hostOf(holder))
        if (!isWanted(node)) {
          // A class's comment speaks for its methods.
          const isDoc = (fields & Field.doc) !== 0 && nodes.parent[holder] >= 0
          for (let inner = node + 1; isDoc && nodes.parent[inner] >= node; inner++)
            if (isWanted(inner)) credit(inner, word, share * PARTS.ownerDoc, 0, 0)
          for (const user of flow.usersOfKey(holder)) if (isWanted(user)) credit(user, word, share * PARTS.label, 0, 0)
          continue
        }
        const own = node === holder || nodes.parent[node] >= 0 ? fields : fields & -Field.body
        if (own & (Field.name | Field.owner)) naming = Math.max(naming, share)
        holders += share ** 2
        const tally = share * tallyOf(own, nodes.termCount[holder])
        credit(node, word, tally, own & Field.name ? share : 0, own & Field.owner ? share : 0)
      }
    }
    if (pathTerms.keysFor([asked.term]).some((key) => filesOf(pathTerms, key).length > 0)) naming = 1
    const rarity = Math.min(WORTH.rarest, Math.log(1 + shownOf(columns).symbols.length / 4 / holders))
    const share = (WORTH.unnamed + (1 - WORTH.unnamed) * naming) * (asked.spelling.includes(' ') ? WORTH.pair : 1)
    return holders && asked.weight * share * rarity
  })
  for (const [word, { term }] of terms.entries()) {
    const inPaths = new Set(pathTerms.keysFor([term]).flatMap((key) => [...filesOf(pathTerms, key)]))
    answers.forEach(({ words, places }, node) => {
      const isInPath = inPaths.has(nodes.file[node])
      const tally = words[word] + (isInPath ? PARTS.path : 0)
      words[word] = tally / (tally + HALF)
      if (isInPath) places[word] = 1
    })
  }
  return { answers, rarities }
}

/** By a term: the position of each node that has it, followed by its `Field` bits. Each file is searched once for all. */
function mentionsOf(flow: ControlFlow, wanted: Set<number>): Map<number, number[]> {
  const { columns } = flow
  const terms = Int32Array.from(wanted).sort()
  const found = Array.from(terms, (): number[] => [])
  for (let file = 0; file < columns.paths.length; file++)
    if (flow.isWorthReading(file)) columns.termsOf(file).collect(terms, columns.fileStarts[file], found)
  return new Map(found.map((mentions, index) => [terms[index], mentions]))
}

/** The terms that may stand for a word, each with what it counts for. */
function spellingsOf({ term, spelling }: QueryTerm, question: string): Map<number, number> {
  const isWord = termsOfText(spelling).length === 1 && !spelling.includes(' ')
  // "Sign in" and "web socket" are often written as one word.
  const forms = isWord ? formsOfWord(spelling) : termsOfText(spelling.replace(' ', '').toLowerCase())
  const alike = [...[term, ...forms].flatMap(synonymsOf), ...(isWord ? abbreviationsOf(spelling) : [])]
  return new Map([
    ...alike.map((each) => [each, SHARE.synonym] as const),
    ...phrasesWith(spelling, question).map((each) => [each, SHARE.form] as const),
    ...forms.map((each) => [each, SHARE.form] as const),
    [term, 1],
  ])
}

/** By a term of a route's path: its handlers. */
function handlersByTerm(columns: GraphColumns): Map<number, number[]> {
  const found = new Map<number, number[]>()
  for (const [path, handler] of columns.handlers())
    for (const term of termsOfText(path.replace(/[{<:][^/]*/g, ''))) appendTo(found, term, handler)
  return found
}

function tallyOf(fields: number, length: number): number {
  const own =
    (fields & Field.name ? PARTS.name : 0) +
    (fields & Field.owner ? PARTS.owner : 0) +
    (fields & Field.signature ? PARTS.signature : 0) +
    (fields & Field.doc ? PARTS.doc : 0)
  return own + (PARTS.body * Math.floor(fields / Field.body)) / (0.5 + length / 100)
}
