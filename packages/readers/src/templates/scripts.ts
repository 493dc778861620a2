/** The functions that a page calls from its own scripts and handlers, and that another script must have made global. */
import type { Element } from '../markup.js'
import { wordSet } from '../tokens.js'
import type { Page } from './page.js'

/** A comment or a string, which is passed over; a declaration; or a call of a bare name. */
const PIECES =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(["'`])(?:\\[\s\S]|(?!\1)[^\\]){0,2000}\1?|\b(?:function|const|let|var|class)\s{1,9}([\w$]+)|(?<![\w$.])([A-Za-z_$][\w$]*)(?=\()/g
const BUILT_IN = wordSet(`if for while switch catch function return async import super alert confirm prompt fetch
  setTimeout setInterval clearTimeout clearInterval parseInt parseFloat isNaN encodeURIComponent decodeURIComponent
  addEventListener requestAnimationFrame getComputedStyle $ jQuery`)

export function readScripts(page: Page, elements: Element[]): void {
  const scripts = elements.flatMap(({ name, attributes, text }) => {
    const handlers = [...attributes].flatMap(([key, value]) => (/^on[a-z]+$/.test(key) ? value : []))
    // A module imports what it calls, and a script of any other type is data.
    const isClassic = name.toLowerCase() === 'script' && /^$|javascript/.test(attributes.get('type')?.value ?? '')
    return isClassic && text ? [...handlers, text] : handlers
  })
  const declared = new Set<string>()
  const calls: { name: string; at: number }[] = []
  for (const { value, at } of scripts)
    for (const { 2: own, 3: name, index } of value.matchAll(PIECES)) {
      if (own) declared.add(own)
      else if (name && !BUILT_IN.has(name)) calls.push({ name, at: at + index })
    }
  for (const { name, at } of calls)
    if (!declared.has(name)) page.use('symbol', name, at, { call: true, languages: ['javascript', 'typescript'] })
}
