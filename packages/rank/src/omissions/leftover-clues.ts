/** Names, strings and lines that a change took away everywhere it went, and that a few other files still have. */
import type { Clue, Hunk, LineEdit } from './clues.js'
import { isComment, isCompound, isImport, namesIn } from './names.js'
import type { Pages } from './pages.js'

/** Something that was on a removed line. */
interface Leftover {
  kind: 'stale' | 'line'
  text: string
  /** What took its place, if that is plain. */
  replacement?: string
  /** The places that it was removed from, one for each file. */
  causes: Clue['cause'][]
}

const MOST_HOLDERS = 10
const MOST_LEFTOVERS = 300
const SHORTEST_LINE = 20
const STRING = /"([^"\\\n]{6,120})"|'([^'\\\n]{6,120})'/g
/** Other text may hold a secret, so a message gives only its place. */
const SHOWN = /^[\w./-]{1,48}$/
const VERSION = /\b\d+\.\d+\.\d+\b/g

export async function findLeftoverClues(edits: readonly LineEdit[], pages: Pages): Promise<Clue[]> {
  const edited = new Set(edits.map(({ path }) => path))
  const isKept = (text: string): boolean => edits.some(({ after = '' }) => hasWhole(after, text))
  const leftovers = [...leftoversIn(edits)]
    .filter(({ text }) => !isKept(text))
    .sort((a, b) => b.causes.length - a.causes.length)
    .slice(0, MOST_LEFTOVERS)
    .map((leftover) => ({ ...leftover, holders: pages.filesWith(leftover.text).filter((path) => !edited.has(path)) }))
    .filter(({ holders }) => holders.length <= MOST_HOLDERS)
  await pages.load(leftovers.flatMap(({ holders }) => holders))
  return leftovers.flatMap(({ kind, text, replacement: written, causes, holders }) => {
    // To use another thing that is already there is no rename.
    const replacement = written && pages.filesWith(written).every((path) => edited.has(path)) ? written : undefined
    const places = holders.flatMap((file) => {
      const at = pages.at(file).lines.findIndex((line) => hasWhole(line, text) && !isComment(line))
      return at < 0 ? [] : [{ file, line: at + 1 }]
    })
    const [cause] = causes
    const strength =
      (causes.length / (causes.length + 1) / places.length ** 1.5) * (replacement || kind === 'line' ? 1 : 0.7)
    const where = causes.length === 1 ? `${cause.file}:${cause.line}` : `${cause.file} and ${causes.length - 1} more`
    const fate =
      replacement && SHOWN.test(replacement)
        ? `became \`${replacement}\``
        : replacement || kind === 'line'
          ? 'was changed'
          : 'was removed'
    const what = SHOWN.test(text) ? `\`${text}\`, which` : `the ${kind === 'line' ? 'line' : 'string'} that`
    const message = `still has ${what} ${fate} in ${where}`
    return places.map((place) => ({ kind, strength, ...place, message, cause }))
  })
}

function leftoversIn(edits: readonly LineEdit[]): Iterable<Leftover> {
  const found = new Map<string, Leftover>()
  for (const { path: file, hunks, after } of edits) {
    for (const hunk of hunks) {
      const note = (kind: Leftover['kind'], text: string, replacement?: string): void => {
        const leftover = found.get(text) ?? { kind, text, causes: [] }
        leftover.replacement ??= replacement
        if (leftover.causes.at(-1)?.file !== file) leftover.causes.push({ file, line: hunk.line })
        found.set(text, leftover)
      }
      for (const [text, replacement] of lostTerms(hunk)) note('stale', text, replacement)
      for (const line of after === undefined ? [] : hunk.removed.map((each) => each.trim()))
        if (line.length >= SHORTEST_LINE && namesIn(line).length >= 2 && !isImport(line)) note('line', line)
    }
  }
  return found.values()
}

/** Each term that a hunk lost, with the term that it gained if it lost as many as it gained on that line. */
function lostTerms({ removed, added }: Hunk): [text: string, replacement: string | undefined][] {
  return removed.flatMap((line, index) => {
    const [had, has] = [termsIn(line), removed.length === added.length ? termsIn(added[index]) : []]
    const [lost, gained] = [had.filter((term) => !has.includes(term)), has.filter((term) => !had.includes(term))]
    return lost.map((term, at): [string, string | undefined] => [
      term,
      lost.length === gained.length && lost.length <= 2 ? gained[at] : undefined,
    ])
  })
}

function termsIn(line: string): string[] {
  const names = namesIn(line).map(({ text }) => text)
  if (names.length === 0) return []
  const strings = [...line.matchAll(STRING)]
    .map(([, double, single]) => double ?? single)
    .filter((text) => /\w[ ./:]\w/.test(text))
  return [...new Set([...names.filter(isCompound), ...strings, ...(line.match(VERSION) ?? [])])]
}

function hasWhole(text: string, part: string): boolean {
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1))
    if (!/\w/.test(text[at - 1] ?? '') && !/\w/.test(text[at + part.length] ?? '')) return true
  return false
}
