/**
 * `#if` and its kin. Grammars accept them only between whole declarations, and people put them anywhere, so they are
 * blanked before parsing. Every branch is kept, unless it is a fragment that a default build leaves out.
 *
 * @module
 */
import { blank } from './grammar.js'

/** Whether a flag is set. `defined` has those that the file itself has set so far. */
export type FlagTest = (flag: string, defined: ReadonlySet<string>) => boolean

export interface Branches {
  code: string
  /** The offsets of the branches that a default build leaves out. */
  inactive: [start: number, end: number][]
}

interface Branch {
  start: number
  isActive: boolean
  /** It, or an earlier branch of its `#if`, is active. */
  isTaken: boolean
}

const DIRECTIVE = /^[ \t]*#[ \t]*(if|ifdef|ifndef|elif|elseif|else|endif|define)\b((?:\\\n|.)*)/gm
const NOT_CODE = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|^[ \t]*#(?:\\\n|.)*/gm
/** How far back the end of the previous statement is looked for. */
const LOOK_BACK = 2000

/** With `terminated`, statements end in `;` or `}`, which is how a fragment is told from a whole. */
export function resolveDirectives(text: string, isSet: FlagTest, terminated = true): Branches {
  const hidden: [number, number][] = []
  const inactive: Branches['inactive'] = []
  const open: Branch[] = []
  const defined = new Set<string>()
  for (const { 0: whole, 1: keyword, 2: rest, index } of text.matchAll(DIRECTIVE)) {
    if (keyword === 'define') {
      if (open.every(({ isActive }) => isActive)) defined.add(/\w+/.exec(rest)?.[0] ?? '')
      continue
    }
    // A comment that starts on this line may go on below it.
    const end = index + whole.replace(/\/\*(?!.*\*\/).*$/, '').length
    hidden.push([index, end])
    const before = keyword.startsWith('if') ? undefined : open.pop()
    if (before && !before.isActive)
      (isWhole(text, before.start, index, terminated) ? inactive : hidden).push([before.start, index])
    if (keyword === 'endif') continue
    const test = (flag: string): boolean => isSet(flag, defined)
    const isActive = !before?.isTaken && (keyword === 'else' || holds(rest, test) !== (keyword === 'ifndef'))
    open.push({ start: end, isActive, isTaken: isActive || before?.isTaken === true })
  }
  let code = ''
  for (const [start, end] of hidden.sort(([a], [b]) => a - b))
    if (end > code.length) code += text.slice(code.length, start) + blank(text.slice(Math.max(start, code.length), end))
  return { code: code + text.slice(code.length), inactive }
}

function isWhole(text: string, start: number, end: number, terminated: boolean): boolean {
  const code = text.slice(start, end).replace(NOT_CODE, ' ').trim()
  let depth = 0
  for (const [bracket] of code.matchAll(/[(){}]/g)) {
    depth += bracket === '(' || bracket === '{' ? 1 : -1
    if (depth < 0) return false
  }
  if (depth !== 0 || !terminated || code === '') return depth === 0
  const before = text
    .slice(Math.max(0, start - LOOK_BACK), start)
    .replace(NOT_CODE, ' ')
    .trimEnd()
  const isList = /,$/.test(code) && /[{,]$/.test(before) && !isInParentheses(before)
  return isList || (/[;}]$/.test(code) && !/^(else\b|;|=>)/.test(code) && !/[,()=]$|\belse$/.test(before.slice(-6)))
}

/** Two branches of a list of parameters or arguments are alternatives, where those of an enum add up. */
function isInParentheses(before: string): boolean {
  for (let at = before.length - 1, depth = 0; at >= 0; at--) {
    if (')}'.includes(before[at])) depth++
    else if ('({'.includes(before[at]) && depth-- === 0) return before[at] === '('
  }
  return false
}

/** Of a comparison, only its first flag counts. Brackets are read from the inside out. */
function holds(condition: string, isSet: (flag: string) => boolean): boolean {
  const flat = (terms: string): boolean =>
    terms.split('||').some((option) =>
      option.split('&&').every((term) => {
        const flag = /\w+/.exec(term)?.[0] ?? '0'
        return (/^\d/.test(flag) ? flag !== '0' : isSet(flag)) !== /^\s*!/.test(term)
      }),
    )
  let rest = condition
    .replace(/\/[/*].*/s, '')
    .replace(/\bdefined\b/g, '')
    .slice(0, LOOK_BACK)
  for (let last = ''; last !== rest; ) {
    last = rest
    rest = rest.replace(/(\w*)\(([^()]*)\)/g, (_, name, inner) => name || ` ${Number(flat(inner))} `)
  }
  return flat(rest)
}
