/** Tells which values may name something else in the repository. @module */
import type { Findings } from './findings.js'

const LONGEST_NAME = 300

/** The file or route that a URL names, without its query and fragment, unless it leads to another host or nowhere. */
export function localTarget(url: string): string | undefined {
  if (url.length > LONGEST_NAME || /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(url.trim())) return undefined
  return url.trim().split(/[?#]/, 1)[0] || undefined
}

export const hasFileEnding = (path: string): boolean => /\.[a-z][a-z\d]{0,10}$/i.test(path)

/** Whether a value has the form of `src/till.ts`, `shop.cli:main`, `App\Till` or `com.shop.Till`. */
export function looksLikeName(value: string): boolean {
  if (value.length > LONGEST_NAME || value.includes('://') || /\w@\w/.test(value)) return false
  return /^[\w@.~/\\][\w@./\\:$-]*$/.test(value) && /[\w.](?:[./\\]|::|\\\\)[A-Za-z_]/.test(value)
}

/** `shop.cli:main` and `App\Till` as the dotted keys of symbols. */
export const toDotted = (name: string): string =>
  name
    .split(/[.:\\$]/)
    .filter(Boolean)
    .join('.')

/** Notes each `${NAME}` in a range as the use of a setting. `$${NAME}` is an escape. */
export function noteVariables(findings: Findings, start: number, end: number): void {
  const written = findings.text.slice(start, end)
  for (const match of written.matchAll(/(?<![$\\])\$\{(?:env[.:])?([A-Za-z_][\w.]*(?:-[a-z][\w.]*)*)(?=[}:?+-])/g)) {
    // In the shell, `${NAME-default}` has a default; in Spring, `${app.max-size}` is one name.
    const name = /^[A-Z\d_]+-/.test(match[1]) ? match[1].split('-')[0] : match[1]
    findings.use('setting', name, start + match.index + match[0].length - match[1].length)
  }
}

/** Notes a value that may be a path or a qualified name. One that is `known` to name code is the use of a symbol. */
export function noteValue(findings: Findings, value: string, at: number, known = false): void {
  if (known && value.length <= LONGEST_NAME && /^[A-Za-z_\\][\w$]*[.:\\][\w.:$\\]+$/.test(value))
    findings.use('symbol', toDotted(value), at)
  // A volume is written `./data:/var/data`.
  else if (looksLikeName(value)) findings.use(undefined, value.startsWith('./') ? value.split(':', 1)[0] : value, at)
}
