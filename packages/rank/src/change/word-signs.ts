/**
 * The files that have the words of a change. A name counts by one over the number of files that have it. The lines
 * beside an edit carry its pattern: a new setting is added beside an old one, and must go wherever the old one is named.
 *
 * @module
 */
import { Field, type FileWords, hashText, spellingsOf, termsOfText, termsOfToken } from '@codemap/core/internal'
import { stemOf } from '../evidence/file-names.js'
import { filesOf, type NumberedTerms, numberTerms, postingsOfTerms } from '../evidence/postings.js'
import { listNames } from '../omissions/names.js'
import type { ChangedFile } from './changed-file.js'
import { bitOf, type Noted, PLACES, type Place, termsIn, termsOf } from './diff-terms.js'
import type { SignTable } from './sign-table.js'

interface Term extends Noted {
  /** Whether it is a whole name or a string, and not one word. */
  isName: boolean
  /** How many of the changed files have it on a changed line. */
  spread: number
  holders: number[]
}

/** A name that more files have is not looked for among definitions, and is no reason. */
const MOST_HOLDERS = 30
const SAME_WORDS = 0.04
const [MOST_LONELY, AROUND] = [20, 8]
/** What may stand before a name on the line that defines it. */
const DEFINES = /^\s*(func \([^)]*\) |(?!return|await|new|import|from|if)([\w<>[\]]+ ){0,4})["'$]?$/

export function writeWordSigns(
  table: SignTable,
  changed: readonly ChangedFile[],
  words: ReadonlyMap<string, FileWords>,
): void {
  const terms = new Map<number, Term>()
  for (const file of changed) {
    termsOf(file, words.get(file.path)).forEach(({ places, spelling, isString }, hash) => {
      const term = terms.get(hash) ?? { places, spelling, isString, isName: hash % 2 === 1, spread: 0, holders: [] }
      terms.set(hash, term)
      term.places |= places
      term.spelling ??= spelling
      if (places & (bitOf('added') | bitOf('removed'))) term.spread++
    })
  }
  const own = new Set(changed.map(({ path }) => path))
  const tables = table.paths.map((path) => (own.has(path) ? undefined : words.get(path)))
  findHolders(terms, tables)
  const held = [...terms.values()].filter(({ holders }) => holders.length > 0)
  for (const place of PLACES) writePlace(table, place, held, tables)
  const likeness = table.column('words.whole.words')
  table.reasons.set('words', (file) => (likeness[file] >= SAME_WORDS ? 'uses many of the same words' : undefined))
  writeDefinitions(table, terms, tables)
  writeOrphans(table, terms)
  writeLonelyNames(table, changed, terms)
  writeFileNames(table, terms)
}

function findHolders(terms: Map<number, Term>, tables: (FileWords | undefined)[]): void {
  const byString = new Map<number, Term>()
  for (const term of terms.values())
    for (const spelling of term.spelling ? spellingsOf(term.spelling) : []) byString.set(hashText(spelling), term)
  // Most of a file's terms are not wanted, and this says so sooner than a map.
  const mayBe = new Uint8Array(1 << 18)
  const mask = mayBe.length - 1
  for (const map of [terms, byString]) for (const hash of map.keys()) mayBe[hash & mask] = 1
  const visit = (hashes: Int32Array, wanted: Map<number, Term>, file: number): void => {
    for (let at = 0; at < hashes.length; at++) {
      const holders = mayBe[hashes[at] & mask] ? wanted.get(hashes[at])?.holders : undefined
      if (holders && holders[holders.length - 1] !== file) holders.push(file)
    }
  }
  for (const [file, words] of tables.entries()) {
    if (!words) continue
    visit(words.table.terms, terms, file)
    visit(words.strings, byString, file)
  }
}

const PHRASES: Partial<Record<Place, (names: string) => string>> = {
  gone: (names) => `still has ${names}, which the change removes`,
  added: (names) => `has ${names}, as the new lines do`,
  removed: (names) => `has ${names}, as the edited lines did`,
  near: (names) => `has ${names}, from beside the edit`,
  around: (names) => `also names ${names}`,
  whole: (names) => `also names ${names}`,
}

function writePlace(table: SignTable, place: Place, all: Term[], tables: (FileWords | undefined)[]): void {
  const bit = bitOf(place)
  const terms = all.filter(({ places }) => places & bit)
  const [sums, rarest, shares, cosines] = ['names', 'rarest', 'share', 'words'].map((kind) =>
    table.column(`words.${place}.${kind}`),
  )
  let [mass, length] = [1, 1]
  for (const { isName, holders, spread } of terms) {
    const rarity = Math.log((table.files.length + 1) / holders.length)
    const weight = (1 / holders.length) * (place === 'whole' ? 1 : Math.sqrt(spread || 1))
    const worth = rarity ** 2
    if (isName) mass += worth
    length += worth
    for (let at = 0; at < holders.length; at++) {
      const file = holders[at]
      cosines[file] += worth
      if (isName) shares[file] += worth
      sums[file] += isName ? weight : weight / 2
      if (isName) rarest[file] = Math.max(rarest[file], 1 / holders.length)
    }
  }
  for (const [file, words] of tables.entries()) {
    shares[file] /= mass
    cosines[file] /= Math.sqrt(length * 10 * (20 + (words?.table.terms.length ?? 0)))
  }
  table.temper(`words.${place}.names`)
  const phrase = PHRASES[place]
  if (phrase) table.reasons.set(place, (file) => describe(terms, file, phrase))
}

function describe(terms: Term[], file: number, phrase: (names: string) => string): string | undefined {
  const shared = terms
    .filter(
      ({ isName, isString, spelling, holders }) =>
        isName && !isString && spelling && holders.length <= MOST_HOLDERS && holders.includes(file),
    )
    .sort((a, b) => a.holders.length - b.holders.length)
  return shared.length > 0 ? phrase(listNames(shared.slice(0, 2).map(({ spelling }) => spelling as string))) : undefined
}

/** The files that define the names which a change uses, or no longer does. */
function writeDefinitions(table: SignTable, byHash: Map<number, Term>, tables: (FileWords | undefined)[]): void {
  const places: Place[] = ['added', 'removed', 'gone', 'near', 'around']
  for (const place of places) table.column(`words.${place}.defined`)
  for (const [hash, { isName, holders, places: own }] of byHash) {
    const wanted = isName && holders.length <= MOST_HOLDERS ? places.filter((place) => own & bitOf(place)) : []
    if (wanted.length === 0) continue
    const definers = holders.filter((file) => {
      let fields = 0
      tables[file]?.table.find(hash, (_, found) => {
        fields |= found
      })
      return fields & Field.name
    })
    for (const place of wanted)
      for (const file of definers)
        table.column(`words.${place}.defined`)[file] += 1 / definers.length / Math.sqrt(holders.length)
  }
  table.temper(...places.map((place) => `words.${place}.defined`))
}

/** A new name that no other file has must be defined or used somewhere, and most likely where its words are. */
function writeOrphans(table: SignTable, byHash: Map<number, Term>): void {
  const orphans = [...byHash.values()].filter(
    ({ isName, isString, places, holders, spelling }) =>
      isName && !isString && spelling && places & bitOf('fresh') && holders.length === 0,
  )
  const sums = table.column('words.orphans')
  for (const { spelling = '' } of orphans) {
    const parts = termsOfText(spelling).flatMap((hash) => (hash % 2 === 0 ? (byHash.get(hash) ?? []) : []))
    const counts = new Uint8Array(sums.length)
    for (const { holders } of parts) for (const file of holders) counts[file]++
    const homes = parts[0]?.holders.filter((file) => counts[file] === parts.length) ?? []
    for (const file of homes) sums[file] += 1 / homes.length
  }
  table.temper('words.orphans')
  table.context.set('orphans', Math.log1p(orphans.filter(({ spread }) => spread === 1).length))
}

/**
 * A new name that is written once in the whole repository is the surest sign of an unfinished change: it is defined and
 * never used, or used and never defined. Its other half belongs where the names around it are.
 */
function writeLonelyNames(table: SignTable, changed: readonly ChangedFile[], terms: Map<number, Term>): void {
  const counts = { defined: 0, used: 0 }
  for (const side of Object.keys(counts)) table.column(`words.lonely.${side}`)
  for (const { edit, node } of changed) {
    const lines = edit?.after?.split('\n') ?? []
    for (const { line, added } of node?.role === 'test' ? [] : (edit?.hunks ?? [])) {
      for (const [hash, { spelling = '', isString }] of termsIn(added)) {
        const { isName, places = 0, holders = [], spread } = terms.get(hash) ?? {}
        if (!isName || isString || !(places & bitOf('fresh')) || holders.length > 0 || spread !== 1) continue
        if (edit?.after?.indexOf(spelling) !== edit?.after?.lastIndexOf(spelling)) continue
        const at = line - 1 + added.findIndex((text) => text.includes(spelling))
        const side = DEFINES.test(lines[at]?.slice(0, lines[at].indexOf(spelling)) ?? '.') ? 'defined' : 'used'
        if (++counts[side] > MOST_LONELY) continue
        const sums = table.column(`words.lonely.${side}`)
        for (const other of termsIn(lines.slice(Math.max(0, at - AROUND), at + AROUND + 1)).keys()) {
          const near = other % 2 === 1 ? (terms.get(other)?.holders ?? []) : []
          for (const file of near.length > MOST_HOLDERS ? [] : near) sums[file] += 1 / near.length
        }
      }
    }
  }
  for (const [side, count] of Object.entries(counts)) table.context.set(`lonely.${side}`, 1 + Math.log1p(count))
}

/** The files whose own names the change spells, whole or word by word. */
function writeFileNames(table: SignTable, byHash: Map<number, Term>): void {
  const stems = table.list.stored('stems', numberStems)
  const { starts, keys, keyStarts } = stems
  const hashes = stems.keysByTerm.terms
  const rarity = (key: number): number => Math.log(starts.length / (keyStarts[key + 1] - keyStarts[key])) / 8
  const spelled = new Set(
    postingsOfTerms(stems)
      .keysFor(byHash.keys())
      .flatMap((key) => [...filesOf(stems, key)]),
  )
  for (const place of ['added', 'removed', 'fresh', 'around', 'whole', 'stem'] as const) {
    const [wholes, words] = [table.column(`words.${place}.file`), table.column(`words.${place}.fileWords`)]
    const bit = bitOf(place)
    for (const file of spelled) {
      let [found, all] = [0, 0.3]
      for (let at = starts[file]; at < starts[file + 1]; at++) {
        const term = byHash.get(hashes[keys[at]])
        const has = term !== undefined && (term.places & bit) > 0
        if (has && at === starts[file + 1] - 1)
          wholes[file] = rarity(keys[at]) / (1 + Math.log10(1 + term.holders.length))
        if (hashes[keys[at]] % 2 === 1) continue
        all += rarity(keys[at])
        if (has) found += rarity(keys[at])
      }
      words[file] = (found / all) ** 2
    }
  }
}

/** The words of each file's name, and last the whole name if it has several. */
function numberStems(paths: string[]): NumberedTerms {
  return numberTerms(paths.map((path) => termsOfToken(stemOf(path).replace(/\W+/g, '_'))))
}
