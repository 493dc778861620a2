/**
 * Splits a component's markup into tags and pieces of code. An HTML parser will not do: Svelte and Astro put code in
 * braces anywhere, with quotes and angle brackets of its own.
 *
 * @module
 */

/** Offsets in the file. */
export interface Span {
  start: number
  end: number
}

export interface Attribute {
  /** Empty for `{name}` and `{...rest}`. */
  name: string
  start: number
  /** Without its quotes. */
  value?: Span
  /** What stands in braces in its value, where braces hold code. */
  code: Span[]
}

export interface Tag {
  kind: 'tag'
  name: string
  start: number
  attributes: Attribute[]
  /** No closing tag follows. */
  isEmpty: boolean
}

export type Piece = Tag | { kind: 'end'; name: string } | ({ kind: 'code' } & Span)

const VOID_ELEMENT = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/
/** A quote after a letter is an apostrophe, and `//` after a colon is part of an address. */
const BRACE_OR_LITERAL = /(?<!\w)(["'])(?:\\.|(?!\1)[^\\\n]){0,2000}\1|\/\*[\s\S]{0,2000}?\*\/|(?<=\s)\/\/.*|[{}]/g

/** `delimiter` is what starts code. With `{`, attributes may hold code too. */
export function* scanMarkup(text: string, delimiter: '{' | '{{'): Iterable<Piece> {
  const next = delimiter === '{' ? /<(\/?)([A-Za-z][\w.:$-]*)|\{/g : /<(\/?)([A-Za-z][\w.:$-]*)|\{\{/g
  for (let match = next.exec(text); match; match = next.exec(text)) {
    const { 1: slash, 2: name, index } = match
    if (name === undefined) {
      const end = delimiter === '{' ? closingBrace(text, index) : text.indexOf('}}', index)
      if (end < 0) return
      yield { kind: 'code', start: index + delimiter.length, end }
      next.lastIndex = end + delimiter.length
    } else if (slash) {
      yield { kind: 'end', name }
    } else {
      const { attributes, end } = readAttributes(text, next.lastIndex, '>', delimiter === '{')
      const isEmpty = text[end - 1] === '/' || VOID_ELEMENT.test(name)
      yield { kind: 'tag', name, start: index + 1, attributes, isEmpty }
      next.lastIndex = end
    }
  }
}

/** The same for Pug, in which a line starts with its tag and an element ends with its indentation. */
export function* scanPug(text: string, start: number, end: number): Iterable<Piece> {
  const open: { name: string; indent: number }[] = []
  const next = /^([ \t]*)([A-Za-z][\w-]*|(?=[.#]\w))[\w.#-]*(\()?|\{\{(.{1,2000}?)\}\}/gm
  next.lastIndex = start
  for (let match = next.exec(text); match && match.index < end; match = next.exec(text)) {
    const { 1: spaces, 2: written, 3: parenthesis, 4: code, index } = match
    if (code !== undefined) {
      yield { kind: 'code', start: index + 2, end: index + 2 + code.length }
      continue
    }
    while ((open.at(-1)?.indent ?? -1) >= spaces.length) yield { kind: 'end', name: open.pop()?.name ?? '' }
    const name = written || 'div'
    const list = parenthesis ? readAttributes(text, next.lastIndex, ')', false) : undefined
    open.push({ name, indent: spaces.length })
    yield { kind: 'tag', name, start: index + spaces.length, attributes: list?.attributes ?? [], isEmpty: false }
    if (list) next.lastIndex = list.end
  }
}

/** Reads up to `closer`, whose offset is `end`. */
function readAttributes(
  text: string,
  from: number,
  closer: '>' | ')',
  hasBraces: boolean,
): { attributes: Attribute[]; end: number } {
  const attributes: Attribute[] = []
  const next = closer === '>' ? />|\{|([^\s"'<>/={]+)(\s*=\s*)?/g : /\)|([^\s"'(),=]+)(\s*=\s*)?/g
  next.lastIndex = from
  for (let match = next.exec(text); match; match = next.exec(text)) {
    const { 0: whole, 1: name = '', 2: equals, index } = match
    if (whole === closer) return { attributes, end: index }
    const attribute: Attribute = { name, start: index, code: [] }
    attributes.push(attribute)
    if (equals || (whole === '{' && hasBraces))
      next.lastIndex = readValue(text, equals ? next.lastIndex : index, attribute, hasBraces)
  }
  return { attributes, end: text.length }
}

/** Fills in the value that starts at `from`, and gives the offset after it. */
function readValue(text: string, from: number, attribute: Attribute, hasBraces: boolean): number {
  const quote = /["'`]/.test(text.charAt(from)) ? text[from] : undefined
  const start = quote ? from + 1 : from
  let end = start
  for (; end < text.length && (quote ? text[end] !== quote : !/[\s>)]/.test(text[end])); end++) {
    if (!hasBraces || text[end] !== '{') continue
    const closing = closingBrace(text, end)
    if (closing < 0) return text.length
    attribute.code.push({ start: end + 1, end: closing })
    end = closing
  }
  attribute.value = { start, end }
  return quote ? end + 1 : end
}

function closingBrace(text: string, opening: number): number {
  let depth = 0
  BRACE_OR_LITERAL.lastIndex = opening
  for (let match = BRACE_OR_LITERAL.exec(text); match; match = BRACE_OR_LITERAL.exec(text)) {
    if (match[0] === '{') depth++
    else if (match[0] === '}' && --depth === 0) return match.index
  }
  return -1
}
