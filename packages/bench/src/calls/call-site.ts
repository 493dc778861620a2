import { CodemapError } from '@codemap/sdk'
import { checkCall } from '@codemap/sdk/internal'

/** One call, and where a compiler says that it leads. */
export interface CallSite {
  file: string
  /** The line of its name token. The call may start earlier, on `startLine`. */
  line: number
  startLine: number
  name: string
  /** `inside` the files being judged; `outside` them; a `local` or function value; or `unknown` to the compiler. */
  reach: 'inside' | 'outside' | 'local' | 'unknown'
  /** Any of these is right. */
  declarations: { file: string; line: number }[]
  /** How it is written: `bare` has no receiver, and `jsx` is not scored. */
  form: string
  /** What it calls: `ctor` is a constructor. */
  kind: string
}

const REACHES = new Map<string, CallSite['reach']>([
  ['-', 'outside'],
  ['~', 'local'],
  ['?', 'unknown'],
])

/**
 * Reads a truth file: tab-separated rows of file, line, name, target file, target line, first line, form and kind.
 * Alternatives are joined by `|`; a target of `-` is outside, `~` local and `?` unknown; `#` starts a comment.
 */
export function parseCallTruth(text: string): CallSite[] {
  checkCall('parseCallTruth', { text })
  return text
    .replace(/^\ufeff/, '')
    .split(/\r?\n/)
    .flatMap((row, index) => {
      if (row.trim() === '' || row.startsWith('#')) return []
      const [file, line, name, target, lines = '', startLine = line, form = '', kind = ''] = row.split('\t')
      if (target === undefined || !/^\d+$/.test(line)) {
        throw new CodemapError(
          'invalid-argument',
          `line ${index + 1} of the truth is not "file, line, name, target, ..."; separate its columns with tabs`,
        )
      }
      const reach = REACHES.get(target) ?? 'inside'
      const files = reach === 'local' ? [file] : target.split('|')
      const declarations =
        lines === ''
          ? []
          : lines.split('|').map((at, position) => ({ file: files[position] ?? files[0], line: Number(at) }))
      return { file, line: Number(line), startLine: Number(startLine), name, reach, declarations, form, kind }
    })
}
