/** The names in lines of any kind of text. */

const NAME = /[A-Za-z_]\w*(?:-[A-Za-z]\w*)*/g
/** Longer lines are data. */
const LONGEST_LINE = 1000

/** Words that start or qualify an entry in some language, and so never name one. */
const KEYWORDS = new Set(
  `abstract and as async await bool boolean break case catch class const continue def default defer elif else elsif end
  enum export extends false final fn for foreach from func function id if implements import in int interface let message
  new nil none not null number of optional or override package private protected pub public raise readonly repeated
  require return rpc self static str string struct switch this throw true try type undefined use val var void when while
  with yield`.split(/\s+/),
)

export interface Name {
  text: string
  /** The same for `soil_depth`, `soilDepth` and `SOIL-DEPTH`. */
  key: string
  start: number
}

export function namesIn(line: string): Name[] {
  if (line.length > LONGEST_LINE) return []
  const names: Name[] = []
  for (const { 0: text, index: start } of line.matchAll(NAME)) {
    const key = keyFor(text)
    if (key.length > 1 && !KEYWORDS.has(key)) names.push({ text, key, start })
  }
  return names
}

export function keyFor(text: string): string {
  return text.replace(/[_-]/g, '').toLowerCase()
}

export function isCompound(text: string): boolean {
  return /[a-z\d][A-Z]|[A-Za-z\d][_-]+[A-Za-z]/.test(text)
}

export function isImport(line: string): boolean {
  return /^\s*(import|from \S+ import|use|using|export .* from|#include|\} from)\b|\brequire\(/.test(line)
}

export function isComment(line: string): boolean {
  return /^\s*(\/\/|\/?\*|#(\s|$)|--\s|<!--)/.test(line)
}

/** "`a`, `b` and `c`", with a count in place of the later ones. */
export function listNames(names: readonly string[]): string {
  const quoted = names.map((name) => `\`${name}\``)
  const shown = quoted.length > 4 ? [...quoted.slice(0, 3), `${quoted.length - 3} more`] : quoted
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join()
}
