import { CodemapError } from '@codemap/core'
import { splitWords, termOfName, termsOfToken, tokensOf } from '@codemap/core/internal'

/** A sentence, an issue or a stack trace, ready for search. */
export interface Query {
  text: string
  /** Its first line, which in an issue or a commit message says the most. */
  title: string
  terms: QueryTerm[]
}

export interface QueryTerm {
  term: number
  /** The word or name that it came from. */
  spelling: string
  /** It stands for all of a name of several words, and not for one word. */
  isName: boolean
  weight: number
  inTitle: boolean
}

/** What a word below the title counts for, by the logarithm of its count. */
const BODY = 0.4
/** Beyond these, a text is a log, of which the start and the end matter. */
const MOST_CHARACTERS = 40_000
const MOST_TERMS = 300

export function readQuery(given: string): Query {
  if (typeof given !== 'string')
    throw new CodemapError('invalid-argument', 'query must be a string; pass words such as "parse config"')
  const half = MOST_CHARACTERS / 2
  const text = (given.length > MOST_CHARACTERS ? `${given.slice(0, half)}\n${given.slice(-half)}` : given).trim()
  const [title] = text.split(/[\r\n]/, 1)
  const found = new Map<number, { spelling: string; count: number; inTitle: boolean }>()
  const titleTokens = tokensOf(title)
  for (const spelling of titleTokens)
    for (const term of termsOfToken(spelling))
      if (!found.has(term)) found.set(term, { spelling, count: 0, inTitle: true })
  // "json reader" may mean JsonReader.
  for (let index = 1; index < titleTokens.length; index++) {
    const spelling = titleTokens.slice(index - 1, index + 1).join(' ')
    const term = termOfName(spelling.replace(' ', ''))
    if (!found.has(term)) found.set(term, { spelling, count: 0, inTitle: true })
  }
  for (const spelling of tokensOf(text.slice(title.length))) {
    for (const term of termsOfToken(spelling)) {
      const entry = found.get(term) ?? { spelling, count: 0, inTitle: false }
      entry.count++
      found.set(term, entry)
    }
  }
  const terms = Array.from(found, ([term, { spelling, count, inTitle }]) => ({
    term,
    ...spelledAs(term, spelling),
    inTitle,
    weight: Number(inTitle) + BODY * Math.log1p(count),
  }))
  return { text, title, terms: terms.sort((a, b) => b.weight - a.weight).slice(0, MOST_TERMS) }
}

/** A name gives a term for each of its words, and a file that has one of those need not have the name. */
function spelledAs(term: number, token: string): Pick<QueryTerm, 'spelling' | 'isName'> {
  const word = splitWords(token).find((each) => termsOfToken(each)[0] === term)
  return word ? { spelling: word.toLowerCase(), isName: false } : { spelling: token, isName: !token.includes(' ') }
}
