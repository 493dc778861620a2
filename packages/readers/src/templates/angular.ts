import { blank } from '../findings.js'
import type { Page } from './page.js'

const COMMENT = /<!--[\s\S]*?(?:-->|$)/g
/** The code of `(event)`, `[property]`, `[(model)]` and `*directive`; of `{{ … }}`; and of `@if (…) {` and its like. */
const CODE =
  /\s(?:\([\w.-]{1,60}\)|\[\(?[\w.@-]{1,60}\)?\]|\*\w{1,60})="([^"]{1,2000})"|\{\{([^{}]{1,2000})\}\}|@(?:if|else if|for|switch|case) ?\(([^{}@]{1,500})\)/dg
export const ANGULAR_SIGN = /\s(?:\(\w{1,60}\)|\[\(?[\w.]{1,60}\)?\]|\*ng\w{1,60})="/
/** A string with the pipe that follows it, or a name that is no member, key or pipe. */
const TOKEN =
  /'([^']{0,500})'(\s{0,9}\|\s{0,9}transl(?:ate|oco)\b)?|(?<![\w$]|(?<!this)\.|[^|]\| ?)([a-z_][\w$]{0,99})(?![\w$])(\()?/gi
const KEYWORDS = new Set('let of as track true false null undefined this else then index typeof'.split(' '))

/** Reads what an Angular template uses of its component, which is the class in the file of the same name. */
export function readAngular(page: Page): void {
  for (const match of page.text.replace(COMMENT, (comment) => blank(comment)).matchAll(CODE)) {
    const group = [1, 2, 3].find((each) => match[each] !== undefined) as number
    const [start] = match.indices?.[group] ?? [0]
    for (const { 1: string, 2: pipe, 3: name, 4: call, index } of match[group].matchAll(TOKEN)) {
      if (pipe) page.use('message', string, start + index + 1)
      else if (name && !KEYWORDS.has(name))
        page.use('symbol', `this.${name}`, start + index, { call: call !== undefined })
    }
  }
}
