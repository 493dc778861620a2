import { Tokenizer } from 'htmlparser2'
import { wordSet } from './tokens.js'

export interface Attribute {
  value: string
  /** Where its value starts. */
  at: number
}

export interface Element {
  /** As written. */
  name: string
  start: number
  end: number
  attributes: Map<string, Attribute>
  /** The first text in it that is not blank. */
  text?: Attribute
  parent?: Element
  children: Element[]
  closed: boolean
}

const VOID = wordSet('area base br col embed hr img input link meta param source track wbr')

/**
 * The elements of HTML or XML in the order of their start tags, with the offsets of their attributes. One that is never
 * closed ends with its start tag. In HTML, the names of attributes are put in lower case.
 */
export function parseMarkup(text: string, xmlMode: boolean): Element[] {
  const elements: Element[] = []
  const open: Element[] = []
  const openCounts = new Map<string, number>()
  const fold = (name: string) => (xmlMode ? name : name.toLowerCase())
  const count = (name: string, change: number) => openCounts.set(fold(name), (openCounts.get(fold(name)) ?? 0) + change)
  let element: Element
  let attribute: Attribute

  const ignore = () => {}
  const noteText = (start: number, end: number) => {
    const holder = open.at(-1)
    if (!holder || holder.text) return
    const written = text.slice(start, end)
    const value = written.trim()
    if (value) holder.text = { value, at: end - written.trimStart().length }
  }
  const endStartTag = (last: number, closed: boolean) => {
    element.end = last + 1
    element.closed = closed
    element.parent?.children.push(element)
    elements.push(element)
    if (closed) return
    open.push(element)
    count(element.name, 1)
  }

  const tokenizer = new Tokenizer(
    { xmlMode, decodeEntities: false, recognizeSelfClosing: true },
    {
      onopentagname(start, end) {
        const name = text.slice(start, end)
        element = {
          name,
          start: start - 1,
          end,
          attributes: new Map(),
          parent: open.at(-1),
          children: [],
          closed: false,
        }
      },
      onattribname(start, end) {
        attribute = { value: '', at: start }
        element.attributes.set(fold(text.slice(start, end)), attribute)
      },
      onattribdata(start, end) {
        if (!attribute.value) attribute.at = start
        attribute.value += text.slice(start, end)
      },
      onopentagend: (last) => endStartTag(last, !xmlMode && VOID.has(fold(element.name))),
      onselfclosingtag: (last) => endStartTag(last, true),
      onclosetag(start, end) {
        const name = fold(text.slice(start, end))
        if (!openCounts.get(name)) return
        for (let inner = open.pop(); inner; inner = open.pop()) {
          count(inner.name, -1)
          if (fold(inner.name) !== name) continue
          inner.end = Math.min(end + 1, text.length)
          inner.closed = true
          return
        }
      },
      ontext: noteText,
      oncdata: (start, end, suffix) => noteText(start, end - suffix),
      onattribend: ignore,
      onattribentity: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
      ontextentity: ignore,
    },
  )
  tokenizer.write(text)
  tokenizer.end()
  return elements
}

/** The first of these attributes that the element has a value for. */
export function findAttribute({ attributes }: Element, ...names: string[]): Attribute | undefined {
  return names.map((name) => attributes.get(name)).find((attribute) => attribute?.value)
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }

export function decodeEntities(text: string): string {
  return text.replace(/&(amp|lt|gt|quot|apos);/g, (_, name) => ENTITIES[name])
}
