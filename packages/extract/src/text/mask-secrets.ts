/**
 * Takes the values of secret-looking keys out of settings files, before they are read and before they are shown. It goes
 * by lines and not by a parser, so that it works on a damaged file too. Every line keeps its number.
 *
 * @module
 */

/** A plain scalar in every format of settings, so a masked file still parses. */
const MASK = '••••'

const SETTINGS =
  /(^|[/.])(env|envrc|flaskenv|npmrc|pypirc|netrc|Dockerfile|Containerfile|credentials)([.-][^/]*)?$|\.(ya?ml|jsonc?|json5|toml|ini|cfg|cnf|conf|config|properties|xml|plist|tfvars|tf)(\.(example|sample|dist|template|tmpl|j2|erb))?$/i
/** Code that holds settings. Only its quoted values are masked. */
const SETTINGS_CODE =
  /(^|[/_.-])(settings|config|configuration|secrets|credentials)([_.-][^/]*)?(\/[^/]+)?\.(py|rb|php|[cm]?[jt]s|exs|sh)$/i
/** There `password` is the key of a label, or the name of a package. */
const NOT_SETTINGS =
  /(^|\/)(locales?|langs?|languages|i18n|l10n|translations?|values[\w-]*)\/|(^|\/)(messages[\w-]*\.properties|package\.json|composer\.json)$|[.-]lock\.\w+$/i

const SECRET_WORD = /pass|pwd|secret|token|credential|key|salt|dsn|auth/i
/** The last words of a key. `token_url` and `password_min_length` are about a secret, and are none. */
const SECRET_NAME =
  /(^|_)(pass|\w*(password|passwd|passphrase|secret|token|apikey)s?|pwd|credentials?|salt|dsn|auth|authorization|(api|access|private|signing|secret|encryption|master|app|license|client|auth|session|jwt|ssh|account)_key(_base|_id)?)(_(hash|value|prod|dev|test|\d+))?$/
/** A key, what joins it to its value, and the value: in quotes, or else to the end of the line. */
const PAIR = /(?<![\w.-])([\w.-]{1,100})(["']?\]?[ \t]*(?:=>|[:=])[ \t]*)/g
const QUOTED = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*'/y
const IN_MARKUP =
  /(<([\w.:-]{1,100})(?: [^<>\n]{0,200})?>)([^<\n]+)(?=<\/)|((?:key|name)="([^"\n]{1,100})"[ \t]+value=")([^"\n]+)/g
const IN_URL = /(:\/\/[^\s:/@"']{0,100}:)([^\s/@"']{1,200})(?=@)/g
const IN_CONNECTION = /(;[ \t]*(?:password|pwd)=)([^;"'\n]+)/gi
/** No value, or one that only says where the value is. */
const HARMLESS =
  /^(|true|false|null|nil|none|yes|no|~|[[{(]+[\]})]*,?|\$\{\{?[^:}]*\}\}?|\$\w+|\{\{.*\}\}|<%.*%>|%\w*\(.*\)s?%?)$/i

/** The text of a file as it may be stored and shown. Files that hold no settings are given back as they are. */
export function maskSecrets(path: string, text: string): string {
  if (!holdsSettings(path)) return text
  // Where strings must be quoted, a value with no quotes is a number or code.
  const quotedOnly = SETTINGS_CODE.test(path) || /\.(json[c5]?|toml|tf)$/i.test(path)
  const lines = text.split('\n')
  for (let index = 0; index < lines.length; index++) {
    if (lines[index].includes('://'))
      lines[index] = lines[index].replace(IN_URL, (_, lead, value) => lead + masked(value))
    if (!SECRET_WORD.test(lines[index])) continue
    // As in Kubernetes: `- name: DB_PASSWORD`, and on the next line `value: …`.
    const [, named] = /^\s*(?:- )?"?name"?:\s*["']?([\w.-]+)["']?,?\s*$/.exec(lines[index]) ?? []
    if (named && isSecretName(named) && /^\s*"?value"?:/.test(lines[index + 1] ?? ''))
      maskPairs(lines, index + 1, quotedOnly, () => true)
    lines[index] = lines[index]
      .replace(IN_CONNECTION, (_, lead, value) => lead + masked(value))
      .replace(IN_MARKUP, (whole, tag, name, content, lead, key, value) =>
        isSecretName(name ?? key) ? (tag ?? lead) + masked(content ?? value) : whole,
      )
      .replace(/^(\s*ENV\s+(\w+)\s+)([^=]+)$/, (whole, lead, name, value) =>
        isSecretName(name) ? lead + masked(value) : whole,
      )
    maskPairs(lines, index, quotedOnly, isSecretName)
  }
  return lines.join('\n')
}

export function holdsSettings(path: string): boolean {
  return (SETTINGS.test(path) || SETTINGS_CODE.test(path)) && !NOT_SETTINGS.test(path)
}

/** Whether a string that follows this text is being assigned to a name such as `password`. */
export function isSecretAssignment(before: string): boolean {
  const [, name] = (SECRET_WORD.test(before) && /([\w.-]+)["']?\]?[ \t]*(?:=>|:?=|:)[ \t]*$/.exec(before)) || []
  return name !== undefined && isSecretName(name)
}

function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])|[.:-]/g, '_').toLowerCase())
}

function masked(value: string): string {
  return HARMLESS.test(value.trim()) ? value : MASK
}

function maskPairs(lines: string[], index: number, quotedOnly: boolean, isSecret: (name: string) => boolean): void {
  const line = lines[index]
  let [result, done] = ['', 0]
  for (const { 0: lead, 1: name, index: start } of line.matchAll(PAIR)) {
    if (start < done || !isSecret(name)) continue
    const at = start + lead.length
    const rest = line.slice(at)
    QUOTED.lastIndex = at
    const [quoted] = (/^("""|''')/.test(rest) ? undefined : QUOTED.exec(line)) ?? []
    if (quoted) {
      result += line.slice(done, at + 1) + masked(quoted.slice(1, -1))
      done = at + quoted.length - 1
    } else if (/^["']/.test(rest)) {
      lines[index] = result + line.slice(done, at) + maskOpenString(lines, index, rest)
      return
    } else if (!quotedOnly) {
      const isBlock = /^[|>][+-]?\d?\s*$/.test(rest)
      if (isBlock) maskIndented(lines, index)
      // In a list of `- "NAME=value"` or `{ name: value }`, what closes the entry is no part of the value.
      const isEnclosed = /["'{][^"'}]*$/.test(line.slice(0, start))
      const length = isBlock ? 0 : isEnclosed ? rest.search(/["',}]|$/) : rest.search(/\s+\\$|$/)
      result += line.slice(done, at) + masked(rest.slice(0, length))
      done = at + length
    }
  }
  lines[index] = result + line.slice(done)
}

/** Masks a string that may go on over several lines, and gives what is left of its first. */
function maskOpenString(lines: string[], index: number, start: string): string {
  const quote = /^("""|''')/.exec(start)?.[0] ?? start[0]
  const closing = start.indexOf(quote, quote.length)
  if (closing >= 0) return quote + MASK + start.slice(closing)
  for (let next = index + 1; next < lines.length; next++) {
    const end = lines[next].indexOf(quote)
    lines[next] = ` ${MASK}${end < 0 ? '' : lines[next].slice(end)}`
    if (end >= 0) break
  }
  return quote + MASK
}

function maskIndented(lines: string[], index: number): void {
  const depth = lines[index].search(/[^\s-]/)
  for (let next = index + 1; next < lines.length; next++) {
    const indent = lines[next].search(/\S/)
    if (indent >= 0 && indent <= depth) break
    if (indent >= 0) lines[next] = lines[next].slice(0, indent) + MASK
  }
}
