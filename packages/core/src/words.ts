export const STOP_WORDS: ReadonlySet<string> = new Set(
  'a an and are as at be by do does for from how in is it of on or the this to what when where which why with'.split(
    ' ',
  ),
)

/** Lower-case stems of the words in identifiers and prose: `parseHTTPHeaders` gives `pars`, `http`, `head`. */
export function wordsOf(text: string): string[] {
  return splitWords(text).map(stemOf)
}

export function splitWords(text: string): string[] {
  // The same rule, for the usual text: Unicode's classes are slow to compile and to match.
  if (!/[\u0080-\uffff]/.test(text)) return text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []
  return text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+|\d+/gu) ?? []
}

/** A name as it is, in snake case and in camel case. Other text has one spelling. */
export function spellingsOf(text: string): string[] {
  const snake = /^\w+$/.test(text) ? splitWords(text).join('_').toLowerCase() : text
  return [...new Set([text, snake, snake.replace(/_(\w)/g, (_, letter) => letter.toUpperCase())])]
}

export const IS_IN_TOKEN = /[\w$\u00c0-\u1fff\u2c00-\u2fff\u3040-\ud7ff]/
const TOKEN = new RegExp(`${IS_IN_TOKEN.source}+`, 'g')

/** The identifiers and words of a text, as they are spelled. */
export function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? []
}

export function stemOf(spelled: string): string {
  const word = spelled.toLowerCase()
  if (word.length <= 3 || STOP_WORDS.has(word)) return word
  const singular = word.replace(/ies$/, 'y').replace(/([^su])s$/, '$1')
  return singular
    .replace(/(?<=.{3})(ing|ed|ation|e)$/, '')
    .replace(/(?<=.{4})er$/, '')
    .replace(/([bgmnpt])\1$/, '$1')
}
