/**
 * The grammar leaves a macro's arguments as tokens. Macros are not expanded, but most take ordinary code, so their
 * arguments are parsed again: as items at the top level, and as expressions or statements in a function.
 *
 * @module
 */
import { EXTERNAL, NOTHING, type Predicate, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxTree } from '../../syntax/parse.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { predicatesIn, useNamesIn } from './attributes.js'
import { declareItem, type Item, lowerItems } from './items.js'
import { lowerPath, simpleName } from './types.js'

export const macroHandlers: Handlers = { macro_invocation: lowerExpressionMacro }

export function lowerMacroDefinition(item: Item): void {
  const { node } = item
  const visibility = item.attributes.names.includes('macro_export') ? 'public' : 'internal'
  const { declaration, inside } = declareItem(
    { ...item, member: { visibility } },
    'function',
    'macro',
    Space.macro,
    node.children[1],
  )
  const { symbols } = item.at.draft
  if (declaration.symbol !== undefined) symbols[declaration.symbol].signature = `macro_rules! ${declaration.name}`
  const rules = node.childrenOf('macro_rule')
  for (const rule of rules) noteCalls(rule.field('right'), inside)
  const operands = rules.length === 1 ? conditionsIn(rules[0].field('right')) : []
  if (operands.length > 0) declaration.gate = { operator: 'all', operands }
}

/** What a macro's body calls depends on where it is expanded, so those calls are kept by name, as unresolved. */
function noteCalls(body: SyntaxNode | undefined, at: Place): void {
  const groups = body ? [body] : []
  for (const { children } of groups) {
    for (const [index, node] of children.entries()) {
      if (node.first) groups.push(node)
      const next = children[index + 1]
      const gap = next && node.type === 'identifier' ? at.draft.source.text.slice(node.end, next.start + 1) : ''
      if (/^(\(|! ?[({[])$/.test(gap) && /^[a-z_]/.test(node.text))
        at.call(at.useMember(UNKNOWN, node), [{ node: undefined, spread: true }])
    }
  }
}

/** Each `#[cfg(...)]` that a macro's expansion puts on what it wraps. */
function conditionsIn(tokens: SyntaxNode | undefined): Predicate[] {
  return (tokens?.children ?? []).flatMap((node) => {
    if (node.type === 'token_repetition') return conditionsIn(node)
    return node.first?.text === 'cfg' && node.children[1] ? predicatesIn(node.children[1]) : []
  })
}

export function lowerItemMacro(item: Item): void {
  const { node, at } = item
  useMacro(node, at)
  const condition = {
    predicate: at.context.condition?.predicate ?? true,
    macros: [...(at.context.condition?.macros ?? []), simpleName(node.field('macro'))],
  }
  lowerItemTokens(
    node.child('token_tree'),
    { ...item, home: item.home.with({ condition }), at: at.with({ condition }) },
    2,
  )
}

function lowerItemTokens(tokens: SyntaxNode | undefined, item: Item, reach: number): void {
  if (!tokens?.first) return
  // `thread_local!` may leave out the last semicolon.
  const { root, errorAt } = reparse(tokens, item.at, '', ';')
  const hasItems = root.children.some(
    (node) => /_item$|^use_declaration$/.test(node.type) && node.type !== 'attribute_item',
  )
  if (errorAt === undefined || hasItems) lowerItems(root.children, item)
  // Otherwise its items may be in inner braces, as in `cfg_if!`.
  else if (reach > 0)
    for (const inner of tokens.childrenOf('token_tree'))
      if (inner.text.startsWith('{')) lowerItemTokens(inner, item, reach - 1)
}

function lowerExpressionMacro(node: SyntaxNode, at: Place): Ref {
  const { draft } = at
  const name = simpleName(node.field('macro'))
  useMacro(node, at)
  for (const literal of node.child('token_tree')?.childrenOf('string_literal') ?? [])
    useNamesIn(literal, /(?<=\{)[A-Z][A-Z\d_]*(?=[:}])/g, at)
  const values = lowerExpressionTokens(node.child('token_tree'), at)
  const [first = UNKNOWN] = values
  if (/^(panic|unreachable|todo|unimplemented|bail)$/.test(name)) return NOTHING
  if (/^(format|write|writeln|concat|stringify|env|matches|cfg)$/.test(name)) return EXTERNAL
  if (name === 'vec') return draft.builtin('Vec', first)
  if (name === 'pin') return draft.builtin('Pin', first)
  // Macros of one argument mostly unwrap it, as `ready!` and `try!` do, or pass it on.
  return values.length === 1 ? draft.add({ form: 'unwrap', of: first, name: '__value' }) : UNKNOWN
}

function lowerExpressionTokens(tokens: SyntaxNode | undefined, at: Place): Ref[] {
  if (!tokens?.children.some((node) => !node.type.endsWith('_literal'))) return []
  const list = reparse(tokens, at, 'const A: A = [', '];')
  if (list.errorAt === undefined) return at.lowerEach(list.root.first?.field('value')?.children)
  // What the grammar recovers from an unknown syntax still has most of its calls.
  const block = reparse(tokens, at, 'const A: A = {', '};').root
  const inner = at.block()
  // In arms such as `Some(job) => ...` and `job = next() => ...`, a name is bound to something unknown.
  for (const [index, node] of tokens.children.entries()) {
    if (!/^\s*=>?\s/.test(at.draft.source.text.slice(node.end, tokens.children[index + 1]?.start))) continue
    const isResult = node.first !== undefined && /^[a-z]/.test(tokens.children[index - 1]?.text.slice(0, 1) ?? '')
    for (const name of isResult ? [] : [node, ...node.children])
      if (name.type === 'identifier' && /^[a-z]/.test(name.text)) inner.bind(name.text, UNKNOWN)
  }
  for (const node of block.children) inner.lower(node.field('value') ?? node)
  return []
}

function useMacro(node: SyntaxNode, at: Place): void {
  lowerPath(node.field('macro'), Space.macro, at)
}

function reparse(tokens: SyntaxNode, at: Place, prefix: string, suffix: string): SyntaxTree {
  return at.draft.parseFragment({ start: tokens.start + 1, end: tokens.end - 1, prefix, suffix: `\n${suffix}` })
}
