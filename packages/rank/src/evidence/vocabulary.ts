/** The words and whole names in each file's text. After an edit, only the files that differ are read. */
import type { GraphColumns } from '@codemap/core/internal'
import { type NumberedTerms, numberTerms, postingsOfTerms, type TermPostings } from './postings.js'

interface Kept {
  /** By file: its path and its stamp. */
  stamps: string[]
  terms: NumberedTerms
  /** How many keys it had when it was last made from nothing. */
  firstSize: number
}

/** A key outlives its term, so the table is made from nothing once edits have multiplied its keys by this. */
const MOST_GROWTH = 1.5

export function vocabularyOf(columns: GraphColumns): TermPostings {
  const { paths, shelved } = columns
  const name = `${shelved?.prefix}vocabulary`
  const stamps = paths.map((path) => `${path}\0${shelved?.shelf.stampOf(path)}`)
  const kept = shelved?.shelf.get<Kept>(name, '')
  if (kept?.stamps.length === stamps.length && kept.stamps.every((stamp, file) => stamp === stamps[file]))
    return postingsOfTerms(kept.terms)
  const earlier = kept && kept.terms.keysByTerm.count <= MOST_GROWTH * kept.firstSize ? kept : undefined
  const positions = new Map(earlier?.stamps.map((stamp, file) => [stamp, file]))
  const terms = numberTerms(
    stamps.map((stamp, file) => positions.get(stamp) ?? columns.termsOf(file).terms),
    earlier?.terms,
  )
  shelved?.shelf.put(name, '', {
    stamps,
    terms,
    firstSize: earlier?.firstSize ?? terms.keysByTerm.count,
  } satisfies Kept)
  return postingsOfTerms(terms)
}
