/** The texts that a search reads. A process that searches again keeps them, for as long as their files are unchanged. */
import { textOf } from '../files/file-source.js'
import type { Entry } from '../indexing/entries.js'
import type { Snapshot } from '../snapshot.js'
import { mayHave, type Part, runsNeededFor, type Sieved, sievesOf } from './sieve.js'

/** Far above the limit of the index, since a dump costs a search no more than its reading. */
export const LARGEST_FILE = 200 * 2 ** 20
const MOST_KEPT_CHARACTERS = 256 * 2 ** 20

/** An update keeps the entry of a file whose stamp is the same. An empty text stands for a file that has none. */
const kept = new WeakMap<Entry, { text: string; parts: Sieved[] }>()
let searches = 0

/**
 * Visits each file that is text, in no fixed order, and gives the paths that could not be read. It may pass over one that
 * has no spelling of `needed`, or say in which `parts` alone there can be one.
 */
export async function readTexts(
  { index, source }: Snapshot,
  paths: string[],
  needed: string,
  visit: (path: string, text: string, parts?: Part[]) => void,
): Promise<string[]> {
  const entryOf = (path: string): Entry | undefined => {
    const entry = index.entries.get(path) ?? index.texts.get(path)
    return source.blobs?.has(path) || (entry?.stamp !== undefined && entry.stamp === source.stampOf(path))
      ? entry
      : undefined
  }
  let room = searches++ === 0 ? 0 : MOST_KEPT_CHARACTERS
  const missing: string[] = []
  const runs = runsNeededFor(needed)
  const isLikely = ({ sieve }: Sieved): boolean => mayHave(sieve, runs)
  for (const path of paths) {
    const entry = entryOf(path)
    const known = entry && kept.get(entry)
    room -= known?.text.length ?? 0
    if (!known) missing.push(path)
    else if (known.parts.some(isLikely))
      visit(path, known.text, runs.length > 0 ? known.parts.filter(isLikely) : undefined)
  }
  const unread: string[] = []
  for await (const content of source.read(missing, LARGEST_FILE)) {
    if ('skipped' in content) {
      unread.push(content.path)
      continue
    }
    const [entry, text = ''] = [entryOf(content.path), textOf(content)?.replace(/^\ufeff/, '')]
    room -= text.length
    if (entry && room > 0) kept.set(entry, { text, parts: sievesOf(text) })
    if (text !== '') visit(content.path, text)
  }
  return unread
}
