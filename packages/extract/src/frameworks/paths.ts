/** Reads the paths of routes. They are the only strings that are stored as text, so anything like a secret is left out. */
import type { PathNote } from '@codemap/core/internal'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import { bare, callOf, NAMES, tokenOf } from './syntax.js'

/** What a name holds: the expression that it was given in this file, or else its reference, or -1. */
export type LookUp = (name: SyntaxNode, token: SyntaxNode) => SyntaxNode | number

const STRING = /^(\w+_)?string(_literal|_expression)?$|^(simple|bare)_symbol$/
/** PHP writes these in a string with nothing around them. */
const BARE_HOLE = /^(variable_name|member_(access|call)_expression|subscript_expression)$/
const HOLE = /^(interpolation|template_substitution|interpolated_(expression|identifier))$/
const SUM = /^(binary_expression|binary_operator|additive_expression|binary)$/
export const NAMES_A_SECRET = /pass(w|ph)|pwd|secret|token|credential|hook|key/i
const LONGEST = 300
const DEEPEST = 8

export function isString(node: SyntaxNode | undefined): boolean {
  return node !== undefined && STRING.test(bare(node).type)
}

export function readPath(expression: SyntaxNode, lookUp: LookUp, depth = 0): PathNote {
  const node = bare(expression)
  const read = (inner: SyntaxNode): PathNote => readPath(inner, lookUp, depth + 1)
  const isSum =
    node.type === 'concatenated_string' || (SUM.test(node.type) && !node.tokens?.some((sign) => sign !== '+'))
  if (depth > DEEPEST) return [unknown('')]
  if (isSum) return joined(node.children.flatMap(read))
  if (isString(node)) return joined(partsOf(node, read))
  const call = callOf(node)
  if (call && /^([jJ]oin|JoinPath)$/.test(call.name) && /^(path|posix|url)$/.test(call.receiver?.text ?? ''))
    return joined(call.args.flatMap((part, index) => [index > 0 ? '/' : '', ...read(part)]))
  const token = tokenOf(node)
  if (!token) return [unknown(call?.name ?? '')]
  // `/reset-password` is an ordinary path, but a constant of such a name is more often a secret.
  const meaning = lookUp(node, token)
  if (typeof meaning === 'number') return [meaning < 0 ? unknown(token.text) : { reference: meaning, name: token.text }]
  const value = read(meaning)
  const isUnknown =
    !isString(meaning) && value.length === 1 && typeof value[0] === 'string' && value[0].startsWith('${')
  return isUnknown || (NAMES_A_SECRET.test(token.text) && !/path|route|url/i.test(token.text))
    ? [unknown(token.text)]
    : value
}

/** Whether a constant may be stored in case another file uses it as a path: it starts with a slash, and is all words. */
export function isPlainPath(name: string, path: PathNote): boolean {
  const isPlain = (part: PathNote[number]): boolean =>
    typeof part !== 'string' || (part[0] === '/' && part.split('/').every((segment) => WORDS.test(segment)))
  return !NAMES_A_SECRET.test(name) && path.some((part) => typeof part === 'string') && path.every(isPlain)
}

const WORDS = /^([:{<]\w+[}>]?|v\d+(\.\d+)?|[a-z]{1,16}([-_.A-Z][a-z]{1,16}){0,4})?$/

/** The text that a path starts with. */
export function leadOf(path: PathNote): string {
  return typeof path[0] === 'string' ? path[0] : ''
}

/** The text of a string, and what `read` makes of each expression inside it. */
export function partsOf<Part>(node: SyntaxNode, read: (inner: SyntaxNode) => Part[]): (string | Part)[] {
  const { text, start, type } = node
  if (text.length > LONGEST) return [unknown('')]
  const [opening = '', quote = ''] = /^[a-zA-Z@$]{0,2}#*("""|'''|["'`])|^:/.exec(text) ?? []
  const closing = quote === '' ? text.length : text.lastIndexOf(quote)
  const parts: (string | Part)[] = []
  let position = type === 'bare_symbol' || type === 'bare_string' ? 0 : opening.length
  for (const hole of node.children.filter((child) => HOLE.test(child.type) || BARE_HOLE.test(child.type))) {
    const inner =
      NAMES.has(hole.type) || BARE_HOLE.test(hole.type)
        ? hole
        : hole.children.find((child) => child.type !== 'interpolation_brace')
    parts.push(
      text.slice(position, hole.start - start).replace(/\$?\{?$/, ''),
      ...(inner ? read(inner) : [unknown(hole.text)]),
    )
    // Kotlin's and PHP's braces are outside the node.
    const isBraced =
      (hole.type === 'interpolated_expression' || BARE_HOLE.test(hole.type)) && text[hole.start - start - 1] === '{'
    position = hole.end - start + Number(isBraced)
  }
  return [...parts, text.slice(position, Math.max(position, closing))]
}

function joined(parts: PathNote): PathNote {
  const merged: PathNote = []
  for (const part of parts) {
    if (typeof part === 'string' && typeof merged.at(-1) === 'string') merged[merged.length - 1] += part
    else if (part !== '') merged.push(part)
  }
  return merged.map((part) => (typeof part === 'string' ? withoutTokens(part.slice(0, LONGEST)) : part))
}

/** A long run of letters and digits, or of both cases with no words in it, as in a webhook's path. */
export function withoutTokens(text: string): string {
  return text.replace(/[A-Za-z\d]{12,}/g, (run) =>
    /\d\D+\d|\d{5}/.test(run) || (run.match(/[A-Z][a-z]?(?=[A-Z])/g)?.length ?? 0) > 4 ? unknown('') : run,
  )
}

function unknown(name: string): string {
  return `\${${name.replace(/\W/g, '').slice(0, 40) || '…'}}`
}
