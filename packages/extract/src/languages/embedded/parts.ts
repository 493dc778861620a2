/** Separates a component's scripts, markup and styles. */
import type { Unwrapped } from '../../lowering/language.js'
import { blank } from '../../syntax/grammar.js'

/** Astro's front matter, a comment, a script or a style. */
const BLOCK =
  /^\s*---[ \t]*\n(?<front>[\s\S]*?\n)??---|<!--[\s\S]*?(?:-->|$)|<(?<tag>script|style)(?<attributes>\s(?:"[^"]{0,2000}"|'[^']{0,2000}'|=>|[^>"']){0,2000})?(?:(?<=\/)>|>(?<content>[\s\S]*?)(?<close><\/\k<tag>\s*>|$))/g
const NOT_CODE = /\btype\s*=\s*["']?(?!module|(text|application)\/(java|type)script)[\w/+]+["'\s]/
/** The value of a plain attribute, unless it is text for people to read. It may be a secret, and is seldom a word. */
const PLAIN_VALUE = /(?<==")(?<=\s(?!v-|slot-scope=|(?:alt|label|placeholder|title)=)[a-z][\w-]{0,40}=")[^"{]*(?=")/g
const BOUND_IN_STYLE = /(?<=v-bind\(['"]?)[\w$.]+/g

/** Each text that it gives is as long as the file, with all else blanked. */
export function separateParts(text: string): Unwrapped {
  const parts: Unwrapped = { code: '' }
  const styleCode: NonNullable<Unwrapped['styleCode']> = []
  let [code, markup, whole] = ['', '', '']
  for (const { 0: block, groups = {}, index } of text.matchAll(BLOCK)) {
    const { front, tag, attributes = '', content = front ?? '', close = front === undefined ? '' : '---' } = groups
    const opening = block.slice(0, block.length - close.length - content.length)
    const isCode = front !== undefined || (tag === 'script' && !NOT_CODE.test(attributes))
    let kept = blank(content)
    for (const { 0: bound, index: offset } of tag === 'style' ? content.matchAll(BOUND_IN_STYLE) : []) {
      kept = kept.slice(0, offset) + bound + kept.slice(offset + bound.length)
      const start = index + opening.length + offset
      styleCode.push({ start, end: start + bound.length })
    }
    const source = tag === 'script' ? /(?<=\ssrc=["'])\.[^"']+/.exec(attributes) : null
    if (source) parts.scriptSource = { path: source[0], start: index + '<script'.length + source.index }
    if (tag === 'script' && /\ssetup\b/.test(attributes)) parts.hasSetup = true
    // The tag itself is markup where its attributes have code.
    const [before, after] = [opening, close].map((part) => (attributes.includes('={') ? part : blank(part)))
    const between = text.slice(markup.length, index)
    code += blank(between + opening) + (isCode ? content : blank(content)) + blank(close)
    markup += between + before + kept + after
    whole += between.replace(PLAIN_VALUE, blank) + before + (isCode ? content : kept) + after
  }
  const rest = text.slice(markup.length)
  whole += rest.replace(PLAIN_VALUE, blank)
  return { ...parts, code: code + blank(rest), markup: markup + rest, whole, styleCode }
}
