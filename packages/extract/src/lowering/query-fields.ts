/** The fields that a call on a model's class names: `Bed(depth=1)`, `Bed.objects.filter(depth__gt=1)`, `Bed::where('depth')`. */
import type { ReferenceFact } from '@codemap/core'
import { Cue, hashText, lowerBound } from '@codemap/core/internal'
import type { SourceText } from '../syntax/source-text.js'

/** In other languages a field is named as a member, which the resolver follows. */
const LANGUAGES = ['python', 'ruby', 'php', 'typescript', 'tsx', 'javascript']
const QUERY =
  /^(filter|exclude|get$|get_or|create|update|where|find|first|order|values|only|defer|count|build|new$|delete|destroy|upsert|pluck|exists)/
/** A bracket, a keyword or a key, or a string that is one name. */
const TOKEN = /[()]|(?<=[(,{]\s{0,40})(?:([a-z]\w*)(?==(?![=>])|:(?!:))|["':]-?([a-z]\w*)(?=["',)]))/g
const LONGEST_CALL = 2000

/** Adds rows of `StringRow`. `prose` has the bounds of the file's strings and comments. */
export function addQueryFields(
  rows: number[],
  source: SourceText,
  file: { language: string; references: ReferenceFact[]; starts: number[]; prose: number[] },
): void {
  const { language, references, starts, prose } = file
  for (const [index, { kind, name, receiver, owner = -1 }] of LANGUAGES.includes(language)
    ? references.entries()
    : []) {
    if (kind !== 'call' && kind !== 'construct') continue
    const model = receiver === undefined ? name : QUERY.test(name) ? modelIn(receiver) : undefined
    const open = starts[index] + name.length
    // Django's `Q(depth__gt=1)` and `queryset.filter(…)` name no model, which is then that of the class around them.
    const isUnnamed = model === 'Q' || (model !== undefined && /^(queryset|qs)$/.test(model))
    if (model === undefined || source.text[open] !== '(' || !(isUnnamed || /^[A-Z][a-zA-Z\d]+$/.test(model))) continue
    let depth = 0
    for (const { 0: token, 1: keyword, 2: string, index: offset } of source.text
      .slice(open, open + LONGEST_CALL)
      .matchAll(TOKEN)) {
      const field = keyword ?? string
      const isProse = lowerBound(prose, open + offset + 1) % 2 === 1
      if (field === undefined && !isProse) depth += token === '(' ? 1 : -1
      if (depth === 0) break
      // A constructor's strings are values.
      if (field === undefined || depth > 1 || (keyword ? isProse : receiver === undefined)) continue
      const { line, column } = source.positionAt(open + offset + token.length - field.length)
      rows.push(hashText(field.split('__')[0]), isUnnamed ? 0 : hashText(model), line, column, owner + 1, Cue.field)
    }
  }
}

/** `Bed` for `Bed.objects`, and for Prisma's `prisma.bed`. */
function modelIn(receiver: string): string | undefined {
  const [, initial, rest] = /\b(?:prisma\w*|db|tx)(?:\.client)?\.([a-z])(\w*)$/.exec(receiver) ?? []
  return initial ? initial.toUpperCase() + rest : /^\w*/.exec(receiver)?.[0]
}
