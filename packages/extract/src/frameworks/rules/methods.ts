import { HTTP_METHODS } from '@codemap/core/internal'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { isString } from '../paths.js'
import type { Reader } from '../reader.js'
import { itemsOf, wordOf } from '../syntax.js'

export const SCRIPTS = ['javascript', 'typescript', 'tsx']

/** The HTTP methods that a word such as `get` or `Any` stands for, where none is any. `undefined` for another word. */
export function methodsNamed(word: string): string[] | undefined {
  const method = word.toUpperCase()
  return HTTP_METHODS.includes(method) ? [method] : method === 'ALL' || method === 'ANY' ? [] : undefined
}

/** A route's name that is written out, with `end` after it. */
export function nameIn(node: SyntaxNode | undefined, at: Reader, end = ''): string | undefined {
  const [name] = isString(node) ? at.pathOf(node) : []
  return typeof name === 'string' && /^[\w.:-]+$/.test(name) ? name + end : undefined
}

/** Those in `['GET', 'POST']`, `RequestMethod.GET` or `http.MethodGet`. */
export function methodsIn(...nodes: (SyntaxNode | undefined)[]): string[] {
  return nodes.flatMap(itemsOf).flatMap((item) => methodsNamed(wordOf(item).replace(/^Method/, '')) ?? [])
}
