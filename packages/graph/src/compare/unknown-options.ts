/** Options and attributes that new code passes to a function which has never heard of them. The graph has no such keys. */
import type { Finding } from '@codemap/core'
import { tokensOf } from '@codemap/core/internal'
import type { Comparison } from './comparison.js'
import { quote } from './fate.js'
import type { Use } from './side.js'

const LONGEST_CALL = 40
/** An arrow, a bracket, a string, or a name that is given a value. */
const PART = /[-=]>|\/?>|[()[\]{}]|"[^"\n]*"|'[^'\n]*'|(?<=[\s{,(:@])[A-Za-z_][\w-]*(?=:\s|=[^=>])/g

export function findUnknownOptions(comparison: Comparison): Finding[] {
  const { before, after, edited } = comparison
  const earlierWords = new Map<string, Set<string>>()
  const findings = new Map<string, Finding>()
  for (const { now } of comparison.uses) {
    const [callee] = now.isCall && !now.guessed && edited.has(now.file) ? now.targets : []
    if (!callee || callee.file === now.file) continue
    const old = earlierWords.get(now.file) ?? new Set(before.linesOf(now.file).flatMap(tokensOf))
    earlierWords.set(now.file, old)
    const keys = keysPassedBy(now, after.linesOf(now.file))
    const fresh = keys.filter((key) => !tokensOf(key).every((word) => old.has(word)))
    if (fresh.length === 0) continue
    const isKnownToIt = (key: string): boolean => after.filesWith(key).includes(callee.file)
    // A function that takes any keys, as a logger does, has none of them in its file.
    if (keys.filter(isKnownToIt).length < keys.length / 2) continue
    for (const key of fresh) {
      const isKnown = before.filesWith(key).length > 0 || isKnownToIt(key)
      if (isKnown || after.graph.symbolsNamed(key).some(({ file }) => file !== now.file)) continue
      const message = `${quote(callee)} has no \`${key}\`, which ${now.file}:${now.line} passes`
      const cause = { file: now.file, line: now.line }
      findings.set(`${callee.id} ${key}`, {
        kind: 'missing',
        file: callee.file,
        line: callee.line ?? 1,
        message,
        cause,
      })
    }
  }
  return [...findings.values()]
}

/** The attributes of an element, or the keys of the objects that are a call's own arguments. */
function keysPassedBy({ line, column, name }: Use, lines: readonly string[]): string[] {
  const isElement = lines[line - 1]?.[column - 1] === '<'
  const text = lines
    .slice(line - 1, line + LONGEST_CALL)
    .join('\n')
    .slice(column + name.length)
  if (!isElement && text[0] !== '(') return []
  const keys: string[] = []
  let open = ''
  for (const [part] of text.matchAll(PART)) {
    if ('([{'.includes(part)) open += part
    else if (')]}'.includes(part)) open = open.slice(0, -1)
    else if (/^\w/.test(part) && open === (isElement ? '' : '({')) keys.push(part)
    if (open === '' && (!isElement || part === '>' || part === '/>')) break
  }
  return keys
}
