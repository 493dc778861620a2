/** Where a source file's strings and comments are, and which strings may name a file, a setting, a message or a symbol. */
import type { ReferenceFact } from '@codemap/core'
import { Cue, type SourceStrings } from '@codemap/core/internal'
import type { SyntaxTree } from '../syntax/parse.js'
import type { SourceText } from '../syntax/source-text.js'
import { isSecretAssignment } from '../text/mask-secrets.js'
import { addStringRows, mayBeKey } from '../text/string-rows.js'
import type { SymbolDraft } from './draft.js'
import { addQueryFields } from './query-fields.js'

/** Its prefix, its quote, and what is between the quotes. */
const LITERAL = /^([A-Za-z@]{0,2})(["'`])(.*)\2$/
/** The call, index or name that a string follows. */
const LEAD = /(?<![\w$.])([\w$.]+)[\s([{=:>]+$/
const LOOK_BACK = 48
const CUES: [RegExp, number][] = [
  [/(^|\.)(\$?tc?|_{1,2}|tr|(d?[np]{0,2}|u)gettext\w*|trans(late|_choice)?|getMessage|i18nKey)$/, Cue.message],
  [
    /(^|[._])(get_?)?(env|environ(ment)?(\.get)?|ENV(\.fetch)?|config|settings?|property)$|Getenv$|LookupEnv$|Variable$/i,
    Cue.setting,
  ],
  [/render|view|templ|tmpl|partial|layout|include/i, Cue.path],
]
/** Settings that are read as members, and so are no strings. */
const SETTING_READ = /\b(?:env|settings)\.([A-Z][A-Z\d_]+)\b/g

export function finishStrings(
  source: SourceText,
  sorted: SymbolDraft[],
  tree: SyntaxTree,
  uses: { language: string; references: ReferenceFact[]; starts: number[] },
): SourceStrings {
  const { text } = source
  const found: { start: number; value: string; cues: number }[] = []
  for (const { start, end } of tree.strings) {
    const literal = text.slice(start, end)
    const [, prefix, , body] = (mayBeKey(literal) && LITERAL.exec(literal)) || []
    if (body === undefined) continue
    const before = text.slice(Math.max(0, start - LOOK_BACK), start)
    if (isSecretAssignment(before)) continue
    const value = body.includes('\\') ? body.replace(/\\(["'\\])/g, '$1') : body
    found.push({ start: start + prefix.length + 1, value, cues: cuesIn(before) })
  }
  let comment = 0
  for (const { 0: whole, 1: value, index } of text.matchAll(SETTING_READ)) {
    while (tree.comments[comment]?.end <= index) comment++
    const isComment = tree.comments[comment]?.start <= index
    if (!isComment) found.push({ start: index + whole.length - value.length, value, cues: Cue.setting })
  }
  const keys: number[] = []
  const open: number[] = []
  let next = 0
  for (const { start, value, cues } of found.sort((a, b) => a.start - b.start)) {
    for (; next < sorted.length && sorted[next].start <= start; next++) open.push(next)
    while (open.length > 0 && sorted[open[open.length - 1]].end <= start) open.pop()
    addStringRows(keys, value, source.positionAt(start), (open.at(-1) ?? -1) + 1, cues)
  }
  const prose = proseIn(tree)
  addQueryFields(keys, source, { ...uses, prose })
  return { keys, prose }
}

function cuesIn(before: string): number {
  const name = /[([{=:>]\s*$|\w $/.test(before.slice(-12)) ? LEAD.exec(before)?.[1] : undefined
  return name === undefined ? 0 : (CUES.find(([pattern]) => pattern.test(name))?.[1] ?? 0)
}

function proseIn({ strings, comments }: SyntaxTree): number[] {
  const bounds: number[] = []
  for (const { start, end } of [...strings, ...comments].sort((a, b) => a.start - b.start))
    if (start >= (bounds.at(-1) ?? 0)) bounds.push(start, end)
  return bounds
}
