import type { Reading } from '@codemap/core'
import { readXmlCatalogue } from '../catalogues/xml.js'
import { Findings, shorten, type TextFile } from '../findings.js'
import { type Attribute, type Element, findAttribute, parseMarkup } from '../markup.js'
import { noteValue, noteVariables } from '../references.js'
import { DUMP, LONGEST_LIST } from './document.js'

const OUTLINE_DEPTH = 3
const LABELS = ['id', 'name', 'key', 'android:id', 'android:name', 'Include', 'Name']
const NAMES_CLASS =
  /(?:^|[-:])(?:class|[a-z]*Class|class[nN]ame|resultType|parameterType)$|^(?:android:name|tools:context)$/

/** Reads XML: its elements to a few levels, or its messages if it is a catalogue. */
export function readXml({ path, text }: TextFile): Reading | undefined {
  if (!/^\s*</.test(text)) return undefined
  const findings = new Findings(text)
  const elements = parseMarkup(text, true)
  const [root] = elements
  const unclosed = elements.findLast(({ closed }) => !closed)
  if (unclosed && /\{%|\{\{|<%/.test(text)) return undefined
  if (unclosed) throw findings.damage(`Not valid XML: <${shorten(unclosed.name, 40)}> is never closed`, unclosed.start)
  if (!root) return { format: 'xml' }
  const catalogue = readXmlCatalogue(findings, path, elements)
  if (catalogue) return catalogue

  if (text.length > DUMP.length && elements.some((element) => isDump(element, text.length)))
    return { format: 'xml', role: 'generated' }
  outline(findings, root, OUTLINE_DEPTH)
  const androidPackage = findAttribute(root, 'package')?.value.slice(0, 200)
  for (const element of elements) noteKeys(findings, element, androidPackage)
  return findings.reading({ format: 'xml' })
}

/** Beans, and the like, have names. Records do not. */
function isDump({ children, start, end }: Element, length: number): boolean {
  if (children.length < DUMP.members || end - start < length * DUMP.share) return false
  return children.every((child) => child.name === children[0].name && !/^[A-Za-z]/.test(findLabel(child)?.value ?? ''))
}

function outline(findings: Findings, { children }: Element, depth: number): void {
  if (depth === 0) return
  const counts = new Map<string, number>()
  for (const { name } of children) counts.set(name, (counts.get(name) ?? 0) + 1)
  for (const element of children) {
    const { name, start, end, text } = element
    const label = findLabel(element)
    if (!label && (counts.get(name) ?? 0) > LONGEST_LIST) continue
    const value = findAttribute(element, 'value', 'class', 'Version') ?? text
    const signature = `<${name}>${label ? ` ${label.value}` : ''}${value ? `${label ? ':' : ''} ${shorten(value.value, 60)}` : ''}`
    const own = label?.value.replace(/^@\+?id\//, '') ?? name
    findings.symbol({ name: own, kind: 'element', at: label?.at ?? start + 1, start, end, signature })
    if (!label || findAttribute(element, ...LABELS)) outline(findings, element, depth - 1)
  }
}

function findLabel(element: Element): Attribute | undefined {
  return (
    findAttribute(element, ...LABELS) ?? element.children.find(({ name }) => /^(?:artifactId|id)$/.test(name))?.text
  )
}

function noteKeys(findings: Findings, element: Element, androidPackage: string | undefined): void {
  const note = (name: string, { value, at }: Attribute) => {
    if (value.includes('${')) noteVariables(findings, at, at + value.length)
    else if (value.startsWith('@string/')) findings.use('message', value.slice(8), at + 8)
    else if (NAMES_CLASS.test(name) && /^\.[A-Z][\w.]*$/.test(value))
      findings.use('symbol', androidPackage ? androidPackage + value : value.slice(1), at)
    else noteValue(findings, value, at, NAMES_CLASS.test(name) && /[.\\][A-Z]\w*[a-z]/.test(value.slice(0, 300)))
  }
  for (const [name, attribute] of element.attributes) if (!name.startsWith('xmlns')) note(name, attribute)
  if (element.text) note(element.name, element.text)
  // In an Android layout, a view of the application's own is named by its class.
  if (/^[a-z][\w.]*\.[A-Z]\w*$/.test(element.name.slice(0, 200)) && findAttribute(element, 'android:layout_width'))
    findings.use('symbol', element.name, element.start + 1)
  const setting = element.parent?.name === 'appSettings' ? findAttribute(element, 'key') : undefined
  if (setting) findings.define('setting', setting.value, setting.at)
}
