/** Strings that may be keys, as hashes. Their text is never kept, since any of them may be a secret. */
import { barePath, Cue, checkHash, dottedName, hashText } from '@codemap/core/internal'

const [SHORTEST, LONGEST] = [2, 200]
/** `shop.cli.main`, `shop.cli:main` or `App\Jobs\Sweep`, but not `os.path`, which is too like a file or a message. */
const QUALIFIED = /^\\?[a-z_]\w*(?:(?:[.\\]+[a-z_]\w*){2,}(?:(?:::?|@)\w+)?|(?:\.\w+)*(?<=\.\w+):[a-z_]\w*)$/i

/** Adds the rows of `StringRow` for one string. */
export function addStringRows(
  rows: number[],
  value: string,
  { line, column }: { line: number; column: number },
  node: number,
  cues = 0,
): void {
  if (!mayBeKey(value)) return
  const key = barePath(value)
  const start = value.startsWith('.') ? Cue.relative : value.startsWith('/') ? Cue.absolute : 0
  rows.push(hashText(key), checkHash(key), line, column, node, cues | start)
  if (!QUALIFIED.test(value)) return
  const name = dottedName(value)
  rows.push(hashText(name.slice(name.lastIndexOf('.') + 1)), checkHash(name), line, column, node, cues | Cue.dotted)
}

export function mayBeKey(value: string): boolean {
  return value.length >= SHORTEST && value.length <= LONGEST && !value.includes('\n')
}
