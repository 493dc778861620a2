/** Finds where the statements of SQL start and end, without reading those that only hold data. @module */
import { either, QUOTED } from '../tokens.js'

export const SQL_COMMENT = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|(?<!\S)#(?: [^\n]*)?(?![^\n])/

const ROUTINE = /^\w+\s(?:[^\s(;]+\s+){0,8}?(?:function|procedure|proc|trigger|package)\b/i
const BOUNDARY =
  /(?<!\w)(\$\w{0,40}\$)|;|(?<![^\n])(?:go|\/)(?=[ \t]*(?:\n|$))|(?<![^\n])delimiter[ \t]+(\S+)|\b(?:create|alter|insert|copy|begin(?!\s{1,9}tran)|case|end(?:\s{1,9}(?:if|loop|while|repeat|case)\b)?)\b/

/** Whether a backslash escapes a quote depends on the dialect, and backquotes are the sign of one in which it does. */
export function sqlStrings(text: string): RegExp {
  const standard = /(?<=\b[eE])'[^'\\]*(?:\\[\s\S][^'\\]*)*'?|'[^']*'?|"[^"]*"?/
  return either(/`\w+`|\bENGINE ?=/.test(text) && !text.includes("'\\'") ? QUOTED : standard, /`[^`]*`?/)
}

/** The range of each `CREATE` and `ALTER` without its semicolon, and how many characters are in statements that insert. */
export function findDefinitions(text: string): {
  definitions: { start: number; end: number }[]
  insertedLength: number
} {
  const pattern = new RegExp(`(${SQL_COMMENT.source}|${sqlStrings(text).source})|${BOUNDARY.source}`, 'gi')
  const definitions: { start: number; end: number }[] = []
  let insertedLength = 0
  let open: { start: number; defines: boolean; isRoutine: boolean; depth: number } | undefined
  let delimiter = ';'
  const finish = (end: number) => {
    if (open?.defines) definitions.push({ start: open.start, end })
    else if (open) insertedLength += end - open.start
    open = undefined
  }
  const skipPast = (closer: string) => {
    const at = text.indexOf(closer, pattern.lastIndex)
    pattern.lastIndex = at < 0 ? text.length : at + closer.length
  }

  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { 1: skipped, 2: dollarQuote, 3: newDelimiter, index } = match
    if (skipped) continue
    const word = match[0].toLowerCase()
    if (newDelimiter) {
      finish(index)
      delimiter = newDelimiter
    } else if (word === delimiter || word === 'go' || word === '/') {
      if (word === ';' && open && open.depth > 0) continue
      // The rows of `COPY` follow it, unquoted.
      if (/from stdin$/i.test(text.slice(Math.max(0, index - 10), index))) skipPast('\n\\.')
      finish(open?.defines ? index : pattern.lastIndex)
    } else if (dollarQuote) skipPast(dollarQuote)
    else if (/^(?:create|alter|insert|copy)$/.test(word)) {
      // Semicolons are optional in some dialects, so a statement may also start with its line.
      const startsAnother =
        text[index - 1] === '\n' &&
        (open?.isRoutine
          ? word === 'create' && open.depth === 0
          : !/^alter\s+column/i.test(text.slice(index, index + 20)))
      if (open && !startsAnother) continue
      finish(index)
      const defines = word === 'create' || word === 'alter'
      open = { start: index, defines, isRoutine: defines && ROUTINE.test(text.slice(index, index + 200)), depth: 0 }
    } else if (open?.isRoutine) {
      if (word === 'begin' || word === 'case') open.depth++
      else if (/^end(?:\s+case)?$/.test(word)) open.depth = Math.max(0, open.depth - 1)
      if (
        open.depth === 0 &&
        word === 'end' &&
        delimiter !== ';' &&
        text
          .slice(index + 3, index + 20)
          .trimStart()
          .startsWith(delimiter)
      )
        finish(pattern.lastIndex)
    }
  }
  finish(text.length)
  return { definitions, insertedLength }
}
