/** Finds the lines of a text that have a name in any spelling, a phrase, or a regular expression. */
import { CodemapError } from '@codemap/core'
import type { Hit } from '@codemap/graph/records'
import type { Part } from './sieve.js'

export interface Pattern {
  /** The start and end offset of each match, in order. None spans lines. */
  find(text: string): Iterable<[start: number, end: number]>
}

const NAME = /^[\p{L}\p{N}_$-]+$/u
const LONGEST_QUERY = 2000
/** In instructions. Each may cost a step for every character of the repository. */
const LARGEST_PROGRAM = 1000
/** One line of minified code may have a name thousands of times. */
const MOST_IN_A_LINE = 20

export async function patternFor(
  text: string,
  { exact, regex }: { exact?: boolean; regex?: boolean },
): Promise<Pattern> {
  if (typeof text !== 'string' || text.trim() === '')
    refuse('there is nothing to search for; pass a name, a phrase or a regular expression')
  if (text.length > LONGEST_QUERY || /[\r\n]/.test(text.trim()))
    refuse(
      `a search is for one line of up to ${LONGEST_QUERY} characters; pass a part of it, or use explore for a stack trace`,
    )
  if (regex) return regularPattern(text)
  const query = text.trim()
  if (exact) return literalPattern(whole(quote(query)), 'g')
  if (/\s/.test(query)) return literalPattern(query.split(/\s+/).map(quote).join('[ \\t]+'), 'gi')
  // A key or a path is whole at each end that has a letter, so `errors.` finds all that start with it.
  if (!NAME.test(query))
    return literalPattern(
      `${/^\w/.test(query) ? '(?<!\\w)' : ''}${quote(query)}${/\w$/.test(query) ? '(?!\\w)' : ''}`,
      'gi',
    )
  const words = wordsIn(query)
  const spellings = words.length > 0 ? [words.join('[_-]?')] : []
  if (!new RegExp(`^${spellings[0] ?? ''}$`, 'i').test(query)) spellings.unshift(quote(query))
  return literalPattern(whole(spellings.join('|')), 'gi')
}

/** The lines with a match, in the whole text or in some parts of it. */
export function findLines(text: string, pattern: Pattern, parts: Part[] = [{ start: 0, end: text.length }]): Hit[] {
  const hits: Hit[] = []
  let [line, offset, lineEnd] = [0, 0, -1]
  const matches = parts.flatMap(({ start: from, end: to }) =>
    Array.from(pattern.find(text.slice(from, to)), ([start, end]) => [from + start, from + end]),
  )
  for (const [start, end] of matches) {
    while (lineEnd < start) {
      offset = lineEnd + 1
      lineEnd = text.indexOf('\n', offset)
      if (lineEnd < 0) lineEnd = text.length
      line++
    }
    if (hits.at(-1)?.line !== line) hits.push({ line, offset, text: text.slice(offset, lineEnd), spans: [] })
    const { spans } = hits[hits.length - 1]
    if (spans.length < MOST_IN_A_LINE) spans.push([start - offset, end - offset])
  }
  return hits
}

/** Whether `git grep -w` would print this line for `query`. */
export function isWholeWordIn(query: string): (line: string) => boolean {
  const pattern = new RegExp(whole(quote(query.trim())))
  return (line) => pattern.test(line)
}

/** Digits stay with the word before them, as in `sha256Sum`. */
function wordsIn(name: string): string[] {
  const words = name.match(/\p{Lu}+(?!\p{Ll})\p{N}*|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}]+\p{N}*|\p{N}+/gu) ?? []
  return words.map((word) => word.toLowerCase())
}

function quote(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
}

/** The characters of a word are those that git counts. */
function whole(source: string): string {
  return `(?<!\\w)(?:${source})(?!\\w)`
}

function literalPattern(source: string, flags: string): Pattern {
  // The engine can skip ahead only in a pattern that does not start by looking behind.
  const rest = source.replace(/^\(\?<!\\w\)/, '')
  const pattern = new RegExp(rest, flags)
  return {
    find(text) {
      const spans: [number, number][] = []
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
        if (rest !== source && /\w/.test(text[match.index - 1] ?? '')) pattern.lastIndex = match.index + 1
        else spans.push([match.index, pattern.lastIndex])
      }
      return spans
    },
  }
}

/** RE2 takes time in proportion to the text whatever the expression, so none can run away. */
async function regularPattern(source: string): Promise<Pattern> {
  const { RE2JS } = await import('re2js')
  let compiled: ReturnType<typeof RE2JS.compile>
  try {
    compiled = RE2JS.compile(source, RE2JS.MULTILINE)
  } catch (error) {
    const problem = /\(\?<?[=!]|\\[1-9]|\\k</.test(source)
      ? 'looks around or refers back, which can take exponential time'
      : `is not valid (${(error as Error).message.replace(/^error parsing regexp: /, '')})`
    refuse(`the regular expression ${source} ${problem}; write it in the syntax of RE2`)
  }
  if (compiled.programSize() > LARGEST_PROGRAM)
    refuse(
      `the regular expression ${source} repeats too much, and would run for too long; use * or + for its large counts`,
    )
  return {
    *find(text) {
      if (!/\\[Az]/.test(source) && !compiled.test(text)) return
      let offset = 0
      for (const line of text.replace(/\n$/, '').split('\n')) {
        const matcher = compiled.test(line) ? compiled.matcher(line) : undefined
        if (matcher?.find()) yield [offset + matcher.start(), offset + matcher.end()]
        offset += line.length + 1
      }
    },
  }
}

function refuse(message: string): never {
  throw new CodemapError('invalid-argument', message)
}
