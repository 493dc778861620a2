/** The requests that a page's own scripts send. The scripts are not parsed, so only the usual senders count. */
import type { Element } from '../markup.js'
import { noteUrl } from './html.js'
import { COMPUTED, type Page } from './page.js'

/** A call, up to its URL: the first argument, or the `url` of an object. */
const SENDER =
  /(?<![\w$])(?:fetch|axios|(?:axios|\$|jQuery)\.(?:ajax|getJSON|(get|post|put|patch|delete)))\(\s{0,40}(?:\{[^{}]{0,200}?\burl:\s{0,9})?/g
/** A string, or anything else in a sum. */
const TERM = /\s*(?:(["'`])((?:(?!\1).){0,200})\1|(?:[\w$.[\]]|\([^()]{0,100}\)){1,100})\s*(\+?)/y
const METHOD = /\b(?:method|type):\s*["'](get|post|put|patch|delete)["']/i
const LONGEST_CALL = 400

export function readScriptRequests(page: Page, elements: Element[]): void {
  for (const { name, text } of elements) {
    if (name.toLowerCase() !== 'script' || !text) continue
    const calls = [...text.value.matchAll(SENDER)]
    for (const [rank, { 0: head, 1: verb, index }] of calls.entries()) {
      if (/(^|\s)\/\/.*$/.test(text.value.slice(Math.max(0, index - 100), index))) continue
      const call = text.value.slice(index, Math.min(index + LONGEST_CALL, calls[rank + 1]?.index ?? Infinity))
      const method = (verb ?? METHOD.exec(call)?.[1] ?? 'GET').toUpperCase()
      const [url, length] = sumAt(call, head.length)
      const at = text.at + index + head.length
      const isNamed = method !== 'GET' && page.qualify('route', `${method} `, at, at + length)
      if (!isNamed && url.startsWith('/')) noteUrl(page, url, at, method, false)
    }
  }
}

/** The text of a sum of strings and other values, and its length as it is written. */
function sumAt(code: string, start: number): [text: string, length: number] {
  let [text, end] = ['', start]
  TERM.lastIndex = start
  for (let term = TERM.exec(code); term; term = term[3] ? TERM.exec(code) : null) {
    text += term[2]?.replace(/\$\{[^}]*\}/g, COMPUTED) ?? COMPUTED
    end = TERM.lastIndex
  }
  return [text, end - start]
}
