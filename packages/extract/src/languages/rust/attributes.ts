import { type Predicate, Space } from '@codemap/core/lowered'
import { holdsByDefault } from '../../lowering/conditions.js'
import type { Place } from '../../lowering/place.js'
import { SyntaxNode } from '../../syntax/syntax-node.js'

/** What the attributes above an item say. */
export interface Attributes {
  /** Where the first one starts. */
  start?: number
  nodes: SyntaxNode[]
  names: string[]
  derives: string[]
  /** From `#[path = "..."]`. */
  path?: string
  test: boolean
  /** From `#[cfg(...)]`. */
  predicates: Predicate[]
}

export function readAttributes(items: SyntaxNode[]): Attributes {
  const attributes = items.flatMap((item) => item.first ?? [])
  const named = (name: string): SyntaxNode[] => attributes.filter((attribute) => attribute.first?.text === name)
  const names = attributes.flatMap((attribute) => attribute.first?.text ?? [])
  const conditions = named('cfg').flatMap((attribute) => attribute.field('arguments') ?? [])
  return {
    start: items[0]?.start,
    nodes: attributes,
    names,
    derives: named('derive').flatMap(
      (attribute) => attribute.field('arguments')?.children.map((name) => name.text) ?? [],
    ),
    path: named('path')[0]?.field('value')?.first?.text,
    test:
      names.some((name) => /(^|::)(test|bench)$/.test(name)) ||
      conditions.some(({ text }) => /^\((all\()?\s*test\b/.test(text)),
    predicates: conditions.flatMap(predicatesIn),
  }
}

/** The place inside an item that has these attributes. */
export function under(attributes: Attributes, at: Place): Place {
  const { predicates, test } = attributes
  const { condition } = at.context
  if (predicates.length === 0) return test ? at.with({ test }) : at
  const predicate: Predicate = { operator: 'all', operands: [condition?.predicate ?? true, ...predicates] }
  return at.with({ condition: { predicate, macros: condition?.macros ?? [] }, test: at.context.test || test })
}

/** Some strings name items: `"{LIMIT}"` in a format, and `default = "port"` in an attribute. */
export function useNamesIn(node: SyntaxNode, pattern: RegExp, at: Place): void {
  for (const { 0: name, index } of node.text.matchAll(pattern)) {
    const token = new SyntaxNode(
      'identifier',
      null,
      node.start + index,
      node.start + index + name.length,
      at.draft.source.text,
    )
    at.useName(token, Space.callable)
  }
}

/** The predicates in a `cfg` list. */
export function predicatesIn(list: SyntaxNode): Predicate[] {
  return list.children.flatMap((node, index): Predicate | [] => {
    if (node.type !== 'identifier') return []
    const next = list.children[index + 1]
    const name = node.text
    if (next?.type === 'token_tree')
      return { operator: name === 'any' || name === 'not' ? name : 'all', operands: predicatesIn(next) }
    if (next?.type !== 'string_literal') return holdsByDefault(name)
    const value = next.first?.text ?? ''
    return name === 'feature' ? value : name === 'target_has_atomic' || holdsByDefault(value)
  })
}
