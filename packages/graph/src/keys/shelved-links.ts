/** Links take megabytes, and an edit changes few. So they are stored as a large table that stands, and the changes since. */
import type { Shelf } from '@codemap/core/internal'
import type { FileLinks } from './packed-links.js'

type ByFile = Map<string, FileLinks>

export interface ShelvedLinks {
  /** Stands for the files that they were joined from. */
  whole: string
  files: ByFile
  /** What stands in for some of `files`, and is of no use once any file has changed. */
  extended: ByFile
  /** The large table, and the `whole` at which it was written. */
  base: { whole: string; files: ByFile }
}

interface Changes extends Pick<ShelvedLinks, 'whole' | 'extended'> {
  since: string
  /** `undefined` for a file that has no links any more. */
  changed: Map<string, FileLinks | undefined>
}

/** The large table is written again when the changes reach this share of it. */
const MOST_CHANGED = 0.25

export function linksOnShelf(shelf: Shelf | undefined, name: string): ShelvedLinks | undefined {
  const changes = shelf?.get<Changes>(name, '')
  const base = changes && shelf?.get<ByFile>(`${name}_base`, changes.since)
  if (!base) return undefined
  const files = new Map(base)
  for (const [path, links] of changes.changed) links ? files.set(path, links) : files.delete(path)
  return { whole: changes.whole, files, extended: changes.extended, base: { whole: changes.since, files: base } }
}

/** A file's links count as changed unless they are the very object that `earlier` has. */
export function shelveLinks(
  shelf: Shelf,
  name: string,
  earlier: ShelvedLinks | undefined,
  files: ByFile,
  extended: ByFile = new Map(),
): void {
  const { whole } = shelf
  const base = earlier?.base.files ?? new Map()
  const changed: Changes['changed'] = new Map()
  for (const path of [...base.keys(), ...files.keys()])
    if (base.get(path) !== files.get(path)) changed.set(path, files.get(path))
  if (earlier && sizeOf(changed) <= MOST_CHANGED * sizeOf(base))
    shelf.put(name, '', { whole, extended, since: earlier.base.whole, changed } satisfies Changes)
  else {
    shelf.put(`${name}_base`, whole, files)
    shelf.put(name, '', { whole, extended, since: whole, changed: new Map() } satisfies Changes)
  }
}

function sizeOf(files: Changes['changed']): number {
  return [...files.values()].reduce((sum, links) => sum + (links?.json.length ?? 0), 0)
}
