/** Finds the functions that have each word of a question, and where. The constants were chosen on the `flows` benchmark. */
import { appendTo, derived, Field, type GraphColumns, stored, termsOfText } from '@codemap/core/internal'
import { abbreviationsOf, formsOfWord, phrasesWith, synonymsOf } from '../conventions/synonyms.js'
import { pathTermsOf } from '../evidence/file-index.js'
import { filesOf } from '../evidence/postings.js'
import { shownOf } from '../map/usage.js'
import type { QueryTerm } from '../question/read-query.js'
import type { ControlFlow } from './control-flow.js'

/**
 * A common word is in tens of thousands of functions, so there is no object for each. The function `nodes[n]` has three
 * lists of a number for each word, one after another from `values[3 * n * width]`: those of `Answer`.
 */
export interface Tallies {
  nodes: number[]
  values: Float32Array
  width: number
  /** By word. */
  rarities: number[]
}

const PARTS = { name: 3, owner: 1, signature: 0.6, doc: 1.8, ownerDoc: 0.7, path: 1, body: 0.7, label: 0.7 }
/** The tally at which a word counts half. */
const HALF = 2
/** What a word counts for when it is there in another form, or only as one of like meaning. */
const SHARE = { form: 0.9, synonym: 0.5 }
/**
 * A word that no name or path has is mostly the asker's own, and seldom in the code that answers. So it counts for a share
 * of its rarity, as does a pair of words, and no rarity counts past a limit.
 */
const WORTH = { unnamed: 0.4, pair: 0.4, rarest: 5 }

export function tallyWords(
  flow: ControlFlow,
  terms: QueryTerm[],
  isWanted: (node: number) => boolean,
  question: string,
): Tallies {
  const { columns } = flow
  const { nodes } = columns
  const spellings = terms.map((asked) => spellingsOf(asked, question))
  const mentions = mentionsOf(flow, new Set(spellings.flatMap((each) => [...each.keys()])))
  const pathTerms = derived(columns, pathTermsOf)
  const handlers = stored(columns, 'handlers', handlersByTerm)
  const width = terms.length
  const found: number[] = []
  /** By position: one more than a function's index in `found`. */
  const rows = new Int32Array(nodes.file.length)
  let values = new Float32Array(3 * width * 1024)
  const credit = (node: number, word: number, tally: number, name: number, place: number): void => {
    rows[node] ||= found.push(node)
    if (3 * width * found.length > values.length) {
      const larger = new Float32Array(2 * values.length)
      larger.set(values)
      values = larger
    }
    const at = 3 * width * (rows[node] - 1) + word
    if (tally > values[at]) values[at] = tally
    if (name > values[at + width]) values[at + width] = name
    if (place > values[at + 2 * width]) values[at + 2 * width] = place
  }
  const rarities = terms.map((asked, word) => {
    let [holders, naming] = [0, 0]
    for (const [spelled, share] of spellings[word]) {
      for (const node of handlers.get(spelled) ?? [])
        if (isWanted(node)) credit(node, word, share * PARTS.name, share / 2, share)
      const own = mentions.get(spelled) ?? []
      for (let at = 0; at < own.length; at += 2) {
        const holder = own[at]
        const fields = own[at + 1]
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
        const counted = node === holder || nodes.parent[node] >= 0 ? fields : fields & -Field.body
        if (counted & (Field.name | Field.owner)) naming = Math.max(naming, share)
        holders += share ** 2
        const tally = share * tallyOf(counted, nodes.termCount[holder])
        credit(node, word, tally, counted & Field.name ? share : 0, counted & Field.owner ? share : 0)
      }
    }
    if (pathTerms.keysFor([asked.term]).some((key) => filesOf(pathTerms, key).length > 0)) naming = 1
    const rarity = Math.min(WORTH.rarest, Math.log(1 + shownOf(columns).symbols.length / 4 / holders))
    const share = (WORTH.unnamed + (1 - WORTH.unnamed) * naming) * (asked.spelling.includes(' ') ? WORTH.pair : 1)
    return holders && asked.weight * share * rarity
  })
  for (const [word, { term }] of terms.entries()) {
    const isInPath = new Uint8Array(columns.paths.length)
    for (const key of pathTerms.keysFor([term])) for (const file of filesOf(pathTerms, key)) isInPath[file] = 1
    for (let row = 0, at = word; row < found.length; row++, at += 3 * width) {
      const inPath = isInPath[nodes.file[found[row]]]
      const tally = values[at] + inPath * PARTS.path
      values[at] = tally / (tally + HALF)
      if (inPath) values[at + 2 * width] = 1
    }
  }
  return { nodes: found, values, width, rarities }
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
export function spellingsOf({ term, spelling }: QueryTerm, question: string): Map<number, number> {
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
