/** The words, names and strings of one changed file, and where it has each. */
import { type FileWords, hashText, termsOfToken } from '@codemap/core/internal'
import { stemOf } from '../evidence/file-names.js'
import type { ChangedFile } from './changed-file.js'

/**
 * Where a change has a term. `fresh` was added to a file that lacked it, and `gone` was removed from one that now does.
 * `near` is on a line beside an edit, `around` names an edited symbol, `whole` is anywhere in a changed file, and `stem`
 * is in its name.
 */
export const PLACES = ['added', 'removed', 'fresh', 'gone', 'near', 'around', 'whole', 'stem'] as const
export type Place = (typeof PLACES)[number]

export const bitOf = (place: Place): number => 1 << PLACES.indexOf(place)

/** How one file of a change has a term. `places` has a bit for each. */
export interface Noted {
  places: number
  spelling?: string
  /** A string may hold a secret, so it is never shown. */
  isString?: boolean
}

/** In lines, on each side of an edit. */
const NEAR = 3
const LONGEST_LINE = 1000
const NAME = /[A-Za-z_$][\w$]*(?:-[A-Za-z]\w*)*/g
const STRING = /(["'`])([^"'`\\\n]{4,120})\1/g

const known = new WeakMap<ChangedFile, Map<number, Noted>>()

/** By hash. `words` are those that the index has of the file. */
export function termsOf(file: ChangedFile, words: FileWords | undefined): Map<number, Noted> {
  if (!known.has(file)) known.set(file, readTerms(file, words))
  return known.get(file) as Map<number, Noted>
}

function readTerms({ path, edit, symbols }: ChangedFile, words: FileWords | undefined): Map<number, Noted> {
  const terms = new Map<number, Noted>()
  const note = (found: Iterable<[number, Noted]>, place: Place): void => {
    for (const [hash, { spelling, isString }] of found) {
      const { places = 0, ...known } = terms.get(hash) ?? {}
      const isSpelled = place !== 'whole' && !(known as Noted).spelling
      terms.set(hash, { ...known, ...(isSpelled && { spelling, isString }), places: places | bitOf(place) })
    }
  }
  note(termsIn([stemOf(path)]), 'stem')
  note(termsIn(symbols.map(({ id }) => id.slice(id.indexOf('#') + 1).replace(/\(.*/, ''))), 'around')
  if (!edit) {
    for (const hash of words?.table.terms ?? []) note([[hash, { places: 0 }]], 'whole')
    return terms
  }
  const { before = '', after = '', hunks } = edit
  const lines = after.split('\n')
  const [added, removed] = (['added', 'removed'] as const).map((side) => [
    ...termsIn(hunks.flatMap((hunk) => hunk[side])),
  ])
  const [had, has] = [termsIn(added.length > 0 ? before.split('\n') : []), termsIn(lines)]
  const beside = hunks.flatMap(({ line, added: { length } }) => [
    ...lines.slice(Math.max(0, line - 1 - NEAR), line - 1),
    ...lines.slice(line - 1 + length, line - 1 + length + NEAR),
  ])
  note(added, 'added')
  note(removed, 'removed')
  note(
    added.filter(([hash]) => !had.has(hash)),
    'fresh',
  )
  note(
    removed.filter(([hash]) => !has.has(hash)),
    'gone',
  )
  note(termsIn(beside), 'near')
  note(has, 'whole')
  return terms
}

export function termsIn(lines: readonly string[]): Map<number, Noted> {
  const text = lines.filter(({ length }) => length <= LONGEST_LINE).join('\n')
  const found = new Map<number, Noted>()
  for (const name of new Set(text.match(NAME))) {
    const hashes = termsOfToken(name.replaceAll('-', '_'))
    for (const hash of hashes)
      if (!found.get(hash)?.spelling)
        found.set(hash, { places: 0, spelling: hash % 2 === 1 || hashes.length === 1 ? name : undefined })
  }
  for (const [, , spelling] of text.matchAll(STRING))
    if (/\w[ ./:]\w/.test(spelling)) found.set(hashText(spelling, 2) | 1, { places: 0, spelling, isString: true })
  return found
}
