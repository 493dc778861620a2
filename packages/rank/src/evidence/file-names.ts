import { formatId } from '@codemap/core'
import type { GraphColumns } from '@codemap/core/internal'

/** What the paths of a graph's files say, by file. */
export interface FileNames {
  ids: string[]
  positions: Map<string, number>
  stems: string[]
}

export function fileNamesOf({ paths }: GraphColumns): FileNames {
  const ids = paths.map((path) => formatId(path))
  return { ids, positions: new Map(ids.map((id, file) => [id, file])), stems: paths.map(stemOf) }
}

/** `Till` for `Till.ts`, `Till.test.ts`, `test_Till.py`, `TillTest.java` and `Till/mod.rs`. */
function stemOf(path: string): string {
  const named = path.replace(/\/(index|mod|__init__)(\.test)?\.\w+$/, '')
  return named
    .slice(named.lastIndexOf('/') + 1)
    .replace(/(?<=.)\..*$/, '')
    .replace(/^_*(tests?_|unittest_)|[_-](tests?|spec)$|(?<=.)Tests?$|^_+/g, '')
}
