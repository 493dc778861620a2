import { formatId } from '@codemap/core'
import { type GraphColumns, ROLES } from '@codemap/core/internal'

/** What the paths of a graph's files say, by file. */
export interface FileNames {
  ids: string[]
  positions: Map<string, number>
  stems: string[]
}

const TEST = ROLES.indexOf('test')
/** These mark a test only in a file that is one: `TypeSpec.kt` may be plain source. */
const TEST_MARKS = /^tests?-|(?<=.)(Specs?|TestCase|[_-]unit_?tests?)$/

export function fileNamesOf({ paths, nodes, fileStarts }: GraphColumns): FileNames {
  const ids = paths.map((path) => formatId(path))
  const stems = paths.map((path, file) => subjectOf(path, nodes.role[fileStarts[file]] === TEST))
  return { ids, positions: new Map(ids.map((id, file) => [id, file])), stems }
}

export function subjectOf(path: string, isTest: boolean): string {
  return isTest ? stemOf(path).replace(TEST_MARKS, '') : stemOf(path)
}

/** `Till` for `Till.ts`, `Till.test.ts`, `test_Till.py`, `TillTest.java` and `Till/mod.rs`. */
export function stemOf(path: string): string {
  const named = path.replace(/\/(index|mod|__init__)(\.test)?\.\w+$/, '')
  return named
    .slice(named.lastIndexOf('/') + 1)
    .replace(/(?<=.)\..*$/, '')
    .replace(/^_*(tests?_|unittest_)|[_-](tests?|spec)$|(?<=.)Tests?$|^_+/g, '')
}
