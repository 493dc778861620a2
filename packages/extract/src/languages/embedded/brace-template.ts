/** The markup of Svelte and Astro, in which code stands in braces and sees the names of the scripts. */
import { type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { enterBody } from '../../lowering/declare.js'
import type { Place } from '../../lowering/place.js'
import { awaited } from '../typescript/functions.js'
import { type Span, scanMarkup, type Tag } from './markup.js'
import {
  bindPatterns,
  callWithAnything,
  lowerExpression,
  lowerHandler,
  lowerStatements,
  Nesting,
  textAt,
  tokenAt,
} from './markup-code.js'

const CONTRACT = /(?:\bProps|\$\$(?:Props|Events|Slots))\b(?<=\b(?:interface|type|as) [\w$]+)/g

export function lowerBraceTemplate(file: Place): void {
  const nesting = new Nesting(enterBody(file.block()).body)
  for (const piece of scanMarkup(file.draft.unwrapped.markup ?? '', '{')) {
    if (piece.kind === 'end') nesting.leave(piece.name)
    else if (piece.kind === 'code') lowerBraces(piece, nesting)
    else {
      const inside = lowerTag(piece, nesting.at)
      if (!piece.isEmpty) nesting.enter(piece.name, inside)
    }
  }
  // The framework checks a component's users against the types of these names.
  for (const { 0: name, index } of file.draft.unwrapped.code.matchAll(CONTRACT))
    file.use('type', tokenAt(index, name, file), file.name(name, Space.type), name)
}

/** Gives the place inside the element. */
function lowerTag({ name, start, attributes }: Tag, outer: Place): Place {
  const at = attributes.some((attribute) => attribute.name.startsWith('let:')) ? outer.block() : outer
  if (/^([A-Z][\w$.]*|[\w$]+\.[\w$.]+)$/.test(name))
    callWithAnything(lowerExpression({ start, end: start + name.length }, outer), outer)
  for (const attribute of attributes) {
    const [, directive, subject = ''] = /^(\w+):([\w$.]+)(?:\||$)/.exec(attribute.name) ?? []
    const subjectStart = attribute.start + attribute.name.indexOf(':') + 1
    const named = { start: subjectStart, end: subjectStart + subject.length }
    if (directive === 'let') {
      bindPatterns(attribute.code[0] ?? named, UNKNOWN, at)
      continue
    }
    // Astro's `transition:name="…"` names no function.
    const isSvelte = at.draft.language.name === 'svelte'
    if (isSvelte && /^(use|transition|in|out|animate)$/.test(directive ?? ''))
      callWithAnything(lowerExpression(named, at), at)
    else if (/^(bind|class|style)$/.test(directive ?? '') && !attribute.value) lowerExpression(named, at)
    const isCalled = /^on(:|[a-z]+$)/.test(attribute.name) || (name === 'svelte:component' && attribute.name === 'this')
    for (const span of attribute.code) {
      if (isCalled) lowerHandler(span, at, lowerExpression)
      else lowerBraces(span, new Nesting(at))
    }
  }
  return at
}

/** An expression, or one of Svelte's blocks and tags: `{#each …}`, `{:then …}`, `{/each}`, `{@render …}`. */
function lowerBraces(span: Span, nesting: Nesting): void {
  const { at } = nesting
  const [head = '', keyword] = /^\s*([#:@][a-z]+|\/[a-z]+(?=\s*$))(?:\s+if\b)?/.exec(textAt(span, at)) ?? []
  const rest = { start: span.start + head.length, end: span.end }
  const inside = keyword?.startsWith('#') ? at.block() : at
  if (keyword?.startsWith('#')) nesting.enter(keyword, inside)
  if (keyword?.startsWith('/')) nesting.leave(`#${keyword.slice(1)}`)
  else if (keyword === '#each') lowerEach(rest, at, inside)
  else if (keyword === '#await') {
    const [promise, pattern] = splitAt(/\s(then|catch)(\s|$)/, rest, at)
    const value = awaited(at, lowerExpression(promise, at))
    inside.bind(AWAITED, value)
    if (pattern)
      bindPatterns(pattern, /then\s$/.test(textAt({ ...rest, end: pattern.start }, at)) ? value : UNKNOWN, inside)
  } else if (keyword === ':then' || keyword === ':catch') {
    const branch = at.block()
    nesting.enter(keyword, branch)
    bindPatterns(rest, keyword === ':then' ? at.name(AWAITED) : UNKNOWN, branch)
  } else if (keyword === '#snippet') {
    const [name, parameters] = splitAt(/\(/, rest, at)
    at.bind(textAt(name, at).replace(/<.*/s, '').trim(), UNKNOWN)
    if (parameters)
      bindPatterns({ ...parameters, end: parameters.start + textAt(parameters, at).lastIndexOf(')') }, UNKNOWN, inside)
  } else if (keyword === '@const') lowerStatements(rest, at, 'const ')
  else if (keyword === '@attach') lowerHandler(rest, at, lowerExpression)
  else lowerExpression(rest, at)
}

/** Under this name, an `{#await}` block keeps its result for the `{:then}` that follows. */
const AWAITED = '=awaited'

/** `items as item, index (item.id)`. */
function lowerEach(span: Span, outer: Place, inside: Place): void {
  const [list, rest] = splitAt(/\sas\s(?!const\b)/, span, outer)
  const element: Ref = outer.draft.member(lowerExpression(list, outer), '$element')
  if (!rest) return
  const [patterns, key] = splitAt(/(?=\()/, rest, outer)
  bindPatterns(patterns, element, inside)
  if (key) lowerExpression(key, inside)
}

function splitAt(separator: RegExp, span: Span, at: Place): [before: Span, after?: Span] {
  const match = separator.exec(textAt(span, at))
  if (!match) return [span]
  const end = span.start + match.index
  return [
    { start: span.start, end },
    { start: end + match[0].length, end: span.end },
  ]
}
