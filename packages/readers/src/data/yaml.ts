import type { Reading } from '@codemap/core'
import { EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE, YAMLException } from 'js-yaml'
import { blank, Findings, type TextFile } from '../findings.js'
import { readDocuments } from './document.js'
import { DEEPEST, TreeBuilder, type Value } from './tree.js'

/** A tag of Helm, Jinja or ERB. It never holds its own opening, which keeps the search linear. */
const TEMPLATE_TAG =
  /(?<!\$)\{\{(?:(?!\{\{)[\s\S])*?\}\}|\{%(?:(?!\{%)[\s\S])*?%\}|\{#(?:(?!\{#).)*?#\}|<%(?:(?!<%)[\s\S])*?%>/g
const TAG = '\x01'
/** How many characters may be parsed again while lines are joined. */
const MOST_REPARSED = 2_000_000

/** Reads each document of a YAML file. One that is a template is read around its tags, and never counts as damaged. */
export function readYaml({ path, text }: TextFile): Reading {
  const findings = new Findings(text)
  const masked = maskTags(text)
  const parsed = parseLeniently(masked, text)
  if (Array.isArray(parsed)) return readDocuments(findings, 'yaml', path, parsed)
  if (masked === text) {
    const at = parsed.mark?.position ?? 0
    const hasTab = text[text.lastIndexOf('\n', at - 1) + 1] === '\t'
    throw findings.damage(`Not valid YAML: ${hasTab ? 'the line is indented with a tab' : parsed.reason}`, at)
  }
  const unmasked = parseLeniently(text, text)
  return Array.isArray(unmasked) ? readDocuments(findings, 'yaml', path, unmasked) : { format: 'yaml' }
}

/**
 * Most parsers let a bracket or a quoted string go on in a line that is indented too little, so files do. Such a line is
 * joined to the one before, which moves nothing. Gives the first error if that does not help.
 */
function parseLeniently(masked: string, text: string): Value[] | YAMLException {
  let first: YAMLException | undefined
  for (let source = masked, parsedLength = 0; ; parsedLength += source.length) {
    try {
      return parseYaml(source, text)
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error
      first ??= error
      const joint = source.lastIndexOf('\n', (error.mark?.position ?? 0) - 1)
      if (error.reason !== 'deficient indentation' || joint <= 0 || parsedLength > MOST_REPARSED) return first
      const lineStart = source.lastIndexOf('\n', joint - 1) + 1
      const before = source.slice(lineStart, joint).replace(/(?<!\S)#[^"']{0,200}$/, (comment) => blank(comment))
      source = `${source.slice(0, lineStart)}${before} ${source.slice(joint + 1)}`
    }
  }
}

/** A line of nothing but tags becomes blank, and a tag within a line becomes a plain word of the same length. */
function maskTags(text: string): string {
  const marked = text.replace(TEMPLATE_TAG, (tag) => blank(tag, TAG))
  if (marked === text) return text
  return marked
    .split('\n')
    .map((line) => line.replaceAll(TAG, line.replaceAll(TAG, '').trim() ? '_' : ' '))
    .join('\n')
}

function parseYaml(masked: string, text: string): Value[] {
  const tree = new TreeBuilder()
  for (const event of parseEvents(masked, { maxDepth: DEEPEST })) {
    if (event.type === EVENT_ID.MAPPING) tree.begin({ start: event.start, end: event.start, entries: [] })
    else if (event.type === EVENT_ID.SEQUENCE) tree.begin({ start: event.start, end: event.start, items: [] })
    else if (event.type === EVENT_ID.POP) tree.end()
    else if (event.type === EVENT_ID.ALIAS) {
      const [start, end] = [event.anchorStart - 1, event.anchorEnd]
      tree.add({ start, end, text: text.slice(start, end) })
    } else if (event.type === EVENT_ID.SCALAR) {
      const [at, end] = [Math.max(event.valueStart, 0), Math.max(event.valueEnd, 0)]
      const quote = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED ? 1 : 0
      const written = text.slice(at, end)
      const value = written === masked.slice(at, end) ? getScalarValue(masked, event) : written
      tree.add({ start: at - quote, at, end: quote ? end + 1 : at + written.trimEnd().length, text: value })
    }
  }
  return tree.roots
}
