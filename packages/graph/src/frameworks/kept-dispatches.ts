/**
 * Keeps the dispatches that frameworks make, and mends them after an edit. Most are set off in one file, as a request is.
 * While the routes and all else that the rules read stand, only the files that differ are asked for theirs again.
 *
 * @module
 */
import { hashText, mixHashes } from '@codemap/core/internal'
import type { Dispatch, Place, Unmatched } from '../dispatch/wiring.js'
import type { Difference } from '../mend/difference.js'
import { type Reads, stillTrue } from '../mend/reads.js'
import type { RecordFiles } from '../store/record-files.js'
import type { FoundRoute } from './find-routes.js'
import type { NotedFile } from './noted-file.js'
import { NotedFiles } from './noted-files.js'
import { declaredSites } from './requests/request-dispatches.js'

/** Gives what one file sets off, and adds what it sends in vain to `unmatched`. Other files it reads through `NotedFiles`. */
export type FileRule = (file: NotedFile, unmatched: Unmatched[]) => Dispatch[]
type Rule = { ofEach: FileRule } | { ofAll(): Dispatch[] }

/** What one rule found: in the file at a rank, or with -1, in all. */
interface Found {
  rule: number
  rank: number
  dispatches: Dispatch[]
  unmatched: Unmatched[]
}

export interface KeptDispatches {
  /** By rule, and then by rank. */
  found: Found[]
  reads: Reads
  /** Stands for the manifests and the routes. */
  inputs: string
  declared: Map<number, number[]>
}

export interface Earlier {
  kept: KeptDispatches
  difference: Difference
}

export function keptDispatches(
  files: RecordFiles,
  routes: FoundRoute[],
  earlier: Earlier | undefined,
  rulesOver: (all: NotedFiles) => Rule[],
): KeptDispatches {
  const inputs = files.shelf ? `${files.digestOf(() => '')} ${printOfRoutes(files, routes)}` : ''
  const declared = declaredSites(files, routes)
  const mended = earlier?.kept.inputs === inputs ? whatStands(earlier, files, declared) : undefined
  const all = new NotedFiles(files, mended?.reads)
  const ranks = mended?.stale ?? [...files.sources.keys()]
  const found = mended?.found ?? []
  const add = (rule: number, rank: number, find: (unmatched: Unmatched[]) => Dispatch[]): void => {
    const unmatched: Unmatched[] = []
    const dispatches = find(unmatched).filter(({ from, to }) => from !== to)
    if (dispatches.length + unmatched.length > 0) found.push({ rule, rank, dispatches, unmatched })
  }
  for (const [index, rule] of rulesOver(all).entries()) {
    if ('ofEach' in rule) for (const rank of ranks) add(index, rank, (lost) => rule.ofEach(files.notedAt(rank), lost))
    else if (!mended) add(index, -1, rule.ofAll)
  }
  return { found: found.sort((a, b) => a.rule - b.rule || a.rank - b.rank), reads: all.reads, inputs, declared }
}

/** What was found and still holds, by present positions, and the files to ask again. `undefined` if nothing holds. */
function whatStands(
  { kept, difference }: Earlier,
  files: RecordFiles,
  declared: KeptDispatches['declared'],
): { found: Found[]; stale: number[]; reads: Reads } | undefined {
  const reads = stillTrue(kept.reads, difference, files)
  if (!reads) return undefined
  const { moved, changed } = difference
  const stale = new Set(changed)
  for (const rank of [...kept.declared.keys(), ...declared.keys()])
    if (`${kept.declared.get(rank)}` !== `${declared.get(rank)}`) stale.add(rank)
  let isLost = false
  const move = (node: number): number => {
    isLost ||= moved[node] < 0
    return moved[node]
  }
  const movePlace = (place: Place): Place => {
    if ('node' in place) return { node: move(place.node) }
    // An edit renumbers a file's references.
    isLost ||= changed.has(place.file)
    return place
  }
  const found = kept.found
    .filter(({ rank }) => !stale.has(rank))
    .map(({ rule, rank, dispatches, unmatched }) => ({
      rule,
      rank,
      dispatches: dispatches.map(({ from, to, via, site, call }) => ({
        from: move(from),
        to: move(to),
        via,
        site: movePlace(site),
        call: call && movePlace(call),
      })),
      unmatched: unmatched.map((each) => ({ ...each, from: move(each.from), site: movePlace(each.site) })),
    }))
  return isLost ? undefined : { found, stale: [...stale], reads }
}

/** All that the rules see of the routes. Where one is declared within its owner does not show. */
function printOfRoutes({ prints: { nodes } }: RecordFiles, routes: FoundRoute[]): number {
  let print = 0
  for (const { method, path, name, inline, owner, handler = -1, inherited = -1 } of routes) {
    print = hashText(`${method} ${path} ${name} ${inline !== undefined}`, print)
    for (const node of [owner, handler, inherited]) print = mixHashes(print, nodes[node] ?? -1)
  }
  return print
}
