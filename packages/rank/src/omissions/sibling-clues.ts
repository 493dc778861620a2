/** Places that have the siblings of a new name, and not the name. */
import { parseId } from '@codemap/core'
import type { Clue, LineEdit } from './clues.js'
import { entriesAround, type Family, findFamilies, findFolderFamily, itemsIn } from './families.js'
import { isImport, keyFor, listNames, type Name } from './names.js'
import type { Page, Pages } from './pages.js'

/** The share of the siblings that a file must have. */
const LEAST_SHARE = 0.6
/** Siblings that more files than this have in common say nothing of any one. */
const MOST_HOMES = 14
const MOST_FAMILIES = 80

export async function findSiblingClues(edits: readonly LineEdit[], pages: Pages): Promise<Clue[]> {
  const added = new Set(edits.flatMap(({ path, before }) => (before === undefined ? path : [])))
  const older = added.size > 0 ? pages.corpus.paths.filter((path) => !added.has(path)) : []
  const families = edits
    .flatMap((edit) => [...findFolderFamily(edit, older), ...familiesIn(edit)])
    .slice(0, MOST_FAMILIES)
    .map((family) => ({ family, homes: homesOf(family, pages) }))
  await pages.load(families.flatMap(({ homes }) => homes))
  const edited = new Set(edits.map(({ path }) => path))
  return families.flatMap(({ family, homes }) => {
    const places = homes.flatMap((file) => {
      const page = pages.at(file)
      const place = page.once(family, () =>
        family.kind === 'slot' ? definitionsIn(page, family) : listIn(page, file, family),
      )
      return place && place.found.length >= 2 ? [{ file, ...place }] : []
    })
    // A name that is known elsewhere is no sign that its definition is missing.
    const isKnown = ({ text }: Name): boolean => pages.filesWith(text).some((file) => !edited.has(file))
    const wanted = family.kind === 'slot' ? family.added.filter((name) => !isKnown(name)) : family.added
    const judged = places.map((place) => {
      // In its own file, a new name is on the line that added it.
      const lacking = wanted.filter(
        ({ key }) => new Set(pages.at(place.file).linesWith(key)).size <= Number(place.file === family.file),
      )
      return { ...place, lacking, weight: (place.found.length / family.siblings.length) ** 3 * place.purity }
    })
    const sum = (some: typeof judged): number => some.reduce((total, { weight }) => total + weight, 0)
    const open = judged.filter(
      ({ lacking }) => lacking.length > 0 && (family.kind === 'slot' || lacking.length === wanted.length),
    )
    if (
      family.kind === 'slot' &&
      judged.some(
        ({ lacking, weight }) => lacking.length === 0 && weight >= Math.max(...open.map((place) => place.weight)),
      )
    )
      return []
    return open.map(({ file, at, found, lacking, weight, purity }): Clue => {
      const isListed = purity === 1
      const rivals = sum(open) - weight
      const strength = (weight * (1 - 0.5 ** (found.length - 0.5))) / (1 + rivals / (1 + sum(judged) - sum(open)))
      const around = (family.kind === 'slot' || !isListed ? [] : pages.corpus.graph.symbolsIn(file)).findLast(
        ({ name, startLine, endLine }) =>
          startLine <= at + 1 && at < endLine && !found.some(({ key }) => key === keyFor(name)),
      )
      const symbol = around && parseId(around.id).qualifiedName
      const [have, lack] = [found, lacking].map((names) => listNames(names.map(({ text }) => text)))
      const where = `${found.length === 2 ? 'both' : 'all'} in ${symbol ? `\`${symbol}\`` : 'this file'}`
      const cause = { file: family.file, line: family.line }
      const message = `${have} are ${where}; ${lack} ${lacking.length === 1 ? 'is' : 'are'} not (added at ${cause.file}:${cause.line})`
      return { kind: family.kind, strength, file, line: at + 1, message, cause }
    })
  })
}

const known = new WeakMap<LineEdit, Family[]>()

function familiesIn(edit: LineEdit): Family[] {
  if (!known.has(edit)) known.set(edit, findFamilies(edit))
  return known.get(edit) as Family[]
}

/** The files that may have most of the siblings. */
function homesOf({ kind, siblings, file }: Family, pages: Pages): string[] {
  const counts = new Map<string, number>()
  for (const { text } of siblings)
    for (const path of pages.filesWith(text)) counts.set(path, (counts.get(path) ?? 0) + 1)
  if (kind !== 'sibling') counts.delete(file)
  for (let least = Math.max(2, Math.ceil(siblings.length * LEAST_SHARE)); least <= siblings.length; least++) {
    const homes = [...counts].filter(([, count]) => count >= least)
    if (homes.length <= MOST_HOMES) return homes.map(([path]) => path)
  }
  return []
}

interface Place {
  /** The index of the first line with a sibling. */
  at: number
  found: Name[]
  /** From 0 to 1: how surely the place is a list of such names. */
  purity: number
}

const MOST_LINES_TRIED = 6
/** Siblings that are only mentioned count for this much of those that are listed. */
const SCATTERED = 0.35

/** The block or the line that lists most of the siblings. */
function listIn(page: Page, path: string, { siblings, file, lines, ofFiles }: Family): Place | undefined {
  if (ofFiles) {
    const found = siblings.filter(({ key }) => page.has(key))
    return found.length > 0 && path !== file ? { at: page.linesWith(found[0].key)[0], found, purity: 1 } : undefined
  }
  const isElsewhere = (at: number): boolean => !isImport(page.lines[at]) && !(path === file && lines.includes(at))
  const present = siblings.filter(({ key }) => page.linesWith(key).some(isElsewhere))
  const starts = present.flatMap(({ key }) => page.linesWith(key).filter(isElsewhere).slice(0, MOST_LINES_TRIED))
  if (starts.length === 0) return undefined
  let best: Place = { at: starts[0], found: path === file ? [] : present, purity: SCATTERED }
  const worth = ({ found, purity }: Place): number => found.length ** 3 * purity
  const tried = new Set<number>()
  for (const start of starts) {
    if (tried.has(start)) continue
    const block = entriesAround(page.lines, start, path)
    for (const { at } of block) tried.add(at)
    const inline = itemsIn(page.lines[start]).map((name) => ({ ...name, at: start }))
    const wrapped = block.flatMap(({ at }) => itemsIn(page.lines[at]).map((name) => ({ ...name, at })))
    for (const entries of [inline, block, wrapped]) {
      const own = entries.filter(({ key }) => present.some((name) => name.key === key))
      const found = present.filter(({ key }) => own.some((entry) => entry.key === key))
      const place = { at: own[0]?.at, found, purity: 1 }
      if (worth(place) > worth(best)) best = place
    }
  }
  return best
}

/** A file defines a name, more or less, if a line starts with it or with a few keywords and it. */
function definitionsIn(page: Page, { siblings }: Family): Place | undefined {
  const defines = (at: number, { text }: Name): boolean => {
    const start = page.lines[at].indexOf(text)
    return start >= 0 && /^\s*(func \([^)]*\) |(\w+ ){0,3})["'$]?$/.test(page.lines[at].slice(0, start))
  }
  const lines = siblings.map((name) => page.linesWith(name.key).find((at) => defines(at, name)))
  const found = siblings.filter((_, index) => lines[index] !== undefined)
  return found.length > 0 ? { at: lines.find((at) => at !== undefined) as number, found, purity: 1 } : undefined
}
